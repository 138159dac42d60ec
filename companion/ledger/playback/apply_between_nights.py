"""Applies the events that link nights: carried-over debts, late money, joined people and groups."""

from companion.errors import IllegalError
from companion.ledger.model.events import (
    EARLIER_NIGHT,
    POT,
    Brought,
    CarryOver,
    Counted,
    MovedOn,
    SameGroup,
    SamePerson,
)
from companion.ledger.model.night import Entry
from companion.ledger.model.records import Amounts, Header
from companion.ledger.model.state import State, difference, plus
from companion.ledger.reports.settle_up import received
from companion.messages import say


def _require_known(state: State, account: int | None) -> int:
    if account is None or not (account == POT or account in state.names):
        raise IllegalError(
            say("ledger.stranger", "A transfer names a player who is not in this night.")
        )
    return account


def start_from(entry: Entry, header: Header) -> None:
    """Applies the pot, markers and unpaid debts that were carried over from the last night."""
    state, carried = entry.after, header.brought
    if carried is None:
        return
    tab, pot = received(carried.tab), sum(carried.antes.values())
    for account in (*tab, *carried.antes, *carried.markers):
        _require_known(state, account)
    entry.book("kept", {POT: pot, EARLIER_NIGHT: -pot})
    state.antes, state.markers = carried.antes, carried.markers
    state.handed_over = difference(state.balances, tab)
    if carried.holder is not None:
        state.pot_holder = _require_known(state, carried.holder)


def carry_over(entry: Entry, event: CarryOver) -> None:
    state = entry.after
    if not state.ended or state.carried_over:
        raise IllegalError(
            say("ledger.next_has_begun", "The group's next night has begun. Play on there.")
        )
    state.carried_over = event
    state.handed_over = plus(state.handed_over, received(event.tab))


def moved_on(entry: Entry, event: MovedOn) -> None:
    entry.after.handed_over = plus(entry.after.handed_over, received(event.transfers))


def brought(entry: Entry, event: Brought) -> None:
    """Adds late money to the tab. Only an ante changes tonight's standings too."""
    state = entry.after
    cents: Amounts = {}
    antes: Amounts = {}
    for share in event.shares:
        if share.player is not None and share.player >= 0 and share.player not in state.names:
            state.names = {**state.names, share.player: share.name}
            state.keys = {**state.keys, share.player: share.key}
        account = _require_known(state, share.player)
        cents, antes = plus(cents, {account: share.cents}), plus(antes, {account: share.ante})
    total = sum(antes.values())
    entry.book("antes_back" if total > 0 else "antes", antes | {EARLIER_NIGHT: -total})
    # On the tab it is the pot, not the earlier night, that pays or collects those antes.
    cents = plus(cents, {EARLIER_NIGHT: total, POT: -total})
    state.handed_over = difference(state.handed_over, cents)

    known = state.late.get(event.night, Counted())
    counted = Counted(
        known.requests + event.requests,
        plus(known.cents, {share.key: share.cents for share in event.shares if share.cents}),
        plus(known.antes, {share.key: share.ante for share in event.shares if share.ante}),
    )
    state.late = {**state.late, event.night: counted}


def same_person(entry: Entry, event: SamePerson) -> None:
    """Joins two people. If both are in this night, one of them takes over the other's debt."""
    state = entry.after
    state.same_people = (*state.same_people, (event.key, event.other))
    accounts = [person for person, key in state.keys.items() if key in (event.key, event.other)]
    accounts.sort(key=lambda person: (person not in state.seats, state.keys[person] != event.key))
    if len(accounts) == 2 and not state.cash:
        stays, goes = accounts
        cents = difference(state.balances, state.handed_over).get(goes, 0)
        state.handed_over = plus(state.handed_over, {goes: cents, stays: -cents})


def same_group(entry: Entry, event: SameGroup) -> None:
    entry.after.same_groups = (*entry.after.same_groups, event.group)
