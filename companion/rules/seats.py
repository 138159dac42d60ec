"""The four seats: turn order among those who play, and what each seat gains or pays."""

from collections.abc import Collection, Iterable, Sequence
from typing import Annotated

from msgspec import Meta

from companion.fields import SEATS
from companion.messages import Message, say, verbatim

Seat = Annotated[int, Meta(ge=0, le=3)]
Payments = tuple[int, int, int, int]
NOTHING: Payments = (0, 0, 0, 0)
Name = str | Message

# Away from a table the seats are named from the reader's. A sentence about YOU has its own grammar.
YOU = say("rules.seat_you", "You")
RELATIVE_NAMES = (
    YOU,
    say("rules.seat_right", "Right"),
    say("rules.seat_across", "Across"),
    say("rules.seat_left", "Left"),
)


def by_seat(amounts: Iterable[int]) -> Payments:
    """Makes four amounts, in seat order, into `Payments`."""
    first, second, third, fourth = amounts
    return first, second, third, fourth


def added(many: Iterable[Payments]) -> Payments:
    """Adds up payments, seat by seat."""
    return by_seat(map(sum, zip(NOTHING, *many, strict=True)))


def seats_playing(away: Collection[int] = ()) -> list[int]:
    """Lists the seats that are not away."""
    return [seat for seat in SEATS if seat not in away]


def in_turn_after(seat: int, seats: Iterable[int]) -> list[int]:
    """Sorts seats into the order that they play after `seat`, which comes last."""
    return sorted(seats, key=lambda other: (other - seat - 1) % 4)


def next_seat(seat: int, away: Collection[int] = ()) -> int:
    """Returns the seat that plays after this one, passing over any that is away."""
    return in_turn_after(seat, seats_playing(away))[0]


def _seat_name(seat: int, name: Name) -> Message:
    if isinstance(name, Message):
        return name
    return verbatim(name) if name else say("rules.seat", "Seat {seat}", seat=seat)


def seat_names(names: Sequence[Name] = ()) -> list[Message]:
    """Returns what to call each seat. One that has no name goes by its number."""
    given = names if len(names) == 4 else [""] * 4
    return [_seat_name(seat, name) for seat, name in enumerate(given)]
