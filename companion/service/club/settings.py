"""Stores a club's default rules, the tables that it put away, and the key of its cards."""

import contextlib
import hashlib
import hmac
import secrets
import threading
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.errors import CompanionError, InputError, SetupError
from companion.messages import Message, say
from companion.rules.house.parse import read_rules
from companion.rules.house.rules import HouseRules
from companion.service.context import ServiceContext

FORMAT = 1
FILE, KEY_FILE = "club.json", "card-key"
CARDS = range(1, 7)
_NEWER = say("club.newer", "The club's settings are from a newer companion. Please upgrade.")
_DAMAGED = say("club.damaged", "The club's settings cannot be read. Set the default rules again.")


class _Versioned(msgspec.Struct, frozen=True):
    format: int


class _Stored(_Versioned, frozen=True):
    rules: dict[str, Any] | None = None
    put_away: frozenset[str] = frozenset()  # tokens


class ClubSettings:
    def __init__(self, context: ServiceContext) -> None:
        self._files = context.files
        self._lock = threading.Lock()
        self.rules_for_this_run: HouseRules | None = None  # from `serve --rules`; never stored

    def _decoded(self) -> _Stored:
        data = self._files.read(FILE)
        if data is None:
            return _Stored(FORMAT)
        try:
            if msgspec.json.decode(data, type=_Versioned).format > FORMAT:
                raise SetupError(_NEWER)
            return msgspec.json.decode(data, type=_Stored)
        except (ValueError, RecursionError):
            raise InputError(_DAMAGED) from None

    def _read(self) -> _Stored:
        """Returns the settings, or the defaults if their file is unusable, so that play goes on."""
        try:
            return self._decoded()
        except CompanionError:
            return _Stored(FORMAT)

    def _write(self, stored: _Stored) -> None:
        with contextlib.suppress(InputError):  # a damaged file may be replaced, but not a newer one
            self._decoded()
        self._files.write(FILE, msgspec.json.encode(stored, order="deterministic"))

    def rules_error(self) -> Message | None:
        """Returns why the default rules that the host set are not in force, if they are not."""
        try:
            if source := self._decoded().rules:
                read_rules(source)
        except InputError:
            return _DAMAGED
        except SetupError:
            return _NEWER
        return None

    def default_rules(self) -> HouseRules | None:
        if self.rules_for_this_run:
            return self.rules_for_this_run
        source = self._read().rules
        try:
            return read_rules(source) if source else None
        except InputError:
            return None

    def set_default_rules(self, rules: HouseRules | None) -> None:
        with self._lock:
            self._write(replace(self._read(), rules=rules.as_json() if rules else None))
            self.rules_for_this_run = None

    def put_away(self) -> frozenset[str]:
        return self._read().put_away

    def set_put_away(self, tokens: Collection[str], away: bool) -> None:
        with self._lock:
            stored = self._read()
            now = stored.put_away.union(tokens) if away else stored.put_away.difference(tokens)
            self._write(replace(stored, put_away=now))

    def cards(self) -> dict[str, int]:
        """Returns each card's number by the code in its link. Empty until they are first printed.

        A card leads to its table, so like a table's link it cannot be guessed.
        """
        key = (self._files.read(KEY_FILE) or b"").strip()
        if not key:
            return {}
        cards = {}
        for number in CARDS:
            secret = hmac.new(key, b"%d" % number, hashlib.sha256).hexdigest()[:16]
            cards[f"{number}-{secret}"] = number
        return cards

    def make_cards(self) -> dict[str, int]:
        with self._lock:
            if not self.cards():
                self._files.write(KEY_FILE, secrets.token_hex(16).encode())
        return self.cards()
