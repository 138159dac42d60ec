"""Show me your tiles: fits a known grid to a photo, and so names every tile in it."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.errors import InputError
from companion.messages import Message, joined, say
from companion.tiles import FLOWERS, SUITED, TILES, Tile
from companion.vision.classify.classes import FACES
from companion.vision.classify.classifier import chances
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.verify_boxes import CERTAIN, IN_FRAME
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, centres, covered, frame_of
from companion.vision.layout.rows import Run, find_rows
from companion.vision.pipeline import Detections, Reader

SUITS = (TILES[:9], TILES[9:18], TILES[18:27])
HONOURS = (TILES[27:34], FLOWERS)
LESSONS = (SUITS, HONOURS)
# A set may have no flowers, and both lessons may share a photo.
GRIDS = (*LESSONS, HONOURS[:1], SUITS + HONOURS, SUITS + HONOURS[:1])

SHORTEST_ROW = 3
MOST_MISSED = 3  # tiles of one row
# Evidence for a place that only the grid points to: empty whatever its colour, and a tile likewise.
BARE_TABLE, PLAIN_TILE = -4.5, 2.0
LEAST_CHANCE = 0.02  # of a name, so that a few strange faces do not outvote the rest
LEAST_OF_A_HAND = 3  # suit tiles, in a row that should be honours
PLAINLY = 0.9  # how sure the classifier must be before a tile's place is questioned
STRANGE_SET = 4  # with so many faces that look like others, only a clean swap is questioned


@dataclass(frozen=True)
class Lesson:
    boxes: dict[Tile, Floats]
    queries: list[Message]  # what the family should check before this is learnt


@dataclass(frozen=True)
class _Fit:
    """One way to read some rows: the tile meant at each place, and what is there."""

    wanted: list[Tile]
    places: Candidates
    empty: Floats
    guessed: int  # places where the detector saw nothing

    @property
    def chances(self) -> Floats:
        """Of the tile meant, at each place. Any flower will do for another."""
        odds = chances(self.places.scores)
        odds[:, FLOWERS[0].order : FACES.stop] = odds[:, FLOWERS[0].order : FACES.stop].sum(
            axis=1, keepdims=True
        )
        return np.asarray(odds[np.arange(len(odds)), [tile.order for tile in self.wanted]])

    @property
    def merit(self) -> float:
        return float(
            np.log(1 + self.chances / LEAST_CHANCE).sum() - self.guessed - 2 * self.empty.sum()
        )

    def plus(self, more: "_Fit") -> "_Fit":
        empty = np.concatenate([self.empty, more.empty])
        return _Fit(
            self.wanted + more.wanted,
            self.places.plus(more.places),
            empty,
            self.guessed + more.guessed,
        )


def _rows_seen(tiles: Candidates) -> list[Run]:
    rows = find_rows(tiles.boxes)
    lines = [[index for run in line for index in run] for line in rows.lines(rows.runs)]
    lines = [line for line in lines if len(line) >= SHORTEST_ROW]
    return sorted(lines, key=lambda line: float(rows.points[line, 1].mean()))


def _slots(boxes: Floats) -> Floats:
    """Each box's place in its row, counting the gaps that a tile would fill."""
    steps = np.linalg.norm(np.diff(centres(boxes), axis=0), axis=1)
    return np.concatenate(
        [[0], np.cumsum((steps / np.percentile(steps, 35)).round().clip(1))]
    ).astype(int)


