"""Lays out a player's tiles as people do. One unit is a tile's width; y runs away from them."""

from dataclasses import replace

import numpy as np

from companion.tiles import TILES
from companion.training.simulated_tables.deals import Deal, Group, garden
from companion.training.synthetic import layouts
from companion.training.synthetic.layouts import Placed, heap, moved, row, scattered
from companion.training.synthetic.random_draws import Rng, between, one_of
from companion.vision.classify.classes import CLASSES


def _garden_rows(rng: Rng, names: Group, x: float, y: float) -> list[Placed]:
    if rng.random() < 0.15:
        thrown = heap(rng, len(names), x + 2, y, rng.uniform(3, 8), "flower")
        return [replace(tile, name=name) for tile, name in zip(thrown, names, strict=False)]
    across, pitch, placed = between(rng, 4, 13), rng.uniform(1.42, 1.9), []
    for line, first in enumerate(range(0, len(names), across)):
        placed += row(rng, [names[first : first + across]], x, y + line * pitch, "flower")
    return placed


def _concealed_row(rng: Rng, deal: Deal) -> list[Placed]:
    groups = deal.concealed
    if rng.random() < 0.25:
        groups = [sorted((name for group in groups for name in group), key=CLASSES.index)]
    placed = row(rng, groups, 0, 0, "hand", one_of(rng, (0, 0, 0, 0, 0.3, 0.6, 1.0)))
    if len(groups) > 1 and rng.random() < 0.15:  # the last group, often the pair, set apart
        count, shift = len(groups[-1]), complex(rng.uniform(0.5, 3), rng.normal(0, 0.6))
        if rng.random() < 0.4:
            away = one_of(rng, (1, -1)) * rng.uniform(1.7, 3.5)
            shift = complex(-rng.uniform(0, placed[-count].x), away)
        placed[-count:] = moved(placed[-count:], shift)
    if rng.random() < 0.35:
        placed = [replace(tile, standing=True, turn=0.0) for tile in placed]
    return placed


def _last_tile(rng: Rng, name: str, hand: list[Placed]) -> Placed:
    left, right, manner = hand[0].x, hand[-1].x, rng.random()
    turn = one_of(rng, (0, 0, np.pi / 2, rng.normal(0, 0.4)))
    if manner < 0.07:  # still where it was thrown
        x, y = rng.uniform(left, right), rng.uniform(3.4, 11)
    elif manner < 0.55:
        x, y = right + rng.uniform(1.5, 3), rng.normal(0, 0.15)
    elif manner < 0.65:
        x, y = left - rng.uniform(1.5, 3), rng.normal(0, 0.15)
    elif manner < 0.8:
        return replace(layouts.on_top(rng, one_of(rng, hand), name), role="winning")
    else:
        x, y = rng.uniform(left, right + 1), one_of(rng, (1, 1, 1, -1)) * rng.uniform(1.5, 3.4)
    return Placed(name, x, y, "winning", turn)


