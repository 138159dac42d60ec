"""Whose tiles, and their roles, from boxes and names with no pixels."""

import numpy as np
import pytest

from companion.coroutines import run_sync
from companion.training.synthetic.layouts import loose_filipino
from companion.vision.classify.choose_names import likeliest, within_the_set
from companion.vision.classify.classes import CLASSES, FLOWERS, GARDEN
from companion.vision.layout.owner_features import ONE_OF_EACH
from companion.vision.layout.owners import own_chances, role_chances
from companion.vision.layout.plane import from_above
from companion.vision.layout.roles import lay_out, whose
from companion.vision.quality import doubts
from companion.vision.result import PhotoResult, RecognisedTile
from tests.support import names_in

DISCARDS = [
    ("5p", 3, 7),
    ("9m", 4.4, 7.6),
    ("1s", 6, 6.9),
    ("2p", 5.2, 8.9),
    ("7m", 7.3, 8),
    ("3s", 3.3, 9),
]
HAND = "123456m 234678p 45699s"


def in_rows(*rows):
    return [
        (name, x, 2.3 * y, 0)
        for y, row in enumerate(rows)
        for x, name in enumerate(names_in(row))
        if name
    ]


def in_groups(*groups):
    """Each group is its tiles, the place of its first, and its angle in degrees."""
    spots = []
    for text, x, y, degrees in groups:
        for place, name in enumerate(names_in(text)):
            spot = complex(x, y) + 1.05 * place * np.exp(1j * np.radians(degrees))
            spots.append((name, spot.real, spot.imag, np.radians(degrees)))
    return spots


def thrown(spots=DISCARDS, nearer=0):
    return [(name, x, y - nearer, 1.1 * index) for index, (name, x, y) in enumerate(spots)]


@pytest.fixture
def read(reader):
    def read(spots, turn=0, honours_play=False, special_sets=()):
        face = np.array([-0.5 - 0.675j, 0.5 - 0.675j, 0.5 + 0.675j, -0.5 + 0.675j])
        corners = np.array([complex(x, y) + face * np.exp(1j * own) for _, x, y, own in spots])
        corners = corners.conj() * np.exp(1j * np.radians(turn)) * 50
        x, y = corners.real - corners.real.min() + 80, corners.imag - corners.imag.min() + 80
        corners = np.stack([x, y], axis=2)[:, ::-1]
        names, table = [name for name, *_ in spots], from_above(corners)
        frame = x.max() + 80, y.max() + 80
        chances = run_sync(role_chances(reader.ports.models, corners, table, names, frame))
        own = own_chances(chances)
        layout = lay_out(
            table.rows,
            names,
            chances,
            whose(own, names, honours_play),
            honours_play,
            special_sets,
        )
        meld = {index: number for number, group in enumerate(layout.melds) for index in group}
        seen = (
            RecognisedTile(name, (0, 0, 1, 1), 1, False, layout.roles[i], (), meld.get(i), own[i])
            for i, name in enumerate(names)
        )
        return PhotoResult(tuple(seen), (1, 1))

    return read


def same(hand, other):
    return sorted(hand.split()) == sorted(other.split())


@pytest.mark.parametrize("turn", [0, 17, -25, 90, 180])
@pytest.mark.parametrize(
    ("rows", "hand"),
    [
        (["456m 234678p 4599s . 6s", "123m . 17z"], "[123m] 456m 234678p 4599s +6s 17z"),
        ([HAND], HAND),
        (
            ["4599s . 6s", "123m 9999m . 234p 678p", "1234567z"],
            "[123m] [234p] [678p] [9999m] 4599s +6s 1234567z",
        ),
        (["456m 234678p 45699s", "# 11m #"], "(1111m) 456m 234678p 45699s"),
    ],
)
def test_rows_at_any_angle(read, rows, hand, turn):
    assert same(read(in_rows(*rows), turn).hand, hand)


@pytest.mark.parametrize("turn", [0, 40, 90])
def test_loose_bahay_and_a_pair_set_apart(read, turn):
    groups = ("123m", 0, 0, 20), ("456m", 6, 1, -25), ("234p", 1, 5, 70), ("678p", 6, 6, 0)
    spots = in_groups(*groups, ("456s", 11, 3, 45), ("99s", 12, -2, -10))
    assert read(spots, turn).hand == HAND


def test_discards_a_wall_and_a_neighbours_tiles_are_ignored(read):
    assert read(in_rows(HAND) + thrown()).hand == HAND
    assert read(in_rows(HAND, "", "#########")).hand == HAND
    assert read(in_rows(HAND, "", "", "", "", "777s")).hand == HAND


def test_the_near_edge_of_the_discards_is_ignored_but_a_set_laid_beside_them_is_kept(read):
    hand = "123456m 234678p 45s"
    assert read(in_rows(hand) + thrown(nearer=3)).hand == hand
    assert read(in_rows(hand, ". . . 777s") + thrown(nearer=1.5)).hand == f"[777s] {hand}"


