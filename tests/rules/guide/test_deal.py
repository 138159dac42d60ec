"""The drawn deal follows the dice, and no tile is lost or dealt twice."""

from hypothesis import given
from hypothesis import strategies as st

from companion.rules.guide.deal import drawn_deal
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from companion.rules.referee.dice import Rolls, read_dice
from tests.support import NAMES

dice = st.lists(st.integers(1, 6), min_size=2, max_size=3)


def steps_by_title(deal):
    return {str(step.title): step for step in deal.steps}


@given(st.sampled_from(PRESETS), st.integers(0, 3), dice, st.sets(st.integers(0, 3), max_size=2))
def test_every_tile_is_in_a_wall_or_in_a_hand(preset, mano, roll, absent):
    rules = read_rules(preset)
    away = sorted(absent - {mano})[: 4 - rules.game.least_players]
    rolls = Rolls(seat=mano, wall_dice=roll, away=away)
    deal = drawn_deal(rules, rolls)
    assert read_dice(rules, rolls).wall_break.wall in (deal.wall, None)
    last, full = deal.steps[-1], 3 * rules.game.sets + 2
    assert last.held == [0 if seat in away else full - (seat != mano) for seat in range(4)]
    for step, following in zip(deal.steps, deal.steps[1:], strict=False):
        assert sum(following.heights) + sum(step.held) == 144
    assert last.reserve and all(last.heights[stack] >= 2 for stack in last.reserve)


def test_a_filipino_deal_runs_left_from_the_break_and_round_the_corner():
    """Ben rolls 7: Dado's wall, which is stacks 54 to 71. Cora's, from 36, is on his left."""
    deal = drawn_deal(read_rules("handbook"), Rolls(seat=1, wall_dice=[3, 4]), NAMES)
    steps = steps_by_title(deal)
    assert (deal.wall, steps["Find the wall"].labels) == (3, ["4", "1, 5", "2, 6", "3, 7"])
    assert "7 stacks along the wall of Dado" in str(steps["Count the stacks"].says)
    assert steps["Mark the flower wall"].heights[58:62] == [2, 4, 0, 2]
    first = steps["8 tiles each"]
    assert [mark.stacks for mark in first.marks] == [
        [61, 62, 63, 64],
        [65, 66, 67, 68],
        [69, 70, 71, 36],
        [37, 38, 39, 40],
    ]
    assert first.labels == ["4", "1", "2", "3"]
    assert steps["Replace flowers"].arrow_at == 59


def test_a_hong_kong_dead_wall_is_the_fourteen_tiles_before_the_break():
    deal = drawn_deal(read_rules("hong-kong"), Rolls(seat=0, wall_dice=[2, 3]))
    broken = steps_by_title(deal)["Break the wall"]
    assert (deal.wall, broken.reserve, broken.arrow_at) == (0, [34, 35, 0, 1, 2, 3, 4], 5)


def test_the_tables_own_ways_are_steps():
    own_wall = drawn_deal(read_rules("handbook"), Rolls(seat=0, wall_dice=[4, 5]), NAMES)
    assert str(own_wall.steps[1].says).endswith("so take the next: the wall of Ben.")
    picked = drawn_deal(read_rules("club"), Rolls(seat=2), picked=1)
    assert (picked.wall, picked.walls_to_pick, picked.is_example) == (1, [3, 0, 1], True)
    assert drawn_deal(read_rules("club"), Rolls(seat=2), picked=2).wall == 3
    extras = {"Joker", "Swap tiles"}
    assert extras.isdisjoint(steps_by_title(own_wall))
    with_both = drawn_deal(read_rules({"jokers": True, "goulash": True}), Rolls(seat=0))
    assert extras <= set(steps_by_title(with_both))
