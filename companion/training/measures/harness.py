"""Holds what every measure shares: a reader, and a folder for the pictures that it misreads."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.laptop.imaging.draw_outlines import encoded, outlined
from companion.vision.image.boxes import Floats, overlaps
from companion.vision.pipeline import Reader
from companion.vision.ports import ModelName, Models, Photo
from companion.vision.result import PhotoResult, RecognisedTile

SAME_TILE = 0.4  # the overlap of a true box and a found one


class Remembering:
    """Models that never run twice on one input, which makes an ablation affordable."""

    def __init__(self, models: Models) -> None:
        self._models = models
        self._outputs: dict[bytes, Sequence[Floats]] = {}

    async def run(self, model: ModelName, inputs: Mapping[str, Floats]) -> Sequence[Floats]:
        key = hashlib.sha256(b"".join(array.tobytes() for array in inputs.values())).digest()
        if key not in self._outputs:
            self._outputs[key] = await self._models.run(model, inputs)
        return self._outputs[key]


@dataclass(frozen=True)
class Bench:
    reader: Reader
    corpus: Path
    misread: Path | None = None

    def keep(self, name: str, photo: Photo, reading: PhotoResult, remark: str = "") -> None:
        if self.misread:
            self.misread.mkdir(parents=True, exist_ok=True)
            (self.misread / f"{name}.jpg").write_bytes(encoded(outlined(photo, reading)))
            print(name, remark, "flagged" if reading.flagged else "NOT FLAGGED")


def matched(boxes: Floats, reading: PhotoResult) -> list[RecognisedTile | None]:
    """Finds the tile that was read at each true box, if any."""
    if not reading.tiles:
        return [None] * len(boxes)
    fits = overlaps(boxes, np.array([seen.box for seen in reading.tiles]))
    return [reading.tiles[row.argmax()] if row.max() > SAME_TILE else None for row in fits]
