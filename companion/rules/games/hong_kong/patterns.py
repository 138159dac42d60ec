"""Hong Kong patterns: each is a name and a small test of a hand's outline."""

from collections import Counter
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from companion.rules.games.situation import Situation
from companion.rules.hand.shapes import Decomposition
from companion.rules.hand.tile_counts import Tiles, is_chow
from companion.tiles import DRAGONS, FLOWERS, WINDS, Tile

FLAGGED = ("robbed_kong", "last_tile", "kong_replacement", "heavenly", "earthly")
# A pattern on the left is counted in place of those on the right.
REPLACES = {
    "all_flowers": ("own_flower",),
    "all_seasons": ("own_season",),
    "seven_pairs": ("concealed",),
    "small_dragons": ("dragon_pong",),
    "great_dragons": ("dragon_pong",),
    "small_winds": ("seat_wind", "round_wind"),
}
TileClass = Literal["simple", "terminal", "dragon", "wind"]
_NINE_GATES = Counter((1, 1, *range(1, 10), 9, 9))


class Outline(Struct, frozen=True, kw_only=True):
    """All that the patterns ask about a winning hand's sets and pair.

    A real hand has one for each reading. Ticked patterns are tried against every possible one.
    """

    chows: int = 0
    pongs: tuple[TileClass, ...] = ()
    back: TileClass | None = None  # None for Seven Pairs and Thirteen Orphans
    suits: int  # leaving honours out
    honours: bool
    seat_wind: bool = False
    round_wind: bool = False
    concealed: bool = True
    pongs_all_drawn: bool = True  # the winning discard, if any, did not finish one
    kongs: int = 0
    seven_pairs: bool = False
    orphans: bool = False
    nine_gates: bool = False
    honour_pair_is_terminal: bool = False  # the table's switch

    @property
    def only_terminals_and_honours(self) -> bool:
        return len(self.pongs) == 4 and "simple" not in (*self.pongs, self.back)


def _all_terminals(hand: Outline) -> bool:
    if hand.pongs.count("terminal") != 4 or hand.back == "simple":
        return False
    return hand.back == "terminal" or hand.honour_pair_is_terminal


def _four_concealed_pongs(hand: Outline) -> bool:
    return len(hand.pongs) == 4 and hand.concealed and hand.pongs_all_drawn


# Each gives how many times it counts.
OF_THE_SETS: dict[str, Callable[[Outline], int]] = {
    "seat_wind": lambda hand: hand.seat_wind,
    "round_wind": lambda hand: hand.round_wind,
    "dragon_pong": lambda hand: hand.pongs.count("dragon"),
    "concealed": lambda hand: hand.concealed,
    "all_chows": lambda hand: hand.chows == 4,
    "all_pongs": lambda hand: len(hand.pongs) == 4,
    "mixed_terminals": lambda hand: hand.only_terminals_and_honours,
    "mixed_one_suit": lambda hand: hand.suits == 1 and hand.honours,
    "pure_one_suit": lambda hand: hand.suits == 1 and not hand.honours,
    "seven_pairs": lambda hand: hand.seven_pairs,
    "small_dragons": lambda hand: hand.pongs.count("dragon") == 2 and hand.back == "dragon",
    "great_dragons": lambda hand: hand.pongs.count("dragon") == 3,
    "small_winds": lambda hand: hand.pongs.count("wind") == 3 and hand.back == "wind",
    "thirteen_orphans": lambda hand: hand.orphans,
    "nine_gates": lambda hand: hand.nine_gates,
    "four_concealed_pongs": _four_concealed_pongs,
    "all_honours": lambda hand: hand.suits == 0,
    "all_terminals": _all_terminals,
    "great_winds": lambda hand: hand.pongs.count("wind") == 4,
    "four_kongs": lambda hand: hand.kongs == 4,
}
# In the order that they are shown.
PATTERNS = (
    *("self_drawn", "seat_wind", "round_wind", "dragon_pong"),
    *("own_flower", "own_season", "no_flowers", "all_flowers", "all_seasons"),
    *list(OF_THE_SETS)[3:],
    *FLAGGED,
)


def _class_of(tile: Tile) -> TileClass:
    if tile in DRAGONS:
        return "dragon"
    if tile in WINDS:
        return "wind"
    return "terminal" if tile.is_terminal else "simple"


def outline_of(situation: Situation, reading: Decomposition, finished: Tiles | None) -> Outline:
    """`finished` is the group that the winning tile finished, if that is known."""
    hand = situation.hand
    sets = [*reading.sets, *(meld.tiles for meld in hand.melds)]
    pongs = [group[0] for group in sets if not is_chow(group)]
    suits = {tile.suit for tile in hand.in_play}
    finished_the_back = finished is not None and len(finished) == 2
    return Outline(
        chows=len(sets) - len(pongs),
        pongs=tuple(map(_class_of, pongs)),
        back=_class_of(reading.pairs[0][0]) if len(reading.pairs) == 1 else None,
        suits=len(suits - {"z"}),
        honours="z" in suits,
        seat_wind=situation.seat_wind in pongs,
        round_wind=situation.round_wind in pongs,
        concealed=not hand.exposed,
        pongs_all_drawn=situation.self_drawn or finished_the_back,
        kongs=hand.kongs,
        seven_pairs=len(reading.pairs) == 7,
        orphans=bool(reading.orphans),
        nine_gates=len(suits) == 1 and Counter(tile.number for tile in hand.free) >= _NINE_GATES,
        honour_pair_is_terminal=situation.rules.on("play.terminals_with_honour_pair"),
    )


def of_the_win(situation: Situation) -> list[str]:
    """The patterns that follow from how the hand was won, whatever its tiles."""
    names = sorted(situation.flags)
    if situation.self_drawn:
        names.append("self_drawn")
    if situation.flowers == 0:
        names.append("no_flowers")
    return names


def _of_the_garden(situation: Situation) -> list[str]:
    garden, wind, names = set(situation.hand.garden), situation.seat_wind, []
    for kind, four in (("flower", FLOWERS[:4]), ("season", FLOWERS[4:])):
        if wind and four[wind.number - 1] in garden:
            names.append(f"own_{kind}")
        if garden.issuperset(four):
            names.append(f"all_{kind}s")
    return names


def patterns_of(situation: Situation, outline: Outline) -> tuple[str, ...]:
    names = [*of_the_win(situation), *_of_the_garden(situation)]
    for name, times in OF_THE_SETS.items():
        names += [name] * times(outline)
    replaced: set[str] = set()
    for name in names:
        # A pattern that the table has switched off replaces nothing.
        if name in REPLACES and situation.rules.on(f"faan.{name}"):
            replaced.update(REPLACES[name])
    return tuple(sorted((name for name in names if name not in replaced), key=PATTERNS.index))
