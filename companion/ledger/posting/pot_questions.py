"""Asks before a change of seats does something unexpected to the antes or the markers."""

from companion.ledger.model import events
from companion.ledger.model.events import AnyEvent, InHand
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.state import difference
from companion.ledger.posting.confirmations import Answers, Choice, Question
from companion.ledger.reports.entry_text import in_words, transfers_in_words
from companion.ledger.reports.settle_up import fewest_transfers
from companion.messages import Message, joined, listed, say

_CHANGES_THE_TABLE = (events.Swap, events.Move, events.Sit, events.Leave, events.End, events.Resume)


def _has_cashed_out(night: Night, player: int) -> bool:
    """Whether the player has cashed out since the last hand ended, with their ante still in."""
    for entry in night.in_hand(night.state.hand_number):
        if isinstance(entry.event, events.CashOut) and entry.event.player == player:
            return bool(night.state.antes.get(player))
    return False


def ante_of_leaver(night: Night, event: events.Leave, answers: Answers) -> list[AnyEvent]:
    """Returns the events that deal with the ante of somebody who cashed out and now leaves."""
    player, state = event.player, night.state
    if not _has_cashed_out(night, player) or state.carried_over:
        return []
    text = say(
        "ledger.leavers_ante",
        "{name} still has {amount} in the jai alai. Does it stay there?",
        name=night.name(player),
        amount=state.rules.show(state.antes[player]),
    )
    stays, back = f"ante_stays:{player}", f"ante_back:{player}"
    choices = (
        Choice(say("ledger.ante_stays_choice", "It stays"), stays),
        Choice(say("ledger.ante_back_choice", "It is handed back now"), back),
    )
    if answers.choose(Question(text, None, choices)) == stays:
        return [events.ReleaseAnte(player, back=False)]
    return [events.ReleaseAnte(player, back=True), events.CashOut(player)]


def _what_changes(before: Night, after: Night) -> list[Message]:
    old, new = before.state, after.state
    changes = []
    if money := difference(new.balances, old.balances):
        changes.append(transfers_in_words(after, fewest_transfers(money)))
    if old.antes != new.antes:
        names = listed(after.name(person) for person in new.antes)
        if new.antes:
            changes.append(say("ledger.antes_of", "the antes are those of {names}", names=names))
    for person in difference(dict(new.markers), dict(old.markers)):
        count = new.markers.get(person, 0)
        name = after.name(person)
        changes.append(
            say("ledger.markers_of", "markers of {name}: {count}", name=name, count=count)
        )
    return changes


def warn_before_undoing(before: Night, after: Night, target: Entry, answers: Answers) -> None:
    """Asks before undoing an old change of seats, or an end, changes the pot or the money."""
    if not isinstance(target.event, _CHANGES_THE_TABLE):
        return
    later = before.entries[target.number :]
    if not any(entry.counts and isinstance(entry.event, InHand) for entry in later):
        return
    if changes := _what_changes(before, after):
        text = say(
            "ledger.played_since",
            "Play has gone on since “{entry}”. If that changes: {changes}. Go ahead?",
            entry=in_words(before, target),
            changes=joined(changes, "; "),
        )
        yes, no = say("ledger.yes", "Yes"), say("ledger.no", "No")
        answers.need_yes(f"played_since:{target.number}", target.number, text, yes, no)
