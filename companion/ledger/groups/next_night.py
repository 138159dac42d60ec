"""Builds the header of a group's next night: its rules, seats, and carried-over debts and pot."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from companion.errors import TooLargeError
from companion.ledger.groups import handoff
from companion.ledger.model.events import MOST_PLAYERS, POT, Counted, Seating, Transfer
from companion.ledger.model.night import Night
from companion.ledger.model.people import key_for_newcomer, usual_key
from companion.ledger.model.records import FORMAT, CarriedOver, Follows, Header
from companion.ledger.model.state import difference, plus
from companion.ledger.playback.apply_seating import read_players, reseated
from companion.ledger.reports.settle_up import fewest_transfers, received
from companion.messages import say

MOST_EARLIER = 12  # nights that a first line names, each of which lengthens its link
MOST_ABSENT = MOST_PLAYERS


@dataclass(frozen=True)
class _Person:
    key: str
    name: str


def _newcomer(night: Night, name: str, seat: int, taken: list[_Person]) -> _Person:
    """Returns who a name is: somebody from the last night, an absent regular, or somebody new."""
    state = night.state
    if not name:
        return _Person(usual_key("", seat), "")
    for person in night.people:
        if night.typed_name(person).casefold() == name.casefold():
            return _Person(night.key(person), name)
    here = [*map(night.key, night.people), *(person.key for person in taken)]
    return _Person(key_for_newcomer(name, here, state.absent), name)


def _seated(night: Night, names: Sequence[str | None] | None) -> tuple[list[_Person], Seating]:
    state = night.state
    if names is None:
        people = [_Person(night.key(one), night.typed_name(one)) for one in state.seated]
        seats = {state.seats.index(one): place for place, one in enumerate(state.seated)}
        return people, reseated((None, None, None, None), seats)
    typed, seating = read_players(names, state.rules)
    people = []
    for place, name in enumerate(typed):
        people.append(_newcomer(night, name, seating.index(place), people))
    return people, seating


def coins_to_hand_back(night: Night) -> tuple[Transfer, ...]:
    """Returns the coins in a cash table's pot, as they go back to the players."""
    state = night.state
    if not state.cash or state.ended:
        return ()
    return fewest_transfers({**state.antes, POT: -sum(state.antes.values())})


def next_header(
    night: Night,
    names: Sequence[str | None] | None,
    tab: Sequence[Transfer] = (),
    keeps_pot: bool = False,
    handed_back: Sequence[Transfer] = (),
) -> Header:
    """Returns the next night's players, rules and money. With no `names`, the seats stay.

    Whoever is not seated comes along by name if they have a debt, a marker or money in the pot.
    """
    state = night.state
    antes, markers = (state.antes, state.markers) if keeps_pot else ({}, {})
    markers = {person: count for person, count in markers.items() if count}
    holder = [state.pot_holder] if keeps_pot and state.pot_holder is not None else []
    people, seats = _seated(night, names)
    number = {POT: POT}
    for person in (*antes, *markers, *received([*tab, *handed_back]), *holder):
        if person not in number:
            keys = [one.key for one in people]
            if night.key(person) not in keys:
                people.append(_Person(night.key(person), night.typed_name(person)))
            number[person] = [one.key for one in people].index(night.key(person))

    if len(people) > MOST_PLAYERS:
        raise TooLargeError(
            say("ledger.most_players", "A night has {most} players at most.", most=MOST_PLAYERS)
        )

    def renumbered(transfers: Sequence[Transfer]) -> tuple[Transfer, ...]:
        return tuple(Transfer(number[t.payer], number[t.receiver], t.cents) for t in transfers)

    brought = CarriedOver(
        {number[person]: cents for person, cents in antes.items()},
        {number[person]: count for person, count in markers.items()},
        renumbered(tab),
        number[holder[0]] if holder else None,
        renumbered(handed_back),
    )
    regulars = {**state.absent, **{night.key(one): night.typed_name(one) for one in night.people}}
    here = {person.key for person in people}
    absent = [(key, name) for key, name in regulars.items() if name and key not in here]
    return Header(
        FORMAT,
        tuple(person.name for person in people),
        seats,
        state.rules.in_full(),
        night.header.settle,
        name=night.header.name,
        tile_set=night.header.tile_set,
        brought=None if brought == CarriedOver() else brought,
        keys={n: one.key for n, one in enumerate(people) if one.key != usual_key(one.name, n)},
        absent=dict(absent[-MOST_ABSENT:]),
        same_people=state.same_people,
        same_groups=state.same_groups,
    )


def following(
    header: Header, night: Night, earlier: Sequence[str], tab: Sequence[Transfer], keeps_pot: bool
) -> Header:
    """Links a next night's header to the ended `night`, whose identity is first in `earlier`."""
    state, so_far = night.state, handoff.handed_on(night)
    kept_antes = state.antes if keeps_pot else {}
    counted = Counted(
        so_far.requests,
        handoff.without_zeros(plus(so_far.cents, handoff.by_key(night, received(tab)))),
        handoff.without_zeros(plus(so_far.antes, handoff.by_key(night, kept_antes))),
    )
    follows = Follows(
        earlier=tuple(earlier[:MOST_EARLIER]),
        first=night.header.follows.first if night.header.follows else earlier[-1],
        at=night.header.at,
        ended=state.ended or "return",
        counted=counted,
        standings=handoff.standings_hash(night),
        left=handoff.by_key(night, difference(state.owed, received(tab))),
    )
    return replace(header, follows=follows, late=dict(state.late))
