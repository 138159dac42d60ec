"""The pipeline. `look` turns a photo into tiles, and `interpret` turns those into a reading.

find (find.py, level.py) -> name (name.py) -> verify (verify.py)
    -> settle names (taught.py, settle.py) -> whose (owners.py) -> lay out (roles.py)
    -> doubt (doubts.py, faults.py)
"""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from companion.messages import Message
from companion.vision.classify import choose_names
from companion.vision.classify.classes import BACK, CLASSES, FLOWERS, GARDEN, JOKER
from companion.vision.classify.classifier import CROP_SIZE, chances
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.find_boxes import Found, find, look_closely
from companion.vision.detect.level_rows import levelled
from companion.vision.detect.verify_boxes import verify
from companion.vision.heuristics import EVERY_MEND, Heuristic
from companion.vision.image.boxes import Floats, around, frame_of, sizes
from companion.vision.image.corners import corners_of
from companion.vision.layout.groups import rows_and_heaps
from companion.vision.layout.owners import ROLES, own_chances, role_chances
from companion.vision.layout.roles import LIKELY, lay_out
from companion.vision.layout.rows import find_rows
from companion.vision.layout.sets import SpecialSets
from companion.vision.ports import Photo, Ports
from companion.vision.quality import doubts, photo_faults
from companion.vision.result import PhotoResult, RecognisedTile
from companion.vision.tile_sets.matching import Examples

LONG_SIDE = 1900  # a row of 17 tiles keeps about 100 pixels a tile
SHARP_ENOUGH = 0.7 * CROP_SIZE  # pixels a tile; under this, more of the file is decoded

# A player's hand with its garden; a garden alone; or a few tiles that somebody asks about.
Purpose = Literal["hand", "garden", "tiles"]


@dataclass(frozen=True)
class Detections:
    """The tiles of one picture, before they have names or roles. Boxes fit `photo.pixels`."""

    photo: Photo
    tiles: Candidates
    maybes: Floats  # places that might hold a tile after all
    too_many: bool = False


