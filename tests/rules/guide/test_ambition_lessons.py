"""Every example hand that a beginner is shown holds its ambition, as the referee judges it."""

from collections import Counter

import pytest
from msgspec.structs import replace

from companion.rules.games import GAMES
from companion.rules.guide.ambition_lessons import ambition_lessons, example_win
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from companion.rules.referee.check import judge_call
from companion.rules.referee.win_request import WinRequest


def playing_everything(game):
    """The game's default rules, with the switch or price that each ambition needs."""
    rules = {"preset": game.default_preset}
    rules |= {one.needs: True for one in game.ambitions if one.needs}
    rules |= {one.settings()[0].key: 1 for one in game.ambitions if not one.always_named}
    return read_rules(rules)


TABLES = {preset: read_rules(preset) for preset in PRESETS}
TABLES |= {f"all of {game.id}": playing_everything(game) for game in GAMES.values()}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_ambition_lacks_a_lesson(game):
    lessons = ambition_lessons(playing_everything(game)).lessons
    assert sorted(one.id for one in lessons) == sorted(one.id for one in game.ambitions)
    assert all(str(one.name) and str(one.means) for one in lessons)


@pytest.mark.parametrize("rules", TABLES.values(), ids=TABLES)
def test_each_example_as_drawn_holds_its_ambition(rules):
    by_id = {ambition.id: ambition for ambition in rules.game.ambitions}
    for lesson in ambition_lessons(rules).lessons:
        parts = list(lesson.flowers)
        for group in lesson.groups:
            tiles = [f"+{t}" if at == group.winning else t for at, t in enumerate(group.tiles)]
            shape = {"exposed": "[{}]", "secret": "({})", "concealed": "{}"}[group.held]
            parts.append(shape.format(" ".join(tiles)))
        call = replace(example_win(rules, by_id[lesson.id]), hand=" ".join(parts))
        assert lesson.id in judge_call(rules, call).ambitions, lesson.id
        assert max(Counter(t for group in lesson.groups for t in group.tiles).values()) <= 4


def test_an_example_of_luck_can_be_won_that_way_at_the_strictest_table():
    rules = read_rules({"preset": "hong-kong", "minimum": 0})
    by_id = {ambition.id: ambition for ambition in rules.game.ambitions}
    for name in ("earthly", "robbed_kong", "last_tile"):
        call = replace(example_win(rules, by_id[name]), winner=1, discarder=0)
        assert judge_call(rules, call).mahjong, name


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_plain_hand_holds_nothing_but_being_concealed(game):
    answer = judge_call(read_rules(game.default_preset), WinRequest(hand=game.plain_hand))
    assert answer.ambitions == ["concealed"]


def test_a_lesson_has_the_familys_word_and_price():
    rules = read_rules({"all_chow": 2, "names": {"all_chow": "Puro Chow", "kong": "Kang"}})
    first, second = ambition_lessons(rules).lessons[:2]
    assert (str(first.name), str(first.price)) == ("Puro Chow", "+$2")
    assert str(second.means) == "Five pongs or Kangs."
