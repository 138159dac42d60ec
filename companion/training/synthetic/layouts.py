"""Lays tiles out on a table. One unit is a tile's width; y runs away from the player."""

import cmath
from dataclasses import dataclass, replace

import numpy as np

from companion.tiles import FLOWERS, SUITED, TILES, Tile
from companion.training.synthetic.random_draws import Rng, between, one_of
from companion.vision.classify.classes import BACK, JOKER
from companion.vision.image.boxes import Floats

WALL = "wall"
GREEN_PICTURES = (Tile("1s"), Tile("6z"))


@dataclass(frozen=True)
class Placed:
    name: str
    x: float
    y: float
    role: str = "hand"
    turn: float = 0.0
    standing: bool = False
    level: int = 0
    on_its_side: bool = False  # for a standing tile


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


def moved(placed: list[Placed], shift: complex, turn: float = 0.0) -> list[Placed]:
    """Turns the tiles about the origin, then shifts them. A place is written x + yj."""
    spin = cmath.exp(1j * turn)
    spots = [complex(tile.x, tile.y) * spin + shift for tile in placed]
    return [
        replace(tile, x=spot.real, y=spot.imag, turn=tile.turn + turn)
        for tile, spot in zip(placed, spots, strict=True)
    ]


def _spots(placed: list[Placed]) -> Floats:
    return np.array([complex(tile.x, tile.y) for tile in placed])


def clear_of(placed: list[Placed], others: list[Placed], least_gap: float) -> list[Placed]:
    """Keeps the tiles whose centres are at least that far from all of the others."""
    gaps = abs(_spots(placed)[:, None] - _spots(others)).min(axis=1, initial=np.inf)
    return [tile for tile, gap in zip(placed, gaps, strict=True) if gap >= least_gap]


def _bunch(rng: Rng, names: list[str], role: str, untidy: float) -> list[Placed]:
    """One group about the origin: side by side, or pushed into a clump."""
    step = 1.02 + 0.3 * untidy
    spots = [complex(step * (place - (len(names) - 1) / 2), 0) for place in range(len(names))]
    if len(names) == 3 and rng.random() < 0.3 * untidy:
        spots = [-0.62 - 0.5j, 0.62 - 0.5j, 0.95j]
    return [
        Placed(
            name,
            spot.real,
            spot.imag + rng.normal(0, 0.2 * untidy),
            role,
            rng.normal(0, 0.25 * untidy),
        )
        for name, spot in zip(names, spots, strict=True)
    ]


def scattered(rng: Rng, groups: list[tuple[list[str], str]]) -> list[Placed]:
    """Groups and their roles, each put down at its own place and angle."""
    untidy, askew = one_of(rng, (0, 0.3, 0.6, 1)), one_of(rng, (0.12, 0.3, 0.3, 0.6, 3))
    least_gap, wide = rng.uniform(1.9, 4.0), rng.uniform(0.9, 1.8)
    placed: list[Placed] = []
    reach = 1.3 * least_gap
    for index in rng.permutation(len(groups)):
        names, role = groups[int(index)]
        bunch = moved(_bunch(rng, names, role, untidy), 0, rng.normal(0, askew))
        spots, taken = _spots(bunch), _spots(placed)
        while True:
            shift = complex(rng.uniform(-reach, reach) * wide, rng.uniform(-reach, reach) / wide)
            if abs(spots[:, None] + shift - taken).min(initial=np.inf) >= least_gap:
                break
            reach *= 1.04
        placed += moved(bunch, shift)
    return placed


def one_sideways(rng: Rng, placed: list[Placed]) -> list[Placed]:
    """Turns one tile of a row sideways, as many players do with a claimed tile."""
    chosen, room = one_of(rng, placed), 0.22
    turned = replace(chosen, y=chosen.y - one_of(rng, (0, 0.17)), turn=np.pi / 2)
    return [
        turned if tile is chosen else replace(tile, x=tile.x + room * np.sign(tile.x - chosen.x))
        for tile in placed
    ]


