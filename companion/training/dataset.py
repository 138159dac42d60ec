"""Builds both training sets in shards. A finished shard is kept, so the build can resume."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from tqdm import tqdm

from companion.training import real_scenes
from companion.training.corpus import LabelledPhoto, best_copies, load_photos
from companion.training.mining import trouble_in
from companion.training.patches import Patch, harvest, patch
from companion.training.sample import own_style
from companion.training.synthetic.chance import Rng
from companion.training.synthetic.faces import Style, TileSet, load_art, load_crops
from companion.training.synthetic.layouts import any_layout
from companion.training.synthetic.motifs import invented
from companion.training.synthetic.scenes import Scene, any_camera, render
from companion.training.windows import WINDOW, View, window
from companion.vision.crops import CLASSES
from companion.vision.detect import detect
from companion.vision.geometry import Floats, Image, centres, extents

RENDERED_PER_SHARD = 150
REAL_PARTS = 16  # so many shards hold every real photo once
# These scenes are few and the most like real play, so they are shown more often. So are the
# photos with no faces: they hold the only real backs and dice.
WINDOW_REPEATS = {"parlour-video": 3, "web": 2}


@cache
def _styles(corpus: Path) -> list[Style]:
    art = [*load_art(corpus), own_style()]
    return art + [load_crops(corpus)] * (len(art) + 2)


def _rendered(rng: Rng, corpus: Path) -> Iterator[Scene]:
    for _ in range(RENDERED_PER_SHARD):
        tiles, layout, unit = TileSet(rng, _styles(corpus)), any_layout(rng), rng.uniform(36, 52)
        # Here and not in TileSet, which also draws the scenes that layouts are measured on.
        if rng.random() < 0.15:
            tiles.style = tiles.style | invented(rng)
        if rng.random() < 0.25:  # a set whose White Dragon is blank
            tiles.style = {name: faces for name, faces in tiles.style.items() if name != "5z"}
        yield render(rng, layout, tiles, any_camera(rng, layout, tiles, unit), unit)


def _mined(rng: Rng, scene: Scene, mender: Path | None) -> tuple[list[Floats | None], list[Patch]]:
    """Where to aim more windows in a rendered scene, and its patches."""
    if not mender:
        return [None], harvest(rng, scene, 12)
    trouble = trouble_in(scene.boxes, detect(real_scenes.earlier_models(mender, 1), scene.image))
    weak = rng.permutation(np.flatnonzero(trouble.weak))[:3]
    named = [(patch(scene.image, scene.boxes[i]), str(scene.names[i])) for i in weak]
    return list(trouble.aims), harvest(rng, scene, 12, trouble.mistakes[:3]) + named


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
    rng: Rng, name: str, out: Path, corpus: Path, photos: list[LabelledPhoto], mender: Path | None
) -> None:
    views: list[View] = []
    patches: list[Patch] = []
    for photo in photos:
        scene, mistakes = real_scenes.mended(photo, mender)
        if scene:
            repeats = WINDOW_REPEATS.get(photo.scene, 1) if len(photo.boxes) else 5
            views += [(scene, None)] * 2 * repeats
            patches += harvest(rng, scene, 24, mistakes)
    real = len(patches)
    if out.name == "train":
        for scene in _rendered(rng, corpus):
            aims, more = _mined(rng, scene, mender)
            views += [(scene, aim) for aim in (None, *aims)]
            patches += more
    for index, view in enumerate(views):
        other = views[rng.integers(len(views))]
        _save_window(out / "windows" / f"{name}-{index}", *window(rng, view, other))
    _save_patches(out / f"{name}.npz", patches, real)


def build(corpus: Path, work: Path, shards: range, seed: int, mender: Path | None) -> None:
    """Writes `train` and `held-out` under `work`. `mender` is a folder of earlier models."""
    photos = sorted(best_copies(load_photos(corpus, "train")), key=lambda photo: photo.photo)
    kept = [photo for photo in photos if not photo.held_out]
    jobs = [("train", shard, kept[shard % REAL_PARTS :: REAL_PARTS]) for shard in shards]
    if 0 in shards:
        jobs.append(("held-out", 0, [photo for photo in photos if photo.held_out]))
    for split, shard, part in tqdm(jobs, desc="data set"):
        out, name = work / split, f"{seed}-{shard:03}"
        (out / "windows").mkdir(parents=True, exist_ok=True)
        if not (out / f"{name}.npz").exists():
            _shard(np.random.default_rng([seed, shard]), name, out, corpus, part, mender)
