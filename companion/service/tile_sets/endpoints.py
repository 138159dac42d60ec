"""Endpoints for taught tile sets: lessons, learning from a confirmed hand, and forgetting."""

import secrets
from typing import Annotated

import msgspec
import numpy as np

from companion.errors import InputError, shown
from companion.messages import Message, say
from companion.messages import listed as in_a_list
from companion.service.context import ServiceContext
from companion.service.named_files import PutAway
from companion.service.photos.reader_provider import ReaderProvider
from companion.service.rpc import Request, endpoint
from companion.service.tile_sets.store import set_name, sets_of
from companion.tiles import Tile
from companion.vision.detect.candidates import Candidates
from companion.vision.image.boxes import Floats, overlaps
from companion.vision.image.corners import corners_of
from companion.vision.ports import Photo
from companion.vision.tile_sets.file_format import (
    Picture,
    pictures_of,
    read_tile_set,
    write_tile_set,
)
from companion.vision.tile_sets.lesson import LESSONS, match_lesson

MOST_LEARNT = 60  # tiles of one photo
SAME_TILE = 0.7  # the overlap of a confirmed box and a found one
LEAST_BOX = 4  # pixels each way
Box = tuple[int, int, int, int]


class NamedSet(Request, frozen=True):
    name: str


class TaughtSet(msgspec.Struct):
    name: str
    tiles: int  # how many different faces it knows


class TaughtSets(msgspec.Struct):
    sets: list[TaughtSet]  # the one taught last comes first
    lessons: list[list[list[Tile]]]  # for each photo to take, the rows to lay out


class GiveLesson(NamedSet, frozen=True):
    sure: bool = False


class LessonResult(msgspec.Struct):
    taught: list[Tile]
    queries: list[Message]  # tiles that look misplaced; while there are any, nothing is taught
    places: list[Box]  # one for each query, in pixels of the upright photo
    size: tuple[int, int]
    reordered: bool  # the tiles did not lie as in the picture, and were named by their faces


class ConfirmedTile(Request, frozen=True):
    box: Box
    tile: Tile


class LearnTiles(NamedSet, frozen=True):
    tiles: Annotated[list[ConfirmedTile], msgspec.Meta(max_length=MOST_LEARNT)]


class Learnt(msgspec.Struct):
    learnt: list[Tile]
    says: Message | None
    undo: str | None


class Unlearn(NamedSet, frozen=True):
    undo: Annotated[str, msgspec.Meta(min_length=1)]


class SetsPutAway(msgspec.Struct):
    items: list[PutAway]


class BringBackSet(Request, frozen=True):
    id: str


@endpoint("tile_sets.listed")
def listed(context: ServiceContext, request: Request) -> TaughtSets:
    files = context.part(sets_of).store.listed()
    sets = [TaughtSet(file.name, read_tile_set(file.data).faces) for file in files]
    return TaughtSets(sets, [[list(row) for row in rows] for rows in LESSONS])


@endpoint("tile_sets.lesson")
async def lesson(context: ServiceContext, request: GiveLesson, attachment: bytes) -> LessonResult:
    """Learns the tiles of a lesson's photo.

    While a few look misplaced it learns nothing, until the family says that it is `sure`. An order
    that cannot be worked out is refused even then.
    """
    name, reader = set_name(request.name), context.part(ReaderProvider).reader()
    detections = await reader.look(await reader.open(attachment))
    photo, found = detections.photo, await match_lesson(reader, detections)
    if found.queries and not request.sure:
        queries = [query.says for query in found.queries]
        places = [_at_full_size(query.box, photo) for query in found.queries]
        return LessonResult([], queries, places, photo.size, found.reordered)
    pictures = await pictures_of(reader.ports.pixels, photo.pixels, found.faces)
    context.part(sets_of).add(name, pictures)
    return LessonResult(found.tiles, [], [], photo.size, found.reordered)


def _at_full_size(box: Floats, photo: Photo) -> Box:
    x0, y0, x1, y1 = (box * photo.reduction).round().astype(int).tolist()
    return x0, y0, x1, y1


def _in_photo(box: Box, photo: Photo) -> Floats:
    x0, y0, x1, y1 = box
    width, height = photo.size
    if not (
        0 <= x0 <= x1 - LEAST_BOX and x1 <= width and 0 <= y0 <= y1 - LEAST_BOX and y1 <= height
    ):
        raise InputError(say("vision.bad_box", "A tile's outline does not lie within this photo."))
    return np.asarray(np.array(box) / photo.reduction)


def _face_in(box: Floats, tiles: Candidates) -> Floats:
    """Returns the corners of the tile that was found in the box, or else the box's own."""
    fits = overlaps(box[None], tiles.boxes)[0]
    if fits.max(initial=0) < SAME_TILE:
        return corners_of(box)
    return np.asarray(tiles.corners[fits.argmax()])


async def confirmed_pictures(
    context: ServiceContext, tiles: list[ConfirmedTile], data: bytes
) -> list[Picture]:
    """Cuts the tiles' pictures from a photo, under one new id by which they can be unlearnt.

    The tiles are found again, because a box alone does not say how a slanted face lies in it.
    """
    reader = context.part(ReaderProvider).reader()
    found = await reader.look(await reader.open(data))
    photo = found.photo
    faces = [(str(one.tile), _face_in(_in_photo(one.box, photo), found.tiles)) for one in tiles]
    return await pictures_of(reader.ports.pixels, photo.pixels, faces, secrets.token_hex(6))


@endpoint("tile_sets.learn")
async def learn(context: ServiceContext, request: LearnTiles, attachment: bytes) -> Learnt:
    """Learns the tiles that a person corrected in a hand that they have confirmed.

    Only a lesson starts a set, so a phone that still names a forgotten one does not revive it.
    """
    pictures = await confirmed_pictures(context, request.tiles, attachment)
    sets = context.part(sets_of)
    known = sets.get(request.name)
    if known is None or not pictures:
        return Learnt([], None, None)
    sets.add(known.name, pictures)
    tiles = sorted({one.tile for one in request.tiles})
    says = say(
        "vision.learnt",
        "{name} learnt {tiles}.",
        name=shown(known.name),
        tiles=in_a_list(tile.spoken for tile in tiles),
    )
    return Learnt(tiles, says, pictures[0].learnt)


@endpoint("tile_sets.unlearn")
def unlearn(context: ServiceContext, request: Unlearn) -> TaughtSets:
    sets = context.part(sets_of)
    known = sets.get(request.name)
    if known is not None:
        sets.store.save(known.name, write_tile_set(known.without(request.undo)), keep_earlier=False)
    return listed(context, Request())


@endpoint("tile_sets.forget")
def forget(context: ServiceContext, request: NamedSet) -> TaughtSets:
    context.part(sets_of).store.forget(request.name)
    return listed(context, Request())


@endpoint("tile_sets.put_away", host_only=True)
def put_away(context: ServiceContext, request: Request) -> SetsPutAway:
    return SetsPutAway(context.part(sets_of).store.put_away())


@endpoint("tile_sets.bring_back", host_only=True)
def bring_back(context: ServiceContext, request: BringBackSet) -> TaughtSets:
    context.part(sets_of).store.bring_back(request.id)
    return listed(context, Request())
