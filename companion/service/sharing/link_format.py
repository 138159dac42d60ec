"""Packs a report and its night into a link, and unpacks an untrusted link. See docs/sharing.md.

web/src/features/sharing/read-link.ts reads the same format, and must agree with this.
"""

import base64
import binascii
import re
import zlib
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from urllib.parse import urlsplit, urlunsplit

import msgspec

from companion.errors import InputError, TooLargeError, shown
from companion.messages import say

VERSION = 1
LONGEST_MADE = 6_000  # characters of a whole link, so that a chat message holds it
LONGEST_READ = 20_000  # characters of its code
LARGEST_UNPACKED = 500_000  # bytes
LONGEST_ADDRESS = 200

_BEFORE_THE_CODE = "#/night?n="
_CODE = re.compile(r"(\d{1,4})\.([\w-]+)\.([0-9a-f]{8})", re.ASCII)
_START_OF_A_CODE = re.compile(r"(\d{1,4}(\.([\w-]+(\.[0-9a-f]{0,7})?)?)?)?(…|\.\.\.)?", re.ASCII)
_RAW_DEFLATE = -15


@cache
def _dictionary() -> bytes:
    """Returns the text that deflate may refer back to. It is part of version 1: never edit it."""
    pieces = (files(__package__) / "link_dictionary_1.json").read_bytes()
    return "".join(msgspec.json.decode(pieces, type=list[str])).encode()


def app_address(typed: str) -> str:
    """Returns the phone app's address as a link begins with it, or says why it is none."""
    try:
        parts = urlsplit(typed.strip())
    except ValueError:
        parts = urlsplit("")
    address = urlunsplit((parts.scheme, parts.netloc, parts.path or "/", "", ""))
    is_plain = re.fullmatch(r"\S+", address) and len(address) <= LONGEST_ADDRESS
    if parts.scheme not in ("http", "https") or not parts.hostname or not is_plain:
        raise InputError(
            say(
                "sharing.bad_address",
                "{address} is not the phone app's address, which begins with https://.",
                address=shown(typed),
            )
        )
    return address


def pack(address: str, rows: Sequence[str]) -> str | None:
    """Returns a link that holds these rows of text, or None if it would be too long."""
    text = "\n".join(rows).encode()
    if len(text) > LARGEST_UNPACKED:
        return None
    deflate = zlib.compressobj(9, wbits=_RAW_DEFLATE, memLevel=9, zdict=_dictionary())
    packed = base64.urlsafe_b64encode(deflate.compress(text) + deflate.flush()).rstrip(b"=")
    link = f"{address}{_BEFORE_THE_CODE}{VERSION}.{packed.decode()}.{zlib.crc32(packed):08x}"
    return link if len(link) < LONGEST_MADE else None


def altered() -> InputError:
    return InputError(
        say("sharing.altered", "This link was changed on its way. Ask for it to be sent again.")
    )


def _too_large() -> TooLargeError:
    return TooLargeError(say("sharing.too_large", "This link holds more than a night's link may."))


def _packed_part(code: str) -> str:
    """Returns a code's packed part, once its version and its checksum are known to be right."""
    version = re.match(r"(\d{1,4})\.", code, re.ASCII)
    if version and int(version[1]) > VERSION:
        raise InputError(
            say("sharing.newer", "This link is from a newer companion. Update to open it.")
        )
    if len(code) > LONGEST_READ:
        raise _too_large()
    whole = _CODE.match(code)  # a chat app may add to the end
    if whole and int(whole[1]) == VERSION and zlib.crc32(whole[2].encode()) == int(whole[3], 16):
        return whole[2]
    if not whole and _START_OF_A_CODE.fullmatch(code):
        raise InputError(
            say("sharing.cut_short", "This link was cut short. Ask for it to be sent again.")
        )
    raise altered()


def unpack(link: str) -> list[str]:
    """Returns the rows of text in a link, or in its code alone."""
    packed = _packed_part(link.strip().rpartition(_BEFORE_THE_CODE)[2])
    inflate = zlib.decompressobj(_RAW_DEFLATE, zdict=_dictionary())
    try:
        data = base64.urlsafe_b64decode(packed + "==")
        text = inflate.decompress(data, LARGEST_UNPACKED + 1)
        if len(text) > LARGEST_UNPACKED:
            raise _too_large()
        if not inflate.eof:
            raise altered()
        return text.decode().split("\n")
    except (binascii.Error, zlib.error, UnicodeError):
        raise altered() from None
