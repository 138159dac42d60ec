"""The result of replaying a night's lines. None of it is stored."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from msgspec import Struct

from companion.errors import InputError
from companion.ledger.model.events import AnyEvent, Called, Correct, Ending, Note, Seating, Void
from companion.ledger.model.people import usual_key
from companion.ledger.model.records import (
    Agreed,
    AgreedWin,
    Amounts,
    HandClosed,
    Header,
    Line,
    Terms,
)
from companion.ledger.model.state import State, plus
from companion.messages import Message, say, verbatim
from companion.rules.house.rules import HouseRules


class LineError(InputError):
    """A night cannot be played past this line."""

    def __init__(self, line: int, cause: Message) -> None:
        super().__init__(say("ledger.in_line", "Line {line}: {cause}", line=line, cause=cause))
        self.line = line
        self.cause = cause


@contextmanager
def blamed_on(line: int) -> Iterator[None]:
    """Turns an InputError into a LineError for this line."""
    try:
        yield
    except LineError:
        raise
    except InputError as error:
        raise LineError(line, error.message) from None


class Part(Struct, frozen=True):
    """One reason that money moved. Its amounts sum to zero."""

    # A charge's, or "payment", "antes", "antes_back", "top_up", "pot", "shutout" or "kept".
    reason: str
    amounts: Amounts


class Entry(Struct):
    """One line, and what became of it. It is not changed once its night has been made."""

    number: int
    line: Line
    source: Line  # the line that holds its event: a correction's, if there is one
    event: AnyEvent
    hand: int
    before: State
    after: State
    voided_by: int | None = None
    corrected_by: int | None = None
    counts: bool = False  # it is in the timeline; otherwise `before` and `after` mean nothing
    offers: tuple[Agreed, ...] = ()  # all that was ever agreed for it, the latest last
    parts: tuple[Part, ...] = ()
    agreed: Agreed | None = None
    terms: Terms | None = None
    priced_afresh: bool = False

    @property
    def seats(self) -> Seating:
        return self.line.seats

    @property
    def rules(self) -> HouseRules:
        return self.before.rules_seen(self.line.seen).rules

    @property
    def format(self) -> int:
        """The format that it was entered under, which decides what a few events mean."""
        return max(self.source.format, self.before.format)

    @property
    def wins(self) -> tuple[AgreedWin, ...]:
        return self.agreed.wins if self.agreed else ()

    @property
    def note(self) -> str:
        if isinstance(self.event, Note):
            return self.event.text
        return self.source.note or self.line.note

    @property
    def playing(self) -> list[int]:
        away = {None, *self.before.hand.sitting_out}
        if isinstance(self.event, Called):
            away.update(self.event.away)
        return [person for person in self.seats if person is not None and person not in away]

    @property
    def away_seats(self) -> list[int]:
        playing = self.playing
        return [seat for seat, person in enumerate(self.seats) if person not in playing]

    @property
    def amounts(self) -> Amounts:
        total: Amounts = {}
        for part in self.parts:
            total = plus(total, part.amounts)
        return {account: cents for account, cents in total.items() if cents}

    def book(self, reason: str, amounts: Amounts) -> None:
        moved = {account: cents for account, cents in amounts.items() if cents}
        if moved:
            self.parts += (Part(reason, moved),)
            self.after.balances = plus(self.after.balances, moved)


class HandStart(Struct, frozen=True):
    place: int  # in the timeline
    state: State
    since: int  # changes to the table after this line count in it, or in a later hand


class Night(Struct, frozen=True):
    """One revision of a night. It is never changed, so any thread may read it."""

    header: Header
    entries: list[Entry]  # by line, from line 1
    timeline: list[Entry]  # those that count, in the order in which they happened
    hands: list[HandStart]
    amendments: list[int]  # the lines that void or correct
    repriced: Mapping[int, tuple[Agreed, ...]]  # by the line that holds the event
    sequels: Mapping[int, tuple[int, HandClosed]]  # by hand, with the line that says so
    roster: Mapping[int, str]  # everybody ever named, even by an entry since undone

    @property
    def revision(self) -> int:
        return len(self.entries)

    @property
    def state(self) -> State:
        return self.timeline[-1].after

    @property
    def people(self) -> range:
        """Everybody's number. An undone newcomer is left out, unless an entry still names them."""
        if len(self.state.names) == len(self.roster):
            return range(len(self.roster))
        seated = {person for entry in self.timeline for person in entry.seats if person is not None}
        return range(max(*self.state.names, *seated) + 1)

    def entry(self, number: int) -> Entry:
        return self.entries[number - 1]

    def root_of(self, entry: Entry) -> Entry:
        """Returns the ordinary entry that a chain of voids and corrections is about."""
        while isinstance(entry.event, Void | Correct):
            entry = self.entry(entry.event.line)
        return entry

    def typed_name(self, person: int) -> str:
        """Returns a person's name, or "" if they gave none."""
        return self.state.names.get(person) or self.roster.get(person, "")

    def key(self, person: int) -> str:
        """Returns who a person is in the group, whatever they are called tonight."""
        return self.state.keys.get(person) or usual_key(self.typed_name(person), person)

    def person_with(self, key: str) -> int | None:
        return next((person for person in self.people if self.key(person) == key), None)

    def name(self, account: int) -> Message:
        typed = self.typed_name(account)
        return verbatim(typed) if typed else self.state.name(account)

    def in_hand(self, hand: int) -> Iterator[Entry]:
        """Yields the entries that count in a hand, the latest first."""
        end = self.hands[hand].place if hand < len(self.hands) else len(self.timeline)
        for place in range(end - 1, self.hands[hand - 1].place - 1, -1):
            yield self.timeline[place]

    def ending_of(self, hand: int) -> Entry | None:
        """Returns the entry that ended a hand, or None if it goes on or its win was undone."""
        if not 0 < hand < len(self.hands):
            return None
        entry = self.timeline[self.hands[hand].place - 1]
        return entry if isinstance(entry.event, Ending) else None

    def late_in(self, hand: int) -> State:
        """Returns the table just before a hand ended, or now if it goes on."""
        if hand < len(self.hands):
            return self.timeline[self.hands[hand].place - 1].before
        return self.state

    def table_for(self, entry: Entry) -> State:
        """Returns the table before an entry. For an undone one, where it would be played."""
        return entry.before if entry.counts else self.late_in(entry.hand)
