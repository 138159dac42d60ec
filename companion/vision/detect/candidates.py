"""Runs the classifier on places that may hold a tile, and weighs the evidence for each."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify.classes import BACK, CLASSES
from companion.vision.classify.classifier import (
    CROP_SIZE,
    QUICK_SIZE,
    chances,
    classify,
    flat_faces,
)
from companion.vision.classify.numerals import LOOKS
from companion.vision.heuristics import Heuristic
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, Image
from companion.vision.image.corners import boxes_around, corners_of
from companion.vision.ports import Ports
from companion.vision.tile_sets.matching import Examples

# Evidence is the log-odds that a place holds a tile. Each model's own log-odds count so much:
DETECTOR_WEIGHT, CLASSIFIER_WEIGHT, BASE_EVIDENCE = 0.9, 0.7, -1.0
DISOWNED_WEIGHT = 1.1  # the classifier's, when it says that ink is on no tile: that is print
TAUGHT_EVIDENCE = 4.0  # for a face that is just like a taught picture

# A second opinion is taken where the name is not plain and the place may well hold a tile.
PLAIN_NAME, HOPELESS, LEAST_DETECTED = 0.97, 0.7, 0.35
SECOND_OPINION_SHARE = 0.6  # it has more pixels than the first
TIGHT_MARGIN = 0.08
_BACK = CLASSES.index(BACK)


@dataclass(frozen=True)
class Candidates:
    boxes: Floats  # upright, around the corners
    scores: Floats  # the classifier's, for every class but "no tile"
    embeddings: Floats
    numerals: Floats  # how each one's numeral looks; zeros until it is read
    colours: Floats  # of the body, under the ink
    tones: Floats  # see colours.tones
    evidence: Floats
    corners: Floats

    def __len__(self) -> int:
        return len(self.boxes)

    @property
    def presence(self) -> Floats:
        return np.asarray(1 / (1 + np.exp(-self.evidence)))

    @property
    def backs(self) -> Floats:
        return np.asarray(self.scores.argmax(axis=1) == _BACK)

    def only(self, chosen: Floats) -> "Candidates":
        return Candidates(*(values[chosen] for values in vars(self).values()))

    def plus(self, more: "Candidates") -> "Candidates":
        pairs = zip(vars(self).values(), vars(more).values(), strict=True)
        return Candidates(*map(np.concatenate, pairs))

    def colour_change(self, others: "Candidates") -> Floats:
        """Compares each one's colour with the nearest of the others. See `colours.change`."""
        return colours.change(self.boxes, self.colours, others.boxes, others.colours)


def log_odds(chance: Floats) -> Floats:
    bounded = chance.clip(2e-3, 1 - 2e-3)
    return np.asarray(np.log(bounded / (1 - bounded)))


@dataclass(frozen=True)
class Examiner:
    """Asks the classifier about places in one picture."""

    ports: Ports
    image: Image
    taught: Examples | None
    heuristics: frozenset[Heuristic]

    async def examine(self, boxes: Floats, detected: Floats | float) -> Candidates:
        """Examines upright boxes. See `examine_faces`."""
        return await self.examine_faces(corners_of(boxes), detected)

    async def examine_faces(self, corners: Floats, detected: Floats | float) -> Candidates:
        """Flattens and names each face. `detected` is the detector's score, or a stand-in."""
        side = CROP_SIZE if self.taught else QUICK_SIZE  # taught pictures are matched in full
        crops = flat_faces(self.ports.pixels, self.image, corners, side)
        named = await classify(self.ports.models, crops)
        scores = named.scores
        if Heuristic.SECOND_OPINION in self.heuristics:
            odds = chances(scores)
            unsure = (odds.max(axis=1) < PLAIN_NAME) & (odds[:, -1] < HOPELESS)
            unsure &= np.asarray(detected) > LEAST_DETECTED
            second = await self._second_opinion(corners[unsure])
            scores[unsure] += SECOND_OPINION_SHARE * (second - scores[unsure])
        is_tile = log_odds(1 - chances(scores)[:, -1])
        disowned = (is_tile < 0) & (scores[:, :-1].argmax(axis=1) != _BACK)
        evidence = BASE_EVIDENCE + DETECTOR_WEIGHT * log_odds(np.asarray(detected))
        evidence = evidence + np.where(disowned, DISOWNED_WEIGHT, CLASSIFIER_WEIGHT) * is_tile
        if self.taught:
            evidence += TAUGHT_EVIDENCE * self.taught.familiarity(named.embeddings)
        return Candidates(
            boxes=boxes_around(corners),
            scores=scores[:, :-1],
            embeddings=named.embeddings,
            numerals=np.zeros((len(corners), LOOKS)),
            colours=colours.of_bodies(crops),
            tones=colours.tones(crops),
            evidence=evidence,
            corners=corners,
        )

    async def _second_opinion(self, corners: Floats) -> Floats:
        """Scores from a larger, tighter crop, turned round."""
        crops = flat_faces(self.ports.pixels, self.image, corners, CROP_SIZE, TIGHT_MARGIN)
        return (await classify(self.ports.models, crops[:, ::-1, ::-1])).scores
