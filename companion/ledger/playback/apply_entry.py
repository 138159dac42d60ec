"""Applies one entry to the state before it, by calling the function for its kind of event."""

from collections.abc import Callable
from copy import copy
from typing import Any

from companion.errors import IllegalError, InputError
from companion.ledger.model import events
from companion.ledger.model.night import Entry, LineError
from companion.ledger.model.state import State
from companion.ledger.playback import (
    apply_between_hands,
    apply_between_nights,
    apply_hand_end,
    apply_in_hand,
    apply_seating,
    pricing,
)
from companion.messages import say

_STEPS: dict[type[events.Event], Callable[[Entry, Any], None]] = {
    events.Declared: apply_in_hand.declared,
    events.Bonus: apply_in_hand.bonus,
    events.Flowers: apply_in_hand.flowers,
    events.Doubles: apply_in_hand.doubles,
    events.Joker: apply_in_hand.joker,
    events.DeadHand: apply_in_hand.dead_hand,
    events.FalseWin: apply_in_hand.false_win,
    events.SitOut: apply_in_hand.sit_out,
    events.Marker: apply_in_hand.marker,
    events.Pay: apply_in_hand.pay,
    events.Mano: apply_in_hand.mano,
    events.RoundWind: apply_in_hand.round_wind,
    events.Win: apply_hand_end.win,
    events.Tie: apply_hand_end.tie,
    events.Draw: apply_hand_end.nobody_won,
    events.Void: apply_hand_end.nobody_won,  # these two are played only for an undone ending
    events.Correct: apply_hand_end.nobody_won,
    events.Swap: apply_seating.swap,
    events.Move: apply_seating.move,
    events.Sit: apply_seating.sit,
    events.Leave: apply_seating.leave,
    events.Rename: apply_seating.rename,
    events.ChangeRules: apply_between_hands.change_rules,
    events.Paid: apply_between_hands.hand_over,
    events.CashOut: apply_between_hands.hand_over,
    events.Handover: apply_between_hands.hand_over,
    events.End: apply_between_hands.end,
    events.Resume: apply_between_hands.resume,
    events.ReleaseAnte: apply_between_hands.release_ante,
    events.PotHolder: apply_between_hands.pot_holder,
    events.CarryOver: apply_between_nights.carry_over,
    events.MovedOn: apply_between_nights.moved_on,
    events.Brought: apply_between_nights.brought,
    events.SamePerson: apply_between_nights.same_person,
    events.SameGroup: apply_between_nights.same_group,
    events.Merged: lambda entry, event: None,
    events.Note: lambda entry, event: None,
}
# Money that does not touch the pot may arrive after an end that its author had not seen.
_MAY_ARRIVE_LATE = (events.Declared, events.Flowers, events.FalseWin, events.Pay)
_BEFORE_PLAY = (events.Mano, events.RoundWind, events.Doubles, events.Joker)


def _require_play(entry: Entry) -> None:
    event = entry.event
    if not isinstance(event, events.InHand) or isinstance(event, events.Mano | events.RoundWind):
        return
    if not (isinstance(event, _MAY_ARRIVE_LATE) and entry.line.seen < entry.before.ended_at):
        raise IllegalError(say("ledger.has_ended", "The night has ended. Reopen it first."))


def play(entry: Entry, state: State) -> State:
    entry.before, entry.after = state, copy(state)
    entry.hand, entry.counts = state.hand_number, True
    try:
        if state.ended:
            _require_play(entry)
        if entry.source.override and not isinstance(entry.event, events.Correct):
            pricing.book_charges(entry, entry.source.override)
        _STEPS[type(entry.event)](entry, entry.event)
    except InputError as error:
        raise LineError(entry.number, error.message) from None
    if entry.parts:
        entry.after.money_has_moved = True
    if isinstance(entry.event, events.InHand) and not isinstance(entry.event, _BEFORE_PLAY):
        entry.after.opening_antes = None
    return entry.after