async def _fit_row(examiner: Examiner, seen: Candidates, wanted: Sequence[Tile]) -> _Fit | None:
    """A tile that was missed lies in a gap of the row or past an end, so each is tried."""
    if len(seen) == len(wanted) + 1 and seen.evidence.min() < CERTAIN:
        seen = seen.only(np.arange(len(seen)) != seen.evidence.argmin())
    if wanted == FLOWERS:  # as many as the set has, in any order
        seen = seen.only(np.arange(len(seen)) < len(FLOWERS))
        wanted = FLOWERS[: _slots(seen.boxes)[-1] + 1]
    if len(seen) == len(wanted):
        return _Fit(list(wanted), seen, np.zeros(len(seen), bool), 0)
    slots = _slots(seen.boxes)
    if not 0 < len(wanted) - len(seen) <= MOST_MISSED:
        return None
    slope, start = np.polyfit(slots, seen.boxes, 1)
    fits = []
    for first in range(slots[-1] + 1 - len(wanted), 1):
        missing = np.setdiff1d(np.arange(first, first + len(wanted)), slots)
        guessed = await examiner.examine(start + missing[:, None] * slope, 0.5)
        # A face that the models do not know at all still has the colour of its neighbours.
        other_material = colours.unlike(guessed.colour_change(seen))
        empty = other_material & (guessed.backs | (guessed.evidence < PLAIN_TILE))
        empty |= guessed.evidence < BARE_TABLE
        empty |= covered(guessed.boxes, frame_of(examiner.image)[None])[:, 0] < IN_FRAME
        meant = [wanted[slot - first] for slot in (*slots, *missing)]
        empty = np.concatenate([np.zeros(len(seen), bool), empty])
        fits.append(_Fit(meant, seen.plus(guessed), empty, len(missing)))
    return max(fits, key=lambda fit: fit.merit, default=None)


async def _fit_grid(
    examiner: Examiner, tiles: Candidates, lines: list[Run], grid: Sequence[Sequence[Tile]]
) -> _Fit | None:
    if len(lines) != len(grid):
        return None
    whole = _Fit([], tiles.only(np.zeros(0, int)), np.zeros(0, bool), 0)
    for line, wanted in zip(lines, grid, strict=True):
        fit = await _fit_row(examiner, tiles.only(np.array(line)), wanted)
        if fit is None or fit.empty.any():
            return None
        whole = whole.plus(fit)
    # One row of seven is too easily something else, such as a part of a hand.
    plainly_suited = chances(whole.places.scores)[:, : len(SUITED)].max(axis=1) > PLAINLY
    if len(grid) == 1 and plainly_suited.sum() >= LEAST_OF_A_HAND:
        return None
    return whole


def _queries(fit: _Fit) -> list[Message]:
    odds = chances(fit.places.scores)[:, FACES]
    looks = {
        tile: TILES[chance.argmax()]
        for tile, chance in zip(fit.wanted, odds, strict=True)
        if chance.max() > PLAINLY and chance.argmax() != tile.order
    }
    # Odd flowers come in any order, and makers draw dragons as they please.
    looks = {
        tile: other
        for tile, other in looks.items()
        if tile.is_suited or other.is_suited or (tile.suit == "z" and looks.get(other) == tile)
    }
    if len(looks) >= STRANGE_SET:
        seen_as = set(looks.values())
        looks = {tile: other for tile, other in looks.items() if other in looks or tile in seen_as}
    return [
        say(
            "vision.misplaced",
            "The tile in the place of {meant} looks like {seen}.",
            meant=tile.spoken,
            seen=other.spoken,
        )
        for tile, other in sorted(looks.items())
    ]


async def match_lesson(reader: Reader, sighting: Detections) -> Lesson:
    """Takes either lesson, or both in one photo, whichever way up the phone was held."""
    examiner = Examiner(reader.ports, sighting.photo.pixels, None, reader.mends)
    upright = _rows_seen(sighting.tiles)
    turned = [line[::-1] for line in upright[::-1]]
    fits = [
        await _fit_grid(examiner, sighting.tiles, lines, grid)
        for grid in GRIDS
        for lines in (upright, turned)
    ]
    best = max(filter(None, fits), key=lambda fit: fit.merit, default=None)
    if best is None:
        raise InputError(_misfit(upright))
    boxes = dict(sorted(zip(best.wanted, best.places.boxes, strict=True), key=lambda pair: pair[0]))
    return Lesson(boxes, _queries(best))


def _misfit(lines: list[Run]) -> Message:
    advice = say(
        "vision.lay_rows",
        "Lay the rows as in the picture, a little apart, and take it from straight above.",
    )
    if not lines:
        return joined([say("vision.no_rows", "The photo shows no rows of tiles."), advice])
    counts = ", ".join(str(len(line)) for line in lines)
    return joined(
        [say("vision.rows_seen", "The photo shows rows of {counts} tiles.", counts=counts), advice]
    )