def any_names(rng: Rng, count: int) -> list[str]:
    """Picks tiles as hands hold them: often in runs and threes, where neighbours look alike."""
    names: list[str] = []
    while len(names) < count:
        # Nothing differs more between sets than the dragons, the flowers and the bird.
        tile = one_of(
            rng, one_of(rng, (TILES,) * 11 + (SUITED,) * 5 + (TILES[31:],) * 3 + (GREEN_PICTURES,))
        )
        step = one_of(rng, (0, 1)) if tile.suit != "f" else 1
        names += [TILES[(tile.order + i * step) % 42] for i in range(between(rng, 1, 3))]
    return [JOKER if rng.random() < 0.025 else name for name in names[:count]]


def heap(rng: Rng, count: int, x: float, y: float, width: float, role: str) -> list[Placed]:
    """Tiles thrown down at all angles, in a patch that starts at y and grows away."""
    apart = rng.uniform(1.25, 1.55)
    depth = max(count * rng.uniform(1.8, 3.2) / width, 1.5)
    spots: list[complex] = []
    for across, away in rng.random((count * 12, 2)).tolist():
        spot = complex(x + (across - 0.5) * width, y + away * depth)
        if all(abs(spot - other) > apart for other in spots):
            spots.append(spot)
        if len(spots) == count:
            break
    kinds = SUITED if role == "ignored" else (*TILES, BACK)  # Filipino flowers are never discarded
    return [
        Placed(one_of(rng, kinds), spot.real, spot.imag, role, rng.uniform(0, 2 * np.pi))
        for spot in spots
    ]


def wall(rng: Rng, x: float, y: float) -> list[Placed]:
    turn = rng.normal(0, 0.25)
    return [
        Placed(BACK, x + i * np.cos(turn), y + i * abs(np.sin(turn)), WALL, abs(turn), level=level)
        for i in range(between(rng, 5, 14))
        for level in (0, 1)
    ]


def wall_with_a_face(rng: Rng, x: float, y: float) -> list[Placed]:
    """A wall, or the end of one, with a tile of its top layer turned up, as some games have."""
    count = between(rng, 6, 12)
    shown = between(rng, 1, count - 2)
    stacks = [
        Placed(any_names(rng, 1)[0] if level and i == shown else BACK, i, 0, WALL, level=level)
        for i in range(count)
        for level in (0, 1)
    ]
    return moved(stacks, complex(x, y), abs(rng.normal(0, 0.08)))


def _deal(rng: Rng, left: dict[Tile, int], kong: bool) -> list[str]:
    while True:
        tile = one_of(rng, list(left))
        if kong or not tile.is_suited or rng.random() < 0.35:
            group = [tile] * (4 if kong else 3)
        elif tile.number <= 7:
            group = list(SUITED[tile.order : tile.order + 3])
        else:
            continue
        if all(left[member] >= group.count(member) for member in group):
            for member in group:
                left[member] -= 1
            return list(group)


def one_of_each(rng: Rng) -> list[list[str]]:
    """Deals a Visayan hand's special sets: a Beauty, a NEWS, both or neither."""
    kinds = ((TILES[31:34], 0.45), (TILES[27:31], 0.35))
    return [
        [tiles[index] for index in rng.permutation(len(tiles))]
        for tiles, chance in kinds
        if rng.random() < chance
    ]


def _win(rng: Rng, visayan: bool) -> tuple[list[list[str]], list[list[str]]]:
    """The exposed sets, and the concealed sets and pair."""
    faces = TILES[:34] if visayan else SUITED
    special = one_of_each(rng) if visayan else []
    left = {tile: 4 - sum(tile in group for group in special) for tile in faces}
    claimed = between(rng, 0, 4 - len(special))
    exposed = [_deal(rng, left, rng.random() < 0.25) for _ in range(claimed)]
    concealed = [_deal(rng, left, False) for _ in range(5 - len(exposed) - len(special))]
    concealed.append([one_of(rng, [tile for tile in faces if left[tile] >= 2])] * 2)
    for group in exposed:
        if len(group) == 4 and rng.random() < 0.6:
            group[:] = [BACK] * 4 if rng.random() < 0.7 else [BACK, *group[1:3], BACK]
    return exposed + special, concealed


