"""Stores nights, posts each request to them once, and caches their replay."""

import secrets
import threading
from collections import Counter, OrderedDict
from collections.abc import Callable, Sequence
from datetime import datetime
from weakref import WeakValueDictionary

from msgspec.structs import replace

from companion.errors import IllegalError, NotFoundError, TooLargeError
from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import Header
from companion.ledger.model.state import State
from companion.ledger.night_file import as_text, frozen_texts, open_night
from companion.ledger.playback.timeline import begin
from companion.ledger.posting import post_entries
from companion.ledger.posting.confirmations import Answers, DefaultAnswers
from companion.ledger.posting.drafts import Author, Draft
from companion.messages import say
from companion.service.context import ServiceContext
from companion.service.nights.notes import NightNotes
from companion.service.tables.titles import Title, TitleIndex, group_of, read_title, title_of

__all__ = ["Table", "TableRegistry", "Title", "group_of", "new_token", "now"]

MOST_NIGHTS = 5000
MOST_CACHED = 64
MOST_WITHDRAWN = 200  # remembered for a night


def now() -> str:
    return datetime.now().astimezone().replace(microsecond=0).isoformat()


def new_token() -> str:
    """Returns a token that cannot be guessed, since it is a table's only key."""
    return secrets.token_hex(12)


class Table:
    """One night. Only the holder of its lock changes it; `night` may be read at any time."""

    def __init__(self, texts: list[str]) -> None:
        self.texts = texts
        self.night = open_night(texts)
        self.lines_by_id: dict[str, list[int]] = {}  # the lines that its author can undo
        self._index(self.night.entries[1:])
        self._states = {self.night.revision: self.night.state}

    def _index(self, entries: list[Entry]) -> None:
        for entry in entries:
            numbers = self.lines_by_id.setdefault(entry.line.id, [])
            if not isinstance(entry.event, events.Linking):
                numbers.append(entry.number)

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
        self._index(night.entries[self.night.revision :])
        self._states[night.revision] = night.state
        self.night = night


Request = Callable[[Table], tuple[Sequence[Draft], Author]]


