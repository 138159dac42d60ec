"""What can happen in a night. docs/formats.md describes each event.

An event names people, never chairs: a `Person` is a number, from 0 in the order they joined.
Between nights a person is known by a `PersonKey`, which a rename does not change.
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
Faan = Annotated[int, Meta(ge=0, le=999)]
Declaration = Annotated[str, Meta(max_length=40)]  # an instant payment that the game lists
PersonKey = Annotated[str, Meta(max_length=200)]
Id = Annotated[str, Meta(max_length=200)]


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
    others: Annotated[tuple[Person, ...], Meta(max_length=2)] = ()  # who called falsely with them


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
    faan: Faan | None = None
    flowers: FlowerCount | None = None
    bonuses: tuple[str, ...] = ()


class Claim(Record, frozen=True):
    """Give at most one of `hand`, `ambitions` and `faan`. A claim that cannot win needs none."""

    player: Person
    hand: HandText | None = None
    flowers: FlowerCount | None = None
    flags: tuple[str, ...] = ()
    bonuses: tuple[str, ...] = ()
    ambitions: tuple[str, ...] | None = None
    faan: Faan | None = None


class Tie(Called, frozen=True, tag="tie"):
    discarder: Person
    claims: Annotated[tuple[Claim, ...], Meta(max_length=3)]
    tile: Tile | None = None  # needed only if a claim shows tiles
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

    # With None the ledger works them out, and stores them.
    transfers: tuple[Transfer, ...] | None = None


class Paid(HandedOver, frozen=True, tag="paid"):
    line: LineNumber


class CashOut(HandedOver, frozen=True, tag="cash_out"):
    player: Person


class Handover(HandedOver, frozen=True, tag="handover"):
    pass


class ReleaseAnte(Event, frozen=True, tag="release_ante"):
    """Somebody who cashes out takes their ante back, or leaves it to those who play on."""

    player: Person
    back: bool


class PotHolder(Event, frozen=True, tag="pot_holder"):
    """On a tab, this player collects and pays what the pot would."""

    player: Person


class SamePerson(Event, frozen=True, tag="same_person"):
    """Two of the group's people are one, who goes by `key` from now on."""

    key: PersonKey
    name: str
    other: PersonKey
    other_name: str


class SameGroup(Event, frozen=True, tag="same_group"):
    """This group and another share a season. It holds once each has named the other."""

    group: Id


class Counted(Record, frozen=True):
    """How much of one night's money the nights after it have taken over.

    Amounts are by person's key, and the pot's key is empty.
    """

    requests: str = ""  # the keys of the requests that these amounts include, run together
    cents: dict[PersonKey, int] = {}  # debts: above zero to receive
    antes: dict[PersonKey, int] = {}  # money in the pot


class CarryOver(Event, frozen=True, tag="carry_over"):
    """The group's next night took over the pot that was kept, the unpaid tab, or neither."""

    night_id: str  # that night's `id`
    pot: bool
    tab: tuple[Transfer, ...] = ()
    counted: Counted | None = None  # None in format 2


class MovedOn(Event, frozen=True, tag="moved_on"):
    """Debts that arose after the `carry_over` leave this night for the group's current one."""

    transfers: tuple[Transfer, ...]


class Share(Record, frozen=True):
    """One account's part in late money. The pot's has an empty key."""

    key: PersonKey
    name: str = ""
    cents: int = 0  # more to receive; below zero, more to pay
    ante: int = 0  # back from a pot that no night took over; below zero, for one taken over twice
    player: Account | None = None  # their number in this night, which the ledger fills in


class Reason(Record, frozen=True):
    """Why late money moved, in enough detail to say so without the night that it came from."""

    change: Literal["added", "corrected", "undone", "copies"]
    day: str = ""  # of that night
    kind: str = ""  # the event's kind, or what was declared
    name: str = ""  # whose event it was


class Brought(Event, frozen=True, tag="brought"):
    """Late money from an earlier night reaches this one."""

    night: Id  # the identity of the night that it came from
    requests: str  # as in `Counted`
    shares: Annotated[tuple[Share, ...], Meta(max_length=4 * MOST_PLAYERS)]
    reason: Reason

    def __post_init__(self) -> None:
        if sum(share.cents for share in self.shares):
            raise ValueError("the shares must sum to zero")


class Merged(Event, frozen=True, tag="merged"):
    """A person compared this night with another copy, and left these requests out."""

    left_out: str  # their keys, run together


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
    | ReleaseAnte
    | PotHolder
    | SamePerson
    | SameGroup
    | CarryOver
    | MovedOn
    | Brought
    | Merged
)
# What the ledger writes to keep nights and copies in step. Nobody enters, undoes or corrects these.
Linking = CarryOver | MovedOn | Brought | Merged


class Void(Event, frozen=True, tag="void"):
    """Undoes the entry on `line`. If that entry is itself a Void, its target is restored."""

    line: LineNumber


class Correct(Event, frozen=True, tag="correct"):
    line: LineNumber
    event: Ordinary


AnyEvent = Ordinary | Void | Correct
