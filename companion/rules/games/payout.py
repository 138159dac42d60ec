"""Who pays whom for a win, and the rules that made each share."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from companion.fields import SEATS
from companion.messages import Message, say
from companion.rules.games.score import Score
from companion.rules.games.situation import Situation
from companion.rules.money import Amount, rounded
from companion.rules.seats import Payments, by_seat, seats_playing

if TYPE_CHECKING:
    from companion.rules.house.rules import HouseRules


class How(Struct, frozen=True, omit_defaults=True):
    """One rule that shaped a payout. Nights store these, so an id never changes its meaning."""

    id: str
    times: int = 0
    cents: int = 0


class Shares(Struct, frozen=True):
    """How many times V each seat would pay, and why."""

    times: list[Amount]
    how: list[How]


class Payout(Struct, frozen=True):
    payments: Payments
    how: list[How]


def _times(count: int) -> Message:
    if count == 2:
        return say("rules.double", "double")
    return say("rules.times", "{count} times", count=count)


def how_in_words(rules: HouseRules, how: How) -> Message:
    times = _times(how.times)
    match how.id:
        case "bunot":
            return say("rules.how_bunot", "Bunot: everyone pays {times}.", times=times)
        case "discarder":
            return say("rules.how_discarder", "The discarder pays {times}.", times=times)
        case "only_discarder":
            return say("rules.how_only_discarder", "Only the discarder pays.")
        case "others_half":
            return say("rules.how_others_half", "The discarder pays in full, and the others half.")
        case "all_pay_dealer":
            return say("rules.how_all_pay_dealer", "All three pay a winning dealer.")
        case "dealer_collects":
            return say("rules.how_dealer_collects", "The dealer collects double.")
        case "dealer_pays":
            return say("rules.how_dealer_pays", "The dealer pays double.")
        case "no_flowers":
            name = rules.own_word("win_without_flowers") or say("rules.no_flowers", "No flowers")
            more = rules.show(how.cents)
            return say(
                "rules.how_no_flowers", "{name}: {more} more from each.", name=name, more=more
            )
        case "after_draw":
            return say(
                "rules.how_after_draw", "After the draw, everything is {times}.", times=times
            )
        case "doubles":
            return say("rules.how_doubles", "Doubles on the dice: everything is double.")
        case "liable":
            return say("rules.how_liable", "The liable player pays for everyone.")
    raise KeyError(how.id)


def collect(rules: HouseRules, receiver: int, debts: Mapping[int, Amount]) -> Payments:
    """Each debt is rounded to a coin, and the receiver gets their sum."""
    owed = {seat: rules.owed(debt) for seat, debt in debts.items()}
    return by_seat(sum(owed.values()) if seat == receiver else -owed.get(seat, 0) for seat in SEATS)


def shares_on_a_discard(situation: Situation, others_pay: bool) -> Shares:
    """The discarder's usual share, and one V or nothing from each of the others."""
    times = situation.rules.number("paying.discarder_times")
    how = [] if others_pay else [How("only_discarder")]
    if times > 1:
        how.append(How("discarder", times=times))
    others = 1 if others_pay else 0
    return Shares([times if seat == situation.discarder else others for seat in SEATS], how)


def pay_win(situation: Situation, score: Score, winner: int, spared: Collection[int]) -> Payout:
    """`spared` seats pay nothing: they won on the same tile."""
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
