"""A club evening: the host's default rules, the tables' cards, and the host's list of tables."""

from datetime import UTC, datetime, timedelta
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from companion.errors import CompanionError, InputError, NotFoundError
from companion.ledger.model.events import Note
from companion.ledger.model.night import Night
from companion.messages import Message, listed, say, verbatim
from companion.rules.house.parse import read_rules
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.rpc import Done, Request, endpoint
from companion.service.tables.registry import TableRegistry, Title

AT_A_TIME = 20
LEFT_AFTER = timedelta(hours=12)  # with no entry for so long, the players have gone home
TableState = Literal["playing", "idle", "ended", "unreadable"]
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class ClubDefaults(Struct):
    rules: dict[str, Any] | None  # None until the host sets them
    name: Message | None
    for_money: bool


class SetDefaults(Request, frozen=True):
    rules: str | dict[str, Any] | None


class AtCard(Request, frozen=True):
    card: str


class CardLeads(Struct):
    name: Message  # "Table 3"
    token: str | None  # None if no night goes on there: start one, with this card


class ListTables(Request, frozen=True):
    put_away: bool = False
    skip: Annotated[int, Meta(ge=0)] = 0


class ListedTable(Struct):
    token: str
    name: Message
    players: list[Message]
    state: TableState
    says: Message  # the state in words
    rules: Message | None
    for_money: bool
    started: str  # ISO 8601; empty if unknown
    last_entry: str


class ListedTables(Struct):
    tables: list[ListedTable]  # the newest first
    more: bool
    put_away: int  # how many are


class PutTablesAway(Request, frozen=True):
    tokens: list[str]
    away: bool = True


class TablesPutAway(Struct):
    tokens: list[str]


class _Stamped(Struct):
    """Any line of a night, in any format."""

    at: str = ""


def card_name(number: int) -> Message:
    return say("club.card", "Table {number}", number=number)


def _moment(at: str) -> datetime:
    try:
        return datetime.fromisoformat(at).astimezone(UTC)
    except (ValueError, OverflowError, OSError):  # a night typed by hand has no times
        return _LONG_AGO


def _last_entry(night: Night) -> str:
    """When the players last entered something. Restoring a night does not bring them back."""
    for entry in reversed(night.entries):
        if not (isinstance(entry.event, Note) and entry.event.restored):
            return entry.line.at
    return night.header.at


def _is_left(at: str) -> bool:
    return _moment(at) < datetime.now(UTC) - LEFT_AFTER


def _state(night: Night) -> TableState:
    if night.state.ended:
        return "ended"
    return "idle" if _is_left(_last_entry(night)) else "playing"


def _in_words(night: Night) -> Message:
    state, hand = _state(night), night.state.hand_number
    if state == "ended":
        return say("club.ended", "Ended")
    if state == "idle":
        return say("club.idle", "Left at hand {hand}", hand=hand)
    return say("club.playing", "Playing hand {hand}", hand=hand)


def _listed(context: ServiceContext, token: str, header: Title, card: int | None) -> ListedTable:
    try:
        night = context.part(TableRegistry).get(token)
    except CompanionError as error:  # one night's trouble must not hide the others
        names = [verbatim(name) for name in header.players if name]
        name = verbatim(header.name) if header.name else listed(names)
        return ListedTable(
            token, name, names, "unreadable", error.message, None, False, header.at, header.at
        )
    players = [night.name(person) for person in night.state.seated]
    name = card_name(card) if card else listed(players)
    return ListedTable(
        token=token,
        name=verbatim(header.name) if header.name else name,
        players=players,
        state=_state(night),
        says=_in_words(night),
        rules=night.state.rules.title,
        for_money=night.state.rules.for_money,
        started=header.at,
        last_entry=_last_entry(night),
    )


@endpoint("club.defaults")
def defaults(context: ServiceContext, request: Request) -> ClubDefaults:
    rules = context.part(ClubSettings).default_rules()
    if rules is None:
        return ClubDefaults(None, None, False)
    return ClubDefaults(rules.as_json(), rules.title, rules.for_money)


@endpoint("club.set_defaults", host_only=True)
def set_defaults(context: ServiceContext, request: SetDefaults) -> ClubDefaults:
    rules = None if request.rules is None else read_rules(request.rules)
    context.part(ClubSettings).set_default_rules(rules)
    return defaults(context, Request())


def _newest_at(context: ServiceContext, card: str) -> str | None:
    headers = context.part(TableRegistry).headers()
    began = {token: _moment(one.at) for token, one in headers.items() if one.card == card}
    return max(began, key=began.__getitem__, default=None)


def _night_at(context: ServiceContext, card: str) -> str | None:
    """The newest night that began at a card, while it goes on."""
    token = _newest_at(context, card)
    if token is None or token in context.part(ClubSettings).put_away():
        return None
    try:
        return token if _state(context.part(TableRegistry).get(token)) == "playing" else None
    except CompanionError:  # a night that cannot be opened must not hold its card for good
        return None


def card_to_keep(context: ServiceContext, token: str) -> str:
    """A group that plays again keeps its card only if it is still sitting at that table."""
    night = context.part(TableRegistry).get(token)
    card = night.header.card
    if card and _newest_at(context, card) == token and not _is_left(_last_entry(night)):
        return card
    return ""


@endpoint("club.at_card")
def at_card(context: ServiceContext, request: AtCard) -> CardLeads:
    number = context.part(ClubSettings).cards().get(request.card)
    if number is None:
        raise NotFoundError(
            say("club.no_card", "This card is not one of this club's. Ask the host for a new one.")
        )
    return CardLeads(card_name(number), _night_at(context, request.card))


def require_free_card(context: ServiceContext, card: str) -> None:
    """Four people scan one card, and two of them may both go on to start its table."""
    leads = at_card(context, AtCard(card=card))
    if leads.token:
        raise InputError(
            say(
                "club.card_taken",
                "Somebody has just started a night at {table}. Scan its card again to join them.",
                table=leads.name,
            )
        )


@endpoint("club.tables", host_only=True)
def tables(context: ServiceContext, request: ListTables) -> ListedTables:
    settings, headers = context.part(ClubSettings), context.part(TableRegistry).headers()
    away, cards = settings.put_away().intersection(headers), settings.cards()
    tokens = [token for token in headers if (token in away) == request.put_away]
    end = request.skip + AT_A_TIME
    page = [
        _listed(context, token, headers[token], cards.get(headers[token].card))
        for token in tokens[request.skip : end]
    ]
    return ListedTables(page, more=end < len(tokens), put_away=len(away))


@endpoint("club.put_away", host_only=True)
def put_away(context: ServiceContext, request: PutTablesAway) -> Done:
    """A table that is put away leaves the list and frees its card. Its link still works."""
    if not context.nights.first_lines().keys() >= set(request.tokens):
        raise NotFoundError(say("club.no_table", "There is no such table. Open the list again."))
    context.part(ClubSettings).set_put_away(request.tokens, request.away)
    return Done()


def _last_written(context: ServiceContext, token: str) -> str:
    """When, without playing the night through: there may be thousands to look at."""
    try:
        return msgspec.json.decode(context.nights.lines(token)[-1], type=_Stamped).at
    except (CompanionError, ValueError):
        return ""


@endpoint("club.put_away_old", host_only=True)
def put_away_old(context: ServiceContext, request: Request) -> TablesPutAway:
    settings = context.part(ClubSettings)
    away = settings.put_away()
    in_the_list = [token for token in context.nights.first_lines() if token not in away]
    old = [token for token in in_the_list if _is_left(_last_written(context, token))]
    settings.set_put_away(old, True)
    return TablesPutAway(old)
