"""Restores a backup a few nights at a time, so that a page can show progress. It only ever adds."""

import secrets
import threading
from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec

from companion.errors import InputError, NotFoundError, TooLargeError
from companion.ledger.posting.confirmations import QuestionError
from companion.messages import Message, say
from companion.service.backup.file_format import BackedUpFiles, BackedUpNight, Backup, read_backup
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.groups.handles import Handles
from companion.service.house import saved_rules
from companion.service.named_files import NamedFileStore
from companion.service.nights.notes import NightNotes
from companion.service.nights.related import RelatedNights
from companion.service.nights.schemas import Outcome
from companion.service.nights.take_in import Arrival
from companion.service.sharing.earlier_nights import EarlierNights
from companion.service.tables.registry import TableRegistry, new_token

LINES_A_STEP = 1000


class RestoreReport(msgspec.Struct):
    says: list[Message]
    choices: dict[str, Any]


class Restored(RestoreReport):
    forks: list[str]  # copies that went on differently: give each token to nights.resolve


class Progress(msgspec.Struct):
    job: str
    done: int  # nights
    total: int
    restored: Restored | None = None  # once it is over


def _take_files(store: NamedFileStore, files: BackedUpFiles) -> list[Message]:
    says = []
    for data, in_use in [
        *((data, False) for data in reversed(files.put_away)),
        *((data, True) for data in reversed(files.in_use)),
    ]:
        try:
            name, taken = store.take_in(data, in_use)
        except InputError as error:
            says.append(
                say("backup.file_left_out", "A file was left out. {cause}", cause=error.message)
            )
            continue
        if taken == "saved":
            says.append(say("backup.file_added", "Added: {name}.", name=name))
        elif taken == "put away" and in_use:
            says.append(
                say(
                    "backup.file_differs",
                    "{name} is different here, and stays so. "
                    'The backup\'s is under "Deleted rules and tile sets".',
                    name=name,
                )
            )
    return says


def _counts_in_words(counts: Counter[Outcome]) -> list[Message]:
    counts["extended"] += counts["replaced"]
    words: dict[Outcome, Message] = {
        "added": say("backup.added", "Nights added: {count}.", count=counts["added"]),
        "extended": say(
            "backup.extended", "Nights brought up to date: {count}.", count=counts["extended"]
        ),
        "copy": say(
            "backup.beside",
            "Nights that went on differently here: {count}. Both copies are kept.",
            count=counts["copy"],
        ),
        "known": say(
            "backup.known", "Nights that were here already: {count}.", count=counts["known"]
        ),
    }
    return [words[outcome] for outcome in words if counts[outcome]]


