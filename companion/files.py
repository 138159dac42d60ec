"""Writes the user's files whole or not at all, and says what to do when it cannot."""

import contextlib
import errno
import hashlib
import os
import re
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from companion.errors import SetupError, TooLargeError
from companion.messages import say

Result = TypeVar("Result")
PAUSES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1.0)  # seconds


def disk_full() -> SetupError:
    return SetupError(
        say(
            "laptop.disk_full",
            "The laptop's disk is full, so this was not saved. Everything before it is safe. "
            "Free some space and try again.",
        )
    )


def cannot_write(folder: Path, error: OSError) -> SetupError:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return disk_full()
    return SetupError(
        say(
            "laptop.cannot_write",
            "The companion cannot write to {folder}: {cause}. "
            "Make that folder writable, or choose another with --data.",
            folder=folder,
            cause=error.strerror,
        )
    )


def patiently(action: Callable[[], Result]) -> Result:
    """Windows refuses to touch a file while anybody, such as a virus scanner, has it open."""
    if sys.platform == "win32":
        for pause in PAUSES:
            try:
                return action()
            except PermissionError:
                time.sleep(pause)
    return action()


def _flush_to_disk(descriptor: int) -> None:
    if sys.platform == "darwin":  # where fsync stops at the drive's own cache
        import fcntl

        with contextlib.suppress(OSError):  # a network drive may not offer it
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def write_whole(file: Path, data: bytes) -> None:
    partial = None
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".partial", delete=False) as out:
            partial = Path(out.name)
            out.write(data)
            out.flush()
            _flush_to_disk(out.fileno())
        patiently(lambda: Path(out.name).replace(file))
    except OSError as error:
        if partial:
            with contextlib.suppress(OSError):
                partial.unlink()
        raise cannot_write(file.parent, error) from None


class Shelf:
    """A folder of files that people name. Any name is safe, and its case does not matter."""

    def __init__(self, folder: Path, suffix: str, most: int = 100) -> None:
        self._folder, self._suffix, self._most = folder, suffix, most

    def file(self, name: str) -> Path:
        readable = "-".join(re.findall("[a-z0-9]+", name.casefold()))[:30]
        digest = hashlib.sha256(name.casefold().encode()).hexdigest()[:10]
        return self._folder / f"{readable}-{digest}{self._suffix}".lstrip("-")

    def files(self) -> list[Path]:
        """Newest first."""
        return sorted(self._folder.glob(f"*{self._suffix}"), key=lambda file: -file.stat().st_mtime)

    def save(self, name: str, data: bytes) -> None:
        if not self.file(name).exists() and len(self.files()) >= self._most:
            raise TooLargeError(f"{self._most} are saved already. Forget one first.")
        write_whole(self.file(name), data)

    def forget(self, name: str) -> None:
        try:
            self.file(name).unlink(missing_ok=True)
        except OSError as error:
            raise cannot_write(self._folder, error) from None
