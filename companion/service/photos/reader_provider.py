"""A host's means of reading photos. It loads them at the first photo, since they are heavy."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from companion.errors import SetupError
from companion.messages import say
from companion.service.context import ServiceContext

if TYPE_CHECKING:
    from companion.vision.pipeline import Reader
    from companion.vision.ports import Ports


def _no_ports() -> "Ports":
    raise SetupError(say("vision.cannot_see", "This companion cannot read photos."))


class ReaderProvider:
    """A host that can read photos says so with `host.supply(Seeing, Seeing(host, open_ports))`."""

    def __init__(
        self, context: ServiceContext, open_ports: Callable[[], "Ports"] = _no_ports
    ) -> None:
        self._open_ports = cache(open_ports)

    def reader(self) -> "Reader":
        from companion.vision.pipeline import Reader

        return Reader(self._open_ports())
