"""Turns slanted rows level, where boxes fit tiles tightly and crops hold no neighbours."""

from dataclasses import dataclass

import numpy as np

from companion.vision.detect.find_boxes import ENOUGH_TILES
from companion.vision.image.boxes import Floats, Image, around, centres, inverted, sizes
from companion.vision.layout.rows import find_rows
from companion.vision.ports import Pixels

LEAST_SLANT = 11  # degrees; under this, turning costs more sharpness than it gains
# So many of the tiles must lie in long, tidy runs: a heap has no slant, and loose groups many.
IN_TIDY_ROWS, LONG_RUN = 0.7, 4
SURROUND = 2.5  # tile sizes
AMPLE_SIZE = 72  # pixels; larger tiles are shrunk as they are turned, by half at most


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
        """Turning a box would only loosen it, so each keeps its shape."""
        middles = centres(boxes) @ self._warp[:, :2].T + self._warp[:, 2]
        scale = np.linalg.norm(self._warp[0, :2])
        return np.asarray(np.tile(middles, 2) + (boxes - np.tile(centres(boxes), 2)) * scale)

    def in_photo(self, boxes: Floats) -> Floats:
        return np.asarray(_mapped(boxes, inverted(self._warp)).clip(0, self._frame * 2))


def levelled(pixels: Pixels, image: Image, boxes: Floats) -> Levelled | None:
    """The tiles' part of the picture, turned. None if they lie level already, or in a heap."""
    rows = find_rows(boxes)
    tidy = sum(len(run) for run in rows.runs if len(run) >= LONG_RUN and rows.is_tidy(run))
    slant = (np.arctan2(rows.direction[1], rows.direction[0]) + np.pi / 4) % (np.pi / 2) - np.pi / 4
    if abs(np.degrees(slant)) < LEAST_SLANT or tidy < max(IN_TIDY_ROWS * len(boxes), ENOUGH_TILES):
        return None
    size = float(np.median(sizes(boxes)) / np.sqrt(1 + abs(np.sin(2 * slant))))
    scale = float(np.clip(AMPLE_SIZE / size, 0.5, 1))
    cos, sin = scale * np.cos(slant), scale * np.sin(slant)
    warp = np.array([[cos, sin, 0], [-sin, cos, 0]])
    region = around(_mapped(boxes, warp)) + SURROUND * size * scale * np.array([-1, -1, 1, 1])
    warp[:, 2] -= region[:2]
    width, height = (region[2:] - region[:2]).astype(int).tolist()
    return Levelled(
        pixels.turn(image, warp, (width, height)), size * scale, warp, image.shape[1::-1]
    )
