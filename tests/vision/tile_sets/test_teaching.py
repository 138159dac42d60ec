import json
from dataclasses import replace

import numpy as np
import pytest

from companion.coroutines import run_sync
from companion.laptop.imaging.draw_outlines import encoded
from companion.training.measures.seats import from_a_seat
from companion.vision.classify.classes import CLASSES
from companion.vision.image.boxes import centres
from companion.vision.ports import Photo
from companion.vision.tile_sets.lesson import match_lesson
from companion.vision.tile_sets.matching import Examples
from tests.service.memory import RefusedError
from tests.support import FIXTURES, names_in
from tests.vision.support import jpeg, picture

SUITS = ["123456789s", "123456789p", "123456789m"]
# A set whose 2 and 3 Balls are drawn the other way round: only teaching could read it.
ODD_SET = [row.replace("123456789p", "132456789p") for row in SUITS]
RELEASED_SET = next(FIXTURES.glob("format-1/data/tile-sets/*.json"))
ROW = jpeg("456m 279p")


def lesson(ask, photo, **more):
    return ask("tile_sets.lesson", name="Ours", attachment=photo, **more)


def hand(ask, photo, **more):
    return ask("photos.read", attachment=photo, **more)["hand"]


def learn(ask, meant):
    """Confirms the row, with its 7 Balls corrected."""
    box = next(
        it["box"] for it in ask("photos.read", attachment=ROW)["tiles"] if it["tile"] == "7p"
    )
    return ask("tile_sets.learn", name="ours", tiles=[{"box": box, "tile": meant}], attachment=ROW)


@pytest.mark.parametrize("turns", [0, 1, 2])
def test_two_photos_teach_all_42(ask, turns):
    for rows, count in ((SUITS, 27), (["12345678f", "1234567z ."], 15)):
        photo = encoded(np.ascontiguousarray(np.rot90(picture(*rows), turns)))
        assert len(lesson(ask, photo)["taught"]) == count
    assert ask("tile_sets.listed")["sets"] == [{"name": "Ours", "tiles": 42}]
    assert hand(ask, jpeg("456m 2349p"), tile_set="ours") == "456m 2349p"


@pytest.mark.parametrize(("flowers", "count"), [("31133122f", 15), ("2143f . . . .", 11), ("", 7)])
def test_an_american_sets_odd_flowers_are_taken_as_they_come(ask, flowers, count):
    assert len(lesson(ask, jpeg(flowers, "1234567z ."))["taught"]) == count


@pytest.mark.parametrize("missed", [[0], [13], [26], [3, 4, 17]])
def test_a_tile_that_was_missed_does_not_void_the_lesson(reader, missed):
    detections = run_sync(reader.look(Photo.of(picture(*SUITS))))
    whole = run_sync(match_lesson(reader, detections)).boxes
    gone = centres(np.array(list(whole.values()))[missed])
    kept = (abs(centres(detections.tiles.boxes)[:, None] - gone).max(axis=2) > 9).all(axis=1)
    fitted = run_sync(match_lesson(reader, replace(detections, tiles=detections.tiles.only(kept))))
    assert (kept.sum(), fitted.queries) == (27 - len(missed), [])
    assert all(abs(fitted.boxes[tile] - box).max() < 12 for tile, box in whole.items())


def test_faces_that_the_reader_rejects_are_still_learnt(reader):
    detections = run_sync(reader.look(Photo.of(picture(*SUITS))))
    few = replace(detections, tiles=detections.tiles.only(np.arange(27) % 5 == 0))
    whole, fitted = (run_sync(match_lesson(reader, it)).boxes for it in (detections, few))
    assert all(abs(fitted[tile] - box).max() < 12 for tile, box in whole.items())


@pytest.mark.parametrize("short", ["12345678s .", "1234s . 6789s"])
def test_a_row_that_really_lacks_a_tile_is_counted(ask, short):
    with pytest.raises(RefusedError, match="rows of 9, 9, 8"):
        lesson(ask, jpeg(short, *SUITS[1:]))


def names_as_taught(reader, *rows, turns=0):
    """The lesson, and what the untaught reader calls the tile that it took for each name."""
    photo = Photo.of(np.ascontiguousarray(np.rot90(picture(*rows, size=(1100, 800)), turns)))
    found = run_sync(match_lesson(reader, run_sync(reader.look(photo))))
    return found, [CLASSES[index] for index in found.places.scores.argmax(axis=1)]


