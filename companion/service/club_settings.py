"""What a club keeps between evenings: its default rules, what it put away, and its cards' key."""

import hashlib
import hmac
import logging
import secrets
import threading
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.errors import InputError, SetupError
from companion.messages import say
from companion.rules.house.reading import read_rules
from companion.rules.house.rules import HouseRules
from companion.service.host import Host

FORMAT = 1
FILE, KEY_FILE = "club.json", "card-key"
CARDS = range(1, 7)
log = logging.getLogger(__name__)


class _Stored(msgspec.Struct, frozen=True):
    format: int
    rules: dict[str, Any] | None = None
    put_away: frozenset[str] = frozenset()  # tokens


class ClubSettings:
    def __init__(self, host: Host) -> None:
        self._files = host.files
        self._lock = threading.Lock()
        self.rules_for_this_run: HouseRules | None = None  # from `serve --rules`; never stored

    def _read(self) -> _Stored:
        data = self._files.read(FILE)
        try:
            return _Stored(FORMAT) if data is None else msgspec.json.decode(data, type=_Stored)
        except (ValueError, RecursionError) as error:
            log.warning("%s cannot be read, so the club's settings start afresh. %s", FILE, error)
            return _Stored(FORMAT)

    def _write(self, stored: _Stored) -> None:
        if stored.format > FORMAT:
            raise SetupError(
                say("club.newer", "The club's settings are from a newer companion. Please upgrade.")
            )
        self._files.write(FILE, msgspec.json.encode(stored, order="deterministic"))

    def default_rules(self) -> HouseRules | None:
        if self.rules_for_this_run:
            return self.rules_for_this_run
        source = self._read().rules
        try:
            return None if source is None else read_rules(source)
        except InputError as error:
            log.warning("The default rules in %s cannot be used. %s", FILE, error)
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
        """Each card's number by what its link says. Empty until the host first prints them.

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
