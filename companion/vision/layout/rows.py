"""Finds the runs of touching tiles, and the lines that they lie on, at any slant. Geometry only."""

from dataclasses import dataclass

import numpy as np

from companion.vision.image.boxes import Floats, centres, extents, sizes

TOUCHING = 1.3  # in pitches; a wider step between two tiles is a gap
TALL = 1.35  # a tile's height, in widths
Run = list[int]


@dataclass(frozen=True)
class Rows:
    points: Floats  # the tiles' centres, turned so that rows run along x
    pitches: Floats  # the usual step from each tile to its neighbour
    distances: Floats  # between every two tiles, on the table, in tile widths
    runs: list[Run]
    direction: Floats  # of the rows, in the photo

    def step(self, run: Run) -> Floats:
        if len(run) < 3:
            return np.array([self.pitches[run[0]], 0])
        return np.asarray((self.points[run[-1]] - self.points[run[0]]) / (len(run) - 1))

    def in_runs_of(self, least: int) -> Floats:
        """For each tile, whether its run has at least so many."""
        long = [index for run in self.runs if len(run) >= least for index in run]
        return np.isin(np.arange(len(self.points)), long)

    def apart(self, first: Run, second: Run) -> float:
        return float(self.distances[first][:, second].min(initial=np.inf))

    def is_tidy(self, run: Run) -> bool:
        """Whether the run is three or more tiles in a straight, even row, unlike discards."""
        if len(run) < 3:
            return False
        kinks = np.linalg.norm(np.diff(self.points[run], 2, axis=0) * [0.7, 1], axis=1)
        return bool(np.median(kinks) < (0.33 if len(run) < 6 else 0.6) * self.pitches[run[0]])

    def _drift(self, left: Run, right: Run) -> float:
        """How far the right run is from carrying on the left one: under 1 if it does."""
        offset = self.points[right[0]] - self.points[left[-1]]
        step, pitch = self.step(max(left, right, key=len)), self.pitches[left[-1]]
        if not 0.3 * pitch < offset[0] < 7 * pitch:
            return np.inf
        return float(
            abs(offset[1] - offset[0] * step[1] / step[0]) / (0.4 * pitch + 0.05 * offset[0])
        )

    def lines(self, runs: list[Run]) -> list[list[Run]]:
        """Groups the runs that lie on one line, with gaps between them."""
        lines: list[list[Run]] = []
        for run in sorted(runs, key=lambda run: self.points[run[0], 0]):
            drifts = [self._drift(line[-1], run) for line in lines]
            if min(drifts, default=1) < 1:
                lines[drifts.index(min(drifts))].append(run)
            else:
                lines.append([run])
        return lines


def _direction(points: Floats, size: Floats) -> float:
    """The angle along which most near neighbours lie."""
    offsets = points[None] - points[:, None]
    distances = np.linalg.norm(offsets, axis=2) / size[:, None]
    near = (distances > 0.3) & (distances < 1.25)
    if not near.any():
        return 0.0
    angles = np.arctan2(offsets[near][:, 1], offsets[near][:, 0])
    options = np.radians(np.arange(-88, 92))
    votes = np.exp(-((np.sin(angles[None] - options[:, None]) / 0.12) ** 2)).sum(axis=1)
    return float(options[votes.argmax()])


def _heights(boxes: Floats, pitches: Floats, angle: float) -> Floats:
    """How tall each tile looks across its row, which tells how steeply the table is seen."""
    cos, sin = abs(np.cos(angle)), abs(np.sin(angle))
    across = extents(boxes)[:, int(cos >= sin)]
    heights = (across - pitches * min(cos, sin)) / max(cos, sin)
    return np.asarray(heights.clip(0.55 * pitches, 1.6 * pitches))


def _chains(steps: Floats, longest: float) -> list[Run]:
    following = {}
    for index in np.flatnonzero(steps.min(axis=1, initial=np.inf) < longest):
        neighbour = int(steps[index].argmin())
        if steps[:, neighbour].argmin() == index:
            following[int(index)] = neighbour
    runs = [[index] for index in sorted(set(range(len(steps))) - set(following.values()))]
    for run in runs:
        while run[-1] in following:
            run.append(following[run[-1]])
    return runs


def _paired(values: Floats) -> Floats:
    return np.asarray((values[None] + values[:, None]) / 2)


def find_rows(boxes: Floats) -> Rows:
    """Finds the rows' direction, and the runs of touching tiles along it."""
    size = sizes(boxes)
    angle = _direction(centres(boxes), size)
    points = centres(boxes) @ [[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]]
    along, across = np.moveaxis(points[None] - points[:, None], 2, 0)
    scale = _paired(size)
    alike = abs(size[None] - size[:, None]) < 0.45 * scale
    beside = alike & (along > 0.3 * scale) & (abs(across) < np.minimum(0.42 * along, 0.4 * scale))
    steps = np.where(beside, np.hypot(along, across) / scale, np.inf)
    nearest = steps.min(axis=1, initial=np.inf)
    usual = float(np.median(nearest[nearest < 1.4])) if (nearest < 1.4).any() else 0.9
    pitches = size * usual
    # Lying tiles look squat beside standing ones, so a long run measures its own pitch.
    for run in _chains(steps, 1.6 * usual):
        if len(run) >= 3:
            own = np.median(np.linalg.norm(np.diff(points[run], axis=0), axis=1) / size[run[1:]])
            pitches[run] = size[run] * min(own, 1.3 * usual)
    runs = _chains(steps * scale / _paired(pitches), TOUCHING)
    direction = np.array([np.cos(angle), np.sin(angle)])
    depth = TALL * across / _paired(_heights(boxes, pitches, angle))
    return Rows(points, pitches, np.hypot(along / _paired(pitches), depth), runs, direction)
