"""Values that come from JavaScript, as Pyodide presents them."""

from collections.abc import Iterable
from typing import Protocol


class Buffer(Protocol):
    """A typed array. Each method copies the whole of it."""

    byteLength: int

    def to_bytes(self) -> bytes: ...

    def assign(self, source: object) -> None: ...

    def assign_to(self, target: object) -> None: ...


Strings = Iterable[str]
