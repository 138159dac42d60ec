"""The requests and answers of the calls about a table.

People are numbers into `TableView.players`; as an account, -1 is the pot. Money is in cents.
"""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.ledger.model.events import (
    LONGEST_NAME,
    LONGEST_NOTE,
    MOST_ENTRIES,
    AnyEvent,
    Declaration,
    Person,
    Seating,
)
from companion.ledger.posting.confirmations import Question
from companion.messages import Message
from companion.rules.referee.check import Group
from companion.service.nights.notes import CopyKind
from companion.service.rpc import Request
from companion.tiles import Tile

RequestId = Annotated[str, Meta(min_length=1, max_length=200)]
Count = Annotated[int, Meta(ge=0, le=MOST_ENTRIES + 1)]


class Start(Request, frozen=True):
    id: RequestId  # made up by the page, so that a retry finds the same table
    # By seat, in turn order. None is an empty seat; "" is somebody who gave no name, which is
    # allowed where there is no money.
    players: Annotated[list[str | None], Meta(max_length=4)]
    rules: str | dict[str, Any]
    settle: Literal["tab", "cash"] = "tab"
    name: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""  # such as "Sunday table"
    tile_set: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    card: str = ""  # the club card that was scanned


class Started(Struct):
    token: str


class AtTable(Request, frozen=True):
    token: str


class Look(AtTable, frozen=True):
    since: Count = 0  # the revision that the page has


class Entering(AtTable, frozen=True):
    events: Annotated[list[AnyEvent], Meta(min_length=1, max_length=10)]  # all or none
    seen: Count  # the revision on the author's screen when they began
    hand: Count  # the hand that they mean: the one on their screen, or a past one from History


class Post(Entering, frozen=True):
    id: RequestId  # made up by the page, so that a retry posts once
    by: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    note: Annotated[str, Meta(max_length=LONGEST_NOTE)] = ""
    answers: tuple[str, ...] = ()  # of every choice taken so far for this request
    quote: str = ""  # from the preview: if the amounts are now others, the table asks first
    phone: Annotated[str, Meta(max_length=40)] = ""  # a random id that the phone keeps


class Withdraw(AtTable, frozen=True):
    """Takes back a request that may or may not have arrived."""

    id: RequestId
    by: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""


class History(AtTable, frozen=True):
    before: Count = MOST_ENTRIES + 1  # a line number


class Export(AtTable, frozen=True):
    form: Literal["night", "csv"] = "night"


class Amount(Struct):
    account: int
    cents: int  # gained; below zero if paid


class Coins(Struct):
    """Coins to hand over."""

    payer: int
    receiver: int
    cents: int
    words: Message  # "Ben pays Lola ₱5.00"


class PartView(Struct):
    """One reason that money moved, such as Mahjong, 13 flowers or the antes."""

    words: Message
    amounts: list[Amount]


class WinView(Struct):
    player: int
    discarder: int | None
    ambitions: list[Message]
    worth: Message  # "₱25.00", or "5 faan, 48 chips"; empty where there is no money
    how: list[Message]  # such as "The discarder pays double."
    markers: int
    flowers: int | None
    hand: str  # the notation; empty if no tiles were shown
    groups: list[Group]  # to draw it
    winning: Tile | None
    joker: Tile | None


class Facts(Struct):
    """What the table knows about a hand, by seat, as the referee's calls take it."""

    joker: Tile | None
    doubles: bool
    dealer: int | None  # the mano, at a Filipino table
    round_wind: Tile
    draws: int
    away: list[int]  # empty seats, and those sitting out
    dead: list[int]


class EntryView(Struct):
    line: int
    hand: int
    event: AnyEvent | None  # as corrected; None for line 1, where the night began
    words: Message
    seats: Seating  # who sat where, as its author saw
    facts: Facts
    parts: list[PartView]  # what it comes to now; nothing once it is undone
    amounts: list[Amount]  # the parts together
    moves: list[Coins]  # the coins that it called for when it was made, or that it handed over
    wins: list[WinView]
    ruling: Message | None  # why a tie went as it did
    by: str
    at: str
    note: str
    voided_by: int | None  # void that line to restore this one
    corrected_by: int | None
    paid: bool
    can_mark_paid: bool
    false_callers: list[int]  # in a tie or a false Mahjong
    is_undo: bool  # a void that takes something back, not one that restores it
    together: list[int]  # the lines of its request, which one Undo takes back
    fixed: bool  # it follows from other entries or nights, and cannot be undone or corrected
    along: list[Message] = []  # what else its request did to a win or that win's kongs


