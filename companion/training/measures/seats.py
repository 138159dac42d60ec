"""Measures real hands as other seats would see them, by warping photos taken from the front."""

from collections.abc import Iterator

import cv2
import numpy as np

from companion.coroutines import run_sync
from companion.laptop.imaging.draw_outlines import encoded
from companion.training.data.corpus import LabelledPhoto, load_photos
from companion.training.measures.accuracy import HEADING, Result, compare, table_row
from companion.training.measures.harness import Bench
from companion.vision.image.boxes import Image

# Degrees: the turn about the table's middle, then the tilt from straight down.
VIEWS = {"corner": (35, 35), "next-seat": (80, 35), "across": (180, 35), "far-corner": (215, 35)}
OBLIQUE_VIEWS = ("corner", "next-seat", "far-corner")
SCENES = ("green-mat", "red-cloth")  # their tiles lie flat, and were photographed from above


def from_a_seat(photo: Image, view: str) -> Image:
    """Treats the photo as a flat table, turns it, and tilts it away from a pinhole camera.

    Tiles have no height here, so this is kinder than a real low view.
    """
    turn, tilt = np.radians(VIEWS[view])
    height, width = photo.shape[:2]
    distance = 1.2 * max(width, height)
    corners = np.array([[0, 0], [width, 0], [width, height], [0, height]], np.float32)
    x, y = (corners - [width / 2, height / 2]).T
    x, y = x * np.cos(turn) - y * np.sin(turn), x * np.sin(turn) + y * np.cos(turn)
    depth = distance - y * np.sin(tilt)
    seen = np.stack([x, y * np.cos(tilt)], axis=1) * distance / depth[:, None]
    seen *= 1.5 if max(width, height) < 1200 else 1  # so that a small photo loses no detail
    seen -= seen.min(axis=0)
    edge = np.concatenate([photo[0], photo[-1], photo[:, 0], photo[:, -1]])
    return cv2.warpPerspective(
        photo,
        cv2.getPerspectiveTransform(corners, seen.astype(np.float32)),
        np.ceil(seen.max(axis=0)).astype(int).tolist(),
        flags=cv2.INTER_CUBIC,
        borderValue=np.median(edge, axis=0).tolist(),
    )


def flat_hands(bench: Bench) -> list[LabelledPhoto]:
    return [photo for photo in load_photos(bench.corpus, "unseen") if photo.scene in SCENES]


def results(bench: Bench, view: str) -> Iterator[Result]:
    for labelled in flat_hands(bench):
        file = encoded(from_a_seat(labelled.pixels(), view), quality=95)
        photo = run_sync(bench.reader.open(file))
        reading = run_sync(bench.reader.read(photo, honours_play=True))
        result = compare(labelled, reading.as_json())
        if not result.exact:
            bench.keep(f"{labelled.path.stem}-{view}", photo, reading, result.differences)
        yield result


def report(bench: Bench) -> list[Result]:
    by_view = {view: list(results(bench, view)) for view in VIEWS}
    print(HEADING)
    for view, some in by_view.items():
        print(table_row(view, some))
    print(table_row("All but across", [it for view in OBLIQUE_VIEWS for it in by_view[view]]))
    return [result for some in by_view.values() for result in some]
