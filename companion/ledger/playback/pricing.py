"""Works out what each entry pays, and reuses its stored amounts on replay.

An entry stores its amounts (`Agreed`) with the facts that they were priced from (`PricingInputs`).
Replay uses them while those facts are unchanged, even if a later release would price it
differently. A line that changes the facts has the entry priced again, and stores the new amounts in
its own `repriced`.
"""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model.night import Entry
from companion.ledger.model.records import Agreed, Charge, PricingInputs
from companion.messages import say
from companion.rules.money import Amount
from companion.rules.referee.instant_payments import (
    MOST_DRAWS,
    from_each,
    garden_sizes,
    instant_price,
    stakes_after_draws,
)
from companion.rules.seats import Payments


def is_doubled(entry: Entry) -> bool:
    return entry.before.hand.doubles and entry.rules.uses_doubles


def draws_that_count(entry: Entry) -> int:
    draws = min(entry.before.deal.draws, MOST_DRAWS)
    return draws if draws and stakes_after_draws(entry.rules, draws) > 1 else 0


def given_for(entry: Entry, gardeners: Iterable[int] = ()) -> PricingInputs:
    """Returns the facts that an entry's price depends on.

    They include the flower money that each player in `gardeners` has already collected this hand.
    """
    state = entry.before
    book = state.rules_seen(entry.line.seen)
    collected = [pair for person in gardeners for pair in state.hand.collected if pair[0] == person]
    return PricingInputs(
        book.version,
        doubles=state.hand.doubles and book.rules.uses_doubles,
        away=tuple(sorted(state.hand.sitting_out)),
        collected=tuple(sorted(collected)),
    )


def book_charges(entry: Entry, charges: Iterable[Charge]) -> None:
    for charge in charges:
        amounts = {}
        for person, cents in zip(entry.seats, charge.payments, strict=True):
            if person is not None:
                amounts[person] = cents
            elif cents:
                raise IllegalError(say("ledger.empty_pays", "An empty seat cannot pay or be paid."))
        entry.book(charge.reason, amounts)


def agree(entry: Entry, given: PricingInputs, work_out: Callable[[], Agreed]) -> Agreed:
    """Prices an entry, applies the amounts to the balances, and returns them.

    It uses the latest stored amounts that match the facts `given`, and calls `work_out` only if
    there are none. If a person typed an override, that is applied instead, by `apply_entry.play`.
    """
    for agreed in reversed(entry.offers):
        if agreed.given == given:
            break
        if agreed.given is None:
            agreed = replace(agreed, given=given)
            break
    else:
        agreed = replace(work_out(), given=given)
        entry.priced_afresh = True
    entry.agreed = agreed
    if entry.source.override is None:
        book_charges(entry, agreed.charges)
    return agreed


def seat_in_play(entry: Entry, person: int) -> int:
    seat = entry.before.seat_of(person, entry.seats)
    if person not in entry.playing:
        raise IllegalError(
            say(
                "ledger.is_away", "{name} is sitting this hand out.", name=entry.before.name(person)
            )
        )
    return seat


def charges(reason: str, payments: Payments) -> tuple[Charge, ...]:
    """Wraps payments in a tuple of one Charge. The tuple is empty if they are all zero."""
    return (Charge(reason, payments),) if any(payments) else ()


def from_the_others(entry: Entry, reason: str, person: int, each: Amount) -> tuple[Charge, ...]:
    if is_doubled(entry):
        each *= 2
    seat = seat_in_play(entry, person)
    return charges(reason, from_each(entry.rules, seat, each, entry.away_seats))


def at_the_listed_price(entry: Entry, reason: str, person: int) -> tuple[Charge, ...]:
    return from_the_others(entry, reason, person, instant_price(entry.rules, reason))


def _thresholds_due(entry: Entry, person: int, count: int) -> list[str]:
    sizes, collected = garden_sizes(entry.rules), entry.before.hand.collected
    reached = [key for key, size in sizes.items() if count >= size]
    return [key for key in reached if (person, key) not in collected]


def garden_money(entry: Entry, person: int, count: int) -> tuple[Charge, ...]:
    gardens = entry.before.hand.gardens
    total = sum(gardens.values()) + max(count - gardens.get(person, 0), 0)
    if total > entry.rules.game.most_flowers:
        raise IllegalError(
            say(
                "ledger.too_many_flowers",
                "That makes {total} flowers in the four gardens, but a set has {most}.",
                total=total,
                most=entry.rules.game.most_flowers,
            )
        )
    due = _thresholds_due(entry, person, count)
    return tuple(charge for key in due for charge in at_the_listed_price(entry, key, person))


def grow_garden(entry: Entry, person: int, count: int, opening: bool) -> None:
    hand = entry.after.hand
    collected: set[tuple[int, str]] = {
        (person, key) for key in _thresholds_due(entry, person, count)
    }
    if opening:
        collected.add((person, "opening"))
    entry.after.hand = replace(
        hand,
        gardens={**hand.gardens, person: max(count, hand.gardens.get(person, 0))},
        collected=hand.collected | collected,
    )
