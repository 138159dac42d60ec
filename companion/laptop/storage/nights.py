"""The NightStore port: each line goes to the database, and then to its night's backup."""

import logging
import threading
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from companion.errors import SetupError
from companion.laptop.storage.backups import Backups
from companion.laptop.storage.recovery import open_repaired

log = logging.getLogger(__name__)


class StoredNights:
    def __init__(self, folder: Path) -> None:
        self.backups = Backups(folder / "backups")
        self.database, self.recovery = open_repaired(folder / "nights.sqlite3", self.backups)
        self._headers = self.database.headers()
        self._lock = threading.Lock()
        self._night_locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def append(self, token: str, first: int, lines: Sequence[str]) -> None:
        with self._lock:
            night_lock = self._night_locks[token]
        with night_lock:  # other tables wait for the database's one write, never for a backup
            self.database.append([(token, first, lines)])
            if first == 1:
                with self._lock:
                    self._headers[token] = lines[0]
                self.backups.write(token, lines)
            elif not self.backups.append(token, first, lines):
                self._back_up_anew(token)

    def _back_up_anew(self, token: str) -> None:
        try:
            self.backups.write(token, self.database.lines(token))
        except SetupError as error:  # the entry is stored, and must not be reported as lost
            log.warning("No backup was made. %s", error)

    def lines(self, token: str) -> list[str]:
        return self.database.lines(token)

    def first_lines(self) -> dict[str, str]:
        with self._lock:
            return dict(reversed(self._headers.items()))

    def close(self) -> None:
        self.database.close()
