import pytest

from companion.errors import InputError, NotationError
from companion.rules import check
from companion.rules.api.describe import describe
from companion.rules.hand.notation import parse_hand
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from tests.support import ALL_CHOW, PLAIN

PONGS = "[222m] 222p 555p 55s 33z +5s"


def asked(hand, preset="handbook", changes=None, **request):
    rules = {"preset": preset, **(changes or {})}
    return check({"rules": rules, "hand": hand, "winner": 0, "discarder": 2, **request})


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("3 balls, 1 stick, 5 chars", "5m 3p 1s"),
        ("EAST soap Red Dragon west wind", "1357z"),
        ("three of balls", "3p"),
        ("1, 2, 3 Sticks", "123s"),
        ("🀇🀐🀙🀀🀄️🀆🀢🀦", "1m 1p 1s 157z 15f"),
        ("［１２３ｍ］＋６Ｓ", "[123m] +6s"),
        ("flower 2, season 1, 3 season", "257f"),
        ("2 flower 3 balls", "3p 2f"),
        ("\ufeff1m\r\n2m\t3m", "123m"),
    ],
)
def test_hands_as_people_type_them(typed, means):
    assert str(parse_hand(typed)) == means


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("123b", "ambiguous"),
        ("5 c", "ambiguous"),
        ("123", "needs its suit"),
        ("0m", "no tile"),
        ("8z", "no tile"),
        ("[123m", "never closed"),
        ("123m]", "out of place"),
        ("+1m +2m", "one winning tile"),
        ("+12m", "one winning tile"),
        ("[12m +3m]", "outside the brackets"),
        ("13 flowers", "a count"),
        ("  ", "no tiles"),
    ],
)
def test_unreadable_text_names_its_fault(typed, says):
    with pytest.raises(NotationError, match=says):
        parse_hand(typed)


@pytest.mark.parametrize(
    ("hand", "preset", "more", "says"),
    [
        ("11111m [135p]", "handbook", {}, "5 of 1 Characters.*not a chow"),
        (ALL_CHOW, "handbook", {"joker": "1p"}, '"jokers" switch'),
        (ALL_CHOW, "handbook", {"flags": ["doubles"]}, '"doubles" switch'),
        (ALL_CHOW + " 12z", "handbook", {"flowers": 1}, "shows 2 flowers"),
        (ALL_CHOW, "handbook", {"discader": 1}, 'Did you mean "discarder"'),
        (ALL_CHOW, "handbok", {}, 'Did you mean "handbook"'),
        (ALL_CHOW, "handbook", {"winner": True}, "whole number"),
        ("1111p", "classic", {"joker": "1p", "changes": {"jokers": True}}, "Only 3 jokers"),
        (PONGS, "hong-kong", {"flags": ["heavenly"]}, "no discarder"),
        (PONGS, "hong-kong", {"flags": ["bisaklat"]}, "not played"),
    ],
)
def test_impossible_requests(hand, preset, more, says):
    with pytest.raises(InputError, match=says):
        asked(hand, preset, **more)


@pytest.mark.parametrize(
    ("hand", "preset", "changes", "more", "payments"),
    [
        (PLAIN, "handbook", {"only_discarder": True}, {}, [200, 0, -200, 0]),
        (PLAIN + " [123z]", "handbook", {}, {}, [400, -100, -200, -100]),
        (
            PLAIN,
            "handbook",
            {"doubles": True},
            {"flags": ["doubles"], "flowers": 0},
            [1100, -300, -500, -300],
        ),
        (ALL_CHOW, "handbook", {"stake": "₱20"}, {}, [10000, -2500, -5000, -2500]),
        (ALL_CHOW, "handbook", {"stake": 0.1}, {}, [51, -13, -25, -13]),
        (ALL_CHOW, "handbook", {"stake": 2, "smallest_coin": 1}, {}, [1100, -300, -500, -300]),
        (ALL_CHOW, "handbook", {"stake": 2, "all_chow": 1}, {}, [1200, -300, -600, -300]),
        (PLAIN, "jokers", {"no_joker": 1}, {"joker": "1p"}, [900, -300, -300, -300]),
        (
            PLAIN,
            "handbook",
            {"bonus": [{"name": "Birthday", "price": 1}]},
            {"bonuses": ["birthday"]},
            [800, -200, -400, -200],
        ),
        (ALL_CHOW, "club", {}, {"flowers": 0}, [0, 0, 0, 0]),
        (PONGS, "hong-kong", {"all_pay_dealer": True}, {"dealer": 0}, [48, -16, -16, -16]),
        (PONGS, "hong-kong-common", {"others_pay_half": True}, {}, [16, -4, -8, -4]),
        (PONGS, "hong-kong-common", {"double_after_draw": True}, {"draws": 2}, [64, 0, -64, 0]),
        (PONGS, "hong-kong-common", {}, {"flowers": 0}, [32, 0, -32, 0]),
        (PONGS + " 12345f", "hong-kong-common", {}, {}, [64, 0, -64, 0]),
        (
            "[111z] 222z 333z 444z 5z +5z",
            "hong-kong",
            {"double_limit": True},
            {"dealer": 1},
            [512, 0, -512, 0],
        ),
        (
            "1144m 2255p 88s 33z 6z +6z",
            "hong-kong-common",
            {"play": {"seven_pairs": True}},
            {},
            [32, 0, -32, 0],
        ),
        ("222m 222p 555p 55s 33z +5s", "hong-kong-common", {}, {}, [32, 0, -32, 0]),
        ("222m 222p 555p 555s 3z +3z", "hong-kong-common", {}, {}, [768, 0, -768, 0]),
        (
            "[111m] 333m 555m 99m 78m +6m",
            "hong-kong",
            {},
            {"dealer": 1, "flags": ["robbed_kong"]},
            [256, 0, -256, 0],
        ),
    ],
)
def test_switches_and_stakes(hand, preset, changes, more, payments):
    assert asked(hand, preset, changes, **more)["payments"] == payments


