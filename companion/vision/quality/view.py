"""Judges where the phone was held, from the shapes of the faces."""

import numpy as np

from companion.vision.image.boxes import Floats
from companion.vision.image.corners import half_axes
from companion.vision.layout.rows import TALL

FLATTEST = 0.58  # a face squashed to less than this is seen from over 55 degrees off straight on
FEWEST_FACES = 3


def squash(corners: Floats) -> Floats:
    """For each face, 1 if it is seen straight on, falling to 0 as it is seen edge on."""
    lengths = np.linalg.svd(half_axes(corners) / [1, TALL], compute_uv=False)
    return np.asarray(lengths[:, 1] / (lengths[:, 0] + 1e-9))


def is_too_low(corners: Floats) -> bool:
    """Whether most faces are seen so nearly edge on that a higher view would read better."""
    return len(corners) >= FEWEST_FACES and bool(np.median(squash(corners)) < FLATTEST)
