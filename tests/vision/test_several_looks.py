from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.vision.quality.doubts import JOKER_SEEN, MISCOUNTED, MISSED
from companion.vision.result import PhotoResult, RecognisedTile
from companion.vision.several_looks import combine, is_worth_another_look
from tests.support import names_in

ROW = "111456m 234678p 4599s"


def frame(row=ROW, unsure=(), warnings=(), shift=0j, zoom=1 + 0j, confidence=0.99):
    """A row of tiles 60 pixels wide. `unsure` are places in it, and "." is a tile not found."""
    tiles = []
    for place, name in enumerate(names_in(row)):
        middle = (100 + 60 * place + 300j) * zoom + shift
        x, y = round(middle.real), round(middle.imag)
        doubtful = place in unsure
        if name:
            box, sureness = (x - 30, y - 40, x + 30, y + 40), 0.6 if doubtful else confidence
            tiles.append(RecognisedTile(name, box, sureness, doubtful, "hand", ("1s", "2s", "3s")))
    return PhotoResult(tuple(tiles), (1200, 600), tuple(warnings))


def unsure_in(result):
    return [place for place, tile in enumerate(result.tiles) if tile.doubtful]


def test_only_what_a_frame_could_resolve_is_worth_another_look():
    assert not is_worth_another_look(frame())
    assert not is_worth_another_look(frame(warnings=[JOKER_SEEN]))
    assert is_worth_another_look(frame(unsure=[3]))
    assert is_worth_another_look(frame(warnings=[MISSED]))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(
    st.integers(0, 15),
    st.complex_numbers(max_magnitude=150),
    st.complex_numbers(max_magnitude=0.03),
)
def test_each_frame_resolves_the_others_doubt_however_the_phone_moved(place, shift, turn):
    second = frame(unsure=[(place + 1) % 16], shift=shift, zoom=1 + turn)
    combined = combine(frame(unsure=[place]), second).result
    assert (combined.hand, combined.flagged) == (frame().hand, False)


def test_a_frame_that_is_barely_sure_or_also_unsure_resolves_nothing():
    for second in (frame(confidence=0.87), frame(unsure=[3])):
        assert unsure_in(combine(frame(unsure=[3]), second).result) == [3]


@pytest.mark.parametrize(("doubted", "plain"), [("4599s 6s", "4599s 7s"), ("4599s 7s", "4599s 6s")])
def test_the_plain_name_is_taken_whether_or_not_it_completes_the_hand(doubted, plain):
    first, second = (f"111456m 234678p {end}" for end in (doubted, plain))
    combined = combine(frame(first, unsure=[16]), frame(second))
    assert (combined.is_second, combined.result.hand) == (True, frame(second).hand)
    assert not combined.result.flagged


def test_two_sure_frames_that_disagree_raise_a_doubt():
    combined = combine(frame(unsure=[0]), frame(ROW.replace("678p", "679p"))).result
    assert unsure_in(combined) == [11]
    assert {combined.tiles[11].tile, combined.tiles[11].runners_up[0]} == {"8p", "9p"}


def test_a_missed_tile_is_found_in_the_second_frame():
    first = frame("111456m 23p . 678p 4599s", warnings=[MISSED])
    combined = combine(first, frame(shift=25 + 9j))
    assert (combined.is_second, combined.result.hand) == (True, frame().hand)
    assert not combined.result.flagged


def test_a_frame_cannot_look_clear_by_losing_the_doubtful_tile():
    first = frame(ROW + " 6s", unsure=[16])
    assert combine(first, frame()).result == first


def test_a_count_that_both_frames_doubt_is_still_asked():
    first = frame("111456m 234678p 459s", warnings=[MISCOUNTED])
    assert combine(first, first).result.warnings == (MISCOUNTED,)


def test_a_fifth_copy_stays_in_doubt_whichever_copy_each_frame_blames():
    row = "11111m 234678p 45699s"
    assert unsure_in(combine(frame(row, unsure=[0]), frame(row, unsure=[4])).result) == [0]


def test_doubt_about_whose_a_tile_is_outlasts_a_clearer_frame():
    first = frame(warnings=[MISSED])
    first = replace(first, tiles=(replace(first.tiles[0], unsure_whose=True), *first.tiles[1:]))
    combined = combine(first, frame())
    assert (combined.is_second, combined.result.tiles[0].flagged) == (True, True)


@pytest.mark.parametrize("elsewhere", ["", "123s"])
def test_a_frame_of_something_else_is_ignored(elsewhere):
    first = frame(unsure=[1])
    assert combine(first, frame(elsewhere)).result == first
