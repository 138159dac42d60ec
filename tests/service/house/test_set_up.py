"""The switches of "How do you play?", and the rules that a table can start from."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.rules import check
from companion.rules.house.presets import PRESETS
from tests.service.memory import RefusedError, caller, memory_host
from tests.support import ALL_CHOW


@pytest.fixture
def ask():
    return caller(memory_host())


def switches(ask, rules):
    return {one["id"]: one["on"] for one in ask("house.set_up", rules=rules)["switches"]}


def changed(ask, rules, settings=None, **flips):
    return ask("house.change", rules=rules, switches=flips, settings=settings or {})["rules"]


@given(st.sampled_from(PRESETS), st.data())
def test_a_switch_changes_itself_and_no_other(preset, data):
    ask, rules = caller(memory_host()), preset
    for _ in range(4):
        before = switches(ask, rules)
        flipped = data.draw(st.sampled_from(sorted(before)))
        rules = changed(ask, rules, **{flipped: not before[flipped]})
        assert switches(ask, rules) == before | {flipped: not before[flipped]}


@pytest.mark.parametrize("preset", ["handbook", "plain"])
def test_prices_that_were_switched_on_follow_a_stake_that_is_chosen_later(ask, preset):
    rules = changed(ask, changed(ask, preset, ambitions=False), ambitions=True)
    rules = changed(ask, rules, {"money.currency": "₱", "money.stake": "20-40"})
    assert check({"rules": rules, "hand": ALL_CHOW})["value"] == 2500


def test_with_ambitions_and_doubling_off_everybody_pays_the_stake(ask):
    rules = changed(ask, "handbook", ambitions=False, thrower_doubles=False)
    answer = check({"rules": rules, "hand": ALL_CHOW, "winner": 0, "discarder": 2})
    assert answer["payments"] == [300, -100, -100, -100]


def test_a_table_with_no_money_has_no_money_switch(ask):
    assert switches(ask, "club") == {"jokers": False}
    with pytest.raises(RefusedError, match="jai_alai"):
        changed(ask, "club", jai_alai=True)


def test_edited_rules_say_so_but_a_stake_is_no_edit(ask):
    def name(rules):
        return ask("house.describe", rules=rules)["name"]

    pesos = {"money.currency": "₱", "money.stake": "20-40"}
    assert name(changed(ask, "handbook", pesos)) == "Full Filipino"
    with_jokers = changed(ask, "handbook", jokers=True)
    assert name(with_jokers) == "Full Filipino, changed"
    titas = ask("house.save", rules=with_jokers, name="Tita's")["rules"]
    assert name(changed(ask, titas, pesos)) == "Tita's"
    assert name(changed(ask, titas, jai_alai=False)) == "Tita's, changed"


def test_a_table_is_offered_only_its_own_game_and_currency(ask):
    pesos = changed(ask, "handbook", {"money.currency": "₱"})
    ask("house.save", rules=pesos, name="Pesos")
    ask("house.save", rules="classic", name="Dollars")
    offered = ask("house.starting_points", rules=pesos, at_table=True)
    assert [one["name"] for one in offered["saved"]] == ["Pesos"]
    assert "Dollars" in offered["notes"][0]
    for preset in offered["presets"]:
        described = ask("house.describe", rules=preset["rules"])
        assert (described["game"], described["currency"]) == ("filipino", "₱")
    with pytest.raises(RefusedError, match="another game or currency"):
        ask("house.import_file", attachment=b'preset = "classic"', table_rules=pesos)


def test_a_phones_earlier_rules_are_offered_again_even_beside_damaged_ones(ask):
    earlier = [{"preset": "no such"}, changed(ask, "handbook", jokers=True), "classic"]
    offered = ask("house.starting_points", rules="hong-kong", earlier=earlier)
    assert [one["rules"] for one in offered["unsaved"]] == [earlier[1]]
    games = ask("house.set_up", rules="hong-kong", earlier=earlier)["games"]
    assert (games[0]["id"], games[0]["rules"]) == ("filipino", earlier[1])