def _garden(rng: Rng, visayan: bool) -> list[str]:
    pool = [*FLOWERS] if visayan else [*FLOWERS, *TILES[27:34] * 4]
    return [pool[i] for i in rng.permutation(len(pool))[: between(rng, 0, 4 if visayan else 20)]]


def is_declared(group: list[str]) -> bool:
    """Whether a set shows by its tiles alone that it was declared: a kong, a NEWS or a Beauty."""
    return len(group) == 4 or set(group) == set(TILES[31:34])


def loose_filipino(rng: Rng, visayan: bool = False) -> list[Placed]:
    """Lays a win out in loose bahay, each at its own angle, so spacing shows no set as exposed."""
    exposed, concealed = _win(rng, visayan)
    groups = [(group, "meld" if is_declared(group) else "hand") for group in exposed + concealed]
    garden, across = _garden(rng, visayan), between(rng, 5, 10)
    groups += [
        (garden[first : first + across], "flower") for first in range(0, len(garden), across)
    ]
    placed = scattered(rng, groups)
    beyond = _beyond(rng, max(tile.y for tile in placed) + rng.uniform(3.5, 5.5))
    return placed + moved(beyond, -6)


def filipino(rng: Rng, visayan: bool = False) -> list[Placed]:
    """Lays a win out as the page advises: exposed sets above, the winning tile apart, a garden."""
    exposed, concealed = _win(rng, visayan)
    winning = one_of(rng, concealed).pop()
    placed = row(rng, concealed, 0, 0, "hand", one_of(rng, (0, 0, 0.35)))
    if rng.random() < 0.25:
        placed = [replace(tile, standing=True, turn=0.0) for tile in placed]
    placed += row(rng, [[winning]], placed[-1].x + rng.uniform(1.8, 2.6), 0, "winning")
    y = rng.uniform(2.1, 3.0)
    if exposed:
        placed += row(rng, exposed, rng.uniform(-1, 2), y, "meld", one_of(rng, (0, 0.5, 0.8)))
        y += rng.uniform(1.7, 2.6)
    garden = _garden(rng, visayan)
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


def _drawn(rng: Rng) -> str:
    """A tile that lies apart. A blank one is the hardest to find."""
    return "5z" if rng.random() < 0.25 else any_names(rng, 1)[0]


def in_play(rng: Rng) -> list[Placed]:
    """A standing hand, with exposed sets close behind it and a wall behind those."""
    hand = row(rng, [any_names(rng, between(rng, 5, 17))], 0, 0, "hand")
    standing = rng.random() < 0.7
    placed = [replace(tile, standing=standing, turn=0.0) for tile in hand]
    if standing and rng.random() < 0.4:  # the tile just drawn, balanced on the row
        below = one_of(rng, placed)
        x = below.x + rng.uniform(-0.5, 0.5)
        placed.append(
            replace(below, name=_drawn(rng), x=x, level=1, on_its_side=rng.random() < 0.6)
        )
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
        if rng.random() < 0.25:  # blanks at a row's end have no ink to show where it stops
            end = one_of(rng, (0, -1))
            groups[end] = ["5z"] * between(rng, 1, 3)
        line = row(rng, groups, rng.uniform(0, 1), index * pitch, "hand", gap)
        placed += one_sideways(rng, line) if rng.random() < 0.3 else line
    below = one_of(rng, placed[-across:])
    if rng.random() < 0.3:
        placed.append(on_top(rng, one_of(rng, placed), _drawn(rng)))
    elif rng.random() < 0.3:  # pushed up against the last row
        x, y = below.x + rng.uniform(-0.5, 0.5), below.y + rng.uniform(1.3, 1.5)
        placed.append(Placed(_drawn(rng), x, y, turn=one_of(rng, (0, np.pi / 2))))
    return placed


def before_a_wall(rng: Rng) -> list[Placed]:
    """A row with a wall close behind it, and often a flower or a tile laid across the row."""
    names = any_names(rng, between(rng, 7, 14))
    if rng.random() < 0.35:  # a secret, which must not be mistaken for a wall
        first = between(rng, 0, len(names) - 4)
        names[first : first + 4] = [BACK, names[first], names[first], BACK]
    placed = row(rng, [names], 0, 0, "hand")
    if rng.random() < 0.5:
        below = one_of(rng, placed)
        across = replace(below, name=any_names(rng, 1)[0], x=below.x + 0.5, level=1)
        placed.append(replace(across, y=rng.uniform(-0.9, 0.9), turn=rng.normal(np.pi / 2, 0.3)))
    return placed + wall_with_a_face(rng, rng.uniform(-2, 4), rng.uniform(1.8, 3.5))


