"""At start-up, makes the database and the backups agree, and repairs either from the other."""

import json
import shutil
import time
from dataclasses import dataclass, field
from datetime import datetime
from enum import Enum, auto
from pathlib import Path

from companion.files import cannot_write, patiently
from companion.laptop.storage.backups import Backups
from companion.laptop.storage.database import TOKEN, DamagedError, Database
from companion.laptop.storage.merge_damaged_copies import MergedNight, merge_copies
from companion.laptop.storage.salvage_rows import Row, salvage
from companion.ledger.model.records import FORMAT as NIGHT_FORMAT


class Outcome(Enum):
    WHOLE = auto()
    CUT_SHORT = auto()
    LOST = auto()
    NEWER = auto()  # its backup is from a newer companion, and is left as it is
    NOT_A_BACKUP = auto()  # such as "TOKEN - Copy.jsonl", which would make one night into two


@dataclass
class Recovery:
    """What start-up had to do. Nights that needed nothing are not listed."""

    damaged_database: Path | None = None  # where it is kept
    nights: dict[str, Outcome] = field(default_factory=dict)


def _is_newer(header: str) -> bool:
    version = json.loads(header).get("format")
    return isinstance(version, int) and version > NIGHT_FORMAT


def _started(header: str) -> float:
    try:
        return datetime.fromisoformat(json.loads(header)["at"]).timestamp()
    except (KeyError, TypeError, ValueError, OverflowError, OSError):
        return 0


class _Repair:
    """Repairs the database and the backups from each other, and records what it did."""

    def __init__(self, backups: Backups) -> None:
        self.backups = backups
        self.recovery = Recovery()

    def recovered(self, token: str, rows: list[Row]) -> list[str]:
        """Returns a night's recovered lines, and rewrites its backup. Empty if there are none."""
        if not TOKEN.fullmatch(token):
            self.recovery.nights[token] = Outcome.NOT_A_BACKUP
            return []
        backup = self.backups.read(token)
        header = backup.checked.get(1) or backup.unchecked.get(1)
        if not rows and header and _is_newer(header):
            self.recovery.nights[token] = Outcome.NEWER
            return []
        night = merge_copies(rows, backup)
        if not night.lines:
            self.recovery.nights[token] = Outcome.LOST
            return []
        self._record(token, night)
        return night.lines

    def _record(self, token: str, night: MergedNight) -> None:
        if not night.whole:
            self.recovery.nights[token] = Outcome.CUT_SHORT
        elif night.from_backup:
            self.recovery.nights[token] = Outcome.WHOLE
        if not self.backups.holds(token, night.lines):
            if night.backup_has_more:
                self.backups.keep_a_copy(token)
            self.backups.write(token, night.lines)

    def complete(self, database: Database) -> None:
        """Adds to an intact database whatever only the backups have."""
        database.check()
        tokens = database.tokens()
        differing = {
            token: lines
            for token in tokens
            if not self.backups.holds(token, lines := database.lines(token))
        }
        additions = []
        for token, stored in differing.items():
            rows = [Row(number, number, line) for number, line in enumerate(stored, 1)]
            if added := self.recovered(token, rows)[len(stored) :]:
                additions.append((token, len(stored) + 1, added))
            else:
                self.recovery.nights.pop(token, None)  # only its backup was at fault
        missing: dict[str, list[Row]] = {
            name: [] for name in sorted(set(self.backups.names()).difference(tokens))
        }
        database.append([*additions, *self._whole_nights(missing)])

    def rebuild(self, file: Path) -> None:
        """Builds a new database. The damaged one stays until then, in case of a power cut."""
        fresh = file.with_suffix(".partial")
        aside = file.with_name(f"damaged-{time.time_ns()}.sqlite3")
        found = salvage(file.read_bytes())
        for token in self._strays(found):
            del found[token]
        nights = self._whole_nights({name: [] for name in self.backups.names()} | found)
        fresh.unlink(missing_ok=True)
        database = Database(fresh)
        try:
            database.append(nights)
        finally:
            database.close()
        shutil.copyfile(file, aside)
        # SQLite would play the old file's journal back into the new one.
        for suffix in ("-journal", "-wal", "-shm"):
            file.with_name(file.name + suffix).unlink(missing_ok=True)
        patiently(lambda: fresh.replace(file))
        self.recovery.damaged_database = aside

    def _strays(self, found: dict[str, list[Row]]) -> list[str]:
        """Returns the tokens that are damaged: those of lone rows, one letter off a real token."""
        backed_up = set(self.backups.names())
        true_tokens = backed_up | {token for token, rows in found.items() if len(rows) > 1}
        return [
            token
            for token in found.keys() - true_tokens
            if any(sum(map(str.__ne__, token, true)) <= 1 for true in true_tokens)
        ]

    def _whole_nights(self, found: dict[str, list[Row]]) -> list[tuple[str, int, list[str]]]:
        """Returns the recovered nights as `Database.append` takes them, the oldest first."""
        nights = {token: self.recovered(token, rows) for token, rows in found.items()}

        def age(token: str) -> tuple[float, int]:
            return _started(nights[token][0]), found[token][0].order if found[token] else 0

        restored = sorted((token for token in nights if nights[token]), key=age)
        return [(token, 1, nights[token]) for token in restored]


def open_repaired(file: Path, backups: Backups) -> tuple[Database, Recovery]:
    """Opens the database, after repairing it and the backups. Also returns what was repaired."""
    repair = _Repair(backups)
    try:
        database = Database(file)
        try:
            repair.complete(database)
        except BaseException:
            database.close()
            raise
    except DamagedError:
        try:
            repair.rebuild(file)
        except OSError as error:
            raise cannot_write(file.parent, error) from None
        database = Database(file)
    return database, repair.recovery