class Restore:
    """One backup on its way in. If it is interrupted, opening the backup again finishes it."""

    def __init__(self, context: ServiceContext, backup: Backup) -> None:
        self._context, self._backup = context, backup
        self._tables, self._related = context.part(TableRegistry), context.part(RelatedNights)
        self._its_tokens = {night.token for night in backup.nights if not night.note.copy}
        self._counts: Counter[Outcome] = Counter()
        self._left_out: list[Message] = []
        self._forks: list[str] = []
        self._taken: list[str] = []
        self._put_away: list[str] = []

    def _store(self, arrival: Arrival, night: BackedUpNight) -> str:
        """Stores a night as it is, under its own token if that is free, so that its link works."""
        token = new_token() if self._tables.has(night.token) else night.token
        note = night.note
        self._context.part(NightNotes).change(token, **msgspec.structs.asdict(note))
        if night.put_away:
            self._put_away.append(token)
        return arrival.store(token)

    def _copy_here(self, arrival: Arrival, night: BackedUpNight) -> str | None:
        """Returns the stored night that this one is to be compared with, if any.

        An earlier release could store one night twice. A backup's duplicates stay apart.
        """
        if night.note.copy:
            return arrival.copy_here()
        if not self._tables.has(night.token):
            return arrival.copy_here(apart_from=self._its_tokens)
        here = self._related.title(night.token)
        is_the_same = (here.at, here.players) == (arrival.title.at, arrival.title.players)
        if is_the_same and self._related.ordinary([night.token]):
            return night.token
        return arrival.copy_here()

    def _take(self, night: BackedUpNight) -> None:
        arrival = Arrival(self._context, night.lines)
        if night.note.copy in ("replaced", "read_only"):
            if not self._tables.has(night.token):
                self._store(arrival, night)
            return
        here = self._copy_here(arrival, night)
        if here is None:
            self._taken.append(self._store(arrival, night))
            self._counts["added"] += 1
            return
        with self._tables.lock(here):
            try:
                plan = arrival.plan(here, ())
            except QuestionError:
                self._forks.append(arrival.store_as_other(here))
                self._counts["copy"] += 1
            else:
                self._taken.append(arrival.carry_out(plan, here))
                self._counts[plan.outcome] += 1

    def nights(self) -> Iterator[BackedUpNight]:
        """Takes in the nights, and yields each. One that is damaged does not cost the others."""
        numbered = list(enumerate(self._backup.nights, 1))
        for number, night in sorted(numbered, key=lambda pair: pair[1].note.copy == "other"):
            try:
                with self._tables.starting:
                    self._take(night)
            except TooLargeError:
                raise
            except InputError:
                self._left_out.append(
                    say(
                        "backup.night_left_out",
                        "Night {number} of the backup is damaged, and was left out.",
                        number=number,
                    )
                )
            yield night

    def finish(self) -> Restored:
        """Brings each group's nights into step, once, and takes in the backup's files."""
        context, backup = self._context, self._backup
        if self._put_away:
            context.part(ClubSettings).set_put_away(self._put_away, True)
        in_step: set[str] = set()
        for token in self._taken:
            if token not in in_step:
                in_step.update(self._related.family(token))
                self._related.catch_up(token)
        context.part(EarlierNights).restore(backup.earlier_nights)
        says = [
            *_counts_in_words(self._counts),
            *_take_files(saved_rules.store_of(context), backup.house_rules),
            *self._take_tile_sets(),
            *context.part(Handles).restore(backup.handles),
            *self._left_out,
        ]
        nothing = say("backup.nothing_new", "It holds nothing that was not here.")
        return Restored(says or [nothing], backup.choices, list(dict.fromkeys(self._forks)))

    def _take_tile_sets(self) -> list[Message]:
        tile_sets = self._backup.tile_sets
        if not tile_sets.in_use and not tile_sets.put_away:
            return []
        from companion.service.tile_sets.store import sets_of  # it needs numpy

        return _take_files(self._context.part(sets_of).store, tile_sets)


class Restores:
    """The restore that is under way. Beginning another drops it, with the memory that it holds."""

    def __init__(self, context: ServiceContext) -> None:
        self._context = context
        self._lock = threading.Lock()
        self._progress: Progress | None = None
        self._running: tuple[Restore, Iterator[BackedUpNight]] | None = None

    def begin(self, data: bytes) -> Progress:
        backup = read_backup(data)
        restore = Restore(self._context, backup)
        with self._lock:
            self._running = restore, restore.nights()
            self._progress = Progress(secrets.token_hex(8), 0, len(backup.nights))
            return self._progress

    def step(self, job: str) -> Progress:
        with self._lock:
            progress = self._progress
            if progress is None or progress.job != job:
                raise NotFoundError(
                    say("backup.interrupted", "The restore was interrupted. Open the backup again.")
                )
            if self._running is None:  # it is over, and the last answer was lost
                return progress
            (restore, nights), lines = self._running, 0
            self._progress = self._running = None  # after an error, it is begun again
            for night in nights:
                progress.done += 1
                lines += len(night.lines) + 10
                if lines >= LINES_A_STEP:
                    self._running = restore, nights
                    break
            else:
                progress.restored = restore.finish()
            self._progress = progress
            return progress