class TableRegistry:
    """Every write to a night goes through here. Take `starting` before any night's lock."""

    def __init__(self, context: ServiceContext) -> None:
        self._store = context.nights
        self._notes = context.part(NightNotes)
        self._cache: OrderedDict[str, Table] = OrderedDict()
        self._locks: WeakValueDictionary[str, threading.RLock] = WeakValueDictionary()
        self._writes: Counter[str] = Counter()
        self.changes = 0  # to any night, for caches that span nights
        # Held only for a moment, never over a replay or a write.
        self._bookkeeping = threading.Lock()
        self.starting = threading.RLock()
        self.index = TitleIndex()
        first_lines = self._store.first_lines()
        self._tokens = set(first_lines)
        for token in reversed(first_lines):
            title = read_title(first_lines[token])
            if title and title.format == 1:  # its first line is not enough
                title = title_of(self._store.lines(token))
            if title:
                self.index.add(token, title)

    def lock(self, token: str) -> threading.RLock:
        """Returns a night's own lock, so that one table never waits for another."""
        with self._bookkeeping:
            return self._locks.setdefault(token, threading.RLock())

    def cached(self, token: str) -> Table | None:
        with self._bookkeeping:
            if token in self._cache:
                self._cache.move_to_end(token)
            return self._cache.get(token)

    def table(self, token: str) -> Table:
        if table := self.cached(token):
            return table
        with self.lock(token):  # or a post in between would be hidden by this older copy
            if table := self.cached(token):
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
                self._cache[token] = table
                if len(self._cache) > MOST_CACHED:
                    self._cache.popitem(last=False)
            return table

    def get(self, token: str) -> Night:
        return self.table(token).night

    def has(self, token: str) -> bool:
        return token in self._tokens

    def writes(self, token: str) -> int:
        """Returns how often a night has grown since start-up, to tell if a cache of it is stale."""
        return self._writes[token]

    def headers(self) -> dict[str, Title]:
        """Returns each night's title, the newest first. One that cannot be read is left out."""
        with self._bookkeeping:
            return dict(reversed(self.index.titles.items()))

    def store(self, texts: Sequence[str], token: str | None = None) -> str:
        """Stores a whole night, and returns its token: a new one, unless it is given."""
        with self.starting:
            if len(self._tokens) >= MOST_NIGHTS:
                raise TooLargeError(
                    say(
                        "ledger.most_nights",
                        "{most} nights are kept here, and there is no room for more.",
                        most=MOST_NIGHTS,
                    )
                )
            token = token or new_token()
            self._store.append(token, 1, texts)
            with self._bookkeeping:
                self._tokens.add(token)
                self.changes += 1
                if title := title_of(texts):
                    self.index.add(token, title)
            return token

    def extend(self, token: str, texts: Sequence[str]) -> None:
        """Adds the lines that another copy of this night has gone on with."""
        with self.lock(token):
            self._store.append(token, len(self._store.lines(token)) + 1, texts)
            with self._bookkeeping:
                self._cache.pop(token, None)
                self._writes[token] += 1
                self.changes += 1

    def change(self, token: str, change: Callable[[Night], Night]) -> Night:
        """Stores the lines that a function adds to a night, all or none, and returns the night."""
        with self.lock(token):
            table = self.table(token)
            before, night = table.night, change(table.night)
            texts = [as_text(entry.line) for entry in night.entries[before.revision :]]
            if texts:
                self._store.append(token, before.revision + 1, texts)
                table.grow(night, texts)
                with self._bookkeeping:
                    self._writes[token] += 1
                    self.changes += 1
            return table.night

    def started_already(self, header: Header) -> str | None:
        """Returns the table that an earlier try of the same request started, if any."""
        for token in self.index.with_id(header.id):
            title = self.index.titles[token]
            is_the_same = title.players == header.players and header.group in ("", title.group)
            if is_the_same and self._notes.of(token).copy is None:
                return token
        return None

    def start(self, header: Header) -> str:
        with self.starting:
            if token := self.started_already(header):
                return token
            header = replace(header, at=now(), group=header.group or secrets.token_hex(8))
            return self.store(frozen_texts(begin(header)))

    def _require_not_replaced(self, token: str) -> None:
        if self._notes.of(token).copy == "replaced":
            raise IllegalError(
                say(
                    "copies.was_replaced",
                    "Another copy of this night counts now. Open that one, and enter it there.",
                )
            )

    def post(
        self, token: str, request_id: str, request: Request, answers: Answers
    ) -> tuple[Night, list[int]]:
        """Posts all of a request or none, and returns the lines that it made. A retry adds none."""
        with self.lock(token):
            table = self.table(token)
            if request_id in table.lines_by_id or request_id in self._notes.of(token).withdrawn:
                return table.night, table.lines_by_id.get(request_id, [])
            self._require_not_replaced(token)
            drafts, author = request(table)
            author = replace(author, id=request_id, at=now())
            self.change(
                token, lambda night: post_entries.post(night, drafts, author, table, answers)
            )
            table = self.table(token)
            return table.night, table.lines_by_id.setdefault(request_id, [])

    def post_now(
        self, token: str, request_id: str, entered: Sequence[events.AnyEvent], by: str = ""
    ) -> Night:
        """Posts events for an author who has seen everything, and asks nothing."""

        def request(table: Table) -> tuple[list[Draft], Author]:
            author = Author(table.night.revision, table.night.state.hand_number, by=by)
            return [Draft(event) for event in entered], author

        return self.post(token, request_id, request, DefaultAnswers())[0]

    def withdraw(self, token: str, request_id: str, by: str) -> Night:
        """Undoes a request if it has arrived, and ignores it if it arrives later."""
        with self.lock(token):
            table = self.table(token)
            numbers = table.lines_by_id.get(request_id, [])
            if not numbers:
                withdrawn = dict.fromkeys((*self._notes.of(token).withdrawn, request_id))
                self._notes.change(token, withdrawn=tuple(withdrawn)[-MOST_WITHDRAWN:])
            standing = [n for n in reversed(numbers) if not table.night.entry(n).voided_by]
            if not standing:
                return table.night
            return self.post_now(
                token, f"withdraw:{request_id}", list(map(events.Void, standing)), by
            )