@pytest.mark.parametrize(
    ("rows", "turns"),
    [
        (["123456789m", "123456789s", "123456789p", "1234765z . ."], 0),
        (["123456789m", "123456789s", "123456789p", "1234765z . ."], 2),
        (["123456789m", "123456789p", "123456789s"], 0),
        (["987654321s", "987654321p", "987654321m"], 0),
        (["123m 123p 123s", "456m 456p 456s", "789m 789p 789s"], 0),
        (["1324756z"], 0),
    ],
)
def test_a_set_in_another_order_is_learnt_under_its_own_names(reader, rows, turns):
    found, seen_as = names_as_taught(reader, *rows, turns=turns)
    assert (found.reordered, found.queries) == (True, [])
    assert [str(tile) for tile in found.tiles] == seen_as
    assert sorted(seen_as) == sorted(name for row in rows for name in names_in(row) if name)


def test_a_real_set_in_another_order_is_learnt_under_its_own_names(reader, shared):
    photo = run_sync(reader.open((shared / "photos/unseen/green-mat-006.jpg").read_bytes()))
    found = run_sync(match_lesson(reader, run_sync(reader.look(photo))))
    from_the_top = ("1234765z", "123456789p", "123456789s", "123456789m")
    rows = [centres(np.array([found.boxes[it] for it in names_in(row)])) for row in from_the_top]
    assert all((np.diff(row[:, 0]) > 0).all() for row in rows)
    assert (np.diff([row[:, 1].mean() for row in rows]) > 0).all()
    assert (len(found.tiles), found.queries) == (34, [])


@pytest.mark.parametrize(
    "rows",
    [
        ["111222333s", "456456456p", "778899123m"],
        ["123456789s", "123456789p", "1234567z 12f"],
        ["123456789s", "123456789s", "123456789m"],
        ["123456789p", "1234567z . ."],
    ],
)
def test_rows_that_are_no_set_cannot_be_accepted(ask, rows):
    with pytest.raises(RefusedError, match="another order, so nothing was learnt"):
        lesson(ask, jpeg(*rows), sure=True)
    assert ask("tile_sets.listed")["sets"] == []


@pytest.mark.parametrize(
    ("flowers", "taught"),
    [("12f . 45678f", "1245678"), ("1234f . 5678f", "12345678"), ("23f . . . 57f . .", "2357")],
)
def test_a_gap_in_the_flower_row_does_not_void_the_lesson(reader, flowers, taught):
    found, _ = names_as_taught(reader, flowers, "1234567z . .")
    assert found.tiles == names_in(f"1234567z {taught}f")
    assert (found.reordered, found.queries) == (False, [])


def test_a_misplaced_tile_is_noticed_and_nothing_is_learnt(ask):
    result = lesson(ask, jpeg(*ODD_SET))
    assert result["queries"][0] == "The tile in the place of 2 Balls looks like 3 Balls."
    read = ask("photos.read", attachment=jpeg(*ODD_SET), purpose="tiles")["tiles"]
    boxes = {tile["tile"]: tile["box"] for tile in read}
    assert abs(np.array(result["places"]) - [boxes["3p"], boxes["2p"]]).max() <= 1
    assert ask("tile_sets.listed")["sets"] == []


def test_teaching_overrules_the_model_for_that_set_only_until_it_is_taught_again(ask):
    photo = jpeg("456m 2279p")
    lesson(ask, jpeg(*ODD_SET), sure=True)
    assert (hand(ask, photo, tile_set="Ours"), hand(ask, photo)) == ("456m 3379p", "456m 2279p")
    lesson(ask, jpeg(*SUITS, tile_pixels=66))
    assert hand(ask, photo, tile_set="Ours") == "456m 2279p"


def test_taught_tiles_with_one_picture_are_told_apart_by_their_numerals():
    sticks = np.array([CLASSES.index("6s"), CLASSES.index("9s")])
    pictures, numerals = np.eye(4)[[0, 0]], np.eye(4)[[1, 2]]
    scores = np.zeros((2, len(CLASSES) - 1))
    scores[:, sticks[0]] = 5  # the classifier takes both for 6 Sticks
    swayed = Examples(sticks, pictures, numerals).sway(scores, pictures, numerals)
    assert swayed.argmax(axis=1).tolist() == sticks.tolist()


