"""Builds both training sets in shards. A finished shard is kept, so the build can resume."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from companion.training.data import real_photos
from companion.training.data.classifier_patches import Patch, harvest, patch
from companion.training.data.corpus import LabelledPhoto, best_copies, load_photos
from companion.training.data.detector_windows import WINDOW, View, window
from companion.training.data.hard_examples import trouble_in
from companion.training.data.previous_models import found_by
from companion.training.synthetic.layouts import any_layout
from companion.training.synthetic.numbered import save_faces
from companion.training.synthetic.random_draws import Rng
from companion.training.synthetic.scenes import Scene, any_camera, render
from companion.training.synthetic.tile_set_mix import Makers
from companion.vision.classify.classes import CLASSES
from companion.vision.image.boxes import Floats, Image, centres, extents

RENDERED_PER_SHARD = 150
LOW_SHARE = 0.12  # of the scenes, seen from near the table's level
REAL_PARTS = 16  # so many shards hold every real photo once
# These scenes are few and the most like real play, so they are shown more often. So are the
# photos with no faces: they hold the only real backs and dice.
WINDOW_REPEATS = {"parlour-video": 3, "web": 2}


def _rendered(rng: Rng, makers: Makers) -> Iterator[Scene]:
    for _ in range(RENDERED_PER_SHARD):
        tiles, layout, unit = makers.any_set(rng), any_layout(rng), rng.uniform(44, 68)
        camera = any_camera(rng, layout, tiles, unit, low=rng.random() < LOW_SHARE)
        yield render(rng, layout, tiles, camera, unit, icons=makers.icons)


def _mined(rng: Rng, scene: Scene, mender: Path | None) -> tuple[list[Floats | None], list[Patch]]:
    """Where to aim more windows in a rendered scene, and its patches."""
    if not mender:
        return [None], harvest(rng, scene, 20)
    trouble = trouble_in(scene.boxes, found_by(mender, scene.image))
    weak = rng.permutation(np.flatnonzero(trouble.weak))[:3]
    named = [(patch(scene.image, scene.boxes[i]), str(scene.names[i])) for i in weak]
    return list(trouble.aims), harvest(rng, scene, 20, trouble.mistakes[:3]) + named


def _save_window(stem: Path, image: Image, boxes: Floats) -> None:
    cv2.imwrite(f"{stem}.jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 92])
    rows = np.hstack([centres(boxes), extents(boxes)]) / WINDOW
    lines = ["0 " + " ".join(f"{value:.4f}" for value in row) for row in rows]
    Path(f"{stem}.txt").write_text("\n".join(lines))


def _save_patches(file: Path, patches: list[Patch], real: int) -> None:
    partial = file.with_suffix(".partial")
    with partial.open("wb") as stream:
        np.savez(
            stream,
            pictures=np.stack([picture for picture, _ in patches]),
            labels=np.array([CLASSES.index(name) for _, name in patches]),
            real=np.arange(len(patches)) < real,
        )
    partial.replace(file)


def _shard(
    rng: Rng, name: str, out: Path, makers: Makers, photos: list[LabelledPhoto], mender: Path | None
) -> None:
    views: list[View] = []
    patches: list[Patch] = []
    for photo in photos:
        scene, mistakes = real_photos.mended(photo, mender)
        if scene:
            repeats = WINDOW_REPEATS.get(photo.scene, 1) if len(photo.boxes) else 5
            views += [(scene, None)] * 2 * repeats
            patches += harvest(rng, scene, 24, mistakes)
    real = len(patches)
    if out.name == "train":
        for scene in _rendered(rng, makers):
            aims, more = _mined(rng, scene, mender)
            views += [(scene, aim) for aim in (None, *aims)]
            patches += more
    for index, view in enumerate(views):
        other = views[rng.integers(len(views))]
        _save_window(out / "windows" / f"{name}-{index}", *window(rng, view, other))
    _save_patches(out / f"{name}.npz", patches, real)


def build(
    corpus: Path, icons: Path, work: Path, shards: range, seed: int, mender: Path | None
) -> None:
    """Writes `train` and `held-out` under `work`. `mender` is a folder of earlier models."""
    photos = sorted(best_copies(load_photos(corpus, "train")), key=lambda photo: photo.photo)
    makers = Makers(corpus, icons)
    work.mkdir(parents=True, exist_ok=True)
    save_faces(np.random.default_rng(seed), makers, work)
    kept = [photo for photo in photos if not photo.held_out]
    jobs = [("train", shard, kept[shard % REAL_PARTS :: REAL_PARTS]) for shard in shards]
    if 0 in shards:
        jobs.append(("held-out", 0, [photo for photo in photos if photo.held_out]))
    for split, shard, part in tqdm(jobs, desc="data set"):
        out, name = work / split, f"{seed}-{shard:03}"
        (out / "windows").mkdir(parents=True, exist_ok=True)
        if not (out / f"{name}.npz").exists():
            _shard(np.random.default_rng([seed, shard]), name, out, makers, part, mender)
