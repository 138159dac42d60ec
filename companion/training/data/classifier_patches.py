"""The classifier's training pictures: tiles with room around them, and things that are no tile."""

import cv2
import numpy as np

from companion.laptop.imaging.pixels import cut_out
from companion.training.synthetic.camera_effects import degraded, relit
from companion.training.synthetic.random_draws import Rng, between, log_uniform, one_of
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classes import NOT_A_TILE
from companion.vision.classify.classifier import CROP_SIZE, MARGIN
from companion.vision.image.boxes import Floats, Image, centres, covered, extents, grown, overlaps

# A patch is the box grown by half, so that training can shift and tilt the crop inside it.
PATCH, ROOM = 88, 0.5
Patch = tuple[Image, str]


def patch(image: Image, box: Floats) -> Image:
    return cut_out(image, grown(box, ROOM), PATCH)


def _wrong_box(rng: Rng, scene: Scene) -> Floats:
    """A detector's typical mistakes: half a tile, two tiles, a seam, a tile's side, the table."""
    box = scene.boxes[rng.integers(len(scene.boxes))]
    centre, extent = centres(box), extents(box)
    axis, sign, kind = np.eye(2)[between(rng, 0, 1)], one_of(rng, (-1, 1)), rng.random()
    if kind < 0.12:
        centre, extent = centre + sign * axis * extent * 0.27, extent * (1 - 0.56 * axis)
    elif kind < 0.24:
        centre, extent = centre + sign * axis * extent * 0.5, extent * (1 + 1.15 * axis)
    elif kind < 0.4:
        centre = centre + sign * axis * extent * rng.uniform(0.45, 0.55)
    elif kind < 0.75:
        centre = centre + sign * axis * extent * rng.uniform(0.8, 2.2) + rng.normal(0, 0.2) * extent
    else:
        centre = rng.random(2) * scene.image.shape[1::-1]
    return np.concatenate([centre - extent / 2, centre + extent / 2]).astype(np.float32)


def harvest(rng: Rng, scene: Scene, most: int, mistakes: Floats | None = None) -> list[Patch]:
    """Up to `most` named tiles, some wrong boxes, and any real `mistakes` of a detector."""
    named = [(box, name) for box, name in zip(scene.boxes, scene.names, strict=True) if name]
    chosen = [named[index] for index in rng.permutation(len(named))[:most]]
    wrong = [_wrong_box(rng, scene) for _ in range((len(chosen) + 3) // 7)]
    if scene.decoys is not None:
        wrong += list(rng.permutation(scene.decoys)[:2])
    frame = np.array([[0, 0, *scene.image.shape[1::-1]]], np.float32)
    room = len(chosen) + len(wrong) + 4
    for box in [*wrong, *([] if mistakes is None else mistakes)]:
        near = overlaps(box[None], scene.boxes).max(initial=0)
        if near < 0.47 and covered(box[None], frame)[0, 0] > 0.9:
            chosen.append((box, NOT_A_TILE))
    return [(patch(scene.image, box), name) for box, name in chosen[:room]]


def _turned(rng: Rng, picture: Image, upright: bool) -> tuple[Image, Floats]:
    """The patch turned and sheared, and where the tile's box then lies."""
    askew = upright and rng.random() < 0.2
    tilt = rng.uniform(-45, 45) if askew else rng.normal(0, 6)
    turn = cv2.getRotationMatrix2D((0, 0), tilt + 90 * one_of(rng, (0, 0, 0, 1, 2, 3)), 1)[:, :2]
    shear = np.array([[1, rng.normal(0, 0.07)], [0, 1]])
    warp = shear @ turn @ np.diag([0.78 if askew else 1, 1])  # patches are stretched square
    half = PATCH / (1 + ROOM) / 2 * (abs(warp).sum(axis=1) * 0.94 if askew else np.ones(2))
    shift = PATCH * 0.6 - warp @ [PATCH / 2, PATCH / 2]
    size = (round(PATCH * 1.2),) * 2
    picture = cv2.warpAffine(
        picture, np.c_[warp, shift], size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )
    edges = np.array([-1, -1, 1, 1]) * rng.uniform(0.95, 1.08) + rng.normal(0, 0.08, 4)
    return picture, PATCH * 0.6 + np.tile(half, 2) * edges


def varied(rng: Rng, picture: Image, upright: bool = False) -> Image:
    """One crop from a patch, as some phone and some detector might have given it.

    Photographed tiles are nearly all `upright`, so some are turned to lie as in a heap.
    Rendered ones are soft already, and more blur would wipe out their numerals.
    """
    picture, box = _turned(rng, picture, upright)
    crop = cut_out(picture, grown(box, MARGIN), CROP_SIZE)
    if rng.random() < (
        0.25 if upright else 0.1
    ):  # a far tile has few pixels, and a lying one even fewer rows
        small = round(log_uniform(rng, 24, 56)), round(log_uniform(rng, 20, 56))
        crop = cv2.resize(cv2.resize(crop, small, interpolation=cv2.INTER_AREA), crop.shape[:2])
    if rng.random() < 0.4:  # sets differ in their inks
        hsv = cv2.cvtColor(crop, cv2.COLOR_BGR2HSV)
        hsv[..., 0] = (hsv[..., 0] + round(rng.normal(0, 9)) % 180 * np.int16(1)) % 180
        hsv[..., 1] = cv2.convertScaleAbs(hsv[..., 1], alpha=rng.uniform(0.2, 1.4))
        crop = cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)
    if rng.random() < 0.1:  # a fingertip, or the tile in front
        hidden = np.rot90(crop, between(rng, 0, 3))
        hidden[: between(rng, 8, 17), : between(rng, 20, 64)] = rng.integers(60, 256)
    return degraded(rng, relit(rng, crop) if rng.random() < 0.5 else crop, 1.3 if upright else 0.8)
