"""A family's own tiles: stored pictures of them sway the classifier toward their names."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify import chances, classify
from companion.vision.crops import CLASSES, cut
from companion.vision.geometry import Floats, Image, extents
from companion.vision.models import Models
from companion.vision.survey import Boxes

# Likeness is the cosine of two embeddings. Below ALIKE an example says nothing, so a taught set
# leaves other sets' tiles alone; an identical picture adds PULL to its class's score.
ALIKE, FAMILIAR, PULL = 0.8, 0.9, 12.0
MOST_REFITS = 5
_WIDER = np.vstack([np.diag([-0.28, -0.28, 0.28, 0.28]), [-0.14, -0.14, 0.14, 0.14]])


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

    def refit(self, models: Models, image: Image, tiles: Boxes) -> Boxes:
        """An unsure tile unlike every example is often badly boxed, so wider boxes are tried."""
        if not (len(self.classes) and len(tiles.boxes)):
            return tiles
        tiles = tiles.only(np.arange(len(tiles.boxes)))
        likeness = (tiles.embeddings @ self.embeddings.T).max(axis=1)
        odds = chances(tiles.scores)
        unsure = (odds.max(axis=1) < 0.99) & np.isin(odds.argmax(axis=1), self.classes)
        for index in np.flatnonzero(unsure & (likeness < FAMILIAR))[:MOST_REFITS]:
            boxes = tiles.boxes[index] + _WIDER * np.tile(extents(tiles.boxes[index]), 2)
            named = classify(models, [cut(image, box) for box in boxes])
            alike = (named.embeddings @ self.embeddings.T).max(axis=1)
            if alike.max() > max(likeness[index] + 0.02, ALIKE):
                best = alike.argmax()
                tiles.scores[index] = named.scores[best, :-1]
                tiles.embeddings[index] = named.embeddings[best]
        return tiles

    def sway(self, scores: Floats, embeddings: Floats) -> Floats:
        if not len(self.classes):
            return scores
        likeness = embeddings @ self.embeddings.T
        pull = np.zeros_like(scores)
        for name in np.unique(self.classes):
            pull[:, name] = likeness[:, self.classes == name].max(axis=1)
        return np.asarray(scores + PULL * ((pull - ALIKE) / (1 - ALIKE)).clip(0))
