import json
import threading
import time
from itertools import chain

import cv2
import pytest

from companion.camera.source import frames
from companion.camera.watcher import Watcher
from companion.training.data.corpus import load_photos
from companion.training.measures.accuracy import compare
from companion.training.synthetic import video_clips
from tests.camera.stream import Stream
from tests.support import names_in, run

HANDS = ["123456m 234678p 45699s", "111999m 555p 12378922s", "123456m 234678p 45599s"]


def picture(hand):
    return video_clips.from_above(video_clips.laid([names_in(hand)]), 50, (960, 400))


def three_hands(pictures):
    """Each lies still, has an arm pass over it, lies still again, and is swept away."""
    for seed, image in enumerate(pictures):
        yield from video_clips.still(image, 2.2, seed)
        yield from video_clips.arm_over(video_clips.still(image, 1, seed))
        yield from video_clips.still(image, 1.6, seed)
        yield from video_clips.arm_over(video_clips.still(image, 0.4, seed))


def watched(file):
    done = run("watch", file, "--json")
    assert done.returncode == 0, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_three_rendered_hands_give_three_readings_each_within_two_seconds(tmp_path):
    clip = video_clips.save(tmp_path / "hands.avi", three_hands(map(picture, HANDS)))
    readings = watched(clip)
    assert [sorted(names_in(r["hand"])) for r in readings] == [sorted(names_in(h)) for h in HANDS]
    assert all(0 <= r["frame"] / video_clips.RATE - 5.2 * i <= 2 for i, r in enumerate(readings))
    assert watched(clip) == readings


def test_three_real_photos_give_three_readings(tmp_path, shared):
    wanted = ("green-mat-011", "red-cloth-004", "green-mat-025")
    photos = [photo for photo in load_photos(shared, "unseen") if photo.path.stem in wanted]
    pictures = [cv2.resize(photo.pixels(), (960, 960)) for photo in photos]
    readings = watched(video_clips.save(tmp_path / "real.avi", three_hands(pictures)))
    assert [compare(*pair).exact for pair in zip(photos, readings, strict=True)] == [True] * 3


def feed(watcher, frames):
    published = (
        watcher.feed(frame, number / video_clips.RATE) for number, frame in enumerate(frames)
    )
    return [reading for reading in published if reading]


def test_a_still_scene_is_hardly_looked_at(reader, monkeypatch):
    looks, look = [], type(reader).look
    monkeypatch.setattr(type(reader), "look", lambda *given: looks.append(1) or look(*given))
    assert len(feed(Watcher(reader), video_clips.still(picture(HANDS[0]), 20))) == 1
    assert len(looks) <= 5


def test_a_hand_resting_on_the_tiles_is_no_news_but_one_changed_tile_is(reader):
    first, changed = picture(HANDS[0]), picture(HANDS[2])
    covered = cv2.circle(first.copy(), (200, 220), 110, (110, 145, 195), -1)
    frames = chain(*(video_clips.still(image, 2) for image in (first, covered, first, changed)))
    assert [len(reading.own) for reading in feed(Watcher(reader), frames)] == [17, 17]


def test_fidgeting_at_the_edge_does_not_hold_up_a_reading(reader):
    frames = enumerate(video_clips.still(picture(HANDS[0]), 2))
    busy = (
        cv2.circle(frame, (30 * number, 30), 25, (110, 145, 195), -1) for number, frame in frames
    )
    assert len(feed(Watcher(reader), busy)) == 1


@pytest.mark.parametrize(
    ("source", "says"),
    [("absent.mp4", "no video file"), (__file__, "not a video")],
    ids=["absent", "text"],
)
def test_a_file_that_is_no_video_says_so(source, says):
    done = run("watch", source)
    assert (done.returncode, says in done.stderr) == (2, True)


def test_a_slow_reader_hears_of_a_lost_camera_after_its_last_frame():
    heard, stop = [], threading.Event()

    def report(trouble):
        heard.append(str(trouble))
        stop.set()

    with Stream() as stream:
        stream.show(video_clips.four_seats({}))
        for frame in frames(stream.url, report, stop):
            stream.show(None)
            time.sleep(0.5)  # the camera goes while this frame is being read
            heard.append(frame.number)
    assert "was lost" in heard[-1]
