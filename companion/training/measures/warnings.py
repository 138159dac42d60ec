"""Measures what each warning catches, and how often it troubles a player for nothing."""

from collections.abc import Callable, Iterator

import cv2

from companion.coroutines import run_sync
from companion.training.data.corpus import LabelledPhoto
from companion.training.measures import seats
from companion.training.measures.accuracy import Result, compare
from companion.training.measures.harness import Bench
from companion.vision.image.boxes import Image
from companion.vision.ports import Photo


def _cut(image: Image, labelled: LabelledPhoto) -> Image:
    """Cuts off the left of the picture, through the player's first tile."""
    own = labelled.boxes[[not discard for discard in labelled.discards]]
    left, _, right, _ = own[own[:, 0].argmin()]
    return image[:, round(0.35 * left + 0.65 * right) :].copy()


# The corpus has few poor photos, so good ones are spoilt.
SPOILERS: dict[str, Callable[[Image, LabelledPhoto], Image]] = {
    "blurred": lambda image, _: cv2.GaussianBlur(image, (0, 0), 3),
    "dark": lambda image, _: image // 16,
    "far": lambda image, _: cv2.resize(image, None, fx=0.3, fy=0.3, interpolation=cv2.INTER_AREA),
    "cut": _cut,
}


def spoilt(bench: Bench) -> Iterator[Result]:
    for labelled in seats.flat_hands(bench):
        for spoil in SPOILERS.values():
            photo = Photo.of(spoil(labelled.pixels(), labelled))
            yield compare(labelled, run_sync(bench.reader.read(photo, True)).as_json())


def report(bench: Bench, others: list[Result]) -> None:
    """Prints each flag's catches and false alarms, on `others` and on spoilt photos."""
    poor = list(spoilt(bench))
    wrong = [result for result in others + poor if not result.exact]
    exact = [result for result in others if result.exact]
    print(f"| Flag | On {len(wrong)} wrong readings | As the only flag | On {len(exact)} exact |")
    print("|---|---|---|---|")
    for flag in sorted({flag for result in others + poor for flag in result.flags}):
        caught = [result for result in wrong if flag in result.flags]
        alone = sum(len(result.flags) == 1 for result in caught)
        print(f"| {flag} | {len(caught)} | {alone} | {sum(flag in it.flags for it in exact)} |")
    silent = sum(not (result.exact or result.flagged) for result in poor)
    print(f"spoilt photos wrong and unflagged: {silent} of {len(poor)}")
