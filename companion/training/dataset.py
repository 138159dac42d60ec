"""Builds the labelled scenes in shards. A finished shard is kept, so the build can resume."""

from collections.abc import Iterator
from itertools import chain
from pathlib import Path

import numpy as np
from tqdm import tqdm

from companion.training.data import real_photos
from companion.training.data.corpus import (
    LabelledPhoto,
    best_copies,
    load_photos,
    read_image,
    unlabelled_photos,
)
from companion.training.data.previous_models import with_false_finds
from companion.training.data.scene_files import SUFFIX, save_scenes
from companion.training.synthetic.layouts import any_layout
from companion.training.synthetic.numbered import save_faces
from companion.training.synthetic.random_draws import Rng
from companion.training.synthetic.scenes import Scene, any_camera, render
from companion.training.synthetic.tile_set_mix import Makers

RENDERED_PER_SHARD = 150
LOW_SHARE = 0.22  # of the scenes, seen from near the table's level
ELSEWHERE_SHARE = 0.6  # of the scenes, seen from anywhere round the table
MARKED_SHARE = 0.4  # of the scenes, with a dealer's marker or a wind plate
REAL_PARTS = 16  # so many shards hold every real photo once
# These scenes are few and the most like real play, so they are shown more often. So are the
# photos with no faces: they hold the only real backs and dice.
REPEATS, REPEATS_WITH_NO_FACES = {"parlour-video": 2, "web": 2}, 3
REPEATS_OF_UNLABELLED = 3  # each holds up to a whole set, of a maker that no other photo shows


def _rendered(rng: Rng, makers: Makers, previous: Path | None) -> Iterator[Scene]:
    for _ in range(RENDERED_PER_SHARD):
        tiles, layout, unit = makers.any_set(rng), any_layout(rng), rng.uniform(44, 68)
        seat = rng.uniform(0, 4) if rng.random() < ELSEWHERE_SHARE else 0
        camera = any_camera(rng, layout, tiles, unit, low=rng.random() < LOW_SHARE, seat=seat)
        marked = rng.random() < MARKED_SHARE
        scene = render(rng, layout, tiles, camera, unit, icons=makers.icons, with_markers=marked)
        yield with_false_finds(previous, scene) if previous else scene


def _photographed(photos: list[LabelledPhoto], previous: Path | None) -> Iterator[Scene]:
    for photo in photos:
        if scene := real_photos.as_scene(photo, previous):
            repeats = REPEATS.get(photo.scene, 1) if len(photo.boxes) else REPEATS_WITH_NO_FACES
            yield from [scene] * (1 if photo.held_out else repeats)


def _self_labelled(corpus: Path, previous: Path) -> Iterator[Scene]:
    for path in unlabelled_photos(corpus):
        if scene := real_photos.self_labelled(read_image(path), previous):
            yield from [scene] * REPEATS_OF_UNLABELLED


def build(
    corpus: Path, icons: Path, work: Path, shards: range, seed: int, previous: Path | None
) -> None:
    """Writes `train` and `held-out` under `work`. `previous` is a folder of earlier models."""
    photos = sorted(best_copies(load_photos(corpus, "train")), key=lambda photo: photo.photo)
    makers = Makers(corpus, icons)
    work.mkdir(parents=True, exist_ok=True)
    save_faces(np.random.default_rng(seed), makers, work)
    kept = [photo for photo in photos if not photo.held_out]
    jobs = [("train", it, kept[it::REAL_PARTS] if it < REAL_PARTS else []) for it in shards]
    if 0 in shards:
        jobs.append(("held-out", 0, [photo for photo in photos if photo.held_out]))
    for split, shard, part in tqdm(jobs, desc="data set"):
        file = work / split / f"{seed}-{shard:03}{SUFFIX}"
        file.parent.mkdir(parents=True, exist_ok=True)
        if not file.exists():
            rng = np.random.default_rng([seed, shard])
            rendered = _rendered(rng, makers, previous) if split == "train" else []
            is_first = (split, shard) == ("train", 0)
            unlabelled = _self_labelled(corpus, previous) if previous and is_first else []
            save_scenes(file, chain(_photographed(part, previous), unlabelled, rendered))
