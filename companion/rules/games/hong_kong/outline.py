"""A Hong Kong hand reduced to the facts that its patterns ask about."""

from collections import Counter
from typing import Literal

from msgspec import Struct

from companion.rules.games.situation import Situation
from companion.rules.hand.shapes import Decomposition
from companion.rules.hand.tile_counts import Tiles, is_chow
from companion.tiles import DRAGONS, WINDS, Tile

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


def _class_of(tile: Tile) -> TileClass:
    if tile in DRAGONS:
        return "dragon"
    if tile in WINDS:
        return "wind"
    return "terminal" if tile.is_terminal else "simple"


def outline_of(situation: Situation, reading: Decomposition, finished: Tiles | None) -> Outline:
    """Outlines one reading. `finished` is the group that the winning tile finished, if known."""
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
