"""Endpoints that show a night to its players, and send it to them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.ledger.model.events import LONGEST_NAME
from companion.messages import Language
from companion.service.context import ServiceContext
from companion.service.groups.handles import handles_of
from companion.service.groups.schemas import SeasonOf
from companion.service.nights.notes import NightNotes
from companion.service.nights.related import Access, RelatedNights
from companion.service.nights.schemas import Opening, TakenIn
from companion.service.nights.take_in import take_in
from companion.service.rpc import Request, endpoint
from companion.service.settle_up.views import balances_by_hand
from companion.service.sharing import recent_nights
from companion.service.sharing.addresses import LinkAddresses
from companion.service.sharing.earlier_nights import EarlierNights, parts_before
from companion.service.sharing.link_format import app_address
from companion.service.sharing.links import (
    Sendable,
    Signature,
    checked_link,
    night_link,
    qr_link,
    season_link,
)
from companion.service.sharing.night_report import night_report, night_summary, settling_lines
from companion.service.sharing.schemas import Report
from companion.service.sharing.season_report import SeasonScreen, season_report, season_screen
from companion.service.tables.registry import TableRegistry, now
from companion.service.tables.schemas import AtTable
from companion.service.tables.titles import group_of


class SettleUp(Struct):
    revision: int
    report: Report  # without the statements' lines
    settled_by: list[int | None]  # for each debt, the line that settled it: void that to unmark it
    chart: list[list[int]]  # everyone's balance after each hand


class Signing(AtTable, frozen=True):
    app: str = ""  # the address of the page that asks, if a link may lead there
    by: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    language: Language = "en"  # of the link's words


class MakeLink(Signing, frozen=True):
    of: Literal["night", "season"] = "night"
    handles: bool = False  # whether they are sent along


class TakeLink(Opening, frozen=True, kw_only=True):
    link: str  # or its code alone
    keep_score: bool = True  # false only learns what happened, and takes none of its handles


class Visited(Request, frozen=True):
    tokens: Annotated[tuple[str, ...], Meta(max_length=100)]


class TableCode(Struct):
    link: str | None  # None if it would make too fine a code to scan


@endpoint("sharing.settle_up")
def settle_up(context: ServiceContext, request: AtTable) -> SettleUp:
    night = context.part(TableRegistry).get(request.token)
    report = night_summary(night, handles_of(context, request.token))
    return SettleUp(night.revision, report, settling_lines(night), balances_by_hand(night))


@endpoint("sharing.report")
def report(context: ServiceContext, request: AtTable) -> Report:
    night = context.part(TableRegistry).get(request.token)
    return night_report(night, handles_of(context, request.token))


@endpoint("sharing.season")
def season(context: ServiceContext, request: SeasonOf, is_host: bool) -> SeasonScreen:
    return season_screen(context, request.token, Access(is_host, request.holds))


def _group(context: ServiceContext, token: str) -> str:
    return group_of(token, context.part(RelatedNights).title(token))


def _signature(address: str, request: Signing) -> Signature:
    return Signature(address and app_address(address), now(), request.by, request.language)


@endpoint("sharing.link")
def link(context: ServiceContext, request: MakeLink) -> Sendable:
    """Makes what is sent to the group. Nothing is stored, since it may never be sent."""
    tables, token = context.part(TableRegistry), request.token
    signature = _signature(context.part(LinkAddresses).app or request.app, request)
    if request.of == "season":
        return season_link(season_report(context, token), signature)
    with tables.lock(token):
        table = tables.table(token)
        night, texts = table.night, list(table.texts)
    handles = handles_of(context, token) if request.handles else {}
    earlier = parts_before(context, token) if signature.address else []
    return night_link(night, texts, _group(context, token), signature, handles, earlier)


@endpoint("sharing.take_link")
def take_link(context: ServiceContext, request: TakeLink, is_host: bool) -> TakenIn:
    """Checks a link, and takes its night in as a file's would be."""
    checked, access = checked_link(request.link), Access(is_host, request.holds)
    handles = {}
    if request.keep_score:
        players = enumerate(checked.report.players)
        handles = {person: player.handle for person, player in players if player.handle}
    taken = take_in(context, checked.texts, access, request.answers, handles)
    if taken.token and taken.outcome != "copy":
        is_news = taken.outcome != "known"
        context.part(EarlierNights).keep(_group(context, taken.token), checked.earlier, is_news)
        # Whoever sent it has the night too, so they may play on from it.
        if request.keep_score or is_news:
            context.part(NightNotes).mark_sent(taken.token, not request.keep_score)
    return taken


@endpoint("sharing.table_code")
def table_code(context: ServiceContext, request: Signing) -> TableCode:
    """Makes the link for a QR code. With no app to lead to, a laptop shows it on its own page."""
    addresses = context.part(LinkAddresses)
    address = addresses.app or (addresses.nearby() if addresses.nearby else request.app)
    night = context.part(TableRegistry).get(request.token)
    return TableCode(qr_link(night, _signature(address, request)))


@endpoint("sharing.all_recent", host_only=True)
def all_recent(context: ServiceContext, request: Request) -> recent_nights.RecentNights:
    return recent_nights.newest_of(context, None)


@endpoint("sharing.recent")
def recent(context: ServiceContext, request: Visited) -> recent_nights.RecentNights:
    """Lists only nights whose links the page holds already, as a laptop's guest does."""
    return recent_nights.newest_of(context, request.tokens)
