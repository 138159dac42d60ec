"""The calls that only a laptop answers: its addresses, their QR codes, and how it started."""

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


def _out_of_reach(host: Laptop) -> Message | None:
    if is_loopback(host.listening.host):
        return say(
            "laptop.only_here",
            "Phones cannot reach the laptop. Start the companion again without --host.",
        )
    if not host.listening.adapters():
        return say(
            "laptop.no_network",
            "The laptop is on no network. Join the Wi-Fi or a phone's hotspot, then look again.",
        )
    return None


def _shareable(origin: str) -> str | None:
    """An address that has worked for one phone will work for the next. Localhost will not."""
    try:
        parts = urlsplit(origin)
    except ValueError:
        return None
    name = parts.hostname or ""
    if parts.scheme not in ("http", "https") or is_loopback(name) or is_every_address(name):
        return None
    return f"{parts.scheme}://{parts.netloc}" if len(parts.netloc) < 300 else None


def table_link(host: Laptop, token: str, origin: str) -> str:
    return f"{_shareable(origin) or host.listening.phones_url}/t/{token}"


@endpoint("laptop.invitation")
def invitation(host: Laptop, request: Invite) -> Invitation:
    if request.token not in host.nights.first_lines():
        raise NotFoundError(
            say("laptop.no_table", "There is no table at this link. Scan its QR code again.")
        )
    link = table_link(host, request.token, request.origin)
    warning = None if _shareable(request.origin) else _out_of_reach(host)
    return Invitation(link, _qr(link), warning)


@endpoint("laptop.addresses", host_only=True)
def addresses(host: Laptop, request: Request) -> Addresses:
    found = []
    for adapter in host.listening.adapters():
        link = host.listening.url(adapter.address)
        found.append(Address(link, _qr(link), adapter.address, adapter.name, adapter.virtual))
    return Addresses(found, _out_of_reach(host))


@endpoint("laptop.choose_address", host_only=True)
def choose_address(host: Laptop, request: ChooseAddress) -> Addresses:
    if request.address not in [adapter.address for adapter in host.listening.adapters()]:
        raise InputError(
            say("laptop.address_gone", "The laptop no longer has that address. Look again.")
        )
    host.listening.chosen = request.address
    return addresses(host, Request())


@endpoint("laptop.cards", host_only=True)
def cards(host: Laptop, request: Request) -> TableCards:
    address = host.listening.phones_url
    printed = []
    for card, number in host.part(ClubSettings).make_cards().items():
        link = f"{address}/c/{card}"
        printed.append(TableCard(link, _qr(link), card_name(number)))
    note = say(
        "laptop.cards_note",
        "These cards work while the laptop's address is {address}. "
        "If it changes, print them again.",
        address=address,
    )
    return TableCards(printed, _out_of_reach(host) or note)


@endpoint("laptop.start_up", host_only=True)
def start_up(host: Laptop, request: Request) -> StartUp:
    return StartUp(host.notices, host.camera is not None, str(host.data))
