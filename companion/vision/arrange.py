"""Gives each tile its role: hand, exposed set, winning tile, flower, or somebody else's.

Names are settled before this runs and never change here. No step asks which way is up, so a
sideways photo reads like an upright one.
"""

from dataclasses import dataclass
from itertools import groupby

from companion.vision.crops import BACK
from companion.vision.owners import Owned, as_sets, own_runs
from companion.vision.rows import Rows, Run


@dataclass(frozen=True)
class Arrangement:
    roles: list[str]
    melds: list[Run]
    order: list[int]
    owned: Owned
    loose_backs: bool  # face down among the player's tiles, and no whole secret


def _sets_among(run: Run, names: list[str]) -> list[Run]:
    """The sets in a run, passing over tiles that fit none."""
    best: list[list[Run]] = [[] for _ in range(len(run) + 5)]
    for start in range(len(run) - 3, -1, -1):
        options = [
            [run[start : start + length], *best[start + length]]
            for length in (3, 4)
            if as_sets(run[start : start + length], names)
        ]
        best[start] = max([*options, best[start + 1]], key=lambda sets: sum(map(len, sets)))
    return best[0]


def _melds(lines: list[list[Run]], names: list[str]) -> list[Run]:
    """The concealed tiles hold the pair, so theirs is the line that is least made of sets."""
    found = []
    for line in lines:
        tiles = [index for run in line for index in run]
        by_run = [group for run in line for group in _sets_among(run, names)]
        sets = max(by_run, as_sets(tiles, names) or [], key=lambda sets: sum(map(len, sets)))
        spare = len(tiles) - sum(map(len, sets))
        found.append((line, sets, spare))
    # Exposed sets leave nothing over, or three or four tiles if one of them was misread.
    main = max(found, key=lambda it: (min(it[2], 2), len(it[1]) * 3 + it[2]), default=None)
    melds = []
    for line, sets, spare in found:
        in_sets = sum(map(len, sets))
        if (line, sets, spare) != main and (spare <= 1 or (spare in (3, 4) and in_sets > spare)):
            melds += sets
        else:  # among concealed tiles, only a secret or a kong set apart is surely declared
            backs = [group for group in sets if BACK in [names[index] for index in group]]
            melds += [
                group for group in sets if group in backs or (len(group) == 4 and group in line)
            ]
    return melds


def _winning(rows: Rows, runs: list[Run], hand: Run) -> int | None:
    """The one tile of the hand that lies apart."""
    lone = [run[0] for run in runs if len(run) == 1 and run[0] in hand]
    if not lone or len(hand) < 2:
        return None
    gaps = [rows.apart([index], [other for other in hand if other != index]) for index in lone]
    ends = [rows.points[index, 0] for index in hand]
    # A set that lost its winning tile can leave another tile alone, but not beyond the row's end.
    outer = [rows.points[index, 0] in (min(ends), max(ends)) for index in lone]
    ranked = sorted(zip(gaps, outer, lone, strict=True), reverse=True)
    if len(lone) == 1 or len(hand) == 2 or ranked[0][0] > 1.15 * ranked[1][0]:
        return ranked[0][2]
    beyond = [index for _, out, index in ranked[:2] if out]
    return beyond[0] if len(beyond) == 1 else None


def arrange(rows: Rows, names: list[str], honours_play: bool) -> Arrangement:
    owned = own_runs(rows, names)
    lines = sorted(rows.lines(owned.runs), key=lambda line: rows.points[line[0][0], 1])
    order = [index for line in lines for run in line for index in run]
    flowers = {index for index in order if names[index][-1] in ("f" if honours_play else "fz")}
    playing = [[[i for i in run if i not in flowers] for run in line] for line in lines]
    melds = _melds([line for line in playing if any(line)], names)
    exposed = {index for group in melds for index in group}
    left = [index for index in order if index not in exposed | flowers]
    hand = [index for index in left if names[index] != BACK]
    roles = dict.fromkeys(hand, "hand") | dict.fromkeys(exposed, "meld")
    roles |= dict.fromkeys(flowers, "flower")
    # A back that is in no secret is often the bare table, and must not hide the gap.
    face_up = [list(part) for run in owned.runs for _, part in groupby(run, roles.__contains__)]
    if (winning := _winning(rows, face_up, hand)) is not None:
        roles[winning] = "winning"
    rest = sorted(set(range(len(names))) - set(order))
    every_role = [roles.get(index, "ignored") for index in range(len(names))]
    return Arrangement(every_role, melds, order + rest, owned, len(left) > len(hand))
