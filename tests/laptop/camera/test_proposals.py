import contextlib
import io

import cv2
import numpy as np
import pytest

from companion.laptop.camera.previous_hand import PreviousHandTiles
from companion.training.synthetic import video_clips
from tests.camera.stream import Stream, eventually
from tests.laptop.support import opened
from tests.support import NAMES, SAMPLE, SAMPLE_HAND, names_in, win

HAND = [names_in("456m 234678p 45699s"), names_in("123m")]
GARDEN = [names_in("1112233z"), names_in("446677z")]


class Room:
    def __init__(self, laptop, rules):
        self.rules = rules
        self.laptop, self.client, self.ask = laptop, laptop.client, laptop.ask
        self.host = {"X-Host-Key": laptop.host_key}
        self.token = self.start_table()
        self.table = f"/api/tables/{self.token}"
        areas = {"table": self.token, "areas": video_clips.AREAS}
        assert self.client.post("/api/camera", json=areas).status_code == 403
        assert self.client.post("/api/camera", json=areas, headers=self.host).status_code == 200

    def start_table(self):
        return self.client.post("/api/tables", json={"rules": self.rules, "players": NAMES}).json[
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
def room(tmp_path):
    with contextlib.ExitStack() as stack:

        def open_room(source, rules="handbook"):
            laptop = stack.enter_context(opened(tmp_path / "data"))
            laptop.start_reading(str(source))
            return Room(laptop, rules)

        yield open_room


def test_four_seats_are_proposed_and_nothing_moves_until_confirmed(room, tmp_path):
    scene = video_clips.four_seats({0: HAND, 1: GARDEN, 3: HAND})
    it = room(video_clips.save(tmp_path / "table.avi", video_clips.still(scene, 3)))
    eventually(lambda: "ended" in it.camera["trouble"])
    assert it.hands == dict.fromkeys((0, 3), "[123m] 456m 234678p 45699s")
    assert it.due == [(1, 13)]
    proposals = it.ask("camera.proposals", token=it.token, is_host=False, language="fil")
    assert [hand["reading"]["hand"] for hand in proposals["hands"]] == list(it.hands.values())
    assert {"seat": 1, "count": 13, "collect": True, "id": "1 flowers 13"} in proposals["gardens"]
    assert proposals["trouble"] == "Tapos na ang video."
    assert not it.ask("camera.proposals", token=it.start_table())["here"]
    assert it.client.get(it.table).json["revision"] == 1
    it.post({"event": "flowers", "seat": 1, "count": 13})
    assert it.due == []
    it.post(win())
    assert (it.hands, it.due) == ({}, [])
    stored = {file.suffix for file in (tmp_path / "data").rglob("*")}
    assert stored <= {"", ".json", ".jsonl", ".sqlite3"}


def test_a_dismissed_proposal_is_gone_for_every_phone_and_hides_no_other(room, tmp_path):
    scene = video_clips.four_seats({0: HAND, 1: GARDEN, 3: HAND})
    it = room(video_clips.save(tmp_path / "table.avi", video_clips.still(scene, 3)))
    eventually(lambda: "ended" in it.camera["trouble"])
    proposed = it.ask("camera.proposals", token=it.token)
    hand, garden = proposed["hands"][0], next(one for one in proposed["gardens"] if one["collect"])
    it.ask("camera.dismiss", token=it.start_table(), id=hand["id"])  # another table's phone
    assert list(it.hands) == [0, 3]
    it.ask("camera.dismiss", token=it.token, id=hand["id"], is_host=False)
    assert (list(it.hands), it.due) == ([3], [(1, 13)])
    it.ask("camera.dismiss", token=it.token, id=garden["id"])
    it.ask("camera.dismiss", token=it.token, id=hand["id"], dismissed=False)
    assert (list(it.hands), it.due) == ([0, 3], [])


def test_at_a_visayan_table_honours_are_sets_and_never_a_garden(room, tmp_path):
    both_sets = [names_in("123456m 234p 99s"), names_in("567z . 1234z")]
    scene = video_clips.four_seats({0: both_sets, 1: GARDEN})
    it = room(video_clips.save(tmp_path / "table.avi", video_clips.still(scene, 2)), "visayan")
    eventually(lambda: "ended" in it.camera["trouble"])
    assert it.hands == {0: "(567z) (1234z) 123456m 234p 99s"}
    assert {(garden["count"], garden["collect"]) for garden in it.camera["gardens"]} == {(0, False)}


def test_a_stream_that_drops_and_returns_never_stops_the_table(room):
    with Stream() as stream:
        it = room(stream.url)
        eventually(lambda: "missing" in it.camera["trouble"])
        stream.show(video_clips.four_seats({0: HAND}))
        eventually(lambda: list(it.hands) == [0])
        stream.show(None)
        eventually(lambda: "lost" in it.camera["trouble"])
        assert it.hands == {}
        assert it.post({"event": "kong", "seat": 1}).json["revision"] == 2
        photo = {"photo": (io.BytesIO(SAMPLE.read_bytes()), "a.jpg")}
        assert it.client.post("/api/read", data=photo).json["hand"] == SAMPLE_HAND
        stream.show(video_clips.four_seats({2: HAND}))
        eventually(lambda: list(it.hands) == [2])
        assert it.camera["trouble"] == ""


def test_the_display_shows_only_the_marked_areas_to_only_its_table(room):
    scene = video_clips.four_seats({0: HAND})
    scene[500:560, 470:560] = 255  # a rack, between the areas
    with Stream() as stream:
        stream.show(scene)
        it = room(stream.url)
        eventually(lambda: it.hands)
        jpeg = it.client.get(f"{it.table}/live.jpg").data
        assert it.client.get(f"/api/tables/{it.start_table()}/live.jpg").status_code == 404
        assert it.client.get("/api/camera/frame.jpg").status_code == 403
        assert it.client.get("/api/camera", headers=it.host).json["warning"] == ""
    shown = cv2.resize(
        cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR), video_clips.SIZE
    )
    assert shown[500:560, 470:560].max() < 100 < shown[900:1050, 600:1300].max()


