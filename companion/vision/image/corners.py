"""Faces as four corners each, clockwise from the top left. Shared by training and reading.

One face is small beside its distance from the camera, so it is treated as a parallelogram.
"""

import numpy as np

from companion.vision.image.boxes import Floats

# Each corner, in half widths across the face and half heights down it.
UNIT_SQUARE = np.array([[-1.0, -1], [1, -1], [1, 1], [-1, 1]])


def no_corners() -> Floats:
    return np.zeros((0, 4, 2))


def corners_of(boxes: Floats) -> Floats:
    """The corners of upright boxes."""
    return np.asarray(boxes[..., [0, 1, 2, 1, 2, 3, 0, 3]].reshape(*boxes.shape[:-1], 4, 2), float)


def boxes_around(corners: Floats) -> Floats:
    return np.concatenate([corners.min(axis=-2), corners.max(axis=-2)], axis=-1)


def middles(corners: Floats) -> Floats:
    return np.asarray(corners.mean(axis=-2))


def half_axes(corners: Floats) -> Floats:
    """Returns a 2 by 2 matrix for each face: columns from its middle to its right and its foot."""
    return np.asarray(corners.swapaxes(-1, -2) @ UNIT_SQUARE / 4)


def from_axes(centres: Floats, axes: Floats) -> Floats:
    return np.asarray(centres[..., None, :] + UNIT_SQUARE @ axes.swapaxes(-1, -2))


def face_sizes(corners: Floats) -> Floats:
    """The side of a square of each face's area."""
    return np.asarray(2 * np.sqrt(abs(np.linalg.det(half_axes(corners)))))


def enlarged(corners: Floats, share: float) -> Floats:
    return np.asarray(corners + share * (corners - middles(corners)[..., None, :]))


def mapped(points: Floats, homography: Floats) -> Floats:
    """Moves points, in an array of any shape, by a 3 by 3 matrix."""
    moved = points @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:].clip(1e-3))


def offsets_on(corners: Floats, points: Floats) -> Floats:
    """For each face and each point, the point's offset in that face's widths and heights."""
    apart = points[None] - middles(corners)[:, None]
    return np.asarray(apart @ np.linalg.inv(2 * half_axes(corners)).swapaxes(-1, -2))


def separation(first: Floats, second: Floats) -> Floats:
    """For every pair, how far apart their middles are in face widths or heights: 1 if they touch.

    It is measured on whichever face makes it less, so a pip inside a face is near 0.
    """
    on_first = abs(offsets_on(first, middles(second))).max(axis=2)
    on_second = abs(offsets_on(second, middles(first))).max(axis=2)
    return np.asarray(np.minimum(on_first, on_second.T))


def samples_per_pixel(corners: Floats, side: int) -> int:
    """How many samples each way a pixel needs, when one face is flattened to a square."""
    longest = 2 * float(np.linalg.norm(half_axes(corners), axis=0).max())
    return min(int(longest / side / 1.6) + 1, 4)
