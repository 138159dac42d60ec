"""Tells the player's tiles from discards, walls and a neighbour's tiles.

Distances are between tiles' centres, in tile widths.
"""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from companion.tiles import Tile, is_set
from companion.vision.crops import BACK
from companion.vision.rows import Rows, Run

HEAP = 2.7  # loose tiles this close together were thrown together
NEXT_ROW = 4.6  # a second row of the hand, or a tile set apart
SET_ASIDE = 7.0  # exposed sets and the garden
FEWEST, FULL_HAND = 10, 17


@dataclass(frozen=True)
class Owned:
    runs: list[Run]
    far: int | None = None  # a tile that is counted, but may after all be somebody else's
    left_out: bool = False  # right beside the hand


def as_sets(run: Run, names: list[str]) -> list[Run] | None:
    """The run cut into sets and secrets from end to end, if it can be."""
    if not run:
        return []
    for length in (3, 4):
        group = run[:length]
        faces = [Tile(names[index]) for index in group if names[index] != BACK]
        if len(faces) < len(group):
            whole = len(group) == 4 and len(faces) in (0, 2) and len(set(faces)) <= 1
        else:
            whole = len(group) == length and is_set(faces)
        if whole and (rest := as_sets(run[length:], names)) is not None:
            return [group, *rest]
    return None


def _flat(runs: list[Run]) -> Run:
    return [index for run in runs for index in run]


class _Table:
    def __init__(self, rows: Rows, names: list[str]) -> None:
        self.rows, self.names = rows, names
        self.faces = [run for run in rows.runs if self.count(run, "mpszf")]

    def count(self, run: Run, suits: str) -> int:
        return sum(self.names[index][-1] in suits for index in run)

    def is_garden(self, run: Run) -> bool:
        """One misread flower does not spoil a garden."""
        return self.count(run, "fz") > 0.7 * len(run)

    def are_kin(self, pair: Run) -> bool:
        if self.count(pair, "mpsz") < 2:
            return False
        first, second = (Tile(self.names[index]) for index in pair)
        return (
            first.suit == second.suit and abs(first.number - second.number) <= 2 * first.is_suited
        )

    def is_laid(self, run: Run) -> bool:
        """Tidy, or sets, or tiles that belong together two by two."""
        if self.rows.is_tidy(run) or as_sets(run, self.names) is not None:
            return True
        return all(self.are_kin(run[first : first + 2]) for first in range(0, len(run), 2))

    def is_surely_laid(self, run: Run) -> bool:
        """Chance lines up three thrown tiles, but seldom five, and seldom three that make a set."""
        return self.rows.is_tidy(run) and (
            len(run) >= 5 or self.is_garden(run) or as_sets(run, self.names) is not None
        )

    def is_hemmed_in(self, run: Run, thrown: Run) -> bool:
        touching = (self.rows.distances[run][:, thrown] < 2).any(axis=0).sum()
        return bool(touching > max(2, 0.7 * len(run)))

    def has_room(self, own: list[Run]) -> bool:
        kongs = sum(len(g) == 4 for run in own for g in as_sets(run, self.names) or [])
        return len(_flat(own)) - self.count(_flat(own), "fz") - kongs < FULL_HAND

    def anchor(self) -> list[Run]:
        """The likeliest hand: the line with the most playing tiles, nearest the camera."""

        def weight(line: list[Run]) -> float:
            tiles = _flat(line)
            # A hand holds its honours in pairs and pongs; a garden has them as they came.
            paired = {i for pair in pairwise(tiles) if self.are_kin(list(pair)) for i in pair}
            honours = 0.2 * self.count(tiles, "z") + 0.5 * self.count(list(paired), "z")
            worth = self.count(tiles, "mps") + honours + 0.1 * len(tiles)
            return float(worth * np.median(self.rows.pitches[tiles]))

        return max(self.rows.lines(list(filter(self.is_laid, self.faces))), key=weight, default=[])

    def heaps(self, own: list[Run]) -> list[Run]:
        """Runs among three or more loose tiles, unless they are all one garden."""
        loose = [run for run in self.faces if run not in own and not self.is_laid(run)]
        clusters: list[Run] = []
        for run in loose:
            near = [cluster for cluster in clusters if self.rows.apart(run, cluster) < HEAP]
            clusters = [cluster for cluster in clusters if cluster not in near] + [
                run + _flat(near)
            ]
        thrown = _flat([c for c in clusters if len(c) >= 3 and not self.is_garden(c)])
        return [run for run in self.faces if run[0] in thrown or self.is_hemmed_in(run, thrown)]

    def carries_on(self, run: Run, own: list[Run]) -> bool:
        rows = self.rows
        return any(rows.in_line(run, other) and rows.apart(run, other) < 3.6 for other in own)

    def belongs(self, run: Run, own: list[Run], hand: Run, heap: list[Run]) -> bool:
        rows, laid = self.rows, [other for other in own if len(other) > 1]
        distance = rows.apart(run, _flat(laid))
        if run not in self.faces:  # a wall, unless it is about a secret's length
            beside = self.carries_on(run, laid) or (len(run) > 2 and distance < NEXT_ROW)
            return len(run) <= 4 and beside and self.has_room(own)
        if self.carries_on(run, laid):
            return True
        if run in heap:
            return False
        if self.count(run, "f") == len(run) or (self.is_laid(run) and self.is_garden(run)):
            return distance < SET_ASIDE
        if self.is_garden(run):
            return distance < min(NEXT_ROW - 0.8, rows.apart(run, _flat(heap)))
        if not self.has_room(own):
            return False
        if as_sets([i for i in run if self.names[i][-1] != "f"], self.names):
            return distance < SET_ASIDE
        if self.is_laid(run):
            return rows.apart(run, hand) < NEXT_ROW
        return distance < min(NEXT_ROW, rows.apart(run, _flat(heap)))


