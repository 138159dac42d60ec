"""Matches tiles with a taught set's examples, and shifts the classifier's scores toward them."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify.classes import BACK, CLASSES
from companion.vision.classify.classifier import classify
from companion.vision.classify.numerals import read_numerals
from companion.vision.image.boxes import Floats, Image
from companion.vision.ports import Models

# Likeness is the cosine of two embeddings. Below ALIKE an example says nothing, so a taught set
# leaves other sets' tiles alone; an identical picture adds PULL to its class's score.
ALIKE, PULL = 0.8, 12.0
MOST_CERTAINTY = 8.0  # the classifier's lead is cut to this, so that an example can overrule it
# From this likeness a tile is surely of the taught set. The nearest example then leads the others
# by SHARPNESS for each unit of likeness, and the classifier keeps only OPINION of its say.
OF_THE_SET, SHARPNESS, OPINION = 0.86, 90.0, 0.5
# One tile of another set can be very like an example of a different name. So the examples count
# only as far as the photo's median likeness, or the tile's own, has risen through these ranges.
SAME_SET, SAME_PICTURE = (0.85, 0.9), (0.95, 0.97)
NUMERAL_WEIGHT = 0.3  # some makers draw every Stick alike, but for its numeral
TURNS = 4
_BACK, _BLANK = CLASSES.index(BACK), CLASSES.index("5z")


def _every_way_up(crops: Image) -> Image:
    return np.concatenate([np.rot90(crops, turns, (1, 2)) for turns in range(TURNS)])


@dataclass(frozen=True)
class Examples:
    classes: Floats
    embeddings: Floats
    numerals: Floats  # how each one's numeral looks

    @classmethod
    async def of(cls, models: Models, names: list[str], crops: Image, sharp: Image) -> "Examples":
        """Embeds each picture four ways up: `crops` for the classifier, `sharp` for numerals."""
        classes = np.tile(np.array([CLASSES.index(name) for name in names], int), TURNS)
        named = await classify(models, _every_way_up(crops))
        numerals = await read_numerals(models, _every_way_up(sharp))
        return cls(classes, named.embeddings, numerals.looks)

    def familiarity(self, embeddings: Floats) -> Floats:
        """Rates each tile from 0, if it is like no example, to 1, if it is one of them."""
        likeness = (embeddings @ self.embeddings.T).max(axis=1, initial=0)
        return np.asarray(((likeness - ALIKE) / (1 - ALIKE)).clip(0))

    def _relevance(self, scores: Floats, embeddings: Floats) -> Floats:
        """Rates each tile from 0, if the photo is plainly of another set, to 1."""
        likeness = (embeddings @ self.embeddings.T).max(axis=1)
        has_an_example = np.isin(scores.argmax(axis=1), self.classes)
        usual = np.median(likeness[has_an_example]) if has_an_example.any() else 1
        of_the_photo = np.interp(usual, SAME_SET, (0, 1))
        return np.asarray(np.maximum(of_the_photo, np.interp(likeness, SAME_PICTURE, (0, 1))))

    def sway(self, scores: Floats, embeddings: Floats, numerals: Floats) -> Floats:
        """Returns the scores, raised for the names of the examples that each tile is like."""
        scores = (scores - scores.max(axis=1, keepdims=True)).clip(-MOST_CERTAINTY)
        taught = np.unique(self.classes)
        if not len(taught):
            return np.asarray(scores)
        familiar = (self.familiarity(embeddings) * self._relevance(scores, embeddings))[:, None]
        trust = (familiar * (1 - ALIKE) / (OF_THE_SET - ALIKE)).clip(0, 1)
        # No lesson shows a back, and a blank White Dragon is just like one.
        like_a_blank = self.classes[(embeddings @ self.embeddings.T).argmax(axis=1)] == _BLANK
        face_down = (scores.argmax(axis=1) == _BACK) & (like_a_blank | (trust[:, 0] < 1))
        familiar[face_down] = trust[face_down] = 0

        likeness = embeddings @ self.embeddings.T + NUMERAL_WEIGHT * numerals @ self.numerals.T
        nearest = np.column_stack([likeness[:, self.classes == it].max(axis=1) for it in taught])
        behind_the_nearest = nearest.max(axis=1, keepdims=True) - nearest
        opinion = scores[:, taught]
        behind_the_favourite = opinion.max(axis=1, keepdims=True) - opinion

        scores[:, taught] += PULL * familiar
        scores[:, taught] += trust * (1 - OPINION) * behind_the_favourite
        scores[:, taught] -= np.minimum(trust * SHARPNESS * behind_the_nearest, PULL)
        return np.asarray(scores)
