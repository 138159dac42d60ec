"""Converts an event to the JSON that names seats, for the first release's routes."""

from collections.abc import Iterable

import msgspec

from companion.fields import Json
from companion.ledger.model import events
from companion.ledger.model.events import Seating, Transfer
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.stored_rules import stored_rules

# The fields that hold a person, by their names in the released form.
_PEOPLE = {
    "player": "seat",
    "other": "other",
    "winner": "winner",
    "discarder": "discarder",
    "dealer": "dealer",
    "liable": "liable",
    "payer": "from",
    "receiver": "to",
}


def transfers_json(transfers: Iterable[Transfer]) -> list[Json]:
    return [{"from": one.payer, "to": one.receiver, "cents": one.cents} for one in transfers]


def _by_seat(record: Json, seats: Seating) -> Json:
    def seat(person: int | None) -> int | None:
        return seats.index(person) if person is not None and person in seats else None

    written: Json = {}
    for key, value in record.items():
        if key in _PEOPLE:
            written[_PEOPLE[key]] = seat(value)
        elif key in ("away", "dead"):
            written[key] = [seat(person) for person in value]
        elif key == "claims":
            written[key] = [_by_seat(claim, seats) for claim in value]
        else:
            written["event" if key == "kind" else key] = value
    return written


def _event_json(night: Night, event: events.AnyEvent, seats: Seating) -> Json:
    match event:
        case events.Declared():
            return _by_seat({"kind": event.what, "player": event.player}, seats)
        case events.Flowers():
            kind = "opening_flowers" if event.opening else "flowers"
            return _by_seat({"kind": kind, "player": event.player, "count": event.count}, seats)
        case events.Sit():
            return {"event": "sit", "seat": event.seat, "name": event.name}
        case events.ChangeRules():
            return {"event": "rules", "rules": stored_rules(event.rules).as_json()}
        case events.End():
            return {"event": "end", "pot": event.pot}
        case events.Note():
            return {"event": "note", "note": event.text}
        case events.Correct():
            inner = _event_json(night, event.event, night.entry(event.line).seats)
            return {"event": "correct", "line": event.line, "entry": inner}
    record = msgspec.to_builtins(event, enc_hook=str)
    if isinstance(event, events.HandedOver):
        record["event"], record["transfers"] = (
            record.pop("kind"),
            transfers_json(event.transfers or ()),
        )
        return dict(record)
    return _by_seat(record, seats)


def event_json(night: Night, entry: Entry) -> Json:
    if entry.number > 1:
        return _event_json(night, entry.event, entry.seats)
    header, rules = night.header, entry.rules
    return {
        "format": header.format,
        "rules": rules.as_json(),
        "players": list(header.players),
        "settle": header.settle,
        "event": "start",
    }
