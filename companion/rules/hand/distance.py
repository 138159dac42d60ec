"""How many tiles a hand is from each winning shape, and the nearest reading.

A distance counts the tiles that jokers would stand for too, so the caller takes the jokers off it.
"""

from collections.abc import Iterator
from functools import lru_cache

from companion.rules.hand.shapes import Goal
from companion.rules.hand.tile_counts import (
    HONOURS_START,
    ONE,
    ONE_SUIT,
    ORPHANS,
    SETS_WITH,
    SUIT_BITS,
    SUITS_ONLY,
    Tally,
    Tiles,
    count,
    honours_in,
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
HonourSets = tuple[Tiles, ...]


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


def _uses_of_lowest(held: Tally, honour_sets: HonourSets) -> list[tuple[Tally, int, int]]:
    """Each use of the lowest tile, as what is left, the tiles used and the room needed.

    The last use leaves it loose.
    """
    tile = lowest(held)
    rest, lacking = take(held, (tile, tile))
    uses = [(rest, 2 - lacking, _PAIR_ROOM)]
    for group in (*SETS_WITH[tile], *(one for one in honour_sets if tile in one)):
        rest, lacking = take(held, group)
        uses.append((rest, 3 - lacking, _SET_ROOM))
    fullest_first = sorted(dict.fromkeys(uses), key=lambda use: -use[1])
    return [*fullest_first, (held - ONE[tile], 0, 0)]


@lru_cache(maxsize=1 << 16)
def _suit_fit(held: Tally, honour_sets: HonourSets) -> Fit:
    best = [0] * _ROOMS
    if not held:
        return tuple(best)
    for rest, used, needed in _uses_of_lowest(held, honour_sets):
        fit = _suit_fit(rest, honour_sets)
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


def _fit(held: Tally, goal: Goal) -> Fit:
    fit = _suit_fit(honours_in(held), goal.honour_sets)
    for start in range(0, HONOURS_START, SUIT_BITS):
        fit = _merged(fit, _suit_fit((held >> start) & ONE_SUIT, ()))  # the three suits fit alike
    return fit


def _off(honours: int, suited: int, jokers: int) -> int:
    """The distance when so many of each are lacking. A spare joker makes up for no honour."""
    return honours + max(suited, jokers) if honours else suited


def _tiles_that_fill(room: int) -> int:
    sets, pairs = divmod(room, _SET_ROOM)
    return 3 * sets + 2 * pairs


def off_standard(held: Tally, goal: Goal, jokers: int = 0) -> int:
    """Counts the tiles that are lacking for sets and a pair."""
    room = _room_for(goal)
    if not (jokers and honours_in(held)):
        return _tiles_that_fill(room) - _fit(held, goal)[room]
    honours, suited = _fit(honours_in(held), goal), _fit(held & SUITS_ONLY, goal)
    return min(
        _off(
            _tiles_that_fill(share) - honours[share],
            _tiles_that_fill(room - share) - suited[room - share],
            jokers,
        )
        for share in _SHARES[room]
    )


def _fit_in_pairs(held: Tally, goal: Goal, room: int = 7) -> int:
    """The most tiles that fit into so many pairs."""
    paired, singles = kinds_held_two_or_three_times(held), odd_kinds(held)
    fours = kinds_held_four_times_or_more(held).bit_count()
    pairs = paired.bit_count() + fours
    if goal.four_as_two_pairs:
        pairs += fours
    else:
        singles &= ~paired  # a third copy cannot begin another pair
    return 2 * min(pairs, room) + min(singles.bit_count(), max(room - pairs, 0))


def _best_set_with_pairs(held: Tally, goal: Goal) -> tuple[int, Tally]:
    """How far off Seven Pairs is, and the tiles that the set leaves for the pairs."""
    options = (take(held, group) for group in goal.sets_with_pairs(held))
    return min((lacking + 14 - _fit_in_pairs(rest, goal), rest) for rest, lacking in options)


def _off_pairs_with_jokers(held: Tally, goal: Goal, jokers: int) -> Iterator[int]:
    """The distance for each choice of the set, and of how many lone honours are to be paired."""
    for group in goal.sets_with_pairs(held):
        rest, lacking = take(held, group)
        in_the_set = lacking if group and not group[0].is_suited else 0
        lone = honours_in(odd_kinds(rest))
        if not goal.four_as_two_pairs:
            lone &= ~kinds_held_two_or_three_times(rest)
        without_lone = rest - honours_in(odd_kinds(rest))
        for paired in range(lone.bit_count() + 1):
            suited = lacking - in_the_set + 2 * (7 - paired)
            suited -= _fit_in_pairs(without_lone, goal, 7 - paired)
            yield _off(in_the_set + paired, suited, jokers)


def off_seven_pairs(held: Tally, goal: Goal, jokers: int = 0) -> int:
    """Counts the tiles that are lacking for Seven Pairs."""
    if jokers and honours_in(held):
        return min(_off_pairs_with_jokers(held, goal, jokers))
    return _best_set_with_pairs(held, goal)[0]


def off_orphans(held: Tally, goal: Goal, jokers: int = 0) -> int:
    """Counts the tiles that are lacking for Thirteen Orphans."""
    counts = [count(held, tile) for tile in ORPHANS]
    has_a_pair = max(counts) >= 2
    return counts.count(0) + (0 if has_a_pair else 1)


def nearest_standard(held: Tally, goal: Goal) -> list[Tiles]:
    """Arranges the tiles into sets, a pair and parts of sets. Loose tiles are left out."""
    room, groups = _room_for(goal), []
    while held:
        rest, used, needed = next(
            (rest, used, needed)
            for rest, used, needed in _uses_of_lowest(held, goal.honour_sets)
            if _has_room(room, needed)
            and _fit(rest, goal)[room - needed] + used == _fit(held, goal)[room]
        )
        if used > 1:
            groups.append(tiles_in(held - rest))
        held, room = rest, room - needed
    return groups


def nearest_seven_pairs(held: Tally, goal: Goal) -> list[Tiles]:
    """Arranges the tiles into pairs and the one set. Loose tiles are left out."""
    _, rest = _best_set_with_pairs(held, goal)
    kinds = list(tiles_in(one_for_each_pair(rest)))
    if not goal.four_as_two_pairs:
        kinds = sorted(set(kinds))
    groups = [tiles_in(held - rest), *((tile, tile) for tile in kinds[:7])]
    return [group for group in groups if len(group) > 1]


def nearest_orphans(held: Tally, goal: Goal) -> list[Tiles]:
    """Returns the tiles that count towards Thirteen Orphans, as one group."""
    once = [tile for tile in ORPHANS if count(held, tile)]
    twice = [tile for tile in ORPHANS if count(held, tile) > 1]
    return [tiles_in(tally(once + twice[:1]))]
