"""Settles which boxes are tiles: the detector proposes; the classifier and the row have a say."""

from dataclasses import replace

import numpy as np

from companion.vision.classify.classes import BACK, CLASSES
from companion.vision.classify.classifier import chances
from companion.vision.classify.numerals import with_numerals
from companion.vision.detect import row_gaps
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.find_boxes import Found
from companion.vision.heuristics import Heuristic
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, Image, covered, frame_of, overlaps, sizes, spacing
from companion.vision.layout.rows import Rows, find_rows

# Evidence, as log-odds.
CERTAIN = 3.5
IN_A_ROW, ALONE, ODD_SIZE, ODD_COLOUR = 2.0, -2.0, -2.0, -3.0
LIKELY_BACK, ONE_MORE_BACK = -1.0, 3.0

# Two boxes are one place if they overlap so much, or if so much of one is inside the other.
SAME_PLACE, INSIDE = 0.45, 0.73
SEAM_EACH, SEAM_BOTH = 0.3, 0.85  # shares of a box that lie in the two that it straddles

# Sizes, as shares of the usual one among so many faces nearby: far tiles look smaller.
NEARBY = 7
SMALLEST, LARGEST_BACK = 0.6, 1.45
BACK_SIZE_SLACK, FACE_SIZE_SLACK = 0.35, 0.2
PLAINLY_NAMED = 0.98
INKLESS = [CLASSES.index("5z"), CLASSES.index(BACK)]  # only colour tells these apart

# A set is light if so many of its faces, and such a share, are over this lightness (of 255).
FEWEST_LIGHT, LIGHT_SHARE, LIGHT_BODY = 5, 0.4, 130
DARK_SHARE = 0.7  # of those faces' lightness
LIGHT_INK = 1.5  # how much more a face's lightest pixels stand out than its darkest

UNSEEN = 0.3  # stands in for the detector's score where only the row's pitch points
IN_FRAME = 0.8  # the share of a place
MOST_PLACES, MOST_ROUNDS = 12, 3
MANY_BACKS = 13  # more than three secrets
SAME_COLOUR = 0.15


def _clashes(boxes: Floats, others: Floats) -> Floats:
    """For each pair, whether they are one place."""
    inside = (covered(boxes, others) > INSIDE) | (covered(others, boxes).T > INSIDE)
    return np.asarray(inside | (overlaps(boxes, others) > SAME_PLACE))


def _clear_of(boxes: Floats, others: Floats) -> Floats:
    return np.asarray(~_clashes(boxes, others).any(axis=1))


def _free(image: Image, boxes: Floats, taken: Floats) -> Floats:
    in_frame = covered(boxes, frame_of(image)[None])[:, 0] > IN_FRAME
    return np.asarray(_clear_of(boxes, taken) & in_frame)


def _one_to_a_place(seen: Candidates) -> Candidates:
    """The likeliest boxes first. An uncertain one that straddles two others is their seam."""
    clashes, shares = _clashes(seen.boxes, seen.boxes), covered(seen.boxes, seen.boxes)
    kept: list[int] = []
    for index in np.argsort(-seen.evidence):
        lesser, greater = sorted([0, 0, *shares[index, kept]])[-2:]
        straddles = lesser > SEAM_EACH and lesser + greater > SEAM_BOTH
        is_seam = straddles and seen.evidence[index] <= CERTAIN
        if not (is_seam or clashes[index, kept].any()):
            kept.append(int(index))
    return seen.only(np.array(kept, int))


def _neighbours(boxes: Floats) -> Floats:
    """For each pair, whether they are within three places of each other in one run."""
    near = np.zeros((len(boxes), len(boxes)), bool)
    for run in find_rows(boxes).runs:
        steps = abs(np.arange(len(run)) - np.arange(len(run))[:, None])
        near[np.ix_(run, run)] = (steps > 0) & (steps <= 3)
    return near


def _in_company(seen: Candidates) -> Candidates:
    """A faint box in a row of certain tiles is a tile. Print and dice keep no such company."""
    backs = seen.backs
    faces = (seen.evidence > CERTAIN) & ~backs
    if not faces.any():
        return seen
    nearest = spacing(seen.boxes, seen.boxes[faces]).argsort(axis=1)[:, :NEARBY]
    ratio = sizes(seen.boxes) / np.median(sizes(seen.boxes[faces])[nearest], axis=1)
    odd_size = (ratio < SMALLEST) | (backs & (ratio > LARGEST_BACK))
    certain = (seen.evidence > CERTAIN) & ~(backs & odd_size)

    # No back is ever very sure, but the backs of a secret vouch for each other.
    vouching = backs & (seen.evidence > LIKELY_BACK) & (abs(ratio - 1) < BACK_SIZE_SLACK)
    near = _neighbours(seen.boxes)
    company = (near & (certain | np.outer(backs, vouching))).sum(axis=1)
    # A winning tile lies alone, so a box that is plainly named and of the right size may too.
    odds = chances(seen.scores)
    named = np.maximum(odds.max(axis=1), odds[:, INKLESS].sum(axis=1)) > PLAINLY_NAMED
    plain = certain | (~backs & named & (abs(ratio - 1) < FACE_SIZE_SLACK))
    support = np.select([company >= 2, (company == 1) | plain], [IN_A_ROW, 0], ALONE)

    # Only a face must match the faces' colour, or a single "back" among them: a blank face.
    like_a_face = ~backs | ((company >= 2) & ~(near & backs).any(axis=1))
    faint = like_a_face & ~certain & (seen.evidence > -IN_A_ROW)
    odd_colour = faint & colours.unlike(seen.colour_change(seen.only(faces)))

    evidence = seen.evidence + support + ODD_SIZE * odd_size + ODD_COLOUR * odd_colour
    return replace(seen, evidence=np.where(backs & odd_size, -CERTAIN, evidence))


