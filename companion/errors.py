"""The errors that a player can cause and mend. Their text is shown as it is."""

from collections.abc import Iterable
from difflib import get_close_matches


class CompanionError(Exception):
    """Base of every error whose message is meant for the table."""


class InputError(CompanionError, ValueError):
    """Input that is malformed or impossible."""


class NotationError(InputError):
    """Text that cannot be read as tiles."""


class IllegalError(InputError):
    """Readable input that cannot happen at a table, such as five copies of a tile."""


class TooLargeError(InputError):
    """Input past a stated limit."""


class SetupError(CompanionError):
    """Something is wrong with the laptop: a model, the data folder, the disk or a port."""


def shown(value: object) -> str:
    """A piece of the input, quoted and short enough for a message."""
    text = str(value).encode(errors="replace").decode()
    return f'"{text[:40]}…"' if len(text) > 40 else f'"{text}"'


def unknown(kind: str, name: object, valid: Iterable[str]) -> str:
    """Says that a name is not known, and offers the nearest one that is."""
    nearest = get_close_matches(str(name)[:80].lower(), list(valid), n=1, cutoff=0)
    hint = f' Did you mean "{nearest[0]}"?' if nearest else ""
    return f"There is no {kind} called {shown(name)}.{hint}"
