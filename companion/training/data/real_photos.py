"""Mends the photos: unlabelled discards, flowers boxed by their corner text, stretch."""

from pathlib import Path

import cv2
import numpy as np

from companion.training.data.corpus import LabelledPhoto
from companion.training.data.previous_models import face_chances, found_by
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classes import BACK
from companion.vision.image.boxes import (
    Floats,
    Image,
    around,
    covered,
    extents,
    grown,
    overlaps,
    sizes,
)
from companion.vision.layout.rows import TALL

SCENES_WITH_UNLABELLED_TILES = ("home-game", "standing-hand")
SCENES_WITH_STRAY_TILES = (*SCENES_WITH_UNLABELLED_TILES, "web", "riichi", "parlour-video")
SURE = 0.5
STRETCHED = 1.7  # times as long as wide; no tile is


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


def _masked(photo: LabelledPhoto) -> Scene | None:
    """With no model to help: smears what may hold unlabelled tiles, and skips inscriptions."""
    if any(photo.inscriptions):
        return None
    image = photo.pixels()
    if photo.scene in SCENES_WITH_UNLABELLED_TILES and len(photo.boxes):
        size = float(np.median(sizes(photo.boxes)))
        image = _smeared(image, ~_mask(image, grown(photo.boxes, 1.4)), size)
    return Scene(image, photo.boxes, photo.names)


def _green_backs(image: Image) -> Scene:
    """The corpus labels no back, but its photos with no faces show a green-backed set."""
    green = cv2.inRange(cv2.cvtColor(image, cv2.COLOR_BGR2HSV), (55, 110, 35), (85, 255, 255))
    green = cv2.morphologyEx(green, cv2.MORPH_OPEN, np.ones((15, 15), np.uint8))
    backs: list[Floats] = []
    touching: list[Floats] = []
    for outline in cv2.findContours(green, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        short, long = sorted(cv2.minAreaRect(outline)[1])
        single = 30 < long < 1.42 * short and cv2.contourArea(outline) > 0.85 * short * long
        (backs if single else touching).append(around(outline))
    boxes, others = (np.array(found, np.float32).reshape(-1, 4) for found in (backs, touching))
    image = _smeared(image, _mask(image, others) & ~_mask(image, boxes), 60)
    return Scene(image, boxes, [BACK] * len(boxes))


def _completed(photo: LabelledPhoto, folder: Path) -> tuple[Scene | None, Floats | None]:
    """Adds the tiles that earlier models are sure of, and smears those that they half see."""
    image = photo.pixels()
    found = found_by(folder, image)
    if not len(photo.boxes):
        return _green_backs(image), found.boxes
    boxes = photo.boxes.copy()
    for index in np.flatnonzero(photo.inscriptions):
        fits = (covered(boxes[index : index + 1], found.boxes)[0] > 0.6) * found.scores
        if fits.max(initial=0) < 0.25:
            return None, None
        boxes[index] = found.boxes[fits.argmax()]
    new = (overlaps(found.boxes, boxes).max(axis=1, initial=0) < 0.25) & (
        covered(found.boxes, boxes).sum(axis=1) < 0.5
    )
    if photo.scene not in SCENES_WITH_STRAY_TILES:
        return Scene(image, boxes, photo.names), found.boxes
    face = np.zeros(len(new))
    face[new] = face_chances(folder, image, found.boxes[new])
    sure = (found.scores >= SURE) & (face > 0.7)
    unsure = found.boxes[~sure & (face > 0.4)]
    boxes = np.vstack([boxes, found.boxes[sure]])
    hidden = _mask(image, grown(unsure, 0.1)) & ~_mask(image, boxes)
    image = _smeared(image, hidden, float(np.median(sizes(boxes))))
    return Scene(image, boxes, [*photo.names, *[None] * sure.sum()]), found.boxes[face <= 0.4]


def true_proportions(boxes: Floats) -> Floats:
    """Scales for x and y that undo the stretching of a long photo into a square."""
    extent = np.median(extents(boxes), axis=0) if len(boxes) else np.ones(2)
    stretched = extent.max() > STRETCHED * extent.min()
    return np.minimum(TALL * extent.min() / extent, 1) if stretched else np.ones(2)


def mended(photo: LabelledPhoto, mender: Path | None) -> tuple[Scene | None, Floats | None]:
    """The scene, if it can be used, and boxes among which are the earlier detector's mistakes."""
    scene, mistakes = _completed(photo, mender) if mender else (_masked(photo), None)
    if scene is None:
        return None, None
    scales = true_proportions(scene.boxes)
    image = cv2.resize(scene.image, None, fx=scales[0], fy=scales[1], interpolation=cv2.INTER_AREA)
    mistakes = None if mistakes is None else mistakes * np.tile(scales, 2)
    return Scene(image, scene.boxes * np.tile(scales, 2), scene.names), mistakes
