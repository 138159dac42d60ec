"""Ties the camera to one table, and turns its readings into proposals. It never posts."""

import json
import logging
from pathlib import Path

from companion.errors import CompanionError
from companion.fields import Fields, Json
from companion.files import write_whole
from companion.ledger.night import Night
from companion.ledger.tables import Tables
from companion.live.camera import Camera
from companion.live.mat import SEAT_AREAS, Mat
from companion.vision.crops import BACK
from companion.vision.reader import Reader, Sighting, interpret
from companion.vision.reading import Reading
from companion.vision.tile_sets import TileSets

FORMAT = 1
log = logging.getLogger(__name__)


def _garden(night: Night, seat: int, reading: Reading) -> Json:
    rules = night.rules
    count = sum(seen.tile[-1] in ("f" if rules.hong_kong else "fz") for seen in reading.tiles)
    due = [
        key
        for key in ("garden", "big_garden")
        if rules.price(f"instant.{key}")
        and count >= rules.number(f"instant.{key}_size")
        and (seat, key) not in night.hand.thresholds
    ]
    return {"count": count, "collect": bool(due)}


def _is_laid_down(night: Night, reading: Reading) -> bool:
    """One tile short is enough: the winning discard may still lie in the middle."""
    playing = [seen for seen in reading.own if seen.role != "flower"]
    loose = sum(seen.meld is None and seen.tile != BACK for seen in playing)
    melds = len({seen.meld for seen in playing} - {None})
    return loose > 0 and loose + 3 * melds >= 3 * night.rules.sets + 1


class CameraDesk:
    def __init__(
        self, source: str, data: Path, reader: Reader, tables: Tables, tile_sets: TileSets
    ) -> None:
        self._file, self._tables = data / "camera.json", tables
        self._reader, self._tile_sets = reader, tile_sets
        self.camera = Camera(source, reader)
        self.token = ""
        self._first_seen: dict[int, tuple[Reading, int]] = {}
        try:
            if self._file.exists():
                saved = Fields(json.loads(self._file.read_bytes()))
                saved.whole("format", FORMAT, FORMAT)
                self._watch(saved.text("table"), Mat.read(saved.need("areas")))
        except (CompanionError, OSError, ValueError) as error:
            log.warning("Set up the camera again: %s cannot be used. %s", self._file, error)
        self.camera.start()

    def _watch(self, token: str, mat: Mat) -> None:
        self._tables.get(token)

        def read(sighting: Sighting) -> Reading:
            newest = self._tile_sets.listed()[:1]
            taught = [self._tile_sets.examples(one["name"], self._reader.models) for one in newest]
            return interpret(sighting, self._tables.get(token).night.rules.hong_kong, *taught)

        self.token = token
        self.camera.watch(mat, read)

    def set_up(self, token: str, mat: Mat) -> None:
        self._watch(token, mat)
        saved = {"format": FORMAT, "table": token, "areas": mat.areas}
        write_whole(self._file, json.dumps(saved).encode())

    def _of_this_hand(self, seat: int, reading: Reading, night: Night) -> bool:
        """Tiles still lying there after their hand was posted must not be proposed again."""
        if seat not in self._first_seen or self._first_seen[seat][0] is not reading:
            self._first_seen[seat] = reading, night.hand_number
        return self._first_seen[seat][1] == night.hand_number

    def proposals(self, token: str) -> Json:
        if token != self.token:
            return {"here": False}
        night, gardens, hands = self._tables.get(token).night, [], []
        for area, reading in self.camera.readings().items():
            if area in SEAT_AREAS and self._of_this_hand(seat := int(area), reading, night):
                gardens.append({"seat": seat, **_garden(night, seat, reading)})
                if _is_laid_down(night, reading):
                    hands.append({"seat": seat, "reading": reading.as_json()})
        return {"here": True, "trouble": self.camera.trouble, "gardens": gardens, "hands": hands}

    def close(self) -> None:
        self.camera.stop()
