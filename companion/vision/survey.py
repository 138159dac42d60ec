"""Settles which boxes are tiles: the detector proposes; the classifier and the row have a say."""

from dataclasses import dataclass, replace
from itertools import takewhile

import numpy as np

from companion.vision import bodies, probes
from companion.vision.classify import chances, classify
from companion.vision.crops import BACK, CLASSES, cut
from companion.vision.detect import Found
from companion.vision.geometry import Floats, Image, covered, overlaps, sizes
from companion.vision.models import Models
from companion.vision.rows import find_rows

# Evidence is the log-odds that a box holds a tile.
CERTAIN = 3.5
IN_A_ROW, ALONE, ODD_SIZE, ODD_COLOUR = 2.0, -2.0, -2.0, -3.0
UNSEEN = 0.3  # stands in for the detector's score where only the row's pitch points
ONE_MORE_BACK = 3.0
MANY_BACKS = 13  # more than three secrets
_BACK = CLASSES.index(BACK)


@dataclass(frozen=True)
class Boxes:
    boxes: Floats
    scores: Floats  # the classifier's, for the 42 faces and the back
    embeddings: Floats
    evidence: Floats

    @property
    def presence(self) -> Floats:
        return np.asarray(1 / (1 + np.exp(-self.evidence)))

    @property
    def backs(self) -> Floats:
        return np.asarray(self.scores.argmax(axis=1) == _BACK)

    def only(self, chosen: Floats) -> "Boxes":
        return Boxes(*(values[chosen] for values in vars(self).values()))

    def plus(self, more: "Boxes") -> "Boxes":
        pairs = zip(vars(self).values(), vars(more).values(), strict=True)
        return Boxes(*map(np.concatenate, pairs)) if len(more.boxes) else self


def _odds(chance: Floats) -> Floats:
    bounded = chance.clip(2e-3, 1 - 2e-3)
    return np.asarray(np.log(bounded / (1 - bounded)))


def _examined(models: Models, image: Image, boxes: Floats, detected: Floats | float) -> Boxes:
    named = classify(models, [cut(image, box) for box in boxes])
    scores, odds = named.scores, chances(named.scores)
    # A second opinion, from a tighter crop turned round, only where the first is not plain.
    for_review = np.flatnonzero((odds.max(axis=1) < 0.97) & (odds[:, -1] < 0.7) & (detected > 0.35))
    again = classify(models, [np.rot90(cut(image, boxes[i], margin=0.08), 2) for i in for_review])
    scores[for_review] = (scores[for_review] + again.scores) / 2
    is_tile = _odds(1 - chances(scores)[:, -1])
    # Ink that the classifier disowns is print. A back has no ink, so there it is less sure.
    disowned = (is_tile < 0) & (scores[:, :-1].argmax(axis=1) != _BACK)
    evidence = 1.5 * _odds(np.asarray(detected)) + np.where(disowned, 1.1, 0.7) * is_tile - 0.5
    return Boxes(boxes, scores[:, :-1], named.embeddings, evidence)


def _clashes(boxes: Floats, others: Floats) -> Floats:
    """For each pair, whether they are one place: much the same box, or one inside the other."""
    inside = (covered(boxes, others) > 0.72) | (covered(others, boxes).T > 0.75)
    return np.asarray(inside | (overlaps(boxes, others) > 0.45))


def _clear_of(boxes: Floats, others: Floats) -> Floats:
    return np.asarray(~_clashes(boxes, others).any(axis=1))


def _free(image: Image, places: Floats, taken: Floats) -> Floats:
    frame = np.array([[0, 0, *image.shape[1::-1]]])
    return np.asarray(_clear_of(places, taken) & (covered(places, frame)[:, 0] > 0.8))


def _one_to_a_place(seen: Boxes) -> Boxes:
    """The likeliest boxes first. An uncertain one that straddles two others is their seam."""
    clashes, shares = _clashes(seen.boxes, seen.boxes), covered(seen.boxes, seen.boxes)
    kept: list[int] = []
    for index in np.argsort(-seen.evidence):
        lesser, greater = sorted([0, 0, *shares[index, kept]])[-2:]
        seam = lesser > 0.3 and lesser + greater > 0.85 and seen.evidence[index] <= CERTAIN
        if not (seam or clashes[index, kept].any()):
            kept.append(int(index))
    return seen.only(np.array(kept, int))


def _neighbours(boxes: Floats) -> Floats:
    """For each pair, whether they are within three places of each other in one run."""
    near = np.zeros((len(boxes), len(boxes)), bool)
    for run in find_rows(boxes).runs:
        places = np.arange(len(run))
        near[np.ix_(run, run)] = np.isin(abs(places - places[:, None]), (1, 2, 3))
    return near


