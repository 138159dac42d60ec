"""Makes JPEG previews of the camera's frame, and measures its tiles. Nothing is stored."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from companion.camera.areas import Mat
from companion.coroutines import run_sync
from companion.laptop.imaging.draw_outlines import encoded, outlined
from companion.messages import Message, say
from companion.vision.image.boxes import Image, extents
from companion.vision.pipeline import Reader
from companion.vision.ports import Photo
from companion.vision.result import PhotoResult

LEAST_TILE_WIDTH = 24  # pixels; docs/figures.md has the measurement
LONG_SIDE, QUALITY = 1280, 75
_EVERYTHING = Mat({"0": [0, 0, 1, 1]})


@dataclass(frozen=True)
class TileWidth:
    pixels: int  # 0 if no tile is seen

    @property
    def enough(self) -> bool:
        return self.pixels >= LEAST_TILE_WIDTH

    @property
    def says(self) -> Message:
        if not self.pixels:
            return say(
                "laptop.no_tile_seen",
                "No tile can be seen. Lay a few face up, to check that they can be read.",
            )
        if not self.enough:
            return say(
                "laptop.tiles_too_small",
                "Tiles are {width} pixels wide, and need {least}. "
                "Lower the camera, or use a sharper one.",
                width=self.pixels,
                least=LEAST_TILE_WIDTH,
            )
        return say(
            "laptop.tiles_large_enough",
            "Tiles are {width} pixels wide: that is enough.",
            width=self.pixels,
        )


def measure_tiles(reader: Reader, frame: Image) -> TileWidth:
    boxes = run_sync(reader.look(Photo.of(frame))).tiles.boxes
    if not len(boxes):
        return TileWidth(0)
    return TileWidth(round(float(np.median(extents(boxes).min(axis=1)))))


def whole_picture(frame: Image) -> bytes:
    return encoded(_EVERYTHING.shown(frame, LONG_SIDE), quality=QUALITY)


def marked_picture(frame: Image, mat: Mat, readings: Mapping[str, PhotoResult]) -> bytes:
    """Draws the marked areas with their tiles outlined. The rest is blanked, to hide the racks."""
    frame = frame.copy()
    for area, reading in readings.items():
        if area in mat.areas:
            x0, y0, x1, y1 = mat.box(area, frame)
            frame[y0:y1, x0:x1] = outlined(Photo.of(frame[y0:y1, x0:x1]), reading)
    return encoded(mat.shown(frame, LONG_SIDE), quality=QUALITY)
