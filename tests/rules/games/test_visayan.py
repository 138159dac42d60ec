"""The Visayan game, against a slow reading of its rules that shares no code with the engine."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.rules import check, claim, tie
from companion.rules.display.description import description_of
from companion.rules.display.rule_sheet import sheet_of
from companion.rules.guide.help import help_with
from companion.rules.hand.shapes import Goal, readings
from companion.rules.hand.tile_counts import tally
from companion.rules.house.parse import read_rules
from companion.rules.referee.instant_payments import (
    declarations_in,
    instant_price,
    require_declarable,
)
from companion.rules.referee.questions import questions_about
from companion.rules.referee.verdict import judge
from companion.rules.referee.win_request import WinRequest
from companion.tiles import Tile
from tests.rules.hands import rngs

SUITED = [f"{number}{suit}" for suit in "mps" for number in range(1, 10)]
HONOURS = [f"{number}z" for number in range(1, 8)]
BEAUTY = ("5z", "6z", "7z")
NEWS = ("1z", "2z", "3z", "4z")
CHOWS = [tuple(SUITED[low : low + 3]) for low in range(27) if low % 9 < 7]
SETS = [*CHOWS, *((tile,) * 3 for tile in SUITED + HONOURS), BEAUTY]
GROUPS = [*SETS, *((tile, tile) for tile in SUITED + HONOURS)]
STARTING_WITH = {tile: [one for one in GROUPS if one[0] == tile] for tile in SUITED + HONOURS}
VISAYAN = read_rules("visayan")
WITH_JOKERS = {"preset": "visayan", "jokers": True}


@cache
def splits(tiles):
    if not tiles:
        return {()}
    found = set()
    for group in STARTING_WITH[tiles[0]]:
        if Counter(group) <= Counter(tiles):
            rest = tuple(sorted((Counter(tiles) - Counter(group)).elements()))
            found |= {tuple(sorted((group, *more))) for more in splits(rest)}
    return found


def slow_readings(natural, jokers=0):
    """Five sets and a pair, or seven pairs and a set that is no Beauty. Jokers are suit tiles."""
    found = set()
    for stand_ins in combinations_with_replacement(SUITED, jokers):
        for groups in splits(tuple(sorted([*natural, *stand_ins]))):
            pairs = sum(len(group) == 2 for group in groups)
            if pairs == 1 or (pairs == 7 and BEAUTY not in groups):
                found.add(groups)
    return found


def near_win(rng, changes):
    """Seventeen tiles from few kinds, rich in dragons, so that readings overlap."""
    kinds = SUITED[:6] + HONOURS[2:]
    sets = [group for group in SETS if set(group) <= set(kinds)] + [BEAUTY] * 4
    while True:
        pairs = rng.choice((1, 1, 7))
        tiles = [tile for _ in range(pairs) for tile in [rng.choice(kinds)] * 2]
        while len(tiles) < 17:
            tiles += rng.choice(sets)
        for _ in range(changes):
            tiles[rng.randrange(17)] = rng.choice(kinds)
        if max(Counter(tiles).values()) <= 4:
            return rng.sample(tiles, 17)


@settings(max_examples=120)
@given(rngs, st.integers(0, 1), st.sampled_from([0, 0, 1, 1, 1, 2]))
def test_the_readings_equal_brute_force(rng, changes, jokers):
    natural = near_win(rng, changes)[jokers:]
    goal = Goal(5, seven_pairs=True, honour_sets=(tuple(map(Tile, BEAUTY)),))
    found = readings(tally(map(Tile, natural)), jokers, goal)
    as_text = {tuple(sorted(tuple(map(str, group)) for group in one.groups)) for one in found}
    assert as_text == slow_readings(natural, jokers)


@settings(max_examples=40)
@given(rngs, st.integers(0, 2), st.integers(0, 1))
def test_waits_and_distance_equal_brute_force(rng, changes, jokers):
    natural = near_win(rng, changes)[1 + jokers :]
    hand = " ".join([*natural, *["9s"] * jokers])
    answer = check({"rules": WITH_JOKERS, "joker": "9s", "hand": hand})
    drawable = [tile for tile in SUITED[:-1] + HONOURS if natural.count(tile) < 4]
    waits = [tile for tile in drawable if slow_readings([*natural, tile], jokers)]
    assert answer["waits"] == waits
    assert (answer["advice"]["off"] == 1) == bool(waits)


@settings(max_examples=40)
@given(rngs, st.integers(1, 4), st.integers(0, 3))
def test_a_tile_that_helps_brings_the_hand_one_nearer(rng, changes, jokers):
    tiles = near_win(rng, changes)[1 + jokers :] + ["9s"] * jokers

    def advice(held):
        return check({"rules": WITH_JOKERS, "joker": "9s", "hand": " ".join(held)})["advice"]

    before = advice(tiles)
    if before["off"] == 1:
        return
    drawn = [*tiles, rng.choice(before["helps"])]
    after = [advice(list((Counter(drawn) - Counter([tile])).elements())) for tile in set(drawn)]
    # Where four copies are held, the distance may count on a fifth.
    if max(Counter(drawn).values()) < 4:
        assert min(one["off"] for one in after) == before["off"] - 1


def slow_value(groups, exposed):
    """One reading's price with no winning tile, and so no wait, as the rule sheet gives it."""
    sets = [group for group in groups if len(group) > 2]
    suits = {tile[1] for group in groups for tile in group}
    escaleras = [{CHOWS[7 * suit + low] for low in (0, 3, 6)} for suit in range(3)]
    small = [
        sum(group in CHOWS for group in sets) == 5,
        sum(len(set(group)) == 1 for group in sets) == 5,
        not exposed,
    ]
    large = [
        len(groups) == 8,
        len(suits) == 1 and suits != {"z"},
        any(escalera <= set(sets) for escalera in escaleras),
    ]
    return 100 + 25 * sum(small) + 50 * sum(large)


