"""Turns a labelled photo into a training scene: adds corners and missing tiles, undoes stretch."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from companion.training.data.corpus import LabelledPhoto
from companion.training.data.previous_models import class_chances, found_by
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classes import BACK, CLASSES, FACES, NOT_A_TILE
from companion.vision.detect.find_boxes import Found
from companion.vision.image.boxes import (
    Floats,
    Image,
    around,
    centres,
    covered,
    extents,
    grown,
    overlaps,
    sizes,
)
from companion.vision.image.corners import boxes_around, corners_of
from companion.vision.layout.rows import TALL

SCENES_WITH_UNLABELLED_TILES = ("home-game", "standing-hand")
SCENES_WITH_STRAY_TILES = (*SCENES_WITH_UNLABELLED_TILES, "web", "riichi", "parlour-video")
SURE, SURE_NAME = 0.5, 0.9  # the detector's score, and the classifier's chance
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
    return Scene(image, corners_of(photo.boxes), photo.names, only_boxed=True)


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
    return Scene(image, corners_of(boxes), [BACK] * len(boxes), only_boxed=True)


def corners_in(boxes: Floats, found: Floats, label_share: float) -> Floats:
    """Corners for labelled boxes, from the found face that fits each best.

    The face is moved toward the label's size and place by `label_share`, and wholly if they
    disagree. A box with no face near it keeps its own corners.
    """
    corners, fits = corners_of(boxes), overlaps(boxes, boxes_around(found))
    for index in np.flatnonzero(fits.max(axis=1, initial=0) > 0.3):
        face, box = found[fits[index].argmax()], boxes[index]
        own_box = boxes_around(face)
        fitted = (face - centres(own_box)) * extents(box) / extents(own_box) + centres(box)
        corners[index] = face + (fitted - face) * (label_share if fits[index].max() > 0.5 else 1)
    return corners


def _completed(photo: LabelledPhoto, folder: Path) -> Scene | None:
    """Adds the tiles that earlier models are sure of, and smears those that they half see.

    What else they found is no tile, and is kept as a decoy.
    """
    image = photo.pixels()
    found = found_by(folder, image)
    if not len(photo.boxes):
        scene = _green_backs(image)
        return Scene(scene.image, corners_in(scene.boxes, found.corners, 0.5), scene.names)
    boxes = photo.boxes.copy()
    for index in np.flatnonzero(photo.inscriptions):
        fits = (covered(boxes[index : index + 1], found.boxes)[0] > 0.6) * found.scores
        if fits.max(initial=0) < 0.25:
            return None
        boxes[index] = found.boxes[fits.argmax()]
    corners = corners_in(boxes, found.corners, 0.25 if photo.augmented else 0.5)
    new = overlaps(found.boxes, boxes).max(axis=1, initial=0) < 0.25
    if photo.scene not in SCENES_WITH_STRAY_TILES:
        odds = class_chances(folder, image, found.corners[new])
        decoys = found.corners[new][odds[:, CLASSES.index(NOT_A_TILE)] > 0.9]
        return Scene(image, corners, photo.names, decoys=decoys)
    new &= covered(found.boxes, boxes).sum(axis=1) < 0.5
    scene = Scene(image, corners, photo.names)
    may_be_many = photo.scene in SCENES_WITH_UNLABELLED_TILES
    return _with_strays(scene, Found(found.corners[new], found.scores[new]), folder, may_be_many)


def _with_strays(scene: Scene, strays: Found, folder: Path, may_be_many: bool) -> Scene:
    """Sorts the finds that have no label into faces, walls' backs, decoys, and the unsure.

    Where there `may_be_many`, a clear find is never a decoy: far discards are too blurred to name.
    """
    odds = class_chances(folder, scene.image, strays.corners)
    face, back = odds[:, FACES].sum(axis=1), odds[:, CLASSES.index(BACK)]
    sure = (strays.scores >= SURE) & (face > 0.7)
    maybe_a_face = (face > 0.15) | (may_be_many & (strays.scores >= SURE) & (back < 0.1))
    unsure = maybe_a_face & ~sure
    corners = np.vstack([scene.corners, strays.corners[sure]])
    hidden = _mask(scene.image, grown(strays.boxes[unsure], 0.1))
    hidden &= ~_mask(scene.image, boxes_around(corners))
    return Scene(
        _smeared(scene.image, hidden, float(np.median(sizes(scene.boxes)))),
        corners,
        [*scene.names, *[None] * sure.sum()],
        decoys=strays.corners[~maybe_a_face & (back < 0.03)],
        wall_backs=strays.corners[~maybe_a_face & (back > 0.6) & (strays.scores > 0.25)],
    )


def self_labelled(image: Image, folder: Path) -> Scene | None:
    """Labels a photo with what earlier models are sure of, and smears what they half see.

    They are never trusted on a White Dragon, since a pale back or a tile's side passes for one.
    """
    found = found_by(folder, image)
    odds = class_chances(folder, image, found.corners)
    is_face = odds[:, FACES].sum(axis=1)
    sure = (found.scores >= SURE) & (is_face > 0.7) & (odds[:, CLASSES.index("5z")] < 0.3)
    unsure = ~sure & ((found.scores >= SURE) | (odds[:, CLASSES.index(NOT_A_TILE)] < 0.9))
    if not sure.any():
        return None
    hidden = _mask(image, grown(found.boxes[unsure], 0.1)) & ~_mask(image, found.boxes[sure])
    image = _smeared(image, hidden, float(np.median(sizes(found.boxes[sure]))))
    names = [CLASSES[it.argmax()] if it.max() > SURE_NAME else None for it in odds[sure]]
    return Scene(image, found.corners[sure], names)


def true_proportions(boxes: Floats) -> Floats:
    """Scales for x and y that undo the stretching of a long photo into a square."""
    extent = np.median(extents(boxes), axis=0) if len(boxes) else np.ones(2)
    stretched = extent.max() > STRETCHED * extent.min()
    return np.minimum(TALL * extent.min() / extent, 1) if stretched else np.ones(2)


def as_scene(photo: LabelledPhoto, previous: Path | None) -> Scene | None:
    """Returns the photo as a scene, or None if it is unusable. `previous` is a folder of models."""
    scene = _completed(photo, previous) if previous else _masked(photo)
    if scene is None:
        return None
    scales = true_proportions(scene.boxes)
    image = cv2.resize(scene.image, None, fx=scales[0], fy=scales[1], interpolation=cv2.INTER_AREA)
    return replace(
        scene,
        image=image,
        corners=scene.corners * scales,
        decoys=scene.decoys * scales,
        wall_backs=scene.wall_backs * scales,
    )
