"""Turns a win's score and shares into what each seat pays."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from companion.fields import SEATS
from companion.rules.games.payout import How
from companion.rules.games.score import Score
from companion.rules.house.rules import HouseRules
from companion.rules.money import Amount, rounded
from companion.rules.referee.situation import Situation
from companion.rules.seats import Payments, by_seat, seats_playing


class Payout(Struct, frozen=True):
    payments: Payments
    how: list[How]


def collect(rules: HouseRules, receiver: int, debts: Mapping[int, Amount]) -> Payments:
    """Makes payments from debts: each is rounded to a coin, and the receiver gets their sum."""
    owed = {seat: rules.owed(debt) for seat, debt in debts.items()}
    return by_seat(sum(owed.values()) if seat == receiver else -owed.get(seat, 0) for seat in SEATS)


def pay_win(situation: Situation, score: Score, winner: int, spared: Collection[int]) -> Payout:
    """Works out who pays what for a win. `spared` seats won on the same tile, and pay nothing."""
    rules = situation.rules
    shares = rules.game.shares(situation)
    how = list(shares.how)
    flower_money = rules.game.flower_money(situation)
    if flower_money:
        how.append(How("no_flowers", cents=rounded(flower_money)))
    stakes = rules.game.stakes_after_draws(rules, situation.draws)
    if stakes > 1:
        how.append(How("after_draw", times=stakes))
    if "doubles" in situation.flags:
        stakes *= 2
        how.append(How("doubles"))
    debts = {
        seat: rules.owed((score.worth * shares.times[seat] + flower_money) * stakes)
        for seat in seats_playing(situation.away)
        if seat != winner and seat not in spared
    }
    if situation.liable in debts:
        debts = {situation.liable: sum(debts.values())}
        how.append(How("liable"))
    return Payout(collect(rules, winner, debts), how if rules.for_money else [])