@settings(max_examples=150)
@given(rngs, st.integers(0, 1), st.sampled_from(["loose", "beauty", "news", "exposed"]))
def test_the_value_equals_brute_force_with_a_set_declared_or_exposed(rng, changes, laid):
    tiles = near_win(rng, changes)
    sets = [group for group in SETS if Counter(group) <= Counter(tiles)]
    options = {"beauty": [BEAUTY], "news": sets, "exposed": set(sets) - {BEAUTY}, "loose": []}
    taken = rng.choice(sorted(set(options[laid]) & set(sets)) or [()])
    free = sorted((Counter(tiles) - Counter(taken)).elements())
    meld = NEWS if laid == "news" and taken else taken
    assume(max(Counter([*free, *meld]).values()) <= 4)
    values = []
    for groups in splits(tuple(free)):
        whole = (*groups, meld) if meld else groups
        pairs = sum(len(group) == 2 for group in whole)
        if pairs == 1 or (pairs == 7 and not {BEAUTY, NEWS} & set(whole)):
            values.append(slow_value(whole, exposed=laid == "exposed" and bool(meld)))
    hand = " ".join([f"[{' '.join(meld)}]" if meld else "", *free])
    answer = check({"rules": "visayan", "hand": hand})
    assert (answer["mahjong"], answer["value"]) == (bool(values), max(values, default=0))


def test_a_joker_stands_for_no_honour():
    def wins(hand):
        return check({"rules": WITH_JOKERS, "joker": "9s", "hand": hand})["mahjong"]

    assert wins("[123m] [456m] [234p] 567z 45s 9s 11z")
    assert not wins("[123m] [456m] [234p] 56z 9s 456s 11z")
    assert not wins("[123m] [456m] [234p] 567z 456s 1z 9s")


def test_a_declared_beauty_is_not_the_set_of_seven_pairs_but_may_be_dealt():
    assert not check({"rules": "visayan", "hand": "(567z) 1177m 1155p 2299s 11z"})["mahjong"]
    dealt = {"hand": "[567z] 123m 456m 234p 456s 99s", "flags": ["bisaklat"]}
    assert check({"rules": "visayan", **dealt})["value"] == 1500


def test_loose_winds_are_asked_about_and_help_says_to_declare_them():
    call = WinRequest(hand="1234z [123m] 456m 234p 45s 99s +6s")
    (question,) = questions_about(call, judge(VISAYAN, call))
    assert str(question.says) == "Did you declare NEWS?"
    assert check({"rules": "visayan", "hand": question.options[0].hand})["mahjong"]
    helped = help_with(VISAYAN, "1234z [123m] 456m 234p 45s 99s", None)
    assert (str(helped.headline), helped.throw) == ("Declare NEWS", None)


def test_help_counts_a_beauty_and_its_missing_dragon():
    helped = help_with(VISAYAN, "(1234z) [123m] 456m 234p 99s dagger berde", None)
    assert [str(group.name) for group in helped.groups if group.tiles[0].suit == "z"] == [
        "NEWS",
        "needs one",
    ]
    assert (str(helped.says[0]), helped.tiles) == ("You have 4 of 5 sets, and your pair.", ["5z"])
    waiting = check({"rules": "visayan", "hand": "(1234z) [123m] 456m 234p 99s 67z"})
    assert waiting["reasons"] == ["17 tiles, waiting on Window."]


def test_an_honour_is_discarded_and_claimed_but_never_for_a_beauty():
    claims = [
        {"seat": 1, "hand": "[123m] 456m 234p 678p 99s 56z"},
        {"seat": 2, "hand": "[789m] 111p 555p 222s 44s 77z"},
    ]
    table = {"rules": "visayan", "discarder": 0, "tile": "dagger"}
    assert tie({**table, "claims": claims})["payments"] == [-250, 500, -125, -125]
    answer = claim({**table, "calls": [{"seat": 1, "call": "chow"}, {"seat": 2, "call": "pong"}]})
    assert (answer["takers"], answer["refused"][0]["seat"]) == ([2], 1)


def test_beauty_and_news_are_instant_money_here_and_nowhere_else():
    assert [instant_price(VISAYAN, key) for key in ("beauty", "news")] == [25, 50]
    assert instant_price(read_rules({"preset": "visayan", "beauty": 1}), "beauty") == 100
    instants = [one.id for one in description_of(VISAYAN).instants]
    assert instants == ["kong", "secret", "sagasa", "beauty", "news", "pick"]
    shown = declarations_in(VISAYAN, "[567z] (1234z) [9999s] (2222m)")
    assert sorted(shown) == [("beauty",), ("kong", "sagasa"), ("news",), ("secret",)]
    require_declarable(VISAYAN, "news")
    with pytest.raises(InputError, match="no declaration called"):
        require_declarable(read_rules("handbook"), "news")
    with pytest.raises(InputError, match="no setting called"):
        read_rules({"preset": "handbook", "beauty": 1})


def test_the_sheet_marks_our_own_rulings():
    def values(rules):
        sheet = sheet_of(read_rules(rules))
        rows = {str(row.label): str(row.value) for part in sheet.sections for row in part.rows}
        return rows, str(sheet.footnote)

    rows, footnote = values({"preset": "visayan", "news": 2})
    assert (rows["Beauty"], rows["NEWS"], rows["Kong"]) == ("$0.25‡", "$2", "$0.25")
    assert "Full Flush allows no wind or dragon." in rows
    assert "‡" in footnote and "‡" not in str(values("handbook"))
