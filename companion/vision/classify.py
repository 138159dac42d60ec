"""Names the tile in each box, with a calibrated chance for every class."""

from dataclasses import dataclass

import numpy as np

from companion.vision.crops import as_batch
from companion.vision.geometry import Floats, Image
from companion.vision.models import Models

_AT_ONCE = 32  # keeps memory flat on a heap of tiles


@dataclass(frozen=True)
class Named:
    scores: Floats  # logits, one row a crop
    embeddings: Floats  # of unit length


def chances(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def classify(models: Models, crops: list[Image]) -> Named:
    if not crops:
        return Named(np.zeros((0, len(models.classes))), np.zeros((0, 1)))
    parts = [
        models.classifier.run(None, {"crops": as_batch(crops[first : first + _AT_ONCE])})
        for first in range(0, len(crops), _AT_ONCE)
    ]
    scores, embeddings = (np.concatenate(part) for part in zip(*parts, strict=True))
    return Named(scores, embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9))