def test_the_hand_is_found_beside_a_longer_garden_and_when_it_is_all_honours(read):
    rows = "2288s 123m 567p . 2s", "#### 234s", "53671243z 12345f"
    assert read(in_rows(*rows)).hand == "[234s] 123m 567p 2288s +2s 12334567z 12345f"
    assert read(in_rows("11122233344477z") + thrown(), honours_play=True).hand == "11122233344477z"


def test_a_dead_hand_is_not_tidied_into_a_live_one(read):
    """With one tile too many laid among its groups, a win keeps that tile or asks about it."""
    for seed in range(40):
        rng = np.random.default_rng([77, seed])
        own = [tile for tile in loose_filipino(rng) if tile.role in ("hand", "meld", "flower")]
        spots = [(tile.name, tile.x, tile.y, tile.turn) for tile in own]
        last = next(tile for tile in reversed(own) if tile.role == "hand")
        beside = complex(last.x, last.y) + 1.1 * np.exp(1j * last.turn)
        extra = read([*spots, ("1s", beside.real, beside.imag, last.turn)]).tiles[-1]
        assert extra.own_chance > doubts.MAYBE_OWN


@pytest.mark.parametrize("away", [2.5, 3.5, 4.5, 6])
def test_whether_the_hand_wins_does_not_change_whose_a_stray_tile_is(read, away):
    """The stray makes a set in both, which the model may know. Only the first hand wins with it."""
    hands = in_rows("123456m 234678p 4599s"), in_rows("123456m 234679p 4599s")
    wins, does_not = (read([*hand, ("6s", 8, away, 0.5)]).tiles[-1] for hand in hands)
    assert wins.own_chance == pytest.approx(does_not.own_chance, abs=0.1)


def test_four_backs_are_a_secret_to_ask_about(read):
    reading = read(in_rows("456m 234678p 45699s", "####"))
    assert (reading.hand, len(reading.questions)) == ("456m 234678p 45699s", 1)


def test_honours_make_sets_only_where_they_play(read):
    spots = in_rows("456m 234678p 99s", "111z . 2f")
    assert read(spots, honours_play=True).hand == "[111z] 456m 234678p 99s 2f"
    assert read(spots).hand == "456m 234678p 99s 111z 2f"


@pytest.mark.parametrize(
    ("rows", "miscounted"),
    [
        ([HAND], False),
        ([HAND + " 1s"], True),
        (["123456m 234678p 456s"], True),
        (["123456m 234678p 45s", "#### . 123z"], False),
        (["123456m 234p 11122z"], False),
        (["123456m 234p 99s", "7777p"], False),
        (["123m"], False),
        (["1122334455667z 1234f"], False),
    ],
)
def test_a_number_of_tiles_that_no_hand_holds_is_noticed(read, rows, miscounted):
    assert doubts.is_miscounted(read(in_rows(*rows)).own) == miscounted


@pytest.mark.parametrize("turn", [0, 80, 215])
@pytest.mark.parametrize(
    ("rows", "hand"),
    [
        (["123456m 234p 99s 111z", "1234z"], "(1234z) 123456m 234p 99s 111z"),
        (["123456m 234p 99s", "3142z 555s"], "(1234z) [555s] 123456m 234p 99s"),
        (["123456m 234p 99s", "756z . 555s . 2f"], "(567z) [555s] 123456m 234p 99s 2f"),
    ],
)
def test_a_beauty_or_a_news_is_a_set_at_a_visayan_table(read, rows, hand, turn):
    visayan = read(in_rows(*rows), turn, honours_play=True, special_sets=ONE_OF_EACH)
    assert same(visayan.hand, hand)
    assert "(" not in read(in_rows(*rows), turn, honours_play=True).hand


def test_a_news_that_lies_in_the_row_is_not_a_tile_too_many(read):
    own = read(in_rows("12m 1z 3456m 2z 234p 3z 99s 4567z"), honours_play=True).own
    assert (len(own), doubts.is_miscounted(own)) == (18, True)
    assert not doubts.is_miscounted(own, ONE_OF_EACH)


def odds_of(*tiles):
    odds = np.zeros((len(tiles), len(CLASSES) - 1))
    for index, chances in enumerate(tiles):
        odds[index, [CLASSES.index(name) for name in chances]] = list(chances.values())
    return odds


def test_a_fifth_copy_is_doubted_and_a_second_flower_is_renumbered():
    balls = [{"3p": chance} for chance in (0.99, 0.99, 0.9, 0.99, 0.99)]
    odds = odds_of(*balls, {"1f": 0.6, "5f": 0.3}, {"1f": 0.9})
    names, surplus = within_the_set(odds, np.ones(7, bool), FLOWERS)
    assert [CLASSES[name] for name in names] == ["3p"] * 5 + ["5f", "1f"]
    assert np.flatnonzero(surplus).tolist() == [2]


def test_at_a_filipino_table_which_dragon_or_flower_is_no_doubt():
    odds = odds_of({"7z": 0.35, "6z": 0.3, "2f": 0.33, "1s": 0.02})
    assert likeliest(odds, GARDEN)[1] == pytest.approx([0.98])
    assert likeliest(odds, FLOWERS)[1] == pytest.approx([0.35])
    assert not within_the_set(odds.repeat(5, axis=0), np.ones(5, bool), GARDEN)[1].any()
