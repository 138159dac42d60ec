"""Provides the photo reader, loading it at the first photo since it is heavy."""

from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING

from companion.errors import SetupError
from companion.messages import say
from companion.service.context import ServiceContext

if TYPE_CHECKING:
    from companion.rules.games.game import Game
    from companion.vision.pipeline import Reader
    from companion.vision.ports import Ports


def _no_ports() -> "Ports":
    raise SetupError(say("vision.cannot_see", "This companion cannot read photos."))


def special_sets_of(game: "Game") -> tuple[tuple[str, ...], ...]:
    """Returns the game's sets of unlike honours, such as a Beauty, as the reader takes them."""
    return tuple(tuple(map(str, special.tiles)) for special in game.special_sets)


class ReaderProvider:
    """A context that can read photos supplies one of these, made with its own `open_ports`."""

    def __init__(
        self, context: ServiceContext, open_ports: Callable[[], "Ports"] = _no_ports
    ) -> None:
        self._open_ports = cache(open_ports)

    def reader(self) -> "Reader":
        from companion.vision.pipeline import Reader

        return Reader(self._open_ports())
