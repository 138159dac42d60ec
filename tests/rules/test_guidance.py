"""The questions, the help and the editor hold for any hand and any rules."""

from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from companion.rules.display.editor import editor_of
from companion.rules.display.stakes_choices import stakes_step
from companion.rules.guide.help import help_with
from companion.rules.hand.tile_counts import PLAYING
from companion.rules.house.edit import checked, with_settings
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from companion.rules.referee.check import judge_call
from companion.rules.referee.questions import questions_about
from companion.rules.referee.verdict import judge
from companion.rules.referee.win_request import WinRequest
from companion.tiles import FLOWERS
from tests.rules.hands import near_win, rngs, winning_tiles


@settings(max_examples=60)
@given(rngs, st.sampled_from(PRESETS))
def test_what_is_not_asked_cannot_change_the_money(rng, preset):
    rules = read_rules(preset)
    hong_kong = rules.game.has_rounds
    tiles = winning_tiles(rng, 4, PLAYING) if hong_kong else winning_tiles(rng)
    thrower = rng.choice((2, None))
    call = WinRequest(hand=" ".join(tiles), winner=1, discarder=thrower, self_drawn=thrower is None)
    asked = {question.kind for question in questions_about(call, judge(rules, call))}

    def paid(**changes):
        answer = judge_call(rules, replace(call, **changes))
        return answer.mahjong, answer.payments, answer.markers

    rng.shuffle(tiles)
    answers = {
        "winning_tile": {"hand": " ".join(tiles[1:]) + f" +{tiles[0]}"},
        "garden" if hong_kong else "flowers": {"flowers": 0},
    }
    if rules.uses_jokers:
        answers["joker"] = {"joker": tiles[0]}
    if hong_kong and rng.random() < 0.7:
        answers["garden"] = {"hand": " ".join([*tiles, *rng.sample(FLOWERS, rng.randint(1, 8))])}
    for kind, answer in answers.items():
        assert kind in asked or paid(**answer) == paid()


@settings(max_examples=40)
@given(rngs, st.integers(1, 4), st.booleans())
def test_help_draws_every_tile_and_its_waits_win(rng, changes, with_a_joker):
    tiles, rules = near_win(rng, changes), read_rules("jokers")
    joker = tiles[0] if with_a_joker else None
    helped = help_with(rules, " ".join(tiles), joker)
    assert sum(len(group.tiles) for group in helped.groups) == 17
    if str(helped.headline) == "Mahjong!":
        return
    assert helped.throw != joker
    tiles.remove(helped.throw)
    after = judge(rules, WinRequest(hand=" ".join(tiles), joker=joker))
    if str(helped.headline) == "One tile to go":
        assert helped.tiles and set(helped.tiles) <= set(after.waits)


@given(st.sampled_from(PRESETS), rngs)
def test_the_editor_takes_back_what_it_shows(preset, rng):
    rules = read_rules(preset)
    for _ in range(3):
        group = rng.choice(stakes_step(rules).groups)
        choice = rng.choice(group.choices)
        rules = read_rules(choice.rules)
        again = next(one for one in stakes_step(rules).groups if one.id == group.id)
        assert [one.label for one in again.choices if one.chosen] == [choice.label]
    shown = rng.choice(rng.choice(editor_of(rules).sections).settings)
    changed = checked(with_settings(rules, {shown.key: shown.value}))
    assert changed.value_in_force(shown.key) == rules.value_in_force(shown.key)
