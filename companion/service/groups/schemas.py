"""The requests and answers of the calls about a group's nights."""

from msgspec import Struct

from companion.messages import Message
from companion.service.tables.schemas import AtTable, Coins, RequestId, WinView


class Offer(Struct):
    """What "Play again" would start from."""

    players: list[Message]  # in their seats' order
    name: str
    rules_name: Message
    currency: str
    stake: int  # a plain win, in cents; 0 where there is no money
    ended: bool  # if not, playing again ends it first
    pot: int  # what was kept, or is still there; it goes on with the markers
    tab: list[Coins]  # unpaid, and not yet carried over
    next_token: str | None  # the newest night that already follows this one


class Again(AtTable, frozen=True):
    """If a night follows this one already, the answer is that night, and nothing changes."""

    id: RequestId
    carry_tab: bool = False
    keep_pot: bool = True  # only for a night that was never ended
    tile_set: str | None = None  # None keeps the earlier night's


class SeasonPlayer(Struct):
    name: str
    balance: int
    nights: int
    wins: int
    bunots: int
    thrown: int  # tiles thrown to winners
    best: WinView | None  # its `player` and `discarder` are numbers of its own night
    best_at: str


class SeasonNight(Struct):
    at: str
    hands: int
    totals: list[int]  # each player's running balance after it, in the order of `players`


class Season(Struct):
    currency: str
    for_money: bool
    players: list[SeasonPlayer]  # the leader first
    nights: list[SeasonNight]  # the oldest first
    pot: int  # kept or in play, so that the balances and this sum to zero
    left_out: int  # nights in another currency, or that cannot be opened
