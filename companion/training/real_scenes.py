"""Mends the photographed labels: unlabelled discards, and flowers boxed by their corner text."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.training.corpus import LabelledPhoto
from companion.training.synthetic.scenes import Scene
from companion.vision.geometry import Floats, Image, covered, grown, overlaps, sizes

SCENES_WITH_UNLABELLED_TILES = ("home-game", "standing-hand")
# Boxes of face-up tiles that earlier models see in a picture, and how sure they are of each.
Finder = Callable[[Image], tuple[Floats, Floats]]
SURE = 0.6


def _smeared(image: Image, where: Image, size: float) -> Image:
    height, width = image.shape[:2]
    coarse = cv2.resize(image, None, fx=1 / size, fy=1 / size, interpolation=cv2.INTER_AREA)
    smear = cv2.resize(coarse, (width, height))
    weight = cv2.blur(where.astype(np.float32), (5, 5))
    return cv2.blendLinear(smear, image, weight, 1 - weight)


def _mask(image: Image, boxes: Floats) -> Image:
    mask = np.zeros(image.shape[:2], bool)
    for x0, y0, x1, y1 in boxes.clip(0).astype(int):
        mask[y0:y1, x0:x1] = True
    return mask


def masked(photo: LabelledPhoto) -> Scene | None:
    """With no model to help: smears what may hold unlabelled tiles, and skips inscriptions."""
    if any(photo.inscriptions):
        return None
    image = photo.pixels()
    if photo.scene in SCENES_WITH_UNLABELLED_TILES and len(photo.boxes):
        size = float(np.median(sizes(photo.boxes)))
        image = _smeared(image, ~_mask(image, grown(photo.boxes, 1.4)), size)
    return Scene(image, photo.boxes, photo.names)


def completed(photo: LabelledPhoto, find: Finder) -> Scene | None:
    """Adds the tiles that earlier models are sure of, and smears those they half see."""
    image = photo.pixels()
    found, sureness = find(image)
    boxes = photo.boxes.copy()
    for index in np.flatnonzero(photo.inscriptions):
        fits = (covered(boxes[index : index + 1], found)[0] > 0.6) * sureness
        if not fits.any():
            return None
        boxes[index] = found[fits.argmax()]
    if not len(boxes):
        return Scene(image, boxes, [])
    new = (overlaps(found, boxes).max(axis=1) < 0.25) & (covered(found, boxes).sum(axis=1) < 0.6)
    added, unsure = found[new & (sureness >= SURE)], found[new & (sureness < SURE)]
    if photo.scene not in (*SCENES_WITH_UNLABELLED_TILES, "web", "riichi"):
        unsure = unsure[:0]
    boxes = np.vstack([boxes, added])
    size = float(np.median(sizes(boxes)))
    image = _smeared(image, _mask(image, grown(unsure, 0.1)) & ~_mask(image, boxes), size)
    return Scene(image, boxes, [*photo.names, *[None] * len(added)])


def mended(photo: LabelledPhoto, mender: object) -> tuple[Scene | None, Floats | None]:
    return masked(photo), None
