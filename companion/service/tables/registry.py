"""The nights in play: starts them, posts each request once, and keeps their replay at hand."""

import hashlib
import secrets
import threading
from collections import OrderedDict
from collections.abc import Callable, Sequence
from datetime import datetime
from weakref import WeakValueDictionary

import msgspec
from msgspec.structs import replace

from companion.errors import NotFoundError, TooLargeError
from companion.ledger.model import events
from companion.ledger.model.night import Night
from companion.ledger.model.records import Header
from companion.ledger.model.state import State
from companion.ledger.night_file import as_text, frozen_texts, open_night
from companion.ledger.playback.timeline import begin
from companion.ledger.posting import post_entries
from companion.ledger.posting.confirmations import AlwaysYes, Answers
from companion.ledger.posting.post_entries import Author, Draft
from companion.messages import say
from companion.service.context import ServiceContext

MOST_NIGHTS = 5000
KEPT_AT_HAND = 64


class Title(msgspec.Struct, frozen=True):
    """As much of a night's first line as a list needs, in either format."""

    players: tuple[str | None, ...]
    at: str = ""
    id: str = ""
    name: str = ""
    card: str = ""
    group: str = ""


def now() -> str:
    return datetime.now().astimezone().replace(microsecond=0).isoformat()


def group_of(token: str, title: Title) -> str:
    """A night in format 1 names no group, so it founds one. Its token stays secret."""
    return title.group or hashlib.sha256(token.encode()).hexdigest()[:16]


class Table:
    """One night. Only the holder of its lock changes it; `night` may be read at any time."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.night = open_night(texts)
        self.lines_by_id: dict[str, list[int]] = {}
        for entry in self.night.entries[1:]:
            self.lines_by_id.setdefault(entry.line.id, []).append(entry.number)
        self._states = {self.night.revision: self.night.state}

    def night_at(self, revision: int) -> Night:
        night = self.night
        return night if revision >= night.revision else open_night(self.texts[:revision])

    def state_at(self, revision: int) -> State:
        revision = max(min(revision, self.night.revision), 1)
        if revision not in self._states:
            self._states[revision] = self.night_at(revision).state
        return self._states[revision]

    def grow(self, night: Night, texts: list[str]) -> None:
        self.texts += texts
        self._states[night.revision] = night.state
        self.night = night


Request = Callable[[Table], tuple[Sequence[Draft], Author]]


class TableRegistry:
    def __init__(self, context: ServiceContext) -> None:
        self._store = context.nights
        self._at_hand: OrderedDict[str, Table] = OrderedDict()
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._titles: dict[str, Title | None] = {}
        self._bookkeeping = (
            threading.Lock()
        )  # held only for a moment, never over a replay or a write
        self.starting = threading.RLock()

    def lock(self, token: str) -> threading.RLock:
        """Each table has its own, so one never waits for another."""
        with self._bookkeeping:
            return self._locks.setdefault(token, threading.RLock())

    def at_hand(self, token: str) -> Table | None:
        with self._bookkeeping:
            if token in self._at_hand:
                self._at_hand.move_to_end(token)
            return self._at_hand.get(token)

    def table(self, token: str) -> Table:
        if table := self.at_hand(token):
            return table
        with self.lock(token):  # or a post in between would be hidden by this older copy
            if table := self.at_hand(token):
                return table
            texts = self._store.lines(token)
            if not texts:
                raise NotFoundError(
                    say(
                        "ledger.no_table", "There is no table at this link. Scan its QR code again."
                    )
                )
            table = Table(texts)
            with self._bookkeeping:
                self._at_hand[token] = table
                if len(self._at_hand) > KEPT_AT_HAND:
                    self._at_hand.popitem(last=False)
            return table

    def get(self, token: str) -> Night:
        return self.table(token).night

    def headers(self) -> dict[str, Title]:
        """Newest first. A night whose first line cannot be read is left out."""
        titles = {}
        for token, text in self._store.first_lines().items():
            if token not in self._titles:
                try:
                    self._titles[token] = msgspec.json.decode(text, type=Title)
                except msgspec.DecodeError:
                    self._titles[token] = None
            if title := self._titles[token]:
                titles[token] = title
        return titles

    def token_of(self, night_id: str) -> str | None:
        return next(
            (token for token, title in self.headers().items() if title.id == night_id), None
        )

    def store(self, texts: Sequence[str], token: str | None = None) -> str:
        """Keeps a whole night, and gives its unguessable token: a new one, unless it had one."""
        with self.starting:
            if len(self._store.first_lines()) >= MOST_NIGHTS:
                raise TooLargeError(
                    say(
                        "ledger.most_nights",
                        "{most} nights are kept here, and there is no room for more.",
                        most=MOST_NIGHTS,
                    )
                )
            token = token or secrets.token_hex(12)
            self._store.append(token, 1, texts)
            return token

    def extend(self, token: str, texts: Sequence[str]) -> None:
        """Adds the lines that another copy of this night has gone on with."""
        with self.lock(token):
            self._store.append(token, len(self._store.lines(token)) + 1, texts)
            with self._bookkeeping:
                self._at_hand.pop(token, None)

    def started_already(self, header: Header) -> str | None:
        """A retried request finds the table that its first try started."""
        for token, title in self.headers().items() if header.id else ():
            if (title.id, title.players) == (header.id, header.players):
                return token
        return None

    def start(self, header: Header) -> str:
        with self.starting:
            header = replace(header, at=now(), group=header.group or secrets.token_hex(8))
            return self.started_already(header) or self.store(frozen_texts(begin(header)))

    def post(
        self, token: str, request_id: str, request: Request, answers: Answers
    ) -> tuple[Night, list[int]]:
        """Posts all of a request or none, and gives the lines that it made. A retry adds none."""
        with self.lock(token):
            table = self.table(token)
            if request_id not in table.lines_by_id:
                before = table.night
                drafts, author = request(table)
                author = replace(author, id=request_id, at=now())
                night = post_entries.post(before, drafts, author, table, answers)
                new = night.entries[before.revision :]
                if new:
                    texts = [as_text(entry.line) for entry in new]
                    self._store.append(token, before.revision + 1, texts)
                    table.grow(night, texts)
                table.lines_by_id[request_id] = [entry.number for entry in new]
            return table.night, table.lines_by_id[request_id]

    def post_now(
        self, token: str, request_id: str, entered: Sequence[events.AnyEvent], by: str = ""
    ) -> Night:
        """For an author who has seen everything."""

        def request(table: Table) -> tuple[list[Draft], Author]:
            author = Author(table.night.revision, table.night.state.hand_number, by=by)
            return [Draft(event) for event in entered], author

        return self.post(token, request_id, request, AlwaysYes())[0]

    def withdraw(self, token: str, request_id: str, by: str) -> Night:
        """Undoes a request if it has arrived, and ignores it if it arrives later."""
        with self.lock(token):
            table = self.table(token)
            numbers = table.lines_by_id.setdefault(request_id, [])
            standing = [n for n in reversed(numbers) if not table.night.entry(n).voided_by]
            if not standing:
                return table.night
            return self.post_now(
                token, f"withdraw:{request_id}", list(map(events.Void, standing)), by
            )
