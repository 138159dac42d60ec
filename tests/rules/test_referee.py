import pytest

from companion.errors import InputError
from companion.rules import claim, tie
from companion.rules.api.answers import dice
from tests.support import NAMES, SEVEN_PAIRS

WAITING = "[222m] 456m 234p 678p 45s 99s"
ALSO_WAITING = "[333m] 789m 234p 678p 45s 11s"


def ruled(rule, *hands, **changes):
    claims = [{"seat": seat, "hand": hand} for seat, hand in enumerate(hands, 1)]
    rules = {"tie": rule, **changes}
    return tie({"rules": rules, "players": NAMES, "discarder": 0, "tile": "6s", "claims": claims})


def test_ambition_beats_priority():
    ruling = ruled("ambition", WAITING, SEVEN_PAIRS + " +6s")
    assert ruling["headline"] == "Cora wins"
    assert ruling["why"].endswith(
        "Seven Pairs, $1.75, beats a plain hand, $1.00: ambition beats priority."
    )
    assert (ruling["by_turn_order"], ruling["payments"]) == (1, [-350, -175, 700, -175])


@pytest.mark.parametrize(
    ("rule", "second", "winners", "payments"),
    [
        ("ambition", ALSO_WAITING, [1], [-200, 400, -100, -100]),
        ("turn_order", SEVEN_PAIRS, [1], [-200, 400, -100, -100]),
        ("discarders_left", ALSO_WAITING + " 6s", [2], [-200, -100, 400, -100]),
        ("all_win", SEVEN_PAIRS, [1, 2], [-550, 300, 525, -275]),
    ],
)
def test_tie_rules(rule, second, winners, payments):
    ruling = ruled(rule, WAITING, second)
    assert (ruling["winners"], ruling["payments"]) == (winners, payments)


def test_a_false_claim_is_thrown_out_with_its_reason():
    ruling = ruled("turn_order", WAITING.replace("45s", "13s"), SEVEN_PAIRS, false_mahjong=1)
    assert (ruling["rule"], ruling["winners"], ruling["by_turn_order"]) == (
        "only_true_claim",
        [2],
        2,
    )
    assert "do not make" in ruling["claims"][0]["reasons"][0]
    assert ruling["penalties"] == [100, -300, 100, 100]


def test_the_claims_share_one_set_of_tiles():
    with pytest.raises(InputError, match="6 of 2 Characters"):
        ruled("ambition", WAITING, WAITING)


def called(*calls, **more):
    calls = [dict(zip(("seat", "call", "hand"), call, strict=False)) for call in calls]
    return claim({"discarder": 3, "calls": calls, **more})


@pytest.mark.parametrize(
    ("calls", "takers", "following", "refused"),
    [
        ([], [], 0, []),
        ([(0, "chow")], [0], 1, []),
        ([(0, "chow"), (2, "pong")], [2], 3, []),
        ([(0, "kong"), (1, "mahjong")], [1], None, []),
        ([(1, "chow"), (2, "pair")], [], 0, [1, 2]),
        ([(0, "chow", "12s 9s"), (1, "kong", "[666s]"), (2, "mahjong", "1m")], [], 0, [0, 1, 2]),
        ([(1, "mahjong"), (2, "mahjong")], [], None, []),
    ],
)
def test_who_gets_the_discard(calls, takers, following, refused):
    answer = called(*calls, tile="6s")
    assert (answer["takers"], answer["next"]) == (takers, following)
    assert [refusal["seat"] for refusal in answer["refused"]] == refused


def test_a_joker_cannot_help_to_call():
    answer = called((1, "pong", "6s 1p"), tile="6s", rules="jokers", joker="1p")
    assert "joker cannot help" in answer["refused"][0]["why"]


@pytest.mark.parametrize(
    ("calls", "tile", "says"),
    [
        ([(3, "pong")], "1m", "own discard"),
        ([(0, "pong"), (1, "kong")], "1m", "four copies"),
        ([], "east", "never discarded"),
    ],
)
def test_calls_that_cannot_happen(calls, tile, says):
    with pytest.raises(InputError, match=says):
        called(*calls, tile=tile)


@pytest.mark.parametrize(
    ("preset", "roll", "wall", "doubles"),
    [
        ("handbook", [3, 4], 3, False),
        ("handbook", [4, 5], 2, False),
        ("hong-kong", [4, 5], 1, False),
        ("club", [3, 4], None, False),
        ("classic", [2, 2], 0, True),
    ],
)
def test_the_wall_break(preset, roll, wall, doubles):
    answer = dice({"rules": preset, "seat": 0, "mano_dice": [2, 4], "wall_dice": roll})
    assert [answer[key] for key in ("mano", "wall", "stack", "doubles")] == [
        1,
        wall,
        sum(roll),
        doubles,
    ]


def test_the_goulash_is_a_step_only_where_it_is_played():
    for played in (True, False):
        assert (
            "Goulash" in str(dice({"rules": {"goulash": played}, "seat": 0})["steps"])
        ) == played
