"""Taught tile sets on disk. They hold pictures, not embeddings, so any later model can use them."""

import base64
import json
import logging
import threading
from pathlib import Path

import cv2
import numpy as np

from companion.errors import InputError, shown
from companion.fields import Json
from companion.files import Shelf
from companion.tiles import Tile
from companion.vision.crops import cut
from companion.vision.draw import encoded
from companion.vision.geometry import Floats, Image
from companion.vision.models import Models
from companion.vision.taught import Examples

FORMAT = 1
SIDE, ROOM = 144, 0.5  # a picture is the tile's box grown by half, stretched square
MOST_OF_A_TILE = 6
log = logging.getLogger(__name__)


def _load(file: Path) -> Json:
    try:
        saved: Json = json.loads(file.read_bytes())
        newer = saved["format"] > FORMAT
        saved["tiles"] = len({Tile(picture["tile"]) for picture in saved["pictures"]})
        saved["name"] = str(saved["name"])
    except (OSError, ValueError, KeyError, TypeError):
        raise InputError(
            f"The tile set {file.name} is damaged. Forget it and teach it again."
        ) from None
    if newer:
        raise InputError(f"The tile set {file.name} is from a newer companion. Please upgrade.")
    return saved


def _crop(picture: Json) -> Image:
    try:
        data = np.frombuffer(base64.b64decode(picture["jpeg"]), np.uint8)
        image = cv2.imdecode(data, cv2.IMREAD_COLOR)
    except (ValueError, KeyError, TypeError, cv2.error):
        image = None
    if image is None:
        raise InputError("A picture in this tile set is damaged. Forget it and teach it again.")
    return cut(image, len(image) * (0.5 + np.array([-0.5, -0.5, 0.5, 0.5]) / (1 + ROOM)))


class TileSets:
    def __init__(self, folder: Path) -> None:
        self._shelf = Shelf(folder, ".json")
        self._examples: dict[Path, Examples] = {}
        self._lock = threading.Lock()

    def listed(self) -> list[Json]:
        sets = []
        for file in self._shelf.files():
            try:
                saved = _load(file)
                sets.append({"name": saved["name"], "tiles": saved["tiles"]})
            except InputError as error:
                log.warning("%s", error)
        return sets

    def examples(self, name: str, models: Models) -> Examples:
        file = self._shelf.file(name)
        with self._lock:
            if not file.exists():
                raise InputError(f"There is no taught tile set called {shown(name)}.")
            if file not in self._examples:
                pictures = [(one["tile"], _crop(one)) for one in _load(file)["pictures"]]
                self._examples[file] = Examples.of(models, pictures)
            return self._examples[file]

    def teach(self, name: str, image: Image, boxes: dict[Tile, Floats]) -> None:
        """Teaching one picture again renames it, so a mistaken correction can be corrected."""
        file = self._shelf.file(name)
        with self._lock:
            pictures = _load(file)["pictures"] if file.exists() else []
            for tile, box in boxes.items():
                jpeg = base64.b64encode(encoded(cut(image, box, SIDE, ROOM), quality=92)).decode()
                pictures = [picture for picture in pictures if picture["jpeg"] != jpeg]
                alike = [picture for picture in pictures if picture["tile"] == tile]
                if len(alike) >= MOST_OF_A_TILE:
                    pictures.remove(alike[1])  # the first is the lesson's
                pictures.append({"tile": tile, "jpeg": jpeg})
            saved = {"format": FORMAT, "name": name, "pictures": pictures}
            self._shelf.save(name, json.dumps(saved).encode())
            self._examples.pop(file, None)

    def forget(self, name: str) -> None:
        with self._lock:
            self._shelf.forget(name)
            self._examples.pop(self._shelf.file(name), None)
