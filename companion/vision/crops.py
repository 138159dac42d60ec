"""Cuts a tile out of a photo. Training and reading share this, so that they cannot drift."""

import cv2
import numpy as np

from companion.tiles import TILES
from companion.vision.geometry import Floats, Image, grown

BACK = "back"
NOT_A_TILE = "none"
CLASSES = (*map(str, TILES), BACK, NOT_A_TILE)
CROP_SIZE = 64
MARGIN = 0.15


def cut(image: Image, box: Floats, size: int = CROP_SIZE, margin: float = MARGIN) -> Image:
    """The box and its margin, stretched square. Past the frame, the edge pixels repeat."""
    x0, y0, x1, y1 = grown(np.asarray(box, np.float32), margin)
    extent = max(round(x1 - x0), 2), max(round(y1 - y0), 2)
    patch = cv2.getRectSubPix(image, extent, (float(x0 + x1 - 1) / 2, float(y0 + y1 - 1) / 2))
    shrinking = min(extent) > size
    return cv2.resize(
        patch, (size, size), interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR
    )


def as_batch(crops: list[Image]) -> Floats:
    """BGR crops as the classifier's input. Each is normalised by itself, so light matters less."""
    batch = np.stack(crops)[..., ::-1].transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= batch.mean(axis=(1, 2, 3), keepdims=True)
    batch /= batch.std(axis=(1, 2, 3), keepdims=True) + 6
    return batch
