"""nights.sqlite3: one append-only table that holds every night's lines, each with a checksum."""

import os
import re
import sqlite3
import threading
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from companion.errors import SetupError
from companion.files import cannot_write, disk_full
from companion.messages import say

FORMAT = 1
PAGE_SIZE = 4096
TOKEN = re.compile(r"[A-Za-z0-9_-]{1,64}")  # also safe as a file's name
_SCHEMA = (
    "CREATE TABLE lines (night TEXT NOT NULL, line INTEGER NOT NULL, body TEXT NOT NULL,"
    " crc INTEGER NOT NULL, PRIMARY KEY (night, line))",
    "CREATE TRIGGER no_update BEFORE UPDATE ON lines BEGIN SELECT RAISE(ABORT, 'append only'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON lines BEGIN SELECT RAISE(ABORT, 'append only'); END",
)
_FULL = ("SQLITE_FULL", "SQLITE_IOERR_WRITE")
_IN_USE = ("SQLITE_BUSY", "SQLITE_LOCKED", "SQLITE_CONSTRAINT")
_OUT_OF_REACH = ("SQLITE_CANTOPEN", "SQLITE_IOERR", "SQLITE_PERM")


class DamagedError(SetupError):
    def __init__(self) -> None:
        super().__init__(
            say(
                "laptop.damaged",
                "The stored nights are damaged. Restart the companion, and it will mend them.",
            )
        )


def checksum(line: str) -> int:
    return zlib.crc32(line.encode())


class Database:
    """A connection to the file, which any thread may use."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._lock = threading.Lock()
        with self._using():
            self.connection = sqlite3.connect(file, isolation_level=None, check_same_thread=False)
        try:
            self._set_up()
        except SetupError:
            self.close()
            raise

    def _set_up(self) -> None:
        with self._using():
            self.connection.execute("PRAGMA synchronous = EXTRA")
            self.connection.execute("PRAGMA fullfsync = ON")  # macOS: or a power cut can lose it
            self.connection.execute(f"PRAGMA page_size = {PAGE_SIZE}")
            (version,) = self.connection.execute("PRAGMA user_version").fetchone()
            schema = {sql for (sql,) in self.connection.execute("SELECT sql FROM sqlite_master")}
        if version > FORMAT:
            raise SetupError(
                say(
                    "laptop.newer_database",
                    "{file} is from a newer companion. Please upgrade. If no newer one has used "
                    "it, it is damaged: move it away, and the nights come back from their backups.",
                    file=self._file,
                )
            )
        is_new = version == 0 and not schema
        if not is_new and (version != FORMAT or not schema.issuperset(_SCHEMA)):
            raise DamagedError
        with self._writing():  # an old one too, so that no entry is the first to find it read-only
            self.connection.execute(f"PRAGMA user_version = {FORMAT}")
            if is_new:
                for statement in _SCHEMA:
                    self.connection.execute(statement)
            else:
                self.connection.rollback()

    @contextmanager
    def _using(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except UnicodeDecodeError:  # SQLite's complaint quotes the damaged bytes
            raise DamagedError from None
        except sqlite3.Error as error:
            raise self._explained(error) from None

    def _explained(self, error: sqlite3.Error) -> SetupError:
        cause = getattr(error, "sqlite_errorname", "")
        if cause in _FULL:
            return disk_full()
        if cause.startswith(_IN_USE):
            return SetupError(
                say(
                    "laptop.database_in_use",
                    "Another program is using {file}. Close it, and try again.",
                    file=self._file,
                )
            )
        # A damaged header can make SQLite call a writable file read-only.
        writable = os.access(self._file, os.W_OK) and os.access(self._file.parent, os.W_OK)
        if cause.startswith(_OUT_OF_REACH) or not writable:
            return cannot_write(self._file.parent, OSError(0, str(error)))
        return DamagedError()

    @contextmanager
    def _writing(self) -> Iterator[None]:
        with self._using(), self.connection:
            self.connection.execute("BEGIN IMMEDIATE")
            yield

    def check(self) -> None:
        """Raises DamagedError unless SQLite's structure is sound. `lines` checks the content."""
        with self._using():
            (verdict,) = self.connection.execute("PRAGMA integrity_check(1)").fetchone()
        if verdict != "ok":
            raise DamagedError

    def tokens(self) -> list[str]:
        """Returns every night's token, the oldest first."""
        with self._using():
            query = "SELECT night FROM lines GROUP BY night ORDER BY min(rowid)"
            tokens = [token for (token,) in self.connection.execute(query)]
        if not all(isinstance(token, str) and TOKEN.fullmatch(token) for token in tokens):
            raise DamagedError
        return tokens

    def headers(self) -> dict[str, str]:
        """Returns each night's first line by its token, the oldest first."""
        with self._using():
            query = "SELECT night, body FROM lines WHERE line = 1 ORDER BY +rowid"
            return dict(self.connection.execute(query))

    def lines(self, token: str) -> list[str]:
        if not TOKEN.fullmatch(token):
            return []
        with self._using():
            query = "SELECT line, CAST(body AS BLOB), crc FROM lines WHERE night = ? ORDER BY line"
            rows = self.connection.execute(query, (token,)).fetchall()
        for place, (number, body, crc) in enumerate(rows, 1):
            if number != place or not body or zlib.crc32(body) != crc:
                raise DamagedError
        return [body.decode() for _, body, _ in rows]

    def append(self, additions: Iterable[tuple[str, int, Sequence[str]]]) -> None:
        """Writes to disk, in one transaction, each token's lines from the given line number."""
        rows = [
            (token, number, line, checksum(line))
            for token, first, lines in additions
            for number, line in enumerate(lines, first)
        ]
        with self._writing():
            self.connection.executemany("INSERT INTO lines VALUES (?, ?, ?, ?)", rows)

    def close(self) -> None:
        with self._lock:
            self.connection.close()