class PlayerView(Struct):
    name: Message
    named: bool  # false if they gave no name, and go by "Player 2"
    balance: int
    wins: int
    markers: int
    seat: int | None  # None once they have left
    flowers: int | None  # in this hand; None is unknown
    opened: bool  # their opening flowers are entered
    collected: list[str]  # "garden" and "big_garden", once paid in this hand
    dead: bool
    sitting_out: bool


class Prices(Struct):
    """What each other player would pay now, doubles included. 0 is not played."""

    declared: dict[Declaration, int]
    no_flowers: int
    one_flower: int
    gardens: list["GardenPrice"]
    bonuses: list["BonusPrice"]  # the instant ones
    false_win: int  # paid to each


class GardenPrice(Struct):
    key: str
    count: int
    cents: int


class BonusPrice(Struct):
    name: str
    cents: int
    markers: int


class TableView(Struct):
    revision: int
    rules_line: int  # when this changes, call tables.rules again
    name: str
    tile_set: str
    game: str
    currency: str
    for_money: bool
    cash: bool
    players: list[PlayerView]
    seats: Seating
    hand: int
    facts: Facts
    prices: Prices
    pot: int
    target: int  # markers that take the pot; 0 if there are none
    stakes: int  # Hong Kong: the multiple after drawn hands
    game_over: bool  # Hong Kong: four rounds are played
    ended: Literal["return", "keep"] | None
    next_token: str | None  # the group's next night, or the copy that replaced this one
    went_on: bool  # a next night has begun, here or on another host
    copy: CopyKind | None  # why this is not the copy of the night that counts
    idle: bool  # nothing was entered for hours, by the host's clock
    pot_holder: int | None
    recent: list[EntryView]  # the last few lines, the newest first
    last_win: EntryView | None
    undo: EntryView | None  # what Undo would void


class Looked(Struct):
    table: TableView | None  # None if it is still at `since`


class Posted(Struct):
    table: TableView
    # If there is a question, nothing was posted. To answer, send the same request again with the
    # choice's `answer` added to `answers`. A choice with no answer gives the entry up.
    question: Question | None
    lines: list[int]  # those that this request made; none if the table had it all already
    already: Message | None = None  # says so, if it had
    moved_on: Message | None = None  # says that the money went on to a later night


class UnpaidKong(Struct):
    """A kong in the winning hand that the ledger never saw. Post one with the win to add it."""

    words: Message
    player: int
    could_be: list[Declaration]


class Preview(Struct):
    entry: EntryView  # the last event, as it would stand; for a correction, the corrected entry
    amounts: list[Amount]  # the change in every balance
    unpaid: list[UnpaidKong]
    quote: str
    also_changed: list[Message] = []  # the kongs that a correction moves or undoes with its win


class Leaver(AtTable, frozen=True):
    player: Person


class Leaving(Struct):
    """What squares somebody who leaves. Post `release_ante` with the `cash_out`."""

    ante: int  # theirs in the pot
    cash_out: list[Coins]  # if it stays there
    cash_out_with_ante: list[Coins]  # if they take it back


class Entries(Struct):
    entries: list[EntryView]  # the newest first
    more: bool
    ended_hands: list[int]  # of these entries' hands, those that have their win or draw


class RulesAt(AtTable, frozen=True):
    line: Count = 0  # the rules that this entry was played under; 0 for those in force
    hand: Count = 0  # or those at the end of this hand


class TableRules(Struct):
    rules: dict[str, Any]  # in full: give it as `rules` to the referee's and the house's calls


class Standing(Struct):
    player: int
    name: Message
    balance: int
    owed: int  # still to receive; below zero, still to pay
    wins: int
    ambitions: int
    cash_out: list[Coins]  # what would square them: post these with cash_out


class Settling(Struct):
    revision: int
    transfers: list[Coins]  # post one as a handover to mark it paid; the rest stand
    players: list[Standing]
    chart: list[list[int]]  # everyone's balance after each hand
    best: WinView | None
    summary: Message  # to paste into a chat
