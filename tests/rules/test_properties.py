from collections import Counter
from itertools import combinations_with_replacement

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError, NotationError
from companion.rules import check, claim, tie
from companion.rules.hand.notation import parse_hand
from companion.rules.hand.shapes import Goal, readings
from companion.rules.hand.tile_counts import CHOWS, PLAYING, PONGS, tally
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from companion.tiles import SUITED
from tests.rules.hands import near_win, near_wins, rngs, winning_tiles
from tests.support import ALL_CHOW


def written(tiles):
    return " ".join(tiles[:-1]) + f" +{tiles[-1]}"


@given(near_wins, rngs)
def test_tile_order_never_matters(tiles, rng):
    shuffled = [*rng.sample(tiles[:-1], 16), tiles[-1]]
    assert check({"hand": written(shuffled)}) == check({"hand": written(tiles)})


@given(rngs, st.sampled_from(PRESETS), st.integers(1, 5000), st.sampled_from([0, 1, 5, 25]))
def test_payments_are_whole_coins_and_sum_to_zero(rng, preset, stake, coin):
    hong_kong = read_rules(preset).game.has_rounds
    money = {"currency": "chips", "stake": stake, "smallest_coin": coin, "enabled": True}
    rules = {"preset": preset, "money": money}
    if hong_kong:
        rules |= {"minimum": 0, "win_on_chow": True, "others_pay_half": rng.random() < 0.5}
    tiles = winning_tiles(rng, 4, PLAYING) if hong_kong else winning_tiles(rng)
    winner, other = rng.sample(range(4), 2)
    seats = {"winner": winner, "discarder": rng.choice((other, None))}
    paid = check({"rules": rules, "hand": written(tiles), "flowers": 0, **seats})["payments"]
    assert sum(paid) == 0
    assert all(type(cents) is int and cents % (coin or 1) == 0 for cents in paid)
    assert all(cents <= 0 for seat, cents in enumerate(paid) if seat != winner)


@given(near_wins, st.booleans())
def test_the_waits_are_exactly_the_tiles_that_win(tiles, wild):
    held, joker = tiles[:16], tiles[0] if wild else None
    table = {"rules": "jokers", "joker": joker, "winner": 0, "discarder": 1}
    answer = check({"hand": " ".join(held), **table})
    drawable = [tile for tile in SUITED if held.count(tile) < 4 and tile != joker]
    wins = [
        tile for tile in drawable if check({"hand": written([*held, tile]), **table})["mahjong"]
    ]
    assert answer["waits"] == wins
    assert (answer["advice"]["off"] == 1) == bool(wins)


def plain_readings(tiles):
    """Written apart from the engine: every set and pair is tried in turn."""

    def split(left, groups):
        if not left:
            yield groups
        for group in (*CHOWS, *PONGS, *((tile, tile) for tile in SUITED)) if left else ():
            if group[0] == min(left) and Counter(group) <= left:
                yield from split(left - Counter(group), (*groups, group))

    found = {tuple(sorted(groups)) for groups in split(Counter(tiles), ())}
    return {groups for groups in found if sum(len(group) == 2 for group in groups) in (1, 7)}


@settings(max_examples=25)
@given(rngs, st.integers(0, 2))
def test_the_joker_search_equals_brute_force(rng, jokers):
    natural = near_win(rng, rng.choice((0, 0, 1)))[jokers:]
    expected = set()
    for stand_ins in combinations_with_replacement(SUITED, jokers):
        expected |= plain_readings([*natural, *stand_ins])
    found = readings(tally(natural), jokers, Goal(5, seven_pairs=True))
    assert {tuple(sorted(reading.groups)) for reading in found} == expected


@given(st.builds(near_win, rngs, st.integers(1, 5)))
def test_advice_accounts_for_every_tile_and_tells_the_truth(tiles):
    answer = check({"hand": " ".join(tiles)})
    if answer["mahjong"]:
        return
    advice = answer["advice"]
    assert sorted([*sum(advice["groups"], []), *advice["loose"]]) == sorted(tiles)
    for discard in advice["discards"]:
        rest = list(tiles)
        rest.remove(discard["tile"])
        assert all(check({"hand": written([*rest, wait])})["mahjong"] for wait in discard["waits"])
    assert bool(advice["discards"]) == (advice["off"] == 1)


HAND_LIKE = st.lists(
    st.sampled_from(
        [*"1234567890mpszfbc[]()+, Ｍ３🀄🀇²", "123m", "east", " balls", "flower ", "two"]
    )
).map("".join)


@settings(max_examples=1000)
@given(st.one_of(st.text(), HAND_LIKE))
def test_notation_round_trips_or_raises_its_own_error(text):
    try:
        hand = parse_hand(text)
    except NotationError as error:
        assert str(error)
    else:
        assert parse_hand(str(hand)) == hand


JUNK = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 40) | st.floats() | HAND_LIKE,
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["seat", "preset"]), inner)
    ),
    max_leaves=4,
)
CLAIMS = [{"seat": 1, "hand": ALL_CHOW}, {"seat": 2, "hand": "1m"}]
REQUESTS = [
    (
        check,
        {"hand": ALL_CHOW, "winner": 0, "discarder": 1, "flags": [], "bonuses": [], "draws": 0},
    ),
    (check, {"ambitions": [], "flowers": 0, "joker": None, "dealer": 0, "round_wind": "1z"}),
    (tie, {"discarder": 0, "tile": "6s", "claims": CLAIMS, "players": []}),
    (claim, {"discarder": 0, "tile": "6s", "calls": [{"seat": 1, "call": "chow"}]}),
]


@settings(max_examples=500)
@given(st.sampled_from(REQUESTS), st.sampled_from(PRESETS), JUNK, rngs)
def test_a_request_with_junk_in_it_is_answered_or_refused_in_words(asking, preset, junk, rng):
    ask, request = asking
    request = {"rules": preset, **request}
    try:
        assert ask(request | {rng.choice(list(request)): junk})["headline"]
    except InputError as error:
        assert str(error)
