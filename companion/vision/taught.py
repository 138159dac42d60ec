"""A family's own tiles: stored pictures of them sway the classifier toward their names."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify import classify
from companion.vision.crops import CLASSES
from companion.vision.geometry import Floats, Image
from companion.vision.models import Models

# Likeness is the cosine of two embeddings. Below ALIKE an example says nothing, so a taught set
# leaves other sets' tiles alone; an identical picture adds PULL to its class's score.
ALIKE, PULL = 0.8, 12.0


@dataclass(frozen=True)
class Examples:
    classes: Floats
    embeddings: Floats

    @classmethod
    def of(cls, models: Models, pictures: list[tuple[str, Image]]) -> "Examples":
        """Each picture is also taken upside down, as tiles often lie."""
        crops = [np.rot90(crop, turns) for _, crop in pictures for turns in (0, 2)]
        classes = np.repeat([CLASSES.index(name) for name, _ in pictures], 2)
        return cls(classes, classify(models, crops).embeddings)

    def sway(self, scores: Floats, embeddings: Floats) -> Floats:
        if not len(self.classes):
            return scores
        likeness = embeddings @ self.embeddings.T
        pull = np.zeros_like(scores)
        for name in np.unique(self.classes):
            pull[:, name] = likeness[:, self.classes == name].max(axis=1)
        return np.asarray(scores + PULL * ((pull - ALIKE) / (1 - ALIKE)).clip(0))
