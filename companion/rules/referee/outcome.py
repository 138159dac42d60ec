"""The verdict and money of a win or a tie, without words, so that two can be compared.

A doubt about a photo needs no question if every answer has the same outcome.
"""

from msgspec import Struct

from companion.errors import InputError
from companion.rules.house.rules import HouseRules
from companion.rules.money import rounded
from companion.rules.referee.payout import pay_win
from companion.rules.referee.tie import Tie, decide
from companion.rules.referee.verdict import Verdict, judge
from companion.rules.referee.win_request import WinRequest
from companion.rules.seats import Payments
from companion.tiles import Tile


class Outcome(Struct, frozen=True, kw_only=True):
    mahjong: bool
    waits: list[Tile] | None = None
    worth: int = 0  # cents, or faan where there is no money
    markers: int = 0
    flower_money: int = 0  # from each player: for no flowers, or for a garden
    payments: Payments | None = None


class TieOutcome(Struct, frozen=True, kw_only=True):
    winners: list[int]
    wins: list[Outcome]
    penalties: Payments


def _flower_money(verdict: Verdict) -> int:
    situation = verdict.situation
    rules, game = situation.rules, situation.rules.game
    gardens = game.garden_sizes(rules)
    reached = [key for key, size in gardens.items() if (situation.flowers or 0) >= size]
    for_gardens = sum(game.instant_price(rules, key) for key in reached)
    return rounded(game.flower_money(situation) + for_gardens)


def _outcome(verdict: Verdict, winners: list[int]) -> Outcome:
    situation, score = verdict.situation, verdict.winning_score
    if score is None:
        return Outcome(mahjong=False, waits=verdict.waits or None)
    payments = None
    if situation.seats_known and situation.winner is not None:
        payments = pay_win(situation, score, situation.winner, winners).payments
    return Outcome(
        mahjong=True,
        worth=rounded(score.worth) if situation.rules.for_money else score.value,
        markers=situation.rules.game.markers(situation, score),
        flower_money=_flower_money(verdict),
        payments=payments,
    )


def outcome_of(rules: HouseRules, call: WinRequest) -> Outcome | None:
    """Returns a called Mahjong's outcome, or None if the request is impossible."""
    try:
        return _outcome(judge(rules, call), [])
    except InputError:
        return None


def outcome_of_tie(rules: HouseRules, tie: Tie) -> TieOutcome | None:
    """Returns a tie's outcome, or None if the claims are impossible."""
    try:
        decision = decide(rules, tie)
    except InputError:
        return None
    wins = [_outcome(decision.verdicts[seat], decision.winners) for seat in decision.winners]
    return TieOutcome(winners=decision.winners, wins=wins, penalties=decision.penalties)
