"""Checks lines that have no checksum, as far as their own redundancy allows."""

from collections.abc import Sequence

from companion.errors import InputError
from companion.ledger.night_file import read_night


def lines_that_add_up(lines: Sequence[str]) -> int:
    """How many of a night's lines, from the first, can be trusted."""
    for count in range(len(lines), 0, -1):
        try:
            read_night("\n".join(lines[:count]))
        except InputError:
            continue
        return count
    return 0
