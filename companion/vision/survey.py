"""Settles which boxes are tiles: the detector proposes, and the classifier has a say."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify import chances, classify
from companion.vision.crops import cut
from companion.vision.detect import Found
from companion.vision.geometry import Floats, Image, centres, covered, extents, overlaps
from companion.vision.models import Models
from companion.vision.rows import find_rows

A_TILE = 0.5


@dataclass(frozen=True)
class Boxes:
    boxes: Floats
    scores: Floats  # the classifier's, for the 42 faces and the back
    embeddings: Floats
    presence: Floats  # the chance that a tile is there at all

    def only(self, chosen: Floats) -> "Boxes":
        return Boxes(*(values[chosen] for values in vars(self).values()))

    def plus(self, more: "Boxes") -> "Boxes":
        pairs = zip(vars(self).values(), vars(more).values(), strict=True)
        return Boxes(*map(np.concatenate, pairs)) if len(more.boxes) else self


def _odds(chance: Floats) -> Floats:
    bounded = chance.clip(1e-3, 1 - 1e-3)
    return np.asarray(np.log(bounded / (1 - bounded)))


def _examined(models: Models, image: Image, boxes: Floats, detected: Floats) -> Boxes:
    named = classify(models, [cut(image, box) for box in boxes])
    tile = 1 - chances(named.scores)[:, -1]
    evidence = 1.5 * _odds(detected) + 0.6 * _odds(tile) - 0.5
    return Boxes(boxes, named.scores[:, :-1], named.embeddings, 1 / (1 + np.exp(-evidence)))


def _clear_of(boxes: Floats, others: Floats) -> Floats:
    """Whether each box is a place of its own, not a part of another box or a seam between two."""
    return np.asarray(
        (overlaps(boxes, others).max(axis=1, initial=0) < 0.42)
        & (covered(boxes, others).max(axis=1, initial=0) < 0.68)
        & (covered(others, boxes).max(axis=0, initial=0) < 0.72)
    )


def _between(box: Floats, others: Floats) -> bool:
    shares = np.sort(covered(box[None], others)[0])[::-1][:2]
    return bool(len(shares) == 2 and shares[1] > 0.3 and shares.sum() > 0.85)


def _gaps(boxes: Floats) -> Floats:
    """A box for every gap in a row that one tile would fill."""
    rows, gaps = find_rows(boxes), []
    for line in rows.lines(rows.runs):
        for left, right in zip(line, line[1:], strict=False):
            ends = boxes[[left[-1], right[0]]]
            step = np.linalg.norm(np.diff(centres(ends), axis=0)) / rows.pitches[left[-1]]
            if 1.7 < step < 2.4 and len(left) + len(right) > 2:
                middle, half = centres(ends).mean(axis=0), extents(ends).mean(axis=0) / 2
                gaps.append([*(middle - half), *(middle + half)])
    return np.array(gaps).reshape(-1, 4)


def survey(models: Models, image: Image, found: Found) -> tuple[Boxes, Boxes]:
    """The tiles, and the places that were judged not to hold one."""
    seen = _examined(models, image, found.boxes, found.scores)
    kept: list[int] = []
    rejected: list[int] = []
    for index in np.argsort(-seen.presence):
        box, others = seen.boxes[index], seen.boxes[kept]
        sure = found.scores[index] > 0.6 and seen.presence[index] > 0.9
        if _clear_of(box[None], others)[0] and (sure or not _between(box, others)):
            (kept if seen.presence[index] >= A_TILE else rejected).append(int(index))
    tiles, empty = seen.only(np.array(kept, int)), seen.only(np.array(rejected, int))
    gaps = _gaps(tiles.boxes)
    if len(gaps := gaps[_clear_of(gaps, tiles.boxes)]):
        probed = _examined(models, image, gaps, np.full(len(gaps), 0.25))
        filled = probed.presence >= A_TILE
        tiles, empty = tiles.plus(probed.only(filled)), empty.plus(probed.only(~filled))
    return tiles, empty.only(_clear_of(empty.boxes, tiles.boxes))
