"""Endpoints that only a laptop has: its addresses, their QR codes, and its start-up notices."""

from urllib.parse import urlsplit

import segno
from msgspec import Struct

from companion.errors import InputError, NotFoundError
from companion.laptop.context import Laptop
from companion.laptop.startup.addresses import is_every_address, is_loopback
from companion.laptop.startup.recovery_notices import Notice
from companion.messages import Message, say
from companion.service.club.endpoints import card_name
from companion.service.club.settings import ClubSettings
from companion.service.rpc import Request, endpoint


class Code(Struct):
    link: str
    qr: str  # a picture, as a data: address; it stays sharp at any size


class Invite(Request, frozen=True):
    token: str
    origin: str = ""  # the page's own location.origin


class Invitation(Code):
    warning: Message | None  # why phones cannot open it


class Address(Code):
    address: str
    adapter: str  # such as "Wi-Fi"; may be empty
    unlikely: bool  # a VPN's, a container's or a virtual machine's


class Addresses(Struct):
    addresses: list[Address]  # the one in use for every QR code comes first
    warning: Message | None  # why there is none


class ChooseAddress(Request, frozen=True):
    address: str


class TableCard(Code):
    name: Message


class TableCards(Struct):
    cards: list[TableCard]
    note: Message  # how long they will work, or why they will not


class StartUp(Struct):
    notices: list[Notice]  # what was restored, and what could not be loaded
    has_camera: bool
    data_folder: str


def _qr(link: str) -> str:
    return segno.make(link, micro=False).svg_data_uri(light="white", omitsize=True)


def _why_unreachable(laptop: Laptop) -> Message | None:
    if is_loopback(laptop.listening.host):
        return say(
            "laptop.only_here",
            "Phones cannot reach the laptop. Start the companion again without --host.",
        )
    if not laptop.listening.adapters():
        return say(
            "laptop.no_network",
            "The laptop is on no network. Join the Wi-Fi or a phone's hotspot, then look again.",
        )
    return None


def _origin_for_phones(origin: str) -> str | None:
    """Returns the page's own origin if other phones can use it too, which rules out localhost."""
    try:
        parts = urlsplit(origin)
    except ValueError:
        return None
    name = parts.hostname or ""
    if parts.scheme not in ("http", "https") or is_loopback(name) or is_every_address(name):
        return None
    return f"{parts.scheme}://{parts.netloc}" if len(parts.netloc) < 300 else None


def table_link(laptop: Laptop, token: str, origin: str) -> str:
    """Returns the link that lets another phone join a table."""
    return f"{_origin_for_phones(origin) or laptop.listening.phones_url}/t/{token}"


@endpoint("laptop.invitation")
def invitation(laptop: Laptop, request: Invite) -> Invitation:
    if request.token not in laptop.nights.first_lines():
        raise NotFoundError(
            say("laptop.no_table", "There is no table at this link. Scan its QR code again.")
        )
    link = table_link(laptop, request.token, request.origin)
    warning = None if _origin_for_phones(request.origin) else _why_unreachable(laptop)
    return Invitation(link, _qr(link), warning)


@endpoint("laptop.addresses", host_only=True)
def addresses(laptop: Laptop, request: Request) -> Addresses:
    found = []
    for adapter in laptop.listening.adapters():
        link = laptop.listening.url(adapter.address)
        found.append(Address(link, _qr(link), adapter.address, adapter.name, adapter.virtual))
    return Addresses(found, _why_unreachable(laptop))


@endpoint("laptop.choose_address", host_only=True)
def choose_address(laptop: Laptop, request: ChooseAddress) -> Addresses:
    if request.address not in [adapter.address for adapter in laptop.listening.adapters()]:
        raise InputError(
            say("laptop.address_gone", "The laptop no longer has that address. Look again.")
        )
    laptop.listening.chosen = request.address
    return addresses(laptop, Request())


@endpoint("laptop.cards", host_only=True)
def cards(laptop: Laptop, request: Request) -> TableCards:
    address = laptop.listening.phones_url
    printed = []
    for card, number in laptop.part(ClubSettings).make_cards().items():
        link = f"{address}/c/{card}"
        printed.append(TableCard(link, _qr(link), card_name(number)))
    note = say(
        "laptop.cards_note",
        "These cards work while the laptop's address is {address}. "
        "If it changes, print them again.",
        address=address,
    )
    return TableCards(printed, _why_unreachable(laptop) or note)


@endpoint("laptop.start_up", host_only=True)
def start_up(laptop: Laptop, request: Request) -> StartUp:
    return StartUp(laptop.notices, laptop.camera is not None, str(laptop.data))
