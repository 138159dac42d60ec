"""Reads a photo. `look` finds its tiles, and `interpret` gives them names, roles and doubts.

find corners (detect/) -> flatten and name each face (classify/) -> verify (detect/)
    -> fit the table's plane, and judge owners and sets on it (layout/) -> warn (quality/)
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.vision.classify import choose_names
from companion.vision.classify.classes import BACK, CLASSES, FLOWERS, GARDEN, JOKER
from companion.vision.classify.classifier import QUICK_SIZE, chances
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.find_boxes import Found, find
from companion.vision.detect.verify_boxes import verify
from companion.vision.heuristics import EVERY_HEURISTIC, Heuristic
from companion.vision.image.boxes import Floats, around, frame_of
from companion.vision.image.corners import face_sizes
from companion.vision.layout.groups import rows_and_heaps
from companion.vision.layout.owners import ROLES, own_chances, role_chances
from companion.vision.layout.plane import TableView, from_above
from companion.vision.layout.roles import LIKELY, Layout, lay_out, whose
from companion.vision.layout.sets import SpecialSets
from companion.vision.ports import Photo, Ports
from companion.vision.quality import doubts, photo_faults
from companion.vision.quality.photo_faults import Mark
from companion.vision.result import Box, PhotoResult, Point, RecognisedTile
from companion.vision.tile_sets.matching import Examples

LONG_SIDE = 1900  # a row of 17 tiles keeps about 100 pixels a tile
SHARP_ENOUGH = 0.95 * QUICK_SIZE  # pixels a tile; under this, more of the file is decoded

# A player's hand with its garden; a garden alone; or a few tiles that somebody asks about.
Purpose = Literal["hand", "garden", "tiles"]


@dataclass(frozen=True)
class Detections:
    """The tiles of one picture, before they have names or roles. Boxes fit `photo.pixels`."""

    photo: Photo
    tiles: Candidates
    maybes: Floats  # boxes that might hold a tile after all
    too_many: bool = False


@dataclass(frozen=True)
class Reader:
    ports: Ports
    heuristics: frozenset[Heuristic] = EVERY_HEURISTIC

    async def open(self, data: bytes) -> Photo:
        return await self.ports.pixels.decode(data, LONG_SIDE)

    async def read(
        self,
        photo: Photo,
        honours_play: bool = False,
        taught: Examples | None = None,
        purpose: Purpose = "hand",
        special_sets: SpecialSets = (),
    ) -> PhotoResult:
        """Finds the photo's tiles and interprets them. `taught` is the table's tile set, if any."""
        found = await self.look(photo, taught)
        return await self.interpret(found, honours_play, taught, purpose, special_sets)

    async def look(self, photo: Photo, taught: Examples | None = None) -> Detections:
        """Finds and classifies the tiles. This is the slow half of `read`."""
        found = await find(self.ports, photo.pixels, Heuristic.FLAT_LOOK in self.heuristics)
        photo, found = await self._sharpened(photo, found)
        examiner = Examiner(self.ports, photo.pixels, taught, self.heuristics)
        tiles, empty = await verify(examiner, found)
        maybes = empty.boxes[(empty.presence > doubts.MAYBE_PRESENT) & ~empty.backs]
        return Detections(photo, tiles, maybes, found.too_many)

    async def _sharpened(self, photo: Photo, found: Found) -> tuple[Photo, Found]:
        """For a far hand, decodes more of the file, until the classifier has all it can use."""
        if photo.file is None or not len(found.clear):
            return photo, found
        shortfall = SHARP_ENOUGH / float(np.median(face_sizes(found.clear_corners)))
        if shortfall <= 1:
            return photo, found
        long_side = round(max(photo.pixels.shape) * shortfall) + 1
        sharper = await self.ports.pixels.decode(photo.file, long_side)
        return sharper, replace(found, corners=found.corners * photo.reduction / sharper.reduction)

    async def interpret(
        self,
        detections: Detections,
        honours_play: bool = False,
        taught: Examples | None = None,
        purpose: Purpose = "hand",
        special_sets: SpecialSets = (),
    ) -> PhotoResult:
        """Chooses the tiles' names and roles, and flags what is doubtful."""
        photo, tiles = detections.photo, detections.tiles
        if not len(tiles):
            return _result(photo, [], photo_faults.no_tiles(photo.pixels))
        odds = self._name_chances(tiles, taught)
        # A Hong Kong table confirms its flowers' numbers itself, so they are never doubted here.
        alike = FLOWERS if honours_play or purpose == "tiles" else GARDEN
        classes, sureness = choose_names.likeliest(odds, alike)
        names = [CLASSES[index] for index in classes]

        table = from_above(tiles.corners)
        roles = await self._role_chances(detections, table, names, purpose)
        own_chance = own_chances(roles)
        is_face = np.array([name not in (BACK, JOKER) for name in names])
        layout = lay_out(
            table.rows,
            names,
            roles,
            whose(own_chance, names, honours_play),
            honours_play,
            special_sets,
        )
        own = np.array(layout.roles) != "ignored"

        classes, surplus = choose_names.within_the_set(odds, own, alike)
        doubtful = (sureness < doubts.SURE_NAME) | (tiles.presence < doubts.SURE_PRESENCE) | surplus
        unsure_whose = is_face & (own_chance > doubts.MAYBE_OWN) & (own_chance < doubts.SURE_OWN)
        meld_of = {index: number for number, meld in enumerate(layout.melds) for index in meld}
        groups = rows_and_heaps(table.rows, own)
        seen = [
            RecognisedTile(
                tile=CLASSES[classes[index]],
                box=_box_at_full_size(photo, tiles.boxes[index]),
                confidence=round(float(sureness[index] * tiles.presence[index]), 3),
                doubtful=bool(doubtful[index] and own[index]),
                role=layout.roles[index],
                runners_up=choose_names.runners_up(odds[index], classes[index]),
                meld=meld_of.get(index),
                own_chance=round(float(own_chance[index]), 3),
                unsure_whose=bool(unsure_whose[index]),
                corners=_corners_at_full_size(photo, tiles.corners[index]),
                group=int(groups[index]),
            )
            for index in layout.order
        ]
        poor_photo = []
        if own.any():
            poor_photo = photo_faults.hard_to_see(self.ports.pixels, photo.pixels, tiles.only(own))
        marks = poor_photo + self._marks(detections, seen, layout, purpose, special_sets)
        return replace(
            _result(photo, seen, marks),
            unknown_set=doubts.looks_unknown(sureness[own & is_face]) and not poor_photo,
        )

    def _name_chances(self, tiles: Candidates, taught: Examples | None) -> Floats:
        scores = tiles.scores
        if taught:
            scores = taught.sway(scores, tiles.embeddings, tiles.numerals)
        if Heuristic.BLANKS in self.heuristics:
            return choose_names.blanks_and_backs(tiles, chances(scores))
        return chances(scores)

    async def _role_chances(
        self, detections: Detections, table: TableView, names: list[str], purpose: Purpose
    ) -> Floats:
        """Every face counts if it was asked about, or if none of them looks like a player's."""
        if purpose != "tiles":
            height, width = detections.photo.pixels.shape[:2]
            corners = detections.tiles.corners
            roles = await role_chances(self.ports.models, corners, table, names, (width, height))
            if (own_chances(roles) > LIKELY).any():
                return roles
        every_face = [ROLES.index("ignored" if name == BACK else "hand") for name in names]
        return np.asarray(np.eye(len(ROLES))[every_face])

    def _marks(
        self,
        detections: Detections,
        seen: list[RecognisedTile],
        layout: Layout,
        purpose: Purpose,
        special_sets: SpecialSets,
    ) -> list[Mark]:
        """The warnings about which tiles there are. `seen` is in the layout's order."""
        image, tiles = detections.photo.pixels, detections.tiles
        own = tiles.only(np.array(layout.roles) != "ignored")
        placed = list(zip(seen, tiles.boxes[layout.order], strict=True))
        jokers = [(doubts.JOKER_SEEN, box) for tile, box in placed if doubts.is_own_joker(tile)]
        if not len(own):
            return jokers or photo_faults.no_tiles(image)
        marks = photo_faults.cut_off(self.ports.pixels, image, own) + jokers
        if detections.too_many:
            marks.append((doubts.TOO_MANY, frame_of(image)))
        marks += [(doubts.LEFT_OUT, box) for tile, box in placed if doubts.is_left_out(tile)]
        backs = tiles.only(np.array(layout.loose_backs, int))
        missed = [*doubts.part_of_a_secret(backs), *doubts.beside(detections.maybes, own.boxes)]
        marks += [(doubts.MISSED, box) for box in missed]
        counted = [tile for tile in seen if tile.role != "ignored"]
        if (
            purpose == "hand"
            and not (missed or jokers)
            and doubts.is_miscounted(counted, special_sets)
        ):
            marks.append((doubts.MISCOUNTED, around(own.boxes)))
        return marks


def _result(photo: Photo, seen: list[RecognisedTile], marks: list[Mark]) -> PhotoResult:
    warnings = {warning.id: warning for warning, _ in marks}
    return PhotoResult(
        tuple(seen),
        photo.size,
        tuple(warnings.values()),
        marks=tuple((warning, _box_at_full_size(photo, box)) for warning, box in marks),
    )


def _box_at_full_size(photo: Photo, box: Floats) -> Box:
    x0, y0, x1, y1 = (box * photo.reduction).clip(0, photo.size * 2).round().astype(int).tolist()
    return x0, y0, x1, y1


def _corners_at_full_size(photo: Photo, corners: Floats) -> tuple[Point, ...]:
    return tuple((round(x), round(y)) for x, y in (corners * photo.reduction).tolist())
