"""The NightStore and Files ports, on the worker's store.

The store takes writes at once, in memory. The worker then puts all of a call's writes on disk in
one transaction, and only after that gives the page its answer.
"""

from collections.abc import Sequence
from typing import Protocol

from companion.phone.javascript import Buffer, Strings


class Store(Protocol):
    """The worker's store. A night is its lines, with a line break between each two."""

    def headers(self) -> Strings: ...

    def tokens(self) -> Strings: ...

    def night(self, token: str) -> str: ...

    def append(self, token: str, first: int, text: str) -> None: ...

    def paths(self) -> Strings: ...

    def read(self, path: str) -> Buffer | None: ...

    def write(self, path: str, data: bytes) -> None: ...

    def remove(self, path: str) -> None: ...


class BrowserNights:
    def __init__(self, store: Store) -> None:
        self._store = store

    def append(self, token: str, first: int, lines: Sequence[str]) -> None:
        if lines:
            self._store.append(token, first, "\n".join(lines))

    def lines(self, token: str) -> list[str]:
        text = self._store.night(token)
        return text.split("\n") if text else []

    def first_lines(self) -> dict[str, str]:
        return dict(zip(self._store.tokens(), self._store.headers(), strict=True))


class BrowserFiles:
    def __init__(self, store: Store) -> None:
        self._store = store

    def names(self, folder: str) -> list[str]:
        return [path for path in self._store.paths() if path.rpartition("/")[0] == folder]

    def read(self, path: str) -> bytes | None:
        data = self._store.read(path)
        return None if data is None else data.to_bytes()

    def write(self, path: str, data: bytes) -> None:
        self._store.write(path, data)

    def remove(self, path: str) -> None:
        self._store.remove(path)