def _in_company(image: Image, seen: Boxes) -> Boxes:
    """A faint box in a row of certain tiles is a tile. Print and dice keep no such company."""
    backs = seen.backs
    faces = (seen.evidence > CERTAIN) & ~backs
    if not faces.any():
        return seen
    ratio = sizes(seen.boxes) / np.median(sizes(seen.boxes[faces]))
    odd_size = (ratio < 0.6) | (backs & (ratio > 1.45))
    certain = (seen.evidence > CERTAIN) & ~(backs & odd_size)

    # No back is ever very sure, but the backs of a secret vouch for each other.
    vouching = backs & (seen.evidence > -1) & (abs(ratio - 1) < 0.35)
    near = _neighbours(seen.boxes)
    company = (near & (certain | np.outer(backs, vouching))).sum(axis=1)
    # A winning tile lies alone, so a box that is plainly named and of the right size may too.
    plain = certain | (~backs & (chances(seen.scores).max(axis=1) > 0.98) & (abs(ratio - 1) < 0.2))
    support = np.select([company >= 2, (company == 1) | plain], [IN_A_ROW, 0], ALONE)

    # Only a face must match the faces' colour, or a single "back" among them: a blank face.
    like_a_face = ~backs | ((company >= 2) & ~(near & backs).any(axis=1))
    faint = like_a_face & ~certain & (seen.evidence > -IN_A_ROW)
    odd_colour = np.zeros_like(faint)
    odd_colour[faint] = bodies.unlike(image, seen.boxes[faint], seen.boxes[faces])

    evidence = seen.evidence + support + ODD_SIZE * odd_size + ODD_COLOUR * odd_colour
    return replace(seen, evidence=np.where(backs & odd_size, -CERTAIN, evidence))


def _straightened(models: Models, image: Image, tiles: Boxes) -> Boxes:
    """Takes the row's box for a tile where the classifier is surer of it than of the detector's."""
    better = probes.straightened(find_rows(tiles.boxes), tiles.boxes)
    if not better:
        return tiles
    places = np.array(list(better))
    other = _examined(models, image, np.array(list(better.values())), 0.7)

    def merit(boxes: Boxes) -> Floats:
        return np.asarray(_odds(chances(boxes.scores).max(axis=1)) + boxes.evidence)

    wins = merit(other) > merit(tiles.only(places)) - 2
    stays = np.setdiff1d(np.arange(len(tiles.boxes)), places[wins])
    return tiles.only(stays).plus(other.only(wins))


def _rejoined(models: Models, image: Image, tiles: Boxes) -> Boxes:
    """Mends a tile that was cut in two, as 4 Balls into two 2 Balls."""
    whole = _examined(models, image, probes.joined(tiles.boxes), 0.5)
    whole = _one_to_a_place(whole.only(whole.evidence > 1))
    return tiles.only(_clear_of(tiles.boxes, whole.boxes)).plus(whole)


def _probed(models: Models, image: Image, tiles: Boxes, first: bool) -> Boxes:
    """Looks in the rows' gaps, and past a back: with no ink, backs are the easiest to miss."""
    rows, backs = find_rows(tiles.boxes), tiles.backs
    places = probes.beyond(rows, tiles.boxes, backs & (backs.sum() < 12))
    places = np.vstack([places, probes.gaps(rows, tiles.boxes)]) if first else places
    places = places[_free(image, places, tiles.boxes)][:12]
    seen = _examined(models, image, places, UNSEEN)
    if backs.any():
        matching = seen.backs & ~bodies.unlike(image, places, tiles.boxes[backs])
        seen = replace(seen, evidence=seen.evidence + ONE_MORE_BACK * matching)
    return _one_to_a_place(seen)


def _endless(image: Image, tiles: Boxes) -> Floats:
    """Backs whose colour goes on past the end of their row: a wall, or squares of the cloth."""
    backs = tiles.backs
    endless = np.zeros(len(backs), bool)
    for inward, place in probes.ends(find_rows(tiles.boxes), tiles.boxes):
        stretch = list(takewhile(backs.__getitem__, inward))
        if stretch and _free(image, place[None], tiles.boxes).all():
            endless[stretch] |= bodies.difference(image, place[None], tiles.boxes[stretch]) < 0.15
    return endless


def survey(models: Models, image: Image, found: Found) -> tuple[Boxes, Boxes]:
    """The tiles, and the places that were judged not to hold one."""
    seen = _one_to_a_place(_examined(models, image, found.boxes, found.scores))
    seen = _in_company(image, seen)
    tiles, empty = seen.only(seen.evidence > 0), seen.only(seen.evidence <= 0)
    tiles = _straightened(models, image, _rejoined(models, image, tiles))
    for attempt in range(3):
        probed = _probed(models, image, tiles, first=not attempt)
        filled = probed.evidence > 0
        tiles, empty = tiles.plus(probed.only(filled)), empty.plus(probed.only(~filled))
        if not filled.any():
            break
    # Only among many: a lone secret may well be the colour of the felt.
    if (seen.backs & (seen.evidence > -CERTAIN)).sum() >= MANY_BACKS:
        endless = _endless(image, tiles)
        tiles, empty = tiles.only(~endless), empty.plus(tiles.only(endless))
    return tiles, empty.only(_clear_of(empty.boxes, tiles.boxes))
