"""Decides who wins, and who pays, when two or three players call Mahjong on one discard."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.errors import IllegalError, InputError
from companion.messages import Message, joined, listed, say
from companion.rules.games.score import Score
from companion.rules.hand.hand import too_many
from companion.rules.house.rules import HouseRules
from companion.rules.referee.check import CheckAnswer, answer_for
from companion.rules.referee.discard import by_seating, callers_in_turn, require_discardable
from companion.rules.referee.instant_payments import false_mahjong
from companion.rules.referee.payout import pay_win
from companion.rules.referee.situation import Situation
from companion.rules.referee.verdict import NOT_MAHJONG, Verdict, judge, judge_tiles
from companion.rules.referee.win_request import (
    Draws,
    Faan,
    Flowers,
    WinRequest,
    Words,
    as_the_smallest_win,
    read_hand,
    require_one_description,
    situation_of,
)
from companion.rules.seats import YOU, Name, Payments, Seat, added, seat_names
from companion.tiles import WINDS, Tile

_WHY = {
    "no_true_claim": say("rules.tie_none", "No claim is Mahjong with that tile, so play goes on."),
    "only_true_claim": say("rules.tie_only_one", "Only one claim is Mahjong with that tile."),
    "equal_value": say(
        "rules.tie_equal", "The best hands are equal, so the nearest after the discarder wins."
    ),
    "turn_order": say("rules.tie_after", "At this table the nearest after the discarder wins."),
    "discarders_left": say(
        "rules.tie_before", "At this table the nearest before the discarder wins."
    ),
    "all_win": say(
        "rules.tie_all_win", "At this table every true claim wins, paid by those who did not."
    ),
}


class Claim(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """One player's call: their tiles, or the ambitions or faan of a hand that the table has seen.

    With none of the three it wins, but has no value yet. That is enough for a claim that loses
    by turn order.
    """

    seat: Seat
    hand: str | None = None  # with the contested tile, or without
    ambitions: Words | None = None
    faan: Faan | None = None
    flowers: Flowers | None = None
    flags: Words = []
    bonuses: Words = []

    @property
    def is_valued(self) -> bool:
        return (self.hand, self.ambitions, self.faan) != (None, None, None)


class Tie(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    discarder: Seat
    tile: Tile | None = None  # needed only if a claim shows tiles
    claims: Annotated[list[Claim], Meta(max_length=3)]
    dead: list[Seat] = []
    away: list[Seat] = []
    liable: Seat | None = None
    flags: Words = []
    joker: Tile | None = None
    dealer: Seat = 0
    round_wind: Tile = WINDS[0]
    draws: Draws = 0


class Decision(Struct, frozen=True, kw_only=True):
    """A ruling, before it is put into words."""

    verdicts: dict[int, Verdict]  # by seat, in turn order
    scores: dict[int, Score]  # of the true claims
    winners: list[int]
    rule: str
    payments: Payments
    penalties: Payments
    to_value: list[int]  # the seats whose hand's value can change the winner or the money


class RuledClaim(Struct, frozen=True):
    seat: int
    wins: bool
    answer: CheckAnswer


class Ruling(Struct, frozen=True, kw_only=True):
    headline: Message
    winners: list[int]
    rule: str
    why: Message
    by_turn_order: int | None
    claims: list[RuledClaim]
    payments: Payments
    penalties: Payments  # for false claims


_DEAD_HAND = say("rules.dead_hand", "The hand is dead, and cannot win.")


def _as_a_win(tie: Tie, claim: Claim) -> WinRequest:
    return WinRequest(
        hand=claim.hand,
        ambitions=claim.ambitions,
        faan=claim.faan,
        winner=claim.seat,
        discarder=tie.discarder,
        joker=tie.joker,
        flowers=claim.flowers,
        # Every flag of a win on a discard is a fact about that discard, so it holds for all claims.
        flags=[*tie.flags, *(flag for one in tie.claims for flag in one.flags)],
        bonuses=claim.bonuses,
        dealer=tie.dealer,
        round_wind=tie.round_wind,
        draws=tie.draws,
        away=tie.away,
        liable=None if tie.liable == claim.seat else tie.liable,
    )


def _thrown_out(situation: Situation, reason: Message) -> Verdict:
    return Verdict(situation=situation, id="dead", headline=NOT_MAHJONG, reason=reason)


def _judge_shown_tiles(rules: HouseRules, tie: Tie, call: WinRequest, hand: str) -> Verdict:
    require_one_description(call)
    if tie.tile is None:
        raise InputError(
            say("rules.tie_needs_tile", "A hand is shown, so say which tile was thrown.")
        )
    shown, sets = read_hand(hand, rules), rules.game.sets
    situation = situation_of(rules, call, shown.won_by(tie.tile, sets))
    tile = rules.tile_name(tie.tile)
    if too_many(situation.hand.in_play):
        raise IllegalError(
            say("rules.holds_all_four", "A claimant already holds all four of {tile}.", tile=tile)
        )
    if call.winner in tie.dead:
        return _thrown_out(situation, _DEAD_HAND)
    if shown.tiles_short(sets) <= 0 and tie.tile not in shown.free:
        reason = say("rules.already_full", "The hand is already full without {tile}.", tile=tile)
        return _thrown_out(situation, reason)
    return judge_tiles(situation, in_a_tie=True)


def _judge_claim(rules: HouseRules, tie: Tie, claim: Claim) -> Verdict:
    call = _as_a_win(tie, claim)
    if claim.hand is not None:
        return _judge_shown_tiles(rules, tie, call, claim.hand)
    verdict = judge(rules, call if claim.is_valued else as_the_smallest_win(rules, call))
    return _thrown_out(verdict.situation, _DEAD_HAND) if claim.seat in tie.dead else verdict


def _require_one_set_of_tiles(rules: HouseRules, tie: Tie, verdicts: list[Verdict]) -> None:
    hands = [replace(verdict.situation.hand, winning=None) for verdict in verdicts]
    tiles = [held for hand in hands for held in (*hand.in_play, *hand.garden)]
    if tie.tile:
        tiles.append(tie.tile)
    defects, most = too_many(tiles, rules.tile_name), rules.game.most_flowers
    if sum(verdict.situation.flowers or 0 for verdict in verdicts) > most:
        defects.append(
            say("rules.gardens_too_large", "The gardens hold more than {most} flowers.", most=most)
        )
    if tie.joker and tiles.count(tie.joker) > rules.number("play.joker_copies"):
        defects.append(
            say("rules.more_jokers", "There are more jokers than this table has in play.")
        )
    if defects:
        impossible = say("rules.hands_disagree", "These hands cannot all be right.")
        raise IllegalError(joined([impossible, *defects]))


def _winners(rules: HouseRules, scores: dict[int, Score]) -> tuple[str, list[int]]:
    """The rule that decided it, and who won."""
    rule, seats = rules.choice("play.tie"), list(scores)
    if len(seats) < 2:
        return "only_true_claim" if seats else "no_true_claim", seats
    if rule != "ambition":
        return rule, by_seating(rule, seats)
    highest = max(score.rank for score in scores.values())
    best = [seat for seat in seats if scores[seat].rank == highest]
    return "ambition" if len(best) == 1 else "equal_value", best[:1]


def decide(rules: HouseRules, tie: Tie) -> Decision:
    """Judges each claim and picks the winners. A claim with no value counts as the smallest win."""
    if tie.tile:
        require_discardable(tie.tile, rules)
    if len(tie.claims) < 2:
        raise InputError(say("rules.tie_needs_two", "A tie needs two or three claims."))
    order = callers_in_turn(rules, tie.discarder, [claim.seat for claim in tie.claims], tie.away)
    claims = {claim.seat: claim for claim in tie.claims}
    verdicts = {seat: _judge_claim(rules, tie, claims[seat]) for seat in order}
    _require_one_set_of_tiles(rules, tie, list(verdicts.values()))
    scores = {seat: score for seat in order if (score := verdicts[seat].winning_score)}
    rule, winners = _winners(rules, scores)
    payouts = [pay_win(verdicts[seat].situation, scores[seat], seat, winners) for seat in winners]
    false_claims = [seat for seat in order if seat not in scores]
    return Decision(
        verdicts=verdicts,
        scores=scores,
        winners=winners,
        rule=rule,
        payments=added(payout.payments for payout in payouts),
        penalties=added(false_mahjong(rules, seat, tie.draws, tie.away) for seat in false_claims),
        to_value=list(scores) if rules.choice("play.tie") == "ambition" else winners,
    )


def _described(rules: HouseRules, score: Score) -> Message:
    """The ambitions and bonuses that counted, and the worth: "Single + Seven Pairs, $1.75"."""
    worth = rules.game.worth_in_words(rules, score.value, score.worth)
    if any(item.id == "faan" for item in score.items):  # as the table counted it
        return worth
    counted = [item for item in score.items if item.id in (*score.ambitions, "bonus")]
    if worth.english:  # otherwise nothing has a price, and every ambition counts
        counted = [item for item in counted if item.price.english]
    names = joined(dict.fromkeys(item.name for item in counted), " + ")
    if not counted:
        names = say("rules.a_plain_hand", "a plain hand")
    if rules.for_money:
        return joined([names, rules.show(score.worth)], ", ")
    return joined([names, worth], ", ") if worth.english else names


def _why(rules: HouseRules, decision: Decision) -> Message:
    if decision.rule != "ambition":
        return _WHY[decision.rule]
    best, second = sorted(decision.scores.values(), key=lambda score: -score.rank)[:2]
    rule = rules.game.higher_value_word
    if next(iter(decision.scores)) in decision.winners:  # turn order says the same
        rule = say("rules.higher_value_wins", "the higher value wins")
    return say(
        "rules.tie_by_value",
        "{best}, beats {second}: {rule}.",
        best=_described(rules, best),
        second=_described(rules, second),
        rule=rule,
    )


def _headline(winners: list[Message]) -> Message:
    if not winners:
        return say("rules.nobody_wins", "Nobody wins")
    if winners == [YOU]:
        return say("rules.you_win", "You win")
    if len(winners) == 1:
        return say("rules.one_wins", "{name} wins", name=winners[0])
    return say("rules.several_win", "{names} win", names=listed(winners))


def judge_tie(rules: HouseRules, tie: Tie, names: Sequence[str] = ()) -> Ruling:
    """Rules on a tie for good, so every value that matters must have been given.

    Raises InputError for claims that are malformed or impossible.
    """
    decision = decide(rules, tie)
    for claim in tie.claims:
        if claim.seat in decision.to_value and not claim.is_valued:
            name = seat_names(names)[claim.seat]
            raise InputError(
                say("rules.tie_needs_value", "Say what the hand of {name} is worth.", name=name)
            )
    return ruling_for(rules, decision, names)


def ruling_for(rules: HouseRules, decision: Decision, names: Sequence[Name] = ()) -> Ruling:
    """Puts a decision into words, with the full answer to each claim."""
    called, claims = seat_names(names), []
    for seat, verdict in decision.verdicts.items():
        wins = seat in decision.winners
        claims.append(RuledClaim(seat, wins, answer_for(verdict, decision.winners if wins else ())))
    return Ruling(
        headline=_headline([called[seat] for seat in decision.winners]),
        winners=decision.winners,
        rule=decision.rule,
        why=_why(rules, decision),
        by_turn_order=next(iter(decision.scores), None),
        claims=claims,
        payments=decision.payments,
        penalties=decision.penalties,
    )
