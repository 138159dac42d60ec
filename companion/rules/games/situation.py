"""Everything about a called Mahjong, once it has been read and checked."""

from msgspec import Struct

from companion.rules.bonus import Bonus
from companion.rules.games.table_rules import TableRules
from companion.rules.hand.hand import Hand
from companion.tiles import WINDS, Tile

MOST_DRAWS = 20


class Situation(Struct, frozen=True, kw_only=True):
    rules: TableRules
    hand: Hand  # empty when the table ticks ambitions or counts the faan
    winner: int | None
    discarder: int | None
    self_drawn: bool  # False with no discarder means that nobody has said yet
    joker: Tile | None
    flowers: int | None  # None is an unknown garden, which is not an empty one
    flags: frozenset[str]
    dealt: bool  # the hand won as it was dealt, and so has no winning tile
    bonuses: tuple[Bonus, ...]
    dealer: int
    round_wind: Tile
    draws: int  # drawn hands since the last win
    away: frozenset[int]
    liable: int | None

    @property
    def thrown(self) -> bool:
        return self.discarder is not None

    @property
    def seats_known(self) -> bool:
        return self.winner is not None and (self.thrown or self.self_drawn)

    @property
    def seat_wind(self) -> Tile | None:
        return None if self.winner is None else WINDS[(self.winner - self.dealer) % 4]
