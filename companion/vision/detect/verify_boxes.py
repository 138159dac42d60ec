"""Decides which of the detector's finds are tiles, with the classifier's help and the row's."""

from dataclasses import replace

import numpy as np

from companion.tiles import SUITED
from companion.vision.classify.classes import BACK, CLASSES
from companion.vision.classify.classifier import chances
from companion.vision.classify.numerals import with_numerals
from companion.vision.detect import outlines, row_gaps
from companion.vision.detect.candidates import Candidates, Examiner
from companion.vision.detect.find_boxes import Found
from companion.vision.detect.walls import on_a_wall
from companion.vision.heuristics import Heuristic
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, covered, frame_of, spacing
from companion.vision.image.corners import boxes_around, face_sizes, no_corners, separation

# Evidence, as log-odds.
CERTAIN = 3.5
ALONE, ODD_SIZE, ODD_COLOUR = -2.0, -2.0, -3.0
NAMELESS, HARDLY_NAMED = -3.0, 0.4
LIKELY_BACK, LIKELY_BLANK, ONE_MORE_BACK = -1.0, 1.0, 3.0

# Two faces are one place if they are this near, in face widths. A tile may lie on top of another,
# so two that are both certain may be nearer.
SAME_PLACE, SAME_PLACE_IF_CERTAIN = 0.62, 0.42

# Sizes, as shares of the usual one among so many faces nearby: far tiles look smaller.
NEARBY = 7
SMALLEST, LARGEST_BACK = 0.64, 1.45
SMALLEST_BLANK = 0.87
SHRINKING = 0.94  # at most, for each tile size of distance from those faces
BACK_SIZE_SLACK, FACE_SIZE_SLACK = 0.35, 0.2
PLAINLY_NAMED = 0.98
INKLESS = [CLASSES.index("5z"), CLASSES.index(BACK)]  # only colour tells these apart

# A set is light if so many of its faces, and such a share, are over this lightness (of 255).
FEWEST_LIGHT, LIGHT_SHARE, LIGHT_BODY = 5, 0.4, 130
DARK_SHARE = 0.7  # of those faces' lightness
LIGHT_INK = 1.5  # how much more a face's lightest pixels stand out than its darkest

VERY_FAINT = 0.08  # the detector's score
UNSEEN = 0.25  # stands in for the detector's score where only the row's pitch points
IN_FRAME = 0.8  # the share of a place
MOST_PLACES, MOST_ROUNDS = 12, 3
MANY_BACKS = 12  # three secrets; more are a wall or a heap, and are not followed
SAME_COLOUR = 0.25  # loose enough for a pale back beside a face


def _clear_of(corners: Floats, others: Floats) -> Floats:
    return np.asarray((separation(corners, others) > SAME_PLACE).all(axis=1))


def _one_to_a_place(seen: Candidates) -> Candidates:
    """Keeps the likeliest of the faces that claim one place."""
    apart = separation(seen.corners, seen.corners)
    kept: list[int] = []
    for index in np.argsort(-seen.evidence):
        least = SAME_PLACE_IF_CERTAIN if seen.evidence[index] > CERTAIN else SAME_PLACE
        if (apart[index, kept] > least).all():
            kept.append(int(index))
    return seen.only(np.array(kept, int))


def _plainly_suited(seen: Candidates) -> Floats:
    """Whether each is clearly named as a suit tile. No marker or wind plate looks like one."""
    return np.asarray(chances(seen.scores)[:, : len(SUITED)].max(axis=1) > PLAINLY_NAMED)


def _in_company(seen: Candidates) -> Candidates:
    """Takes evidence from a face that lies alone or is unlike the others, as print and dice are.

    Lying in a row adds none, since that lets in more things that are not tiles than tiles.
    """
    backs = seen.backs
    faces = (seen.evidence > CERTAIN) & ~backs
    if not faces.any():
        return seen
    apart, size = spacing(seen.boxes, seen.boxes[faces]), face_sizes(seen.corners)
    usual = np.median(size[faces][apart.argsort(axis=1)[:, :NEARBY]], axis=1)
    ratio, away = size / usual, np.sort(apart)[:, min(1, faces.sum() - 1)] / usual
    odd_size = (ratio < SMALLEST * SHRINKING**away) | (backs & (ratio > LARGEST_BACK))
    certain = (seen.evidence > CERTAIN) & ~(backs & odd_size)

    # No back is ever very sure, but the backs of a secret vouch for each other, as blanks do.
    vouching = backs & (seen.evidence > LIKELY_BACK) & (abs(ratio - 1) < BACK_SIZE_SLACK)
    near = row_gaps.within_places(seen.corners, 3)
    odds = chances(seen.scores)
    is_blank = ~backs & (odds[:, INKLESS].sum(axis=1) > 0.5) & ~colours.has_ink(seen.tones)
    likely_blank = is_blank & (seen.evidence > LIKELY_BLANK)
    vouched = np.outer(backs, vouching) | np.outer(is_blank, likely_blank)
    company = (near & (certain | vouched)).sum(axis=1)
    # A winning tile lies alone, so a face that is plainly named and of the right size may too.
    named = np.maximum(odds.max(axis=1), odds[:, INKLESS].sum(axis=1)) > PLAINLY_NAMED
    plain = certain | _plainly_suited(seen) | (~backs & named & (abs(ratio - 1) < FACE_SIZE_SLACK))
    alone = (company == 0) & ~plain

    # Only a face must match the faces' colour, or a single "back" among them: a blank face.
    like_a_face = ~backs | ((company >= 2) & ~(near & backs).any(axis=1))
    faint = like_a_face & ~certain & (seen.evidence > 0)
    odd_colour = faint & colours.unlike(seen.colour_change(seen.only(faces)))

    # A tile's bare side passes for a blank face, but is smaller.
    odd_size |= is_blank & (ratio < SMALLEST_BLANK * SHRINKING**away)

    # A key or a label is faint, small or in no row, and like no tile in particular.
    nameless = (odds.max(axis=1) < HARDLY_NAMED) & ((company < 2) | (ratio < 1 - FACE_SIZE_SLACK))
    nameless &= ~certain

    evidence = (
        seen.evidence
        + NAMELESS * nameless
        + ALONE * alone
        + ODD_SIZE * odd_size
        + ODD_COLOUR * odd_colour
    )
    return replace(seen, evidence=np.where(backs & odd_size, -CERTAIN, evidence))


