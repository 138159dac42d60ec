"""Where tiles lie on the table. One unit is a tile's width; y runs away from the player."""

from dataclasses import dataclass, replace

import numpy as np

from companion.tiles import FLOWERS, SUITED, TILES, Tile
from companion.training.synthetic.chance import Rng, between, one_of
from companion.vision.crops import BACK

WALL = "wall"


@dataclass(frozen=True)
class Placed:
    name: str
    x: float
    y: float
    role: str = "hand"
    turn: float = 0.0
    standing: bool = False
    level: int = 0


def row(
    rng: Rng, groups: list[list[str]], x: float, y: float, role: str, gap: float = 0.0
) -> list[Placed]:
    """Groups side by side from x rightwards, a little untidy."""
    untidy = one_of(rng, (0.0, 0.3, 1.0))
    upturned = one_of(rng, (0.0, 0.0, 0.3))
    placed = []
    for group in groups:
        for name in group:
            turn = rng.normal(0, 0.025 * untidy) + np.pi * (rng.random() < upturned)
            placed.append(Placed(name, x, y + rng.normal(0, 0.04 * untidy), role, turn))
            x += 1 + abs(rng.normal(0, 0.05 * untidy))
        x += gap * rng.uniform(0.8, 1.3)
    return placed


def _one_sideways(rng: Rng, placed: list[Placed]) -> list[Placed]:
    """Many players lay a claimed tile across its row."""
    chosen, room = one_of(rng, placed), 0.22
    turned = replace(chosen, y=chosen.y - one_of(rng, (0, 0.17)), turn=np.pi / 2)
    return [
        turned if tile is chosen else replace(tile, x=tile.x + room * np.sign(tile.x - chosen.x))
        for tile in placed
    ]


def any_names(rng: Rng, count: int) -> list[str]:
    """Tiles as hands hold them: often in runs and threes, where neighbours look alike."""
    names: list[str] = []
    while len(names) < count:
        tile = one_of(rng, TILES if rng.random() < 0.75 else SUITED[9:])
        tile = Tile("1s") if rng.random() < 0.04 else tile  # no tile differs more between sets
        step = one_of(rng, (0, 1)) if tile.suit != "f" else 1
        names += [TILES[(tile.order + i * step) % 42] for i in range(between(rng, 1, 3))]
    return names[:count]


def heap(rng: Rng, count: int, x: float, y: float, width: float, role: str) -> list[Placed]:
    """Tiles thrown down at all angles, in a patch that starts at y and grows away."""
    apart = rng.uniform(1.25, 1.55)
    depth = max(count * rng.uniform(1.8, 3.2) / width, 1.5)
    spots: list[tuple[float, float]] = []
    for _ in range(count * 12):
        spot = x + rng.uniform(-0.5, 0.5) * width, y + rng.uniform(0, depth)
        if len(spots) < count and all(np.hypot(spot[0] - a, spot[1] - b) > apart for a, b in spots):
            spots.append(spot)
    kinds = SUITED if role == "ignored" else (*TILES, BACK)  # Filipino flowers are never discarded
    return [Placed(one_of(rng, kinds), *spot, role, rng.uniform(0, 2 * np.pi)) for spot in spots]


def wall(rng: Rng, x: float, y: float) -> list[Placed]:
    turn = rng.normal(0, 0.25)
    return [
        Placed(BACK, x + i * np.cos(turn), y + i * abs(np.sin(turn)), WALL, abs(turn), level=level)
        for i in range(between(rng, 5, 14))
        for level in (0, 1)
    ]


def _deal(rng: Rng, left: dict[Tile, int], kong: bool) -> list[str]:
    while True:
        tile = one_of(rng, SUITED)
        if kong or rng.random() < 0.35:
            group = [tile] * (4 if kong else 3)
        elif tile.number <= 7:
            group = list(SUITED[tile.order : tile.order + 3])
        else:
            continue
        if all(left[member] >= group.count(member) for member in group):
            for member in group:
                left[member] -= 1
            return list(group)


