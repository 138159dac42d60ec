"""Loads the photos and their labels, as datasets/README.md lays them out."""

import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from companion.errors import SetupError
from companion.vision.image.boxes import Floats, Image, overlaps


@dataclass(frozen=True)
class LabelledPhoto:
    path: Path
    scene: str
    photo: str
    augmented: bool
    boxes: Floats
    names: list[str | None]
    inscriptions: list[bool]
    discards: list[bool]

    def pixels(self) -> Image:
        return read_image(self.path)

    @property
    def held_out(self) -> bool:
        """Whether this is the one photo in twenty that is kept from training, to calibrate on."""
        return zlib.crc32(self.photo.encode()) % 20 == 0

    @property
    def looseness(self) -> float:
        """How far boxes run into their neighbours; high for copies that were rotated."""
        if len(self.boxes) < 2:
            return 0.0
        return float(np.median(np.sort(overlaps(self.boxes, self.boxes), axis=1)[:, -2]))


def read_image(path: Path, flags: int = cv2.IMREAD_COLOR) -> Image:
    image = cv2.imdecode(np.fromfile(path, np.uint8), flags)
    if image is None:
        raise SetupError(f"{path} is not a picture.")
    return image


def _labels(folder: Path) -> list[dict[str, Any]]:
    file = folder / "labels.jsonl"
    if not file.exists():
        raise SetupError(f"{file} is missing. datasets/README.md says how to lay out the corpus.")
    return [json.loads(line) for line in file.read_text(encoding="utf-8").splitlines()]


def load_photos(corpus: Path, split: str) -> list[LabelledPhoto]:
    """Loads the labels of `train` or `unseen`."""
    folder, photos = corpus / "photos" / split, []
    for row in _labels(folder):
        tiles = row["tiles"]
        photos.append(
            LabelledPhoto(
                folder / row["image"],
                row["scene"],
                row["photo"],
                row["augmented"],
                np.array([tile["box"] for tile in tiles], np.float32).reshape(-1, 4),
                [tile["tile"] for tile in tiles],
                [tile.get("inscription", False) for tile in tiles],
                [tile.get("discard", False) for tile in tiles],
            )
        )
    return photos


@dataclass(frozen=True)
class StrangersPhoto:
    """A photo of somebody else's set, with names but no boxes."""

    path: Path
    american: bool
    tile_set: str
    is_hand: bool  # or else a spread, in which every face-up tile counts
    names: list[str]
    optional: list[str]  # half-hidden tiles, which count neither way


def load_strangers(corpus: Path, split: str = "strangers") -> list[StrangersPhoto]:
    """Loads `strangers`, or `oblique`, which is labelled in the same way."""
    folder = corpus / "photos" / split
    return [
        StrangersPhoto(
            folder / row["image"],
            row["scene"] == "american",
            row["set"],
            row["kind"] == "hand",
            row["truth"],
            row.get("optional", []),
        )
        for row in _labels(folder)
    ]


def unlabelled_photos(corpus: Path) -> list[Path]:
    """Lists the photos that have no labels, and may be trained on once a model has given some."""
    return sorted((corpus / "photos" / "unlabelled").glob("*.jpg"))


def best_copies(photos: list[LabelledPhoto]) -> list[LabelledPhoto]:
    """Picks one copy of each photo: the original, or else the one with the tightest boxes."""
    best: dict[str, LabelledPhoto] = {}
    for photo in sorted(photos, key=lambda photo: (photo.augmented, photo.looseness)):
        best.setdefault(photo.photo, photo)
    return [photo for photo in best.values() if not photo.augmented or photo.looseness < 0.2]
