"""The pipeline: photo -> detect -> classify -> arrange -> Reading."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from companion.bundled import MODELS
from companion.vision import doubts
from companion.vision.arrange import arrange
from companion.vision.classify import chances
from companion.vision.crops import CLASSES, CROP_SIZE
from companion.vision.detect import Found, detect, detect_at
from companion.vision.geometry import Floats, sizes
from companion.vision.level import levelled
from companion.vision.models import load_models
from companion.vision.photo import Photo
from companion.vision.reading import Reading, SeenTile
from companion.vision.rows import find_rows
from companion.vision.survey import Boxes, survey
from companion.vision.taught import Examples


@dataclass(frozen=True)
class Sighting:
    """The tiles of one picture, before they have names or roles. Boxes fit `photo.pixels`."""

    photo: Photo
    tiles: Boxes
    maybes: Floats


class Reader:
    def __init__(self, folder: Path = MODELS, threads: int | None = None) -> None:
        self.models = load_models(folder, threads)

    def look(self, photo: Photo) -> Sighting:
        found = detect(self.models, photo.pixels)
        # A far hand: decode more of the file's pixels, until the classifier has all it can use.
        while len(found.clear) and np.median(sizes(found.clear)) < 0.7 * CROP_SIZE:
            sharper = photo.sharper()
            if sharper is photo:
                break
            found = Found(found.boxes * photo.reduction / sharper.reduction, found.scores)
            photo = sharper
        if level := levelled(photo.pixels, found.clear):
            slanted = Found(level.from_photo(found.boxes), found.scores)
            found = detect_at(self.models, level.image, level.tile_size).helped_by(slanted)
            parts = survey(self.models, level.image, found)
            tiles, empty = (replace(part, boxes=level.in_photo(part.boxes)) for part in parts)
        else:
            tiles, empty = survey(self.models, photo.pixels, found)
        return Sighting(photo, tiles, empty.boxes[empty.presence > doubts.MAYBE_PRESENT])

    def read(
        self, photo: Photo, honours_play: bool = False, taught: Examples | None = None
    ) -> Reading:
        sighting = self.look(photo)
        if taught:
            tiles = taught.refit(self.models, sighting.photo.pixels, sighting.tiles)
            sighting = replace(sighting, tiles=tiles)
        return interpret(sighting, honours_play, taught)


def interpret(sighting: Sighting, honours_play: bool, taught: Examples | None = None) -> Reading:
    photo, tiles = sighting.photo, sighting.tiles
    if not len(tiles.boxes):
        return Reading((), photo.size, tuple(doubts.photo_warnings(photo.pixels, tiles.boxes)))
    odds = chances(taught.sway(tiles.scores, tiles.embeddings) if taught else tiles.scores)
    rows = find_rows(tiles.boxes)
    odds = doubts.blanks_and_backs(photo.pixels, tiles.boxes, rows.runs, odds)
    likeliest, _ = doubts.name_within_the_set(odds, np.zeros(len(odds), bool))
    arrangement = arrange(rows, [CLASSES[name] for name in likeliest], honours_play)
    own = np.array(arrangement.roles) != "ignored"
    names, surplus = doubts.name_within_the_set(odds, own)
    meld_of = {index: number for number, meld in enumerate(arrangement.melds) for index in meld}
    seen = []
    for index in arrangement.order:
        sure, presence = doubts.sureness(odds[index], names[index]), float(tiles.presence[index])
        unsure = sure < doubts.SURE_NAME or presence < doubts.SURE_PRESENCE or surplus[index]
        unsure |= index == arrangement.owned.far
        x0, y0, x1, y1 = (round(edge * photo.reduction) for edge in tiles.boxes[index].tolist())
        seen.append(
            SeenTile(
                CLASSES[names[index]],
                (x0, y0, min(x1, photo.size[0]), min(y1, photo.size[1])),
                round(sure * presence, 3),
                bool(unsure and own[index]),
                arrangement.roles[index],
                doubts.runners_up(odds[index], names[index]),
                meld_of.get(index),
            )
        )
    warnings = doubts.photo_warnings(photo.pixels, tiles.boxes[own])
    if arrangement.loose_backs or doubts.any_beside(sighting.maybes, tiles.boxes[own]):
        warnings.append(doubts.MISSED)
    warnings += [doubts.LEFT_OUT] * arrangement.owned.left_out
    return Reading(tuple(seen), photo.size, tuple(warnings))
