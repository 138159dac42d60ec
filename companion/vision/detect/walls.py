"""Finds a wall with a tile turned face up in it, as some games have. Its tiles are nobody's."""

import numpy as np

from companion.vision.classify.classes import BACK, CLASSES
from companion.vision.classify.classifier import QUICK_SIZE, chances, classify, flat_faces
from companion.vision.detect import row_gaps
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.image import colours
from companion.vision.image.boxes import Floats
from companion.vision.image.corners import half_axes

# Steps from a face, in its widths and heights: to its two neighbours, then to the table twice.
STEPS = np.array([[-1, 0], [1, 0], [0, -1.7], [0, 1.7]])
SAME_COLOUR, OTHER_COLOUR = 0.3, 0.45  # logs of ratios
MAYBE_BACK, MOST_TRIED = 0.25, 6
LONGEST_WALL = 18  # stacks
HESITANT = 5.0  # evidence; the detector learnt to pass over such a face, so it is never sure of one


async def on_a_wall(examiner: Examiner, tiles: Candidates) -> Floats:
    """Whether each tile is a single face with a back on either side, or a back in such a row.

    A secret shows two faces or none. Without its face, the rest of the wall could pass for one.
    Bare cloth can pass for a back, so the backs must not have the colour of the table beside them.
    """
    pixels, image = examiner.ports.pixels, examiner.image
    faces = ~tiles.backs
    single = faces & ~(row_gaps.within_places(tiles.corners, 1) & faces).any(axis=1)
    single &= tiles.evidence < HESITANT
    walled = np.zeros(len(tiles), bool)
    for index in np.flatnonzero(single)[:MOST_TRIED]:
        corners = tiles.corners[index]
        places = corners + (2 * STEPS @ half_axes(corners).T)[:, None]
        colour = np.log(colours.of_bodies(pixels.flatten(image, places, 16), 0.5))
        are_alike = abs(colour[0] - colour[1]).max() < SAME_COLOUR
        if are_alike and colours.difference(colour[2:] - colour[0]).min() > OTHER_COLOUR:
            crops = flat_faces(pixels, image, places[:2], QUICK_SIZE)
            odds = chances((await classify(examiner.ports.models, crops)).scores)
            walled[index] = (odds[:, CLASSES.index(BACK)] > MAYBE_BACK).any()
    in_their_row = row_gaps.within_places(tiles.corners, LONGEST_WALL)[:, walled].any(axis=1)
    return np.asarray(walled | (tiles.backs & in_their_row))
