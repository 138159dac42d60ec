"""Endpoints for a club: default rules, table cards, the list of tables and the evening's wins."""

from contextlib import suppress
from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from companion.errors import CompanionError, InputError, NotFoundError
from companion.ledger.model.night import Night
from companion.messages import Message, listed, say, verbatim
from companion.rules.house.parse import read_rules
from companion.service.club.clock import is_recent, last_entry_time, last_line_time
from companion.service.club.evening import ClubNight, Evening, add_up_evening
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.nights.notes import CopyKind
from companion.service.nights.related import RelatedNights
from companion.service.rpc import Done, Request, endpoint
from companion.service.tables.registry import TableRegistry, Title

AT_A_TIME = 20
MOST_IN_AN_EVENING = 60  # only the newest nights are looked at, since a TV asks every few seconds
TableState = Literal["playing", "idle", "ended", "unreadable"]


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


def card_name(number: int) -> Message:
    return say("club.card", "Table {number}", number=number)


def _state(night: Night) -> TableState:
    if night.state.ended:
        return "ended"
    return "playing" if is_recent(last_entry_time(night)) else "idle"


def _in_words(night: Night) -> Message:
    state, hand = _state(night), night.state.hand_number
    if state == "ended":
        return say("club.ended", "Ended")
    if state == "idle":
        return say("club.idle", "Left at hand {hand}", hand=hand)
    return say("club.playing", "Playing hand {hand}", hand=hand)


def _copy_in_words(kind: CopyKind) -> Message:
    if kind == "other":
        return say("club.other_copy", "Went on differently: open it to compare")
    return say("club.only_a_copy", "A copy that does not count")


def _listed(context: ServiceContext, token: str, header: Title, card: int | None) -> ListedTable:
    try:
        night = context.part(TableRegistry).get(token)
        copy = context.part(RelatedNights).copy_kind(token)
    except CompanionError as error:  # one night that cannot be read must not hide the others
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
        state="idle" if copy else _state(night),
        says=_copy_in_words(copy) if copy else _in_words(night),
        rules=night.state.rules.title,
        for_money=night.state.rules.for_money,
        started=header.at,
        last_entry=last_entry_time(night),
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
    """Returns the night that was last started at a card, in the order in which they were stored.

    A store that was rebuilt from its backups is in the order of the nights' times instead, so a
    night that began under a clock that was far ahead gives way to any recent one.
    """
    headers = context.part(TableRegistry).headers()
    tokens = [token for token, header in headers.items() if header.card == card]
    recent = [token for token in tokens if is_recent(headers[token].at)]
    return next(iter(recent or tokens), None)


def _night_at(context: ServiceContext, card: str) -> str | None:
    """Returns the night that is being played at a card, or None if the card is free."""
    token = _newest_at(context, card)
    if token is None or token in context.part(ClubSettings).put_away():
        return None
    try:
        return token if _state(context.part(TableRegistry).get(token)) == "playing" else None
    except CompanionError:  # a night that cannot be opened must not hold its card for good
        return None


def card_to_keep(context: ServiceContext, token: str) -> str:
    """Returns the card for a group's next night: its own while it still sits there, or else ""."""
    night = context.part(TableRegistry).get(token)
    card = night.header.card
    if card and _newest_at(context, card) == token and is_recent(last_entry_time(night)):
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
    """Refuses a card that has a night in play. Two people who scan it may both tap Start."""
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
    """Hides tables from the list and frees their cards, or undoes that. Their links still work."""
    if not context.nights.first_lines().keys() >= set(request.tokens):
        raise NotFoundError(say("club.no_table", "There is no such table. Open the list again."))
    context.part(ClubSettings).set_put_away(request.tokens, request.away)
    return Done()


@endpoint("club.put_away_old", host_only=True)
def put_away_old(context: ServiceContext, request: Request) -> TablesPutAway:
    settings = context.part(ClubSettings)
    away = settings.put_away()
    in_the_list = [token for token in context.nights.first_lines() if token not in away]
    old = [token for token in in_the_list if not is_recent(last_line_time(context, token))]
    settings.set_put_away(old, True)
    return TablesPutAway(old)


def _club_night(context: ServiceContext, token: str, card: int | None, away: bool) -> ClubNight:
    night = context.part(TableRegistry).get(token)
    if night.header.name:
        name = verbatim(night.header.name)
    elif card:
        name = card_name(card)
    else:
        name = say("club.table_of", "{name}'s table", name=night.name(night.state.seated[0]))
    return ClubNight(name, night, in_play=_state(night) == "playing" and not away)


@endpoint("club.evening", host_only=True)
def evening(context: ServiceContext, request: Request) -> Evening:
    """Returns who sits at each table now, and everybody's wins of the last twelve hours."""
    settings, headers = context.part(ClubSettings), context.part(TableRegistry).headers()
    away, cards = settings.put_away(), settings.cards()
    nights = []
    for token in reversed(list(headers)[:MOST_IN_AN_EVENING]):
        if is_recent(last_line_time(context, token)):
            with suppress(CompanionError):  # the list of tables says why it cannot be read
                if context.part(RelatedNights).copy_kind(token):
                    continue  # its wins are in the copy that counts
                card = cards.get(headers[token].card)
                nights.append(_club_night(context, token, card, token in away))
    return add_up_evening(nights)
