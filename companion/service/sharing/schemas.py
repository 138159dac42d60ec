"""A night or a season as it is shown to the players, in the app and in a link.

A link stores a `Report`, so its fields may be added to, but never renamed or removed. People are
places in `Report.players`, and money is in cents.
"""

from typing import Literal

from msgspec import Struct

from companion.ledger.reports.statement import LineKind
from companion.messages import Message
from companion.service.groups.handles import Handle

# "night" has every line, "summary" is a night too long for that, and "table" fits a QR code.
Scope = Literal["night", "summary", "table", "season"]


class Shown(Struct, frozen=True, omit_defaults=True):
    """Base of what a link shows. Defaults are left out, to keep it short."""


class ShownPlayer(Shown, frozen=True):
    name: Message
    balance: int  # won in play; below zero if lost
    due: int  # what their statement ends on
    wins: int
    before: int = 0  # owed to them from earlier nights; below zero if they owed it
    pots: int = 0  # times that they took the jai alai
    handle: Handle | None = None


class ShownDebt(Shown, frozen=True):
    payer: int  # -1 is a pot with no holder, which only older nights have
    receiver: int
    cents: int
    state: Literal["open", "paid", "carried"] = "open"
    why: Message | None = None  # if it is not simply what the payer lost tonight


class ShownHand(Shown, frozen=True):
    """A winning hand's tiles."""

    sets: str  # such as "123m 456m 99s"
    winning: int | None = None  # places among all of its tiles
    jokers: list[int] = []


class Earlier(Shown, frozen=True):
    """What a line was before it was corrected."""

    amounts: list[int]
    words: Message | None = None  # if they have changed
    by: str = ""


class ShownLine(Shown, frozen=True):
    words: Message
    amounts: list[int]  # by player
    totals: list[int] = []  # running totals after it; a link's reader adds them up again
    hand: int = 0
    why: list[Message] = []
    tiles: list[ShownHand] = []
    kind: LineKind = "play"
    at: str = ""  # the night that it comes from, if that is another
    was: Earlier | None = None


class Highlight(Shown, frozen=True):
    """The best hand, or the last."""

    words: Message
    tiles: list[ShownHand] = []


class Report(Shown, frozen=True):
    scope: Scope
    currency: str
    players: list[ShownPlayer]
    played: int  # hands, or a season's nights
    name: str = ""
    at: str = ""  # when it began
    stakes: str = ""  # such as "20-40"
    money: Literal["tab", "cash", "none"] = "tab"
    ended: bool = False
    pot: int = 0
    holder: int | None = None  # who has the pot that was kept
    debts: list[ShownDebt] = []
    best: Highlight | None = None
    last: Highlight | None = None
    lines: list[ShownLine] = []
    # The rest is filled in when it is sent.
    sent_at: str = ""
    sent_by: str = ""
    group: str = ""  # set if the link also holds the night itself