@pytest.mark.parametrize(("others_likeness", "first_is"), [(0.95, "2m"), (0.7, "1m")])
def test_an_example_overrules_the_model_only_in_a_photo_of_its_set(others_likeness, first_is):
    examples = Examples(np.array([1, 0, 2, 3]), np.eye(5)[:4], np.zeros((4, 1)))
    likeness = np.array([0.92, *[others_likeness] * 3])
    embeddings = np.column_stack([np.diag(likeness), np.sqrt(1 - likeness**2)])
    scores = 6 * np.eye(len(CLASSES) - 1)[[0, 0, 2, 3]]
    assert CLASSES[examples.sway(scores, embeddings, np.zeros((4, 1)))[0].argmax()] == first_is


@pytest.fixture
def taught(ask, host):
    host.files.write(
        "tile-sets/copy (2).json", RELEASED_SET.read_bytes().replace(b"Lola's tiles", b"Ours")
    )


def test_a_confirmed_correction_is_learnt_said_and_undone(ask, taught):
    learnt = learn(ask, "8p")
    assert learnt["says"] == '"Ours" learnt 8 Balls.'
    assert hand(ask, ROW, tile_set="Ours") == "456m 289p"
    ask("tile_sets.unlearn", name="Ours", undo=learnt["undo"])
    assert hand(ask, ROW, tile_set="Ours") == "456m 279p"
    assert ask("tile_sets.listed")["sets"] == [{"name": "Ours", "tiles": 2}]


def test_a_tile_corrected_from_another_seat_is_known_from_the_front(ask, taught):
    slanted = encoded(from_a_seat(picture("456m 279p"), "corner"))
    tiles = ask("photos.read", attachment=slanted, purpose="tiles")["tiles"]
    corrected = [{"box": it["box"], "tile": "8p"} for it in tiles if it["tile"] == "7p"]
    ask("tile_sets.learn", name="Ours", tiles=corrected, attachment=slanted)
    assert hand(ask, ROW, tile_set="Ours") == "456m 289p"


def test_changing_a_tile_back_unteaches_it(ask, taught):
    learn(ask, "8p")
    learn(ask, "7p")
    assert hand(ask, ROW, tile_set="Ours") == "456m 279p"


def test_a_forgotten_set_stays_forgotten_until_the_host_brings_it_back(ask, taught):
    assert ask("tile_sets.forget", name="Ours")["sets"] == []
    assert learn(ask, "8p") == {"learnt": [], "says": None, "undo": None}
    with pytest.raises(RefusedError, match="no taught tile set"):
        hand(ask, ROW, tile_set="Ours")
    (forgotten,) = ask("tile_sets.put_away")["items"]
    with pytest.raises(RefusedError, match="Only the host"):
        ask("tile_sets.bring_back", id=forgotten["id"], is_host=False)
    assert ask("tile_sets.bring_back", id=forgotten["id"])["sets"] == [{"name": "Ours", "tiles": 2}]


def test_an_outline_outside_the_photo_is_refused(ask, taught):
    tiles = [{"box": [1390, 0, 1490, 90], "tile": "1m"}]
    with pytest.raises(RefusedError, match="does not lie within"):
        ask("tile_sets.learn", name="Ours", tiles=tiles, attachment=ROW)


@pytest.mark.parametrize(
    ("change", "says"),
    [
        ({"format": 2}, "newer companion"),
        ({"pictures": [{"tile": "0x", "jpeg": ""}]}, "damaged"),
        ({"pictures": [{"tile": "1m", "jpeg": "AAAA"}]}, "damaged"),
        ({"pictures": None}, "damaged"),
    ],
)
def test_a_set_that_cannot_be_used_says_why(ask, host, change, says):
    saved = json.loads(RELEASED_SET.read_bytes()) | change
    host.files.write(f"tile-sets/{RELEASED_SET.name}", json.dumps(saved).encode())
    with pytest.raises(RefusedError, match=says):
        hand(ask, ROW, tile_set="Lola's tiles")


def test_a_set_saved_again_by_an_editor_reads_the_same(ask, host):
    text = json.dumps(json.loads(RELEASED_SET.read_bytes()), indent=2).replace("\n", "\r\n")
    host.files.write("tile-sets/LOLA.JSON", text.encode("utf-8-sig"))
    assert hand(ask, ROW, tile_set="lola's tiles") == "456m 279p"
