"""The shapes that win: whether tiles make one, and every way to read them as one."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from companion.rules.tally import (
    CHOWS,
    EVERY_KIND,
    ONE,
    ORPHANS,
    PONGS,
    SETS_WITH,
    SUIT,
    SUIT_BITS,
    Group,
    Tally,
    lowest,
    take,
    tally,
    tiles_in,
)
from companion.tiles import SUITED

_CHOW_TALLIES = frozenset(map(tally, CHOWS))
_ORPHAN_WINS = frozenset(tally(ORPHANS) + ONE[tile] for tile in ORPHANS)
_FOURS = EVERY_KIND << 2


@dataclass(frozen=True, slots=True)
class Goal:
    """What a hand's free tiles must become, given its table and its melds."""

    sets: int
    seven_pairs: bool = False  # seven pairs, with `sets - 4` sets beside them
    four_as_two_pairs: bool = True
    chow_with_pairs: bool = True
    orphans: bool = False

    @property
    def sets_with_pairs(self) -> tuple[Group, ...]:
        if self.sets == 4:
            return ((),)
        return PONGS + CHOWS if self.chow_with_pairs else PONGS


@dataclass(frozen=True, slots=True)
class Reading:
    """The free tiles as sets and pairs, with each joker as the tile that it stands for."""

    sets: tuple[Group, ...]
    pairs: tuple[Group, ...]
    orphans: Group = ()

    @property
    def groups(self) -> tuple[Group, ...]:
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
            level = {held for held in sums if not (held + 0x333333333) & 0x888888888}  # 4 at most
            table |= dict.fromkeys(level, pairs)
    return table


def is_complete(held: Tally, goal: Goal) -> bool:
    """The plain win check: no jokers, and the caller has counted the tiles."""
    pairs_in = _whole_suits().get
    pairs = pairs_in(held & SUIT, 2) + pairs_in(held >> 36 & SUIT, 2)
    if pairs < 2:
        pairs += pairs_in(held >> 72 & SUIT, 2)
        if honours := held >> 108:
            pairs += _lacking(honours << 108, False) and (_lacking(honours << 108, True) + 1)
        if pairs == 1:
            return True
    if goal.seven_pairs:
        odd = held & EVERY_KIND
        if not odd or odd in _CHOW_TALLIES:
            return (not odd or goal.chow_with_pairs) and (
                goal.four_as_two_pairs or not (held - odd) & _FOURS
            )
        if not odd & odd - 1 and held & odd << 1:  # the one odd kind is a pong
            return goal.four_as_two_pairs or not held & _FOURS
    return goal.orphans and held in _ORPHAN_WINS


# Where each group stands in a reading: the sets in order, then the back.
_PLACE = {group: tally(group) for groups in SETS_WITH.values() for group in groups}
_PLACE |= {(tile, tile): EVERY_KIND << 4 for tile in SETS_WITH}


@lru_cache(maxsize=1 << 16)
def _lacking(held: Tally, pair: bool) -> int:
    """The fewest jokers that make all these tiles into sets, and a pair if one is asked for."""
    if not held:
        return 2 * pair
    tile = lowest(held)
    options = [(*take(held, group), pair) for group in SETS_WITH[tile]]
    if pair:
        options.append((*take(held, (tile, tile)), False))
    return min(lacking + _lacking(rest, still) for rest, lacking, still in options)


def _lacking_in_all(held: Tally, pair: bool) -> int:
    suits = [held & SUIT << shift for shift in range(0, 4 * SUIT_BITS, SUIT_BITS)]
    plain = sum(_lacking(suit, False) for suit in suits)
    return plain + (min(_lacking(s, True) - _lacking(s, False) for s in suits) if pair else 0)


def _sets_and_back(held: Tally, jokers: int) -> list[Reading]:
    @cache  # many ways lead to the same tiles left over
    def ways(held: Tally, jokers: int, pair: bool) -> list[tuple[Group, ...]]:
        if not (held or jokers):
            return [()]
        if held:
            tile = lowest(held)
            groups = [*SETS_WITH[tile], *[(tile, tile)] * pair]
        else:
            groups = [(tile, tile) for tile in SUITED] if pair else [*PONGS, *CHOWS]
        found: dict[tuple[Group, ...], None] = {}
        for group in groups:
            rest, lacking = take(held, group)
            still = pair and len(group) == 3
            if lacking + _lacking_in_all(rest, still) <= jokers:
                for more in ways(rest, jokers - lacking, still):
                    found[tuple(sorted((group, *more), key=_PLACE.__getitem__))] = None
        return list(found)

    return [Reading(groups[:-1], groups[-1:]) for groups in ways(held, jokers, True)]


def _seven_pairs(held: Tally, jokers: int, goal: Goal) -> Iterator[Reading]:
    if (held & EVERY_KIND).bit_count() > jokers + 3:
        return
    for group in goal.sets_with_pairs:
        rest, lacking = take(held, group)
        singles = rest & EVERY_KIND
        spare = jokers - lacking - singles.bit_count()
        paired = [rest + singles] if spare >= 0 else []
        for _ in range(spare // 2):
            paired = list({some + 2 * ONE[tile] for some in paired for tile in SUITED})
        for pairs in paired:
            if goal.four_as_two_pairs or not pairs & (_FOURS | _FOURS << 1):
                kinds = tiles_in(pairs >> 1)
                yield Reading((group,) if group else (), tuple((tile, tile) for tile in kinds))


def can_win(held: Tally, jokers: int, goal: Goal) -> bool:
    if not jokers:
        return is_complete(held, goal)
    return _lacking_in_all(held, True) <= jokers or (
        goal.seven_pairs and any(_seven_pairs(held, jokers, goal))
    )


def readings(held: Tally, jokers: int, goal: Goal) -> list[Reading]:
    """Every winning reading, in a fixed order. The caller has counted the tiles."""
    if not can_win(held, jokers, goal):
        return []
    found = dict.fromkeys(_sets_and_back(held, jokers))
    if goal.seven_pairs:
        found |= dict.fromkeys(_seven_pairs(held, jokers, goal))
    if goal.orphans and held in _ORPHAN_WINS:
        found[Reading((), (), tiles_in(held))] = None
    return list(found)
