import io

import pytest

from companion.training.clips import from_above, laid
from companion.vision.draw import encoded
from tests.support import names_in

SUITS = ["123456789s", "123456789p", "123456789m"]
# A set whose 2 and 3 Balls are drawn the other way round: only teaching could read it.
ODD_SET = [row.replace("123456789p", "132456789p") for row in SUITS]


def photo(rows, flip=False):
    image = from_above(laid([names_in(row) for row in rows]), 80, (1100, 750))
    return io.BytesIO(encoded(image[::-1, ::-1].copy() if flip else image)), "a.jpg"


def lesson(client, picture, **more):
    return client.post(
        "/api/tile-sets/lesson", data={"name": "Ours", "photo": picture, **more}
    ).json


def read(client, row, **more):
    return client.post("/api/read", data={"photo": photo([row]), **more}).json


@pytest.mark.parametrize("flip", [False, True])
def test_two_photos_teach_all_42_and_the_set_can_be_forgotten(client, flip):
    assert len(lesson(client, photo(SUITS, flip))["taught"]) == 27
    assert len(lesson(client, photo(["12345678f", "1234567z ."], flip))["taught"]) == 15
    assert client.get("/api/tile-sets").json["sets"] == [{"name": "Ours", "tiles": 42}]
    assert read(client, "456m 2349p", tile_set="ours")["hand"] == "456m 2349p"
    assert client.post("/api/tile-sets/forget", json={"name": "Ours"}).json["sets"] == []
    assert "no taught tile set" in read(client, "456m", tile_set="Ours")["error"]


def test_a_misplaced_tile_is_noticed_and_nothing_is_learnt(client):
    answer = lesson(client, photo(ODD_SET))
    assert "The tile in the place of 2 Balls looks like 3 Balls." in answer["queries"]
    assert client.get("/api/tile-sets").json["sets"] == []


def test_a_short_row_is_counted(client):
    assert "rows of 9, 9, 8" in lesson(client, photo(["12345678s", *SUITS[1:]]))["error"]


def test_teaching_overrules_the_model_for_that_set_only(client):
    lesson(client, photo(ODD_SET), sure="yes")
    assert read(client, "456m 2279p", tile_set="Ours")["hand"] == "456m 3379p"
    assert read(client, "456m 2279p")["hand"] == "456m 2279p"


def test_a_correction_teaches_and_can_itself_be_corrected(client):
    box = next(seen["box"] for seen in read(client, "456m 279p")["tiles"] if seen["tile"] == "7p")
    for name in ("8p", "6p"):
        fields = {"name": "Ours", "tile": name, "box": ",".join(map(str, box))}
        client.post("/api/tile-sets/correction", data={"photo": photo(["456m 279p"]), **fields})
    assert read(client, "456m 279p", tile_set="Ours")["hand"] == "456m 269p"
