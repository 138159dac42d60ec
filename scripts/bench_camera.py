"""The live camera at 1080p and 15 frames a second: speed, idle cost, memory, smallest tile."""

import argparse
import tempfile
import time
from collections.abc import Iterable, Iterator
from itertools import cycle, islice
from pathlib import Path

import cv2
import numpy as np

from companion.camera.areas import Mat
from companion.camera.source import file_frames
from companion.camera.watcher import Watcher
from companion.coroutines import run_sync
from companion.laptop.imaging.models import open_ports
from companion.training.data.corpus import load_photos
from companion.training.measures.accuracy import compare, table_row
from companion.training.synthetic import video_clips
from companion.vision.image.boxes import Image, extents
from companion.vision.pipeline import Reader
from companion.vision.ports import Photo

MAT = Mat(video_clips.AREAS)
ROW = [f"{number}{suit}" for suit in "mp" for number in range(2, 9)]
SCENES = [
    video_clips.four_seats({seat: [ROW, ["1s"] * 3], seat - 1: [["1z", "5z"]]})
    for seat in (1, 2, 3)
]


def watch(reader: Reader, frames: Iterable[Image]) -> Iterator[tuple[float, int]]:
    """For each frame: the processor time spent on recognition, and the readings published."""
    watchers = {name: Watcher(reader) for name in MAT.areas}
    for number, frame in enumerate(frames):
        start = time.process_time()
        said = [
            one.feed(MAT.view(name, frame), number / video_clips.RATE)
            for name, one in watchers.items()
        ]
        yield time.process_time() - start, sum(bool(reading) for reading in said)


def play() -> Iterator[Image]:
    for scene in SCENES:
        yield from video_clips.still(scene, 4)
        yield from video_clips.arm_over(video_clips.still(scene, 1))


def resident_megabytes() -> int:
    return int(Path("/proc/self/statm").read_text().split()[1]) * 4096 // 10**6


def smallest_tile(reader: Reader, corpus: Path) -> None:
    photos = [p for p in load_photos(corpus, "unseen") if p.scene in ("green-mat", "red-cloth")]
    for width in (12, 16, 20, 24, 28, 32):
        results = []
        for photo in photos:
            scale = width / float(
                np.median(extents(photo.boxes[~np.array(photo.discards)]).min(axis=1))
            )
            small = cv2.resize(
                photo.pixels(), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA
            )
            reading = run_sync(reader.read(Photo.of(next(video_clips.still(small, 1)))))
            results.append(compare(photo, reading.as_json()))
        print(table_row(f"tiles {width} px wide", results))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--corpus", type=Path, default=Path("../shared"))
    corpus, reader = parser.parse_args().corpus, Reader(open_ports())
    with tempfile.TemporaryDirectory() as folder:
        clip, start = video_clips.save(Path(folder, "play.avi"), play()), time.perf_counter()
        results = list(watch(reader, (frame.image for frame in file_frames(str(clip)))))
        taken = time.perf_counter() - start
        print(
            f"{len(results) / video_clips.RATE:.0f} s of play, decoded and watched in {taken:.1f} s"
        )
    calm = list(video_clips.still(SCENES[0], 1))
    spent = [seconds for seconds, _ in watch(reader, islice(cycle(calm), 65 * video_clips.RATE))]
    print(f"a still scene: {sum(spent[5 * video_clips.RATE :]) / 60:.1%} of one core")
    changing = [frame for scene in SCENES for frame in list(video_clips.still(scene, 1 / 3)) * 40]
    published = 0
    for number, (_, readings) in enumerate(watch(reader, islice(cycle(changing), 10_000)), 1):
        published += readings
        if number in (1000, 5000, 10_000):
            print(f"after {number} frames and {published} readings: {resident_megabytes()} MB")
    smallest_tile(reader, corpus)


if __name__ == "__main__":
    main()
