"""Decides whether a night is still being played, from the times in its log.

Those times and the present are read from one clock, the host's. It may have been wrong and since
been set right, so a time far in the future counts as old too.
"""

from datetime import UTC, datetime, timedelta

import msgspec

from companion.errors import CompanionError
from companion.ledger.model.events import Note
from companion.ledger.model.night import Night
from companion.service.context import ServiceContext

LEFT_AFTER = timedelta(hours=12)  # with no entry for so long, the players have gone home
_LONG_AGO = datetime.min.replace(tzinfo=UTC)


class _Stamped(msgspec.Struct):
    """Any line of a night, in any format."""

    at: str = ""


def parse_time(at: str) -> datetime:
    """Returns a stored time, or the earliest time there is if it cannot be read."""
    try:
        return datetime.fromisoformat(at).astimezone(UTC)
    except (ValueError, OverflowError, OSError):  # a night typed by hand has no times
        return _LONG_AGO


def is_recent(at: str) -> bool:
    """Whether a stored time falls in this evening."""
    return abs(datetime.now(UTC) - parse_time(at)) < LEFT_AFTER


def last_entry_time(night: Night) -> str:
    """Returns when the players last entered something. The store's own notes do not count."""
    for entry in reversed(night.entries):
        if not (isinstance(entry.event, Note) and entry.event.restored):
            return entry.line.at
    return night.header.at


def last_line_time(context: ServiceContext, token: str) -> str:
    """Returns the time of a night's last line without replaying it, or "" if it has none."""
    try:
        return msgspec.json.decode(context.nights.lines(token)[-1], type=_Stamped).at
    except (CompanionError, ValueError):
        return ""
