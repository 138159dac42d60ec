"""Finds tiles in two passes: a rough look, then a look with the tiles at a known size."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.geometry import Floats, Image, around, covered, sizes
from companion.vision.models import Models

# Long sides for the rough look: a usual photo, then a far hand, then a close-up.
ROUGH_SIDES = (384, 1024, 192)
TILE_SIZE = 29
MOST_PIXELS = 900 * 900
FAINT, CLEAR = 0.1, 0.45
MOST_TILES, MOST_CARRIED = 200, 8
_STRIDE = 32


@dataclass(frozen=True)
class Found:
    boxes: Floats
    scores: Floats

    @property
    def clear(self) -> Floats:
        return np.asarray(self.boxes[self.scores >= CLEAR])

    def helped_by(self, earlier: "Found") -> "Found":
        """Adds what only an earlier look saw clearly. A lone tile has no row to give it away."""
        apart = covered(earlier.boxes, self.clear).sum(axis=1) < 0.15
        more = np.flatnonzero(apart & (earlier.scores >= CLEAR))[:MOST_CARRIED]
        boxes = np.vstack([self.boxes, earlier.boxes[more]])
        return Found(boxes, np.concatenate([self.scores, 0.8 * earlier.scores[more]]))


def _shrunk(image: Image, size: tuple[int, int]) -> Image:
    # Halving is OpenCV's fast path for area averaging.
    while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
        image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
    method = cv2.INTER_AREA if image.shape[1] > size[0] else cv2.INTER_LINEAR
    return cv2.resize(image, size, interpolation=method)


def _look(models: Models, image: Image, region: Floats, scale: float) -> Found:
    x0, y0, x1, y1 = region.astype(int)
    width, height = max(round((x1 - x0) * scale), 1), max(round((y1 - y0) * scale), 1)
    small = _shrunk(image[y0:y1, x0:x1], (width, height))
    below, right = -height % _STRIDE, -width % _STRIDE
    padded = cv2.copyMakeBorder(small, 0, below, 0, right, cv2.BORDER_CONSTANT, value=[114] * 3)
    blob = cv2.dnn.blobFromImage(padded, 1 / 255, swapRB=True)
    rows = models.detector.run(None, {"images": blob})[0][0].T
    rows = rows[rows[:, 4] >= FAINT]
    rows[:, :2] -= rows[:, 2:4] / 2
    kept = cv2.dnn.NMSBoxes(rows[:, :4].tolist(), rows[:, 4].tolist(), FAINT, 0.5)
    rows = rows[np.array(kept, int)[:MOST_TILES]]
    boxes = np.hstack([rows[:, :2], rows[:, :2] + rows[:, 2:4]]).clip(0, [width, height] * 2)
    boxes = boxes * ([(x1 - x0) / width, (y1 - y0) / height] * 2) + [x0, y0] * 2
    real = sizes(boxes) > 3
    return Found(boxes[real], rows[real, 4])


def detect_at(models: Models, image: Image, size: float, region: Floats | None = None) -> Found:
    """The second look, for tiles of a known size."""
    region = np.array([0, 0, *image.shape[1::-1]]) if region is None else region
    return _look(models, image, region, min(TILE_SIZE / size, MOST_PIXELS**0.5 / sizes(region)))


def detect(models: Models, image: Image) -> Found:
    frame = np.array([0, 0, *image.shape[1::-1]])
    rough = Found(np.zeros((0, 4)), np.zeros(0))
    for side in ROUGH_SIDES:
        look = _look(models, image, frame, side / frame.max())
        if len(look.clear) > len(rough.clear):
            rough = look
        if len(rough.clear) >= 6 and np.median(sizes(rough.clear)) * side / frame.max() > 12:
            break
    if not len(rough.clear):
        return rough
    size = float(np.median(sizes(rough.clear)))
    region = around(rough.boxes[rough.scores > 0.2]) + 2 * size * np.array([-1, -1, 1, 1])
    region = region.clip(0, np.tile(frame[2:], 2))
    return detect_at(models, image, size, region).helped_by(rough)
