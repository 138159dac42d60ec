"""Where the earlier detector goes wrong in a rendered scene. Training aims at those places."""

from dataclasses import dataclass

import numpy as np

from companion.vision.detect.find_boxes import Found
from companion.vision.image.boxes import Floats, overlaps

WEAK_TILE, STRONG_MISTAKE = 0.55, 0.25
MOST_AIMS = 4


@dataclass(frozen=True)
class Trouble:
    weak: Floats  # for each true tile, whether it was missed or only half seen
    mistakes: Floats  # boxes away from every tile, the likeliest first
    aims: Floats  # the worst of both, as boxes


def trouble_in(truth: Floats, found: Found) -> Trouble:
    """`truth` must hold every tile in view."""
    fits = overlaps(truth, found.boxes)
    seen = ((fits > 0.55) * found.scores).max(axis=1, initial=0)
    false = np.flatnonzero(fits.max(axis=0, initial=0) < 0.3)
    false = false[np.argsort(-found.scores[false])]
    boxes = np.vstack([truth, found.boxes[false]])
    errors = np.concatenate([WEAK_TILE - seen, found.scores[false] - STRONG_MISTAKE])
    worst = np.argsort(-errors)[:MOST_AIMS]
    return Trouble(seen < WEAK_TILE, found.boxes[false], boxes[worst[errors[worst] > 0]])
