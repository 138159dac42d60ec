"""Settling up in the fewest transfers."""

from itertools import combinations

from companion.fields import Json
from companion.ledger.events import POT
from companion.ledger.night import Amounts

EXACT_UP_TO = 12  # accounts; the search doubles with each one


def _circles(owed: Amounts) -> list[list[int]]:
    """The most groups that each sum to zero: a group of n settles in n - 1 transfers."""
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


def _transfer(payer: int, receiver: int, cents: int, left: Amounts) -> Json:
    left[payer] += cents
    left[receiver] -= cents
    return {"from": payer, "to": receiver, "cents": cents}


def fewest_transfers(owed: Amounts) -> list[Json]:
    left = {account: cents for account, cents in owed.items() if cents}
    transfers = []
    for circle in _circles(left):
        while any(left[account] for account in circle):
            payer, receiver = min(circle, key=left.__getitem__), max(circle, key=left.__getitem__)
            transfers.append(_transfer(payer, receiver, min(-left[payer], left[receiver]), left))
    return transfers


def cash_out(owed: Amounts, player: int) -> list[Json]:
    """Transfers that square one player, with people before the pot and large sums first."""
    left, transfers = dict(owed), []
    for other in sorted(left, key=lambda account: (account == POT, -abs(left[account]))):
        if left[other] * left[player] < 0:
            ends = (player, other) if left[player] < 0 else (other, player)
            transfers.append(_transfer(*ends, min(abs(left[player]), abs(left[other])), left))
    return transfers
