"""Chooses each tile's name, from physical facts and never from whether the hand would win."""

import numpy as np

from companion.tiles import TILES
from companion.vision.classify.classes import BACK, CLASSES, FACES
from companion.vision.detect.candidates import Candidates, log_odds
from companion.vision.detect.row_gaps import within_places
from companion.vision.image.boxes import Floats, spacing
from companion.vision.image.colours import has_ink
from companion.vision.layout.groups import connected

MARKED = 0.8  # a face whose darkest pixel is under this share of a middling one has a mark
# A blank tile this far from the faces' colour is as likely a back as a White Dragon. Both are
# logs of ratios, and a shadow changes lightness far more than hue.
OTHER_HUE, OTHER_LIGHTNESS = 0.09, 0.4
# As log-odds of a back: what colour may say at most, and the classifier, which sees no other tile.
COLOUR_WEIGHT, MOST_FROM_COLOUR, MOST_FROM_CLASSIFIER = 5.0, 9.0, 1.0
IN_A_SECRET, IN_NO_SECRET = 3.0, -2.0
DRAGON_HAS_INK, SURELY = 2.0, 0.95  # a set that draws its White Dragon has no blank faces
SAME_COLOUR = 0.12
NEAREST_FACES = 3
_BACK, _WHITE_DRAGON = CLASSES.index(BACK), CLASSES.index("5z")


def _flanks_a_pair(index: int, touching: Floats, classes: Floats, blank: Floats) -> bool:
    """Whether a blank tile, two like faces and another blank lie in a row, as in an open secret."""
    for first in np.flatnonzero(touching[index] & ~blank):
        for second in np.flatnonzero(touching[first] & (classes == classes[first])):
            if (touching[second] & blank & ~touching[first]).any():
                return True
    return False


def blanks_and_backs(tiles: Candidates, odds: Floats) -> Floats:
    """Shares each inkless tile's chance anew between a back and a blank White Dragon.

    The two differ only in colour: the Dragon has that of the other faces. Blank tiles that touch
    are judged together, which tells a pale back from a face under uneven light.
    """
    classes = odds.argmax(axis=1)
    inked = has_ink(tiles.tones)
    blank = (classes == _BACK) | ((classes == _WHITE_DRAGON) & ~inked)
    if blank.all() or not blank.any():
        return odds
    # Some White Dragons bear only a small letter. No plain back does.
    lettered = (odds[:, _WHITE_DRAGON] > SURELY) & (tiles.tones[:, 3] < MARKED * tiles.tones[:, 1])
    colours = np.log(tiles.colours)
    nearest = spacing(tiles.boxes, tiles.boxes[~blank]).argsort(axis=1)[:, :NEAREST_FACES]
    change = colours - np.median(colours[~blank][nearest], axis=1)
    touching = within_places(tiles.corners, 1)
    alike = abs(colours - colours[:, None]).max(axis=2) < SAME_COLOUR
    runs = connected((touching & alike & blank & blank[:, None]) | np.eye(len(odds), dtype=bool))
    either = odds[:, _BACK] + odds[:, _WHITE_DRAGON]
    opinion = log_odds(odds[:, _BACK] / (either + 1e-9))
    odds = odds.copy()
    for run in (np.flatnonzero(runs == label) for label in np.unique(runs[blank])):
        if lettered[run].mean() > 0.5:  # a faint letter can go unseen on one tile of a run
            continue
        shift = change[run].mean(axis=0)
        unlikeness = max(np.ptp(shift) / OTHER_HUE, abs(shift.mean()) / OTHER_LIGHTNESS)
        in_a_secret = len(run) >= 4 or _flanks_a_pair(run[0], touching, classes, blank)
        back = min(COLOUR_WEIGHT * (unlikeness - 1), MOST_FROM_COLOUR)
        back += IN_A_SECRET if in_a_secret else IN_NO_SECRET
        back += DRAGON_HAS_INK if (inked & (odds[:, _WHITE_DRAGON] > SURELY)).any() else 0
        back += opinion[run].mean().clip(-MOST_FROM_CLASSIFIER, MOST_FROM_CLASSIFIER)
        odds[run, _BACK] = either[run] / (1 + np.exp(-back))
        odds[run, _WHITE_DRAGON] = either[run] - odds[run, _BACK]
    return odds


def likeliest(odds: Floats, alike: slice) -> tuple[Floats, Floats]:
    """Returns each tile's class and its chance. The classes in `alike` pool their chances."""
    pooled = odds.copy()
    pooled[:, alike] = 0
    best_alike = alike.start + odds[:, alike].argmax(axis=1)
    pooled[np.arange(len(odds)), best_alike] = odds[:, alike].sum(axis=1)
    return pooled.argmax(axis=1), pooled.max(axis=1)


def within_the_set(odds: Floats, own: Floats, alike: slice) -> tuple[Floats, Floats]:
    """Returns each tile's class, and whether it is one copy more than a set has.

    The surest tiles choose first. One of the `alike` takes the likeliest such name that is free;
    a fifth copy of any other keeps its name, so that it is seen and mended.
    """
    names, _ = likeliest(odds, alike)
    left = np.array([*(tile.copies for tile in TILES), len(odds), len(odds)])
    surplus = np.zeros(len(odds), bool)
    for index in np.argsort(-odds.max(axis=1)):
        if own[index]:
            if alike.start <= names[index] < alike.stop and left[alike].max() > 0:
                free = (odds[index, alike] + 1e-12) * (left[alike] > 0)
                names[index] = alike.start + free.argmax()
            left[names[index]] -= 1
            surplus[index] = left[names[index]] < 0
    return names, surplus


def runners_up(odds: Floats, name: int) -> tuple[str, ...]:
    faces = [index for index in np.argsort(-odds[FACES])[:4] if index != name]
    return tuple(CLASSES[index] for index in faces[:3])
