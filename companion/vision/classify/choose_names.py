"""Settles each tile's name, from physical facts and never from whether the hand would win."""

import numpy as np

from companion.tiles import TILES
from companion.vision.classify.classes import BACK, CLASSES, FACES
from companion.vision.detect.candidates import Candidates
from companion.vision.image import colours
from companion.vision.image.boxes import Floats
from companion.vision.layout.rows import Run
from companion.vision.layout.sets import as_sets

# Differences from the colour of the inked faces.
FACE_COLOUR, NOT_FACE_COLOUR = 0.12, 0.15
COLOUR_TRUST = 0.8  # the share of a chance that colour moves from one name to the other
_BACK, _WHITE_DRAGON = CLASSES.index(BACK), CLASSES.index("5z")


def blanks_and_backs(tiles: Candidates, runs: list[Run], odds: Floats) -> Floats:
    """A blank White Dragon and a back differ only in colour: the Dragon's is the other faces'."""
    names = np.array(CLASSES)[odds.argmax(axis=1)]
    backs, inked = names == BACK, (names != BACK) & (names != "5z")
    if not (backs.any() and inked.any()):
        return odds
    change = tiles.colour_change(tiles.only(inked))
    from_faces = colours.difference(change)
    from_backs = colours.difference(tiles.colour_change(tiles.only(backs)))
    blank = backs & (from_faces < FACE_COLOUR)
    face_down = (names == "5z") & (from_faces > np.maximum(NOT_FACE_COLOUR, 2 * from_backs))
    names[face_down] = BACK
    backs |= face_down
    for run in runs:
        if backs[run].sum() == 1 < len(run):  # no secret has one back, so a shadow is forgiven
            blank[run] = backs[run] & ~colours.unlike(change[run])
            face_down[run] = False
        for group in as_sets(run, names.tolist()) or []:  # nor is a secret's flank a Dragon
            blank[group] &= bool(backs[group].all() and blank[group].all())
    odds = odds.copy()
    for chosen, was, likelier in ((blank, _BACK, _WHITE_DRAGON), (face_down, _WHITE_DRAGON, _BACK)):
        odds[chosen, likelier] += COLOUR_TRUST * odds[chosen, was]
        odds[chosen, was] *= 1 - COLOUR_TRUST
    return odds


def likeliest(odds: Floats, alike: slice) -> tuple[Floats, Floats]:
    """Each tile's class, and the chance of it. The classes in `alike` pool their chances."""
    pooled = odds.copy()
    pooled[:, alike] = 0
    best_alike = alike.start + odds[:, alike].argmax(axis=1)
    pooled[np.arange(len(odds)), best_alike] = odds[:, alike].sum(axis=1)
    return pooled.argmax(axis=1), pooled.max(axis=1)


def within_the_set(odds: Floats, own: Floats, alike: slice) -> tuple[Floats, Floats]:
    """Each tile's class, and whether the set's four copies (one of a flower) put it in doubt.

    The surest tiles choose first. One of the `alike` takes the likeliest such name that is free;
    a fifth copy of any other keeps its name, so that it is seen and mended.
    """
    names, _ = likeliest(odds, alike)
    left = np.array([*(tile.copies for tile in TILES), len(odds), len(odds)])
    surplus = np.zeros(len(odds), bool)
    for index in np.argsort(-odds.max(axis=1)):
        if own[index]:
            if alike.start <= names[index] < alike.stop and left[alike].max() > 0:
                free = (odds[index, alike] + 1e-12) * (left[alike] > 0)
                names[index] = alike.start + free.argmax()
            left[names[index]] -= 1
            surplus[index] = left[names[index]] < 0
    return names, surplus


def runners_up(odds: Floats, name: int) -> tuple[str, ...]:
    faces = [index for index in np.argsort(-odds[FACES])[:4] if index != name]
    return tuple(CLASSES[index] for index in faces[:3])
