"""Corrects outlines that the detector drew wrongly, by comparing them with the other tiles'.

The tiles of a set are all one size. Each new outline is kept only if the classifier prefers it.
"""

import numpy as np

from companion.vision.classify.classifier import chances
from companion.vision.detect import row_gaps
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.find_boxes import CLEAR
from companion.vision.image.boxes import Floats, spacing
from companion.vision.image.corners import (
    face_sizes,
    from_axes,
    half_axes,
    middles,
    offsets_on,
    separation,
)

WELL_NAMED, BETTER = 0.95, 0.05  # a name's chance, and how much a new outline must add to it
MISSHAPEN = 0.13  # how far a corner would move, as a share of the face's size
MOST_GUIDES, FARTHEST_GUIDE = 5, 7.5  # neighbours that show a face its shape; in face widths
# Sizes, as shares of the usual one among so many faces nearby.
NEARBY, HALF, WHOLE = 17, (0.6, 0.88), (0.87, 1.18)
MOST_JOINED = 8
SURELY_WHOLE, WHOLE_SLACK = 4.5, 1.5  # evidence; the detector gave the whole none of its own


def _sureness(seen: Candidates) -> Floats:
    return np.asarray(chances(seen.scores).max(axis=1) * seen.presence)


def _shaped_like_their_row(corners: Floats, trusted: Floats) -> Floats:
    """Gives each face that is not `trusted` the shape and the line of its row's trusted faces.

    A face with fewer than two of those near it keeps its corners.
    """
    steps, centres, axes = row_gaps.steps_along(corners), middles(corners), half_axes(corners)
    shaped = corners.copy()
    for index in np.flatnonzero(~trusted):
        away = np.where(trusted, abs(steps[:, index]), np.inf)
        row = np.argsort(away)[:MOST_GUIDES]
        row = row[away[row] < FARTHEST_GUIDE]
        if len(row) >= 2:
            along, across = offsets_on(corners[row[:1]], centres[[index, *row]])[0].T
            line = np.polyfit(along[1:], across[1:], 1)
            offset = 2 * np.array([along[0], np.polyval(line, along[0])])
            shaped[index] = from_axes(centres[row[0]] + axes[row[0]] @ offset, axes[row[0]])
    return shaped


async def reshaped(examiner: Examiner, seen: Candidates, detected: Floats) -> Candidates:
    """Corrects outlines that took in a rack's print or a tile's side, and so spoilt the name.

    `detected` is the detector's score for each candidate.
    """
    sureness = _sureness(seen)
    shaped = _shaped_like_their_row(seen.corners, (sureness > WELL_NAMED) & ~seen.backs)
    moved = np.linalg.norm(shaped[:, :, None] - seen.corners[:, None], axis=3).min(2).max(1)
    chosen = np.flatnonzero((moved > MISSHAPEN * face_sizes(shaped)) & (detected > CLEAR))
    again = await examiner.examine_faces(shaped[chosen], detected[chosen])
    is_better = _sureness(again) > sureness[chosen] + BETTER
    unchanged = np.setdiff1d(np.arange(len(seen)), chosen[is_better])
    return seen.only(unchanged).plus(again.only(is_better))


def _wholes(seen: Candidates) -> Floats:
    """The outline around each two touching half-size faces that together have the usual size."""
    size, likely = face_sizes(seen.corners), seen.evidence > 0
    nearest = spacing(seen.boxes, seen.boxes[likely]).argsort(axis=1)[:, :NEARBY]
    usual = np.median(size[likely][nearest], axis=1)
    halves = np.flatnonzero((size > HALF[0] * usual) & (size < HALF[1] * usual) & ~seen.backs)
    corners, wholes = seen.corners[halves], []
    offsets = abs(offsets_on(corners, middles(corners)))
    side_by_side = (offsets.min(axis=2) < 0.25) & (offsets.max(axis=2) < 1.2)
    for first, second in np.argwhere(np.triu(side_by_side, 1)):
        centre = middles(corners[[first, second]]).mean(axis=0)
        whole = from_axes(centre, half_axes(corners[first]) * (1 + offsets[first, second]))
        if WHOLE[0] < face_sizes(whole) / usual[halves[first]] < WHOLE[1]:
            wholes.append(whole)
    return np.reshape(wholes[:MOST_JOINED], (-1, 4, 2))


async def halves_joined(examiner: Examiner, seen: Candidates) -> Candidates:
    """Joins the halves of a face that was taken for two, as a 4 Balls can be for two 2 Balls."""
    if not (seen.evidence > 0).any():
        return seen
    wholes = await examiner.examine_faces(_wholes(seen), 0.95)
    inside = separation(seen.corners, wholes.corners) < 0.4
    # Two far tiles are as small as halves, but each is surer than the two together.
    of_its_halves = np.where(inside, seen.evidence[:, None], np.inf).min(axis=0)
    is_better = wholes.evidence > np.maximum(of_its_halves - WHOLE_SLACK, SURELY_WHOLE)
    is_better &= _sureness(wholes) > WELL_NAMED
    replaced = np.asarray(inside[:, is_better].any(axis=1))
    return seen.only(~replaced).plus(wholes.only(is_better))
