"""The answer to a called Mahjong: the verdict, its reasons, its worth, and who pays."""

from collections.abc import Collection

from msgspec import Struct

from companion.messages import Message, say
from companion.rules.games.payout import How, how_in_words
from companion.rules.games.score import NO_WORDS, Item
from companion.rules.hand.advice import Advice, advise
from companion.rules.hand.distance import nearest_standard
from companion.rules.hand.hand import Hand
from companion.rules.hand.shapes import Decomposition
from companion.rules.house.rules import HouseRules
from companion.rules.money import rounded
from companion.rules.referee.hand_groups import Group, layout_of_nearest, layout_of_reading
from companion.rules.referee.payout import pay_win
from companion.rules.referee.situation import Situation
from companion.rules.referee.verdict import (
    Verdict,
    VerdictId,
    free_tiles_of,
    judge,
    tiles_in_words,
)
from companion.rules.referee.win_request import WinRequest
from companion.rules.seats import NOTHING, Payments
from companion.tiles import Tile

__all__ = [
    "WinRequest",
    "CheckAnswer",
    "Group",
    "answer_for",
    "groups_in",
    "judge_call",
]


class CheckAnswer(Struct, kw_only=True):
    mahjong: bool
    verdict: VerdictId
    headline: Message
    reasons: list[Message]
    notes: list[Message]  # what was assumed
    hand: str
    tiles: Hand
    layout: list[Group]
    flowers: int | None
    ambitions: list[str]
    items: list[Item]
    value: int  # cents, or faan before the limit
    worth: Message
    worth_cents: int
    markers: int
    payments: Payments | None  # None until it is known who won, and how
    how: list[Message]
    how_ids: list[How]
    waits: list[Tile] | None
    advice: Advice | None


def _advice(verdict: Verdict) -> Advice | None:
    situation = verdict.situation
    if verdict.id not in ("waiting", "off", "no_shape") or not situation.rules.on("play.advice"):
        return None
    full = verdict.id == "no_shape"
    return advise(free_tiles_of(situation, thrown=full and situation.thrown), full)


def _with_jokers_as_they_are(
    situation: Situation, reading: Decomposition, ambitions: tuple[str, ...]
) -> Decomposition:
    """Of the readings with these ambitions, the one in which most jokers stand for their own face.

    A pair of jokers could be any pair, and would otherwise be shown as the first tile of all.
    """
    joker = situation.joker
    if joker is None or joker not in situation.hand.free:
        return reading
    readings = free_tiles_of(situation, situation.thrown).readings()
    readings.sort(key=lambda one: -sum(group.count(joker) for group in one.groups))
    return situation.rules.game.ambitions_of(situation, readings).get(ambitions, reading)


def _layout(verdict: Verdict, advice: Advice | None) -> list[Group]:
    situation = verdict.situation
    if verdict.reading:
        ambitions = verdict.score.ambitions if verdict.score else ()
        reading = _with_jokers_as_they_are(situation, verdict.reading, ambitions)
        return layout_of_reading(situation, reading, ambitions)
    if advice:
        return layout_of_nearest(situation, advice.groups)
    tiles, rules = free_tiles_of(situation), situation.rules
    # A heap of tiles is no hand, and would be slow to arrange.
    nearly_a_hand = tiles.goal.sets >= 0 and situation.hand.tiles_short(rules.game.sets) >= -4
    if nearly_a_hand and rules.on("play.advice"):
        return layout_of_nearest(situation, nearest_standard(tiles.held, tiles.goal))
    return layout_of_nearest(situation, ())


def _reasons(verdict: Verdict, advice: Advice | None) -> list[Message]:
    if verdict.id == "off" and advice:
        tiles = tiles_in_words(len(verdict.situation.hand.in_play))
        return [
            say("rules.so_far_off", "{tiles}, and {off} off Mahjong.", tiles=tiles, off=advice.off)
        ]
    return [verdict.reason] if verdict.reason else []


def answer_for(verdict: Verdict, spared: Collection[int] = ()) -> CheckAnswer:
    """Adds words, a layout and payments to a verdict. `spared` seats won too, and pay nothing."""
    situation, score, advice = verdict.situation, verdict.score, _advice(verdict)
    rules = situation.rules
    answer = CheckAnswer(
        mahjong=verdict.id == "win",
        verdict=verdict.id,
        headline=verdict.headline,
        reasons=_reasons(verdict, advice),
        notes=[],
        hand=str(situation.hand),
        tiles=situation.hand,
        layout=_layout(verdict, advice),
        flowers=situation.flowers,
        ambitions=list(dict.fromkeys(score.ambitions)) if score else [],
        items=list(score.items) if score else [],
        value=score.value if score else 0,
        worth=rules.game.value_in_words(score.value) if score else NO_WORDS,
        worth_cents=0,
        markers=0,
        payments=NOTHING if situation.seats_known else None,
        how=[],
        how_ids=[],
        waits=verdict.waits,
        advice=advice,
    )
    if not (score and answer.mahjong):
        return answer
    answer.notes = list(rules.game.notes(situation))
    answer.worth = rules.game.worth_in_words(rules, score.value, score.worth)
    answer.worth_cents = rounded(score.worth)
    answer.markers = rules.game.markers(situation, score)
    if situation.seats_known and situation.winner is not None:
        payout = pay_win(situation, score, situation.winner, spared)
        answer.payments = payout.payments
        answer.how_ids = payout.how
        answer.how = [how_in_words(rules, how) for how in payout.how]
    return answer


def judge_call(rules: HouseRules, call: WinRequest) -> CheckAnswer:
    """Answers a called Mahjong. Raises InputError for one that is malformed or impossible."""
    return answer_for(judge(rules, call))


def groups_in(hand_text: str, rules: HouseRules, joker: Tile | None = None) -> list[Group]:
    """Arranges a stored win's tiles in groups, for drawing."""
    call = WinRequest(hand=hand_text, joker=joker if rules.uses_jokers else None)
    return judge_call(rules, call).layout
