"""Moves late money into a group's newest night, so that each debt is in exactly one night.

Late money is a change to an earlier night's debts that the next night did not start with, such as a
correction made afterwards, or an entry from another copy.

The newest night records what it has counted from each earlier one. That is compared with what this
host's copy of the earlier night has passed on, and the difference is posted. So a second run
changes nothing, and a host corrects what another did with fewer entries. A copy that lacks
something that was counted cannot be compared, and adds only its own uncounted entries.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from companion.ledger.copies.requests import PostedRequest, keys_in, requests_of
from companion.ledger.groups import handoff
from companion.ledger.groups.handoff import ByKey, Closing, minus, without_zeros
from companion.ledger.groups.lineage import Lineage, NightSummary
from companion.ledger.model import events
from companion.ledger.model.events import Brought, Counted, Reason, Share
from companion.ledger.model.night import Night
from companion.ledger.model.people import joined_keys
from companion.ledger.model.state import State, difference, plus
from companion.ledger.playback.timeline import night_at
from companion.ledger.reports.settle_up import received

PAYMENTS = ("paid", "cash_out", "handover")


@dataclass(frozen=True)
class Source:
    """An earlier night that late money may come from, and how it is related to the newest."""

    night: NightSummary
    # "before": the newest descends from it. "branch": it was played from another copy.
    # "unlinked": it may be either, and only its own late entries are moved.
    relation: Literal["before", "branch", "unlinked"]
    following: NightSummary | None  # the night after it on the way to the newest, if that is here

    def closing(self, newest: NightSummary, late: Mapping[str, Counted]) -> Closing | None:
        """Returns how to close this host's copy, or None if it is to stay as it is."""
        night, following = self.night, self.following
        if night.closing or self.relation == "unlinked":
            return None
        if following and following.follows:
            told = following.follows
            return Closing(following.id, told.ended, told.counted, following.tab_brought, told.left)
        if self.relation == "before":  # the next night is missing, and is taken to have it all
            return Closing(newest.id, "keep", Counted(night.handed_on.requests))
        if night.ended or late.get(night.identity, Counted()).requests:
            return Closing(newest.id, "return", Counted(night.handed_on.requests))
        return None  # a branch that is still being played

    @property
    def counted_at_start(self) -> Counted | None:
        """What Play again carried from this night towards the newest, or None if unknown."""
        if self.relation == "branch":
            return Counted()
        if self.following and self.following.follows:
            return self.following.follows.counted
        if self.following and self.night.closing:
            return self.night.closing.counted
        return None


def sources(lineage: Lineage, chain: list[NightSummary]) -> list[Source]:
    """Returns a `Source` for each night but the newest. `chain` is one of `Lineage.chains`."""
    *earlier, newest = chain
    ancestors = set(lineage.ancestors(newest))
    direct = [night for night in chain if night.identity in ancestors or night is newest]
    following = {lineage.parent(night): night for night in direct}
    # A night names only so many before it. Beyond a long gap, an older one is taken to be direct.
    oldest = direct[0].follows
    has_long_gap = oldest is not None and oldest.first not in ancestors
    found = []
    for night in earlier:
        is_older = lineage.position(night) < lineage.position(direct[0])
        if night.identity in ancestors or (has_long_gap and is_older):
            found.append(Source(night, "before", following.get(night.identity)))
        else:
            found.append(Source(night, "branch" if night.follows else "unlinked", None))
    return found


def _reason(night: Night, request: PostedRequest) -> Reason:
    entry = request.main_entry
    change: Literal["added", "corrected", "undone"] = "added"
    while isinstance(entry.event, events.Void | events.Correct):
        if isinstance(entry.event, events.Correct):
            change = "corrected"
        elif change != "corrected":
            change = "undone" if change == "added" else "added"
        entry = night.entry(entry.event.line)
    event = entry.event
    kind = event.what if isinstance(event, events.Declared) else str(event.__struct_config__.tag)
    person = event.winner if isinstance(event, events.Win) else getattr(event, "player", None)
    name = "" if person is None else night.typed_name(person)
    return Reason(change, night.header.at[:10], kind, name)


