"""Hong Kong patterns: each is a name and a small test of one reading."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from companion.rules.shapes import Reading
from companion.rules.situation import HONG_KONG_FLAGS, Situation
from companion.rules.tally import Group
from companion.tiles import DRAGONS, FLOWERS, WINDS, Tile

# A pattern on the left is counted in place of those on the right.
REPLACES = {
    "all_flowers": ("own_flower",),
    "all_seasons": ("own_season",),
    "seven_pairs": ("concealed",),
    "small_dragons": ("dragon_pong",),
    "great_dragons": ("dragon_pong",),
    "small_winds": ("seat_wind", "round_wind"),
}


@dataclass(frozen=True)
class Laid:
    """One reading, with the melds put back, and the group that the winning tile finished."""

    it: Situation
    reading: Reading
    finished: Group | None
    pongs: list[Tile]
    chows: int
    suits: set[str]

    def pongs_of(self, kinds: Group) -> int:
        return sum(tile in kinds for tile in self.pongs)

    def back_is(self, kinds: Group) -> bool:
        return len(self.reading.pairs) == 1 and self.reading.pairs[0][0] in kinds

    def has_own(self, four: Group) -> bool:
        wind = self.it.seat_wind
        return wind is not None and four[wind.number - 1] in self.it.hand.garden

    @property
    def no_simples(self) -> bool:
        return all(tile.is_terminal or tile.suit == "z" for tile in self.it.hand.in_play)


def _nine_gates(hand: Laid) -> bool:
    numbers = Counter(tile.number for tile in hand.it.hand.free)
    gates = Counter((1, 1, *range(1, 10), 9, 9))
    return len(hand.suits) == 1 and numbers >= gates


def _four_concealed_pongs(hand: Laid) -> bool:
    by_the_back = hand.finished is not None and len(hand.finished) == 2
    return len(hand.pongs) == 4 and not hand.it.hand.exposed and (hand.it.self_drawn or by_the_back)


def _all_terminals(hand: Laid) -> bool:
    honour_pair = hand.it.rules.on("play.terminals_with_honour_pair")
    terminal_pongs = sum(tile.is_terminal for tile in hand.pongs)
    return terminal_pongs == 4 and hand.no_simples and (honour_pair or "z" not in hand.suits)


# Each gives how many times it counts.
PATTERNS: dict[str, Callable[[Laid], int]] = {
    "self_drawn": lambda hand: hand.it.self_drawn,
    "seat_wind": lambda hand: hand.it.seat_wind in hand.pongs,
    "round_wind": lambda hand: hand.it.round_wind in hand.pongs,
    "dragon_pong": lambda hand: hand.pongs_of(DRAGONS),
    "own_flower": lambda hand: hand.has_own(FLOWERS[:4]),
    "own_season": lambda hand: hand.has_own(FLOWERS[4:]),
    "no_flowers": lambda hand: hand.it.flowers == 0,
    "all_flowers": lambda hand: set(FLOWERS[:4]) <= set(hand.it.hand.garden),
    "all_seasons": lambda hand: set(FLOWERS[4:]) <= set(hand.it.hand.garden),
    "concealed": lambda hand: not hand.it.hand.exposed,
    "all_chows": lambda hand: hand.chows == 4,
    "all_pongs": lambda hand: len(hand.pongs) == 4,
    "mixed_terminals": lambda hand: len(hand.pongs) == 4 and hand.no_simples,
    "mixed_one_suit": lambda hand: len(hand.suits) == 2 and "z" in hand.suits,
    "pure_one_suit": lambda hand: len(hand.suits) == 1 and "z" not in hand.suits,
    "seven_pairs": lambda hand: len(hand.reading.pairs) == 7,
    "small_dragons": lambda hand: hand.pongs_of(DRAGONS) == 2 and hand.back_is(DRAGONS),
    "great_dragons": lambda hand: hand.pongs_of(DRAGONS) == 3,
    "small_winds": lambda hand: hand.pongs_of(WINDS) == 3 and hand.back_is(WINDS),
    "thirteen_orphans": lambda hand: bool(hand.reading.orphans),
    "nine_gates": _nine_gates,
    "four_concealed_pongs": _four_concealed_pongs,
    "all_honours": lambda hand: hand.suits == {"z"},
    "all_terminals": _all_terminals,
    "great_winds": lambda hand: hand.pongs_of(WINDS) == 4,
    "four_kongs": lambda hand: hand.it.hand.kongs == 4,
}


def patterns_of(it: Situation, reading: Reading, finished: Group | None) -> tuple[str, ...]:
    sets = [*reading.sets, *(meld.tiles for meld in it.hand.melds)]
    pongs = [group[0] for group in sets if group[0] == group[1]]
    suits = {tile.suit for tile in it.hand.in_play}
    hand = Laid(it, reading, finished, pongs, len(sets) - len(pongs), suits)
    names = [name for name, times in PATTERNS.items() for _ in range(times(hand))]
    names += [flag for flag in HONG_KONG_FLAGS if flag in it.flags]
    # A pattern that the table has switched off replaces nothing.
    counted = [name for name in names if it.rules.on(f"faan.{name}")]
    replaced = {other for name in counted for other in REPLACES.get(name, ())}
    return tuple(name for name in names if name not in replaced)
