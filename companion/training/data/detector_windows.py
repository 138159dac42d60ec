"""Cuts the detector's training windows from scenes, turned and scaled, and makes their targets."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.training.synthetic.camera_effects import degraded, recoloured, relit
from companion.training.synthetic.random_draws import Rng, colour, log_uniform, one_of
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classes import BACK
from companion.vision.detect.face_codes import CODE_LENGTH, MIDDLE, STRIDE, encode
from companion.vision.image.boxes import GREY, Floats
from companion.vision.image.corners import face_sizes, middles, offsets_on

WINDOWS = ((192, 192), (192, 192), (288, 128), (128, 288))  # widths and heights
# Most tiles are near the size of reading's second look; the rest teach its first look.
TILE_SIZES = ((20, 38),) * 6 + ((10, 24),) * 3 + ((36, 72),)
KEPT_SIZE = 38  # scenes are held in memory with their tiles at most this large
# Distances from a face's middle, where 1 is its edge. Cells within the first must find the face.
# Those within the second may, and so must know its corners too.
CORE, RING = 0.5, 0.8
INKLESS = ("5z", BACK)
HARD = 2.5  # the weight of decoys, and how much more often a window aims at a rare kind of tile
INKLESS_WEIGHT = 1.3  # more would teach the detector to see blanks in bare cloth
ALONE_WEIGHT = 2.0  # or lone tiles, which are rare, would be passed over with the markers
MOST_DECOYS = 8


@dataclass(frozen=True)
class Targets:
    """What the detector should give at each cell of a window, row by row."""

    present: Floats
    present_weights: Floats
    codes: Floats  # see face_codes; the middle is measured from the cell
    code_weights: Floats


def shrunk(scene: Scene) -> Scene:
    """Scales a scene down until its tiles are at most KEPT_SIZE, to save memory."""
    if not len(scene.corners):
        return scene
    scale = min(KEPT_SIZE / float(np.median(face_sizes(scene.corners))), 1)
    return replace(
        scene,
        image=cv2.resize(scene.image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA),
        corners=scene.corners * scale,
        decoys=scene.decoys * scale,
        on_walls=scene.on_walls * scale,
        wall_backs=scene.wall_backs * scale,
    )


def _turn(angle: float) -> Floats:
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def _any_view(rng: Rng, scene: Scene) -> Floats:
    """A 2 by 2 matrix. Photographs are nearly all from the front, so they are changed the most."""
    any_angle = rng.random() < (0.6 if scene.is_photograph else 0.3)
    angle = rng.uniform(0, 2 * np.pi) if any_angle else rng.normal(0, 0.06)
    stretch = log_uniform(rng, 1, 1.3 if scene.is_photograph and rng.random() < 0.5 else 1.1)
    along = rng.uniform(0, np.pi)
    return np.asarray(_turn(angle + along) @ np.diag([stretch, 1 / stretch]) @ _turn(-along))


def _is_alone(corners: Floats) -> Floats:
    """Whether each face lies apart from every other, as a winning tile does."""
    centres = middles(corners) @ [1, 1j]
    near = abs(centres - centres[:, None]) < 1.7 * face_sizes(corners)
    return np.asarray(near.sum(axis=0) == 1)


def _aim(rng: Rng, scene: Scene) -> tuple[Floats, float]:
    """A point for the window to hold, and the size of the tiles there."""
    anywhere = rng.random(2) * scene.image.shape[1::-1]
    if not len(scene.corners):
        return anywhere, 50
    weights = np.array([HARD if name in INKLESS else 1 for name in scene.names])
    weights = weights * np.where(_is_alone(scene.corners), HARD, 1)
    face = scene.corners[rng.choice(len(weights), p=weights / weights.sum())]
    chance = rng.random()
    if chance < 0.4 and len(scene.on_walls):
        point = middles(rng.choice(scene.on_walls))
    elif chance < 0.3 and len(scene.decoys):
        point = middles(rng.choice(scene.decoys[:3]))
    elif chance < 0.4 and len(scene.wall_backs):
        point = middles(rng.choice(scene.wall_backs))
    else:
        point = anywhere if chance > 0.94 else middles(face)
    return point, float(face_sizes(face))


def _shift(rng: Rng, scene: Scene, warp: Floats, point: Floats, size: tuple[int, int]) -> Floats:
    """Puts the point in the window: of a few places, the one that leaves the least of it empty."""
    shifts = size * rng.uniform(0.12, 0.88, (4, 2)) - warp @ point
    probes = (size * rng.random((24, 2)) - shifts[:, None]) @ np.linalg.inv(warp).T
    filled = ((probes > 0) & (probes < scene.image.shape[1::-1])).all(axis=2).sum(axis=1)
    return np.asarray(shifts[filled.argmax()])


def _distances(corners: Floats, cells: Floats) -> Floats:
    return np.asarray(2 * np.linalg.norm(offsets_on(corners, cells), axis=2))


def targets_for(scene: Scene) -> Targets:
    """Works out what the detector should give at each cell of a window."""
    height, width = scene.image.shape[:2]
    cells = np.mgrid[: height // STRIDE, : width // STRIDE][::-1].reshape(2, -1).T + 0.5
    weights = np.ones(len(cells))
    decoys = np.concatenate([scene.decoys[:MOST_DECOYS], scene.on_walls])
    weights[(_distances(decoys, cells * STRIDE) < 1).any(axis=0)] = HARD
    if not len(scene.corners):
        nothing = np.zeros(len(cells))
        return Targets(nothing, weights, np.zeros((len(cells), CODE_LENGTH)), nothing)
    distances = _distances(scene.corners, cells * STRIDE)
    centres = middles(scene.corners)
    inside = np.flatnonzero(((centres > 0) & (centres < (width, height))).all(axis=1))
    distances[inside, distances[inside].argmin(axis=1)] = 0  # however small, a face has one cell
    face, distance = distances.argmin(axis=0), distances.min(axis=0)
    core, ring = distance < CORE, distance < RING
    share = (2 / np.bincount(face[core], minlength=len(centres)).clip(2))[face] ** 0.5
    hardness = np.array([INKLESS_WEIGHT if name in INKLESS else 1 for name in scene.names])[face]
    hardness = hardness * np.where(_is_alone(scene.corners), ALONE_WEIGHT, 1)[face]
    weights[ring] = (core * share * hardness)[ring]
    codes = encode(scene.corners)[face]
    codes[:, MIDDLE] -= cells
    return Targets(core, weights, codes, share * (core + 0.4 * ring))


def window(rng: Rng, scene: Scene, size: tuple[int, int]) -> Scene:
    """Cuts a random view of the scene, at a scale that reading would use."""
    point, tile_size = _aim(rng, scene)
    scale = log_uniform(rng, *one_of(rng, TILE_SIZES)) / tile_size
    warp = _any_view(rng, scene) * scale
    shift = _shift(rng, scene, warp, point, size)
    image, reduction = scene.image, 1.0
    if scale < 0.7:  # warping alone would skip pixels
        reduction = scale * 1.2
        image = cv2.resize(image, None, fx=reduction, fy=reduction, interpolation=cv2.INTER_AREA)
    from_pixels = warp / reduction
    between_centres = np.c_[from_pixels, shift + from_pixels.sum(axis=1) / 2 - 0.5]
    paint = one_of(rng, ([0] * 3, [GREY] * 3, colour(rng).tolist()))
    image = cv2.warpAffine(image, between_centres, size, borderValue=paint)
    if rng.random() < 0.4:
        image = recoloured(rng, image)
    image = degraded(rng, relit(rng, image) if rng.random() < 0.7 else image, 0.9)
    corners = scene.corners @ warp.T + shift
    in_view = np.flatnonzero(((corners.max(axis=1) > 0) & (corners.min(axis=1) < size)).all(axis=1))
    return replace(
        scene,
        image=image,
        corners=corners[in_view],
        names=[scene.names[index] for index in in_view],
        decoys=scene.decoys @ warp.T + shift,
        on_walls=scene.on_walls @ warp.T + shift,
    )
