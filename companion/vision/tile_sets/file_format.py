"""Reads and writes a taught tile set. It holds pictures, so that any later model can use it."""

import msgspec
import numpy as np

from companion.errors import InputError
from companion.messages import say
from companion.tiles import TILES
from companion.vision.classify import numerals
from companion.vision.classify.classifier import CROP_SIZE, crops_of, flat_faces
from companion.vision.image.boxes import Floats, Image, frame_of, grown
from companion.vision.ports import Pixels, Ports
from companion.vision.tile_sets.matching import Examples

FORMAT = 1
# A picture is the tile's face, flattened, grown by half and stretched square. Earlier releases cut
# it from an upright box, which comes to the same for a tile that was photographed squarely.
SIDE, ROOM = 144, 0.5
MOST_OF_A_TILE = 6
DAMAGED = say("vision.set_damaged", "This tile set is damaged. Forget it and teach it again.")


class Picture(msgspec.Struct, frozen=True, omit_defaults=True):
    tile: str
    jpeg: bytes
    learnt: str = ""  # shared by the pictures from one confirmed hand; empty for a lesson's


class _Versioned(msgspec.Struct):
    format: int


class TileSet(msgspec.Struct, frozen=True):
    format: int
    name: str
    pictures: list[Picture]

    @property
    def faces(self) -> int:
        return len({picture.tile for picture in self.pictures})

    def with_pictures(self, new: list[Picture]) -> "TileSet":
        """Returns the set with these pictures added.

        A picture that is there already takes its new name, and a lesson's pictures replace all
        earlier ones of the same tiles.
        """
        jpegs = {picture.jpeg for picture in new}
        retaught = {picture.tile for picture in new if not picture.learnt}
        kept = [it for it in self.pictures if it.jpeg not in jpegs and it.tile not in retaught]
        for picture in new:
            alike = [other for other in kept if other.tile == picture.tile]
            if len(alike) >= MOST_OF_A_TILE:
                kept.remove(alike[1])  # the first is the lesson's
            kept.append(picture)
        return TileSet(FORMAT, self.name, kept)

    def without(self, learnt: str) -> "TileSet":
        return TileSet(FORMAT, self.name, [it for it in self.pictures if it.learnt != learnt])


def read_tile_set(data: bytes) -> TileSet:
    try:
        text = data.decode("utf-8-sig")
        if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
            raise InputError(
                say("vision.set_newer", "This tile set is from a newer companion. Please upgrade.")
            )
        saved = msgspec.json.decode(text, type=TileSet)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        raise InputError(DAMAGED) from None
    if any(picture.tile not in TILES for picture in saved.pictures):
        raise InputError(DAMAGED)
    return saved


def write_tile_set(tile_set: TileSet) -> bytes:
    return msgspec.json.encode(tile_set)


async def pictures_of(
    pixels: Pixels, image: Image, tiles: list[tuple[str, Floats]], learnt: str = ""
) -> list[Picture]:
    """Makes a picture to store for each name and the corners of its face."""
    corners = np.array([face for _, face in tiles], float).reshape(-1, 4, 2)
    crops = flat_faces(pixels, image, corners, SIDE, ROOM)
    return [
        Picture(str(name), await pixels.to_jpeg(crop), learnt)
        for (name, _), crop in zip(tiles, crops, strict=True)
    ]


async def examples_of(ports: Ports, tile_set: TileSet) -> Examples:
    """Runs the models on a set's pictures, to make the examples that photos are matched with."""
    crops = np.zeros((len(tile_set.pictures), CROP_SIZE, CROP_SIZE, 3), np.uint8)
    sharp = np.zeros((len(crops), numerals.CROP_SIZE, numerals.CROP_SIZE, 3), np.uint8)
    for index, picture in enumerate(tile_set.pictures):
        image = await ports.pixels.from_jpeg(picture.jpeg)
        if image is None:
            raise InputError(DAMAGED)
        box = grown(frame_of(image), 1 / (1 + ROOM) - 1)
        crops[index] = crops_of(ports.pixels, image, box[None])[0]
        sharp[index] = numerals.sharp_crops(ports.pixels, image, box[None])[0]
    return await Examples.of(ports.models, [it.tile for it in tile_set.pictures], crops, sharp)
