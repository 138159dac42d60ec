"""How many tiles a hand is from each winning shape, and the nearest reading."""

from functools import lru_cache

from companion.rules.shapes import Goal
from companion.rules.tally import (
    EVERY_KIND,
    ONE,
    ORPHANS,
    SETS_WITH,
    SUIT,
    SUIT_BITS,
    Group,
    Tally,
    count,
    lowest,
    take,
    tally,
    tiles_in,
)

# At 2 * sets + pairs: the most tiles that fit into that many sets and pairs (0 or 1).
Fit = tuple[int, ...]
_NOTHING: Fit = (0,) * 12


def _blocks(held: Tally) -> list[tuple[Tally, int, int]]:
    """Each use of the lowest tile: what is left, the tiles used, and the room taken in a Fit."""
    tile = lowest(held)
    rest, lacking = take(held, (tile, tile))
    uses = [(rest, 2 - lacking, 1)]
    for group in SETS_WITH[tile]:
        rest, lacking = take(held, group)
        uses.append((rest, 3 - lacking, 2))
    return [*sorted(dict.fromkeys(uses), key=lambda use: -use[1]), (held - ONE[tile], 0, 0)]


def _has_room(slot: int, room: int) -> bool:
    return bool(slot & 1) if room == 1 else slot >= room


@lru_cache(maxsize=1 << 16)
def _suit_fit(held: Tally) -> Fit:
    if not held:
        return _NOTHING
    best = [0] * 12
    for rest, used, room in _blocks(held):
        fit = _suit_fit(rest)
        for slot in range(room, 12, 2 if room == 1 else 1):
            if fit[slot - room] + used > best[slot]:
                best[slot] = fit[slot - room] + used
    return tuple(best)


@lru_cache(maxsize=1 << 14)
def _merged(first: Fit, second: Fit) -> Fit:
    return tuple(
        max(first[part] + second[slot - part] for part in range(0, slot + 1, 2 - slot % 2))
        for slot in range(12)
    )


def _fit(held: Tally) -> Fit:
    fit = _suit_fit(held >> 3 * SUIT_BITS << 3 * SUIT_BITS)
    for shift in range(0, 3 * SUIT_BITS, SUIT_BITS):
        fit = _merged(fit, _suit_fit(held >> shift & SUIT))
    return fit


def off_standard(held: Tally, goal: Goal) -> int:
    return 3 * goal.sets + 2 - _fit(held)[2 * goal.sets + 1]


def _fit_in_pairs(held: Tally, goal: Goal) -> int:
    twos, fours = held >> 1 & EVERY_KIND, held >> 2 & EVERY_KIND
    pairs = twos.bit_count() + fours.bit_count() * (1 + goal.four_as_two_pairs)
    singles = held & EVERY_KIND if goal.four_as_two_pairs else held & EVERY_KIND & ~twos
    return 2 * min(pairs, 7) + min(singles.bit_count(), max(7 - pairs, 0))


def _best_set_with_pairs(held: Tally, goal: Goal) -> tuple[int, Tally]:
    options = (take(held, group) for group in goal.sets_with_pairs)
    return min((lacking + 14 - _fit_in_pairs(rest, goal), rest) for rest, lacking in options)


def off_seven_pairs(held: Tally, goal: Goal) -> int:
    return _best_set_with_pairs(held, goal)[0]


def off_orphans(held: Tally, goal: Goal) -> int:
    counts = [count(held, tile) for tile in ORPHANS]
    return counts.count(0) + (max(counts) < 2)


def nearest_standard(held: Tally, goal: Goal) -> list[Group]:
    slot, groups = 2 * goal.sets + 1, []
    while held:
        rest, used, room = next(
            (rest, used, room)
            for rest, used, room in _blocks(held)
            if _has_room(slot, room) and _fit(rest)[slot - room] + used == _fit(held)[slot]
        )
        if used > 1:
            groups.append(tiles_in(held - rest))
        held, slot = rest, slot - room
    return groups


def nearest_seven_pairs(held: Tally, goal: Goal) -> list[Group]:
    rest = _best_set_with_pairs(held, goal)[1]
    kinds = list(tiles_in(rest >> 1 & EVERY_KIND * 3))
    if not goal.four_as_two_pairs:
        kinds = sorted(set(kinds))
    groups = [tiles_in(held - rest), *((tile, tile) for tile in kinds[:7])]
    return [group for group in groups if len(group) > 1]


def nearest_orphans(held: Tally, goal: Goal) -> list[Group]:
    twice = [tile for tile in ORPHANS if count(held, tile) > 1][:1]
    return [tiles_in(tally([tile for tile in ORPHANS if count(held, tile)] + twice))]
