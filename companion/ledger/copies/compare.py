"""Finds what each of two copies of a night has that the other lacks."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from companion.ledger.copies.requests import PostedRequest, known_keys, requests_of, short_hash
from companion.ledger.groups.handoff import by_key, own_debts
from companion.ledger.model.events import Brought
from companion.ledger.model.night import Night
from companion.ledger.model.state import difference, plus

FEWEST_ALIKE = 3  # entries; two typed nights may well begin with the same kong
RETYPED_LIKENESS = 0.8  # the share of two typed nights' entries that match, in order


@dataclass(frozen=True)
class Copy:
    night: Night
    requests: list[PostedRequest]
    known: set[str]

    @classmethod
    def of(cls, night: Night) -> "Copy":
        requests = requests_of(night)
        return cls(night, requests, known_keys(requests))

    @property
    def keys(self) -> list[str]:
        return [request.key for request in self.requests]

    @property
    def fingerprint(self) -> str:
        """A hash of all of this copy's play, stored to record that it has been compared."""
        return short_hash([request.key for request in self.requests if request.is_play])

    def play_missing_from(self, other: "Copy") -> list[PostedRequest]:
        return [one for one in self.requests if one.is_play and one.key not in other.known]


def shared_start(first: Sequence[str], second: Sequence[str]) -> int:
    """Returns the length of the common prefix of two lists of request keys."""
    count = 0
    while count < min(len(first), len(second)) and first[count] == second[count]:
        count += 1
    return count


def may_be_one_night(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two typed nights with the same first line share enough requests to be copies."""
    shared, shorter = shared_start(first, second), min(len(first), len(second))
    return shared == shorter or (shared >= FEWEST_ALIKE and 2 * shared >= shorter)


def may_be_retyped(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two typed nights' contents differ so little that one may be the other, corrected."""
    matcher = SequenceMatcher(None, first, second)
    if min(len(first), len(second)) <= FEWEST_ALIKE or matcher.quick_ratio() < RETYPED_LIKENESS:
        return False
    return matcher.ratio() >= RETYPED_LIKENESS


def _money(night: Night) -> tuple[dict[str, int], dict[str, int]]:
    """Returns the standings and debts from a night's own play, as if the antes went back."""
    state = night.state
    unsettled = dict(state.antes)
    for entry in night.timeline:
        if isinstance(entry.event, Brought):
            unsettled = difference(unsettled, entry.amounts)
    standings = by_key(night, plus(state.balances, unsettled))
    debts = {} if state.cash else plus(own_debts(night), by_key(night, unsettled))
    return (
        {key: cents for key, cents in standings.items() if key and cents},
        {key: cents for key, cents in debts.items() if key and cents},
    )


def same_money(first: Night, second: Night) -> bool:
    """Whether two copies agree on the money, however each was ended and carried over."""
    return _money(first) == _money(second)
