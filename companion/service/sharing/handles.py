"""Keeps each group's payment handles, in a file beside its nights.

They are no part of a night, so that a night can be exported or sent without them.
"""

import hashlib
import threading
import unicodedata

import msgspec
from msgspec import Struct

from companion.errors import InputError
from companion.messages import say
from companion.service.context import ServiceContext
from companion.service.sharing.schemas import Handle
from companion.service.tables.registry import TableRegistry, group_of


class _GroupFile(Struct):
    format: int
    handles: dict[str, Handle]  # by each person's key in the group


def tidied(handle: Handle) -> Handle:
    """Returns a handle without the spaces and invisible marks that come with a pasted number."""

    def visible(text: str) -> str:
        letters = " ".join(text.split())
        return "".join(one for one in letters if unicodedata.category(one)[0] != "C").strip()

    if not visible(handle.account):
        raise InputError(say("sharing.no_account", "Give a number or a username to pay."))
    return Handle(visible(handle.service), visible(handle.account))


class Handles:
    def __init__(self, context: ServiceContext) -> None:
        self._files = context.files
        self._tables = context.part(TableRegistry)
        self._changing = threading.Lock()

    def _path(self, token: str) -> str:
        """A group's id may come from a stranger's link, so only its hash names a file."""
        group = group_of(token, self._tables.headers()[token])
        return f"sharing/{hashlib.sha256(group.encode()).hexdigest()[:24]}.json"

    def _read(self, token: str) -> dict[str, Handle]:
        try:
            data = self._files.read(self._path(token)) or b""
            return msgspec.json.decode(data, type=_GroupFile).handles
        except (msgspec.DecodeError, UnicodeError):  # no file, or a damaged one: play goes on
            return {}

    def of_night(self, token: str) -> dict[int, Handle]:
        """Returns the handles of a night's players, by their numbers in it."""
        night, kept = self._tables.get(token), self._read(token)
        keys = {person: night.typed_name(person).casefold() for person in night.people}
        return {person: kept[key] for person, key in keys.items() if key in kept}

    def set(self, token: str, person: int, handle: Handle | None) -> None:
        """Keeps a player's handle for every night of their group. None forgets it."""
        night = self._tables.get(token)
        if person not in night.people:
            raise InputError(say("sharing.no_player", "That player is not in this night."))
        key = night.typed_name(person).casefold()
        with self._changing:
            kept = self._read(token)
            kept.pop(key, None)
            if handle:
                kept[key] = tidied(handle)
            self._files.write(self._path(token), msgspec.json.encode(_GroupFile(1, kept)))
