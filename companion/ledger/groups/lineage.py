"""Puts a group's nights in order, using the earlier nights that each one's header names.

Nights form a chain, each following the last. It branches if two hosts play again from one night,
and has gaps where a night never reached this host.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime

from companion.ledger.copies.requests import contents_of, known_keys, requests_of
from companion.ledger.groups import handoff
from companion.ledger.groups.handoff import ByKey, Closing
from companion.ledger.groups.season import NightTally, tally_night
from companion.ledger.model import events
from companion.ledger.model.events import Brought, Counted
from companion.ledger.model.night import Night
from companion.ledger.model.people import joined_keys
from companion.ledger.model.records import Follows
from companion.ledger.reports.settle_up import received


@dataclass(frozen=True, eq=False)
class NightSummary:
    """As much of a night as its group's other nights need, so that it is replayed only once."""

    identity: str
    id: str
    group: str
    order: int
    follows: Follows | None
    tab_brought: ByKey
    ended: bool
    closing: Closing | None
    handed_on: Counted
    standings: str  # as in `Follows`
    keys: list[str]  # of every request
    known: set[str]  # with those that were left out
    contents: list[str]  # of every request, if the night may have been typed
    choices: str  # the keys of its `merged` lines
    brought: list[Brought]
    names: Mapping[str, str]
    same_groups: tuple[str, ...]
    tally: NightTally


def order_at(at: str) -> int:
    """Returns a stored time as a night's `order`, in milliseconds since 1970. 0 if unreadable."""
    try:
        return max(int(datetime.fromisoformat(at).timestamp()), 0) * 1000
    except (ValueError, OverflowError, OSError):
        return 0


def summarise(night: Night, identity: str) -> NightSummary:
    header, state, requests = night.header, night.state, requests_of(night)
    merges = [one for one in requests if isinstance(one.entries[0].event, events.Merged)]
    return NightSummary(
        identity=identity,
        id=header.id,
        group=header.group,
        order=header.order or order_at(header.at),
        follows=header.follows,
        tab_brought=handoff.by_key(night, received(header.brought.tab if header.brought else ())),
        ended=state.ended is not None,
        closing=handoff.closing_of(night) if state.carried_over else None,
        handed_on=handoff.handed_on(night),
        standings=handoff.standings_hash(night),
        keys=[request.key for request in requests],
        known=known_keys(requests),
        contents=contents_of(requests) if header.format < 3 else [],
        choices="".join(request.key for request in merges),
        brought=[entry.event for entry in night.entries if isinstance(entry.event, Brought)],
        names={night.key(person): night.typed_name(person) for person in night.people},
        same_groups=state.same_groups,
        tally=tally_night(night, identity),
    )


class Lineage:
    """The nights of one group that are on this host, one copy of each."""

    def __init__(self, nights: Iterable[NightSummary]) -> None:
        self._nights = {night.identity: night for night in nights}
        self._earlier: dict[str, tuple[str, ...]] = {}  # the nearest first
        for night in self._nights.values():
            if night.follows:
                self._earlier[night.identity] = night.follows.earlier
        self._link_format_2()
        self._positions: dict[str, int] = {}
        for identity in self._nights:
            self._place(identity)
        self.in_order = sorted(self._nights.values(), key=self._rank)

    def _link_format_2(self) -> None:
        """A format 2 night does not name the one before it, but is named by its `carry_over`."""
        by_id = {night.id: night for night in self._nights.values() if not night.follows}
        for night in self._nights.values():
            following = by_id.get(night.closing.night_id) if night.closing else None
            if following and following is not night and night.group in ("", following.group):
                self._earlier.setdefault(following.identity, (night.identity,))

    def _nearest_before(self, identity: str) -> str | None:
        return next((one for one in self._earlier.get(identity, ()) if one in self._nights), None)

    def _place(self, identity: str) -> None:
        """Gives a night a position after those that it follows, whatever their clocks said."""
        unplaced: dict[str, None] = {}
        before: str | None = identity
        while before is not None and before not in self._positions and before not in unplaced:
            unplaced[before] = None
            before = self._nearest_before(before)
        position = self._positions.get(before or "", -1)
        for one in reversed(unplaced):
            position = self._positions[one] = max(position + 1, self._nights[one].order)

    def _rank(self, night: NightSummary) -> tuple[int, str]:
        return self._positions[night.identity], night.identity if night.follows else ""

    def position(self, night: NightSummary) -> int:
        return self._positions[night.identity]

    def ancestors(self, night: NightSummary) -> list[str]:
        """Returns the identities of the nights before this one, as far as known, nearest first."""
        found: dict[str, None] = {}
        waiting = [night.identity]
        while waiting:
            earlier = [one for one in self._earlier.get(waiting.pop(), ()) if one not in found]
            found.update(dict.fromkeys(earlier))
            waiting += earlier
        return list(found)

    def chains(self) -> list[list[NightSummary]]:
        """Splits the nights into those that descend from one first night. Each list is in order."""
        pairs = [(later, one) for later, earlier in self._earlier.items() for one in earlier]
        pairs += [(one.identity, one.follows.first) for one in self.in_order if one.follows]
        root = joined_keys(pairs)
        chains: dict[str, list[NightSummary]] = {}
        for night in self.in_order:
            chains.setdefault(root(night.identity), []).append(night)
        return list(chains.values())

    def by_date(self) -> list[NightSummary]:
        """Returns the nights by date. Unrelated ones from the same second keep the given order."""
        given = {identity: place for place, identity in enumerate(self._nights)}
        keys = {}
        for chain in self.chains():
            latest = 0
            for night in chain:
                latest = max(latest, given[night.identity])
                keys[night] = self.position(night) // 1000, latest
        return sorted(self.in_order, key=keys.__getitem__)

    def parent(self, night: NightSummary) -> str | None:
        return next(iter(self._earlier.get(night.identity, ())), None)
