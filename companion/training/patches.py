"""The classifier's training pictures: tiles with room around them, and things that are no tile."""

import cv2
import numpy as np

from companion.training.synthetic.chance import Rng, between, log_uniform, one_of
from companion.training.synthetic.scenes import Scene
from companion.training.synthetic.weather import degraded, relit
from companion.vision.crops import NOT_A_TILE, cut
from companion.vision.geometry import Floats, Image, centres, covered, extents, overlaps

# A patch is the box grown by half, so that training can shift and tilt the crop inside it.
PATCH, ROOM = 88, 0.5
Patch = tuple[Image, str]


def patch(image: Image, box: Floats) -> Image:
    return cut(image, box, PATCH, ROOM)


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
    wrong = [_wrong_box(rng, scene) for _ in range((len(chosen) + 3) // 5)]
    frame = np.array([[0, 0, *scene.image.shape[1::-1]]], np.float32)
    for box in [*wrong, *([] if mistakes is None else mistakes)]:
        near = overlaps(box[None], scene.boxes).max(initial=0)
        if near < 0.47 and covered(box[None], frame)[0, 0] > 0.9:
            chosen.append((box, NOT_A_TILE))
    return [(patch(scene.image, box), name) for box, name in chosen]


def varied(rng: Rng, picture: Image) -> Image:
    """One crop from a patch, as some phone and some detector might have given it."""
    picture = np.ascontiguousarray(np.rot90(picture, one_of(rng, (0, 0, 0, 1, 2, 3))))
    tilt = rng.normal(0, 5) if rng.random() < 0.9 else rng.uniform(-30, 30)
    turn = cv2.getRotationMatrix2D((PATCH / 2, PATCH / 2), tilt, 1)
    shear = rng.normal(0, 0.06)
    turn[0] += np.array([0, shear, -shear * PATCH / 2])
    picture = cv2.warpAffine(picture, turn, (PATCH, PATCH), borderMode=cv2.BORDER_REPLICATE)
    side = PATCH / (1 + ROOM)
    edges = np.array([-0.5, -0.5, 0.5, 0.5]) * rng.uniform(0.95, 1.08) + rng.normal(0, 0.04, 4)
    crop = cut(picture, PATCH / 2 + side * edges)
    if rng.random() < 0.25:  # a far tile has few pixels, and a lying one even fewer rows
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
    return degraded(rng, relit(rng, crop) if rng.random() < 0.5 else crop, 1.3)
