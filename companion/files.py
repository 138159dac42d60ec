"""Writes the user's files whole or not at all, and says what to do when it cannot."""

import errno
import os
import tempfile
from pathlib import Path

from companion.errors import SetupError

DISK_FULL = (
    "The laptop's disk is full, so this was not saved. Everything before it is safe. "
    "Free some space and try again."
)


def cannot_write(folder: Path, error: OSError) -> SetupError:
    if error.errno in (errno.ENOSPC, errno.EFBIG):
        return SetupError(DISK_FULL)
    return SetupError(
        f"The companion cannot write to {folder}: {error.strerror}. "
        "Make that folder writable, or choose another with --data."
    )


def write_whole(file: Path, data: bytes) -> None:
    partial = None
    try:
        file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        with tempfile.NamedTemporaryFile(dir=file.parent, suffix=".partial", delete=False) as out:
            partial = Path(out.name)
            out.write(data)
            out.flush()
            os.fsync(out.fileno())
        partial.replace(file)
    except OSError as error:
        if partial:
            partial.unlink(missing_ok=True)
        raise cannot_write(file.parent, error) from None
