"""The events that change who sits where."""

import unicodedata
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from companion.errors import IllegalError, InputError, shown
from companion.fields import as_text
from companion.ledger.model.events import LONGEST_NAME, Leave, Move, Rename, Seating, Sit, Swap
from companion.ledger.model.night import Entry
from companion.ledger.model.people import key_for_newcomer, key_of_absentee, usual_key
from companion.ledger.model.state import State
from companion.ledger.playback import pot
from companion.messages import say
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import require_players


def read_name(value: object, what: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", as_text(value, what, LONGEST_NAME)).split())
    if not name or any(unicodedata.category(letter) == "Cc" for letter in name):
        raise InputError(
            say(
                "ledger.bad_name",
                "{name} cannot be a name: each player needs one in letters.",
                name=shown(value),
            )
        )
    return name


def read_players(by_seat: Sequence[object], rules: HouseRules) -> tuple[tuple[str, ...], Seating]:
    """Returns the names and the seats of a new table. None is an empty seat."""
    names: list[str] = []
    seats: dict[int, int | None] = {}
    for seat, typed in enumerate(by_seat):
        if typed is None:
            continue
        unnamed = isinstance(typed, str) and not typed.strip()
        if unnamed and rules.for_money:
            raise InputError(
                say("ledger.names_needed", "Where there is money, each player needs a name.")
            )
        seats[seat] = len(names)
        names.append("" if unnamed else read_name(typed, "players"))
    named = [name.casefold() for name in names if name]
    if len(set(named)) < len(named):
        raise InputError(say("ledger.same_names", "The players need different names."))
    require_players(rules, len(names))
    return tuple(names), reseated((None, None, None, None), seats)


def reseated(seats: Seating, changes: Mapping[int, int | None]) -> Seating:
    first, second, third, fourth = (changes.get(seat, seats[seat]) for seat in range(4))
    return first, second, third, fourth


def _require_empty(state: State, seat: int) -> None:
    there = state.seats[seat]
    if there is not None:
        raise IllegalError(
            say("ledger.seat_taken", "{name} has that seat now.", name=state.name(there))
        )


def swap(entry: Entry, event: Swap) -> None:
    state = entry.after
    if event.player == event.other:
        raise IllegalError(say("ledger.swap_alone", "Pick two different seats to swap."))
    first = state.seat_of(event.player, state.seats)
    second = state.seat_of(event.other, state.seats)
    state.seats = reseated(state.seats, {first: event.other, second: event.player})
    if entry.source.markers_stay:
        pot.exchange(state, event.player, event.other)


def move(entry: Entry, event: Move) -> None:
    state = entry.after
    _require_empty(state, event.seat)
    vacated = state.seat_of(event.player, state.seats)
    state.seats = reseated(state.seats, {vacated: None, event.seat: event.player})


def _never_came(entry: Entry, person: int) -> bool:
    """Refunds tonight's ante if a player leaves before any play. True if play had not begun.

    Play again seats last week's players, who may not have come. What they kept in the pot from last
    week stays theirs, with their markers.
    """
    state = entry.after
    if state.opening_antes is None:
        return False
    paid = min(state.opening_antes.get(person, 0), state.antes.get(person, 0))
    if paid:
        pot.take_back_ante(entry, person, paid)
    state.opening_antes = {**state.opening_antes, person: 0}
    return True


def sit(entry: Entry, event: Sit) -> None:
    state, newcomer = entry.after, event.player
    if newcomer is None:
        raise InputError(say("ledger.no_number", "A newcomer needs a player number."))
    if newcomer in state.seats:
        raise IllegalError(
            say(
                "ledger.already_seated",
                "{name} is already at the table. Swap seats instead.",
                name=event.name,
            )
        )
    if newcomer not in state.names:
        key = key_for_newcomer(event.name, state.keys.values(), state.absent)
        state.keys = {**state.keys, newcomer: key}
    state.names = {newcomer: event.name, **state.names}
    heirs = {leaver: heir for leaver, heir in state.hand.heirs.items() if leaver != newcomer}
    state.hand = replace(state.hand, heirs=heirs)  # somebody who is back holds their own markers
    if event.replaces is None:
        _require_empty(state, event.seat)
        state.seats = reseated(state.seats, {event.seat: newcomer})
        pot.ante(entry, [newcomer])
        return
    state.seats = reseated(state.seats, {state.seat_of(event.replaces, state.seats): newcomer})
    if _never_came(entry, event.replaces):
        pot.ante(entry, [newcomer])
        return
    pot.hand_on(state, event.replaces, newcomer)
    heirs = {event.replaces: newcomer}
    for leaver, heir in state.hand.heirs.items():
        heirs[leaver] = newcomer if heir == event.replaces else heir
    state.hand = replace(state.hand, heirs=heirs)


def leave(entry: Entry, event: Leave) -> None:
    """Empties their seat. Their ante stays in the pot, and is theirs if the antes go back."""
    state = entry.after
    state.seats = reseated(state.seats, {state.seat_of(event.player, state.seats): None})
    require_players(state.rules, len(state.seated))
    _never_came(entry, event.player)


def rename(entry: Entry, event: Rename) -> None:
    """Changes a name. They stay the same person, unless it is an absent regular's name."""
    state = entry.after
    for person, name in state.names.items():
        if person != event.player and name.casefold() == event.name.casefold():
            raise IllegalError(
                say("ledger.name_taken", "Somebody is called {name} already.", name=name)
            )
    state.require_in_night(event.player, state.seats)
    state.names = {**state.names, event.player: event.name}
    absentee = key_of_absentee(event.name, state.keys.values(), state.absent)
    if entry.format < 3:  # it knew people by name alone, and its seasons stay as they were
        state.keys = {**state.keys, event.player: usual_key(event.name, event.player)}
    elif absentee and not state.carried_over:
        if state.handed_over.get(event.player):  # their debts are somebody else's
            raise IllegalError(
                say("ledger.name_taken", "Somebody is called {name} already.", name=event.name)
            )
        state.keys = {**state.keys, event.player: absentee}
