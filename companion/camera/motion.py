"""Finds where a frame has changed, ignoring shake, flicker and noise.

It is cheap enough to run on every frame.
"""

import cv2
import numpy as np

from companion.vision.image.boxes import Floats, Image

SIDE = 320
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_NOISE = 18


class Thumbnail:
    """A small grey copy of a frame, to compare with others."""

    def __init__(self, image: Image) -> None:
        self.scale = min(SIDE / max(image.shape[:2]), 1)
        size = [max(round(side * self.scale), 8) for side in image.shape[1::-1]]
        double = cv2.resize(image, (2 * size[0], 2 * size[1]))
        self.grey = cv2.blur(cv2.resize(cv2.cvtColor(double, cv2.COLOR_BGR2GRAY), size), (3, 3))

    def _differs(self, other: Image) -> Image:
        sample = np.s_[::8, ::8]
        gain = float(np.median((self.grey[sample] + 1.0) / (other[sample] + 1.0)))
        other = cv2.convertScaleAbs(other, alpha=gain)
        above = cv2.subtract(self.grey, cv2.dilate(other, _NEIGHBOURS))
        below = cv2.subtract(cv2.erode(other, _NEIGHBOURS), self.grey)
        changed = (cv2.max(above, below) > _NOISE).astype(np.uint8)
        return cv2.erode(changed, _NEIGHBOURS[:2, :2])[3:-3, 3:-3]

    def changed_from(self, other: "Thumbnail") -> Floats:
        """Returns the x and y, in the frame's pixels, of each point that differs."""
        if self.grey.shape != other.grey.shape:
            return np.argwhere(np.ones_like(self.grey))[:, ::-1] / self.scale
        changed = self._differs(other.grey)
        if not changed.any():
            return np.zeros((0, 2))
        (dx, dy), _ = cv2.phaseCorrelate(other.grey.astype("f4"), self.grey.astype("f4"))
        if np.hypot(dx, dy) < 6:
            shift, size = np.array([[1, 0, dx], [0, 1, dy]]), self.grey.shape[::-1]
            steadied = cv2.warpAffine(other.grey, shift, size, borderMode=cv2.BORDER_REPLICATE)
            changed = min(changed, self._differs(steadied), key=np.count_nonzero)
        return (np.argwhere(changed)[:, ::-1] + 3) / self.scale
