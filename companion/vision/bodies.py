"""The colour of tiles under their ink. One set's faces share a colour, and so do its backs."""

import numpy as np

from companion.vision.crops import cut
from companion.vision.geometry import Floats, Image, spacing


def _colours(image: Image, boxes: Floats) -> Floats:
    crops = np.array([cut(image, box, 16, -0.1) for box in boxes])
    return np.asarray(np.percentile(crops, 85, axis=(1, 2)) + 8)


def _ratios(image: Image, boxes: Floats, others: Floats) -> Floats:
    """For each box, the log of its blue, green and red over those of the nearest other box."""
    nearest = others[spacing(boxes, others).argmin(axis=1)]
    return np.asarray(np.log(_colours(image, boxes) / _colours(image, nearest)))


def difference(image: Image, boxes: Floats, others: Floats) -> Floats:
    """For each box, how far its colour is from the nearest other box's, shadow included."""
    return np.asarray(abs(_ratios(image, boxes, others)).max(axis=1))


def unlike(image: Image, boxes: Floats, others: Floats) -> Floats:
    """Whether each box is of another material than its neighbour. A shadow changes no hue."""
    if not len(boxes):
        return np.zeros(0, bool)
    change = _ratios(image, boxes, others)
    return np.asarray((np.ptp(change, axis=1) > 0.25) | (abs(change.mean(axis=1)) > 0.55))
