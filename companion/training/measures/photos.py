"""Measures accuracy on the real photos that were never trained on."""

from collections.abc import Collection
from itertools import pairwise
from pathlib import Path

from companion.coroutines import run_sync
from companion.training.data.corpus import load_photos, load_strangers
from companion.training.measures.accuracy import (
    HAND_SCENES,
    HEADING,
    REAL_HANDS,
    Result,
    compare,
    compare_stranger,
    kind,
    table_row,
)
from companion.training.measures.harness import Bench, matched
from companion.vision.ports import Photo
from companion.vision.result import PhotoResult

CONFIDENCE_BANDS = (0, 0.7, 0.9, 0.98, 1.01)


def _read(bench: Bench, path: Path, honours_play: bool) -> tuple[Photo, PhotoResult]:
    photo = run_sync(bench.reader.open(path.read_bytes()))
    return photo, run_sync(bench.reader.read(photo, honours_play))


def _keep_if_misread(
    bench: Bench, path: Path, photo: Photo, reading: PhotoResult, result: Result
) -> None:
    if not result.exact:
        bench.keep(path.stem, photo, reading, result.differences)


def unseen(
    bench: Bench, scenes: Collection[str] | None = None
) -> tuple[list[Result], list[tuple[float, bool]]]:
    """Returns each photo's result, and each counted tile's confidence with whether it was right."""
    results, tiles = [], []
    for labelled in load_photos(bench.corpus, "unseen"):
        if scenes and labelled.scene not in scenes:
            continue
        photo, reading = _read(bench, labelled.path, honours_play=True)
        results.append(compare(labelled, reading.as_json()))
        _keep_if_misread(bench, labelled.path, photo, reading, results[-1])
        truth = dict(zip(matched(labelled.boxes, reading), labelled.names, strict=True))
        tiles += [
            (seen.confidence, kind(truth.get(seen) or "") == kind(seen.tile))
            for seen in reading.own
        ]
    return results, tiles


def strangers(bench: Bench) -> list[Result]:
    """Scores `strangers` and `oblique`. American sets are read as at a Filipino table."""
    results = []
    for labelled in load_strangers(bench.corpus) + load_strangers(bench.corpus, "oblique"):
        photo, reading = _read(bench, labelled.path, honours_play=not labelled.american)
        results.append(compare_stranger(labelled, reading.as_json()))
        _keep_if_misread(bench, labelled.path, photo, reading, results[-1])
    return results


def report(bench: Bench) -> list[Result]:
    results, tiles = unseen(bench)
    results += strangers(bench)
    print(HEADING)
    for scene in dict.fromkeys(result.scene for result in results):
        print(table_row(scene, [result for result in results if result.scene == scene]))
    print(
        table_row("`unseen` hands", [result for result in results if result.scene in HAND_SCENES])
    )
    print(table_row("Every real hand", [it for it in results if it.scene in REAL_HANDS]))
    print(table_row("Every photo", results))
    for low, high in pairwise(CONFIDENCE_BANDS):
        band = [right for confidence, right in tiles if low <= confidence < high]
        print(f"confidence from {low}: {sum(band)} of {len(band)} tiles right")
    return results
