"""Converts a request whose events name seats, using the seating that its author saw."""

from collections.abc import Sequence

from companion.errors import InputError
from companion.ledger.format_1.amounts import read_amounts, typed_override
from companion.ledger.format_1.seat_events import SeatEvent, SeatReader, seat_event
from companion.ledger.model import events
from companion.ledger.model.night import Night
from companion.ledger.model.state import State
from companion.ledger.posting.drafts import Draft
from companion.ledger.posting.post_entries import number_for
from companion.messages import say
from companion.rules.house.parse import read_rules


def _draft(source: SeatEvent, reader: SeatReader) -> tuple[events.Ordinary, Draft]:
    """Reads one event. Typed amounts are kept, and those copied from a night file are ignored."""
    event, amounts = reader.ordinary(source), read_amounts(source.fields)
    override = typed_override(amounts, source)
    if override is None and amounts.given is None and (amounts.sums or amounts.wins):
        raise InputError(
            say("ledger.agreed_needs", 'To override an entry, "agreed" needs "payments".')
        )
    return event, Draft(event, source.note, override)


def read_drafts(sources: Sequence[object], night: Night, saw: State) -> list[Draft]:
    newcomers: list[str] = []

    def number(name: str) -> int:
        person = number_for(night, name)
        if person in night.roster:
            return person
        if name.casefold() not in newcomers:
            newcomers.append(name.casefold())
        return person + newcomers.index(name.casefold())

    def reader_at(seats: events.Seating) -> SeatReader:
        presets = {saw.rules.preset.id: saw.rules.preset}
        return SeatReader(seats, saw.rules, lambda source: read_rules(source, presets), number)

    reader, drafts = reader_at(saw.seats), []
    for source in map(seat_event, sources):
        if source.kind == "void":
            drafts.append(Draft(events.Void(source.target), source.note))
        elif source.kind == "correct":
            known = source.target <= night.revision
            seats = night.entry(source.target).seats if known else saw.seats
            event, draft = _draft(source.inner, reader_at(seats))
            corrected = events.Correct(source.target, event)
            drafts.append(Draft(corrected, draft.note or source.note, draft.override))
        else:
            event, draft = _draft(source, reader)
            reader.follow(event)
            drafts.append(draft)
    return drafts
