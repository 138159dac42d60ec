"""Works out the debts and antes that a night passed to later nights, and closes that night.

People's numbers differ from night to night, so amounts here are by person key. The pot's key is the
empty string.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from companion.ledger.copies.requests import keys_in, known_keys, requests_of, short_hash
from companion.ledger.model import events
from companion.ledger.model.events import EARLIER_NIGHT, POT, Brought, Counted, Transfer
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import Amounts
from companion.ledger.model.state import State, difference, pays_off, plus
from companion.ledger.posting.post_entries import post_internal
from companion.ledger.reports.settle_up import fewest_transfers, received, suggested_transfers

ByKey = dict[str, int]


def by_key(night: Night, amounts: Mapping[int, int]) -> ByKey:
    keyed: ByKey = {}
    for account, cents in amounts.items():
        if account != EARLIER_NIGHT:
            keyed = plus(keyed, {"" if account == POT else night.key(account): cents})
    return keyed


def without_zeros(amounts: Mapping[str, int]) -> ByKey:
    """Drops those who are square, so that equal money compares, hashes and is stored alike."""
    return {key: cents for key, cents in amounts.items() if cents}


def minus(first: Mapping[str, int], second: Mapping[str, int]) -> ByKey:
    """Returns `first` minus `second`, without the keys in which they agree."""
    return without_zeros(plus(first, {key: -cents for key, cents in second.items()}))


def _by_account(night: Night, keyed: Mapping[str, int]) -> Amounts | None:
    """Returns the amounts by this night's accounts, or None if it lacks one of the people."""
    amounts: Amounts = {}
    for key, cents in keyed.items():
        account = night.person_with(key) if key else POT
        if account is None:
            return None
        amounts[account] = cents
    return amounts


def _handed_on(night: Night, entries: list[Entry]) -> tuple[ByKey, ByKey]:
    """Returns the debts and the antes that these entries sent on, less those that came in."""
    cents: Amounts = {}
    antes: Amounts = {}
    if night.header.brought:
        cents = difference({}, received(night.header.brought.tab))
        antes = difference({}, night.header.brought.antes)
    for entry in entries:
        event = entry.line.event
        if isinstance(event, events.CarryOver):
            cents = plus(cents, received(event.tab))
            if event.pot and night.state.ended == "keep":
                antes = plus(antes, night.state.antes)
        elif isinstance(event, events.MovedOn):
            cents = plus(cents, received(event.transfers))
        elif isinstance(event, Brought):
            for share in event.shares:
                account = POT if share.player is None else share.player
                cents = plus(cents, {account: -share.cents})
                antes = plus(antes, {account: -share.ante})
    return without_zeros(by_key(night, cents)), without_zeros(by_key(night, antes))


def handed_on(night: Night, up_to: int | None = None) -> Counted:
    """Returns the debts and antes passed to later nights, up to line `up_to` or the last line."""
    last = up_to or night.revision
    keys = [one.key for one in requests_of(night) if one.is_play and one.entries[0].number <= last]
    return Counted("".join(keys), *_handed_on(night, night.entries[:last]))


def own_debts(night: Night) -> ByKey:
    """Returns the debts that arose in this night, wherever they are now."""
    state = night.state
    unfolded = difference(state.balances, state.handed_over)  # the pot's share is not its holder's
    return plus(by_key(night, unfolded), _handed_on(night, night.entries)[0])


def standings_hash(night: Night) -> str:
    return short_hash(without_zeros(by_key(night, night.state.balances)))


def is_new_to(state: State, event: Brought) -> bool:
    """Whether late money that another copy or an earlier night took in is missing here."""
    counted = keys_in(state.late.get(event.night, Counted()).requests)
    return bool(event.requests) and set(counted).isdisjoint(keys_in(event.requests))


@dataclass(frozen=True)
class Closing:
    """How a night was ended and carried over, in the copy that the next night started from."""

    night_id: str
    ended: Literal["return", "keep"]
    counted: Counted
    tab: ByKey = field(default_factory=dict)  # the debts that were carried
    left: ByKey = field(default_factory=dict)  # and those that were not


def closing_of(night: Night) -> Closing:
    """Returns how a night that has a `carry_over` was closed."""
    entry = next(one for one in night.entries if isinstance(one.event, events.CarryOver))
    event = entry.event
    assert isinstance(event, events.CarryOver)
    return Closing(
        event.night_id,
        entry.before.ended or "return",
        event.counted or handed_on(night, entry.number),
        by_key(night, received(event.tab)),
        by_key(night, night.state.owed),
    )


def _tab_to_carry(night: Night, closing: Closing) -> tuple[Transfer, ...]:
    """Returns the transfers that leave this copy with the debts that stayed behind.

    If it has play that the next night did not count, that is carried too, and is brought late.
    """
    owed = night.state.owed
    tab, left = _by_account(night, closing.tab), _by_account(night, closing.left) or {}
    has_it_all = known_keys(requests_of(night)).issuperset(keys_in(closing.counted.requests))
    if tab is None or not has_it_all or not pays_off(left, difference(owed, tab)):
        tab = difference(owed, left)
    if night.state.cash:
        return ()
    as_shown = suggested_transfers(night)
    return fewest_transfers(tab) if difference(received(as_shown), tab) else as_shown


def closed(night: Night, closing: Closing, at: str) -> Night:
    """Returns the night ended and carried over, so that no debt shows both here and later."""
    if not night.state.ended:
        night = post_internal(night, events.End(closing.ended), at)
    state = night.state
    pot = state.ended == "keep" and bool(state.terms.target)
    event = events.CarryOver(closing.night_id, pot, _tab_to_carry(night, closing), closing.counted)
    return post_internal(night, event, at)
