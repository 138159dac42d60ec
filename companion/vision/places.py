"""Where a row's even pitch says that a tile should be, whatever the detector saw."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from companion.vision.geometry import Floats, areas, around, centres, extents, spacing
from companion.vision.rows import Rows, Run

WIDEST_GAP = 4  # tiles; a whole secret


def gaps(rows: Rows, boxes: Floats) -> Floats:
    """Boxes that would fill each gap in a row that is a whole number of tiles wide."""
    places = []
    for line in rows.lines(rows.runs):
        for left, right in pairwise(line):
            first, last = boxes[left[-1]], boxes[right[0]]
            steps = np.linalg.norm(centres(last - first)) / rows.pitches[left[-1]]
            count = round(steps)
            if 1 < count <= WIDEST_GAP + 1 and abs(steps - count) < 0.35 and len(left + right) > 2:
                places += [first + (last - first) * place / count for place in range(1, count)]
    return np.array(places).reshape(-1, 4)


def ends(rows: Rows, boxes: Floats) -> Iterator[tuple[Run, Floats]]:
    """Both ends of every run: its tiles from that end inward, and the next place past the end."""
    for run in rows.runs:
        for inward, sign in ((run, -1), (run[::-1], 1)):
            last = inward[:3]
            step = sign * rows.direction * rows.pitches[last[0]]
            if len(last) > 1:
                step = centres(boxes[last[0]] - boxes[last[-1]]) / (len(last) - 1)
            yield inward, boxes[last[0]] + np.tile(step, 2)


def beyond(rows: Rows, boxes: Floats, chosen: Floats) -> Floats:
    """The next place along, wherever a run ends within three tiles of a chosen one."""
    places = [place for inward, place in ends(rows, boxes) if chosen[inward[:3]].any()]
    return np.array(places).reshape(-1, 4)


def joined(boxes: Floats) -> Floats:
    """The box around any two half-sized neighbours that would make one tile of the size nearby."""
    if len(boxes) < 6:
        return np.zeros((0, 4))
    places = []
    for index, by_distance in enumerate(spacing(boxes, boxes).argsort(axis=1)):
        halves, others = boxes[by_distance[:2]], boxes[by_distance[2:6]]
        usual, whole = np.median(extents(others), axis=0), around(halves)
        fits = abs(np.log(extents(whole) / usual)).max() < 0.3
        if fits and areas(halves).max() < 0.72 * areas(whole) and index < by_distance[1]:
            places.append(whole)
    return np.array(places).reshape(-1, 4)


def straightened(rows: Rows, boxes: Floats) -> dict[int, Floats]:
    """For each box that is out of true with its run, the box that its neighbours suggest."""
    better: dict[int, Floats] = {}
    for run in (run for run in rows.runs if len(run) >= 5):
        along = rows.points[run, 0]
        pairs = np.triu_indices(len(run), 1)
        rises = (boxes[run][pairs[1]] - boxes[run][pairs[0]]) / np.diff(
            along[np.array(pairs)], axis=0
        ).T
        slope = np.median(rises, axis=0)  # Theil-Sen: a few wrong boxes do not tilt it
        fitted = np.median(boxes[run] - along[:, None] * slope, axis=0) + along[:, None] * slope
        errors = (abs(fitted - boxes[run]) / np.tile(extents(fitted), 2)).max(axis=1)
        better |= {index: fitted[place] for place, index in enumerate(run) if errors[place] > 0.14}
    return better
