"""Measures teaching, on hands rendered in faces that training never saw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from companion.coroutines import run_sync
from companion.tiles import FLOWERS
from companion.training.measures.accuracy import Result, garden_kind
from companion.training.measures.harness import Bench
from companion.training.synthetic.camera_effects import degraded, relit
from companion.training.synthetic.faces import TileSet, load_style
from companion.training.synthetic.ink import Style
from companion.training.synthetic.layouts import WALL, Placed, filipino, row
from companion.training.synthetic.projection import Camera
from companion.training.synthetic.random_draws import Rng, one_of
from companion.training.synthetic.scenes import any_camera, render
from companion.vision.classify.classes import BACK
from companion.vision.ports import Photo
from companion.vision.tile_sets.file_format import FORMAT, Picture, examples_of, pictures_of
from companion.vision.tile_sets.file_format import TileSet as SavedSet
from companion.vision.tile_sets.lesson import HONOURS, SUITS, match_lesson
from companion.vision.tile_sets.matching import Examples

# Each style that is read, and the one that it is taught from.
TAUGHT_FROM = {
    "classic-american": "classic-american",
    "designer": "designer",
    "photo-indexed": "photo-indexed",
    "photo-indexed-again": "photo-indexed",
}
HANDS, SEED, TILE_PIXELS = 20, 2026, 100


def style_named(corpus: Path, name: str) -> Style:
    return load_style(corpus / "faces-unseen" / name, trim=0.03, fineness=2)


def _tiles(rng: Rng, style: Style) -> TileSet:
    tiles = TileSet(rng, [style], plain=True)
    tiles.body = np.full(3, 250.0)  # these faces come with their own body
    return tiles


def _photo(rng: Rng, layout: list[Placed], tiles: TileSet, camera: Camera) -> Photo:
    image = render(rng, layout, tiles, camera, TILE_PIXELS, hands=0).image
    return Photo.of(degraded(rng, relit(rng, image), 1.2))


def lesson_photo(rng: Rng, style: Style, rows: Sequence[Sequence[str]]) -> Photo:
    """Renders the rows from nearly straight above, as the page asks."""
    layout = [
        tile
        for y, names in enumerate(rows)
        for tile in row(rng, [list(names)], 0, -1.9 * y, "hand")
    ]
    camera = Camera(np.array([4, -2, 0]), 16, rng.uniform(0, 0.25), 0, rng.normal(0, 0.04))
    camera.frame(np.array([[-1, 1, 0], [9.5, 1 - 1.9 * len(rows), 0]]), TILE_PIXELS, np.ones(4))
    return _photo(rng, layout, _tiles(rng, style), camera)


def taught_from(bench: Bench, style: Style, seed: int = SEED) -> Examples:
    rng, reader = np.random.default_rng(seed), bench.reader
    pictures: list[Picture] = []
    for rows in (SUITS, (HONOURS[0], [tile for tile in FLOWERS if tile in style])):
        detections = run_sync(reader.look(lesson_photo(rng, style, rows)))
        faces = run_sync(match_lesson(reader, detections)).faces
        pictures += run_sync(pictures_of(reader.ports.pixels, detections.photo.pixels, faces))
    return run_sync(examples_of(reader.ports, SavedSet(FORMAT, "", pictures)))


def hands(style: Style, count: int = HANDS, seed: int = SEED) -> Iterator[tuple[Photo, list[str]]]:
    garden = [name for name in style if name[-1] in "zf"]
    for index in range(count):
        rng = np.random.default_rng([seed, index])
        layout = [
            replace(tile, name=one_of(rng, garden)) if tile.role == "flower" else tile
            for tile in filipino(rng)
        ]
        tiles = _tiles(rng, style)
        own = [it.name for it in layout if it.role not in (WALL, "ignored") and it.name != BACK]
        yield _photo(rng, layout, tiles, any_camera(rng, layout, tiles, TILE_PIXELS)), own


def tiles_right(
    bench: Bench, photos: list[tuple[Photo, list[str]]], taught: Examples | None
) -> str:
    results = []
    for index, (photo, truth) in enumerate(photos):
        reading = run_sync(bench.reader.read(photo, taught=taught))
        read = [garden_kind(seen.tile) for seen in reading.own if seen.tile != BACK]
        results.append(Result("", [garden_kind(name) for name in truth], read, reading.flagged))
        if taught and not results[-1].exact:
            wanted, got = Counter(results[-1].truth), Counter(read)
            lost, extra = (" ".join(names.elements()) for names in (wanted - got, got - wanted))
            bench.keep(f"taught-{index}", photo, reading, f"lost [{lost}] extra [{extra}]")
    right, count = sum(it.common for it in results), sum(it.count for it in results)
    return f"{right / count:.1%} ({right}/{count})"


def report(bench: Bench) -> None:
    print("| Faces | Tiles right, untaught | Taught |\n|---|---|---|")
    for name, teacher in TAUGHT_FROM.items():
        taught = taught_from(bench, style_named(bench.corpus, teacher))
        photos = list(hands(style_named(bench.corpus, name)))
        bench_here = replace(bench, misread=bench.misread and bench.misread / name)
        before, after = tiles_right(bench, photos, None), tiles_right(bench_here, photos, taught)
        print(f"| `{name}` | {before} | {after} |")
