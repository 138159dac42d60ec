"""Measures the models on the unseen photos, on rendered Filipino layouts, and with teaching."""

from collections import Counter
from pathlib import Path

import numpy as np
from tqdm import tqdm

from companion.training.corpus import LabelledPhoto, load_photos
from companion.training.figures import HAND_SCENES, HEADING, compare, kind, table_row
from companion.training.synthetic.faces import TileSet, load_art
from companion.training.synthetic.layouts import filipino
from companion.training.synthetic.scenes import any_camera, render
from companion.training.synthetic.weather import degraded, relit
from companion.vision.crops import cut
from companion.vision.draw import encoded, outlined
from companion.vision.geometry import Floats, Image, overlaps
from companion.vision.photo import Photo
from companion.vision.reader import Reader
from companion.vision.reading import Reading, SeenTile
from companion.vision.taught import Examples

LAYOUTS = 400
LAYOUT_SEED = 2026  # for measuring only: tune on another


def _save(folder: Path | None, name: str, photo: Photo, reading: Reading) -> None:
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(encoded(outlined(photo, reading)))


def _matched(boxes: Floats, reading: Reading) -> list[SeenTile | None]:
    """The tile that was read at each true box."""
    if not reading.tiles:
        return [None] * len(boxes)
    fits = overlaps(boxes, np.array([seen.box for seen in reading.tiles]))
    return [reading.tiles[row.argmax()] if row.max() > 0.4 else None for row in fits]


def _photos(reader: Reader, photos: list[LabelledPhoto], misread: Path | None) -> None:
    results, calibration = [], []
    for labelled in tqdm(photos, desc="photos", disable=None):
        photo = Photo.of(labelled.pixels())
        reading = reader.read(photo)
        results.append(result := compare(labelled, reading.as_json()))
        truth = dict(zip(_matched(labelled.boxes, reading), labelled.names, strict=True))
        calibration += [
            (seen.confidence, kind(truth.get(seen) or "") == kind(seen.tile))
            for seen in reading.own
        ]
        if misread and not result.exact:
            _save(misread, labelled.path.name, photo, reading)
            wanted, got = Counter(map(kind, result.truth)), Counter(map(kind, result.read))
            lost, extra = (" ".join(c.elements()) for c in (wanted - got, got - wanted))
            print(labelled.path.stem, f"lost [{lost}] extra [{extra}]", "flagged" * result.flagged)
    print(HEADING)
    for scene in dict.fromkeys(result.scene for result in results):
        print(table_row(scene, [result for result in results if result.scene == scene]))
    print(table_row("Hand photos", [result for result in results if result.scene in HAND_SCENES]))
    for low, high in ((0, 0.7), (0.7, 0.9), (0.9, 0.98), (0.98, 1.01)):
        band = [right for confidence, right in calibration if low <= confidence < high]
        print(f"confidence from {low}: {sum(band)} of {len(band)} tiles right")


def _layouts(reader: Reader, corpus: Path, misread: Path | None) -> None:
    styles, right, named = load_art(corpus, held_out=True), 0, 0
    unflagged = 0
    for index in tqdm(range(LAYOUTS), desc="layouts", disable=None):
        rng = np.random.default_rng([LAYOUT_SEED, index])
        tiles, layout = TileSet(rng, styles), filipino(rng)
        scene = render(rng, layout, tiles, any_camera(rng, layout, tiles, 60), 60, hands=0)
        photo = Photo.of(degraded(rng, relit(rng, scene.image), 1.2))
        reading = reader.read(photo)
        found = _matched(scene.boxes, reading)
        roles = [seen.role if seen else "ignored" for seen in found]
        exact = roles == scene.roles and all(seen in found for seen in reading.own)
        pairs = zip(found, scene.names, strict=True)
        own = [(s.tile, name or "") for s, name in pairs if s and s.role != "ignored"]
        right += exact
        named += exact and all(kind(read) == kind(name) for read, name in own)
        unflagged += not (exact or reading.flagged)
        if not exact:
            _save(misread, f"layout-{index}.jpg", photo, reading)
    print(f"Filipino layouts: every role right in {right}/{LAYOUTS}, every name too in {named}")
    print(f"a role wrong with nothing flagged in {unflagged}")


def _teaching(reader: Reader, photos: list[LabelledPhoto]) -> None:
    """Teaches from the two photos of a scene that show the most kinds, and reads the others."""
    for scene in (*HAND_SCENES, "pink-table"):
        rest = [photo for photo in photos if photo.scene == scene]
        pictures: list[tuple[str, Image]] = []
        for _ in range(2):
            known = {name for name, _ in pictures}
            lesson = max(rest, key=lambda photo: len(set(photo.names) - known))
            rest = [photo for photo in rest if photo is not lesson]
            pixels, pairs = lesson.pixels(), zip(lesson.names, lesson.boxes, strict=True)
            pictures += [(name, cut(pixels, box)) for name, box in pairs if name]
        examples, wrong = Examples.of(reader.models, pictures), [0, 0]
        for labelled in rest:
            photo = Photo.of(labelled.pixels())
            for column, taught in enumerate((None, examples)):
                found = _matched(labelled.boxes, reader.read(photo, taught=taught))
                wrong[column] += sum(
                    bool(seen and name and not out and kind(seen.tile) != kind(name))
                    for seen, name, out in zip(
                        found, labelled.names, labelled.discards, strict=True
                    )
                )
        print(f"{scene}: {wrong[0]} tiles misnamed untaught, {wrong[1]} taught")


def report(corpus: Path, models: Path, misread: Path | None, only: str | None) -> None:
    reader, photos = Reader(models), load_photos(corpus, "unseen")
    if only in (None, "photos"):
        _photos(reader, photos, misread)
    if only in (None, "layouts"):
        _layouts(reader, corpus, misread)
    if only in (None, "teaching"):
        _teaching(reader, photos)
