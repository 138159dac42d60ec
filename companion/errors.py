"""The errors that a player can cause and fix. Each holds a message; str() gives its English."""

from collections.abc import Iterable
from difflib import get_close_matches

from companion.messages import Message, joined, say, verbatim


class CompanionError(Exception):
    """Base of every error whose message is meant for the table."""

    def __init__(self, message: Message | str = "") -> None:
        self.message = verbatim(message) if isinstance(message, str) else message
        super().__init__(str(self.message))


class InputError(CompanionError, ValueError):
    """Input that is malformed or impossible."""


class NotationError(InputError):
    """Text that cannot be read as tiles."""


class IllegalError(InputError):
    """Readable input that cannot happen at a table, such as five copies of a tile."""


class TooLargeError(InputError):
    """Input past a stated limit."""


class NotFoundError(CompanionError):
    """A link or a name that leads to nothing."""


class HostOnlyError(CompanionError):
    """Something that only the host may do."""


class BusyError(CompanionError):
    """The same request may well succeed in a moment."""


class SetupError(CompanionError):
    """Something is wrong with the laptop or the phone: a model, the storage or a port."""


def shown(value: object) -> str:
    """A piece of the input, quoted and short enough for a message."""
    text = str(value).encode(errors="replace").decode()
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def unknown(kind: Message | str, name: object, valid: Iterable[str]) -> Message:
    """Returns a message saying that a name is not known, with the closest valid name if any."""
    missing = say(
        "common.unknown", "There is no {kind} called {name}.", kind=kind, name=shown(name)
    )
    nearest = get_close_matches(str(name)[:80].lower(), list(valid), n=1, cutoff=0)
    if not nearest:
        return missing
    return joined([missing, say("common.did_you_mean", 'Did you mean "{name}"?', name=nearest[0])])