def _debts_from(night: Night, request: PostedRequest) -> ByKey:
    """Returns what one request added to the debts that its night hands on."""
    first, last = request.entries[0], request.entries[-1]
    if isinstance(last.event, events.MovedOn):
        return handoff.by_key(night, received(last.event.transfers))
    before = night_at(night, first.number - 1).state
    if before.carried_over:
        return {}
    return handoff.by_key(night, difference(night_at(night, last.number).state.owed, before.owed))


def _shares(night: NightSummary, cents: ByKey, antes: ByKey) -> tuple[Share, ...]:
    return tuple(
        Share(key, night.names.get(key, key), cents.get(key, 0), antes.get(key, 0))
        for key in sorted({*cents, *antes})
    )


def _one_by_one(summary: NightSummary, night: Night, uncounted: list[str]) -> list[Brought]:
    found = []
    for request in requests_of(night):
        if request.key in uncounted and (cents := _debts_from(night, request)):
            shares = _shares(summary, cents, {})
            found.append(Brought(summary.identity, request.key, shares, _reason(night, request)))
    return found


def _may_be_counted_already(source: Source, event: Brought) -> bool:
    """Whether a payment is for more than the other copy says that its payer still owed.

    Both copies have probably recorded it then. It waits until they meet, when a person is asked.
    """
    following = source.following
    if event.reason.change != "added" or event.reason.kind not in PAYMENTS:
        return False
    if following is None or following.follows is None:
        return False
    still_owed = plus(following.tab_brought, following.follows.left)
    return any(share.cents > max(-still_owed.get(share.key, 0), 0) for share in event.shares)


def _joined(amounts: Mapping[str, int], one_key: Callable[[str], str]) -> ByKey:
    total: ByKey = {}
    for key, cents in amounts.items():
        total = plus(total, {one_key(key): cents})
    return without_zeros(total)


def to_bring(source: Source, newest: State, open_night: Callable[[], Night]) -> list[Brought]:
    """Returns the late money that the newest night lacks from one earlier night.

    It is what that night has handed on, less what Play again carried, less what was brought since.
    Say that Ben owed Lola 100 at Play again, and two of her kongs, at 25 each, arrived later. The
    night has now handed on -150 for Ben. If the first kong was brought already, that leaves
    -150 - (-100) - (-25) = -25 to bring.

    Where the uncounted requests add up to that, each is brought with its own reason. Otherwise the
    difference comes as one sum. If the two cannot be compared, because this copy lacks a request
    that was counted or the next night is missing, only the uncounted requests are brought.
    """
    night, at_start = source.night, source.counted_at_start
    late = newest.late.get(night.identity, Counted())
    start = at_start or (night.closing.counted if night.closing else night.handed_on)
    counted = {*keys_in(start.requests), *keys_in(late.requests)}
    uncounted = [key for key in keys_in(night.handed_on.requests) if key not in counted]
    if not night.closing:  # its own debts are still in it
        uncounted = []
    if at_start is None or not counted <= night.known:
        each = _one_by_one(night, open_night(), uncounted) if uncounted else []
        return [event for event in each if not _may_be_counted_already(source, event)]

    one_key = joined_keys(newest.same_people)
    cents = _joined(minus(night.handed_on.cents, plus(at_start.cents, late.cents)), one_key)
    antes = _joined(minus(night.handed_on.antes, plus(at_start.antes, late.antes)), one_key)
    if not cents and not antes:
        return []
    if uncounted and not antes and source.relation == "before":
        each = _one_by_one(night, open_night(), uncounted)
        total: ByKey = {}
        for brought in each:
            total = plus(total, {share.key: share.cents for share in brought.shares})
        if _joined(total, one_key) == cents:
            return each
    # With the keys of its choices, a host that has not seen them will not bring the money back.
    choices = [key for key in keys_in(night.choices) if key not in counted]
    reason = Reason("copies", night.tally.at[:10])
    shares = _shares(night, cents, antes)
    return [Brought(night.identity, "".join(uncounted + choices), shares, reason)]
