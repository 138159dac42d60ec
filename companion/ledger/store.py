"""The append-only log in SQLite, and the backups that it is restored from."""

import json
import logging
import sqlite3
import threading
import time
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from companion.errors import SetupError
from companion.fields import Json, lines_of
from companion.files import DISK_FULL, cannot_write, write_whole
from companion.ledger.night_file import write_night

FORMAT = 1
RESTORED = "Restored from a backup. Entries made after the last finished hand may be missing."
_SCHEMA = (
    "CREATE TABLE lines (night TEXT NOT NULL, line INTEGER NOT NULL, body TEXT NOT NULL,"
    " crc INTEGER NOT NULL, PRIMARY KEY (night, line))",
    "CREATE TRIGGER no_update BEFORE UPDATE ON lines BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON lines BEGIN SELECT RAISE(ABORT, 'append only'); END",
    f"PRAGMA user_version = {FORMAT}",
)
_DAMAGE = ("SQLITE_CORRUPT", "SQLITE_NOTADB")
_DAMAGED = "The stored nights are damaged. Restart the companion to restore its backups."
log = logging.getLogger(__name__)


class _DamagedError(SetupError):
    pass


def _checked(body: bytes, crc: int) -> bytes:
    if zlib.crc32(body or b"") != crc:
        raise _DamagedError(_DAMAGED)
    return body


class Store:
    def __init__(self, folder: Path) -> None:
        self._file, self._backups = folder / "nights.sqlite3", folder / "backups"
        self._lock = threading.Lock()
        try:
            folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        except OSError as error:
            raise cannot_write(folder, error) from None
        try:
            self._open()
        except _DamagedError:
            self._db.close()
            aside = self._file.with_name(f"damaged-{time.time_ns()}.sqlite3")
            self._file.rename(aside)
            log.warning("The nights were damaged, and are kept as %s. Restoring backups.", aside)
            self._open()

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            cause = getattr(error, "sqlite_errorname", "")
            if cause.startswith(_DAMAGE):
                raise _DamagedError(_DAMAGED) from None
            if cause in ("SQLITE_FULL", "SQLITE_IOERR_WRITE"):
                raise SetupError(DISK_FULL) from None
            if cause.startswith(("SQLITE_BUSY", "SQLITE_CONSTRAINT")):
                raise SetupError("Another companion is using this data folder. Stop it.") from None
            raise cannot_write(self._file.parent, OSError(0, str(error))) from None

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._using(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def _open(self) -> None:
        with self._using():
            self._db = sqlite3.connect(self._file, isolation_level=None, check_same_thread=False)
            self._db.execute("PRAGMA synchronous = EXTRA")
            version = self._db.execute("PRAGMA user_version").fetchone()[0]
            if self._db.execute("PRAGMA integrity_check").fetchone()[0] != "ok":
                raise _DamagedError(_DAMAGED)
            # SQLite checks its own structure, but not a changed digit inside a row.
            rows = "SELECT CAST(body AS BLOB), crc FROM lines"
            for body, crc in self._db.execute(rows) if version == FORMAT else ():
                _checked(body, crc)
        if version > FORMAT:
            raise SetupError(f"{self._file} is from a newer companion. Please upgrade.")
        with self._writing():
            for statement in () if version else _SCHEMA:
                self._db.execute(statement)
            for backup in () if version else sorted(self._backups.glob("*.jsonl")):
                self._restore(backup)

    def _restore(self, backup: Path) -> None:
        try:
            lines = [json.loads(row) for row in lines_of(backup.read_text("utf-8")) if row]
        except (OSError, ValueError):
            log.warning("The backup %s cannot be read, and is left as it is.", backup)
        else:
            self._insert(backup.stem, 1, [*lines, {"event": "note", "note": RESTORED}])

    def _insert(self, night: str, first: int, lines: list[Json]) -> None:
        bodies = enumerate(map(json.dumps, lines), first)
        rows = [(night, number, body, zlib.crc32(body.encode())) for number, body in bodies]
        self._db.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", rows)

    def append(self, night: str, first: int, lines: list[Json]) -> None:
        """All of the lines or none. On return they are on the disk."""
        with self._writing():
            self._insert(night, first, lines)

    def lines(self, night: str) -> list[Json]:
        with self._using():
            query = "SELECT CAST(body AS BLOB), crc FROM lines WHERE night = ? ORDER BY line"
            rows = self._db.execute(query, (night,)).fetchall()
        return [json.loads(_checked(*row)) for row in rows]

    def headers(self) -> dict[str, Json]:
        """Each night's first line, newest first."""
        with self._using():
            query = "SELECT night, CAST(body AS BLOB), crc FROM lines WHERE line = 1"
            rows = self._db.execute(f"{query} ORDER BY rowid DESC").fetchall()
        return {night: json.loads(_checked(*row)) for night, *row in rows}

    def back_up(self, night: str, lines: list[Json]) -> None:
        """The entry is already safe, so a backup that fails must not report it as lost."""
        try:
            write_whole(self._backups / f"{night}.jsonl", write_night(lines).encode())
        except SetupError as error:
            log.warning("No backup was made. %s", error)

    def close(self) -> None:
        self._db.close()
