"""Reads the numeral that export and American sets print on a face.

The classifier goes by the art, and a numeral is too small for its crop. This small model sees a
sharper crop, and learnt from faces whose numeral had nothing to do with their art.
"""

import numpy as np

from companion.tiles import TILES
from companion.vision.classes import CLASSES, FACES
from companion.vision.geometry import Floats, Image, grown
from companion.vision.name import as_batch, chances
from companion.vision.ports import Ports

CROP_SIZE, MARGIN = 96, 0.06
# A set has numerals on all of its suit tiles or on none, so a few tiles speak for the rest.
SAMPLED, LEGIBLE = 4, 0.5
MISREAD = 0.004  # the chance left to a face that the numeral contradicts
ON_A_FLOWER = 0.3  # how well a numeral from 1 to 4 fits a flower
# Where so many faces show a numeral, a suit tile that shows none is so much less likely.
NUMBERED_SET, UNNUMBERED = 0.4, 0.25
_AT_ONCE = 32


def _fits() -> Floats:
    """How well each reading (no numeral, then 1 to 9) fits each class but "no tile"."""
    fits = np.full((10, len(CLASSES) - 1), MISREAD)
    fits[0] = 1
    for tile in TILES:
        if tile.is_suited:
            fits[tile.number, tile.order] = 1
        elif tile.suit == "f":
            fits[1:9, tile.order] = ON_A_FLOWER / 4
            fits[(tile.number - 1) % 4 + 1, tile.order] = ON_A_FLOWER
    return fits


_FITS = _fits()


async def _read(ports: Ports, image: Image, boxes: Floats) -> Floats:
    odds = np.zeros((len(boxes), len(_FITS)))
    for first in range(0, len(boxes), _AT_ONCE):
        crops = ports.pixels.cut(image, grown(boxes[first : first + _AT_ONCE], MARGIN), CROP_SIZE)
        scores = await ports.models.run("numerals", {"crops": as_batch(crops)})
        odds[first : first + _AT_ONCE] = chances(scores[0])
    return odds


async def with_numerals(ports: Ports, image: Image, boxes: Floats, scores: Floats) -> Floats:
    """The classifier's scores, moved toward the numeral that each face shows."""
    odds = chances(scores)
    faces = np.flatnonzero(odds[:, FACES].sum(axis=1) > LEGIBLE)
    suited = odds[faces, : CLASSES.index("1z")].sum(axis=1) > LEGIBLE
    faces = faces[np.argsort(~suited, kind="stable")]
    sample = await _read(ports, image, boxes[faces[:SAMPLED]])
    if not (sample[:, 0] < LEGIBLE).any():
        return scores
    numerals = np.vstack([sample, await _read(ports, image, boxes[faces[SAMPLED:]])])
    fits = _FITS.copy()
    if (numerals[:, 0] < LEGIBLE).mean() > NUMBERED_SET:
        fits[0, : CLASSES.index("1z")] = UNNUMBERED
    moved = scores.copy()
    moved[faces] += np.log(numerals @ fits)
    return moved
