"""Reading a photo, and the viewfinder's quick look."""

from typing import Annotated, Literal

import msgspec
import numpy as np

from companion.messages import Message
from companion.service.context import Host
from companion.service.photos.reader_provider import Seeing
from companion.service.rpc import Request, offered
from companion.service.tile_sets.endpoints import Box, examples_named
from companion.vision import viewfinder
from companion.vision.detect.find_boxes import MOST_TILES, USUAL_SIDE
from companion.vision.layout.owners import Role
from companion.vision.pipeline import Purpose
from companion.vision.result import Reading

Shares = tuple[float, float, float, float]


class ReadPhoto(Request, frozen=True):
    game: Literal["filipino", "hong-kong"] = "filipino"
    tile_set: str | None = None
    purpose: Purpose = "hand"


class TileInPhoto(msgspec.Struct):
    tile: str  # a tile's notation, "back" or "joker"
    box: Box  # in pixels of the upright photo
    role: Role
    meld: int | None  # tiles of one exposed set or secret share a number
    confidence: float
    doubtful: bool  # of its name, or that it is there at all
    unsure_whose: bool  # counted and maybe another's, or left out and maybe the player's
    runners_up: list[str]


class PhotoWarning(msgspec.Struct):
    id: str
    text: Message


class Seen(msgspec.Struct):
    size: tuple[int, int]
    hand: str
    tiles: list[TileInPhoto]
    warnings: list[PhotoWarning]
    questions: list[Message]
    unknown_set: bool  # the page then offers teaching


class GlimpseFrame(Request, frozen=True):
    before: Annotated[list[Shares], msgspec.Meta(max_length=MOST_TILES)] = []
    close_up: bool = False


class Glimpsed(msgspec.Struct):
    boxes: list[Shares]
    hint: viewfinder.Hint
    says: Message


def as_seen(reading: Reading) -> Seen:
    tiles = [
        TileInPhoto(
            tile=seen.tile,
            box=seen.box,
            role=seen.role,
            meld=seen.meld,
            confidence=seen.confidence,
            doubtful=seen.doubtful,
            unsure_whose=seen.unsure_whose,
            runners_up=list(seen.runners_up),
        )
        for seen in reading.tiles
    ]
    warnings = [PhotoWarning(warning.id, warning) for warning in reading.warnings]
    return Seen(reading.size, reading.hand, tiles, warnings, reading.questions, reading.unknown_set)


async def reading_of(host: Host, request: ReadPhoto, photo: bytes) -> Reading:
    reader = host.part(Seeing).reader()
    taught = await examples_named(host, request.tile_set) if request.tile_set else None
    honours_play = request.game == "hong-kong"
    return await reader.read(await reader.open(photo), honours_play, taught, request.purpose)


@offered
async def read(host: Host, request: ReadPhoto, attachment: bytes) -> Seen:
    return as_seen(await reading_of(host, request, attachment))


@offered
async def glimpse(host: Host, request: GlimpseFrame, attachment: bytes) -> Glimpsed:
    ports = host.part(Seeing).reader().ports
    frame = await ports.pixels.decode(attachment, USUAL_SIDE)
    before = np.array(request.before).reshape(-1, 4)
    seen = await viewfinder.glimpse(ports, frame.pixels, before, request.close_up)
    boxes = [(x0, y0, x1, y1) for x0, y0, x1, y1 in seen.boxes.round(4).tolist()]
    return Glimpsed(boxes, seen.hint, viewfinder.WORDS[seen.hint])
