"""The storage interfaces that each host implements. A failed write raises SetupError."""

from collections.abc import Sequence
from typing import Protocol


class NightStore(Protocol):
    """Append-only: each night is its file's lines, as text, under its token."""

    def append(self, token: str, first: int, lines: Sequence[str]) -> None:
        """Stores all of the lines or none. `first` is the number of the first, counted from 1."""

    def lines(self, token: str) -> list[str]:
        """Empty if there is no such night."""

    def first_lines(self) -> dict[str, str]:
        """Each night's header by its token, the newest night first."""


class Files(Protocol):
    """Small files, by paths such as "house-rules/lola.toml" or "club.json"."""

    def names(self, folder: str) -> list[str]:
        """The paths of the files directly in a folder, the newest first."""

    def read(self, path: str) -> bytes | None:
        """None if there is no such file."""

    def write(self, path: str, data: bytes) -> None:
        """Whole or not at all."""

    def remove(self, path: str) -> None:
        """Does nothing if there is no such file."""