def strays(rng: Rng) -> list[Placed]:
    """Lays out tiles that are in no row: alone or in twos, often blank, and sometimes a secret."""
    placed = []
    for line in range(between(rng, 2, 4)):
        groups = [any_names(rng, one_of(rng, (1, 1, 1, 2, 3))) for _ in range(between(rng, 3, 5))]
        groups[rng.integers(len(groups))][-1] = "5z"
        if rng.random() < 0.25:
            groups[rng.integers(len(groups))] = ["5z"] * between(rng, 2, 4)
        if rng.random() < 0.3:
            groups[rng.integers(len(groups))] = [BACK] * 4
        y = line * 2.2 + rng.uniform(0, 0.7)
        placed += row(rng, groups, rng.uniform(0, 2), y, "hand", rng.uniform(0.7, 1.6))
    return placed


def on_top(rng: Rng, below: Placed, name: str) -> Placed:
    """A tile laid on the far edge of a row, as some players show the winning one."""
    x, y = below.x + rng.uniform(-0.5, 0.5), below.y + rng.uniform(0.7, 1.1)
    return replace(below, name=name, x=x, y=y, turn=one_of(rng, (0, np.pi / 2)), level=1)


def shuffled(rng: Rng) -> list[Placed]:
    """Tiles pushed together at all angles, many of them face down."""
    count, face_down = between(rng, 14, 36), one_of(rng, (0, 0.3, 0.5, 0.6))
    side, spots = (count * rng.uniform(2.0, 3.2)) ** 0.5, np.zeros((0, 2))
    for spot in rng.uniform(0, side, (count * 20, 2)):
        if len(spots) < count and (np.hypot(*(spots - spot).T) > 1.3).all():
            spots = np.vstack([spots, spot])
    names = [BACK if rng.random() < face_down else any_names(rng, 1)[0] for _ in spots]
    return [
        Placed(name, x, y, turn=rng.uniform(0, 2 * np.pi), level=int(rng.random() < 0.04))
        for name, (x, y) in zip(names, spots, strict=True)
    ]


def close_up(rng: Rng) -> list[Placed]:
    """One to three tiles, and nothing else."""
    placed = row(
        rng,
        [[name] for name in any_names(rng, between(rng, 1, 3))],
        0,
        0,
        "hand",
        one_of(rng, (0, 0.5)),
    )
    return (
        [replace(tile, turn=rng.normal(0, 0.3)) for tile in placed] if len(placed) == 1 else placed
    )


def far_apart(rng: Rng) -> list[Placed]:
    """A short row, with lone tiles and face-down secrets well clear of it and of each other.

    Without these the detector takes a lone honour for a marker, and four backs for a wall.
    """
    names: list[str] = [one_of(rng, SUITED) for _ in range(between(rng, 3, 9))]
    placed = row(rng, [names], -len(names) / 2, 0, "hand")
    honours_and_flowers = [tile for tile in TILES if not tile.is_suited]
    for _ in range(7):
        if rng.random() < 0.3:
            group = row(rng, [[BACK] * 4], -1.5, 0, "meld")
        else:
            name = one_of(rng, honours_and_flowers if rng.random() < 0.7 else SUITED)
            group = [Placed(name, 0, 0, "hand")]
        spot = complex(rng.uniform(-6, 6), rng.uniform(-3, 7))
        group = moved(group, spot, rng.normal(0, one_of(rng, (0.02, 0.3))))
        if len(clear_of(group, placed, 2)) == len(group):
            placed += group
    return placed


def any_layout(rng: Rng) -> list[Placed]:
    kinds = (
        (filipino,) * 2
        + (in_play,) * 4
        + (rows,) * 6
        + (strays, loose_filipino, before_a_wall) * 3
        + (close_up,)
        + (shuffled, far_apart) * 4
    )
    return one_of(rng, kinds)(rng)
