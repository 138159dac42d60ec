"""Stores labelled scenes in shards, with their pictures as JPEG."""

import pickle
from collections.abc import Iterable, Iterator
from pathlib import Path

import cv2

from companion.training.synthetic.scenes import Scene

SUFFIX = ".scenes"
QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 94]


def save_scenes(file: Path, scenes: Iterable[Scene]) -> None:
    """Writes a shard. It appears only once it is whole, so an interrupted build can resume."""
    packed = [vars(it) | {"image": cv2.imencode(".jpg", it.image, QUALITY)[1]} for it in scenes]
    partial = file.with_suffix(".partial")
    partial.write_bytes(pickle.dumps(packed))
    partial.replace(file)


def load_scenes(folder: Path) -> Iterator[Scene]:
    for file in sorted(folder.glob(f"*{SUFFIX}")):
        for fields in pickle.loads(file.read_bytes()):
            yield Scene(**fields | {"image": cv2.imdecode(fields["image"], cv2.IMREAD_COLOR)})
