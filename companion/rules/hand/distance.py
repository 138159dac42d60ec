"""How many tiles a hand is from each winning shape, and the nearest reading."""

from functools import lru_cache

from companion.rules.hand.shapes import Goal
from companion.rules.hand.tile_counts import (
    HONOURS_START,
    ONE,
    ONE_SUIT,
    ORPHANS,
    SETS_WITH,
    SUIT_BITS,
    Tally,
    Tiles,
    count,
    kinds_held_four_times_or_more,
    kinds_held_two_or_three_times,
    lowest,
    odd_kinds,
    one_for_each_pair,
    take,
    tally,
    tiles_in,
)

# Room for groups is one number, 2 * sets + pairs, so it is odd while the one pair is still free.
_PAIR_ROOM, _SET_ROOM = 1, 2
_ROOMS = 12  # up to five sets and a pair
# For each amount of room, the most tiles that fit into it.
Fit = tuple[int, ...]


def _room_for(goal: Goal) -> int:
    return goal.sets * _SET_ROOM + _PAIR_ROOM


def _has_room(room: int, needed: int) -> bool:
    if needed == _PAIR_ROOM:
        return room % 2 == 1
    return room >= needed


_ROOMS_THAT_HOLD = {
    needed: [room for room in range(_ROOMS) if _has_room(room, needed)]
    for needed in (0, _PAIR_ROOM, _SET_ROOM)
}
# Each way to share some room between two suits: what the first takes. Only one gets the pair.
_SHARES = [range(0, room + 1, 1 if room % 2 else 2) for room in range(_ROOMS)]


def _uses_of_lowest(held: Tally) -> list[tuple[Tally, int, int]]:
    """What is left, the tiles used and the room needed. The last use leaves the tile loose."""
    tile = lowest(held)
    rest, lacking = take(held, (tile, tile))
    uses = [(rest, 2 - lacking, _PAIR_ROOM)]
    for group in SETS_WITH[tile]:
        rest, lacking = take(held, group)
        uses.append((rest, 3 - lacking, _SET_ROOM))
    fullest_first = sorted(dict.fromkeys(uses), key=lambda use: -use[1])
    return [*fullest_first, (held - ONE[tile], 0, 0)]


@lru_cache(maxsize=1 << 16)
def _suit_fit(held: Tally) -> Fit:
    best = [0] * _ROOMS
    if not held:
        return tuple(best)
    for rest, used, needed in _uses_of_lowest(held):
        fit = _suit_fit(rest)
        for room in _ROOMS_THAT_HOLD[needed]:
            if fit[room - needed] + used > best[room]:
                best[room] = fit[room - needed] + used
    return tuple(best)


@lru_cache(maxsize=1 << 14)
def _merged(first: Fit, second: Fit) -> Fit:
    return tuple(
        max(first[share] + second[room - share] for share in _SHARES[room])
        for room in range(_ROOMS)
    )


def _fit(held: Tally) -> Fit:
    honours = (held >> HONOURS_START) << HONOURS_START
    fit = _suit_fit(honours)
    for start in range(0, HONOURS_START, SUIT_BITS):
        fit = _merged(fit, _suit_fit((held >> start) & ONE_SUIT))  # the three suits fit alike
    return fit


def off_standard(held: Tally, goal: Goal) -> int:
    return 3 * goal.sets + 2 - _fit(held)[_room_for(goal)]


def _fit_in_pairs(held: Tally, goal: Goal) -> int:
    paired, singles = kinds_held_two_or_three_times(held), odd_kinds(held)
    fours = kinds_held_four_times_or_more(held).bit_count()
    pairs = paired.bit_count() + fours
    if goal.four_as_two_pairs:
        pairs += fours
    else:
        singles &= ~paired  # a third copy cannot begin another pair
    return 2 * min(pairs, 7) + min(singles.bit_count(), max(7 - pairs, 0))


def _best_set_with_pairs(held: Tally, goal: Goal) -> tuple[int, Tally]:
    """How far off Seven Pairs is, and the tiles that the set leaves for the pairs."""
    options = (take(held, group) for group in goal.sets_with_pairs)
    return min((lacking + 14 - _fit_in_pairs(rest, goal), rest) for rest, lacking in options)


def off_seven_pairs(held: Tally, goal: Goal) -> int:
    return _best_set_with_pairs(held, goal)[0]


def off_orphans(held: Tally, goal: Goal) -> int:
    counts = [count(held, tile) for tile in ORPHANS]
    has_a_pair = max(counts) >= 2
    return counts.count(0) + (0 if has_a_pair else 1)


def nearest_standard(held: Tally, goal: Goal) -> list[Tiles]:
    room, groups = _room_for(goal), []
    while held:
        rest, used, needed = next(
            (rest, used, needed)
            for rest, used, needed in _uses_of_lowest(held)
            if _has_room(room, needed) and _fit(rest)[room - needed] + used == _fit(held)[room]
        )
        if used > 1:
            groups.append(tiles_in(held - rest))
        held, room = rest, room - needed
    return groups


def nearest_seven_pairs(held: Tally, goal: Goal) -> list[Tiles]:
    _, rest = _best_set_with_pairs(held, goal)
    kinds = list(tiles_in(one_for_each_pair(rest)))
    if not goal.four_as_two_pairs:
        kinds = sorted(set(kinds))
    groups = [tiles_in(held - rest), *((tile, tile) for tile in kinds[:7])]
    return [group for group in groups if len(group) > 1]


def nearest_orphans(held: Tally, goal: Goal) -> list[Tiles]:
    once = [tile for tile in ORPHANS if count(held, tile)]
    twice = [tile for tile in ORPHANS if count(held, tile) > 1]
    return [tiles_in(tally(once + twice[:1]))]
