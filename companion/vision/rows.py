"""Finds the runs of touching tiles, and the lines that they lie on, at any slant. Geometry only."""

from dataclasses import dataclass

import numpy as np

from companion.vision.geometry import Floats, centres, sizes

TOUCHING = 1.33  # in pitches; a wider step between two tiles is a gap
Run = list[int]


@dataclass(frozen=True)
class Rows:
    """`points` are the tiles' centres, turned so that rows run along x."""

    points: Floats
    sizes: Floats
    pitches: Floats  # the usual step from each tile to its neighbour
    runs: list[Run]
    axes: Floats  # points @ axes are photo pixels again

    def step(self, run: Run) -> Floats:
        if len(run) < 3:
            return np.array([self.pitches[run[0]], 0])
        return np.asarray((self.points[run[-1]] - self.points[run[0]]) / (len(run) - 1))

    def apart(self, first: Run, second: Run) -> float:
        """The least distance between two runs, in tile sizes."""
        offsets = self.points[first][:, None] - self.points[second][None]
        scale = (self.sizes[first][:, None] + self.sizes[second][None]) / 2
        return float((np.linalg.norm(offsets, axis=2) / scale).min())

    def in_line(self, left: Run, right: Run) -> bool:
        offset = self.points[right[0]] - self.points[left[-1]]
        step = self.step(max(left, right, key=len))
        drift = abs(offset[1] - offset[0] * step[1] / step[0])
        size = self.sizes[left[-1]]
        return bool(0 < offset[0] < 5 * size and drift < 0.4 * size + 0.06 * offset[0])

    def lines(self, runs: list[Run]) -> list[list[Run]]:
        lines: list[list[Run]] = []
        for run in sorted(runs, key=lambda run: self.points[run[0], 0]):
            fits = [line for line in lines if self.in_line(line[-1], run)]
            if fits:
                min(fits, key=lambda line: self.apart(line[-1], run)).append(run)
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
    options = np.radians(np.arange(-88, 92, 2))
    votes = np.exp(-((np.sin(angles[None] - options[:, None]) / 0.15) ** 2)).sum(axis=1)
    return float(options[votes.argmax()])


def find_rows(boxes: Floats) -> Rows:
    size = sizes(boxes)
    angle = _direction(centres(boxes), size)
    axes = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    points = centres(boxes) @ axes.T
    scale = (size[None] + size[:, None]) / 2
    along, across = np.moveaxis(points[None] - points[:, None], 2, 0) / scale
    beside = (along > 0.3) & (abs(across) < 0.33) & (abs(size[None] - size[:, None]) < 0.4 * scale)
    steps = np.where(beside, np.hypot(along, across), np.inf)
    nearest = steps.min(axis=1, initial=np.inf)
    pitch = float(np.median(nearest[nearest < 1.4])) if (nearest < 1.4).any() else 0.9
    following = {}
    for index in np.flatnonzero(nearest < TOUCHING * max(pitch, 0.8)):
        neighbour = int(steps[index].argmin())
        if steps[:, neighbour].argmin() == index:
            following[int(index)] = neighbour
    runs = [[index] for index in sorted(set(range(len(boxes))) - set(following.values()))]
    for run in runs:
        while run[-1] in following:
            run.append(following[run[-1]])
    return Rows(points, size, size * pitch, runs, axes)
