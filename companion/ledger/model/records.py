"""The lines of a night as they are stored: format 2. docs/formats.md describes them."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from companion.ledger.model.events import (
    MOST_ENTRIES,
    MOST_PLAYERS,
    Account,
    AnyEvent,
    LineNumber,
    Person,
    Record,
    Seat,
    Seating,
    Transfer,
)
from companion.rules.games.payout import How
from companion.rules.seats import Payments
from companion.tiles import Tile

FORMAT = 2
Whole = Annotated[int, Meta(ge=0)]

# Why an entry pays. The jai alai's reasons follow from these, and are never stored.
Priced = Literal[
    "mahjong",
    "false_mahjong",
    "kong",
    "secret",
    "sagasa",
    "pick",
    "no_flowers",
    "one_flower",
    "garden",
    "big_garden",
    "bonus",
    "agreed",
]


class Charge(Record, frozen=True):
    reason: Priced
    payments: Payments

    def __post_init__(self) -> None:
        if sum(self.payments):
            raise ValueError("the payments must sum to zero")


class PricingInputs(Record, frozen=True):
    """All that an entry's amounts rest on, besides the entry itself."""

    rules: int  # the line that holds them
    doubles: bool = False
    joker: Tile | None = None
    dealer: int | None = None
    round: int = 0  # East is 0
    draws: int = 0
    away: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()
    collected: tuple[tuple[int, str], ...] = ()  # flower money that was paid already


class AgreedWin(Record, frozen=True):
    player: Person
    value: Whole = 0  # cents, or faan
    worth: Whole | None = None  # cents; None where there is no money
    ambitions: tuple[str, ...] = ()  # ids
    bonuses: tuple[str, ...] = ()
    markers: Whole = 0
    hand: str = ""
    flowers: Whole | None = None
    how: tuple[How, ...] = ()


class Agreed(Record, frozen=True):
    """What an entry came to. It stands while `given` holds, whatever a later release would say."""

    given: PricingInputs | None = None  # None holds in any case
    charges: tuple[Charge, ...] = ()
    wins: tuple[AgreedWin, ...] = ()
    markers: int = 0  # from an instant bonus
    tie_rule: str = ""


class Repriced(Record, frozen=True):
    line: LineNumber
    agreed: Agreed


class Terms(Record, frozen=True):
    """The jai alai's terms. A target of 0 means that there is none."""

    ante: Whole = 0
    shutout: Whole = 0
    target: Whole = 0
    top_up: Whole = 0
    ante_afresh: bool = False  # money was switched on or off: the antes go back first


class Deal(Record, frozen=True):
    dealer: Seat | None = None  # the mano, at a Filipino table
    rounds: Whole = 0  # finished
    have_dealt: tuple[Seat, ...] = ()  # in this round
    draws: Whole = 0  # since the last win


class HandClosed(Record, frozen=True):
    """Says that a hand stays over, whatever becomes of its win: later hands were played."""

    since: LineNumber  # changes to the table after this line came after the hand
    deal: Deal  # that the next hand was played with


class Line(Record, frozen=True):
    event: AnyEvent
    hand: LineNumber
    seen: Annotated[int, Meta(ge=1, le=MOST_ENTRIES)]  # the last line that its author knew of
    seats: Seating  # as its author saw them
    id: str = ""
    at: str = ""
    by: str = ""
    note: str = ""
    # On an ending that arrived late: changes to the table after this line came after the hand.
    since: LineNumber | None = None
    markers_stay: bool = False  # on a swap from format 1, which left markers and antes on the seats
    # For a correction, these three belong to the corrected event.
    agreed: Agreed | None = None
    override: tuple[Charge, ...] | None = None  # typed by a person: the whole of what it pays
    terms: Terms | None = None
    # What this line did to others.
    repriced: tuple[Repriced, ...] = ()
    sequel: HandClosed | None = None
    reopens: bool = False  # its hand has no sequel any more
    moves: tuple[Transfer, ...] = ()  # the coins that it called for


class CarriedOver(Record, frozen=True):
    """What the group's last night handed on."""

    antes: dict[Person, Whole] = {}
    markers: dict[Person, Whole] = {}
    tab: tuple[Transfer, ...] = ()


class Header(Record, frozen=True):
    format: int
    players: Annotated[tuple[str, ...], Meta(max_length=MOST_PLAYERS)]  # "" gave no name
    seats: Seating
    rules: dict[str, Any]  # in full
    settle: Literal["tab", "cash"] = "tab"
    name: str = ""
    tile_set: str = ""
    card: str = ""
    group: str = ""  # shared by the nights that follow one another
    id: str = ""
    at: str = ""
    terms: Terms | None = None
    brought: CarriedOver | None = None
    moves: tuple[Transfer, ...] = ()


Amounts = dict[Account, int]
