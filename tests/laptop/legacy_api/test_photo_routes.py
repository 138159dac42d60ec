"""The first release's photo routes keep their fields and meanings."""

import io

from tests.vision.support import jpeg

SUITS = jpeg("123456789s", "123456789p", "123456789m")
ROW = jpeg("456m 279p 11z")


def post(client, route, photo, **fields):
    return client.post(f"/api/{route}", data={"photo": (io.BytesIO(photo), "a.jpg"), **fields}).json


def test_a_reading(client):
    reading = post(client, "read", ROW)
    assert list(reading) == ["photo", "tiles", "hand", "warnings", "questions", "size"]
    fields = ["tile", "box", "confidence", "doubtful", "role", "runners_up", "meld"]
    assert list(reading["tiles"][0]) == fields
    assert (reading["hand"], reading["tiles"][-1]["role"]) == ("456m 279p 11z", "flower")
    assert post(client, "read", ROW, rules="hong-kong")["tiles"][-1]["role"] == "hand"


def test_a_lesson_a_correction_and_forgetting(client):
    assert len(post(client, "tile-sets/lesson", SUITS, name="Ours")["taught"]) == 27
    listed = client.get("/api/tile-sets").json
    assert listed["sets"] == [{"name": "Ours", "tiles": 27}]
    assert [list(map(len, rows)) for rows in listed["lessons"]] == [[9, 9, 9], [7, 8]]
    box = ",".join(map(str, post(client, "read", ROW)["tiles"][4]["box"]))

    def correct(name, tile):
        return post(client, "tile-sets/correction", ROW, name=name, tile=tile, box=box)

    assert [correct("Theirs", tile) for tile in ("8p", "6p")][1] == {"taught": ["6p"]}
    assert post(client, "read", ROW, tile_set="Theirs")["hand"] == "456m 269p 11z"
    client.post("/api/tile-sets/forget", json={"name": "Ours"})
    assert correct("Ours", "8p") == {"taught": []}
    assert "no taught tile set" in post(client, "read", ROW, tile_set="Ours")["error"]
