"""Where a row's even pitch says that a tile should be, whatever the detector saw."""

from itertools import pairwise

import numpy as np

from companion.vision.image.boxes import Floats, centres
from companion.vision.layout.rows import Rows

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


def beyond(rows: Rows, boxes: Floats, chosen: Floats) -> Floats:
    """The next place along, wherever a run ends within three tiles of a chosen one."""
    places = []
    for run in rows.runs:
        for last, sign in ((run[:3], -1), (run[::-1][:3], 1)):  # from each end, inward
            if not chosen[last].any():
                continue
            step = sign * rows.direction * rows.pitches[last[0]]
            if len(last) > 1:
                step = centres(boxes[last[0]] - boxes[last[-1]]) / (len(last) - 1)
            places.append(boxes[last[0]] + np.tile(step, 2))
    return np.array(places).reshape(-1, 4)