@dataclass(frozen=True)
class Reader:
    ports: Ports
    mends: frozenset[Heuristic] = EVERY_MEND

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
        found = await self.look(photo, taught)
        return await self.interpret(found, honours_play, taught, purpose, special_sets)

    async def look(self, photo: Photo, taught: Examples | None = None) -> Detections:
        photo, found = await self._sharpened(photo, await find(self.ports, photo.pixels))
        examiner = Examiner(self.ports, photo.pixels, taught, self.mends)
        level = None
        if Heuristic.LEVEL in self.mends:
            level = levelled(self.ports.pixels, photo.pixels, found.clear)
        if level:
            slanted = replace(found, boxes=level.from_photo(found.boxes))
            found = await look_closely(
                self.ports, level.image, level.tile_size, frame_of(level.image)
            )
            parts = await verify(replace(examiner, image=level.image), found.helped_by(slanted))
            tiles, empty = (replace(part, boxes=level.in_photo(part.boxes)) for part in parts)
            tiles, empty = (part.only(sizes(part.boxes) > 1) for part in (tiles, empty))
        else:
            tiles, empty = await verify(examiner, found)
        maybes = empty.boxes[empty.presence > doubts.MAYBE_PRESENT]
        return Detections(photo, tiles, maybes, found.too_many)

    async def _sharpened(self, photo: Photo, found: Found) -> tuple[Photo, Found]:
        """For a far hand, decodes more of the file, until the classifier has all it can use."""
        if photo.file is None or not len(found.clear):
            return photo, found
        shortfall = SHARP_ENOUGH / float(np.median(sizes(found.clear)))
        if shortfall <= 1:
            return photo, found
        long_side = round(max(photo.pixels.shape) * shortfall) + 1
        sharper = await self.ports.pixels.decode(photo.file, long_side)
        return sharper, replace(found, boxes=found.boxes * photo.reduction / sharper.reduction)

    async def interpret(
        self,
        sighting: Detections,
        honours_play: bool = False,
        taught: Examples | None = None,
        purpose: Purpose = "hand",
        special_sets: SpecialSets = (),
    ) -> PhotoResult:
        photo, tiles = sighting.photo, sighting.tiles
        if not len(tiles):
            return PhotoResult(
                (),
                photo.size,
                tuple(photo_faults.photo_faults(self.ports.pixels, photo.pixels, tiles)),
            )
        rows = find_rows(tiles.boxes)
        scores = tiles.scores
        if taught:
            scores = taught.sway(scores, tiles.embeddings, tiles.numerals)
        odds = chances(scores)
        if Heuristic.BLANKS in self.mends:
            odds = choose_names.blanks_and_backs(tiles, rows.runs, odds)
        # A Hong Kong table confirms its flowers' numbers itself, so they are never doubted here.
        alike = FLOWERS if honours_play or purpose == "tiles" else GARDEN
        classes, sureness = choose_names.likeliest(odds, alike)
        names = [CLASSES[index] for index in classes]

        if purpose == "tiles":
            roles = np.eye(len(ROLES))[
                [ROLES.index("ignored" if name == BACK else "hand") for name in names]
            ]
        else:
            frame = photo.pixels.shape[1], photo.pixels.shape[0]
            roles = await role_chances(self.ports.models, tiles.boxes, rows, names, frame)
        own_chance = own_chances(roles)
        layout = lay_out(rows, names, roles, own_chance > LIKELY, honours_play, special_sets)
        own = np.array(layout.roles) != "ignored"

        classes, surplus = choose_names.within_the_set(odds, own, alike)
        doubtful = (sureness < doubts.SURE_NAME) | (tiles.presence < doubts.SURE_PRESENCE) | surplus
        is_face = np.array([name not in (BACK, JOKER) for name in names])
        unsure_whose = is_face & (own_chance > doubts.MAYBE_OWN) & (own_chance < doubts.SURE_OWN)
        meld_of = {index: number for number, meld in enumerate(layout.melds) for index in meld}
        groups = rows_and_heaps(rows, own)
        seen = [
            RecognisedTile(
                tile=CLASSES[classes[index]],
                box=_at_full_size(photo, tiles.boxes[index]),
                confidence=round(float(sureness[index] * tiles.presence[index]), 3),
                doubtful=bool(doubtful[index] and own[index]),
                role=layout.roles[index],
                runners_up=choose_names.runners_up(odds[index], classes[index]),
                meld=meld_of.get(index),
                own_chance=round(float(own_chance[index]), 3),
                unsure_whose=bool(unsure_whose[index]),
                corners=tuple(
                    map(
                        tuple,
                        corners_of(np.array(_at_full_size(photo, tiles.boxes[index])))
                        .astype(int)
                        .tolist(),
                    )
                ),
                group=int(groups[index]),
            )
            for index in layout.order
        ]
        warnings = photo_faults.photo_faults(self.ports.pixels, photo.pixels, tiles.only(own))
        poor_photo = any(fault != photo_faults.CUT_OFF for fault in warnings)
        missed = layout.loose_backs or doubts.any_beside(sighting.maybes, tiles.boxes[own])
        warnings = _warnings(seen, warnings, missed, sighting.too_many, purpose)
        counted = _at_full_size(photo, around(tiles.boxes[own] if own.any() else tiles.boxes))
        return PhotoResult(
            tuple(seen),
            photo.size,
            tuple(warnings),
            marks=tuple((warning, counted) for warning in warnings),
            unknown_set=doubts.looks_unknown(sureness[own & is_face]) and not poor_photo,
        )


def _at_full_size(photo: Photo, box: Floats) -> tuple[int, int, int, int]:
    x0, y0, x1, y1 = (box * photo.reduction).clip(0, photo.size * 2).round().astype(int).tolist()
    return x0, y0, x1, y1


def _warnings(
    seen: list[RecognisedTile],
    of_the_photo: list[Message],
    missed: bool,
    too_many: bool,
    purpose: Purpose,
) -> list[Message]:
    jokers = any(tile.tile == JOKER and tile.own_chance > doubts.MAYBE_OWN for tile in seen)
    warnings = [fault for fault in of_the_photo if not (jokers and fault == photo_faults.NO_TILES)]
    if too_many:
        warnings.append(doubts.TOO_MANY)
    if jokers:
        warnings.append(doubts.JOKER_SEEN)
    if any(tile.unsure_whose and tile.role == "ignored" for tile in seen):
        warnings.append(doubts.LEFT_OUT)
    if missed:
        warnings.append(doubts.MISSED)
    elif (
        purpose == "hand"
        and not jokers
        and doubts.is_miscounted([tile for tile in seen if tile.role != "ignored"])
    ):
        warnings.append(doubts.MISCOUNTED)
    return warnings
