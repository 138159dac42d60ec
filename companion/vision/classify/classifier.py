"""Names the tile in each crop, with a calibrated chance for every class."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify.classes import CLASSES
from companion.vision.image.boxes import Floats, Image, grown
from companion.vision.image.corners import enlarged
from companion.vision.ports import Models, Pixels

# The classifier takes crops of either size. The smaller costs about half, and names most faces.
CROP_SIZE, QUICK_SIZE = 64, 48
MARGIN = 0.15  # a crop is its face grown by this share
EMBEDDING = 256
_AT_ONCE = 32  # keeps memory flat on a heap of tiles


@dataclass(frozen=True)
class Named:
    scores: Floats  # logits, one row a crop
    embeddings: Floats  # of unit length


def chances(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True))


def crops_of(pixels: Pixels, image: Image, boxes: Floats, margin: float = MARGIN) -> Image:
    """Crops of upright boxes, for faces that are seen straight on."""
    return pixels.cut(image, grown(boxes, margin), CROP_SIZE)


def flat_faces(
    pixels: Pixels, image: Image, corners: Floats, side: int = CROP_SIZE, margin: float = MARGIN
) -> Image:
    """Cuts out each face as if seen straight on and upright, stretched square."""
    return pixels.flatten(image, enlarged(corners, margin), side)


def as_batch(crops: Image) -> Floats:
    """Converts BGR crops to a model's input. Each is normalised alone, so light matters less."""
    batch = crops[..., ::-1].transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= batch.mean(axis=(1, 2, 3), keepdims=True)
    batch /= np.sqrt(np.square(batch).mean(axis=(1, 2, 3), keepdims=True)) + 6
    return batch


async def classify(models: Models, crops: Image) -> Named:
    """Runs the classifier on square crops of either size."""
    scores = np.zeros((len(crops), len(CLASSES)), np.float32)
    embeddings = np.zeros((len(crops), EMBEDDING), np.float32)
    for first in range(0, len(crops), _AT_ONCE):
        part = slice(first, first + _AT_ONCE)
        scores[part], embeddings[part] = await models.run(
            "classifier", {"crops": as_batch(crops[part])}
        )
    return Named(scores, embeddings / (np.linalg.norm(embeddings, axis=1, keepdims=True) + 1e-9))
