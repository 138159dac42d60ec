"""The events between hands: rules, money handed over, and the night's end."""

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model.events import (
    POT,
    CarryOver,
    CashOut,
    ChangeRules,
    End,
    HandedOver,
    Paid,
    Resume,
    Transfer,
)
from companion.ledger.model.night import Entry
from companion.ledger.model.state import RulesFrom, plus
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


def _record(entry: Entry, transfers: tuple[Transfer, ...]) -> None:
    entry.after.handed_over = plus(entry.after.handed_over, received(transfers))


def hand_over(entry: Entry, event: HandedOver) -> None:
    """Coins that moved stay moved, even if the entry that they paid for is undone later."""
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
        pot.call_off_round(entry)


def resume(entry: Entry, event: Resume) -> None:
    state = entry.after
    if state.carried_over and state.carried_over.pot:
        raise IllegalError(
            say("ledger.pot_has_gone", "The pot has gone on to the next night. Play on there.")
        )
    if state.ended:
        state.ended = None
        if not any(state.antes.values()):
            state.antes = {}
        pot.ante(entry, state.seated)


def carry_over(entry: Entry, event: CarryOver) -> None:
    state = entry.after
    if not state.ended or state.carried_over:
        raise IllegalError(
            say("ledger.next_has_begun", "The group's next night has begun. Play on there.")
        )
    state.carried_over = event
    _record(entry, event.tab)
