"""Roles from boxes and names, with no model."""

import numpy as np
import pytest

from companion.vision.arrange import arrange
from companion.vision.crops import CLASSES
from companion.vision.doubts import name_within_the_set
from companion.vision.reading import Reading, SeenTile
from companion.vision.rows import find_rows
from tests.support import names_in

DISCARDS = [(3, 7), (4.4, 7.6), (6, 6.9), (5.2, 8.9), (7.3, 8), (3.3, 9)]


def reading_of(rows, turn=0, honours_play=False, discards=()):
    spots = [
        (name, x, 2.3 * y)
        for y, row in enumerate(rows)
        for x, name in enumerate(names_in(row))
        if name
    ]
    spots += [("5p", *spot) for spot in discards]
    spin = np.exp(1j * np.radians(turn))
    corners = np.array(
        [
            [complex(x + a, b - y) * spin * 50 for a in (0, 1) for b in (0, 1.35)]
            for _, x, y in spots
        ]
    )
    boxes = np.stack(
        [corners.real.min(1), corners.imag.min(1), corners.real.max(1), corners.imag.max(1)], 1
    )
    names = [name for name, *_ in spots]
    found = arrange(find_rows(boxes), names, honours_play)
    meld = {index: number for number, group in enumerate(found.melds) for index in group}
    seen = (
        SeenTile(name, (0, 0, 1, 1), 1, False, found.roles[i], (), meld.get(i))
        for i, name in enumerate(names)
    )
    return Reading(tuple(seen), (1, 1))


@pytest.mark.parametrize("turn", [0, 17, -25, 90, 180])
@pytest.mark.parametrize(
    ("rows", "hand"),
    [
        (["456m 234678p 4599s . 6s", "123m . 17z"], "[123m] 456m 234678p 4599s +6s 17z"),
        (["123456m 234678p 4599s # 6s"], "123456m 234678p 4599s +6s"),
        (["123456m 234678p 45699s"], "123456m 234678p 45699s"),
        (
            ["4599s . 6s", "123m 9999m . 234p 678p", "1234567z"],
            "[123m] [234p] [678p] [9999m] 4599s +6s 1234567z",
        ),
        (["456m 234678p 45699s", "# 11m #"], "(1111m) 456m 234678p 45699s"),
        (["456m 234678p 45699s", "123m . 1s 7z"], "[123m] 456m 234678p 145699s 7z"),
    ],
)
def test_layouts_at_any_angle(rows, hand, turn):
    assert sorted(reading_of(rows, turn).hand.split()) == sorted(hand.split())


def test_discards_a_wall_and_a_neighbours_tiles_are_ignored():
    hand = "123456m 234678p 45699s"
    assert reading_of([hand], discards=DISCARDS).hand == hand
    assert reading_of([hand, "", "#########"]).hand == hand
    assert reading_of([hand, "", "", "", "777s"]).hand == hand


def test_the_near_edge_of_the_discards_is_ignored_but_a_set_laid_beside_them_is_kept():
    hand = "123456m 234678p 45s"
    heap = [(x, y - 2.4) for x, y in DISCARDS]
    assert reading_of([hand], discards=[*heap, (6.9, 3), (7.9, 3)]).hand == hand
    assert reading_of([hand, ". . . 777s"], discards=heap).hand == f"[777s] {hand}"


def test_the_hand_is_found_beside_a_longer_garden_and_when_it_is_all_honours():
    assert reading_of(["2288s . 2s", "#### 234s", "53671243z"]).hand == "[234s] 2288s +2s 12334567z"
    honours = reading_of(["11122233344477z", "", "", "", "2346m 45p"], honours_play=True)
    assert honours.hand == "11122233344477z"


def test_a_few_tiles_out_of_a_heap_are_not_passed_off_as_the_hand():
    spots = np.array([(0, 0), (1, 0), (2, 0), *DISCARDS]) * 50
    rows = find_rows(np.hstack([spots, spots + [50, 68]]))
    assert arrange(rows, names_in("123m 5p 1s 9m 3s 8p 6m"), False).owned.left_out


def test_four_backs_are_a_secret_to_ask_about():
    reading = reading_of(["456m 234678p 45699s", "####"])
    assert (reading.hand, len(reading.questions)) == ("456m 234678p 45699s", 1)


def test_honours_make_sets_only_where_they_play():
    rows = ["456m 234678p 99s", "111z . 2f"]
    assert reading_of(rows, honours_play=True).hand == "[111z] 456m 234678p 99s 2f"
    assert reading_of(rows).hand == "456m 234678p 99s 111z 2f"


def test_a_fifth_copy_is_doubted_and_a_second_flower_is_renumbered():
    odds = np.zeros((7, 43))
    odds[:5, CLASSES.index("3p")] = [0.99, 0.99, 0.9, 0.99, 0.99]
    odds[5:, CLASSES.index("1f")] = [0.6, 0.9]
    odds[5, CLASSES.index("5f")] = 0.3
    names, surplus = name_within_the_set(odds, np.ones(7, bool))
    assert [CLASSES[name] for name in names] == ["3p"] * 5 + ["5f", "1f"]
    assert np.flatnonzero(surplus).tolist() == [2]
