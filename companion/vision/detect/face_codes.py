"""Converts between a face's corners and the numbers that the detector gives for it.

A face is a square that is turned, stretched and moved. A turned face has the same outline after
each quarter turn, so the angle is coded three times: at four times its value, which fixes the
outline; at twice, which says which sides are the long ones; and as it is, which says which way is
up. A wrong guess at the last two cannot spoil the outline.
"""

import numpy as np

from companion.vision.image.boxes import Floats
from companion.vision.image.corners import from_axes, half_axes, middles

STRIDE = 8  # pixels between the cells of the detector's output; a code's lengths are in these
CODE_LENGTH = 11
MIDDLE, LOG_SIZE, STRETCH = slice(0, 2), 2, slice(3, 5)
OUTLINE_ANGLE, LONG_SIDE_ANGLE, UP_ANGLE = slice(5, 7), slice(7, 9), slice(9, 11)


def _matrices(*entries: Floats) -> Floats:
    return np.stack(entries, axis=1).reshape(-1, 2, 2)


def _turns(angles: Floats) -> Floats:
    return _matrices(np.cos(angles), -np.sin(angles), np.sin(angles), np.cos(angles))


def _directions(angles: Floats) -> Floats:
    return np.column_stack([np.cos(angles), np.sin(angles)])


def encode(corners: Floats) -> Floats:
    """Returns the code of each face, from its corners in pixels."""
    axes = half_axes(corners) / STRIDE
    angles = np.arctan2(axes[:, 1, 0] - axes[:, 0, 1], axes[:, 0, 0] + axes[:, 1, 1])
    size = np.sqrt(abs(np.linalg.det(axes))) + 1e-6
    stretch = axes @ _turns(-angles) / size[:, None, None]  # symmetric, and keeps the area
    return np.column_stack(
        [
            middles(corners) / STRIDE,
            np.log(size),
            (stretch[:, 0, 0] - stretch[:, 1, 1]) / 2,
            stretch[:, 0, 1],
            *(_directions(times * angles) for times in (4, 2, 1)),
        ]
    )


def decode(codes: Floats) -> Floats:
    """Returns the corners of each face in pixels, from its code."""
    angles = np.arctan2(*codes[:, OUTLINE_ANGLE].T[::-1]) / 4
    angles += np.pi / 2 * ((_directions(2 * angles) * codes[:, LONG_SIDE_ANGLE]).sum(axis=1) < 0)
    angles += np.pi * ((_directions(angles) * codes[:, UP_ANGLE]).sum(axis=1) < 0)
    wider, skew = codes[:, STRETCH].T
    mean = np.sqrt(1 + wider**2 + skew**2)
    axes = _matrices(mean + wider, skew, skew, mean - wider) @ _turns(angles)
    return STRIDE * from_axes(codes[:, MIDDLE], axes * np.exp(codes[:, LOG_SIZE, None, None]))
