"""Writes the user's files whole or not at all, and says what to do when it cannot."""

import errno
import hashlib
import os
import re
import tempfile
from pathlib import Path

from companion.errors import SetupError, TooLargeError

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
