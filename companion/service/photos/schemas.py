"""A photo's result as the page receives it."""

import msgspec

from companion.messages import LANGUAGES, Language, Message
from companion.vision.layout.owners import Role
from companion.vision.quality.photo_faults import BLURRED, TOO_DARK, TOO_FAR
from companion.vision.result import Box, PhotoResult

SEVERAL_UNSURE = 3


class TileInPhoto(msgspec.Struct):
    tile: str  # a tile's notation, "back" or "joker"
    box: Box  # in pixels of the upright photo
    role: Role
    meld: int | None  # tiles of one exposed set or secret share a number
    confidence: float
    doubtful: bool  # of its name, or that it is there at all
    unsure_whose: bool  # counted and maybe another's, or left out and maybe the player's
    runners_up: list[str]
    group: int  # tiles of one row or heap share a number


class PhotoWarning(msgspec.Struct, omit_defaults=True):
    """The page keeps these in its drafts. Those of earlier releases have only an id and a text."""

    id: str
    text: Message
    texts: dict[Language, str] = {}  # so that a draft can follow a change of language
    places: list[Box] = []  # what it is about, to be marked on the photo


class PhotoResponse(msgspec.Struct):
    size: tuple[int, int]
    hand: str
    tiles: list[TileInPhoto]
    warnings: list[PhotoWarning]
    questions: list[Message]
    unknown_set: bool  # the page then offers teaching
    tile_set: str | None = None  # the name of the taught set that read it
    look: str | None = None  # if another frame may resolve a doubt, the id for photos.look_again


def _as_warning(warning: Message, result: PhotoResult) -> PhotoWarning:
    texts = {language: warning.in_language(language) for language in LANGUAGES}
    return PhotoWarning(warning.id, warning, texts, list(result.places_of(warning)))


def _offers_teaching(result: PhotoResult) -> bool:
    """Whether several of the player's tiles are unsure, and a poor photo is not the reason."""
    is_poor = any(warning in (BLURRED, TOO_DARK, TOO_FAR) for warning in result.warnings)
    unsure = sum(tile.doubtful for tile in result.own)
    return result.unknown_set or (unsure >= SEVERAL_UNSURE and not is_poor)


def as_response(
    result: PhotoResult, tile_set: str | None, look: str | None = None
) -> PhotoResponse:
    tiles = [
        TileInPhoto(
            tile=tile.tile,
            box=tile.box,
            role=tile.role,
            meld=tile.meld,
            confidence=tile.confidence,
            doubtful=tile.doubtful,
            unsure_whose=tile.unsure_whose,
            runners_up=list(tile.runners_up),
            group=tile.group,
        )
        for tile in result.tiles
    ]
    warnings = [_as_warning(warning, result) for warning in result.warnings]
    return PhotoResponse(
        size=result.size,
        hand=result.hand,
        tiles=tiles,
        warnings=warnings,
        questions=result.questions,
        unknown_set=_offers_teaching(result),
        tile_set=tile_set,
        look=look,
    )