def filipino(rng: Rng) -> list[Placed]:
    """A win laid out as the page advises: exposed sets above, the winning tile apart, a garden."""
    left = dict.fromkeys(SUITED, 4)
    exposed = [_deal(rng, left, rng.random() < 0.25) for _ in range(between(rng, 0, 4))]
    concealed = [_deal(rng, left, False) for _ in range(5 - len(exposed))]
    concealed.append([one_of(rng, [tile for tile in SUITED if left[tile] >= 2])] * 2)
    for group in exposed:
        if len(group) == 4 and rng.random() < 0.6:
            group[:] = [BACK] * 4 if rng.random() < 0.7 else [BACK, *group[1:3], BACK]
    winning = one_of(rng, concealed).pop()
    placed = row(rng, concealed, 0, 0, "hand", one_of(rng, (0, 0, 0.35)))
    if rng.random() < 0.25:
        placed = [replace(tile, standing=True, turn=0.0) for tile in placed]
    placed += row(rng, [[winning]], placed[-1].x + rng.uniform(1.8, 2.6), 0, "winning")
    y = rng.uniform(2.1, 3.0)
    if exposed:
        placed += row(rng, exposed, rng.uniform(-1, 2), y, "meld", one_of(rng, (0, 0.5, 0.8)))
        y += rng.uniform(1.7, 2.6)
    pool = [*FLOWERS, *TILES[27:34] * 4]
    garden: list[str] = [pool[i] for i in rng.permutation(36)[: between(rng, 0, 20)]]
    start, across = rng.uniform(-1, 3), between(rng, 7, 12)
    for first in range(0, len(garden), across):
        placed += row(rng, [garden[first : first + across]], start, y, "flower")
        y += 1.5
    return placed + _beyond(rng, y + rng.uniform(1.5, 3))


def _beyond(rng: Rng, y: float) -> list[Placed]:
    """What lies further up the table: discards, a wall, or nothing."""
    chance = rng.random()
    if chance < 0.3:
        return heap(rng, between(rng, 5, 22), rng.uniform(3, 9), y, rng.uniform(7, 13), "ignored")
    return wall(rng, rng.uniform(-2, 6), y) if chance < 0.55 else []


def in_play(rng: Rng) -> list[Placed]:
    """A standing hand, with exposed sets close behind it and a wall behind those."""
    hand = row(rng, [any_names(rng, between(rng, 5, 17))], 0, 0, "hand")
    standing = rng.random() < 0.7
    placed = [replace(tile, standing=standing, turn=0.0) for tile in hand]
    y = rng.uniform(1.5, 3.0)
    placed += row(rng, [any_names(rng, between(rng, 3, 12))], rng.uniform(-1, 5), y, "meld")
    y += rng.uniform(1.7, 3)
    return placed + (wall(rng, rng.uniform(-2, 3), y) if rng.random() < 0.6 else _beyond(rng, y))


def rows(rng: Rng) -> list[Placed]:
    """One strip, a few rows, or a tight grid."""
    count, pitch = between(rng, 1, 4), one_of(rng, (1.46, 1.5, 1.9, 2.6))
    across, placed = between(rng, 5, 17 if count < 3 else 10), []
    for index in range(count):
        names = any_names(rng, across)
        groups = [names[i : i + 3] for i in range(0, across, 3)]
        gap = one_of(rng, (0, 0, 0, 0.3, 1.0))
        if rng.random() < 0.35:
            middle = one_of(rng, (BACK, BACK, BACK, names[0]))
            groups[rng.integers(len(groups))] = [BACK, middle, middle, BACK]
        line = row(rng, groups, rng.uniform(0, 1), index * pitch, "hand", gap)
        placed += _one_sideways(rng, line) if rng.random() < 0.3 else line
    return placed


def strays(rng: Rng) -> list[Placed]:
    """Tiles with no row to give them away: alone or in twos, often blank, and a secret."""
    placed = []
    for line in range(between(rng, 2, 4)):
        groups = [any_names(rng, one_of(rng, (1, 1, 1, 2, 3))) for _ in range(between(rng, 3, 5))]
        groups[rng.integers(len(groups))][-1] = "5z"
        if rng.random() < 0.3:
            groups[rng.integers(len(groups))] = [BACK] * 4
        y = line * 2.2 + rng.uniform(0, 0.7)
        placed += row(rng, groups, rng.uniform(0, 2), y, "hand", rng.uniform(0.7, 1.6))
    return placed


def any_layout(rng: Rng) -> list[Placed]:
    if rng.random() < 0.16:
        return heap(rng, between(rng, 10, 30), 0, 0, rng.uniform(6, 10), "hand")
    return one_of(rng, (filipino,) * 4 + (in_play, rows) * 2 + (strays,))(rng)
