"""Cuts the classifier's training patches: flat faces with a border, and things that are no tile."""

from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.laptop.imaging.pixels import flat_face
from companion.training.synthetic.camera_effects import degraded, recoloured, relit
from companion.training.synthetic.random_draws import Rng, between, log_uniform, one_of
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classes import BACK, CLASSES, NOT_A_TILE
from companion.vision.classify.classifier import CROP_SIZE, MARGIN
from companion.vision.image.boxes import Floats, Image, covered, frame_of, overlaps
from companion.vision.image.corners import (
    boxes_around,
    enlarged,
    from_axes,
    half_axes,
    middles,
    offsets_on,
)

# A patch is the face grown by half, so that training can shift and tilt the crop inside it.
PATCH, ROOM = 96, 0.5
MOST_OF_A_SCENE, MOST_DECOYS = 20, 4
MOST_WALL_BACKS = 2
LEAST_PIXELS = 13  # across a face; fewer cannot be read
_UNIT_BOX = np.array([[-0.5, -0.5, 0.5, 0.5]])


@dataclass(frozen=True)
class Patches:
    pictures: list[Image]
    labels: Floats
    photographed: Floats  # for each, whether it is from a photograph


def _wrong_place(rng: Rng, scene: Scene) -> Floats:
    """A detector's typical mistakes: half a tile, two tiles, a seam, a tile's side, the table."""
    face = rng.choice(scene.corners)
    axis, sign, kind = np.eye(2)[between(rng, 0, 1)], one_of(rng, (-1, 1)), rng.random()
    shift, scale = np.zeros(2), np.ones(2)
    if kind < 0.08:
        shift, scale = 0.27 * axis, 1 - 0.56 * axis
    elif kind < 0.16:
        shift, scale = 0.5 * axis, 1 + 1.15 * axis
    elif kind < 0.32:
        shift = axis * rng.uniform(0.45, 0.55)
    elif kind < 0.6:  # where reading looks for the next tile of a row
        shift = np.array([1, 0]) + rng.normal(0, 0.05, 2)
    elif kind < 0.8:
        shift = axis * rng.uniform(0.8, 2.2) + rng.normal(0, 0.2, 2)
    else:
        return from_axes(rng.random(2) * scene.image.shape[1::-1], half_axes(face))
    return from_axes(middles(face) + half_axes(face) @ (2 * sign * shift), half_axes(face) * scale)


def _is_no_tile(scene: Scene, place: Floats) -> bool:
    faces = np.concatenate([scene.corners, scene.on_walls, scene.wall_backs])
    fits = overlaps(boxes_around(offsets_on(faces, place)), _UNIT_BOX)
    in_view = covered(boxes_around(place)[None], frame_of(scene.image)[None])[0, 0]
    return bool(fits.max(initial=0) < 0.45 and in_view > 0.9)


def _widths(corners: Floats) -> Floats:
    """How many pixels each face spans, in the direction where that is least."""
    return np.asarray(2 * np.linalg.svd(half_axes(corners), compute_uv=False)[:, 1])


def _places(rng: Rng, scene: Scene) -> list[tuple[Floats, str]]:
    """Some of the scene's named tiles, some wrong places, and its decoys."""
    named_at_all = np.array([name is not None for name in scene.names], bool)
    legible = named_at_all & (_widths(scene.corners) > LEAST_PIXELS)
    chosen = rng.permutation(np.flatnonzero(legible))[:MOST_OF_A_SCENE]
    named = [(scene.corners[index], name) for index in chosen if (name := scene.names[index])]
    wrong = [_wrong_place(rng, scene) for _ in range((len(named) + 3) // 6)]
    wrong += list(scene.decoys[_widths(scene.decoys) > LEAST_PIXELS][:MOST_DECOYS])
    named += [(place, BACK) for place in scene.wall_backs[:MOST_WALL_BACKS]]
    return named + [(place, NOT_A_TILE) for place in wrong if _is_no_tile(scene, place)]


def patches_of(rng: Rng, scenes: Iterable[Scene]) -> Patches:
    """Cuts labelled patches from the scenes: tiles, decoys and misplaced outlines."""
    pictures, labels, photographed = [], [], []
    for scene in scenes:
        for corners, name in _places(rng, scene):
            pictures.append(flat_face(scene.image, enlarged(corners, ROOM), PATCH))
            labels.append(CLASSES.index(name))
            photographed.append(scene.is_photograph)
    return Patches(pictures, np.array(labels), np.array(photographed))


def _as_detected(rng: Rng) -> Floats:
    """Where a detector might put the corners of a patch's face, any way up."""
    error = one_of(rng, (0.03, 0.05, 0.05, 0.09))
    angle = rng.normal(0, error) + np.pi / 2 * one_of(rng, (0, 0, 0, 0, 1, 2, 2, 3))
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    half = PATCH / (1 + ROOM) / 2
    axes = turn @ (np.eye(2) * rng.uniform(0.93, 1.06) + rng.normal(0, error, (2, 2)))
    return from_axes(PATCH / 2 + half * rng.normal(0, 1.3 * error, 2), half * axes)


def varied(rng: Rng, picture: Image, photographed: bool = False, side: int = CROP_SIZE) -> Image:
    """Cuts one crop from a patch, with a detector's errors and a phone's blur and light.

    Rendered faces are soft already, and much more blur would wipe out their numerals.
    """
    crop = flat_face(picture, enlarged(_as_detected(rng), MARGIN), side)
    if rng.random() < (0.3 if photographed else 0.06):  # a far or squashed tile has few pixels
        small = round(log_uniform(rng, 22, 48)), round(log_uniform(rng, 18, 48))
        crop = cv2.resize(cv2.resize(crop, small, interpolation=cv2.INTER_AREA), crop.shape[:2])
    if rng.random() < 0.4:
        crop = recoloured(rng, crop)
    if rng.random() < 0.12:  # a fingertip, or the tile in front
        hidden = np.rot90(crop, between(rng, 0, 3))
        depth, length = between(rng, side // 8, side // 4), between(rng, side // 3, side)
        hidden[:depth, :length] = rng.integers(60, 256)
    blur = (1.3 if photographed else 0.8) * side / CROP_SIZE
    return degraded(rng, relit(rng, crop) if rng.random() < 0.4 else crop, blur)
