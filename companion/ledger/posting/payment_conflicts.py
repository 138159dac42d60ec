"""Keeps two phones from recording one payment twice, or for amounts that have since changed."""

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.events import AnyEvent, Correct, Void
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import Amounts
from companion.ledger.model.state import difference
from companion.ledger.posting.conflicts import ConflictCheck
from companion.ledger.reports.entry_text import transfers_in_words
from companion.ledger.reports.settle_up import cash_out, coins_for, received
from companion.messages import say


def _ask_if_covered(check: ConflictCheck, entry: Entry) -> None:
    text = say(
        "ledger.may_cover",
        "{entry}, which may cover this. Mark it paid too?",
        entry=check.told(entry),
    )
    check.ask_to_go_ahead(entry, text)


def _ask_if_paid_twice(check: ConflictCheck, entry: Entry) -> None:
    check.answers.need_yes(
        f"despite:{entry.number}",
        entry.number,
        say(
            "ledger.marked_already",
            "That is marked paid already. {entry}. Was it paid a second time?",
            entry=check.told(entry),
        ),
        say("ledger.yes_twice", "Yes, it was paid twice"),
        say("ledger.no_same", "No, it is the same"),
    )


def _transfers_of(entry: Entry) -> tuple[events.Transfer, ...]:
    if entry.counts and isinstance(entry.event, events.HandedOver):
        return entry.event.transfers or ()
    if entry.counts and isinstance(entry.event, events.CarryOver):
        return entry.event.tab
    return ()


def _people_in(transfers: tuple[events.Transfer, ...]) -> set[int]:
    return set(received(transfers)) - {events.POT}


def _changes_the_past(night: Night, entry: Entry) -> bool:
    if isinstance(entry.line.event, Void | Correct) or entry.line.repriced:
        return True
    return entry.line.hand < night.entry(entry.number - 1).line.hand  # it arrived late


def _paid(check: ConflictCheck, event: events.Paid) -> list[AnyEvent]:
    night = check.night
    if event.line > night.revision:
        return [event]  # playback says why not
    target = night.entry(event.line)
    if isinstance(target.event, Correct) and target.event.line not in night.state.paid:
        target = night.entry(target.event.line)  # nothing was paid yet, so all of it is due
    transfers = event.transfers
    if transfers is None:
        transfers = coins_for(target)
        changed = any(_changes_the_past(night, entry) for entry in check.unseen())
        if changed and target.number <= check.seen:
            # The coins that moved are those that the author's screen named.
            transfers = coins_for(check.past.night_at(check.seen).entry(target.number))
    for entry in reversed(night.entries[target.number :]):
        covers = _people_in(_transfers_of(entry)) & _people_in(transfers)
        if covers and not isinstance(entry.event, events.Paid):
            _ask_if_covered(check, entry)
            break
    return [events.Paid(target.number, transfers=transfers)]


def _cash_out(check: ConflictCheck, event: events.CashOut, owed_now: Amounts) -> list[AnyEvent]:
    owed = check.night.state.owed
    if event.transfers is not None:
        if owed_now.get(event.player, 0) != received(event.transfers).get(event.player, 0):
            raise IllegalError(
                say(
                    "ledger.amounts_changed",
                    "The amounts have changed since you looked. Tap Cash out again.",
                )
            )
        return [event]
    transfers = cash_out(owed_now, event.player)
    if transfers and cash_out(owed, event.player) != cash_out(
        check.past.state_at(check.seen).owed, event.player
    ):
        now = transfers_in_words(check.night, transfers)
        text = say(
            "ledger.cash_out_now",
            "The amounts have changed: {transfers}. Was that handed over?",
            transfers=now,
        )
        check.ask_to_go_ahead(check.night.entries[-1], text)
    return [replace(event, transfers=transfers)]


def _handover(check: ConflictCheck, event: events.Handover) -> list[AnyEvent]:
    night, transfers = check.night, event.transfers or ()
    if not transfers:
        raise IllegalError(say("ledger.no_transfers", "Say who hands over how much, and to whom."))
    left = difference(night.state.owed, received(transfers))
    overpays = any(left.get(one.payer, 0) > 0 or left.get(one.receiver, 0) < 0 for one in transfers)
    pairs = {(one.payer, one.receiver) for one in transfers}
    # Only unseen payments can be duplicates, unless a payer owes nothing now: then any can.
    is_square = any(not night.state.owed.get(one.payer) for one in transfers)
    suspects = list(reversed(night.entries) if is_square else check.unseen())
    for entry in suspects:
        if isinstance(entry.event, events.Handover) and _transfers_of(entry) == transfers:
            _ask_if_paid_twice(check, entry)
            return [event]
    for entry in suspects:
        earlier = _transfers_of(entry)
        same_pair = pairs & {(one.payer, one.receiver) for one in earlier}
        if same_pair or (overpays and _people_in(earlier) & _people_in(transfers)):
            _ask_if_covered(check, entry)
            return [event]
    if not check.seen_is_known and night.entries[-1].event == event:
        check.ask_if_another(night.entries[-1])
    return [event]


def handed_over(check: ConflictCheck, event: events.HandedOver, owed: Amounts) -> list[AnyEvent]:
    """Checks a payment. `owed` includes the request's earlier events, such as an ante back."""
    if isinstance(event, events.Paid):
        return _paid(check, event)
    if isinstance(event, events.CashOut):
        return _cash_out(check, event, owed)
    assert isinstance(event, events.Handover)
    return _handover(check, event)
