"""Measures tiles' colour under their ink. A set's faces share one, and so do its backs."""

import numpy as np

from companion.vision.image.boxes import Floats, Image, spacing

INK_FREE = 0.85  # the quantile of a face's pixels that is bare body
TONES = (0.1, 0.5, 0.98, 0.005)  # quantiles
INKED = 0.72  # a face whose dark pixels are under this share of its light ones has ink
# As logs of ratios: past these, a neighbour is of another material, not in a shadow.
OTHER_HUE, OTHER_LIGHTNESS = 0.25, 0.55


def _sorted_samples(crops: Image) -> Image:
    side = crops.shape[1]
    inner = slice(side // 8, side - side // 8, max(side // 16, 1))
    middles = crops[:, inner, inner]
    return np.sort(middles.reshape(len(crops), middles.shape[1] ** 2, 3), axis=1)


def of_bodies(crops: Image, quantile: float = INK_FREE) -> Floats:
    """Returns each crop's blue, green and red under the ink. Never zero, so ratios are safe."""
    samples = _sorted_samples(crops)
    return np.asarray(samples[:, int(quantile * samples.shape[1])] + 8.0)


def tones(crops: Image) -> Floats:
    """The lightness of a dark, a middling, a light and the darkest pixel of each crop."""
    samples = _sorted_samples(crops)
    places = [int(quantile * samples.shape[1]) for quantile in TONES]
    return np.asarray(samples[:, places].mean(axis=2))


def has_ink(tones: Floats) -> Floats:
    """Whether each face bears more than a small mark."""
    return np.asarray(tones[:, 0] < INKED * tones[:, 2])


def change(boxes: Floats, colours: Floats, other_boxes: Floats, other_colours: Floats) -> Floats:
    """For each box, the log of its blue, green and red over those of the nearest other box."""
    nearest = spacing(boxes, other_boxes).argmin(axis=1)
    return np.asarray(np.log(colours / other_colours[nearest]))


def difference(changes: Floats) -> Floats:
    """How far each colour is from its neighbour's, shadow included."""
    return np.asarray(abs(changes).max(axis=1))


def unlike(changes: Floats) -> Floats:
    """Whether each is of another material than its neighbour. A shadow changes no hue."""
    other_hue = np.ptp(changes, axis=1) > OTHER_HUE
    return np.asarray(other_hue | (abs(changes.mean(axis=1)) > OTHER_LIGHTNESS))
