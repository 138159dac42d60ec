"""Reading a photo, and the viewfinder's quick look."""

from typing import Annotated, Literal

import msgspec
import numpy as np

from companion.messages import Message
from companion.service.context import ServiceContext
from companion.service.photos.reader_provider import ReaderProvider
from companion.service.rpc import Request, endpoint
from companion.service.tile_sets.endpoints import Box, examples_named
from companion.vision import viewfinder
from companion.vision.detect.find_boxes import MOST_TILES, USUAL_SIDE
from companion.vision.layout.owners import Role
from companion.vision.pipeline import Purpose
from companion.vision.result import PhotoResult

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


class PhotoResponse(msgspec.Struct):
    size: tuple[int, int]
    hand: str
    tiles: list[TileInPhoto]
    warnings: list[PhotoWarning]
    questions: list[Message]
    unknown_set: bool  # the page then offers teaching


class PreviewRequest(Request, frozen=True):
    before: Annotated[list[Shares], msgspec.Meta(max_length=MOST_TILES)] = []
    close_up: bool = False


class PreviewResponse(msgspec.Struct):
    boxes: list[Shares]
    hint: viewfinder.Hint
    says: Message


def as_seen(reading: PhotoResult) -> PhotoResponse:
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
    return PhotoResponse(
        reading.size, reading.hand, tiles, warnings, reading.questions, reading.unknown_set
    )


async def reading_of(context: ServiceContext, request: ReadPhoto, photo: bytes) -> PhotoResult:
    reader = context.part(ReaderProvider).reader()
    taught = await examples_named(context, request.tile_set) if request.tile_set else None
    honours_play = request.game == "hong-kong"
    return await reader.read(await reader.open(photo), honours_play, taught, request.purpose)


@endpoint("photos.read")
async def read(context: ServiceContext, request: ReadPhoto, attachment: bytes) -> PhotoResponse:
    return as_seen(await reading_of(context, request, attachment))


@endpoint("photos.glimpse")
async def glimpse(
    context: ServiceContext, request: PreviewRequest, attachment: bytes
) -> PreviewResponse:
    ports = context.part(ReaderProvider).reader().ports
    frame = await ports.pixels.decode(attachment, USUAL_SIDE)
    before = np.array(request.before).reshape(-1, 4)
    seen = await viewfinder.glimpse(ports, frame.pixels, before, request.close_up)
    boxes = [(x0, y0, x1, y1) for x0, y0, x1, y1 in seen.boxes.round(4).tolist()]
    return PreviewResponse(boxes, seen.hint, viewfinder.WORDS[seen.hint])
