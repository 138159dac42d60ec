"""What one running companion owns. Every service function takes it first."""

from collections.abc import Callable
from typing import TypeVar, cast

from companion.service.ports import Files, NightStore

Part = TypeVar("Part")


class Host:
    """The ports, and the parts that are built on them.

    A part is made when it is first needed, so a phone gives its first verdict without numpy or
    the models, and a laptop whose camera libraries do not load still keeps the ledger.
    """

    def __init__(self, nights: NightStore, files: Files) -> None:
        self.nights = nights
        self.files = files
        self._parts: dict[object, object] = {}

    def part(self, make: Callable[["Host"], Part]) -> Part:
        """This host's one `make(host)`, such as `host.part(Tables)`."""
        if make not in self._parts:
            self._parts.setdefault(make, make(self))  # of two threads, the first one's is kept
        return cast(Part, self._parts[make])

    def supply(self, make: Callable[["Host"], Part], part: Part) -> None:
        """Puts a host's own part in place of what `make` would give."""
        self._parts[make] = part
