"""Picks the questions to ask before a ruling: those that can change the verdict or the money."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import TypeVar

from msgspec.structs import replace

from companion.messages import say
from companion.rules.house.rules import HouseRules
from companion.rules.referee import missing_facts
from companion.rules.referee.missing_facts import (
    Amendment,
    MissingFacts,
    QuestionKind,
    RefereeQuestion,
)
from companion.rules.referee.outcome import Outcome, outcome_of, outcome_of_tie
from companion.rules.referee.tie import Claim, Decision, Tie
from companion.rules.referee.verdict import Verdict
from companion.rules.referee.win_request import WinRequest, read_hand
from companion.rules.seats import next_seat, seats_playing
from companion.tiles import SUITED, Tile

Shown = TypeVar("Shown", WinRequest, Claim)
_JOKER = RefereeQuestion(kind="joker", says=say("rules.ask_joker", "Which tile is the joker?"))
_WINNER = RefereeQuestion(kind="winner", says=say("rules.ask_winner", "Whose hand is it?"))
_THROWER = RefereeQuestion(kind="self_drawn", says=say("rules.ask_thrower", "Who threw it?"))


def _amended(shown: Shown, amendment: Amendment) -> Shown:
    flowers = shown.flowers if amendment.flowers is None else amendment.flowers
    return replace(shown, hand=amendment.hand or shown.hand, flowers=flowers)


def _ways_to_win(call: WinRequest) -> list[WinRequest]:
    """Self-drawn and on a discard, unless somebody has said which."""
    if call.self_drawn or call.discarder is not None:
        return [call]
    thrower = next_seat(call.winner or 0, call.away)
    return [replace(call, self_drawn=True), replace(call, discarder=thrower)]


def _by_each_winner(call: WinRequest) -> list[WinRequest]:
    if call.winner is not None:
        return [call]
    seats = [seat for seat in seats_playing(call.away) if seat != call.discarder]
    return [replace(call, winner=seat) for seat in seats]


def _wins(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.mahjong


def _if_it_matters(
    rules: HouseRules, question: RefereeQuestion, call: WinRequest, trials: Sequence[WinRequest]
) -> Iterator[RefereeQuestion]:
    """Yields the question if one of the trial answers changes the outcome."""
    changes = False
    for way, as_it_stands in enumerate(_ways_to_win(call)):
        before = outcome_of(rules, as_it_stands)
        for trial in trials:
            after = outcome_of(rules, _ways_to_win(trial)[way])
            if after is None or after == before:
                continue
            if _wins(after) != _wins(before) or after.waits:
                yield question
                return
            changes = True
    if changes:
        yield replace(question, decides=False)


def _jokers_to_try(verdicts: Iterable[Verdict]) -> list[Tile]:
    """Each suit tile that is held, and one that is not, which stands for all the others."""
    held = {tile for verdict in verdicts for tile in verdict.situation.hand.free}
    not_held = [tile for tile in SUITED if tile not in held]
    return [*not_held[:1], *(tile for tile in SUITED if tile in held)]


def _about_the_joker(
    rules: HouseRules, call: WinRequest, verdict: Verdict
) -> Iterator[RefereeQuestion]:
    if not rules.uses_jokers or call.joker or verdict.id == "dead":
        return
    trials = [replace(call, joker=tile) for tile in _jokers_to_try([verdict])]
    yield from _if_it_matters(rules, _JOKER, call, trials)


def _about_the_count(
    rules: HouseRules, call: WinRequest, verdict: Verdict
) -> Iterator[RefereeQuestion]:
    hand = verdict.situation.hand
    if kong := missing_facts.about_a_kong(rules, hand):
        if hand.tiles_short(rules.game.sets) < 0:
            yield kong.question
        elif verdict.id == "no_shape":
            trials = [_amended(call, trial) for trial in kong.trials]
            yield from _if_it_matters(rules, kong.question, call, trials)
    if last_tile := missing_facts.about_the_last_tile(verdict):
        yield last_tile


def _about_the_people(
    rules: HouseRules, call: WinRequest, verdict: Verdict
) -> Iterator[RefereeQuestion]:
    """Asks who won and how, if that could lift a hand to the minimum."""
    if verdict.id != "under_minimum":
        return
    garden = missing_facts.about_the_garden(verdict)
    gardens = [call, *(_amended(call, trial) for trial in (garden.trials if garden else ()))]
    hopes = (way for one in gardens for won in _by_each_winner(one) for way in _ways_to_win(won))
    if not any(_wins(outcome_of(rules, hope)) for hope in hopes):
        return
    if call.winner is None:
        yield _WINNER
    if not call.self_drawn and call.discarder is None:
        yield _THROWER


def questions_about(
    call: WinRequest, verdict: Verdict, answered: Collection[QuestionKind] = ()
) -> list[RefereeQuestion]:
    """Lists the open questions about a judged win, in the order to ask them."""
    if call.hand is None:
        return []
    rules = verdict.situation.rules
    questions = [
        *_about_the_joker(rules, call, verdict),
        *_about_the_count(rules, call, verdict),
        *_about_the_people(rules, call, verdict),
    ]
    for open_point in missing_facts.about_a_complete_hand(verdict):
        if open_point.question.kind not in answered:
            trials = [_amended(call, trial) for trial in open_point.trials]
            questions += _if_it_matters(rules, open_point.question, call, trials)
    return [question for question in questions if question.kind not in answered]


def _if_it_matters_to_a_tie(
    rules: HouseRules, tie: Tie, claim: Claim, open_point: MissingFacts
) -> Iterator[RefereeQuestion]:
    before, outcomes = outcome_of_tie(rules, tie), []
    for trial in open_point.trials:
        claims = [_amended(one, trial) if one is claim else one for one in tie.claims]
        outcomes.append(outcome_of_tie(rules, replace(tie, claims=claims)))
    changed = [after for after in outcomes if after and after != before]
    if before and changed:
        # A fine for a false call is a ruling against someone, too.
        decides = any(
            (after.winners, after.penalties) != (before.winners, before.penalties)
            for after in changed
        )
        yield replace(open_point.question, seat=claim.seat, decides=decides)


def _about_a_claim(
    rules: HouseRules, tie: Tie, claim: Claim, decision: Decision
) -> Iterator[RefereeQuestion]:
    if claim.hand is None:
        return
    verdict, shown = decision.verdicts[claim.seat], read_hand(claim.hand, rules)
    if not verdict.reading and (kong := missing_facts.about_a_kong(rules, shown)):
        if shown.tiles_short(rules.game.sets) < 0 or verdict.id == "dead":
            yield replace(kong.question, seat=claim.seat)
        else:
            yield from _if_it_matters_to_a_tie(rules, tie, claim, kong)
    shown_flowers = [
        tile for one in decision.verdicts.values() for tile in one.situation.hand.garden
    ]
    for open_point in missing_facts.about_a_complete_hand(verdict, shown_flowers):
        yield from _if_it_matters_to_a_tie(rules, tie, claim, open_point)


def _joker_matters_to_a_tie(rules: HouseRules, tie: Tie, decision: Decision) -> bool:
    if not rules.uses_jokers or tie.joker or all(claim.hand is None for claim in tie.claims):
        return False
    before = outcome_of_tie(rules, tie)
    jokers = _jokers_to_try(decision.verdicts.values())
    outcomes = (outcome_of_tie(rules, replace(tie, joker=tile)) for tile in jokers)
    return any(after not in (None, before) for after in outcomes)


def questions_about_a_tie(
    rules: HouseRules,
    tie: Tie,
    decision: Decision,
    answered: Collection[tuple[int, QuestionKind]] = (),
) -> list[RefereeQuestion]:
    """Lists the open questions about a tie. Each of `answered` is a seat and a kind."""
    if _joker_matters_to_a_tie(rules, tie, decision):
        return [_JOKER]  # every other question rests on it
    questions = [
        question
        for claim in tie.claims
        if claim.seat not in tie.dead
        for question in _about_a_claim(rules, tie, claim, decision)
        if (claim.seat, question.kind) not in answered
    ]
    return sorted(questions, key=lambda question: not question.decides)