def in_rows(rng: Rng, deal: Deal) -> list[Placed]:
    """Lays the concealed tiles in a row, with sets and flowers beyond, before or beside it."""
    placed = _concealed_row(rng, deal)
    width, standing = placed[-1].x, placed[0].standing
    if deal.last:
        placed.append(_last_tile(rng, deal.last, placed))
    left, right = min(tile.x for tile in placed), max(tile.x for tile in placed)
    beyond = max(tile.y for tile in placed) + rng.uniform(1.7, 4.6 if standing else 3.6)
    gap, manner = one_of(rng, (0, 0, 0.3, 0.6, 1.0)), rng.random()
    sets = row(rng, deal.exposed, 0, 0, "meld", gap)
    if sets:
        if rng.random() < 0.25:
            sets = layouts.one_sideways(rng, sets)
        long = sets[-1].x
        if manner < 0.6:
            shift = complex(rng.uniform(-3, max(width - long, 0) + 3), beyond)
            beyond += rng.uniform(1.5, 2.8)
        elif manner < 0.72:
            shift = complex(rng.uniform(-2, max(width - long, 0) + 2), -rng.uniform(1.8, 4))
        elif manner < 0.9:
            shift = complex(right + rng.uniform(2, 5.5), rng.normal(0, 0.6))
        else:
            shift = complex(left - long - rng.uniform(2, 5.5), rng.normal(0, 0.6))
        sets = moved(sets, shift, rng.normal(0, one_of(rng, (0.01, 0.06))))
        placed += sets
    if sets and len(deal.garden) == 1 and rng.random() < 0.25:  # laid across a set
        return [
            *placed,
            replace(layouts.on_top(rng, one_of(rng, sets), deal.garden[0]), role="flower"),
        ]
    manner = rng.random()
    if sets and manner < 0.3:
        corner = sets[-1].x + rng.uniform(1, 3), sets[-1].y
    elif manner < 0.42:
        corner = max(tile.x for tile in placed) + rng.uniform(1.5, 4), rng.uniform(-1, 2)
    else:
        corner = rng.uniform(-3, width), beyond
    return placed + layouts.clear_of(_garden_rows(rng, deal.garden, *corner), placed, 0.95)


def in_a_block(rng: Rng, deal: Deal) -> list[Placed]:
    """Lays the whole hand in two or three rows, to fit a photo, or one set to a row."""
    groups = [*deal.concealed, *deal.exposed, *([[deal.last]] if deal.last else [])]
    per_row, pitch = one_of(rng, (1, 2, 3, 3)), one_of(rng, (1.42, 1.5, 1.6, 1.75))
    gap, placed = one_of(rng, (0, 0, 0.5, 1.0)), []
    if rng.random() < 0.3:  # cut anywhere, not between sets
        names = [name for group in deal.concealed for name in group]
        cut = between(rng, len(names) // 3, len(names) * 2 // 3)
        groups, per_row = [names[:cut], names[cut:], *groups[len(deal.concealed) :]], 1
    for line, first in enumerate(range(0, len(groups), per_row)):
        x = rng.normal(0, 0.5)
        for group in groups[first : first + per_row]:
            declared = layouts.is_declared(group) and group in deal.exposed
            placed += row(rng, [group], x, line * pitch, "meld" if declared else "hand")
            x += len(group) + gap + 0.05
    top = max(tile.y for tile in placed)
    return placed + _garden_rows(rng, deal.garden, rng.uniform(-2, 3), top + rng.uniform(1.5, 3))


def in_loose_groups(rng: Rng, deal: Deal) -> list[Placed]:
    """Scatters the sets. Spacing then hides which were exposed, unless they were declared."""
    groups = [(group, "hand") for group in deal.concealed]
    groups += [(group, "meld" if layouts.is_declared(group) else "hand") for group in deal.exposed]
    if deal.last:
        groups.append(([deal.last], "winning"))
    across = between(rng, 4, 10)
    groups += [(deal.garden[i : i + across], "flower") for i in range(0, len(deal.garden), across)]
    return scattered(rng, groups)


def no_hand(rng: Rng) -> list[Placed]:
    """Lays out a garden alone, a few tiles, a heap or a grid. All of them count."""
    manner = rng.random()
    if manner < 0.35:
        return _garden_rows(rng, garden(rng, True) or [one_of(rng, TILES[27:])], 0, 0)
    if manner < 0.55:
        return layouts.close_up(rng)
    if manner < 0.8:
        return heap(rng, between(rng, 4, 30), 0, 0, rng.uniform(4, 10), "hand")
    across, pitch = between(rng, 4, 9), rng.uniform(1.42, 1.9)
    lines = [layouts.any_names(rng, across) for _ in range(between(rng, 2, 4))]
    return [
        tile for y, names in enumerate(lines) for tile in row(rng, [names], 0, y * pitch, "hand")
    ]
