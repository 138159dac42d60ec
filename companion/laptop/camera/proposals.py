"""Connects the camera to one table, and turns its readings into proposals. It never posts."""

import logging
from dataclasses import dataclass, replace
from typing import Literal

import msgspec

from companion.camera.areas import SEAT_AREAS, Mat
from companion.camera.capture_thread import STARTING, Camera
from companion.camera.source import ask_permission
from companion.coroutines import run_sync
from companion.errors import CompanionError, InputError, NotFoundError
from companion.laptop.camera.preview_images import (
    TileWidth,
    marked_picture,
    measure_tiles,
    whole_picture,
)
from companion.laptop.camera.previous_hand import PreviousHandTiles
from companion.ledger.model.night import Night
from companion.rules.referee.instant_payments import garden_sizes, instant_price
from companion.service.context import ServiceContext
from companion.service.photos.reader_provider import ReaderProvider, special_sets_of
from companion.service.tables.registry import TableRegistry
from companion.service.tile_sets.store import examples_named, last_taught
from companion.vision.classify.classes import BACK
from companion.vision.image.boxes import Image
from companion.vision.pipeline import Detections
from companion.vision.result import PhotoResult
from companion.vision.tile_sets.matching import Examples

FILE = "camera.json"
log = logging.getLogger(__name__)


class _Saved(msgspec.Struct):
    format: Literal[1]
    table: str
    areas: dict[str, list[float]]


@dataclass(frozen=True)
class Side:
    """What lies on one seat's side of the mat."""

    seat: int
    reading: PhotoResult
    flowers: int
    can_collect: bool
    is_laid_down: bool

    @property
    def hand_id(self) -> str:
        """Names the proposal of this hand. It stays the same while the same tiles lie there."""
        return f"{self.seat} {self.reading.hand}"

    @property
    def garden_id(self) -> str:
        return f"{self.seat} flowers {self.flowers}"


def _can_collect(night: Night, person: int, flowers: int) -> bool:
    rules, collected = night.state.rules, night.state.hand.collected
    return any(
        flowers >= size and instant_price(rules, key) and (person, key) not in collected
        for key, size in garden_sizes(rules).items()
    )


def _is_laid_down(night: Night, reading: PhotoResult) -> bool:
    """Whether a whole hand lies there, or one tile short: the winning discard may be elsewhere."""
    playing = [tile for tile in reading.own if tile.role != "flower"]
    loose = sum(tile.meld is None and tile.tile != BACK for tile in playing)
    melds = len({tile.meld for tile in playing} - {None})
    return loose > 0 and loose + 3 * melds >= 3 * night.state.rules.game.sets + 1


def _side(night: Night, seat: int, person: int, reading: PhotoResult) -> Side:
    flower_suits = "f" if night.state.rules.game.honours_play else "fz"
    flowers = sum(tile.tile[-1] in flower_suits for tile in reading.tiles)
    can_collect = _can_collect(night, person, flowers)
    return Side(seat, reading, flowers, can_collect, _is_laid_down(night, reading))


class CameraProposals:
    """Runs the camera for one table, and says what lies on each seat's side.

    Create it on the main thread, where macOS can ask for permission.
    """

    def __init__(self, context: ServiceContext, source: str) -> None:
        self._context = context
        self._tables = context.part(TableRegistry)
        self._reader = context.part(ReaderProvider).reader()
        self._leftovers = PreviousHandTiles(1, just_begun=True)
        self._dismissed: set[tuple[int, str]] = set()  # a hand's number, and a proposal's id
        self.camera = Camera(source, self._reader)
        self.token = ""
        self.tile_set: str | None = None  # the taught set that made the latest reading
        if data := context.files.read(FILE):
            try:
                saved = msgspec.json.decode(data, type=_Saved)
                self._watch(saved.table, Mat.read(saved.areas))
            except (CompanionError, ValueError) as error:
                log.warning("Set up the camera again: %s cannot be used. %s", FILE, error)
        ask_permission(source)
        self.camera.start()

    def _taught(self, night: Night) -> Examples | None:
        """Returns the examples of the table's set or the last one taught, and notes its name."""
        try:
            name = night.header.tile_set or last_taught(self._context)
            examples = run_sync(examples_named(self._context, name)) if name else None
        except InputError:  # forgotten or damaged: the camera goes on without it
            name, examples = None, None
        self.tile_set = name
        return examples

    def _watch(self, token: str, mat: Mat) -> None:
        night = self._tables.get(token)
        hand = night.state.hand_number
        leftovers = PreviousHandTiles(hand, just_begun=not any(night.in_hand(hand)))

        def read(detections: Detections) -> PhotoResult:
            night = self._tables.get(token)
            game, taught = night.state.rules.game, self._taught(night)
            return run_sync(
                self._reader.interpret(
                    detections, game.honours_play, taught, special_sets=special_sets_of(game)
                )
            )

        def on_reading(area: str, reading: PhotoResult) -> None:
            if area in SEAT_AREAS:
                face_up = sum(tile.tile != BACK for tile in reading.tiles)
                leftovers.record(area, face_up, self._tables.get(token).state.hand_number)

        self.camera.watch(mat, read, on_reading)
        self.token, self._leftovers, self._dismissed = token, leftovers, set()

    def serves(self, token: str) -> bool:
        return bool(self.token) and token == self.token

    def set_up(self, token: str, areas: object) -> None:
        mat = Mat.read(areas)
        self._watch(token, mat)
        self._context.files.write(FILE, msgspec.json.encode(_Saved(1, token, mat.areas)))

    def sides(self) -> list[Side]:
        """Returns the side of each player in this hand, or none while the last hand's tiles lie."""
        night = self._tables.get(self.token)
        state = night.state
        readings = self.camera.readings()
        if state.ended or self._leftovers.remain(state.hand_number):
            return []
        sides = [
            _side(night, seat, person, readings[str(seat)])
            for seat, person in enumerate(state.seats)
            if str(seat) in readings and person is not None and person not in state.hand.sitting_out
        ]
        return [self._less_dismissed(side, state.hand_number) for side in sides]

    def _less_dismissed(self, side: Side, hand: int) -> Side:
        return replace(
            side,
            is_laid_down=side.is_laid_down and (hand, side.hand_id) not in self._dismissed,
            can_collect=side.can_collect and (hand, side.garden_id) not in self._dismissed,
        )

    def dismiss(self, proposal: str, dismissed: bool) -> None:
        """Hides a proposal from every phone until its tiles change, or shows it again."""
        hand = self._tables.get(self.token).state.hand_number
        if not dismissed:
            self._dismissed.discard((hand, proposal))
        elif any(proposal in (side.hand_id, side.garden_id) for side in self.sides()):
            self._dismissed.add((hand, proposal))

    def _frame(self) -> Image:
        frame = self.camera.frame
        if frame is None:
            raise NotFoundError(self.camera.trouble or STARTING)
        return frame

    def tile_width(self) -> TileWidth:
        return measure_tiles(self._reader, self._frame())

    def whole_picture(self) -> bytes:
        return whole_picture(self._frame())

    def tables_picture(self) -> bytes:
        return marked_picture(self._frame(), self.camera.mat, self.camera.readings())

    def close(self) -> None:
        self.camera.stop()