def _of_one_set(seen: Candidates) -> Candidates:
    """Rejects dark faces beside a light set. The models know black tiles, so keys pass for some."""
    darkest, middling, lightest, _ = seen.tones.T
    faces = (seen.evidence > CERTAIN) & ~seen.backs
    light = faces & (middling > LIGHT_BODY) & (middling - darkest > lightest - middling)
    if light.sum() < max(FEWEST_LIGHT, LIGHT_SHARE * faces.sum()):
        return seen
    # In a shadow, ink is still darker than its body. On a key it is lighter.
    light_ink = lightest - middling > LIGHT_INK * (middling - darkest)
    dark = seen.colours.mean(axis=1) < DARK_SHARE * np.median(middling[light])
    in_their_row = (row_gaps.within_places(seen.corners, 3) & light).any(axis=1)
    unlike_a_tile = light_ink | ((seen.evidence < CERTAIN) & ~_plainly_suited(seen))
    foreign = unlike_a_tile & dark & ~seen.backs & ~in_their_row
    return replace(seen, evidence=np.where(foreign, -CERTAIN, seen.evidence))


def _promising_places(examiner: Examiner, tiles: Candidates, tried: Floats) -> Floats:
    """Empty places beside a tile that have its colour, or lie in a row between two tiles."""
    places, beside = row_gaps.next_places(tiles.corners)
    between_two = np.asarray((separation(places, places) < SAME_PLACE).sum(axis=1) > 1)
    in_frame = covered(boxes_around(places), frame_of(examiner.image)[None])[:, 0] > IN_FRAME
    in_a_wall = tiles.backs[beside] & (tiles.backs.sum() >= MANY_BACKS)
    usable = in_frame & ~in_a_wall & _clear_of(places, tried)
    places, beside, between_two = places[usable], beside[usable], between_two[usable]
    bodies = colours.of_bodies(examiner.ports.pixels.flatten(examiner.image, places, 16))
    difference = colours.difference(np.log(bodies / tiles.colours[beside]))
    in_a_row = row_gaps.within_places(tiles.corners, 1)[beside].any(axis=1)
    promising = (difference < SAME_COLOUR) | (between_two & in_a_row)
    return np.asarray(places[promising][np.argsort(difference[promising])][:MOST_PLACES])


async def _probed(examiner: Examiner, tiles: Candidates, tried: Floats) -> Candidates:
    """Looks in the rows' gaps, and past their ends. A tile with no ink is the easiest to miss."""
    seen = await examiner.examine_faces(_promising_places(examiner, tiles, tried), UNSEEN)
    if tiles.backs.any():
        matching = seen.backs & ~colours.unlike(seen.colour_change(tiles.only(tiles.backs)))
        seen = replace(seen, evidence=seen.evidence + ONE_MORE_BACK * matching)
    return _one_to_a_place(seen)


async def verify(examiner: Examiner, found: Found) -> tuple[Candidates, Candidates]:
    """Returns the tiles, and the places that were judged not to hold one."""
    heuristics = examiner.heuristics
    seen = await examiner.examine_faces(found.corners, found.scores)
    # The faintest finds are kept only for the sake of a lone tile that is plainly of a suit.
    kept = (found.scores > VERY_FAINT) | _plainly_suited(seen)
    seen, detected = seen.only(kept), found.scores[kept]
    if Heuristic.ROW_SHAPE in heuristics:
        seen = await outlines.reshaped(examiner, seen, detected)
    if Heuristic.HALVES in heuristics:
        seen = await outlines.halves_joined(examiner, seen)
    seen = _one_to_a_place(seen)
    if Heuristic.ONE_SET in heuristics:
        seen = _of_one_set(seen)
    if Heuristic.COMPANY in heuristics:
        seen = _in_company(seen)
    tiles, empty = seen.only(seen.evidence > 0), seen.only(seen.evidence <= 0)
    tried = no_corners()
    for _ in range(MOST_ROUNDS if Heuristic.NEXT_PLACES in heuristics and len(tiles) else 0):
        probed = await _probed(examiner, tiles, tried)
        if Heuristic.ONE_SET in heuristics:
            probed = _of_one_set(tiles.plus(probed)).only(len(tiles) + np.arange(len(probed)))
        filled, tried = probed.evidence > 0, np.vstack([tried, probed.corners])
        tiles, empty = tiles.plus(probed.only(filled)), empty.plus(probed.only(~filled))
        if not filled.any():
            break
    if Heuristic.WALLS in heuristics:
        tiles = tiles.only(~await on_a_wall(examiner, tiles))
    if Heuristic.NUMERALS in heuristics:
        ports, image = examiner.ports, examiner.image
        scores, numerals = await with_numerals(ports, image, tiles.corners, tiles.scores)
        tiles = replace(tiles, scores=scores, numerals=numerals)
    return tiles, empty.only(_clear_of(empty.corners, tiles.corners))
