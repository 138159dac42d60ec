"""Keeps two phones from recording one payment twice, or for amounts that have since changed."""

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.events import AnyEvent, Correct, Void
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.state import difference
from companion.ledger.posting.conflicts import ConflictCheck
from companion.ledger.reports.entry_text import transfers_in_words
from companion.ledger.reports.settle_up import cash_out, coins_for, received
from companion.messages import say


def _ask_if_covered(crossing: ConflictCheck, entry: Entry) -> None:
    text = say(
        "ledger.may_cover",
        "{entry}, which may cover this. Mark it paid too?",
        entry=crossing.told(entry),
    )
    crossing.ask_to_go_ahead(entry, text)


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


def _paid(crossing: ConflictCheck, event: events.Paid) -> list[AnyEvent]:
    night = crossing.night
    if event.line > night.revision:
        return [event]  # playback says why not
    target = night.entry(event.line)
    if isinstance(target.event, Correct) and target.event.line not in night.state.paid:
        target = night.entry(target.event.line)  # nothing was paid yet, so all of it is due
    transfers = event.transfers
    if transfers is None:
        transfers = coins_for(target)
        changed = any(_changes_the_past(night, entry) for entry in crossing.unseen())
        if changed and target.number <= crossing.seen:
            # The coins that moved are those that the author's screen named.
            transfers = coins_for(crossing.past.night_at(crossing.seen).entry(target.number))
    for entry in reversed(night.entries[target.number :]):
        covers = _people_in(_transfers_of(entry)) & _people_in(transfers)
        if covers and not isinstance(entry.event, events.Paid):
            _ask_if_covered(crossing, entry)
            break
    return [events.Paid(target.number, transfers=transfers)]


def _cash_out(crossing: ConflictCheck, event: events.CashOut) -> list[AnyEvent]:
    owed = crossing.night.state.owed
    if event.transfers is not None:
        if owed.get(event.player, 0) != received(event.transfers).get(event.player, 0):
            raise IllegalError(
                say(
                    "ledger.amounts_changed",
                    "The amounts have changed since you looked. Tap Cash out again.",
                )
            )
        return [event]
    transfers = cash_out(owed, event.player)
    if transfers and transfers != cash_out(
        crossing.past.state_at(crossing.seen).owed, event.player
    ):
        now = transfers_in_words(crossing.night, transfers)
        text = say(
            "ledger.cash_out_now",
            "The amounts have changed: {transfers}. Was that handed over?",
            transfers=now,
        )
        crossing.ask_to_go_ahead(crossing.night.entries[-1], text)
    return [replace(event, transfers=transfers)]


def _handover(crossing: ConflictCheck, event: events.Handover) -> list[AnyEvent]:
    night, transfers = crossing.night, event.transfers or ()
    if not transfers:
        raise IllegalError(say("ledger.no_transfers", "Say who hands over how much, and to whom."))
    left = difference(night.state.owed, received(transfers))
    overpays = any(left.get(one.payer, 0) > 0 or left.get(one.receiver, 0) < 0 for one in transfers)
    pairs = {(one.payer, one.receiver) for one in transfers}
    # Somebody who saw the earlier payment may pay what they like, unless it had squared them.
    is_square = any(not night.state.owed.get(one.payer) for one in transfers)
    suspects = reversed(night.entries) if is_square else crossing.unseen()
    for entry in suspects:
        earlier = _transfers_of(entry)
        same_pair = pairs & {(one.payer, one.receiver) for one in earlier}
        if same_pair or (overpays and _people_in(earlier) & _people_in(transfers)):
            _ask_if_covered(crossing, entry)
            return [event]
    if not crossing.seen_is_known and night.entries[-1].event == event:
        crossing.ask_if_another(night.entries[-1])
    return [event]


def handed_over(crossing: ConflictCheck, event: events.HandedOver) -> list[AnyEvent]:
    if isinstance(event, events.Paid):
        return _paid(crossing, event)
    if isinstance(event, events.CashOut):
        return _cash_out(crossing, event)
    assert isinstance(event, events.Handover)
    return _handover(crossing, event)