def test_set_up_warns_when_tiles_are_too_small(room):
    with Stream() as stream:
        stream.show(video_clips.from_above(video_clips.laid(HAND), 16, (640, 360)))
        it = room(stream.url)
        eventually(lambda: not it.camera["trouble"])
        assert "Lower the camera" in it.client.get("/api/camera", headers=it.host).json["warning"]
        view = it.ask("camera.look")
    assert (view["enough"], view["areas"].keys()) == (False, video_clips.AREAS.keys())
    assert view["picture"].startswith("data:image/jpeg;base64,/9j/")


def test_last_hands_flowers_are_not_proposed_again_until_the_mat_is_cleared(room):
    with Stream() as stream:
        stream.show(video_clips.four_seats({1: GARDEN}))
        it = room(stream.url)

        def seen():  # straight from the camera, since no phone need be looking
            return len(it.laptop.camera.camera.readings()["1"].tiles)

        eventually(lambda: it.due == [(1, 13)])
        it.post({"event": "flowers", "seat": 1, "count": 13})
        it.post(win())
        one_more = [GARDEN[0], GARDEN[1] + names_in("5z")]
        stream.show(video_clips.four_seats({1: one_more}))  # a new reading of them
        eventually(lambda: seen() == 14)
        assert it.camera["gardens"] == []
        stream.show(video_clips.four_seats({}))
        eventually(lambda: seen() == 0)
        stream.show(video_clips.four_seats({1: GARDEN}))
        eventually(lambda: seen() == 13)
        assert it.due == [(1, 13)]


def test_leftovers_pushed_to_another_side_or_half_covered_are_still_leftovers():
    leftovers = PreviousHandTiles(hand=1, just_begun=True)
    leftovers.record("0", 2, hand=1)
    leftovers.record("1", 13, hand=1)
    assert (leftovers.remain(1), leftovers.remain(2)) == (False, True)
    leftovers.record("1", 6, hand=2)
    leftovers.record("0", 13, hand=2)
    leftovers.record("1", 0, hand=2)
    assert leftovers.remain(2)
    leftovers.record("0", 3, hand=2)
    assert not leftovers.remain(2)


def test_undoing_the_win_puts_its_tiles_back_in_play():
    leftovers = PreviousHandTiles(hand=1, just_begun=True)
    leftovers.record("1", 13, hand=1)
    assert [leftovers.remain(hand) for hand in (2, 1, 2)] == [True, False, True]


@pytest.mark.parametrize("just_begun", [True, False])
def test_after_a_restart_between_hands_a_garden_is_the_last_hands(just_begun):
    leftovers = PreviousHandTiles(hand=5, just_begun=just_begun)
    leftovers.record("1", 13, hand=5)
    assert leftovers.remain(5) == just_begun


def test_with_no_camera_a_table_is_told_so(laptop):
    assert not laptop.ask("camera.proposals", token="any")["here"]
    answer = laptop.client.get("/api/camera", headers={"X-Host-Key": laptop.host_key})
    assert (answer.status_code, "--camera 0" in answer.json["error"]) == (404, True)
