"""The detector's training pictures: windows on scenes, scaled as reading will scale them."""

import cv2
import numpy as np

from companion.training.synthetic.camera_effects import degraded, relit
from companion.training.synthetic.random_draws import Rng, between, log_uniform, one_of
from companion.training.synthetic.scenes import Scene
from companion.vision.image.boxes import Floats, Image, areas, centres, sizes

WINDOW = 256
# Most tiles are near the size of reading's second pass; the rest teach its first pass.
USUAL_TILE, ANY_TILE = (21, 36), (10, 72)
View = tuple[Scene, Floats | None]  # a scene, and the box in it to aim at, if any


def _strip(rng: Rng, height: int, scene: Scene, aim: Floats | None) -> tuple[Image, Floats]:
    image, boxes = scene.image, scene.boxes
    size = float(np.median(sizes(boxes))) if len(boxes) else 50.0
    usual = aim is not None or rng.random() < 0.72
    scale = log_uniform(rng, *(USUAL_TILE if usual else ANY_TILE)) / size
    scales = scale * log_uniform(rng, 0.88, 1.14) ** np.array([1, -1])
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_LINEAR
    image = relit(rng, cv2.resize(image, None, fx=scales[0], fy=scales[1], interpolation=method))
    boxes = boxes * np.tile(scales, 2)
    extent, window = np.array(image.shape[1::-1]), np.array([WINDOW, height])
    on_tiles = len(boxes) and rng.random() < 0.92
    focus = centres(boxes)[rng.integers(len(boxes))] if on_tiles else rng.random(2) * extent
    focus = focus if aim is None else centres(aim) * scales
    corner = focus - window * rng.uniform(0.25, 0.75, 2)
    slack = extent - window
    corner = corner.clip(np.minimum(slack, 0) - 12, np.maximum(slack, 0) + 12).round()
    shift = np.hstack([np.eye(2), -corner[:, None]])
    paint = [one_of(rng, (0, 114))] * 3
    strip = cv2.warpAffine(image, shift, (WINDOW, height), borderValue=paint)
    boxes = boxes - np.tile(corner, 2)
    inside = boxes.clip(0, np.tile(window, 2))
    return degraded(rng, strip, 0.9), inside[areas(inside) > 0.4 * areas(boxes)]


def window(rng: Rng, first: View, second: View) -> tuple[Image, Floats]:
    """One square picture. Rows of tiles are thin, so most hold a strip of each of two scenes."""
    if rng.random() < 0.25:
        image, boxes = _strip(rng, WINDOW, *first)
    else:
        split = between(rng, 100, WINDOW - 100)
        top, above = _strip(rng, split, *first)
        bottom, below = _strip(rng, WINDOW - split, *second)
        image, boxes = np.vstack([top, bottom]), np.vstack([above, below + [0, split, 0, split]])
    for _ in range(one_of(rng, (0, 0, 0, 0, 0, 1, 2, 3))):
        image = cv2.rotate(image, cv2.ROTATE_90_CLOCKWISE)
        boxes = boxes[:, [3, 0, 1, 2]] * [-1, 1, -1, 1] + [WINDOW, 0, WINDOW, 0]
    return image, boxes
