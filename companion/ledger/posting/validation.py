"""Refuses new entries that contradict the night.

These checks run only on posting, so a stored night that holds such an entry still opens.
"""

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night
from companion.ledger.playback import pot
from companion.ledger.posting.confirmations import Answers
from companion.messages import say
from companion.rules.money import LARGEST_AMOUNT


def _check_people(entry: Entry, event: events.Called) -> None:
    named = [event.dealer, event.liable, *event.away]
    if isinstance(event, events.Tie):
        named += event.dead
    for person in named:
        if person is not None:
            entry.before.require_seated(person, entry.seats)


def _check_transfers(entry: Entry, event: events.HandedOver) -> None:
    state = entry.before
    most = max([LARGEST_AMOUNT, *map(abs, state.owed.values()), *map(abs, state.balances.values())])
    for transfer in event.transfers or ():
        if transfer.payer == transfer.receiver:
            raise IllegalError(
                say("ledger.pays_self", "Nobody pays themselves: pick two different players.")
            )
        if transfer.cents > most:
            raise IllegalError(
                say(
                    "ledger.payment_too_large",
                    "That is too much for one payment: {most} at most.",
                    most=state.rules.show(most),
                )
            )


def _check_win(entry: Entry, event: events.Called) -> None:
    state = entry.before
    for win in entry.wins:
        name, garden = state.name(win.player), state.hand.gardens.get(win.player, 0)
        if win.flowers == 0 and garden:
            raise IllegalError(
                say(
                    "ledger.has_flowers",
                    "{name} cannot win with no flowers: their garden has {count}.",
                    name=name,
                    count=garden,
                )
            )
        if "bisaklat" in event.flags and state.deal.dealer not in (
            None,
            entry.seats.index(win.player),
        ):
            raise IllegalError(
                say(
                    "ledger.not_mano",
                    "Only the mano can have Bisaklat. Make {name} mano first.",
                    name=name,
                )
            )


def _check_flowers(night: Night, entry: Entry, event: events.Flowers) -> None:
    if event.opening and (event.player, "opening") in entry.before.hand.collected:
        raise IllegalError(
            say(
                "ledger.opened_twice",
                "The opening flowers of {name} are already entered. See the history.",
                name=entry.before.name(event.player),
            )
        )
    ending = night.ending_of(entry.hand)
    if ending and isinstance(ending.event, events.Called):
        _check_win(ending, ending.event)


def refuse_a_contradiction(night: Night, entry: Entry) -> None:
    state = entry.before
    match event := entry.event:
        case events.HandedOver():
            _check_transfers(entry, event)
        case events.Called():
            _check_people(entry, event)
            _check_win(entry, event)
        case events.Flowers():
            _check_flowers(night, entry, event)
        case events.Marker():
            held = state.markers.get(pot.holder(state, event.player), 0)
            if not event.change or held + event.change < 0:
                raise IllegalError(
                    say(
                        "ledger.markers_held",
                        "{name} holds {count}: give a marker, or take no more than that.",
                        name=state.name(event.player),
                        count=held,
                    )
                )
        case events.ChangeRules() if state.rules.for_money and not entry.after.rules.for_money:
            if state.money_has_moved:
                raise IllegalError(
                    say(
                        "ledger.money_moved",
                        "Money has moved tonight. Start a new table to play without it.",
                    )
                )


def refuse_a_change_to_a_pot_that_has_gone(
    before: Night, after: Night, answers: Answers | None
) -> None:
    """Refuses to reopen a night, or change its antes or markers, once its pot was carried over.

    A win that went to the wrong person must still be correctable. So if there is somebody to ask,
    its money may move without its marker.
    """
    old, new = before.state, after.state
    gone = old.carried_over and old.carried_over.pot
    if gone and old.ended and not new.ended:
        raise IllegalError(
            say("ledger.pot_has_gone", "The pot has gone on to the next night. Play on there.")
        )
    if not gone or (old.antes, old.markers) == (new.antes, new.markers):
        return
    if answers is None or old.antes != new.antes or old.balances == new.balances:
        raise IllegalError(
            say(
                "ledger.pot_is_fixed",
                "That would change the pot or the markers, which have gone on to the next night. "
                "Enter a side payment or a marker there instead.",
            )
        )
    text = say(
        "ledger.markers_stay",
        "This moves the money, but not the markers, which have gone on to the next night. "
        "Give or take a marker there. Enter it?",
    )
    answers.need_yes("markers_stay", None, text, say("ledger.yes", "Yes"), say("ledger.no", "No"))
