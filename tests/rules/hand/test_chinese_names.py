"""A hand typed in Chinese reads as the same hand in the notation, or says why it cannot."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.errors import NotationError
from companion.rules import check
from companion.rules.hand.notation import parse_hand, parse_tile
from companion.tiles import TILES

NAMES = [
    *(f"{number}{suit}" for suit in "萬筒索" for number in "一二三四五六七八九"),
    *"東南西北白發中梅蘭菊竹春夏秋冬",
]


@given(st.lists(st.sampled_from(TILES), min_size=1), st.sampled_from(["", " ", "，", "、", "　"]))
def test_any_tiles_with_anything_between(tiles, between):
    typed = between.join(NAMES[tile.order] for tile in tiles)
    assert parse_hand(typed) == parse_hand(" ".join(tiles))


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("【一二三萬】（東東東東）四五索 九九筒＋六索。", "[123m] (1111z) 45s 99p +6s"),
        ("１２３万 456饼 七、八、九条", "123m 456p 789s"),
        ("伍萬 兩筒 么雞 幺鸡 三索子", "5m 2p 113s"),
        ("紅中發財白板 红中发财 東風南风", "765z 76z 12z"),
        ("123m東 5p中 +發", "123m 1z 5p 7z +6z"),
        ("花2 季 四 梅花 3萬", "2f 8f 1f 3m"),
        ("梅花3萬", "1f 3m"),
    ],
)
def test_as_people_type_it(typed, means):
    assert parse_hand(typed) == parse_hand(means)


@pytest.mark.parametrize(
    "typed", ["三隻五筒", "兩個東", "三東", "3 中", "一對九萬", "3五筒", "兩花", "2 梅"]
)
def test_a_number_that_may_be_a_count_is_refused(typed):
    with pytest.raises(NotationError, match="is that a count"):
        parse_hand(f"123m {typed}")


@pytest.mark.parametrize(
    "typed", ["十萬", "十一萬", "一二三", "萬", "食糊", "花", "季5", "+三四索"]
)
def test_what_is_no_tile_is_an_error(typed):
    with pytest.raises(NotationError):
        parse_hand(typed)


def test_a_hong_kong_win_in_chinese():
    win = {"rules": "hong-kong", "winner": 1, "discarder": 2, "round_wind": "南"}
    answer = check(win | {"hand": "[南南南] 一二三索 七八九索 中中中 五索 +五索"})
    assert answer["ambitions"] == ["seat_wind", "round_wind", "dragon_pong", "mixed_one_suit"]
    assert parse_tile("白板") == "5z"
