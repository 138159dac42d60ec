"""Turns the lines of a format 1 night into format 2's, with every amount as it was agreed."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace

from companion.errors import TooLargeError
from companion.fields import Fields, as_choice
from companion.ledger.format_1.amounts import Amounts, read_amounts, terms_with, typed_override
from companion.ledger.format_1.presets import released_presets
from companion.ledger.format_1.seat_events import SeatEvent, SeatReader, read_transfers, seat_event
from companion.ledger.format_1.stored_amounts import ENDS_HAND, TableAsItWas, says_doubles
from companion.ledger.model import events
from companion.ledger.model.events import MOST_ENTRIES, MOST_PLAYERS
from companion.ledger.model.night import LineError, blamed_on
from companion.ledger.model.records import Header, Line
from companion.ledger.playback.apply_seating import read_name, read_players
from companion.ledger.playback.pot import terms_of
from companion.ledger.playback.timeline import resolve_amendments
from companion.messages import say
from companion.rules.house.parse import read_rules
from companion.rules.house.rules import HouseRules

UPGRADED_TO = 2  # later formats give a few events another meaning
HEADER_FIELDS = ("format", "rules", "players", "settle", "at", "id", "agreed")


@lru_cache(maxsize=64)
def _named_rules(name: str) -> HouseRules:
    return read_rules(name, released_presets())


def released_rules(source: object) -> HouseRules:
    if isinstance(source, str):
        return _named_rules(source)
    return read_rules(source, released_presets())


def read_header(fields: Fields, rules: HouseRules) -> Header:
    """Reads a format 1 first line, which is also the request that starts a table."""
    fields.only(HEADER_FIELDS)
    typed = fields.many("players", 4)
    named = [None if name is None else read_name(name, "players") for name in typed]
    players, seats = read_players(named, rules)
    cash = (
        fields.has("settle")
        and as_choice(fields.need("settle"), "settle", ("tab", "cash")) == "cash"
    )
    return Header(
        UPGRADED_TO,
        players,
        seats,
        rules.in_full(),
        "cash" if cash else "tab",
        id=fields.text("id") if fields.has("id") else "",
        at=fields.text("at") if fields.has("at") else "",
        terms=terms_with(read_amounts(fields).terms, terms_of(rules, rules)),
    )


class _Upgrade:
    def __init__(self, header: Header, rules: HouseRules, sources: dict[int, SeatEvent]) -> None:
        self._sources = sources
        self._inner: dict[int, SeatEvent] = {}
        self._corrections: dict[int, list[int]] = defaultdict(list)
        self._repriced: dict[int, list[Amounts]] = defaultdict(list)
        amendments = []
        for number, source in sources.items():
            with blamed_on(number):
                self._note_repricings(source)
                if source.kind in ("void", "correct"):
                    amendments.append((number, source.target, source.kind == "void"))
                if source.kind == "correct":
                    self._inner[number] = source.inner
                    self._corrections[source.target].append(number)
        self._voided, self._corrected = resolve_amendments(amendments)
        self._names = [name.casefold() for name in header.players]
        reader = SeatReader(header.seats, rules, released_rules, self._number_for)
        self._table = TableAsItWas(reader, self._look_ahead())
        self._lines: dict[int, Line] = {}

    def _note_repricings(self, source: SeatEvent) -> None:
        for item in source.fields.many("repriced", MOST_ENTRIES):
            fields = Fields(item, say("ledger.a_repricing", "A repricing"))
            fields.need("agreed")
            self._repriced[fields.whole("line", 1, MOST_ENTRIES)].append(read_amounts(fields))

    def _held_by(self, number: int) -> int:
        return self._corrected.get(number, number)

    def _event_in(self, number: int) -> SeatEvent:
        return self._inner.get(number) or self._sources[number]

    def _look_ahead(self) -> set[int]:
        """Numbers the newcomers, ahead of any who were undone, and returns the doubled hands."""
        doubled, hand = set(), 1
        for number, source in self._sources.items():
            if number in self._voided or source.kind in ("void", "correct"):
                continue
            with blamed_on(self._held_by(number)):
                source = self._event_in(self._held_by(number))
                if source.kind == "sit":
                    self._number_for(read_name(source.fields.need("name")))
                if says_doubles(source):
                    doubled.add(hand)
            if source.kind in ENDS_HAND:
                hand += 1
        return doubled

    def _number_for(self, name: str) -> int:
        if name.casefold() not in self._names:
            if len(self._names) >= MOST_PLAYERS:
                raise TooLargeError(
                    say(
                        "ledger.most_players",
                        "A night has {most} players at most.",
                        most=MOST_PLAYERS,
                    )
                )
            self._names.append(name.casefold())
        return self._names.index(name.casefold())

    def _stamped(self, number: int, event: events.AnyEvent) -> Line:
        source = self._sources[number]
        moves = read_transfers(source.fields, "moves")
        stamps = source.text("id"), source.text("at"), source.text("by"), source.note
        return Line(
            event, self._table.hand, number - 1, self._table.reader.seats, *stamps, moves=moves
        )

    def _ordinary(self, number: int) -> None:
        """Reads an entry and each correction of it, against the table as it stood at the entry."""
        table, standing = self._table, None
        for holder in (number, *self._corrections[number]):
            with blamed_on(holder):
                source = self._event_in(holder)
                event, amounts = table.reader.ordinary(source), read_amounts(source.fields)
                line = self._stamped(
                    holder, event if holder == number else events.Correct(number, event)
                )
                line = replace(
                    line, note=source.note or line.note, override=typed_override(amounts, source)
                )
                if isinstance(event, events.Swap):
                    line = replace(line, markers_stay=True)
                if isinstance(event, events.ChangeRules):
                    usual = terms_of(released_rules(event.rules), table.rules)
                    line = replace(line, terms=terms_with(amounts.terms, usual))
                if holder == self._held_by(number) and number not in self._voided:
                    agreed = table.agreed(event, source, [amounts, *self._repriced[holder]])
                    line, standing = replace(line, agreed=agreed), (event, agreed, holder)
                self._lines[holder] = line
        if standing:
            table.follow(*standing)

    def lines(self) -> list[Line]:
        for number, source in self._sources.items():
            if source.kind == "void":
                with blamed_on(number):
                    self._lines[number] = self._stamped(number, events.Void(source.target))
            elif source.kind != "correct":
                self._ordinary(number)
            elif number not in self._lines:
                raise LineError(
                    number,
                    say(
                        "ledger.correct_itself",
                        "Correct the entry itself, not its void or correction.",
                    ),
                )
        return [self._lines[number] for number in self._sources]


def upgraded(first: Fields, rest: Sequence[object]) -> tuple[Header, list[Line]]:
    with blamed_on(1):
        rules = released_rules(first.need("rules"))
        header = read_header(first, rules)
    sources = {}
    for number, source in enumerate(rest, 2):
        with blamed_on(number):
            sources[number] = seat_event(source)
    return header, _Upgrade(header, rules, sources).lines()
