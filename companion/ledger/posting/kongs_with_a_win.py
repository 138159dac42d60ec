"""Keeps a kong that was entered with a win in step with that win's corrections.

Such a kong was found in the winning tiles, so it belongs to whoever really won with them.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.ledger.model import events
from companion.ledger.model.events import AnyEvent, Correct, Void
from companion.ledger.model.night import Entry, Night
from companion.ledger.posting.conflicts import unpaid_kongs


def _entered_with(night: Night, ending: Entry) -> Iterator[tuple[int, events.Declared]]:
    """Yields the line and the event of each declaration that came in the ending's own request."""
    for entry in reversed(night.entries[1 : ending.number - 1]):
        if not ending.line.id or entry.line.id != ending.line.id:
            return
        if entry.counts and isinstance(entry.event, events.Declared):
            yield entry.number, entry.event


def _callers(event: AnyEvent) -> list[int]:
    if isinstance(event, events.Win):
        return [event.winner]
    if isinstance(event, events.Tie):
        return [claim.player for claim in event.claims]
    return []


def follow(night: Night, ending: Entry, corrected: AnyEvent) -> list[AnyEvent]:
    """Returns what to post with a correction of `ending`, for kongs whose player no longer wins.

    Each moves to the new winner if their tiles show it unpaid. Otherwise it is undone.
    """
    if not isinstance(ending.line.event, events.Called):
        return []
    unpaid: list[tuple[str, ...]] = []
    if isinstance(corrected, events.Win):
        unpaid = unpaid_kongs(night, ending.hand, corrected.winner, corrected.hand or "")
    changes: list[AnyEvent] = []
    for line, kong in _entered_with(night, ending):
        if kong.player in _callers(corrected):
            continue
        shown = [kinds for kinds in unpaid if kong.what in kinds]
        if shown and isinstance(corrected, events.Win):
            unpaid.remove(shown[0])
            changes.append(Correct(line, replace(kong, player=corrected.winner)))
        else:
            changes.append(Void(line))
    return changes
