"""Finds the rows in a lesson's photo, and fits each to the tiles that it might be meant to hold."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.tiles import FLOWERS, Tile
from companion.vision.classify import classes
from companion.vision.classify.classifier import chances
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.verify_boxes import CERTAIN, IN_FRAME
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, centres, covered, frame_of
from companion.vision.layout.rows import Run, find_rows

SHORTEST_ROW = 3
MOST_MISSED = 3  # tiles of one row
# Log-odds limits for a grid position where the detector found nothing. Below the first it is
# empty, above the second a tile, and between them colour decides.
SURELY_EMPTY, SURELY_A_TILE = -4.5, 2.0
LEAST_CHANCE = 0.02  # of a name, so that a few strange faces do not outvote the rest


@dataclass(frozen=True)
class Fit:
    """One way to name some rows: the tile meant at each place, and what lies there."""

    meant: list[Tile]
    places: Candidates
    guessed: int = 0  # places where the detector found nothing

    @property
    def score(self) -> float:
        """How well the faces match the names: about 4 for each that plainly does, 0 for none.

        Any flower will do for another.
        """
        odds = chances(self.places.scores)
        odds[:, classes.FLOWERS] = odds[:, classes.FLOWERS].sum(axis=1, keepdims=True)
        of_the_meant = odds[np.arange(len(odds)), [tile.order for tile in self.meant]]
        return float(np.log(1 + of_the_meant / LEAST_CHANCE).sum() - self.guessed)

    def plus(self, more: "Fit") -> "Fit":
        places = self.places.plus(more.places)
        return Fit(self.meant + more.meant, places, self.guessed + more.guessed)


def rows_from_the_top(tiles: Candidates) -> list[Run]:
    """Returns the indices of each row's tiles, from left to right. Stray tiles are left out."""
    rows = find_rows(tiles.boxes)
    lines = [[index for run in line for index in run] for line in rows.lines(rows.runs)]
    lines = [line for line in lines if len(line) >= SHORTEST_ROW]
    return sorted(lines, key=lambda line: float(rows.points[line, 1].mean()))


def _slots(boxes: Floats) -> Floats:
    """Each box's position in its row, counting the gaps that a tile would fill."""
    steps = np.linalg.norm(np.diff(centres(boxes), axis=0), axis=1)
    widths = (steps / np.percentile(steps, 35)).round().clip(1)
    return np.concatenate([[0], np.cumsum(widths)]).astype(int)


async def _examine_slots(
    examiner: Examiner, row: Candidates, missing: Floats
) -> tuple[Candidates, Floats]:
    """Returns what lies at positions where the detector found nothing, and which are empty."""
    slots = _slots(row.boxes)
    step, _ = np.polyfit(slots, centres(row.boxes), 1)
    nearest = abs(missing[:, None] - slots).argmin(axis=1)
    shifts = (missing - slots[nearest])[:, None, None] * step
    found = await examiner.examine_faces(row.corners[nearest] + shifts, 0.5)
    # A face that the models do not know at all still has the colour of its neighbours.
    other_material = colours.unlike(found.colour_change(row))
    empty = other_material & (found.backs | (found.evidence < SURELY_A_TILE))
    empty |= found.evidence < SURELY_EMPTY
    empty |= covered(found.boxes, frame_of(examiner.image)[None])[:, 0] < IN_FRAME
    return found, empty


async def fit_row(examiner: Examiner, row: Candidates, wanted: Sequence[Tile]) -> Fit | None:
    """Names a row's tiles in the order of `wanted`. None if it has another number of tiles.

    A tile that the detector missed lies in a gap of the row or past an end, so each is tried.
    """
    if len(row) == len(wanted) + 1 and row.evidence.min() < CERTAIN:
        row = row.only(np.arange(len(row)) != row.evidence.argmin())
    if len(row) == len(wanted):
        return Fit(list(wanted), row)
    if not 0 < len(wanted) - len(row) <= MOST_MISSED:
        return None
    slots = _slots(row.boxes)
    fits = []
    for first in range(slots[-1] + 1 - len(wanted), 1):
        missing = np.setdiff1d(np.arange(first, first + len(wanted)), slots)
        found, empty = await _examine_slots(examiner, row, missing)
        if not empty.any():
            meant = [wanted[slot - first] for slot in (*slots, *missing)]
            fits.append(Fit(meant, row.plus(found), len(missing)))
    return max(fits, key=lambda fit: fit.score, default=None)


async def fit_flowers(examiner: Examiner, row: Candidates) -> Fit:
    """Numbers up to eight flowers by their places. A gap is a missed flower, or else only a gap."""
    slots = _slots(row.boxes)
    gaps = np.setdiff1d(np.arange(slots[-1]), slots)
    guessed = 0
    if len(gaps) and len(row) < len(FLOWERS):
        found, empty = await _examine_slots(examiner, row, gaps)
        row, slots = row.plus(found.only(~empty)), np.concatenate([slots, gaps[~empty]])
        guessed = int((~empty).sum())
    in_order = slots.argsort()[: len(FLOWERS)]
    numbers = slots[in_order]
    if numbers[-1] >= len(FLOWERS):  # the gaps stand for no flower, so they are closed up
        numbers = np.arange(len(in_order))
    return Fit([FLOWERS[number] for number in numbers], row.only(in_order), guessed)
