"""Practice hands are fair, and their marking agrees with Help and with the public referee."""

from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.rules import check
from companion.rules.games import GAMES
from companion.rules.guide.help import help_with
from companion.rules.guide.practice import practice
from companion.rules.house.parse import read_rules
from companion.tiles import Tile


@settings(max_examples=12)
@given(st.sampled_from([game.default_preset for game in GAMES.values()]), st.integers(0, 2**31))
def test_the_best_throw_is_the_one_that_leaves_the_hand_nearest(preset, seed):
    rules = read_rules(preset)
    tiles = practice(rules, seed).tiles
    assert len(tiles) == 3 * rules.game.sets + 2 and max(Counter(tiles).values()) <= 3
    assert set(tiles) <= set(rules.game.playing)

    def left_by(tile):
        kept = " ".join((Counter(tiles) - Counter([tile])).elements())
        advice = check({"rules": preset, "hand": kept})["advice"]
        return advice["off"], -len(advice["helps"])

    worst, helped = max(tiles, key=left_by), help_with(rules, " ".join(tiles), None)
    right, wrong = (practice(rules, seed, tile) for tile in (helped.throw, worst))
    assert right.tiles == wrong.tiles == tiles
    assert (right.marking.is_best, wrong.marking.is_best) == (True, False)
    assert left_by(wrong.marking.best.throw) == left_by(helped.throw) == min(map(left_by, tiles))
    assert right.marking.best == helped


def test_a_wrong_throw_is_told_why():
    rules = read_rules({"advice": False})  # practice is nobody's real hand
    reasons = {practice(rules, 1, tile).marking.why.id for tile in set(practice(rules, 1).tiles)}
    assert {"guide.practice_further", "guide.practice_narrower"} < reasons
    with pytest.raises(InputError, match="This hand has no East"):
        practice(rules, 1, Tile("1z"))


def test_help_never_says_that_a_hand_with_two_spare_alike_has_no_pair():
    says = help_with(read_rules("hong-kong-common"), "244456m 3p 111888s", None).says
    assert str(says[0]) == "You have 3 of 4 sets."
