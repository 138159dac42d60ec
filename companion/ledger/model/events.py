"""What can happen in a night. docs/formats.md describes each event.

An event names people, never chairs: a `Person` is a number, from 0 in the order they joined.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.rules.money import LARGEST_AMOUNT
from companion.tiles import Tile

LONGEST_NAME, LONGEST_NOTE, MOST_PLAYERS, MOST_ENTRIES = 40, 300, 24, 60_000

# Accounts are people, and these two.
POT = -1
EARLIER_NIGHT = -2  # where a pot that was kept came from

Person = Annotated[int, Meta(ge=0, lt=MOST_PLAYERS)]
Account = Annotated[int, Meta(ge=EARLIER_NIGHT, lt=MOST_PLAYERS)]
Seat = Annotated[int, Meta(ge=0, le=3)]
LineNumber = Annotated[int, Meta(ge=1, le=MOST_ENTRIES)]
FlowerCount = Annotated[int, Meta(ge=0, le=36)]
HandText = Annotated[str, Meta(max_length=1000)]
Seating = tuple[Person | None, Person | None, Person | None, Person | None]
Declaration = Literal["kong", "secret", "sagasa", "pick"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """Base of all that is stored. A mistyped field must not be dropped: it may be money."""


class Transfer(Record, frozen=True):
    payer: Account
    receiver: Account
    cents: Annotated[int, Meta(ge=1)]


class Event(Record, frozen=True, tag_field="kind"):
    pass


class InHand(Event, frozen=True):
    """An event that belongs to one hand, however late it arrives."""


class Declared(InHand, frozen=True, tag="declared"):
    player: Person
    what: Declaration


class Bonus(InHand, frozen=True, tag="bonus"):
    """An instant house bonus."""

    player: Person
    name: str


class Flowers(InHand, frozen=True, tag="flowers"):
    player: Person
    count: FlowerCount
    opening: bool = False  # counted after the opening replacements


class Doubles(InHand, frozen=True, tag="doubles"):
    """Holds for the whole hand. The last word counts, so corrected dice say `rolled=False`."""

    rolled: bool = True


class Joker(InHand, frozen=True, tag="joker"):
    tile: Tile


class DeadHand(InHand, frozen=True, tag="dead_hand"):
    player: Person


class FalseWin(InHand, frozen=True, tag="false_win"):
    player: Person


class SitOut(InHand, frozen=True, tag="sit_out"):
    """The player is away for the whole of this hand, and keeps their seat."""

    player: Person


class Marker(InHand, frozen=True, tag="marker"):
    """Markers given by hand, or taken if `change` is below zero."""

    player: Person
    change: Annotated[int, Meta(ge=-99, le=99)]


class Pay(InHand, frozen=True, tag="pay"):
    """A side payment. Unlike a handover, it changes the standings."""

    payer: Person
    receiver: Person
    cents: Annotated[int, Meta(ge=1, le=LARGEST_AMOUNT)]


class Mano(InHand, frozen=True, tag="mano"):
    """Names the mano, or at Hong Kong the dealer."""

    player: Person


class RoundWind(InHand, frozen=True, tag="round_wind"):
    wind: Tile


class Ending(InHand, frozen=True):
    """A hand has one of these."""


class Draw(Ending, frozen=True, tag="draw"):
    pass


class Called(Ending, frozen=True, kw_only=True):
    """A called Mahjong. The last four fields override what the table knows of the hand."""

    flags: tuple[str, ...] = ()
    liable: Person | None = None
    away: tuple[Person, ...] = ()
    joker: Tile | None = None
    dealer: Person | None = None
    round_wind: Tile | None = None
    draws: Annotated[int, Meta(ge=0, le=20)] | None = None


class Win(Called, frozen=True, tag="win"):
    """Give one of `hand`, ticked `ambitions` (none ticked is a plain win) and `faan`."""

    winner: Person
    discarder: Person | None  # None is bunot
    hand: HandText | None = None
    ambitions: tuple[str, ...] | None = None
    faan: Annotated[int, Meta(ge=0, le=999)] | None = None
    flowers: FlowerCount | None = None
    bonuses: tuple[str, ...] = ()


class Claim(Record, frozen=True):
    player: Person
    hand: HandText
    flowers: FlowerCount | None = None
    flags: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()


class Tie(Called, frozen=True, tag="tie"):
    discarder: Person
    tile: Tile
    claims: Annotated[tuple[Claim, ...], Meta(max_length=3)]
    dead: tuple[Person, ...] = ()  # besides those that the table knows of


class Swap(Event, frozen=True, tag="swap"):
    player: Person
    other: Person


class Move(Event, frozen=True, tag="move"):
    """To an empty seat."""

    player: Person
    seat: Seat


class Sit(Event, frozen=True, tag="sit"):
    """Somebody takes the place of `replaces`, or else an empty seat."""

    name: str
    seat: Seat
    replaces: Person | None = None
    player: Person | None = None  # their number, which the ledger fills in


class Leave(Event, frozen=True, tag="leave"):
    player: Person


class Rename(Event, frozen=True, tag="rename"):
    player: Person
    name: str


class ChangeRules(Event, frozen=True, tag="rules"):
    """A page sends an object shaped like a house-rules file. It is stored in full."""

    rules: dict[str, Any]


class End(Event, frozen=True, tag="end"):
    pot: Literal["return", "keep"] = "return"


class Resume(Event, frozen=True, tag="resume"):
    pass


class Note(Event, frozen=True, tag="note"):
    text: Annotated[str, Meta(max_length=LONGEST_NOTE)]
    restored: bool = False  # the store's own note that damage cut the night short here


class HandedOver(Event, frozen=True, kw_only=True):
    """Coins that moved on a tab. They change what is owed, not the standings."""

    transfers: tuple[Transfer, ...] | None = (
        None  # None: the ledger works them out, and stores them
    )


class Paid(HandedOver, frozen=True, tag="paid"):
    line: LineNumber


class CashOut(HandedOver, frozen=True, tag="cash_out"):
    player: Person


class Handover(HandedOver, frozen=True, tag="handover"):
    pass


class CarryOver(Event, frozen=True, tag="carry_over"):
    """The group's next night took over the pot that was kept, the unpaid tab, or neither."""

    night_id: str  # that night's `id`
    pot: bool
    tab: tuple[Transfer, ...] = ()


Ordinary = (
    Declared
    | Bonus
    | Flowers
    | Doubles
    | Joker
    | DeadHand
    | FalseWin
    | SitOut
    | Marker
    | Pay
    | Mano
    | RoundWind
    | Draw
    | Win
    | Tie
    | Swap
    | Move
    | Sit
    | Leave
    | Rename
    | ChangeRules
    | End
    | Resume
    | Note
    | Paid
    | CashOut
    | Handover
    | CarryOver
)


class Void(Event, frozen=True, tag="void"):
    """Undoes an entry. Voiding a void restores."""

    line: LineNumber


class Correct(Event, frozen=True, tag="correct"):
    line: LineNumber
    event: Ordinary


AnyEvent = Ordinary | Void | Correct
