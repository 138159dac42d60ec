"""The storage and shared objects of one running companion. Every endpoint takes it first."""

from collections.abc import Callable
from typing import TypeVar, cast

from companion.service.ports import Files, NightStore

Part = TypeVar("Part")


class ServiceContext:
    """Holds the storage ports, and one instance of each part that is built on them.

    A part is made when it is first needed, so a phone gives its first verdict without numpy or
    the models, and a laptop whose camera libraries do not load still keeps the ledger.
    """

    def __init__(self, nights: NightStore, files: Files) -> None:
        self.nights = nights
        self.files = files
        self._parts: dict[object, object] = {}

    def part(self, make: Callable[["ServiceContext"], Part]) -> Part:
        """Returns the one `make(context)`, such as `context.part(TableRegistry)`."""
        if make not in self._parts:
            self._parts.setdefault(make, make(self))  # of two threads, the first one's is kept
        return cast(Part, self._parts[make])

    def supply(self, make: Callable[["ServiceContext"], Part], part: Part) -> None:
        """Uses `part` in place of what `make` would create."""
        self._parts[make] = part
