"""The same group's next night: its rules, seats and tile set, and what the last one hands on."""

from msgspec.structs import replace

from companion.ledger.model.events import CarryOver, Transfer
from companion.ledger.model.night import Night
from companion.ledger.model.records import FORMAT, CarriedOver, Header
from companion.ledger.playback.apply_seating import reseated
from companion.ledger.reports.settle_up import received


def next_header(night: Night, carried: CarryOver, group: str) -> Header:
    """Whoever has left comes along by name if they have a debt, a marker or money in the pot."""
    state = night.state
    antes, markers = (state.antes, state.markers) if carried.pot else ({}, {})
    involved = [*state.seated, *antes, *markers, *received(carried.tab)]
    people = [account for account in dict.fromkeys(involved) if account >= 0]
    number = {person: place for place, person in enumerate(people)}
    brought = CarriedOver(
        {number[person]: cents for person, cents in antes.items()},
        {number[person]: count for person, count in markers.items() if count},
        tuple(
            Transfer(
                number.get(one.payer, one.payer), number.get(one.receiver, one.receiver), one.cents
            )
            for one in carried.tab
        ),
    )
    seats = {seat: number[person] for seat, person in enumerate(state.seats) if person is not None}
    header = Header(
        FORMAT,
        tuple(night.typed_name(person) for person in people),
        reseated((None, None, None, None), seats),
        state.rules.in_full(),
        night.header.settle,
        name=night.header.name,
        tile_set=night.header.tile_set,
        group=group,
        id=carried.night_id,
    )
    return header if brought == CarriedOver() else replace(header, brought=brought)
