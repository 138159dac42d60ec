"""Each player's statement, as the page is given it."""

import os
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules.games import GAMES
from companion.rules.house.presets import PRESETS, load_preset
from tests.service.memory import RefusedError, caller, memory_host
from tests.service.sharing.nights import PESOS, Night
from tests.support import NAMES

LOLA, BEN, CORA, DADO = range(4)
NO_POT = PESOS | {"markers": {"enabled": False}}


def start(rules=PESOS, **more):
    return Night.start(caller(memory_host()), rules, **more)


def lines_of(night, player):
    return [
        (line["words"], line["amounts"][player], line["totals"][player])
        for line in night.report["lines"]
        if line["amounts"][player]
    ]


def assert_statements_add_up(night):
    report, settling = night.report, night.call("tables.settling")
    lines = report.get("lines", [])
    for player, standing in enumerate(settling["players"]):
        ending = standing["balance"] if night.view["cash"] else standing["owed"]
        total = 0
        for line in lines:
            total += line["amounts"][player]
            assert line["totals"][player] == total
        assert total == report["players"][player]["due"] == ending
        played = [line["amounts"][player] for line in lines if "kind" not in line]
        assert sum(played) == standing["balance"]
        if report.get("debts"):
            unpaid = [debt for debt in report["debts"] if "state" not in debt]
            collects = sum(debt["cents"] for debt in unpaid if debt["receiver"] == player)
            pays = sum(debt["cents"] for debt in unpaid if debt["payer"] == player)
            assert collects - pays == ending


@pytest.mark.parametrize("settle", ["tab", "cash"])
@pytest.mark.parametrize("count", [2, 3, 4])
@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=int(os.environ.get("EXAMPLES", "3")))
@given(seed=st.integers(1, 10**6))
def test_every_statement_ends_on_its_balance(game, count, settle, seed):
    presets = [one for one in PRESETS if load_preset(one).game == game]
    preset = random.Random(f"{seed} {count} {settle}").choice(presets)
    try:
        night = start(preset, players=NAMES[:count], settle=settle, seed=seed)
    except RefusedError:  # this game needs four
        night = start(preset, settle=settle, seed=seed)
    for _week in range(2):
        for _ in range(14):
            night.try_anything()
        assert_statements_add_up(night)
        seated = [person for person in night.view["seats"] if person is not None]
        night.end(holder=night.rng.choice([None, *seated]))
        assert_statements_add_up(night)
        ended, night = night, night.again(carry_tab=night.rng.random() < 0.8)
        assert_statements_add_up(ended)
        ended.try_anything()  # money that reaches it late moves on to the new night
        assert_statements_add_up(ended)


def test_it_names_last_weeks_debt_the_ante_each_hand_and_a_payment():
    last_week = start()
    last_week.win(LOLA, BEN)
    night = last_week.end().again()
    night.win(LOLA, None)
    night.kong(BEN)
    night.pay({"payer": BEN, "receiver": LOLA, "cents": 1000})
    assert lines_of(night, BEN) == [
        ("From before, unpaid", -4000, -4000),
        ("Ante for the jai alai", -500, -4500),
        ("Lola wins by bunot", -4000, -8500),
        ("Ben: kong", 1500, -7000),
        ("Ben paid Lola", 1000, -6000),
    ]
    brought, _, bunot, kong, _ = night.report["lines"]
    assert brought["at"] == last_week.report["at"]
    assert bunot["why"] == ["₱20", "Bunot: everyone pays double."]
    assert (kong["hand"], kong["why"]) == (2, ["₱5 from each"])


def test_a_corrected_entry_says_what_it_was_and_who_changed_it():
    night = start(NO_POT)
    [line] = night.win(BEN, CORA)
    better = {"kind": "win", "winner": BEN, "discarder": DADO, "ambitions": ["all_chow"]}
    night.post({"kind": "correct", "line": line, "event": better}, by="Lola")
    [shown] = night.report["lines"]
    assert (shown["amounts"], shown["why"][0]) == (
        [-2500, 10000, -2500, -5000],
        "₱25 with All Chow",
    )
    assert shown["was"] == {
        "amounts": [-2000, 8000, -4000, -2000],
        "words": "Ben wins on a discard from Cora",
        "by": "Lola",
    }
    night.post({"kind": "correct", "line": line, "event": {"kind": "draw"}}, by="Ben")
    [shown] = night.report["lines"]
    assert (shown["amounts"], shown["was"]["amounts"][BEN]) == ([0, 0, 0, 0], 10000)


def test_a_kept_pot_is_paid_to_its_holder_who_pays_its_winner_next_week():
    night = start().end(holder=CORA)
    assert {(debt["receiver"], debt["cents"]) for debt in night.report["debts"]} == {(CORA, 500)}
    assert lines_of(night, CORA)[-1] == ("The jai alai, held by Cora", 2000, 1500)
    for debt in night.report["debts"]:
        night.pay(debt)
    night = night.again()
    night.post({"kind": "marker", "player": BEN, "change": 5})
    assert ("Ben takes the jai alai", 2000, 2000) in lines_of(night, BEN)
    report = night.end().report
    assert [player["due"] for player in report["players"]] == [-2000, 8000, -4000, -2000]
    assert {debt["payer"] for debt in report["debts"]} == {LOLA, CORA, DADO}


def test_a_debt_says_how_much_of_it_is_from_before():
    last_week = start(NO_POT)
    last_week.win(LOLA, BEN)
    night = last_week.end().again()
    night.kong(BEN)
    why = {debt["payer"]: debt["why"] for debt in night.end().report["debts"]}
    assert why[BEN] == "₱40 from before, less ₱15 tonight"
    assert why[CORA] == "₱5 tonight, and ₱20 from before"


def test_the_reason_for_a_debt_adds_up_when_its_payer_hands_on_the_pot():
    last_week = start()
    last_week.win(LOLA, BEN)
    night = last_week.end(holder=CORA).again()
    night.kong(LOLA)
    debts = [one for one in night.end(holder=LOLA).report["debts"] if one["payer"] == CORA]
    assert sum(debt["cents"] for debt in debts) == 3000
    assert debts[0]["why"] == "₱5 tonight, and ₱5 from before, and ₱20 of the jai alai"
    assert ("The jai alai, handed on to Lola", -2000, -3000) in lines_of(night, CORA)


def test_paying_one_debt_ticks_its_row_and_moves_none():
    night = start(NO_POT)
    night.win(LOLA, BEN)
    rows = night.end().report["debts"]
    [line] = night.pay(rows[1])
    answer = night.call("sharing.settle_up")
    assert answer["report"]["debts"] == [rows[0], rows[1] | {"state": "paid"}, rows[2]]
    assert answer["settled_by"] == [None, line, None]
    night.post({"kind": "void", "line": line})
    assert night.report["debts"] == rows
    night.pay(rows[0] | {"cents": 1500})
    assert night.report["debts"] == [
        rows[0] | {"cents": 1500, "state": "paid"},
        rows[0] | {"cents": 2500},
        *rows[1:],
    ]
