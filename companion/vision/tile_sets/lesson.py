"""Names every tile in a photo of a set that was laid out in known rows, to be learnt."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import permutations

import numpy as np

from companion.errors import InputError
from companion.messages import Message, joined, say
from companion.tiles import FLOWERS, SUITED, TILES, Tile
from companion.vision.classify.classifier import chances
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.find_boxes import APART, CLEAR, FAR_SIDE, WORTH_A_LOOK, look_at_all
from companion.vision.image.boxes import Floats, centres
from companion.vision.image.corners import face_sizes, separation
from companion.vision.layout.rows import Run
from companion.vision.pipeline import Detections, Reader
from companion.vision.tile_sets.lesson_order import OUT_OF_ORDER, PLAINLY, check_order
from companion.vision.tile_sets.lesson_rows import Fit, fit_flowers, fit_row, rows_from_the_top

SUITS = (TILES[:9], TILES[9:18], TILES[18:27])
HONOURS = (TILES[27:34], FLOWERS)
LESSONS = (SUITS, HONOURS)
# A set may have no flowers, and both lessons may share a photo.
GRIDS = (*LESSONS, HONOURS[:1], SUITS + HONOURS, SUITS + HONOURS[:1])

# The lead in `Fit.score` by which an order other than the picture's must win: two plain faces.
CLEAR_LEAD = 7.0
LEAST_OF_A_HAND = 3  # suit tiles, in a row that should be honours
COARSE_TILE_SIZE = 22  # pixels


@dataclass(frozen=True)
class Query:
    """A tile that looks misplaced, for the family to check before the lesson is learnt."""

    says: Message
    box: Floats


@dataclass(frozen=True)
class Lesson:
    tiles: list[Tile]
    places: Candidates  # one for each tile
    queries: list[Query]
    reordered: bool  # the tiles did not lie as in the picture, and were named by their faces

    @property
    def boxes(self) -> dict[Tile, Floats]:
        return dict(zip(self.tiles, self.places.boxes, strict=True))

    @property
    def faces(self) -> list[tuple[str, Floats]]:
        """Each tile's name and the corners of its face."""
        return list(zip(self.tiles, self.places.corners, strict=True))


@dataclass(frozen=True)
class _Arrangement:
    """One guess at which row holds what, and which way the rows run."""

    fit: Fit
    as_drawn: bool  # in the picture's order, seen from one side or the other
    turned: bool  # seen upside down


async def _arrangements(
    examiner: Examiner, tiles: Candidates, lines: list[Run], turned: bool
) -> list[_Arrangement]:
    """Every order of a lesson's rows that has the right number of tiles in each."""
    if turned:
        lines = [line[::-1] for line in lines[::-1]]
    grids = [grid for grid in GRIDS if len(grid) == len(lines)]
    fits: dict[tuple[int, Sequence[Tile]], Fit | None] = {}
    for wanted in {row for grid in grids for row in grid}:
        for number, line in enumerate(lines):
            row = tiles.only(np.array(line))
            if wanted == FLOWERS:
                fits[number, wanted] = await fit_flowers(examiner, row)
            else:
                fits[number, wanted] = await fit_row(examiner, row, wanted)

    found = []
    for grid in grids:
        for order in permutations(grid):
            rows = [fit for place in enumerate(order) if (fit := fits[place])]
            if len(rows) == len(order):
                found.append(_Arrangement(reduce(Fit.plus, rows), order == grid, turned))
    return found


def _is_part_of_a_hand(fit: Fit) -> bool:
    """Whether what should be one row of honours plainly holds suit tiles."""
    plainly_suited = chances(fit.places.scores)[:, : len(SUITED)].max(axis=1) > PLAINLY
    return len(fit.meant) == len(HONOURS[0]) and bool(plainly_suited.sum() >= LEAST_OF_A_HAND)


def _likeliest(found: list[_Arrangement], is_level: bool) -> _Arrangement:
    """The picture's own order, unless the faces clearly show another.

    Even a set that the models cannot read at all is then learnt, if it lies as it was asked to.
    """
    best, *others = sorted(found, key=lambda each: each.fit.score, reverse=True)
    close = [each for each in others if best.fit.score - each.fit.score < CLEAR_LEAD]
    for each in (best, *close):
        if each.as_drawn and not each.turned and is_level:
            return each
    if not close:
        return best
    as_drawn = [each for each in (best, *close) if each.as_drawn]
    if len(as_drawn) == 1 and _same_way_up(close, best):
        return as_drawn[0]
    raise InputError(OUT_OF_ORDER)


def _same_way_up(others: list[_Arrangement], best: _Arrangement) -> bool:
    return all(each.turned == best.turned for each in others)


def _runs_rightward(boxes: Floats) -> bool:
    across, down = centres(boxes)[-1] - centres(boxes)[0]
    return bool(across > abs(down))


async def _arrangements_either_way_up(examiner: Examiner, tiles: Candidates) -> list[_Arrangement]:
    lines = rows_from_the_top(tiles)
    return [
        arrangement
        for turned in (False, True)
        for arrangement in await _arrangements(examiner, tiles, lines, turned)
        if not _is_part_of_a_hand(arrangement.fit)
    ]


async def _with_missed_faces(examiner: Examiner, tiles: Candidates) -> Candidates:
    """Adds the faces that the detector alone sees in a coarse look at the photo.

    Both models may reject art that is new to them, which is just what a lesson is for. In a coarse
    look the art hardly shows, and a tile is known by its shape.
    """
    size = np.median(face_sizes(tiles.corners))
    side = min(round(max(examiner.image.shape) * COARSE_TILE_SIZE / size), FAR_SIDE)
    found = await look_at_all(examiner.ports, examiner.image, side)
    corners = found.corners[found.scores > WORTH_A_LOOK]
    missed = corners[(separation(corners, tiles.corners) > APART).all(axis=1)]
    return tiles.plus(await examiner.examine_faces(missed, CLEAR))


async def match_lesson(reader: Reader, detections: Detections) -> Lesson:
    """Names the tiles of either lesson, or of both in one photo, whichever way up it was taken.

    Raises InputError, with the reason, if the rows or their order cannot be worked out.
    """
    examiner = Examiner(reader.ports, detections.photo.pixels, None, reader.heuristics)
    tiles = detections.tiles
    found = await _arrangements_either_way_up(examiner, tiles)
    if not found and len(tiles):
        tiles = await _with_missed_faces(examiner, tiles)
        found = await _arrangements_either_way_up(examiner, tiles)
    lines = rows_from_the_top(tiles)
    if not found:
        raise InputError(_wrong_rows(lines))
    best = _likeliest(found, _runs_rightward(tiles.boxes[lines[0]]))
    fit = best.fit
    checked = check_order(fit)
    queries = [
        Query(_misplaced(tile, other), fit.places.boxes[fit.meant.index(tile)])
        for tile, other in sorted(checked.misplaced.items())
    ]
    in_order = np.argsort([tile.order for tile in checked.names])
    was_renamed = any(
        name != meant and name not in FLOWERS
        for name, meant in zip(checked.names, fit.meant, strict=True)
    )
    reordered = was_renamed or not best.as_drawn
    return Lesson(sorted(checked.names), fit.places.only(in_order), queries, reordered)


def _misplaced(meant: Tile, seen: Tile) -> Message:
    return say(
        "vision.misplaced",
        "The tile in the place of {meant} looks like {seen}.",
        meant=meant.spoken,
        seen=seen.spoken,
    )


def _wrong_rows(lines: list[Run]) -> Message:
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
