"""Adds up a club's evening across its tables: who sits where now, and each person's wins.

A club keeps no list of members, so a name, in any case, is one person at every table.
No money is shown, whatever a table plays for.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from msgspec import Struct

from companion.ledger.model.events import Ending, Sit
from companion.ledger.model.night import Night
from companion.messages import Message, listed, say
from companion.service.club.clock import is_recent, last_entry_time, parse_time


class EveningTable(Struct):
    name: Message
    hand: int
    players: list[Message]  # without those who have since sat down at another table


class EveningPerson(Struct):
    name: Message
    wins: int


class Evening(Struct):
    tables: list[EveningTable]  # those in play, the oldest first
    people: list[EveningPerson]  # the most wins first
    notes: list[Message]  # for the host, about names that may be two people


@dataclass(frozen=True, eq=False)
class ClubNight:
    name: Message  # "Table 3"
    night: Night
    in_play: bool


@dataclass(frozen=True)
class _Seat:
    table: ClubNight
    person: int
    since: datetime


@dataclass
class _Attendee:
    name: Message
    wins: int = 0
    seats: list[_Seat] = field(default_factory=list)  # at tables in play, the latest taken last


def _seated_since(night: Night, person: int) -> datetime:
    for entry in reversed(night.timeline):
        if isinstance(entry.event, Sit) and entry.event.player == person:
            return parse_time(entry.line.at)
    return parse_time(night.header.at)


class _Attendance:
    """Everybody who played this evening."""

    def __init__(self) -> None:
        self.people: dict[object, _Attendee] = {}

    def _attendee(self, table: ClubNight, person: int) -> _Attendee:
        name = table.night.name(person)
        if typed := table.night.typed_name(person):
            return self.people.setdefault(typed.casefold(), _Attendee(name))
        # "Player 2" is somebody else at every table.
        name = say("club.unnamed_at", "{name}, {table}", name=name, table=table.name)
        return self.people.setdefault((table, person), _Attendee(name))

    def add(self, table: ClubNight) -> None:
        night = table.night
        for entry in night.timeline:
            if isinstance(entry.event, Ending) and is_recent(entry.line.at):
                winners = {win.player for win in entry.wins}
                for person in entry.playing:
                    self._attendee(table, person).wins += person in winners
        for person in night.state.seated if table.in_play else ():
            seats = self._attendee(table, person).seats
            seats.append(_Seat(table, person, _seated_since(night, person)))
            seats.sort(key=lambda seat: seat.since)


def _seats_in_use(attendee: _Attendee) -> list[_Seat]:
    """Returns the latest seat taken, and any earlier one whose table has played on since.

    Somebody who walks to another table seldom tells the old one, so there may be several.
    """
    if not attendee.seats:
        return []
    *earlier, latest = attendee.seats
    played_on = [
        seat for seat in earlier if parse_time(last_entry_time(seat.table.night)) > latest.since
    ]
    return [*played_on, latest]


def _two_places(name: Message, seats: list[_Seat]) -> Message:
    return say(
        "club.two_places",
        "{name} is seated at {tables}. If those are different people, rename one under Seats.",
        name=name,
        tables=listed([seat.table.name for seat in seats]),
    )


def add_up_evening(tables: Iterable[ClubNight]) -> Evening:
    """Returns the evening of these nights, which come the oldest first."""
    attendance = _Attendance()
    seated: dict[ClubNight, set[int]] = {}
    for table in tables:
        attendance.add(table)
        seated[table] = set()

    evening = Evening([], [], [])
    for attendee in attendance.people.values():
        seats = _seats_in_use(attendee)
        for seat in seats:
            seated[seat.table].add(seat.person)
        if len(seats) > 1:
            evening.notes.append(_two_places(attendee.name, seats))
        evening.people.append(EveningPerson(attendee.name, attendee.wins))
    evening.people.sort(key=lambda person: (-person.wins, str(person.name).casefold()))

    for table, people in seated.items():
        state = table.night.state
        if names := [table.night.name(person) for person in state.seated if person in people]:
            evening.tables.append(EveningTable(table.name, state.hand_number, names))
    return evening
