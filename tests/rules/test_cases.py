"""The project's own cases, and other people's oracles."""

import json
from itertools import product

import pytest

from companion.errors import InputError
from companion.rules import check
from companion.rules.hand import distance
from companion.rules.hand.notation import parse_hand
from companion.rules.hand.shapes import Goal, can_win, is_complete, readings
from companion.rules.hand.tile_counts import tally
from companion.tiles import Tile
from tests.support import CASES, jsonl


def agrees(case):
    try:
        answer = check(case["request"])
    except InputError:
        answer = {"error": True}
    for field, wanted in case["expect"].items():
        if field == "ambitions":
            assert set(wanted) <= set(answer[field]), case
        else:
            assert answer.get(field) == wanted, case


WORKED = [
    case for name in ("worked", "family", "visayan") for case in jsonl(CASES / f"{name}.jsonl")
]


@pytest.mark.parametrize("case", WORKED, ids=lambda case: case["why"])
def test_worked(case):
    agrees(case)


def test_generated():
    cases = jsonl(CASES / "generated.jsonl")
    assert len(cases) == 500
    for case in cases:
        agrees(case)


@pytest.fixture(scope="module")
def one_suit():
    hands = {14: [], 17: []}
    for counts in product(range(5), repeat=9):
        if sum(counts) in hands:
            hands[sum(counts)].append(int("".join(map(str, counts)), 16))
    return hands


@pytest.mark.parametrize(("size", "hands", "wins"), [(14, 118_800, 13_259), (17, 175_725, 26_414)])
def test_published_one_suit_counts(one_suit, size, hands, wins):
    goal = Goal(size // 3)
    assert len(one_suit[size]) == hands
    assert sum(is_complete(held, goal) for held in one_suit[size]) == wins
    assert all(
        bool(readings(held, 0, goal)) == can_win(held, 0, goal) for held in one_suit[size][::37]
    )


def test_majiang_core_shanten(shared):
    goal = Goal(4, seven_pairs=True, four_as_two_pairs=False, orphans=True)
    measures = (distance.off_standard, distance.off_orphans, distance.off_seven_pairs)
    files = sorted((shared / "oracles/majiang-core").glob("*.json"))
    cases = [case for file in files for case in json.loads(file.read_text())]
    assert len(cases) == 20_000
    for case in cases:
        held = tally(Tile(name[::-1]) for name in case["q"])
        assert [measure(held, goal) - 1 for measure in measures] == case["x"], case
        assert is_complete(held, goal) == (-1 in case["x"]), case


def test_seventeen_tiles(shared):
    rules = {"preset": "club", "seven_pairs_needs_pong": True}
    cases = jsonl(shared / "oracles/seventeen-tiles/hands17.jsonl")
    assert len(cases) == 6000
    for case in cases:
        wins = case["five_sets_pair"] or case["seven_pairs_pung"]
        assert check({"rules": rules, "hand": case["hand17"]})["mahjong"] == wins, case
        waits = {*case["waits_five_sets_pair"], *case["waits_seven_pairs_pung"]}
        assert set(check({"rules": rules, "hand": case["hand16"]})["waits"]) == waits, case


def hong_kong(text, exposed=True, **request):
    """The oracle marks no sets, so this declares its kongs and exposes one set."""
    tiles = list(parse_hand(text).free)
    fours = [tile for tile in dict.fromkeys(tiles) if tiles.count(tile) == 4][: len(tiles) - 14]
    groups = [(tile,) * 4 for tile in fours]
    if exposed and not groups:
        groups = [reading.sets[0] for reading in readings(tally(tiles), 0, Goal(4))[:1]]
    for tile in (tile for group in groups for tile in group):
        tiles.remove(tile)
    hand = " ".join([*(f"[{''.join(group)}]" for group in groups), *tiles])
    return check({"rules": "hong-kong-chicken", "hand": hand, "round_wind": "2z", **request})


def test_hk_mahjong_complete_hands(shared):
    hands = (shared / "oracles/hk-mahjong/winning_hands.txt").read_text().split()
    assert len(hands) == 365
    assert [hand for hand in hands if not hong_kong(hand, exposed=False)["mahjong"]] == []


def test_hk_mahjong_faan(shared):
    cases = json.loads((shared / "oracles/hk-mahjong/faan_cases.json").read_text("utf-8"))
    # The oracle makes these three limits; docs/rules.md lists the difference.
    ours = {"小四喜": 9, "大三元": 11, "槓上槓自摸": 0}
    how = {
        "selfPick": {"winner": 1, "discarder": None},
        "heavenlyHand": {"flags": ["heavenly"]},
        "earthlyHand": {"flags": ["earthly"]},
    }
    assert len(cases) == 24
    for case in cases:
        request = next((how[flag] for flag in case["flags"] if flag in how), {})
        concealed = bool(request) or case["name"] == "九子連環"
        wanted = ours.get(case["name"], 13 if case["faan"] == "limit" else case["faan"])
        assert hong_kong(case["hand"], not concealed, **request)["value"] == wanted, case
