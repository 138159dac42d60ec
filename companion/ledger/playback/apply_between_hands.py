"""The events between hands: rules, money handed over, and the night's end."""

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model.events import (
    POT,
    CashOut,
    ChangeRules,
    End,
    HandedOver,
    Paid,
    PotHolder,
    ReleaseAnte,
    Resume,
    Transfer,
)
from companion.ledger.model.night import Entry
from companion.ledger.model.state import JaiAlai, RulesFrom, plus
from companion.ledger.model.stored_rules import stored_rules
from companion.ledger.playback import pot
from companion.ledger.reports.settle_up import received
from companion.messages import say
from companion.rules.referee.instant_payments import require_players


def change_rules(entry: Entry, event: ChangeRules) -> None:
    state, rules = entry.after, stored_rules(event.rules)
    if rules.currency != state.rules.currency:
        raise IllegalError(
            say(
                "ledger.other_currency",
                "This night is kept in {currency}. Start a new table for another currency.",
                currency=state.rules.currency,
            )
        )
    require_players(rules, len(state.seated))
    version = entry.corrected_by or entry.number
    state.rule_book = RulesFrom(entry.number, version, rules, state.rule_book)
    if rules.game.has_rounds and state.deal.dealer is None:
        state.deal = replace(state.deal, dealer=0)
    pot.take_terms(entry)
    if state.terms.ante_afresh or not state.terms.target:
        state.called_off = None


def _record(entry: Entry, transfers: tuple[Transfer, ...]) -> None:
    entry.after.handed_over = plus(entry.after.handed_over, received(transfers))


def hand_over(entry: Entry, event: HandedOver) -> None:
    """Records coins that moved. They stay moved if the entry that they paid for is undone."""
    state = entry.after
    if state.cash:
        raise IllegalError(say("ledger.cash_table", "At a cash table everything is paid at once."))
    accounts = list(received(event.transfers or ()))
    if isinstance(event, CashOut):
        accounts.append(event.player)
    for account in accounts:
        if account != POT and account not in state.names and account not in state.balances:
            raise IllegalError(
                say("ledger.stranger", "A transfer names a player who is not in this night.")
            )
    if isinstance(event, Paid):
        if event.line >= entry.number:
            raise IllegalError(
                say("ledger.paid_early", "Only an earlier entry can be marked paid.")
            )
        if event.line in state.paid:
            raise IllegalError(say("ledger.paid_twice", "That entry is already marked paid."))
        state.paid |= {event.line}
    _record(entry, event.transfers or ())


def end(entry: Entry, event: End) -> None:
    state = entry.after
    if state.ended:
        raise IllegalError(say("ledger.ended_twice", "The night has already ended."))
    state.ended, state.ended_at = event.pot, entry.number
    if event.pot == "return":
        state.called_off = JaiAlai(state.antes, state.markers)
        pot.call_off_round(entry)


def resume(entry: Entry, event: Resume) -> None:
    """Reopens an ended night. Returned antes are paid in again, and the markers are restored."""
    state = entry.after
    if state.ended:
        state.ended = None
        if not any(state.antes.values()):
            state.antes = {}
        # In format 2, playing on began a new round.
        if state.called_off and state.terms.target and entry.format > 2:
            pot.restore_round(entry, state.called_off)
        state.called_off = None
        pot.ante(entry, state.seated)


def release_ante(entry: Entry, event: ReleaseAnte) -> None:
    """Returns a leaver's ante, or shares it among the others, who get it if the antes go back."""
    state = entry.after
    state.require_in_night(event.player, state.seats)
    cents = state.antes.get(event.player, 0)
    others = [person for person in state.seated if person != event.player and person in state.antes]
    if event.back or not others:
        pot.take_back_ante(entry, event.player, cents)
    else:
        each, spare = divmod(cents, len(others))
        shares = {person: each + (place < spare) for place, person in enumerate(others)}
        kept = {person: paid for person, paid in state.antes.items() if person != event.player}
        state.antes = plus(kept, shares)
    state.markers = {one: count for one, count in state.markers.items() if one != event.player}


def pot_holder(entry: Entry, event: PotHolder) -> None:
    """Sets who holds the pot.

    The first holder takes the coins in it. A later holder is owed them by the previous one.
    """
    state = entry.after
    state.require_in_night(event.player, state.seats)
    keeper = event.player if state.pot_holder is None else state.pot_holder
    coins = state.handed_over.get(POT, 0)
    state.handed_over = plus(state.handed_over, {keeper: coins, POT: -coins})
    state.pot_holder = event.player
