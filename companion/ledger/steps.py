"""Plays one entry on the state before it."""

from collections.abc import Callable
from copy import copy
from typing import Any

from companion.errors import IllegalError, InputError
from companion.ledger import around_hands, endings, events, in_hand, pricing, seating
from companion.ledger.night import Entry, LineError
from companion.ledger.state import State
from companion.messages import say

_STEPS: dict[type[events.Event], Callable[[Entry, Any], None]] = {
    events.Declared: in_hand.declared,
    events.Bonus: in_hand.bonus,
    events.Flowers: in_hand.flowers,
    events.Doubles: in_hand.doubles,
    events.Joker: in_hand.joker,
    events.DeadHand: in_hand.dead_hand,
    events.FalseWin: in_hand.false_win,
    events.SitOut: in_hand.sit_out,
    events.Marker: in_hand.marker,
    events.Pay: in_hand.pay,
    events.Mano: in_hand.mano,
    events.RoundWind: in_hand.round_wind,
    events.Win: endings.win,
    events.Tie: endings.tie,
    events.Draw: endings.nobody_won,
    events.Void: endings.nobody_won,  # these two are played only in place of an undone ending
    events.Correct: endings.nobody_won,
    events.Swap: seating.swap,
    events.Move: seating.move,
    events.Sit: seating.sit,
    events.Leave: seating.leave,
    events.Rename: seating.rename,
    events.ChangeRules: around_hands.change_rules,
    events.Paid: around_hands.hand_over,
    events.CashOut: around_hands.hand_over,
    events.Handover: around_hands.hand_over,
    events.End: around_hands.end,
    events.Resume: around_hands.resume,
    events.CarryOver: around_hands.carry_over,
    events.Note: lambda entry, event: None,
}
# Money that does not touch the pot may arrive after an end that its author had not seen.
_MAY_ARRIVE_LATE = (events.Declared, events.Flowers, events.FalseWin, events.Pay)


def _require_play(entry: Entry) -> None:
    event = entry.event
    if not isinstance(event, events.InHand) or isinstance(event, events.Mano | events.RoundWind):
        return
    if not (isinstance(event, _MAY_ARRIVE_LATE) and entry.line.seen < entry.before.ended_at):
        raise IllegalError(say("ledger.has_ended", 'The night has ended. Tap "Play on" first.'))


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
    return entry.after
