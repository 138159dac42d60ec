"""Picks which of a format 1 entry's stored sets of amounts applies.

A line may have several sets, each with the facts that it was priced from. To pick one, those facts
are tracked here exactly as format 1 tracked them, its mistakes about rounds included.
"""

from dataclasses import dataclass, field

from companion.fields import Json, as_key
from companion.ledger.format_1.amounts import GARDEN_SUFFIXES, Amounts, agreed_win, charges_of
from companion.ledger.format_1.seat_events import SeatEvent, SeatReader
from companion.ledger.model import events
from companion.ledger.model.records import Agreed, AgreedWin
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import MOST_DRAWS, garden_sizes, stakes_after_draws
from companion.tiles import WINDS, Tile

ENDS_HAND = ("win", "tie", "draw")
_PRICED = events.Declared | events.Bonus | events.FalseWin | events.Flowers | events.Called


def says_doubles(source: SeatEvent) -> bool:
    if source.kind not in ENDS_HAND:
        return source.kind == "doubles"
    claims = [claim for claim in source.fields.many("claims") if isinstance(claim, dict)]
    flags = [holder.get("flags") for holder in (source.fields.values, *claims)]
    return any(flags) and "doubles" in as_key(str(flags))


@dataclass
class TableAsItWas:
    reader: SeatReader
    doubled_hands: set[int]
    rules_line: int = 1
    hand: int = 1
    joker: Tile | None = None
    collected: set[tuple[int, str]] = field(default_factory=set)  # by seat
    dealer: int = 0
    first_dealer: int = 0
    rounds: int = 0
    draws: int = 0
    deal_is_known: bool = True  # not after a tie that was typed with no amounts

    @property
    def rules(self) -> HouseRules:
        return self.reader.rules

    def _given(self, event: events.Ordinary) -> Json:
        rules = self.rules
        doubles = self.hand in self.doubled_hands and rules.uses_doubles
        given: Json = {"rules": self.rules_line, "doubles": doubles}
        if not isinstance(event, events.Called | events.FalseWin):
            return given
        if not rules.game.has_rounds:
            return given | {"joker": self.joker if rules.uses_jokers else None}
        given["draws"] = min(self.draws, MOST_DRAWS) if stakes_after_draws(rules, 1) > 1 else 0
        if self.deal_is_known:
            given |= {"dealer": self.dealer, "round_wind": WINDS[self.rounds % 4]}
        return given

    def _standing(self, event: events.Ordinary, stored: list[Amounts]) -> Amounts:
        given, standing = self._given(event), Amounts()
        for amounts in stored:
            if amounts.given is None or all(amounts.given.get(key) == given[key] for key in given):
                standing.sums |= amounts.sums
                standing.wins = standing.wins if amounts.wins is None else amounts.wins
        return standing

    def _collect(self, person: int, what: str) -> bool:
        """Whether this is the first time in the hand."""
        key = self.reader.seats.index(person), what
        is_first = key not in self.collected
        self.collected.add(key)
        return is_first

    def _gardens_due(self, person: int, count: int, suffix: str = "") -> list[str]:
        reached = [key for key, size in garden_sizes(self.rules).items() if count >= size]
        return [key + suffix for key in reached if self._collect(person, key)]

    def _parts_due(self, event: events.Ordinary, wins: tuple[AgreedWin, ...]) -> list[str]:
        if isinstance(event, events.Flowers):
            opens = event.opening and self._collect(event.player, "opening")
            due = ["payments"] if opens and event.count <= 1 else []
            return due + self._gardens_due(event.player, event.count)
        due = ["payments"]
        for win, suffix in zip(wins, GARDEN_SUFFIXES, strict=False):
            if win.flowers is not None:
                due += self._gardens_due(win.player, win.flowers, suffix)
        return due

    def agreed(
        self, event: events.Ordinary, source: SeatEvent, stored: list[Amounts]
    ) -> Agreed | None:
        """Returns the stored amounts that apply, or None if the entry has to be priced."""
        if not isinstance(event, _PRICED):
            return None
        standing = self._standing(event, stored)
        wins = tuple(agreed_win(win, self.reader.seats, self.rules) for win in standing.wins or ())
        due = self._parts_due(event, wins)
        if isinstance(event, events.Called) and standing.wins is None:
            return None
        if stored[0].given is None and "payments" in stored[0].sums:  # the override pays
            return Agreed(wins=wins)
        if not all(part in standing.sums for part in due):
            return None
        if isinstance(event, events.Tie):
            due.append("penalties")
        sums = {part: standing.sums[part] for part in due if part in standing.sums}
        return Agreed(charges=charges_of(sums, source), wins=wins)

    def _pass_the_deal(self, event: events.Called, agreed: Agreed | None) -> None:
        seats = self.reader.seats
        if not self.rules.game.has_rounds:
            self.dealer = 0
            return
        if agreed:
            winners = [win.player for win in agreed.wins]
        elif isinstance(event, events.Win):
            winners = [event.winner]
        else:
            winners, self.deal_is_known = [], False
        if event.dealer is not None:
            self.dealer = seats.index(event.dealer)
        if self.hand == 1:
            self.first_dealer = self.dealer
        if event.round_wind:
            self.rounds += (event.round_wind.number - 1 - self.rounds) % 4
        if seats[self.dealer] not in winners:
            self.dealer = (self.dealer + 1) % 4
            if self.dealer == self.first_dealer:
                self.rounds += 1

    def follow(self, event: events.Ordinary, agreed: Agreed | None, held_by: int) -> None:
        if isinstance(event, events.Joker):
            self.joker = event.tile
        elif isinstance(event, events.Mano):
            self.dealer = self.reader.seats.index(event.player)
            if self.hand == 1:
                self.first_dealer = self.dealer
        elif isinstance(event, events.ChangeRules):
            self.reader.rules, self.rules_line = self.reader.read_rules(event.rules), held_by
        elif isinstance(event, events.Called):
            self._pass_the_deal(event, agreed)
            self.draws = 0
        elif isinstance(event, events.Draw):
            self.draws += 1
        if isinstance(event, events.Ending):
            self.hand, self.joker, self.collected = self.hand + 1, None, set()
        self.reader.follow(event)