def _of_one_set(seen: Candidates) -> Candidates:
    """The models know black tiles, so a keyboard can pass for some. No set is both."""
    darkest, middling, lightest = seen.tones.T
    faces = (seen.evidence > CERTAIN) & ~seen.backs
    light = faces & (middling > LIGHT_BODY) & (middling - darkest > lightest - middling)
    if light.sum() < max(FEWEST_LIGHT, LIGHT_SHARE * faces.sum()):
        return seen
    # In a shadow, ink is still darker than its body. On a key it is lighter.
    light_ink = lightest - middling > LIGHT_INK * (middling - darkest)
    dark = seen.colours.mean(axis=1) < DARK_SHARE * np.median(middling[light])
    in_their_row = (_neighbours(seen.boxes) & light).any(axis=1)
    foreign = light_ink & dark & ~seen.backs & ~in_their_row
    return replace(seen, evidence=np.where(foreign, -CERTAIN, seen.evidence))


def _where_rows_go_on(examiner: Examiner, tiles: Candidates, rows: Rows) -> Floats:
    """Places past a row's end that have its colour. Balls side by side can hide their seams."""
    beyond = row_gaps.beyond(rows, tiles.boxes, rows.in_runs_of(2) & ~tiles.backs)
    beyond = beyond[_free(examiner.image, beyond, tiles.boxes)]
    if not len(beyond):
        return beyond
    bodies = colours.of_bodies(examiner.ports.pixels.cut(examiner.image, beyond, 16))
    change = colours.change(beyond, bodies, tiles.boxes, tiles.colours)
    return np.asarray(beyond[colours.difference(change) < SAME_COLOUR])


async def _probed(examiner: Examiner, tiles: Candidates, tried: Floats) -> Candidates:
    """Looks in the rows' gaps, and past their ends. A tile with no ink is the easiest to miss."""
    rows, backs = find_rows(tiles.boxes), tiles.backs
    boxes = np.zeros((0, 4))
    if Heuristic.ENDS in examiner.mends:
        inkless = np.isin(tiles.scores.argmax(axis=1), INKLESS)
        boxes = row_gaps.beyond(rows, tiles.boxes, inkless & (backs.sum() < MANY_BACKS - 1))
        boxes = np.vstack([boxes, _where_rows_go_on(examiner, tiles, rows)])
    if Heuristic.GAPS in examiner.mends:
        boxes = np.vstack([boxes, row_gaps.gaps(rows, tiles.boxes)])
    boxes = boxes[_free(examiner.image, boxes, np.vstack([tiles.boxes, tried]))][:MOST_PLACES]
    seen = await examiner.examine(boxes, UNSEEN)
    if backs.any():
        matching = seen.backs & ~colours.unlike(seen.colour_change(tiles.only(backs)))
        seen = replace(seen, evidence=seen.evidence + ONE_MORE_BACK * matching)
    return _one_to_a_place(seen)


async def verify(examiner: Examiner, found: Found) -> tuple[Candidates, Candidates]:
    """The tiles, and the places that were judged not to hold one."""
    mends = examiner.mends
    seen = _one_to_a_place(await examiner.examine(found.boxes, found.scores))
    if Heuristic.ONE_SET in mends:
        seen = _of_one_set(seen)
    if Heuristic.COMPANY in mends:
        seen = _in_company(seen)
    tiles, empty = seen.only(seen.evidence > 0), seen.only(seen.evidence <= 0)
    tried = np.zeros((0, 4))
    for _ in range(MOST_ROUNDS):
        probed = await _probed(examiner, tiles, tried)
        filled, tried = probed.evidence > 0, np.vstack([tried, probed.boxes])
        tiles, empty = tiles.plus(probed.only(filled)), empty.plus(probed.only(~filled))
        if not filled.any():
            break
    if Heuristic.NUMERALS in mends:
        ports, image = examiner.ports, examiner.image
        scores, numerals = await with_numerals(ports, image, tiles.boxes, tiles.scores)
        tiles = replace(tiles, scores=scores, numerals=numerals)
    return tiles, empty.only(_clear_of(empty.boxes, tiles.boxes))