def _less_the_heaps_edge(table: _Table, own: list[Run], hand: Run) -> list[Run]:
    """A few tiles that lie nearer to the discards than to the player's are discards too."""
    while True:
        thrown = _flat([run for run in table.faces if run not in own])
        loose = [
            run
            for run in own
            if run[0] not in hand
            and (not table.is_surely_laid(run) or table.is_hemmed_in(run, thrown))
        ]
        kept, apart = _flat([run for run in own if run not in loose]), table.rows.apart
        edge = [run for run in loose if apart(run, thrown) < min(HEAP, apart(run, kept))]
        if not edge:
            return own
        own = [run for run in own if run not in edge]


def own_runs(rows: Rows, names: list[str]) -> Owned:
    table = _Table(rows, names)
    own = table.anchor()
    if not own:
        return Owned(table.faces)
    own += [run for run in table.faces if run not in own and table.carries_on(run, own)]
    hand, heap = _flat(own), table.heaps(own)
    others = [run for run in rows.runs if run not in own]
    while True:
        others.sort(key=lambda run: (not table.is_laid(run), rows.apart(run, _flat(own))))
        joining = next((run for run in others if table.belongs(run, own, hand, heap)), None)
        if joining is None:
            break
        hand += joining if table.carries_on(joining, [r for r in own if r[0] in hand]) else []
        own.append(joining)
        others.remove(joining)
    own = _less_the_heaps_edge(table, own, hand)
    passed_over = [run for run in table.faces if run not in own]
    if any(len(run) >= 5 and rows.apart(run, hand) < NEXT_ROW for run in passed_over):
        return Owned(own, left_out=True)
    left = _flat(passed_over)
    if table.count(_flat(own), "mps") and len(_flat(own)) < min(FEWEST, len(left)):
        return Owned(own, left_out=True)  # no hand at all, but a few tiles out of a heap
    # Between turns a player holds 3n + 1 tiles. The only other in view is then the claimed one.
    between_turns = any(table.count(_flat(own), suits) % 3 == 1 for suits in ("mps", "mpsz"))
    if len(left) == 1 and between_turns and table.has_room(own) and rows.apart(left, hand) < 12:
        return Owned([*own, left], far=left[0])
    return Owned(own)
