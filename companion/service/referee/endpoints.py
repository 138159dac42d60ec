"""The page's calls to the referee and the lessons. They store nothing, and name players by seat."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta, Struct

from companion.messages import Message
from companion.rules.display.setting_text import example_groups
from companion.rules.guide.ambition_lessons import AmbitionLessons, ambition_lessons
from companion.rules.guide.deal import DrawnDeal, drawn_deal
from companion.rules.guide.help import Help, help_with
from companion.rules.guide.practice import Practice, practice
from companion.rules.guide.tile_notes import TileNote, tile_notes
from companion.rules.hand.hand import Hand, sets_with
from companion.rules.hand.notation import parse_hand
from companion.rules.house.parse import read_rules
from companion.rules.referee import ticks
from companion.rules.referee.check import CheckAnswer, answer_for
from companion.rules.referee.claim import ClaimAnswer, ClaimedDiscard, judge_claims
from companion.rules.referee.dice import DiceAnswer, Rolls, read_dice
from companion.rules.referee.faan_prices import FaanPrices, faan_prices
from companion.rules.referee.missing_facts import QuestionKind, RefereeQuestion
from companion.rules.referee.other_game import OtherGame, other_game_for
from companion.rules.referee.outcome import Outcome, TieOutcome, outcome_of, outcome_of_tie
from companion.rules.referee.questions import questions_about, questions_about_a_tie
from companion.rules.referee.tie import Ruling, Tie, decide, ruling_for
from companion.rules.referee.verdict import judge
from companion.rules.referee.win_request import WinRequest, read_hand
from companion.rules.seats import RELATIVE_NAMES, Name, Seat
from companion.service.context import ServiceContext
from companion.service.house.endpoints import RulesSource, WithRules
from companion.service.rpc import Request, endpoint
from companion.tiles import Tile

MOST_TRIED = 60
Names = Annotated[list[str], Meta(max_length=4)]  # by seat


class CheckRequest(WinRequest, frozen=True, kw_only=True):
    rules: RulesSource
    settled: list[QuestionKind] = []  # the questions that have been answered
    skip_wrong_ticks: bool = False  # judge without an impossible flag, in place of refusing


class FaanRequest(WinRequest, frozen=True, kw_only=True):
    rules: RulesSource


class Checked(Struct):
    answer: CheckAnswer
    questions: list[RefereeQuestion]
    cannot_tick: list[str]  # the ids that this win could not hold as well
    wrong_ticks: list[ticks.WrongTick]  # the flags that were skipped
    other_game: OtherGame | None


class AnsweredQuestion(Request, frozen=True):
    seat: Seat
    kind: QuestionKind


class TieRequest(Tie, frozen=True, kw_only=True):
    rules: RulesSource
    players: Names = []
    relative_names: bool = False  # in place of `players`: You, Right, Across and Left
    settled: list[AnsweredQuestion] = []


class TieAnswer(Struct):
    ruling: Ruling
    questions: list[RefereeQuestion]
    to_value: list[int]  # the seats whose ambitions or faan can change the winner or the money


class ClaimRequest(ClaimedDiscard, frozen=True, kw_only=True):
    rules: RulesSource
    players: Names = []
    relative_names: bool = False


class DiceRequest(Rolls, frozen=True, kw_only=True):
    rules: RulesSource
    players: Names = []
    relative_names: bool = False


class DealRequest(DiceRequest, frozen=True, kw_only=True):
    wall: Seat | None = None  # the one that the mano picked, where the dice do not pick it


class PracticeRequest(WithRules, frozen=True):
    seed: Annotated[int, Meta(ge=0, le=2**31)]  # the same seed deals the same hand
    throw: Tile | None = None


class CallsToTry(WithRules, frozen=True):
    calls: Annotated[list[WinRequest], Meta(max_length=MOST_TRIED)]


class TiesToTry(WithRules, frozen=True):
    ties: Annotated[list[Tie], Meta(max_length=MOST_TRIED)]


class Outcomes(Struct):
    outcomes: list[Outcome | None]  # None for a call that cannot be


class TieOutcomes(Struct):
    outcomes: list[TieOutcome | None]


class TypedHand(WithRules, frozen=True):
    hand: str


class HelpRequest(TypedHand, frozen=True):
    joker: Tile | None = None


class Parsed(Struct):
    tiles: Hand


class AroundTile(Request, frozen=True):
    hand: str
    tile: Tile
    rules: RulesSource | None = None  # with them, the game's special sets are offered too


class SetsAround(Struct):
    sets: list[tuple[Tile, ...]]


class TileNotes(Struct):
    tiles: list[TileNote]


class TurnStep(Struct):
    title: Message
    says: Message
    example: list[list[Tile]]


class Turn(Struct):
    steps: list[TurnStep]


def _names(request: TieRequest | ClaimRequest | DiceRequest) -> Sequence[Name]:
    return RELATIVE_NAMES if request.relative_names else request.players


@endpoint("referee.check")
def check(context: ServiceContext, request: CheckRequest) -> Checked:
    """Judges a called Mahjong, and lists the questions that could change the answer."""
    rules = read_rules(request.rules)
    wrong = ticks.wrong_flags(rules, request) if request.skip_wrong_ticks else []
    call = ticks.without(request, wrong)
    verdict = judge(rules, call)
    return Checked(
        answer=answer_for(verdict),
        questions=questions_about(call, verdict, request.settled),
        cannot_tick=ticks.cannot_tick(rules, call),
        wrong_ticks=wrong,
        other_game=other_game_for(call, verdict),
    )


@endpoint("referee.faan")
def faan(context: ServiceContext, request: FaanRequest) -> FaanPrices:
    """Prices each count of faan for this win."""
    return faan_prices(read_rules(request.rules), request)


@endpoint("referee.tie")
def tie(context: ServiceContext, request: TieRequest) -> TieAnswer:
    """Rules on a tie as far as it is known, and lists what is still to ask."""
    rules = read_rules(request.rules)
    decision = decide(rules, request)
    answered = {(one.seat, one.kind) for one in request.settled}
    questions = questions_about_a_tie(rules, request, decision, answered)
    return TieAnswer(ruling_for(rules, decision, _names(request)), questions, decision.to_value)


@endpoint("referee.outcomes")
def outcomes(context: ServiceContext, request: CallsToTry) -> Outcomes:
    """Judges several versions of a win, so that a page can tell which doubts matter."""
    rules = read_rules(request.rules)
    return Outcomes([outcome_of(rules, call) for call in request.calls])


@endpoint("referee.tie_outcomes")
def tie_outcomes(context: ServiceContext, request: TiesToTry) -> TieOutcomes:
    """Judges several versions of a tie, so that a page can tell which doubts matter."""
    rules = read_rules(request.rules)
    return TieOutcomes([outcome_of_tie(rules, one) for one in request.ties])


@endpoint("referee.claim")
def claim(context: ServiceContext, request: ClaimRequest) -> ClaimAnswer:
    """Says who gets a discard."""
    return judge_claims(read_rules(request.rules), request, _names(request))


@endpoint("referee.dice")
def dice(context: ServiceContext, request: DiceRequest) -> DiceAnswer:
    """Says who is mano and where the wall is broken."""
    return read_dice(read_rules(request.rules), request, _names(request))


@endpoint("referee.deal")
def deal(context: ServiceContext, request: DealRequest) -> DrawnDeal:
    """Plays out the deal for these dice, in steps that a page can draw."""
    return drawn_deal(read_rules(request.rules), request, _names(request), request.wall)


@endpoint("referee.ambitions")
def ambitions(context: ServiceContext, request: WithRules) -> AmbitionLessons:
    """Lists the table's ambitions, each with its meaning, price and an example."""
    return ambition_lessons(read_rules(request.rules))


