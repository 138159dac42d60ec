"""The table at one moment.

Every entry keeps the state before and after it, so a replay can start from the nearest one.
A state is copied before an entry changes it, and its dicts are replaced, never changed.
"""

from collections.abc import Mapping
from typing import Literal, TypeVar

from msgspec import Struct

from companion.errors import IllegalError
from companion.ledger.model.events import POT, CarryOver, Counted, Seating
from companion.ledger.model.records import Amounts, Deal, Terms
from companion.messages import Message, say, verbatim
from companion.rules.house.rules import HouseRules
from companion.tiles import WINDS, Tile

Key = TypeVar("Key", int, str)


class RulesFrom(Struct, frozen=True):
    line: int  # where they came into force
    version: int  # the line that holds them: a correction's, if there is one
    rules: HouseRules
    earlier: "RulesFrom | None" = None


class ThisHand(Struct, frozen=True):
    doubles: bool = False
    sitting_out: frozenset[int] = frozenset()
    joker: Tile | None = None
    gardens: Mapping[int, int] = {}  # one that is absent is unknown
    collected: frozenset[tuple[int, str]] = frozenset()  # "opening", "garden" or "big_garden"
    dead: frozenset[int] = frozenset()
    heirs: Mapping[int, int] = {}  # who took the place of each player who left during it


class JaiAlai(Struct, frozen=True):
    antes: Mapping[int, int]
    markers: Mapping[int, int]


class State(Struct):
    rule_book: RulesFrom
    seats: Seating
    names: Mapping[int, str]
    cash: bool
    terms: Terms = Terms()
    balances: Amounts = {}
    handed_over: Amounts = {}
    paid: frozenset[int] = frozenset()  # the lines that are marked paid
    antes: Mapping[int, int] = {}  # each player's money in the pot; absent until they ante
    markers: Mapping[int, int] = {}
    wins: Mapping[int, int] = {}
    last_win: int | None = None  # its line
    money_has_moved: bool = False  # other than antes
    deal: Deal = Deal()
    hand_number: int = 1
    hand: ThisHand = ThisHand()
    ended: Literal["return", "keep"] | None = None
    ended_at: int = 0
    carried_over: CarryOver | None = None
    keys: Mapping[int, str] = {}  # who each person is in the group
    absent: Mapping[str, str] = {}  # the names of the group's other people, by key
    pot_holder: int | None = None
    called_off: JaiAlai | None = None  # as it stood when the night ended with the antes back
    # In a night that follows another, until its first entry of play: the antes paid at its start.
    opening_antes: Mapping[int, int] | None = None
    late: Mapping[str, Counted] = {}  # the late money taken in so far, by the night it came from
    same_people: tuple[tuple[str, str], ...] = ()  # pairs of keys
    same_groups: tuple[str, ...] = ()
    format: int = 2  # the first line's

    @property
    def rules(self) -> HouseRules:
        return self.rule_book.rules

    @property
    def seated(self) -> list[int]:
        return [person for person in self.seats if person is not None]

    @property
    def round_wind(self) -> Tile:
        return WINDS[self.deal.rounds % 4]

    @property
    def pot(self) -> int:
        return self.balances.get(POT, 0)

    @property
    def owed(self) -> Amounts:
        """What each account has still to receive. At a cash table coins have moved already.

        If somebody holds the pot, its share is part of theirs.
        """
        if self.cash:
            return {}
        owed = difference(self.balances, self.handed_over)
        if self.pot_holder is None or POT not in owed:
            return owed
        return difference(owed, {POT: owed[POT], self.pot_holder: -owed[POT]})

    @property
    def pot_share(self) -> int:
        """What the pot has still to receive, which its holder collects."""
        return 0 if self.cash else self.pot - self.handed_over.get(POT, 0)

    def rules_seen(self, seen: int) -> RulesFrom:
        """Returns the rules in force for an author who knew of the lines up to `seen`."""
        book = self.rule_book
        while book.line > seen and book.earlier:
            book = book.earlier
        return book

    def name(self, account: int) -> Message:
        if account < 0:
            return say("ledger.the_pot", "the pot")
        if name := self.names.get(account):
            return verbatim(name)
        return say("ledger.unnamed", "Player {number}", number=account + 1)

    def require_seated(self, person: int, seats: Seating) -> None:
        if person not in seats:
            raise IllegalError(
                say("ledger.not_seated", "{name} is not at the table.", name=self.name(person))
            )

    def require_in_night(self, person: int, seats: Seating) -> None:
        """Refuses somebody who is not in these seats and has not played earlier in the night."""
        if person not in self.names:
            self.require_seated(person, seats)

    def seat_of(self, person: int, seats: Seating) -> int:
        self.require_seated(person, seats)
        return seats.index(person)


def plus(first: Mapping[Key, int], second: Mapping[Key, int]) -> dict[Key, int]:
    total = dict(first)
    for account, amount in second.items():
        total[account] = total.get(account, 0) + amount
    return total


def difference(first: Amounts, second: Amounts) -> Amounts:
    """Returns `first` minus `second`, without the accounts in which they agree."""
    change = plus(first, {account: -cents for account, cents in second.items()})
    return {account: cents for account, cents in sorted(change.items(), key=_pot_last) if cents}


def pays_off(before: Amounts, after: Amounts) -> bool:
    """Whether every debt has only stayed or shrunk towards zero."""
    for account, cents in after.items():
        earlier = before.get(account, 0)
        if not min(earlier, 0) <= cents <= max(earlier, 0):
            return False
    return True


def _pot_last(item: tuple[int, int]) -> tuple[bool, int]:
    return item[0] < 0, item[0]
