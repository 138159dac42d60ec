"""Endpoints that read a photo, resolve its doubts with another frame, and preview a frame."""

import secrets
from dataclasses import dataclass
from typing import Annotated

import msgspec
import numpy as np

from companion.errors import NotFoundError
from companion.messages import Message, say
from companion.rules.games import DEFAULT_GAME, game_named
from companion.service.context import ServiceContext
from companion.service.photos.reader_provider import ReaderProvider, special_sets_of
from companion.service.photos.schemas import PhotoResponse, as_response
from companion.service.rpc import Request, endpoint
from companion.service.tile_sets.store import examples_named
from companion.vision import several_looks, viewfinder
from companion.vision.detect.find_boxes import MOST_TILES, USUAL_SIDE
from companion.vision.pipeline import Purpose
from companion.vision.result import PhotoResult

Shares = tuple[float, float, float, float]
MOST_OPEN_LOOKS = 16


class ReadPhoto(Request, frozen=True):
    game: str = DEFAULT_GAME
    tile_set: str | None = None
    purpose: Purpose = "hand"
    has_other_frames: bool = False  # the caller could answer a `look` with photos.look_again


class LookAgain(Request, frozen=True):
    look: str


class SecondLook(msgspec.Struct):
    reading: PhotoResponse
    is_this_frame: bool  # whether its boxes are in the frame just sent, or still in the one before


class PreviewRequest(Request, frozen=True):
    before: Annotated[list[Shares], msgspec.Meta(max_length=MOST_TILES)] = []
    close_up: bool = False


class PreviewResponse(msgspec.Struct):
    boxes: list[Shares]
    hint: viewfinder.Hint
    says: Message
    advice: Message | None  # how to get a better photo, though this one can be read


@dataclass(frozen=True)
class _OpenLook:
    request: ReadPhoto
    result: PhotoResult


class OpenLooks:
    """The latest doubtful results, each waiting for another frame. No pixels are kept."""

    def __init__(self, context: ServiceContext) -> None:
        self._looks: dict[str, _OpenLook] = {}

    def respond(self, request: ReadPhoto, result: PhotoResult) -> PhotoResponse:
        """Returns the result for the page, with a `look` if another frame may resolve a doubt."""
        if not (request.has_other_frames and several_looks.is_worth_another_look(result)):
            return as_response(result, request.tile_set)
        look = secrets.token_hex(8)
        latest = [*self._looks.items(), (look, _OpenLook(request, result))]
        self._looks = dict(latest[-MOST_OPEN_LOOKS:])
        return as_response(result, request.tile_set, look)

    def get(self, look: str) -> _OpenLook:
        found = self._looks.get(look)
        if found is None:
            raise NotFoundError(say("vision.no_look", "That photo is no longer being read."))
        return found


async def read_photo(context: ServiceContext, request: ReadPhoto, data: bytes) -> PhotoResult:
    """Reads a photo as the request's game lays its tiles out."""
    game = game_named(request.game)
    reader = context.part(ReaderProvider).reader()
    taught = await examples_named(context, request.tile_set) if request.tile_set else None
    photo = await reader.open(data)
    return await reader.read(
        photo, game.honours_play, taught, request.purpose, special_sets_of(game)
    )


@endpoint("photos.read")
async def read(context: ServiceContext, request: ReadPhoto, attachment: bytes) -> PhotoResponse:
    return context.part(OpenLooks).respond(request, await read_photo(context, request, attachment))


@endpoint("photos.look_again")
async def look_again(context: ServiceContext, request: LookAgain, attachment: bytes) -> SecondLook:
    """Reads another frame of the same tiles, and resolves with it what doubts it can."""
    looks = context.part(OpenLooks)
    first = looks.get(request.look)
    second = await read_photo(context, first.request, attachment)
    combined = several_looks.combine(first.result, second)
    return SecondLook(looks.respond(first.request, combined.result), combined.is_second)


@endpoint("photos.glimpse")
async def preview(
    context: ServiceContext, request: PreviewRequest, attachment: bytes
) -> PreviewResponse:
    """Outlines the tiles in a viewfinder's frame, and says what to do next."""
    ports = context.part(ReaderProvider).reader().ports
    frame = await ports.pixels.decode(attachment, USUAL_SIDE)
    before = np.array(request.before).reshape(-1, 4)
    found = await viewfinder.preview(ports, frame.pixels, before, request.close_up)
    boxes = [(x0, y0, x1, y1) for x0, y0, x1, y1 in found.boxes.round(4).tolist()]
    return PreviewResponse(boxes, found.hint, viewfinder.WORDS[found.hint], found.advice)
