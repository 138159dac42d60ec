"""The live tables: starts nights, posts entries once, and keeps each night's replay at hand."""

import secrets
import threading
from collections import OrderedDict
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from companion.errors import CompanionError, InputError, TooLargeError
from companion.fields import Json
from companion.ledger import checks
from companion.ledger.events import BOOKKEEPING, ENDS_HAND, HANDOVERS, MOST_ENTRIES, read_event
from companion.ledger.night import Night
from companion.ledger.playback import LineError, frozen, play
from companion.ledger.settle import fewest_transfers

MOST_NIGHTS = 5000
KEPT_AT_HAND = 64


class NoSuchTableError(CompanionError):
    pass


@dataclass(frozen=True)
class Table:
    """One revision of a night. Never changed, so any thread may read it."""

    lines: list[Json]
    night: Night


def _now() -> datetime:
    return datetime.now().astimezone().replace(microsecond=0)


def with_events(table: Table, events: list[Json]) -> Table:
    """The table after these events, which are priced and frozen. Stores nothing."""
    lines = [*table.lines, *events]
    if len(lines) > MOST_ENTRIES:
        raise TooLargeError(f"A night holds {MOST_ENTRIES} entries at most. Start a new table.")
    try:
        night = play(lines)
    except LineError as error:
        corrects = [event["line"] for event in events if event["event"] == "correct"]
        if error.line > len(table.lines) or error.line in corrects:
            raise InputError(error.cause) from None
        words = table.night.entries[error.line - 1].words
        raise InputError(f'That would break a later entry, "{words}": {error.cause}') from None
    checks.refuse_a_contradiction(table.night, night)
    added = frozen(lines, night, len(table.lines) + 1)
    change = {a: cents - table.night.balances[a] for a, cents in night.balances.items()}
    change |= {a: -cents for a, cents in table.night.balances.items() if a not in change}
    if added[-1]["event"] not in HANDOVERS and (moves := fewest_transfers(change)):
        added[-1] = added[-1] | {"moves": moves}
    return Table([*table.lines, *added], night)


def read_posted(table: Table, source: object) -> Json:
    """A phone's event. Its amounts are the table's to work out."""
    event = read_event(source, table.night.rules.currency)
    for key in BOOKKEEPING:
        event.pop(key, None)
        event.get("entry", {}).pop(key, None)
    return event


class Tables:
    def __init__(self, store: Any) -> None:
        self._store = store
        self._at_hand: OrderedDict[str, Table] = OrderedDict()
        self._cache_lock, self._posting = threading.Lock(), threading.RLock()

    def _keep(self, token: str, table: Table) -> Table:
        with self._cache_lock:
            self._at_hand[token] = table
            if len(self._at_hand) > KEPT_AT_HAND:
                self._at_hand.popitem(last=False)
        return table

    def get(self, token: str) -> Table:
        with self._cache_lock:
            if token in self._at_hand:
                self._at_hand.move_to_end(token)
                return self._at_hand[token]
        with self._posting:  # or a post in between would be overwritten by this older copy
            lines = self._store.lines(token)
            if not lines:
                raise NoSuchTableError("There is no table at this link. Scan its QR code again.")
            return self._keep(token, Table(lines, play(lines)))

    def headers(self) -> dict[str, Json]:
        return self._store.headers()

    def start(self, lines: list[Json]) -> str:
        """A new night from its header, or an imported one. Returns its unguessable token."""
        night = play(lines)
        lines = frozen(lines, night, 1)
        with self._posting:
            if len(self.headers()) >= MOST_NIGHTS:
                raise TooLargeError(
                    f"This data folder holds {MOST_NIGHTS} nights. Use a new one with --data."
                )
            token = secrets.token_hex(12)
            self._store.append(token, 1, lines)
            self._store.back_up(token, lines)
            self._keep(token, Table(lines, night))
        return token

    def start_new(self, header: Json) -> str:
        """A retried request finds the table that its first try started."""
        with self._posting:
            for token, other in self.headers().items() if "id" in header else ():
                if other.get("id") == header["id"] and other["players"] == header["players"]:
                    return token
            return self.start([header | {"at": _now().isoformat()}])

    def post(
        self, token: str, sources: list[object], key: str, by: str, seen: int, another: bool
    ) -> Table:
        """Posts all of the events or none. A `key` that was posted before posts nothing."""
        with self._posting:
            table = self.get(token)
            if any(line.get("id") == key for line in reversed(table.lines)):
                return table
            now = _now()
            stamp = {"id": key, "at": now.isoformat()} | ({"by": by} if by else {})
            events = [read_posted(table, source) | stamp for source in sources]
            if not events:
                raise InputError('"events" is empty.')
            if not another:
                checks.refuse_a_copy(table.night, events[-1], seen, now)
            after, first = with_events(table, events), len(table.lines) + 1
            self._store.append(token, first, after.lines[first - 1 :])
            self._keep(token, after)
            if events[-1]["event"] in (*ENDS_HAND, *HANDOVERS, "void", "correct", "end"):
                self._store.back_up(token, after.lines)
            return after
