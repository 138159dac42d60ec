"""A tie's claims may be ticked or counted, in place of shown."""

import pytest

from companion.errors import InputError
from companion.rules import check, tie
from companion.rules.house.parse import read_rules
from companion.rules.referee.tie import Claim, Tie, decide, judge_tie
from tests.support import NAMES, SEVEN_PAIRS

PLAIN, PAIRS = {"ambitions": []}, {"ambitions": ["Siete Pares"]}


def ruled(rules, *claims, **more):
    claims = [{"seat": seat, **claim} for seat, claim in enumerate(claims, 1)]
    return tie({"rules": rules, "players": NAMES, "discarder": 0, "claims": claims, **more})


@pytest.mark.parametrize(
    ("rule", "winners", "payments"),
    [
        ("ambition", [2], [-300, -150, 600, -150]),
        ("turn_order", [1], [-200, 400, -100, -100]),
        ("discarders_left", [2], [-300, -150, 600, -150]),
        ("all_win", [1, 2], [-500, 300, 450, -250]),
    ],
)
def test_ticked_claims_need_no_tile(rule, winners, payments):
    ruling = ruled({"tie": rule}, PLAIN, PAIRS)
    assert (ruling["winners"], ruling["payments"]) == (winners, payments)


def test_a_counted_claim_is_paid_as_the_same_win_would_be():
    rules = {"preset": "hong-kong", "tie": "ambition"}
    ruling = ruled(rules, {"faan": 3}, {"faan": "5"})
    win = check({"rules": rules, "faan": 5, "winner": 2, "discarder": 0})
    assert ruling["payments"] == win["payments"] == [-32, 0, 32, 0]
    assert ruling["why"] == "5 faan, 32 chips, beats 3 faan, 8 chips: the higher value wins."


def test_a_house_bonus_that_decides_a_tie_is_named():
    rules = {"bonus": [{"name": "Birthday", "price": 5}]}
    ruling = ruled(rules, PLAIN, PLAIN | {"bonuses": ["Birthday"]})
    assert ruling["why"].startswith("Birthday, $6.00, beats a plain hand, $1.00")


def test_a_claim_under_the_minimum_or_from_a_dead_hand_is_false():
    ruling = ruled("hong-kong", {"faan": 2}, {"faan": 3})
    assert (ruling["winners"], ruling["penalties"]) == ([2], [256, -768, 256, 256])
    assert ruled("handbook", PAIRS, PLAIN, dead=[1])["winners"] == [2]


def test_shown_and_ticked_claims_mix_and_then_the_tile_is_needed():
    claims = ({"ambitions": ["all_chow"]}, {"hand": SEVEN_PAIRS})
    assert ruled("handbook", *claims, tile="6s")["winners"] == [2]
    with pytest.raises(InputError, match='"tile" is missing'):
        ruled("handbook", *claims)


@pytest.mark.parametrize(
    ("claim", "says"),
    [
        ({}, '"hand" is missing'),
        ({"hand": SEVEN_PAIRS, "ambitions": []}, "Give one of"),
        ({"faan": 3}, "does not count faan"),
        ({"ambitions": ["all_chow", "all_pong"]}, "cannot count both"),
    ],
)
def test_claims_that_cannot_be(claim, says):
    with pytest.raises(InputError, match=says):
        ruled("handbook", PLAIN, claim, tile="6s")


def test_only_a_claim_whose_value_cannot_matter_may_have_none():
    rules = read_rules("hong-kong")
    loser_unvalued = Tie(discarder=0, claims=[Claim(seat=1, faan=4), Claim(seat=2)])
    assert decide(rules, loser_unvalued).to_value == [1]
    ruling = judge_tie(rules, loser_unvalued)
    assert (ruling.payments, ruling.penalties) == ((-16, 16, 0, 0), (0, 0, 0, 0))
    with pytest.raises(InputError, match="the hand of Ben is worth"):
        judge_tie(rules, Tie(discarder=0, claims=[Claim(seat=1), Claim(seat=2, faan=4)]), NAMES)
    with pytest.raises(InputError, match="the hand of Cora is worth"):
        judge_tie(read_rules({"preset": "hong-kong", "tie": "ambition"}), loser_unvalued, NAMES)
