"""What families add: their switches and words, two to four players, and Hong Kong as played."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import InputError
from companion.rules import check, claim, tie
from companion.rules.api.answers import dice
from companion.rules.hand.tile_counts import PLAYING
from companion.rules.house.parse import read_rules
from companion.tiles import SUITED
from tests.rules.hands import rngs, winning_tiles, with_melds
from tests.support import ALL_CHOW, PLAIN, SEVEN_PAIRS

FILIPINO = ("handbook", "plain", "jokers", "classic")
WAITING = "[222m] 456m 234p 678p 45s 99s"
PRICED = ("all_chow", "all_pong", "concealed", "single", "escalera", "full_flush")


def family_rules(rng):
    """With every switch that families add, each set at random."""
    seven_pairs = rng.random() < 0.8
    play = {"seven_pairs": seven_pairs, "robbed_kong": True, "bisaklat_adds": rng.random() < 0.5}
    play["seven_pairs_concealed"] = seven_pairs and rng.random() < 0.5
    markers = {name: rng.randrange(3) for name in (*PRICED, "win_without_flowers")}
    markers |= {"enabled": True, "most": rng.randrange(5)}
    bonus = {"name": "Fiesta", "price": rng.randrange(3), "times": rng.randint(1, 3)}
    return {
        "preset": rng.choice(FILIPINO),
        "money": {"stake": f"{rng.randint(1, 900)}c", "smallest_coin": rng.choice((0, "5c"))},
        "paying": {"only_discarder": rng.random() < 0.3},
        "ambitions": {"robbed_kong": 1},
        "play": play,
        "markers": markers,
        "bonus": [bonus | {"markers": rng.randrange(3)}],
    }


def seating(rng, players):
    present = rng.sample(range(4), players)
    return present, [seat for seat in range(4) if seat not in present]


@given(rngs, st.integers(2, 4))
def test_an_absent_seat_changes_nobody_elses_share(rng, players):
    (winner, thrower, *_), away = seating(rng, players)
    request = {
        "rules": family_rules(rng),
        "hand": with_melds(rng, winning_tiles(rng)),
        "winner": winner,
        "discarder": rng.choice((thrower, None)),
        "flowers": rng.choice((0, 3)),
        "bonuses": rng.choice(([], ["Fiesta"])),
    }
    four, fewer = check(request), check(request | {"away": away})
    shares = [0 if seat in (*away, winner) else paid for seat, paid in enumerate(four["payments"])]
    shares[winner] = -sum(shares)
    assert fewer["payments"] == shares
    assert (fewer["value"], fewer["markers"]) == (four["value"], four["markers"])


@given(rngs)
def test_markers_and_a_multiplying_bonus_follow_a_plain_model(rng):
    rules, flowers, bunot = family_rules(rng), rng.choice((0, 3)), rng.random() < 0.5
    rules["money"] = {}
    request = {"rules": rules, "hand": with_melds(rng, winning_tiles(rng)), "flowers": flowers}
    request |= {"winner": 0, "discarder": None if bunot else 1}
    plain, answer = check(request), check(request | {"bonuses": ["Fiesta"]})
    if not plain["mahjong"]:
        assert not rules["play"]["seven_pairs"] or rules["play"]["seven_pairs_concealed"]
        return
    (bonus,), table = rules["bonus"], rules["markers"]
    assert answer["value"] == (plain["value"] + 100 * bonus["price"]) * bonus["times"]
    earned = 1 + bunot + bonus["markers"] + sum(table.get(name, 0) for name in answer["ambitions"])
    earned += table["win_without_flowers"] if flowers == 0 else 0
    assert answer["markers"] == min(earned, table["most"] or earned)


@given(rngs)
def test_the_seven_pairs_switches_only_take_that_shape_away(rng):
    hand = with_melds(rng, winning_tiles(rng, kinds=SUITED[:18]))
    usual = check({"hand": hand})
    for play, barred in (
        ({"seven_pairs": False}, True),
        ({"seven_pairs_concealed": True}, "[" in hand),
    ):
        answer = check({"rules": {"play": play}, "hand": hand})
        if barred:
            assert "seven_pairs" not in answer["ambitions"]
            assert answer["mahjong"] or "seven_pairs" in usual["ambitions"]
        else:
            assert answer == usual


@given(rngs, st.integers(2, 4), st.booleans())
def test_turns_chows_and_dice_pass_over_absent_seats(rng, players, from_anyone):
    (thrower, *others), away = seating(rng, players)
    around = [seat % 4 for seat in range(thrower, thrower + 4) if seat % 4 not in away]
    table = {"rules": {"chow_from_anyone": from_anyone}, "away": away}
    assert claim({**table, "discarder": thrower})["next"] == around[1]
    callers = rng.sample(others, rng.randint(1, len(others)))
    calls = [{"seat": seat, "call": "chow"} for seat in callers]
    allowed = [seat for seat in (around if from_anyone else around[:2]) if seat in callers]
    assert claim({**table, "discarder": thrower, "calls": calls})["takers"] == allowed[:1]
    roll = [rng.randint(1, 6), rng.randint(1, 6)]
    mano = dice({**table, "seat": thrower, "mano_dice": roll})["mano"]
    assert mano == (around * 6)[sum(roll) - 1]


@pytest.mark.parametrize(
    ("rule", "payments", "winners"),
    [
        ("ambition", [-175, 0, -350, 525], [3]),
        ("turn_order", [-175, 0, -350, 525], [3]),
        ("discarders_left", [300, 0, -200, -100], [0]),
        ("all_win", [200, 0, -550, 350], [3, 0]),
    ],
)
def test_a_tie_among_three(rule, payments, winners):
    claims = [{"seat": 0, "hand": WAITING}, {"seat": 3, "hand": SEVEN_PAIRS}]
    request = {"rules": {"tie": rule}, "discarder": 2, "tile": "6s", "claims": claims, "away": [1]}
    assert (tie(request)["payments"], tie(request)["winners"]) == (payments, winners)


def test_a_false_claim_pays_only_those_who_play():
    claims = [{"seat": 0, "hand": "1m"}, {"seat": 3, "hand": SEVEN_PAIRS}]
    table = {"rules": {"false_mahjong": 1}, "away": [1]}
    ruling = tie({**table, "discarder": 2, "tile": "6s", "claims": claims})
    assert ruling["penalties"] == [-200, 0, 100, 100]


@pytest.mark.parametrize("rules", [{"preset": "club"}, {"money": {"enabled": False}}])
def test_with_no_money_the_better_hand_still_wins_a_tie(rules):
    claims = [{"seat": 1, "hand": WAITING}, {"seat": 2, "hand": SEVEN_PAIRS}]
    ruling = tie(
        {"rules": rules | {"tie": "ambition"}, "discarder": 0, "tile": "6s", "claims": claims}
    )
    assert (ruling["winners"], ruling["rule"]) == ([2], "ambition")


@pytest.mark.parametrize(
    ("ask", "request_", "says"),
    [
        (check, {"hand": PLAIN, "winner": 3, "away": [3]}, "away cannot win"),
        (check, {"hand": PLAIN, "winner": 0, "discarder": 3, "away": [3]}, "away cannot win"),
        (check, {"hand": PLAIN, "winner": 0, "away": [1, 2, 3]}, "at least two players"),
        (check, {"rules": "hong-kong", "faan": 3, "away": [3]}, "all four players"),
        (claim, {"discarder": 0, "calls": [{"seat": 1, "call": "pong"}], "away": [1]}, "away"),
        (dice, {"seat": 1, "away": [1]}, "away"),
        (check, {"faan": 3}, "does not count faan"),
        (check, {"rules": "hong-kong", "faan": 3, "hand": "1m"}, "Give one of"),
        (check, {"hand": PLAIN, "winner": 0, "liable": 1}, "Nobody is liable"),
        (check, {"rules": "hong-kong", "faan": 3, "winner": 1, "liable": 1}, "their own win"),
        (check, {"hand": PLAIN, "flags": ["robbed_kong"]}, "not played"),
    ],
)
def test_what_cannot_happen_is_refused(ask, request_, says):
    with pytest.raises(InputError, match=says):
        ask(request_)


@pytest.mark.parametrize(
    ("rules", "says"),
    [
        ({"play": {"seven_pairs": False, "seven_pairs_concealed": True}}, "Seven Pairs can win"),
        ({"play": {"seven_pairs": False}, "markers": {"seven_pairs": 1}}, "Seven Pairs can win"),
        ({"ambitions": {"robbed_kong": 1}}, "can be claimed for Mahjong"),
        ({"preset": "plain", "top_up": 1}, "Play for markers"),
        ({"markers": {"mahjong": 2, "most": 1}}, "less than a plain Mahjong earns"),
        ({"stake": "1-2", "bunot_times": 3}, "does not agree"),
        ({"names": {"all_chow": "Puro", "all_pong": "puro"}}, "already the word"),
        ({"bonus": [{"name": "Fiesta", "times": 2, "instant": True}]}, "cannot multiply"),
        ({"preset": "hong-kong", "bonus": [{"name": "Fiesta", "markers": 1}]}, "no markers"),
    ],
)
def test_a_setting_that_contradicts_another_is_refused(rules, says):
    with pytest.raises(InputError, match=says):
        read_rules(rules)


def test_a_dealt_hand_adds_no_wait_bonus():
    table = {"rules": {"bisaklat_adds": True}, "flags": ["bisaklat"]}
    assert check({**table, "hand": "123m 456m 234p 678p 46s 99s +5s"})["value"] == 1550
    with pytest.raises(InputError, match="both Bisaklat and Paningit"):
        check({**table, "ambitions": ["paningit"]})


def test_a_familys_words_are_understood_and_spoken():
    typed = read_rules({"Kang": 1, "all pung": 2, "ambitions": {"Siete Pares": 3}})
    assert typed.changes == {
        "instant.kong": 100,
        "ambitions.all_pong": 200,
        "ambitions.seven_pairs": 300,
    }
    rules = {"names": {"all_chow": "Puro Chow", "kong": "Kang"}}
    assert check({"rules": rules, "hand": ALL_CHOW})["items"][1]["name"] == "Puro Chow"
    for tick, means in (
        ("puro chow", "all_chow"),
        ("Siete Pares", "seven_pairs"),
        ("all pung", "all_pong"),
    ):
        assert check({"rules": rules, "ambitions": [tick]})["ambitions"] == [means]
    for word, means in (("KANG", "kong"), ("pung", "pong"), ("Todas", "mahjong")):
        assert claim({"discarder": 0, "calls": [{"seat": 1, "call": word}]})["call"] == means
    assert "declare a Kang?" in check({"rules": rules, "hand": PLAIN + " 1m"})["reasons"][0]


def hong_kong_win(rng):
    kinds = rng.choice((PLAYING, PLAYING[:9] + PLAYING[27:], (*PLAYING[27:], *PLAYING[0:27:9])))
    winner, thrower = rng.sample(range(4), 2)
    rules = {"preset": rng.choice(("hong-kong", "hong-kong-common")), "minimum": 0}
    table = {
        "rules": rules | {"win_on_chow": True, "others_pay_half": rng.random() < 0.5},
        "winner": winner,
        "discarder": rng.choice((thrower, None)),
        "dealer": rng.randrange(4),
        "round_wind": f"{rng.randint(1, 4)}z",
    }
    return table, check({**table, "hand": with_melds(rng, winning_tiles(rng, 4, kinds))})


@given(rngs)
def test_a_real_hands_faan_or_its_ticks_pay_as_its_tiles_do(rng):
    table, shown = hong_kong_win(rng)
    assert check({**table, "faan": shown["value"]})["payments"] == shown["payments"]
    ticks = [item["id"] for item in shown["items"] if item["id"] != "self_drawn"]
    assert check({**table, "ambitions": ticks})["payments"] == shown["payments"]
    assert check({**table, "ambitions": rng.sample(ticks, len(ticks) // 2)})["mahjong"]


@given(rngs, st.integers(1, 3))
def test_a_liable_player_pays_what_all_three_would_have(rng, step):
    table, shown = hong_kong_win(rng)
    winner, liable = table["winner"], (table["winner"] + step) % 4
    expected = [0] * 4
    expected[winner], expected[liable] = shown["payments"][winner], -shown["payments"][winner]
    assert check({**table, "faan": shown["value"], "liable": liable})["payments"] == expected


@pytest.mark.parametrize(
    ("ticks", "more"),
    [
        (["all_chows", "great_dragons"], {}),
        (["pure_one_suit", "dragon_pong"], {}),
        (["small_winds", "great_winds"], {}),
        (["great_dragons", "seat_wind", "round_wind"], {"winner": 1, "dealer": 0}),
        (["own_flower"], {"flowers": 0}),
        (["all_pongs"], {"flags": ["robbed_kong"]}),
    ],
)
def test_patterns_that_no_hand_holds(ticks, more):
    with pytest.raises(InputError, match="cannot count both|No hand holds"):
        check({"rules": "hong-kong", "ambitions": ticks, **more})
