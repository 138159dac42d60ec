"""Measures what a second viewfinder frame earns, on frames simulated from the real hand photos."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import cv2
import numpy as np

from companion.coroutines import run_sync
from companion.training.data.corpus import load_photos, load_strangers, read_image
from companion.training.measures.accuracy import HAND_SCENES, Result, compare, compare_stranger
from companion.training.measures.harness import Bench
from companion.training.synthetic.random_draws import Rng
from companion.vision.image.boxes import Image
from companion.vision.ports import Photo
from companion.vision.several_looks import combine, is_worth_another_look

SEED, ROUNDS = 2026, 2
LONGEST_SIDE = 1280
SHAKE = 0.008  # how far each corner of a frame strays, as a share of its side
MOST_SMEAR = 0.004  # the longest motion blur, likewise
NOISE = 6  # of 255

Judge = Callable[[dict[str, Any]], Result]


def hand_held_frame(rng: Rng, image: Image) -> Image:
    """The photo as one frame of a hand-held phone's video: shaken, smeared and noisy."""
    height, width = image.shape[:2]
    side = max(height, width)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    strayed = corners + rng.normal(0, SHAKE * side, (4, 2)).astype(np.float32)
    warp = cv2.getPerspectiveTransform(corners, strayed)
    frame = cv2.warpPerspective(image, warp, (width, height), borderMode=cv2.BORDER_REPLICATE)
    smear = np.zeros((11, 11), np.float32)
    dx, dy = np.round(rng.uniform(-0.5, 0.5, 2) * MOST_SMEAR * side).astype(int).tolist()
    cv2.line(smear, (5 - dx, 5 - dy), (5 + dx, 5 + dy), (1,))
    frame = cv2.filter2D(frame, -1, smear / smear.sum())
    noisy = frame + NOISE * rng.standard_normal(frame.shape, np.float32)
    return np.asarray(noisy.clip(0, 255).astype(np.uint8))


def _hands(bench: Bench) -> Iterator[tuple[Image, Judge]]:
    for photo in load_photos(bench.corpus, "unseen"):
        if photo.scene in HAND_SCENES:
            yield photo.pixels(), partial(compare, photo)
    for stranger in load_strangers(bench.corpus):
        if stranger.is_hand:
            image = read_image(stranger.path)
            scale = min(1, LONGEST_SIDE / max(image.shape))
            image = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
            yield image, partial(compare_stranger, stranger)


def _row(title: str, results: list[Result]) -> str:
    exact = sum(it.exact for it in results)
    needless = sum(it.exact and it.flagged for it in results)
    silent = sum(not it.exact and not it.flagged for it in results)
    return f"| {title} | {exact}/{len(results)} | {needless} | {silent} |"


def report(bench: Bench) -> None:
    one, two, looked_again = [], [], 0
    for number, (image, judge) in enumerate(_hands(bench)):
        for turn in range(ROUNDS):
            rng = np.random.default_rng([SEED, number, turn])
            result = run_sync(bench.reader.read(Photo.of(hand_held_frame(rng, image))))
            one.append(judge(result.as_json()))
            if is_worth_another_look(result):
                second = run_sync(bench.reader.read(Photo.of(hand_held_frame(rng, image))))
                result = combine(result, second).result
                looked_again += 1
            two.append(judge(result.as_json()))
    print("| Frames | Exact | Exact, flagged | Wrong, unflagged |\n|---|---|---|---|")
    print(_row("One", one))
    print(_row(f"A second where in doubt ({looked_again} times)", two))
