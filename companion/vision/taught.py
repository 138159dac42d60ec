"""A family's own tiles: stored pictures of them sway the classifier toward their names."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classes import CLASSES
from companion.vision.geometry import Floats, Image
from companion.vision.name import classify
from companion.vision.ports import Models

# Likeness is the cosine of two embeddings. Below ALIKE an example says nothing, so a taught set
# leaves other sets' tiles alone; an identical picture adds PULL to its class's score.
ALIKE, PULL = 0.8, 12.0
MOST_CERTAINTY = 8.0  # the classifier's lead is cut to this, so that an example can overrule it
TURNS = 4


@dataclass(frozen=True)
class Examples:
    classes: Floats
    embeddings: Floats

    @classmethod
    async def of(cls, models: Models, names: list[str], crops: Image) -> "Examples":
        """Each picture is taken every way up, as tiles lie."""
        turned = np.concatenate([np.rot90(crops, turns, (1, 2)) for turns in range(TURNS)])
        classes = np.tile(np.array([CLASSES.index(name) for name in names], int), TURNS)
        return cls(classes, (await classify(models, turned)).embeddings)

    def familiarity(self, embeddings: Floats) -> Floats:
        """From 0 for a picture like no example, to 1 for one of them."""
        likeness = (embeddings @ self.embeddings.T).max(axis=1, initial=0)
        return np.asarray(((likeness - ALIKE) / (1 - ALIKE)).clip(0))

    def sway(self, scores: Floats, embeddings: Floats) -> Floats:
        likeness = embeddings @ self.embeddings.T
        pull = np.zeros_like(scores)
        for name in np.unique(self.classes):
            pull[:, name] = likeness[:, self.classes == name].max(axis=1)
        open_minded = (scores - scores.max(axis=1, keepdims=True)).clip(-MOST_CERTAINTY)
        return np.asarray(open_minded + PULL * ((pull - ALIKE) / (1 - ALIKE)).clip(0))
