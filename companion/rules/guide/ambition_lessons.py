"""Each ambition or pattern that a table plays: its meaning, its price and an example hand."""

from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, say
from companion.rules.display.description import markers_for
from companion.rules.games.ambition import Ambition
from companion.rules.games.score import NO_WORDS
from companion.rules.hand.hand import Hand
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import named_settings
from companion.rules.referee.check import judge_call
from companion.rules.referee.hand_groups import Group
from companion.rules.referee.win_request import WinRequest, read_hand
from companion.tiles import SUITED, Tile

_DEALER = 0


class AmbitionLesson(Struct, frozen=True, kw_only=True):
    id: str
    name: Message
    chinese: str
    means: Message
    price: Message  # empty if it earns nothing at this table
    groups: list[Group]
    flowers: list[Tile]


class AmbitionLessons(Struct, frozen=True, kw_only=True):
    title: Message
    lessons: list[AmbitionLesson]
    note: Message | None  # what the examples assume


def _example_hand(rules: HouseRules, ambition: Ambition[Any]) -> Hand:
    """The ambition's own example, or else the game's plain hand with the example's flowers."""
    own = read_hand(ambition.example, rules) if ambition.example else Hand()
    if own.in_play:
        return own
    plain = replace(read_hand(rules.game.plain_hand, rules), garden=own.garden)
    if ambition.dealt:
        return replace(plain, concealed=plain.free, winning=None)
    return plain


def example_win(rules: HouseRules, ambition: Ambition[Any]) -> WinRequest:
    """Returns a called Mahjong that holds the ambition."""
    hand = _example_hand(rules, ambition)
    unused = next(tile for tile in SUITED if tile not in hand.in_play)
    return WinRequest(
        hand=str(hand),
        winner=_DEALER,
        dealer=_DEALER,
        self_drawn=ambition.self_drawn_only,
        flags=[ambition.id] if ambition.is_flag else [],
        flowers=0 if ambition.id == rules.game.empty_garden else None,
        joker=unused if rules.uses_jokers else None,
    )


def _lesson(rules: HouseRules, ambition: Ambition[Any]) -> AmbitionLesson:
    name = ambition.id
    answer = judge_call(rules, example_win(rules, ambition))
    return AmbitionLesson(
        id=name,
        name=rules.word(name),
        chinese=ambition.chinese,
        means=rules.meaning(named_settings(rules.game.id)[name].key),
        price=rules.game.ambition_price(rules, name) or markers_for(rules, name) or NO_WORDS,
        groups=answer.layout,
        flowers=list(answer.tiles.garden),
    )


def ambition_lessons(rules: HouseRules) -> AmbitionLessons:
    """Returns a lesson for each ambition that the table plays, the commonest first."""
    game = rules.game
    played = game.ambitions_played(rules)
    played.sort(key=lambda one: (*game.most_often, one.id).index(one.id))
    note = say("guide.examples_sit_east", "In the examples you sit East, in the East round.")
    return AmbitionLessons(
        title=game.ambitions_word,
        lessons=[_lesson(rules, ambition) for ambition in played],
        note=note if game.has_rounds else None,
    )