@endpoint("referee.practice")
def practice_hand(context: ServiceContext, request: PracticeRequest) -> Practice:
    """Deals a practice hand, and marks the throw if one is given."""
    return practice(read_rules(request.rules), request.seed, request.throw)


@endpoint("referee.parse")
def parse(context: ServiceContext, request: TypedHand) -> Parsed:
    """Reads a typed hand."""
    return Parsed(read_hand(request.hand, read_rules(request.rules)))


@endpoint("referee.sets")
def sets(context: ServiceContext, request: AroundTile) -> SetsAround:
    """Lists the sets that a hand could make with one of its tiles."""
    special = read_rules(request.rules).game.special_sets if request.rules else ()
    return SetsAround(sets_with(request.tile, parse_hand(request.hand).free, special))


@endpoint("referee.help")
def help(context: ServiceContext, request: HelpRequest) -> Help:
    """Advises on a hand in play."""
    return help_with(read_rules(request.rules), request.hand, request.joker)


@endpoint("referee.tiles")
def tiles(context: ServiceContext, request: WithRules) -> TileNotes:
    """Names and explains every tile."""
    return TileNotes(tile_notes(read_rules(request.rules)))


@endpoint("referee.turn")
def turn(context: ServiceContext, request: WithRules) -> Turn:
    """Explains how a turn works."""
    rules = read_rules(request.rules)
    steps = rules.game.turn_steps(rules)
    return Turn([TurnStep(step.title, step.says, example_groups(step.example)) for step in steps])
