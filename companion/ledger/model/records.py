"""The lines of a night as they are stored, in formats 2 and 3. docs/formats.md describes them."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from companion.ledger.model.events import (
    MOST_ENTRIES,
    MOST_PLAYERS,
    Account,
    AnyEvent,
    Counted,
    Id,
    LineNumber,
    Person,
    PersonKey,
    Record,
    Seat,
    Seating,
    Transfer,
)
from companion.rules.games.payout import How
from companion.rules.seats import Payments
from companion.tiles import Tile

FORMAT = 3
Whole = Annotated[int, Meta(ge=0)]


class Charge(Record, frozen=True):
    # "mahjong", "false_mahjong", "bonus", "agreed", or one of the game's instant payments. The jai
    # alai's reasons follow from these, and are never stored.
    reason: str
    payments: Payments

    def __post_init__(self) -> None:
        if sum(self.payments):
            raise ValueError("the payments must sum to zero")


class PricingInputs(Record, frozen=True):
    """The facts that an entry's amounts depend on, besides the entry itself."""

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
    """An entry's stored amounts. Replay uses them, not the rules, while `given` is unchanged."""

    given: PricingInputs | None = None  # None holds in any case
    charges: tuple[Charge, ...] = ()
    wins: tuple[AgreedWin, ...] = ()
    markers: int = 0  # from an instant bonus
    tie_rule: str = ""
    false_callers: tuple[Person, ...] = ()  # in a tie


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
    """Records that later hands were played, so this one stays over even if its win is undone."""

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
    phone: str = ""  # a random id of the phone that entered it
    key: str = ""  # of a request that was taken from another copy: its key there
    format: int = 0  # if it is later than the first line's


class CarriedOver(Record, frozen=True):
    """What the group's last night handed on."""

    antes: dict[Person, Whole] = {}
    markers: dict[Person, Whole] = {}
    tab: tuple[Transfer, ...] = ()
    holder: Person | None = None
    handed_back: tuple[Transfer, ...] = ()  # at a cash table, the coins of a pot that was not kept


class Follows(Record, frozen=True):
    """The night before, in enough detail for a host to close its own copy of it."""

    earlier: Annotated[tuple[Id, ...], Meta(min_length=1)]  # identities: that night's, and back
    first: Id  # the identity of the night that this chain of nights began with
    at: str
    ended: Literal["return", "keep"]
    counted: Counted
    standings: str = ""  # a hash of them, to tell whether a copy that lacks entries lacks any win
    left: dict[PersonKey, int] = {}  # debts that stayed there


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
    order: Whole = 0  # above that of the night before, whatever the clock said
    follows: Follows | None = None
    late: dict[Id, Counted] = {}  # the late money that earlier nights took in, by its source
    keys: dict[Person, PersonKey] = {}  # for players whose key is not their name in lower case
    absent: dict[PersonKey, str] = {}  # the names of the group's other people
    same_people: tuple[tuple[PersonKey, PersonKey], ...] = ()
    same_groups: tuple[Id, ...] = ()


Amounts = dict[Account, int]
