"""Endpoints that show a night to its players, and send it to them."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.ledger.model.events import LONGEST_NAME, Person
from companion.messages import Language
from companion.service.context import ServiceContext
from companion.service.rpc import Done, Request, endpoint
from companion.service.settle_up.views import balances_by_hand
from companion.service.sharing import recent_nights
from companion.service.sharing.addresses import LinkAddresses
from companion.service.sharing.handles import Handles
from companion.service.sharing.link_format import app_address
from companion.service.sharing.links import Sendable, Signature, night_link, qr_link
from companion.service.sharing.night_report import listed_debts, night_report, night_summary
from companion.service.sharing.schemas import Handle, Report
from companion.service.tables.registry import TableRegistry, group_of, now
from companion.service.tables.schemas import AtTable


class SettleUp(Struct):
    revision: int
    report: Report  # without the statements' lines
    settled_by: list[int | None]  # for each debt, the line that settled it: void that to unmark it
    chart: list[list[int]]  # everyone's balance after each hand


class SetHandle(AtTable, frozen=True):
    player: Person
    handle: Handle | None  # None forgets it


class Signing(AtTable, frozen=True):
    app: str = ""  # the address of the page that asks, if a link may lead there
    by: Annotated[str, Meta(max_length=LONGEST_NAME)] = ""
    language: Language = "en"  # of the link's words


class MakeLink(Signing, frozen=True):
    of: Literal["night", "season"] = "night"
    handles: bool = False  # whether they are sent along


class Visited(Request, frozen=True):
    tokens: Annotated[tuple[str, ...], Meta(max_length=100)]


class TableCode(Struct):
    link: str | None  # None if it would make too fine a code to scan


@endpoint("sharing.settle_up")
def settle_up(context: ServiceContext, request: AtTable) -> SettleUp:
    night = context.part(TableRegistry).get(request.token)
    report = night_summary(night, context.part(Handles).of_night(request.token))
    lines = [row.settled_by.number if row.settled_by else None for row in listed_debts(night)]
    return SettleUp(night.revision, report, lines, balances_by_hand(night))


@endpoint("sharing.report")
def report(context: ServiceContext, request: AtTable) -> Report:
    night = context.part(TableRegistry).get(request.token)
    return night_report(night, context.part(Handles).of_night(request.token))


@endpoint("sharing.set_handle")
def set_handle(context: ServiceContext, request: SetHandle) -> Done:
    context.part(Handles).set(request.token, request.player, request.handle)
    return Done()


def _signature(address: str, request: Signing) -> Signature:
    return Signature(address and app_address(address), now(), request.by, request.language)


@endpoint("sharing.link")
def link(context: ServiceContext, request: MakeLink) -> Sendable:
    """Makes what is sent to the group. Nothing is stored, since it may never be sent."""
    tables, token = context.part(TableRegistry), request.token
    signature = _signature(context.part(LinkAddresses).app or request.app, request)
    with tables.lock(token):
        table = tables.table(token)
        night, texts = table.night, list(table.texts)
    handles = context.part(Handles).of_night(token) if request.handles else {}
    return night_link(night, texts, group_of(token, tables.headers()[token]), signature, handles)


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
