"""Turns slanted rows level, where boxes fit tiles tightly and crops hold no neighbours."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.geometry import Floats, Image, around, centres, sizes
from companion.vision.rows import find_rows

LEAST_SLANT = 11  # degrees; under this, turning costs more sharpness than it gains


def _mapped(boxes: Floats, warp: Floats) -> Floats:
    corners = boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 4, 2) @ warp[:, :2].T + warp[:, 2]
    return np.hstack([corners.min(axis=1), corners.max(axis=1)])


@dataclass(frozen=True)
class Levelled:
    image: Image
    tile_size: float
    _warp: Floats
    _frame: tuple[int, ...]

    def from_photo(self, boxes: Floats) -> Floats:
        """Turning a box would only loosen it, so each keeps its size."""
        middles = centres(boxes) @ self._warp[:, :2].T + self._warp[:, 2]
        return np.asarray(boxes + np.tile(middles - centres(boxes), 2))

    def in_photo(self, boxes: Floats) -> Floats:
        back = cv2.invertAffineTransform(self._warp)
        return np.asarray(_mapped(boxes, back).clip(0, self._frame * 2))


def levelled(image: Image, boxes: Floats) -> Levelled | None:
    """The tiles' part of the picture, turned. None if they lie level already, or in a heap."""
    rows = find_rows(boxes)
    tidy = [run for run in rows.runs if rows.is_tidy(run)]
    slant = (np.degrees(np.arctan2(rows.direction[1], rows.direction[0])) + 45) % 90 - 45
    if abs(slant) < LEAST_SLANT or sum(map(len, tidy)) < max(0.6 * len(boxes), 6):
        return None
    warp = cv2.getRotationMatrix2D((0, 0), float(slant), 1)
    size = float(np.median(sizes(boxes)) / np.sqrt(1 + abs(np.sin(np.radians(2 * slant)))))
    region = around(_mapped(boxes, warp)) + 2.5 * size * np.array([-1, -1, 1, 1])
    warp[:, 2] -= region[:2]
    extent = (region[2:] - region[:2]).astype(int).tolist()
    turned = cv2.warpAffine(image, warp, extent, flags=cv2.INTER_CUBIC, borderValue=[114] * 3)
    return Levelled(turned, size, warp, image.shape[1::-1])
