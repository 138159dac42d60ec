"""Applies the events during a hand: instant payments, and facts such as the joker or the mano."""

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.night import Entry
from companion.ledger.model.records import Agreed, Charge
from companion.ledger.playback import dealer_rotation, pot, pricing
from companion.messages import say
from companion.rules.referee.instant_payments import (
    false_mahjong,
    read_joker,
    require_declarable,
    require_doubles,
    require_players,
)
from companion.tiles import WINDS


def declared(entry: Entry, event: events.Declared) -> None:
    def work_out() -> Agreed:
        require_declarable(entry.rules, event.what)
        return Agreed(charges=pricing.at_the_listed_price(entry, event.what, event.player))

    pricing.agree(entry, pricing.given_for(entry), work_out)


def bonus(entry: Entry, event: events.Bonus) -> None:
    def work_out() -> Agreed:
        earned = entry.rules.bonus(event.name, instant=True)
        each = earned.price if entry.rules.for_money else 0
        charges = pricing.from_the_others(entry, "bonus", event.player, each)
        return Agreed(charges=charges, markers=earned.markers)

    agreed = pricing.agree(entry, pricing.given_for(entry), work_out)
    if agreed.markers:
        pot.award(entry, {event.player: agreed.markers}, entry.playing)


def flowers(entry: Entry, event: events.Flowers) -> None:
    def work_out() -> Agreed:
        pricing.seat_in_play(entry, event.player)
        charges: tuple[Charge, ...] = ()
        if event.opening and (event.player, "opening") not in entry.before.hand.collected:
            if event.count == 0:
                charges = pricing.at_the_listed_price(entry, "no_flowers", event.player)
            elif event.count == 1:
                charges = pricing.at_the_listed_price(entry, "one_flower", event.player)
        return Agreed(charges=charges + pricing.garden_money(entry, event.player, event.count))

    pricing.agree(entry, pricing.given_for(entry, [event.player]), work_out)
    pricing.grow_garden(entry, event.player, event.count, event.opening)


def false_win(entry: Entry, event: events.FalseWin) -> None:
    draws = pricing.draws_that_count(entry)

    def work_out() -> Agreed:
        charges: tuple[Charge, ...] = ()
        for caller in dict.fromkeys((event.player, *event.others)):
            seat = pricing.seat_in_play(entry, caller)
            payments = false_mahjong(entry.rules, seat, draws, entry.away_seats)
            charges += pricing.charges("false_mahjong", payments)
        return Agreed(charges=charges)

    pricing.agree(entry, replace(pricing.given_for(entry), draws=draws), work_out)


def pay(entry: Entry, event: events.Pay) -> None:
    if event.payer == event.receiver:
        raise IllegalError(
            say("ledger.pays_self", "Nobody pays themselves: pick two different players.")
        )
    if not entry.rules.for_money:
        raise IllegalError(say("ledger.no_money", "This table does not play for money."))
    for person in (event.payer, event.receiver):
        entry.before.require_in_night(person, entry.seats)
    if entry.source.override is None:
        entry.book("payment", {event.payer: -event.cents, event.receiver: event.cents})


def marker(entry: Entry, event: events.Marker) -> None:
    state = entry.after
    if not state.terms.target:
        raise IllegalError(say("ledger.no_markers", "This table plays without markers."))
    pricing.seat_in_play(entry, event.player)
    held = state.markers.get(pot.holder(state, event.player), 0)
    # An undo further back may leave fewer than were taken. Nobody holds less than none.
    pot.award(entry, {event.player: max(event.change, -held)}, entry.playing)


def doubles(entry: Entry, event: events.Doubles) -> None:
    """Only checks the rules: doubles and sitting out are applied from the start of the hand."""
    if event.rolled:
        require_doubles(entry.rules)


def sit_out(entry: Entry, event: events.SitOut) -> None:
    entry.before.require_seated(event.player, entry.seats)
    require_players(entry.rules, len(entry.playing))


def joker(entry: Entry, event: events.Joker) -> None:
    entry.after.hand = replace(entry.after.hand, joker=read_joker(event.tile, entry.rules))


def dead_hand(entry: Entry, event: events.DeadHand) -> None:
    pricing.seat_in_play(entry, event.player)
    entry.after.hand = replace(entry.after.hand, dead=entry.after.hand.dead | {event.player})


def mano(entry: Entry, event: events.Mano) -> None:
    state = entry.after
    seats = state.seats if event.player in state.seats else entry.seats
    state.deal = replace(state.deal, dealer=state.seat_of(event.player, seats))


def round_wind(entry: Entry, event: events.RoundWind) -> None:
    if not entry.rules.game.has_rounds:
        raise IllegalError(say("ledger.no_rounds", "This game has no round wind."))
    if event.wind not in WINDS:
        raise IllegalError(
            say(
                "ledger.not_a_wind",
                "The round wind must be a wind, not {tile}.",
                tile=event.wind.spoken,
            )
        )
    entry.after.deal = dealer_rotation.with_wind(entry.after.deal, event.wind)
