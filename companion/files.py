"""Writes the user's files whole or not at all, and says what to do when it cannot."""

import contextlib
import errno
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from companion.errors import SetupError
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
