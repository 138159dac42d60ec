"""Boxes as rows of x0, y0, x1, y1. Pure functions, shared by training and reading."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]
Floats = NDArray[Any]
GREY = 114  # what the detector learnt to see beyond the edge of a picture


def centres(boxes: Floats) -> Floats:
    return np.asarray((boxes[..., :2] + boxes[..., 2:]) / 2)


def spacing(first: Floats, second: Floats) -> Floats:
    """The distance between the centres of every pair."""
    return np.asarray(np.linalg.norm(centres(first)[:, None] - centres(second)[None], axis=2))


def extents(boxes: Floats) -> Floats:
    """Width and height."""
    return boxes[..., 2:] - boxes[..., :2]


def areas(boxes: Floats) -> Floats:
    return np.asarray(extents(boxes).clip(0).prod(axis=-1))


def sizes(boxes: Floats) -> Floats:
    """The side of a square of the same area: one number that a quarter turn does not change."""
    return np.asarray(np.sqrt(areas(boxes)))


def grown(boxes: Floats, share: float) -> Floats:
    half = extents(boxes) * (1 + share) / 2
    return np.concatenate([centres(boxes) - half, centres(boxes) + half], axis=-1)


def around(points: Floats) -> Floats:
    """The box around points, or around other boxes."""
    flat = points.reshape(-1, 2)
    return np.concatenate([flat.min(axis=0), flat.max(axis=0)])


def shared_areas(first: Floats, second: Floats) -> Floats:
    low = np.maximum(first[:, None, :2], second[None, :, :2])
    high = np.minimum(first[:, None, 2:], second[None, :, 2:])
    return np.asarray((high - low).clip(0).prod(axis=-1))


def overlaps(first: Floats, second: Floats) -> Floats:
    """Intersection over union of every pair."""
    shared = shared_areas(first, second)
    return np.asarray(shared / (areas(first)[:, None] + areas(second)[None] - shared + 1e-9))


def covered(first: Floats, second: Floats) -> Floats:
    """The share of each first box that lies inside each second box."""
    return np.asarray(shared_areas(first, second) / (areas(first)[:, None] + 1e-9))


def frame_of(image: Image) -> Floats:
    """The box of a whole picture."""
    return np.array([0, 0, image.shape[1], image.shape[0]])
