"""Who pays whom for a win, for instant money and for a false Mahjong."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction

from companion.fields import SEATS
from companion.rules.house import Amount, HouseRules
from companion.rules.scoring import Score, faan_worth
from companion.rules.situation import MOST_DRAWS, Situation

Payments = tuple[int, ...]
NOTHING: Payments = (0, 0, 0, 0)


@dataclass(frozen=True)
class Payout:
    payments: Payments
    how: tuple[str, ...]  # the rules that made each share, in words


def added(many: Iterable[Payments]) -> Payments:
    return tuple(map(sum, zip(NOTHING, *many, strict=True)))


def collect(rules: HouseRules, receiver: int, debts: Mapping[int, Amount]) -> Payments:
    """Each debt is rounded to a coin, and the receiver gets their sum."""
    owed = {seat: rules.owed(debt) for seat, debt in debts.items()}
    return tuple(sum(owed.values()) if seat == receiver else -owed.get(seat, 0) for seat in SEATS)


def from_each(rules: HouseRules, receiver: int, amount: Amount) -> Payments:
    return collect(rules, receiver, {seat: amount for seat in SEATS if seat != receiver})


def false_mahjong(rules: HouseRules, seat: int, draws: int = 0) -> Payments:
    penalty = rules.price("paying.false_mahjong")
    if rules.on("paying.false_win_pays_limit"):
        penalty = faan_worth(rules, rules.number("faan.limit")) * stakes_after_draws(rules, draws)
    return tuple(-amount for amount in from_each(rules, seat, penalty))


def stakes_after_draws(rules: HouseRules, draws: int) -> int:
    return 1 << min(draws, MOST_DRAWS) if rules.on("paying.double_after_draw") else 1


def _times(count: int) -> str:
    return "double" if count == 2 else f"{count} times"


def _shares(it: Situation, how: list[str]) -> list[Amount]:
    """How many times V each seat would pay."""
    rules = it.rules
    if it.discarder is None:
        times = (
            1 if rules.hong_kong or "bisaklat" in it.flags else rules.number("paying.bunot_times")
        )
        how += [f"Bunot: everyone pays {_times(times)}."] * (times > 1)
        return [times] * 4
    times = rules.number("paying.discarder_times")
    others: Amount = 1
    if it.winner == it.dealer and rules.on("paying.all_pay_dealer"):
        how.append("All three pay a winning dealer.")
    elif rules.on("paying.others_pay_half"):
        times, others = 1, Fraction(1, 2)
        how.append("The discarder pays in full, and the others half.")
    elif rules.on("paying.only_discarder"):
        others = 0
        how.append("Only the discarder pays.")
    how += [f"The discarder pays {_times(times)}."] * (times > 1)
    return [times if seat == it.discarder else others for seat in SEATS]


def pay_win(it: Situation, score: Score, winner: int, spared: Collection[int] = ()) -> Payout:
    """`spared` seats pay nothing: they won on the same tile."""
    rules = it.rules
    how: list[str] = []
    shares = _shares(it, how)
    if rules.on("paying.dealer_doubles") and winner == it.dealer:
        shares = [2 * share for share in shares]
        how.append("The dealer collects double.")
    elif rules.on("paying.dealer_doubles") and it.self_drawn:
        shares[it.dealer] *= 2
        how.append("The dealer pays double.")
    bare = rules.price("instant.win_without_flowers") if it.flowers == 0 else 0
    how += [f"No flowers: {rules.show(bare)} more from each."] * bool(bare)
    stakes = stakes_after_draws(rules, it.draws)
    how += [f"After the draw, everything is {_times(stakes)}."] * (stakes > 1)
    if "doubles" in it.flags:
        stakes *= 2
        how.append("Doubles on the dice: everything is double.")
    debts = {
        seat: (score.worth * shares[seat] + bare) * stakes
        for seat in SEATS
        if seat != winner and seat not in spared
    }
    return Payout(collect(rules, winner, debts), tuple(how) if rules.for_money else ())


def markers_for(it: Situation, score: Score) -> int:
    if not it.rules.on("markers.enabled"):
        return 0
    earned = {"mahjong", *score.ambitions} & {"mahjong", "full_flush", "bisaklat"}
    if it.self_drawn and "bisaklat" not in earned:
        earned.add("bunot")
    return sum(it.rules.number(f"markers.{name}") for name in earned)
