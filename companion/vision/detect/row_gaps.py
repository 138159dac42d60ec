"""Finds which faces share a row, and where a row would put another, whatever the detector saw."""

import numpy as np

from companion.vision.image.boxes import Floats
from companion.vision.image.corners import (
    face_sizes,
    half_axes,
    middles,
    offsets_on,
    separation,
)

IN_LINE = 0.35  # face heights off a row's line
LIKE_SIZE = 0.35  # the log of a ratio of sizes
TOUCHING = 1.3  # face widths between two middles
FREE = 0.7  # a place this far from every face is empty


def steps_along(corners: Floats) -> Floats:
    """For each pair in one row, the second's offset in the first's widths. Otherwise infinity."""
    along, across = np.moveaxis(offsets_on(corners, middles(corners)), 2, 0)
    size = np.log(face_sizes(corners))
    in_line = (abs(across) < IN_LINE + 0.05 * abs(along)) & (abs(size - size[:, None]) < LIKE_SIZE)
    return np.where(in_line & (abs(along) > 0.5), along, np.inf)


def within_places(corners: Floats, places: int) -> Floats:
    """For each pair, whether they lie in one row, at most so many places apart."""
    near = abs(steps_along(corners)) < places - 1 + TOUCHING + 0.05 * (places - 1)
    return np.asarray(near | near.T)


def next_places(corners: Floats) -> tuple[Floats, Floats]:
    """Returns the empty places to the left and right of faces, and the face that each is beside.

    A row keeps its own pitch, so the step comes from the neighbour on the other side, if any.
    """
    steps, centres, widths = steps_along(corners), middles(corners), 2 * half_axes(corners)[:, :, 0]
    places = []
    for side in (-1, 1):
        behind = np.where(side * steps < 0, abs(steps), np.inf)
        pitch = centres - centres[behind.argmin(axis=1)]
        step = np.where(behind.min(axis=1, keepdims=True) < TOUCHING, pitch, side * widths)
        places.append(corners + step[:, None])
    both = np.vstack(places)
    free = (separation(both, corners) > FREE).all(axis=1)
    return both[free], np.tile(np.arange(len(corners)), 2)[free]
