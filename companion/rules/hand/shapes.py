"""The shapes that win: whether tiles make one, and every way to read them as one."""

from collections.abc import Iterator
from functools import cache, lru_cache

from msgspec import Struct

from companion.rules.hand.tile_counts import (
    CHOWS,
    HONOURS_START,
    ONE,
    ONE_OF_EACH,
    ONE_SUIT,
    ORPHANS,
    PONGS,
    SETS_WITH,
    SUIT_BITS,
    SUITS_ONLY,
    Tally,
    Tiles,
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
from companion.tiles import SUITED

_CHOW_TALLIES = frozenset(map(tally, CHOWS))
_ORPHAN_WINS = frozenset(tally(ORPHANS) + ONE[tile] for tile in ORPHANS)
# Adding three to a count of five or more sets its highest bit, the one that is worth eight.
_THREE_OF_A_SUIT = 3 * ONE_OF_EACH & ONE_SUIT
_EIGHT_OF_A_SUIT = 8 * ONE_OF_EACH & ONE_SUIT
# In place of a suit's number of pairs. A win has one pair, so this rules it out.
_BROKEN = 2


class Goal(Struct, frozen=True):
    """What a hand's free tiles must become, given its table and its melds."""

    sets: int
    seven_pairs: bool = False  # seven pairs, with `sets - 4` sets beside them
    four_as_two_pairs: bool = True
    chow_with_pairs: bool = True
    orphans: bool = False
    honour_sets: tuple[Tiles, ...] = ()  # three different honours that make a set

    def sets_with_pairs(self, held: Tally) -> tuple[Tiles, ...]:
        """The sets that could stand beside seven pairs: only () where there is no room for one."""
        if self.sets == 4:
            return ((),)
        honour_pongs = tuple((tile,) * 3 for tile in dict.fromkeys(tiles_in(honours_in(held))))
        return (PONGS + CHOWS if self.chow_with_pairs else PONGS) + honour_pongs


class Decomposition(Struct, frozen=True):
    """The free tiles as sets and pairs, with each joker as the tile that it stands for."""

    sets: tuple[Tiles, ...]
    pairs: tuple[Tiles, ...]
    orphans: Tiles = ()

    @property
    def groups(self) -> tuple[Tiles, ...]:
        return (self.orphans,) if self.orphans else self.sets + self.pairs


@cache
def _whole_suits() -> dict[Tally, int]:
    """Every tally of one suit that is all sets (0), or sets and a pair (1)."""
    sets = [tally(group) for group in CHOWS[:7] + PONGS[:9]]
    table: dict[Tally, int] = {}
    for pairs, level in enumerate(({0}, {2 * ONE[tile] for tile in SUITED[:9]})):
        table |= dict.fromkeys(level, pairs)
        for _ in range(5):
            sums = {held + more for held in level for more in sets}
            level = {held for held in sums if not (held + _THREE_OF_A_SUIT) & _EIGHT_OF_A_SUIT}
            table |= dict.fromkeys(level, pairs)
    return table


@lru_cache(maxsize=1 << 12)
def _honour_groups(
    honours: Tally, honour_sets: tuple[Tiles, ...], pair: bool = True
) -> tuple[tuple[Tiles, ...], ...]:
    """Every way to read these honours as sets and at most one pair. No joker stands for one."""
    if not honours:
        return ((),)
    tile = lowest(honours)
    groups = [(tile,) * 3, *(group for group in honour_sets if tile in group)]
    if pair:
        groups.append((tile, tile))
    found: list[tuple[Tiles, ...]] = []
    for group in groups:
        rest, lacking = take(honours, group)
        if not lacking:
            still = pair and len(group) == 3
            found += [(group, *more) for more in _honour_groups(rest, honour_sets, still)]
    return tuple(found)


def _pairs_in_honours(honours: Tally, goal: Goal) -> int:
    """Returns how many pairs the honours make beside their sets: 0, 1, or _BROKEN."""
    ways = _honour_groups(honours, goal.honour_sets)
    return sum(len(group) == 2 for group in ways[0]) if ways else _BROKEN


def _is_seven_pairs(held: Tally, odd: Tally, goal: Goal) -> bool:
    """Whether the tiles are seven pairs and a set. `odd` kinds can only come from that set."""
    if odd in _CHOW_TALLIES and goal.chow_with_pairs:
        pairs = held - odd
    elif odd.bit_count() <= 1 and odd & kinds_held_two_or_three_times(held) == odd:
        pairs = held - 3 * odd  # the set is a pong, or is exposed
    else:
        return False
    return goal.four_as_two_pairs or not kinds_held_four_times_or_more(pairs)


def is_complete(held: Tally, goal: Goal) -> bool:
    """Whether tiles with no jokers make a winning shape. The caller checks their number."""
    pairs_in = _whole_suits().get
    pairs = pairs_in(held & ONE_SUIT, _BROKEN) + pairs_in((held >> SUIT_BITS) & ONE_SUIT, _BROKEN)
    if pairs < _BROKEN:
        pairs += pairs_in((held >> 2 * SUIT_BITS) & ONE_SUIT, _BROKEN)
        if honours := held >> HONOURS_START:
            pairs += _pairs_in_honours(honours << HONOURS_START, goal)
        if pairs == 1:
            return True
    if goal.seven_pairs:
        odd = held & ONE_OF_EACH  # `odd_kinds`, without the cost of a call
        if odd.bit_count() <= 3 and _is_seven_pairs(held, odd, goal):
            return True
    return goal.orphans and held in _ORPHAN_WINS


_AFTER_EVERY_SET = 16 * ONE_OF_EACH
_SUIT_MASKS = [ONE_SUIT << suit * SUIT_BITS for suit in range(3)]


@cache
def _place(group: Tiles) -> int:
    """Where a group stands in a reading: the sets in order, then the back."""
    return tally(group) if len(group) == 3 else _AFTER_EVERY_SET


@lru_cache(maxsize=1 << 16)
def _lacking(held: Tally, pair: bool) -> int:
    """The fewest jokers that make these suit tiles into sets, and a pair if one is asked for."""
    if not held:
        return 2 if pair else 0
    tile = lowest(held)
    options = [(*take(held, group), pair) for group in SETS_WITH[tile]]
    if pair:
        options.append((*take(held, (tile, tile)), False))
    return min(lacking + _lacking(rest, still) for rest, lacking, still in options)


def _lacking_in_all(held: Tally, pair: bool) -> int:
    """`_lacking`, worked out a suit at a time so that hands share its answers."""
    suits = [held & mask for mask in _SUIT_MASKS]
    for_sets = sum(_lacking(suit, False) for suit in suits)
    if not pair:
        return for_sets
    return for_sets + min(_lacking(suit, True) - _lacking(suit, False) for suit in suits)


def _next_groups(held: Tally, pair: bool) -> tuple[Tiles, ...]:
    """The groups that could hold the lowest tile, or any at all once only jokers are left."""
    if not held:
        return tuple((tile, tile) for tile in SUITED) if pair else PONGS + CHOWS
    tile = lowest(held)
    return (*SETS_WITH[tile], (tile, tile)) if pair else SETS_WITH[tile]


def _sets_and_back(held: Tally, jokers: int, goal: Goal) -> list[Decomposition]:
    @cache  # many ways lead to the same tiles left over
    def ways(held: Tally, jokers: int, pair: bool) -> list[tuple[Tiles, ...]]:
        if not (held or jokers):
            return [] if pair else [()]
        found: dict[tuple[Tiles, ...], None] = {}
        for group in _next_groups(held, pair):
            rest, lacking = take(held, group)
            still = pair and len(group) == 3
            if lacking + _lacking_in_all(rest, still) <= jokers:
                for more in ways(rest, jokers - lacking, still):
                    found[tuple(sorted((group, *more), key=_place))] = None
        return list(found)

    found = []
    for honours in _honour_groups(honours_in(held), goal.honour_sets):
        needs_the_pair = all(len(group) == 3 for group in honours)
        for suited in ways(held & SUITS_ONLY, jokers, needs_the_pair):
            groups = tuple(sorted((*suited, *honours), key=_place)) if honours else suited
            found.append(Decomposition(groups[:-1], groups[-1:]))
    return found


def _seven_pairs(held: Tally, jokers: int, goal: Goal) -> Iterator[Decomposition]:
    if odd_kinds(held).bit_count() > jokers + 3:
        return
    for group in goal.sets_with_pairs(held):
        rest, lacking = take(held, group)
        singles = odd_kinds(rest)
        spare_jokers = jokers - lacking - singles.bit_count()
        needs_an_honour = honours_in(singles) or (lacking and not group[0].is_suited)
        if spare_jokers < 0 or needs_an_honour:
            continue
        paired = [rest + singles]
        for _ in range(spare_jokers // 2):
            paired = list({some + 2 * ONE[tile] for some in paired for tile in SUITED})
        for pairs in paired:
            if goal.four_as_two_pairs or not kinds_held_four_times_or_more(pairs):
                kinds = tiles_in(one_for_each_pair(pairs))
                yield Decomposition(
                    (group,) if group else (), tuple((tile, tile) for tile in kinds)
                )


def can_win(held: Tally, jokers: int, goal: Goal) -> bool:
    """Whether the tiles and so many jokers make a winning shape. The caller checks their number."""
    if not jokers:
        return is_complete(held, goal)
    honour_pairs = _pairs_in_honours(honours_in(held), goal)
    if honour_pairs != _BROKEN and _lacking_in_all(held, not honour_pairs) <= jokers:
        return True
    return goal.seven_pairs and any(_seven_pairs(held, jokers, goal))


def readings(held: Tally, jokers: int, goal: Goal) -> list[Decomposition]:
    """Lists every winning arrangement, in a fixed order. The caller checks the number of tiles."""
    if not can_win(held, jokers, goal):
        return []
    found = dict.fromkeys(_sets_and_back(held, jokers, goal))
    if goal.seven_pairs:
        found |= dict.fromkeys(_seven_pairs(held, jokers, goal))
    if goal.orphans and held in _ORPHAN_WINS:
        found[Decomposition((), (), tiles_in(held))] = None
    return list(found)
