"""Finds the table's plane from the faces' corners, and shows the faces as from straight above.

Every tile of a set is the same rectangle. So the way that faces shrink across the photo gives the
horizon, the way that they are squashed gives the tilt, and the way that most of them face gives
the player's seat.
"""

from dataclasses import dataclass

import numpy as np

from companion.vision.image.boxes import Floats
from companion.vision.image.corners import face_sizes, half_axes, mapped, middles
from companion.vision.layout.rows import TALL, Rows, find_rows

# Faces of another shape than the usual one lie in another plane: they stand while the rest lie.
SHAPE_SLACK = 0.25
SIZE_SLACK = 0.05  # a face whose size is this far from the fit counts half
LEVEL_PRIOR = 3.0  # holds the horizon far off where too few faces show where it is
MOST_SHRINKING = 0.55  # keeps every face well on the near side of the horizon
SAME_DIRECTION = 0.2  # radians


def _shapes(corners: Floats) -> Floats:
    """How the view stretches a circle drawn on each face: symmetric matrices of unit area."""
    axes = half_axes(corners) / [1, TALL]
    areas = abs(np.linalg.det(axes))[:, None, None] + 1e-12
    return np.asarray(axes @ axes.swapaxes(1, 2) / areas)


def _typical(shapes: Floats) -> Floats:
    """A weight for each face, near 1 if it has the usual shape."""
    apart = np.linalg.norm(shapes[:, None] - shapes, axis=(2, 3))
    usual = apart.sum(axis=1).argmin()
    return np.asarray(1 / (1 + (apart[usual] / np.trace(shapes[usual]) / SHAPE_SLACK) ** 4))


def _without_perspective(corners: Floats, weights: Floats) -> Floats:
    """A homography that makes the faces one size.

    The cube root of a face's area grows in step with its distance from the horizon.
    """
    sizes, centres = face_sizes(corners), middles(corners)
    unit, origin = np.median(sizes), np.average(centres, axis=0, weights=weights)
    terms = np.column_stack([(centres - origin) / unit, np.ones(len(corners))])
    nearness, trust = (sizes / unit) ** (2 / 3), weights
    for _ in range(3):
        normal = terms.T @ (terms * trust[:, None]) + np.diag([LEVEL_PRIOR, LEVEL_PRIOR, 0])
        fit = np.linalg.solve(normal, terms.T @ (trust * nearness))
        trust = weights / (1 + ((terms @ fit - nearness) / SIZE_SLACK) ** 2)
    slope = fit[:2] / fit[2]
    shrinking = -((corners - origin) / unit @ slope).min()
    slope *= MOST_SHRINKING / max(shrinking, MOST_SHRINKING)
    centred = np.array([[1, 0, -origin[0]], [0, 1, -origin[1]], [0, 0, unit]]) / unit
    return np.asarray(np.array([[1, 0, 0], [0, 1, 0], [*slope, 1]]) @ centred)


def _unsquashed(corners: Floats, weights: Floats) -> Floats:
    """A 2 by 2 matrix that gives the faces a tile's proportions."""
    stretches, directions = np.linalg.eigh(np.average(_shapes(corners), axis=0, weights=weights))
    return np.asarray(directions / np.sqrt(stretches) @ directions.T)


def face_angles(corners: Floats) -> Floats:
    """How far each face is turned from upright, in radians."""
    across = half_axes(corners)[:, :, 0]
    return np.asarray(np.arctan2(across[:, 1], across[:, 0]))


def _upright(corners: Floats) -> Floats:
    """A 2 by 2 matrix that turns most of the faces upright."""
    angles = face_angles(corners)
    alike = np.exp(-((np.sin(angles - angles[:, None]) / SAME_DIRECTION) ** 2))
    most = alike[alike.sum(axis=1).argmax()]
    angle = np.angle(most @ np.exp(2j * angles)) / 2
    if most @ np.cos(angles - angle) < 0:
        angle += np.pi
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def fit_plane(corners: Floats) -> Floats:
    """Fits the homography from the photo to the table, on which a face's area is about 1."""
    weights = _typical(_shapes(corners))
    homography = _without_perspective(corners, weights)
    even = mapped(corners, homography)
    linear = _unsquashed(even, weights)
    linear = _upright(even @ linear.T) @ linear
    homography[:2] = linear @ homography[:2] / np.median(face_sizes(even @ linear.T))
    return homography


@dataclass(frozen=True)
class TableView:
    """The faces as the player would see them from straight above."""

    homography: Floats  # from the photo
    corners: Floats
    boxes: Floats  # each face turned about its middle until it is square to the table
    rows: Rows


def from_above(corners: Floats) -> TableView:
    """Maps the faces onto the table's plane, and finds their rows there."""
    homography = fit_plane(corners)
    flat = mapped(corners, homography)
    half = np.linalg.norm(half_axes(flat), axis=1)
    sideways = np.cos(2 * face_angles(flat)) < 0
    half[sideways] = half[sideways, ::-1]
    boxes = np.hstack([middles(flat) - half, middles(flat) + half])
    return TableView(homography, flat, boxes, find_rows(boxes))
