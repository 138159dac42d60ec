"""Works out who pays whom, in the fewest transfers."""

from collections.abc import Iterable
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from companion.ledger.model.events import (
    POT,
    CarryOver,
    Correct,
    HandedOver,
    MovedOn,
    Transfer,
    Void,
)
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import Amounts
from companion.ledger.model.state import plus

EXACT_UP_TO = 12  # accounts; the search doubles with each one


def _zero_sum_groups(owed: Amounts) -> list[list[int]]:
    """Splits the accounts into as many groups as possible that each sum to zero.

    A group of n settles in n - 1 transfers, so more groups mean fewer transfers.
    """
    accounts = list(owed)
    if len(accounts) > EXACT_UP_TO:
        return [accounts]
    closed = [
        frozenset(group)
        for size in range(2, len(accounts) + 1)
        for group in combinations(accounts, size)
        if not sum(owed[account] for account in group)
    ]
    best: dict[frozenset[int], list[list[int]]] = {frozenset(): []}
    for group in closed:
        inner = max((part for part in best if part < group), key=lambda part: len(best[part]))
        best[group] = [*best[inner], sorted(group - inner)]
    return best[frozenset(accounts)]


def _transfer(payer: int, receiver: int, cents: int, left: Amounts) -> Transfer:
    """Makes a transfer, and takes it off what is `left` to settle."""
    left[payer] += cents
    left[receiver] -= cents
    return Transfer(payer, receiver, cents)


def fewest_transfers(owed: Amounts) -> tuple[Transfer, ...]:
    """Returns the fewest transfers that bring every account to zero."""
    left = {account: cents for account, cents in owed.items() if cents}
    transfers = []
    for group in _zero_sum_groups(left):
        while any(left[account] for account in group):
            payer, receiver = min(group, key=left.__getitem__), max(group, key=left.__getitem__)
            transfers.append(_transfer(payer, receiver, min(-left[payer], left[receiver]), left))
    return tuple(transfers)


def cash_out(owed: Amounts, player: int) -> tuple[Transfer, ...]:
    """Returns transfers that bring one player to zero: people before the pot, large sums first."""
    left, transfers = {player: 0, **owed}, []
    for other in sorted(left, key=lambda account: (account == POT, -abs(left[account]), account)):
        if left[other] * left[player] < 0:
            payer, receiver = (player, other) if left[player] < 0 else (other, player)
            cents = min(abs(left[player]), abs(left[other]))
            transfers.append(_transfer(payer, receiver, cents, left))
    return tuple(transfers)


def received(transfers: Iterable[Transfer]) -> Amounts:
    """Returns what each account receives from these transfers; below zero if it pays."""
    amounts: Amounts = {}
    for transfer in transfers:
        amounts[transfer.payer] = amounts.get(transfer.payer, 0) - transfer.cents
        amounts[transfer.receiver] = amounts.get(transfer.receiver, 0) + transfer.cents
    return amounts


def coins_for(entry: Entry) -> tuple[Transfer, ...]:
    """Returns the transfers that pay for one entry. For an undo or correction, the difference."""
    if isinstance(entry.event, Void | Correct):
        return entry.line.moves
    amounts: Amounts = {}
    for part in entry.parts:
        if part.reason != "kept":  # that is in the pot already
            amounts = plus(amounts, part.amounts)
    return fewest_transfers(amounts)


class Debt(Struct, frozen=True):
    """One row of "who pays whom"."""

    transfer: Transfer
    settled_by: Entry | None = None  # the entry that paid it, or carried it to the next night


def _settled(rows: list[Debt], entry: Entry, transfers: Iterable[Transfer]) -> list[Debt] | None:
    """Ticks off these transfers, each in its own row. None if one of them has no row."""
    rows = list(rows)
    for paid in transfers:
        open_rows = {
            (row.transfer.payer, row.transfer.receiver): place
            for place, row in enumerate(rows)
            if not row.settled_by
        }
        place = open_rows.get((paid.payer, paid.receiver))
        if place is None or rows[place].transfer.cents < paid.cents:
            return None
        rest = rows[place].transfer.cents - paid.cents
        rows[place] = Debt(paid, entry)
        if rest:
            rows.insert(place + 1, Debt(replace(paid, cents=rest)))
    return rows


def _transfers_made(entry: Entry) -> tuple[Transfer, ...]:
    if isinstance(entry.event, HandedOver):
        return entry.event.transfers or ()
    if isinstance(entry.event, CarryOver):
        return entry.event.tab
    if isinstance(entry.event, MovedOn):
        return entry.event.transfers
    return ()


def debts(night: Night) -> list[Debt]:
    """Returns who pays whom since play last moved money, with the rows that are settled since.

    Settling a row leaves every row in its place, so that none moves under somebody's finger. Only
    a payment that was not on the list has the open rows worked out again.
    """
    place = len(night.timeline) - 1
    while place and not night.timeline[place].parts:
        place -= 1
    rows = [Debt(transfer) for transfer in fewest_transfers(night.timeline[place].after.owed)]
    for entry in night.timeline[place + 1 :]:
        if entry.after.owed == entry.before.owed:
            continue
        made = _transfers_made(entry)
        ticked = _settled(rows, entry, made) if made else None
        if ticked is None:
            ticked = [row for row in rows if row.settled_by]
            ticked += [Debt(transfer, entry) for transfer in made]
            ticked += [Debt(transfer) for transfer in fewest_transfers(entry.after.owed)]
        rows = ticked
    return rows


def suggested_transfers(night: Night) -> tuple[Transfer, ...]:
    """Returns who should still pay whom. Paying one transfer leaves the others unchanged."""
    return tuple(row.transfer for row in debts(night) if not row.settled_by)
