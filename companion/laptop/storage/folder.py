"""Reads and writes saved files in the laptop's data folder. Implements the Files port."""

import contextlib
import logging
import os
import threading
import time
from pathlib import Path

from companion.files import cannot_write, patiently, write_whole

log = logging.getLogger(__name__)


class FolderFiles:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()  # Windows cannot replace a file that is being read

    def names(self, folder: str) -> list[str]:
        written: dict[str, int] = {}
        with self._lock:
            for file in (self._folder / folder).glob("*"):
                # macOS leaves "._NAME" beside each file on a memory stick.
                if file.name.startswith(".") or file.suffix == ".partial":
                    continue
                with contextlib.suppress(OSError):  # such as one that was just deleted by hand
                    if file.is_file():
                        path = file.relative_to(self._folder).as_posix()
                        written[path] = file.stat().st_mtime_ns
        return sorted(written, key=written.__getitem__, reverse=True)

    def read(self, path: str) -> bytes | None:
        try:
            with self._lock:
                return patiently((self._folder / path).read_bytes)
        except FileNotFoundError:
            return None
        except OSError as error:
            log.warning("%s cannot be read: %s.", self._folder / path, error.strerror)
            return None

    def write(self, path: str, data: bytes) -> None:
        file = self._folder / path
        with self._lock:
            write_whole(file, data)
            # A file system's own clock is too coarse to put two quick writes in order.
            with contextlib.suppress(OSError):
                os.utime(file, ns=(time.time_ns(), time.time_ns()))

    def remove(self, path: str) -> None:
        file = self._folder / path
        try:
            with self._lock:
                patiently(lambda: file.unlink(missing_ok=True))
        except OSError as error:
            raise cannot_write(file.parent, error) from None
