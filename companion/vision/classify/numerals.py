"""Reads the numeral that export and American sets print on a face.

The classifier goes by the art, and a numeral is too small for its crop. This small model sees a
sharper crop, and learnt from faces whose numeral had nothing to do with their art.
"""

from dataclasses import dataclass

import numpy as np

from companion.tiles import TILES
from companion.vision.classify.classes import CLASSES, FACES
from companion.vision.classify.classifier import as_batch, chances, flat_faces
from companion.vision.image.boxes import Floats, Image, grown
from companion.vision.ports import Models, Pixels, Ports

CROP_SIZE, MARGIN = 96, 0.06
LOOKS = 64  # numbers that describe a numeral's shape
# A set has numerals on all of its suit tiles or on none, so a few tiles speak for the rest.
SAMPLED, LEGIBLE = 4, 0.5
MISREAD = 0.004  # the chance left to a face that the numeral contradicts
# That chance is less where so many of the faces show a numeral that is this plain.
MISREAD_IF_PLAIN, PLAIN_SET, PLAIN = 0.0002, 0.7, 0.97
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


@dataclass(frozen=True)
class Numerals:
    odds: Floats  # of no numeral, then of 1 to 9
    looks: Floats  # of unit length: alike where two faces print one numeral in one font


async def read_numerals(models: Models, crops: Image) -> Numerals:
    """Runs the numeral reader on crops of CROP_SIZE."""
    odds, looks = np.zeros((len(crops), len(_FITS))), np.zeros((len(crops), LOOKS))
    for first in range(0, len(crops), _AT_ONCE):
        part = slice(first, first + _AT_ONCE)
        scores, looks[part] = await models.run("numerals", {"crops": as_batch(crops[part])})
        odds[part] = chances(scores)
    return Numerals(odds, looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1e-9))


def sharp_crops(pixels: Pixels, image: Image, boxes: Floats) -> Image:
    return pixels.cut(image, grown(boxes, MARGIN), CROP_SIZE)


async def with_numerals(
    ports: Ports, image: Image, corners: Floats, scores: Floats
) -> tuple[Floats, Floats]:
    """Shifts the classifier's scores toward each face's numeral. Also returns their looks."""
    odds, looks = chances(scores), np.zeros((len(corners), LOOKS))
    faces = np.flatnonzero(odds[:, FACES].sum(axis=1) > LEGIBLE)
    suited = odds[faces, : CLASSES.index("1z")].sum(axis=1) > LEGIBLE
    faces = faces[np.argsort(~suited, kind="stable")]

    async def read(chosen: Floats) -> Numerals:
        crops = flat_faces(ports.pixels, image, corners[chosen], CROP_SIZE, MARGIN)
        return await read_numerals(ports.models, crops)

    sample = await read(faces[:SAMPLED])
    if not (sample.odds[:, 0] < LEGIBLE).any():
        return scores, looks
    rest = await read(faces[SAMPLED:])
    numerals = np.vstack([sample.odds, rest.odds])
    looks[faces] = np.vstack([sample.looks, rest.looks])
    fits = _FITS.copy()
    if (numerals[:, 0] < LEGIBLE).mean() > NUMBERED_SET:
        fits[0, : CLASSES.index("1z")] = UNNUMBERED
    if (numerals[:, 1:].max(axis=1) > PLAIN).mean() > PLAIN_SET:
        fits[fits == MISREAD] = MISREAD_IF_PLAIN
    moved = scores.copy()
    moved[faces] += np.log(numerals @ fits)
    return moved, looks
