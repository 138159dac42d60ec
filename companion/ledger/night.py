"""A night as replay leaves it. Nothing here is stored: it is all derived from the events."""

from collections import Counter
from dataclasses import dataclass, field

from companion.fields import Json
from companion.ledger.events import POT
from companion.rules.house.rules import HouseRules
from companion.rules.referee.table_money import MOST_DRAWS
from companion.rules.seats import Payments
from companion.tiles import WINDS, Tile

Amounts = dict[int, int]  # by account; always sums to zero


@dataclass(frozen=True)
class Part:
    """One reason that money moved."""

    words: str
    amounts: Amounts


@dataclass
class Entry:
    line: int
    event: Json  # as corrected, if it was
    words: str
    hand: int
    people: tuple[int, ...]  # who sat in each seat
    parts: list[Part] = field(default_factory=list)
    wins: list[Json] = field(default_factory=list)
    frozen: Json = field(default_factory=dict)  # fields to store, so that it is never repriced
    later_agreed: list[Json] = field(default_factory=list)  # from entries that repriced this one
    played_with: Json = field(default_factory=dict)  # the rules and facts that it was entered under
    contradiction: str = ""  # replay lets it pass; a live table refuses it
    priced_afresh: bool = False
    voided_by: int | None = None
    corrected_by: int | None = None
    paid: bool = False

    @property
    def amounts(self) -> Amounts:
        total: Counter[int] = Counter()
        for part in self.parts:
            total.update(part.amounts)
        return {account: cents for account, cents in total.items() if cents}


@dataclass
class ThisHand:
    doubles: bool = False
    joker: Tile | None = None
    gardens: dict[int, int] = field(default_factory=dict)  # a seat that is absent is unknown
    opened: set[int] = field(default_factory=set)
    thresholds: set[tuple[int, str]] = field(default_factory=set)
    dead: set[int] = field(default_factory=set)
    declared: Counter[tuple[int, str]] = field(default_factory=Counter)


@dataclass
class Night:
    rules: HouseRules
    players: list[str]
    cash: bool
    rules_line: int = 1
    terms: dict[str, int] = field(default_factory=dict)  # the ante, the shutout and the target
    seats: tuple[int, ...] = (0, 1, 2, 3)
    balances: Counter[int] = field(default_factory=Counter)
    handed_over: Counter[int] = field(default_factory=Counter)
    antes: list[int] = field(default_factory=lambda: [0] * 4)
    markers: list[int] = field(default_factory=lambda: [0] * 4)
    mano: int | None = None
    first_dealer: int = 0
    rounds: int = 0
    draws: int = 0
    hand_number: int = 1
    hand: ThisHand = field(default_factory=ThisHand)
    ended: str | None = None
    entries: list[Entry] = field(default_factory=list)
    chart: list[list[int]] = field(default_factory=list)  # balances after each hand

    @property
    def round_wind(self) -> Tile:
        return WINDS[self.rounds % 4]

    @property
    def seat_names(self) -> list[str]:
        return [self.players[person] for person in self.seats]

    @property
    def standings(self) -> list[int]:
        return [self.balances[person] for person in range(len(self.players))]

    @property
    def owed(self) -> Amounts:
        """What each account has still to receive. At a cash table coins have moved already."""
        accounts = () if self.cash else (*range(len(self.players)), POT)
        return {account: self.balances[account] - self.handed_over[account] for account in accounts}

    @property
    def facts(self) -> Json:
        """What the table knows about this hand, as fields of a check request."""
        if self.rules.game.has_rounds:
            draws = min(self.draws, MOST_DRAWS) * self.rules.on("paying.double_after_draw")
            return {"dealer": self.mano or 0, "round_wind": self.round_wind, "draws": draws}
        joker = self.hand.joker if self.rules.uses_jokers else None
        return {"joker": joker, "flags": ["doubles"] * self.hand.doubles}

    def name(self, account: int) -> str:
        return "the pot" if account == POT else self.players[account]

    def book(self, entry: Entry, words: str, payments: Payments) -> None:
        """Books what each seat gains. The pot takes or gives the difference."""
        amounts = dict(zip((*self.seats, POT), (*payments, -sum(payments)), strict=True))
        if any(payments):
            entry.parts.append(Part(words, {key: cents for key, cents in amounts.items() if cents}))
            self.balances.update(amounts)

    def totals(self) -> Json:
        return {"balances": self.standings, "pot": self.balances[POT], "markers": self.markers}
