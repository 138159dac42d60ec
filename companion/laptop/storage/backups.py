"""Keeps a second copy of each night: a night file, and another file of its lines' checksums."""

import codecs
import contextlib
import logging
import math
import re
import time
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from companion.errors import SetupError
from companion.files import patiently, write_whole
from companion.laptop.storage.database import checksum

_CHECKSUM = re.compile(rb"[0-9a-f]{8}\n")
_CHECKSUM_SIZE = 9
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Backup:
    """What can be read of a backup. Lines are by their numbers."""

    checked: dict[int, str]
    unchecked: dict[int, str]  # well formed, but with no checksum, as the first release wrote them
    length: int  # the lines that it once had
    has_checksums: bool


def _as_text(lines: Sequence[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _as_checksums(lines: Sequence[str]) -> bytes:
    return "".join(f"{checksum(line):08x}\n" for line in lines).encode()


def _read(file: Path) -> bytes:
    try:
        return patiently(file.read_bytes)
    except OSError:
        return b""


def _is_an_object(row: bytes) -> bool:
    try:
        return isinstance(msgspec.json.decode(row), dict)
    except (ValueError, RecursionError):
        return False


class Backups:
    """The backup files. One night is written by one thread at a time.

    An entry is safe in the database before it comes here, so a failure is only logged. For the
    same reason an append does not wait for the disk: start-up completes a backup that fell behind.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._written: dict[str, tuple[int, int]] = {}  # the lines and bytes in each sound backup

    def file(self, token: str) -> Path:
        return self._folder / f"{token}.jsonl"

    def _checksums(self, token: str) -> Path:
        return self._folder / "checksums" / token

    def names(self) -> list[str]:
        files = self._folder.glob("*.jsonl")
        return sorted(file.stem for file in files if not file.name.startswith("."))

    def read(self, token: str) -> Backup:
        text = _read(self.file(token)).removeprefix(codecs.BOM_UTF8)
        rows = [row.strip() for row in text.splitlines() if row.strip()]
        sums = _read(self._checksums(token))
        wanted = {}
        for number, start in enumerate(range(0, len(sums), _CHECKSUM_SIZE), 1):
            if found := _CHECKSUM.match(sums, start):
                wanted[number] = int(found[0], 16)
        # Found by checksum and not by place, since a damaged line end moves every later line.
        by_checksum = {zlib.crc32(row): row for row in rows}
        checked = {
            number: by_checksum[crc].decode()
            for number, crc in wanted.items()
            if crc in by_checksum
        }
        unchecked = {}
        for number, row in enumerate(rows, 1):
            if not _is_an_object(row):
                break
            if number not in wanted:
                unchecked[number] = row.decode()
        has_checksums = bool(wanted) and max(wanted) >= len(rows) - 1
        length = math.ceil(len(sums) / _CHECKSUM_SIZE)
        # A damaged byte can split a line, so rows are counted only where checksums fall short.
        if not has_checksums or (length in checked and checked[length].encode() != rows[-1]):
            length = max(length, len(rows))
        return Backup(checked, unchecked, length, has_checksums)

    def holds(self, token: str, lines: Sequence[str]) -> bool:
        """Whether the backup is exactly these lines. If so, it may be appended to."""
        text = _as_text(lines)
        if _read(self.file(token)) != text or _read(self._checksums(token)) != _as_checksums(lines):
            return False
        self._written[token] = len(lines), len(text)
        return True

    def append(self, token: str, first: int, lines: Sequence[str]) -> bool:
        """Appends lines. Returns False if the backup is behind or changed, and needs rewriting."""
        count, size = self._written.pop(token, (0, 0))
        text = _as_text(lines)
        try:
            if count != first - 1 or self.file(token).stat().st_size != size:
                return False
            if self._checksums(token).stat().st_size != count * _CHECKSUM_SIZE:
                return False
            with self.file(token).open("ab") as file:
                file.write(text)
            with self._checksums(token).open("ab") as file:
                file.write(_as_checksums(lines))
        except OSError:
            return False
        self._written[token] = count + len(lines), size + len(text)
        return True

    def write(self, token: str, lines: Sequence[str]) -> None:
        text = _as_text(lines)
        try:
            write_whole(self.file(token), text)
            write_whole(self._checksums(token), _as_checksums(lines))
        except SetupError as error:
            log.warning("No backup was made. %s", error)
        else:
            self._written[token] = len(lines), len(text)

    def keep_a_copy(self, token: str) -> None:
        """Saves a copy of a backup that holds lines which were not restored."""
        if text := _read(self.file(token)):
            with contextlib.suppress(SetupError):
                write_whole(self._folder / "damaged" / f"{token}-{time.time_ns()}.jsonl", text)
