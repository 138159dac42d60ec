"""The requests and answers of the endpoints about a group's nights."""

from typing import Annotated

from msgspec import Meta, Struct

from companion.ledger.model.events import MOST_PLAYERS, Person, PersonKey, Transfer
from companion.messages import Message
from companion.service.groups.handles import Account, Service
from companion.service.nights.schemas import Holds
from companion.service.tables.schemas import AtTable, Coins, Count, RequestId, WinView

Debts = Annotated[list[Transfer], Meta(max_length=MOST_PLAYERS + 1)]


class Offering(AtTable, frozen=True):
    # Only for a night that was never ended. None shows the tab as it stands.
    keep_pot: bool | None = None
    holder: Person | None = None  # of the pot, if it is kept


class Holder(Struct):
    player: int
    name: Message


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
    next_token: str | None  # the group's newest night, if that is another
    revision: int
    seats: list[str | None]  # the names by seat, as `players` takes them
    regulars: list[str]  # the group's other people
    went_on: Message | None  # the next night began on another host, and is not here
    sent_away: bool  # ask whether anyone has played since
    hand_back: list[Coins]  # at a cash table, the pot's coins if it is not kept
    holder: int | None  # the pot's, or who might be
    holders: list[Holder]  # to pick from; empty if the pot needs none


class Again(AtTable, frozen=True):
    """If a night follows this one already, the answer is that night, and nothing changes."""

    id: RequestId
    carry_tab: bool = False  # every debt that is not in `paid`
    keep_pot: bool = True  # only for a night that was never ended
    tile_set: str | None = None  # None keeps the earlier night's
    players: Annotated[list[str | None], Meta(max_length=4)] | None = None  # None keeps the seats
    # Debts of the offer's tab. Those in neither list stay in the earlier night.
    carry: Debts = []
    paid: Debts = []
    holder: Person | None = None
    seen: Count = 0  # the offer's revision
    afresh: bool = False  # start without the tab and pot that went on elsewhere
    nobody_played: bool = False  # since the night was sent away


class MarkSent(AtTable, frozen=True):
    sent: bool = True


class SetHandle(AtTable, frozen=True):
    player: Person
    service: Service = ""
    handle: Account = ""  # empty forgets it


class SeasonOf(AtTable, frozen=True):
    holds: Holds = ()


class JoinGroups(AtTable, frozen=True):
    other: str  # the token of one of the other group's nights


class JoinPeople(AtTable, frozen=True):
    key: PersonKey
    other: PersonKey


class SeasonPlayer(Struct):
    name: str
    balance: int
    nights: int
    wins: int
    bunots: int
    thrown: int  # tiles thrown to winners
    best: WinView | None  # its `player` and `discarder` are numbers of its own night
    best_at: str
    key: str


class SeasonNight(Struct):
    at: str
    hands: int
    totals: list[int]  # each player's running balance after it, in the order of `players`
    token: str | None  # None if the caller may not open it


class SameNames(Struct):
    """Another group that began with the same names. Ask whether it is the same one."""

    token: str
    name: str
    at: str  # of its newest night
    nights: int


class Season(Struct):
    currency: str
    for_money: bool
    players: list[SeasonPlayer]  # the leader first
    nights: list[SeasonNight]  # the oldest first
    pot: int  # kept or in play, so that the balances and this sum to zero
    left_out: int  # nights in another currency, or that cannot be opened
    same_names: list[SameNames]
