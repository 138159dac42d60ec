import contextlib
import io

import cv2
import numpy as np
import pytest

from companion.server.app import create_app
from companion.server.home import Home
from companion.training import clips
from tests.live.stream import Stream, eventually
from tests.support import NAMES, SAMPLE, SAMPLE_HAND, names_in, win

HAND = [names_in("456m 234678p 45699s"), names_in("123m")]
GARDEN = [names_in("1112233z"), names_in("446677z")]


class Room:
    def __init__(self, home):
        self.client = create_app(home).test_client()
        self.host = {"X-Host-Key": home.host_key}
        self.token = self.start_table()
        self.table = f"/api/tables/{self.token}"
        areas = {"table": self.token, "areas": clips.AREAS}
        assert self.client.post("/api/camera", json=areas).status_code == 403
        assert self.client.post("/api/camera", json=areas, headers=self.host).status_code == 200

    def start_table(self):
        return self.client.post("/api/tables", json={"rules": "handbook", "players": NAMES}).json[
            "token"
        ]

    def post(self, event):
        return self.client.post(
            f"{self.table}/entries", json={"id": event["event"], "events": [event]}
        )

    @property
    def camera(self):
        return self.client.get(self.table).json["camera"]

    @property
    def hands(self):
        return {hand["seat"]: hand["reading"]["hand"] for hand in self.camera["hands"]}

    @property
    def due(self):
        return [(one["seat"], one["count"]) for one in self.camera["gardens"] if one["collect"]]


@pytest.fixture
def room(tmp_path, reader):
    with contextlib.ExitStack() as stack:
        yield lambda source: Room(
            stack.enter_context(contextlib.closing(Home(tmp_path / "data", reader, str(source))))
        )


def test_four_seats_are_proposed_and_nothing_moves_until_confirmed(room, tmp_path):
    scene = clips.four_seats({0: HAND, 1: GARDEN, 3: HAND})
    it = room(clips.save(tmp_path / "table.avi", clips.still(scene, 3)))
    eventually(lambda: "ended" in it.camera["trouble"])
    assert it.hands == dict.fromkeys((0, 3), "[123m] 456m 234678p 45699s")
    assert it.due == [(1, 13)]
    assert it.client.get(it.table).json["revision"] == 1
    it.post({"event": "flowers", "seat": 1, "count": 13})
    assert it.due == []
    it.post(win())
    assert (it.hands, it.due) == ({}, [])
    stored = {file.suffix for file in (tmp_path / "data").rglob("*")}
    assert stored <= {"", ".json", ".jsonl", ".sqlite3"}


def test_a_stream_that_drops_and_returns_never_stops_the_table(room):
    with Stream() as stream:
        it = room(stream.url)
        eventually(lambda: "missing" in it.camera["trouble"])
        stream.show(clips.four_seats({0: HAND}))
        eventually(lambda: list(it.hands) == [0])
        stream.show(None)
        eventually(lambda: "lost" in it.camera["trouble"])
        assert it.hands == {}
        assert it.post({"event": "kong", "seat": 1}).json["revision"] == 2
        photo = {"photo": (io.BytesIO(SAMPLE.read_bytes()), "a.jpg")}
        assert it.client.post("/api/read", data=photo).json["hand"] == SAMPLE_HAND
        stream.show(clips.four_seats({2: HAND}))
        eventually(lambda: list(it.hands) == [2])
        assert it.camera["trouble"] == ""


def test_the_display_shows_only_the_marked_areas_to_only_its_table(room):
    scene = clips.four_seats({0: HAND})
    scene[500:560, 470:560] = 255  # a rack, between the areas
    with Stream() as stream:
        stream.show(scene)
        it = room(stream.url)
        eventually(lambda: it.hands)
        jpeg = it.client.get(f"{it.table}/live.jpg").data
        assert it.client.get(f"/api/tables/{it.start_table()}/live.jpg").status_code == 404
        assert it.client.get("/api/camera/frame.jpg").status_code == 403
        assert it.client.get("/api/camera", headers=it.host).json["warning"] == ""
    shown = cv2.resize(cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), clips.SIZE)
    assert shown[500:560, 470:560].max() < 100 < shown[900:1050, 600:1300].max()


def test_set_up_warns_when_tiles_are_too_small(room):
    with Stream() as stream:
        stream.show(clips.from_above(clips.laid(HAND), 16, (640, 360)))
        it = room(stream.url)
        eventually(lambda: not it.camera["trouble"])
        assert "Lower the camera" in it.client.get("/api/camera", headers=it.host).json["warning"]
