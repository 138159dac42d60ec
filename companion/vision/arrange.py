"""Gives each tile its role: hand, exposed set, winning tile, flower, or somebody else's.

Names are settled before this runs and never change here. No step asks which way is up, so a
sideways photo reads like an upright one.
"""

from dataclasses import dataclass

import numpy as np

from companion.tiles import Tile, is_set
from companion.vision.crops import BACK
from companion.vision.rows import Rows, Run

# In tile sizes: how far a player's own sets and flowers lie from the rest, and a lone tile.
REACH, LONE_REACH = 4.6, 3.2
FULL_HAND = 17


@dataclass(frozen=True)
class Arrangement:
    roles: list[str]
    melds: list[Run]
    order: list[int]


def _as_sets(run: Run, names: list[str]) -> list[Run] | None:
    """The run cut into sets from end to end, if it can be."""
    if not run:
        return []
    for length in (3, 4):
        group = run[:length]
        faces = [Tile(names[index]) for index in group if names[index] != BACK]
        if len(faces) < len(group):
            whole = len(group) == 4 and len(set(faces)) <= 1
        else:
            whole = len(group) == length and is_set(faces)
        if whole and (rest := _as_sets(run[length:], names)) is not None:
            return [group, *rest]
    return None


def _scattered(rows: Rows, faces: list[Run]) -> list[Run]:
    """Short runs that lie among other short runs, out of line: a heap of discards."""
    short = [run for run in faces if len(run) <= 2]
    line_of = {run[0]: i for i, line in enumerate(rows.lines(faces)) for run in line}
    heap = []
    for run in (run for run in faces if len(run) <= 4):
        loose = [
            other
            for other in short
            if line_of[other[0]] != line_of[run[0]] and rows.apart(run, other) < 2.1
        ]
        if sum(map(len, loose)) >= max(len(run), 1):
            heap.append(run)
    return heap


class _Table:
    def __init__(self, rows: Rows, names: list[str], honours_play: bool) -> None:
        self.rows, self.names = rows, names
        self.flowers = {
            index for index, name in enumerate(names) if name[-1] in ("f" if honours_play else "fz")
        }

    def playing(self, runs: list[Run]) -> Run:
        return [index for run in runs for index in run if index not in self.flowers]

    def sets_in(self, runs: list[Run]) -> list[Run] | None:
        """Gaps may part the sets, or be mere untidiness within one."""
        parts = [_as_sets(self.playing([run]), self.names) for run in runs]
        if any(part is None for part in parts):
            return _as_sets(self.playing(runs), self.names)
        return [group for part in parts for group in part or []]

    def candidates(self) -> list[Run]:
        """Every run, less walls: the only backs that are a player's come as a secret."""
        runs = []
        for run in self.rows.runs:
            faces = [index for index in run if self.names[index] != BACK]
            backs = len(run) - len(faces)
            secret = backs % 2 == 0 and len(run) >= 4 and (backs <= 4 or self.sets_in([run]))
            if secret or faces:
                runs.append(run if secret else faces)
        return runs

    def own_runs(self) -> list[Run]:
        """Grows outward from the likeliest hand: the longest tidy line, nearest the camera."""
        rows, runs = self.rows, self.candidates()
        faces = [run for run in runs if any(self.names[index] != BACK for index in run)]
        heap = _scattered(rows, faces)
        tidy = [run for run in faces if run not in heap]
        if not any(len(run) >= 3 for run in tidy):
            return faces

        def weight(line: list[Run]) -> float:
            tiles = [index for run in line if len(run) > 1 for index in run]
            worth = sum(0.6 if index in self.flowers else 1 for index in tiles)
            return float(worth * np.median(rows.sizes[line[0]]) ** 2)

        own = max(rows.lines(tidy), key=weight)
        others = [run for run in runs if run not in own and run not in heap]
        while others:
            joining = [run for run in others if self._belongs(run, own, heap)]
            if not joining:
                break
            own += joining
            others = [run for run in others if run not in joining]
        return own

    def _belongs(self, run: Run, own: list[Run], heap: list[Run]) -> bool:
        rows = self.rows
        near = [other for other in own if len(other) > 1]
        distance = min(rows.apart(run, other) for other in near or own)
        held = sum(self.names[index][-1] not in "fz" for other in own for index in other)
        held -= sum(len(group) == 4 for other in own for group in self.sets_in([other]) or [])
        if all(self.names[index] == BACK for index in run):
            return distance < REACH and held <= FULL_HAND - 3
        if all(self.names[index][-1] == "f" for index in run):
            return distance < REACH * 1.5
        if len(run) >= 3:
            garden = all(self.names[index][-1] in "fz" for index in run)
            return distance < REACH * 1.5 if garden else distance < REACH and held < FULL_HAND
        if any(rows.in_line(other, run) or rows.in_line(run, other) for other in near):
            return True
        to_heap = min((rows.apart(run, other) for other in heap), default=np.inf)
        return distance < min(LONE_REACH, to_heap)


def _winning(lines: list[list[Run]], table: _Table, hand: Run) -> int | None:
    """The one tile of the hand that lies apart."""
    runs = [run for line in lines for run in line]
    lone = [run[0] for run in runs if len(run) == 1 and run[0] in hand]
    if len(lone) > 1 and len(hand) > 2:  # a set that lost its winning tile can leave another
        gaps = [min(table.rows.apart([i], run) for run in runs if run != [i]) for i in lone]
        second, widest = sorted(gaps)[-2:]
        return lone[gaps.index(widest)] if widest > 1.2 * second else None
    return lone[-1] if lone and len(hand) > 1 else None


def arrange(rows: Rows, names: list[str], honours_play: bool) -> Arrangement:
    table = _Table(rows, names, honours_play)
    lines = sorted(rows.lines(table.own_runs()), key=lambda line: rows.points[line[0][0], 1])
    order = [index for line in lines for run in line for index in run]
    playing = [line for line in lines if table.playing(line)]
    # The concealed tiles hold the pair, so theirs is the line that is not all sets.
    concealed = [line for line in playing if table.sets_in(line) is None] or playing[-1:]
    melds: list[Run] = []
    for line in playing:
        for part in [[run] for run in line] if line in concealed else [line]:
            # In the hand's own line, only a secret or a kong set apart is surely declared.
            groups = table.sets_in(part) or []
            melds += [group for group in groups if line not in concealed or len(group) == 4]
    exposed = {index for group in melds for index in group}
    hand = [i for i in order if i not in exposed | table.flowers and names[i] != BACK]
    winning = _winning(lines, table, hand)
    roles = dict.fromkeys(hand, "hand") | dict.fromkeys(exposed, "meld")
    roles |= {index: "flower" for index in order if index in table.flowers}
    if winning is not None:
        roles[winning] = "winning"
    rest = sorted(set(range(len(names))) - set(order))
    return Arrangement([roles.get(i, "ignored") for i in range(len(names))], melds, order + rest)