@pytest.mark.parametrize("switch", ["seven_pairs_needs_pong", "four_alike_as_two_pairs"])
@pytest.mark.parametrize("set_", ["[345s]", "345s"])
def test_seven_pairs_switches(switch, set_):
    hand = f"1111m 4477p 1199s {set_} 8m +8m"
    assert asked(hand)["mahjong"]
    assert not asked(hand, changes={switch: switch == "seven_pairs_needs_pong"})["mahjong"]


def test_the_answer_explains_itself():
    assert (
        "18 tiles: did you declare a kong?"
        in asked("1" + PLAIN.replace("[111m]", "111m"))["reasons"][0]
    )
    assert "no wait bonus" in asked(PLAIN.replace("+", ""))["notes"][0]
    assert "payments" not in check({"hand": PLAIN, "winner": 0})
    wild = asked("[111m] 456m 234p 678p 4s 1p 99s +6s", "jokers", joker="1p")
    assert {"tiles": ["4s", "5s", "6s"], "held": "concealed", "jokers": [1]} in wild["layout"]


def test_advice_and_its_switch():
    hand = "[111m] 456m 234p 678p 45s 99s 9m"
    advice = asked(hand)["advice"]
    assert (advice["off"], advice["loose"], advice["helps"]) == (1, ["9m"], ["3s", "6s"])
    assert advice["discards"] == [{"tile": "9m", "waits": ["3s", "6s"]}]
    assert "advice" not in asked(hand, changes={"advice": False})
    assert "waits" not in asked(hand[:-3], changes={"advice": False})


def test_ticked_ambitions_pay_like_tiles_and_cannot_contradict():
    seats = {"winner": 0, "discarder": None}
    assert (
        check({"ambitions": ["All Chow"], **seats})["payments"]
        == asked(ALL_CHOW, **seats)["payments"]
    )
    with pytest.raises(InputError, match="both All Chow and All Pong"):
        check({"ambitions": ["all_chow", "all_pong"]})
    with pytest.raises(InputError, match="both All Chows and Dragon Pong"):
        check({"rules": "hong-kong", "ambitions": ["all_chows", "dragon_pong"]})


@pytest.mark.parametrize("preset", PRESETS)
def test_every_example_on_the_rule_sheet_shows_its_ambition(preset):
    rules = read_rules(preset)
    for ambition in describe(rules)["ambitions"]:
        example = rules.settings[ambition["key"]].example
        if example:
            flags = [flag for flag in rules.game.flags_played(rules) if flag == ambition["id"]]
            hand = f"{PONGS} {example}" if example.endswith("f") else example
            robbed = 2 if flags == ["robbed_kong"] else None
            assert ambition["id"] in asked(hand, preset, discarder=robbed, flags=flags)["ambitions"]


@pytest.mark.parametrize(
    ("preset", "key", "words"),
    [
        ("handbook", "play.joker_copies", ""),
        ("jokers", "play.joker_copies", "4"),
        ("classic", "instant.garden_size", ""),
        ("handbook", "instant.garden_size", "13"),
    ],
)
def test_the_rule_sheet_leaves_out_what_is_not_in_force(preset, key, words):
    settings = describe(read_rules(preset))["settings"]
    assert [setting["words"] for setting in settings if setting["key"] == key] == [words]
