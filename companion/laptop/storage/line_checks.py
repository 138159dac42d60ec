"""Detects damage in lines that have no checksum, by cross-checking their redundant fields.

A line stores its money twice: as amounts, and as the transfers in `moves`. The two must agree. The
stored antes must also match those that the rules give.
"""

from bisect import bisect_left
from collections.abc import Sequence

from companion.errors import InputError
from companion.ledger.model.events import HandedOver
from companion.ledger.model.night import Entry, LineError, Night
from companion.ledger.model.state import difference
from companion.ledger.night_file import open_night
from companion.ledger.reports.settle_up import received
from companion.rules.referee.instant_payments import pot_terms


def _opens(lines: Sequence[str]) -> Night | None:
    """Replays as much of the night as can be played."""
    while lines:
        try:
            return open_night(lines)
        except LineError as error:
            lines = lines[: min(error.line, len(lines)) - 1]
        except InputError:
            break
    return None


def _has_its_rules_terms(entry: Entry) -> bool:
    if entry.terms is None:
        return True
    due = pot_terms(entry.after.rules)
    stored = entry.terms
    return (stored.ante, stored.shutout, stored.target) == (due.ante, due.shutout, due.target)


def _ends_of_posts(night: Night) -> list[int]:
    """Returns the last line of each request, which is where its `moves` are stored."""
    ids = [entry.line.id for entry in night.entries]
    return [
        number
        for number, post in enumerate(ids, 1)
        if number in (1, len(ids)) or not post or post != ids[number]
    ]


def _last_typed_line(night: Night) -> int:
    """Returns the last line that came from a typed file. Those recorded no coins."""
    return max((entry.number for entry in night.entries if not entry.line.id), default=1)


def lines_that_add_up(lines: Sequence[str]) -> int:
    """Returns how many of a night's lines, from the first, can be trusted."""
    whole = _opens(lines)
    if whole is None:
        return 0
    typed = _last_typed_line(whole)
    start = _opens(lines[:typed])

    def is_wrong(count: int) -> bool:
        night = whole if count == whole.revision else _opens(lines[:count])
        if night is None or start is None or not all(map(_has_its_rules_terms, night.timeline)):
            return True
        if count <= typed:
            return False
        posted = [one for one in night.entries[typed:] if not isinstance(one.event, HandedOver)]
        coins = received([move for entry in posted for move in entry.line.moves])
        return bool(difference(difference(night.state.balances, start.state.balances), coins))

    if not is_wrong(whole.revision):
        return whole.revision
    ends = _ends_of_posts(whole)
    sound = bisect_left(ends, True, key=is_wrong)
    return ends[sound - 1] if sound else 0
