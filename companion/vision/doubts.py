"""What is unsure about a reading. It uses physical facts, and never whether the hand would win."""

import cv2
import numpy as np

from companion.tiles import TILES
from companion.vision import bodies, probes
from companion.vision.crops import BACK, CLASSES, cut
from companion.vision.geometry import Floats, Image, areas, extents, sizes, spacing
from companion.vision.owners import as_sets
from companion.vision.rows import Run, find_rows

SURE_NAME, SURE_PRESENCE, MAYBE_PRESENT = 0.93, 0.85, 0.2
LEAST_WIDTH = 18  # pixels across a tile
LEAST_LIGHT, LEAST_DETAIL = 45, 0.21
FLOWERS = slice(34, 42)
_BACK, _WHITE_DRAGON = CLASSES.index(BACK), CLASSES.index("5z")

NO_TILES = "No tiles were found. Lay them face up, fill the picture with them and try again."
TOO_DARK = "The photo is dark. Turn on a light or the flash."
BLURRED = "The photo is blurred. Hold still, and tap the tiles on the screen to focus."
TOO_FAR = "The tiles are very small in the photo. Move closer."
MISSED = "A tile may have been missed. Count the tiles."
LEFT_OUT = "Tiles beside the hand were left out. Bring back any that are yours."
CUT_OFF = "A tile is cut off by the edge of the photo. Check that every tile is in it."


def name_within_the_set(odds: Floats, own: Floats) -> tuple[list[int], list[bool]]:
    """Each tile's class, and whether the set's four copies (one of a flower) put it in doubt.

    The surest tiles choose first. A flower takes the likeliest number that is free; a fifth
    copy keeps its name, so that it is seen and mended.
    """
    names = odds.argmax(axis=1)
    is_flower = odds[:, FLOWERS].sum(axis=1) > np.delete(odds, FLOWERS, axis=1).max(axis=1)
    names[is_flower] = FLOWERS.start + odds[is_flower, FLOWERS].argmax(axis=1)
    left = np.array([*(tile.copies for tile in TILES), len(odds)])
    surplus = [False] * len(odds)
    for index in np.argsort(-odds.max(axis=1)):
        if own[index]:
            if is_flower[index] and left[FLOWERS].max() > 0:
                free = (odds[index, FLOWERS] + 1e-12) * (left[FLOWERS] > 0)
                names[index] = FLOWERS.start + free.argmax()
            left[names[index]] -= 1
            surplus[index] = bool(left[names[index]] < 0)
    return names.tolist(), surplus


def blanks_and_backs(image: Image, boxes: Floats, runs: list[Run], odds: Floats) -> Floats:
    """A blank White Dragon and a back differ only in colour: the Dragon's is the other faces'."""
    names = np.array(CLASSES)[odds.argmax(axis=1)]
    backs, inked = names == BACK, ~np.isin(names, (BACK, "5z"))
    if not (backs.any() and inked.any()):
        return odds
    from_faces, from_backs = np.zeros((2, len(boxes)))
    from_faces[~inked] = bodies.difference(image, boxes[~inked], boxes[inked])
    from_backs[~inked] = bodies.difference(image, boxes[~inked], boxes[backs])
    blank = backs & (from_faces < 0.12)
    face_down = (names == "5z") & (from_faces > np.maximum(0.15, 2 * from_backs))
    names[face_down] = BACK
    backs |= face_down
    for run in runs:
        if backs[run].sum() == 1 < len(run):  # no secret has one back, so a shadow is forgiven
            blank[run] = backs[run] & ~bodies.unlike(image, boxes[run], boxes[inked])
            face_down[run] = False
        for group in as_sets(run, names.tolist()) or []:  # nor is a secret's flank a Dragon
            blank[group] &= bool(backs[group].all() and blank[group].all())
    odds = odds.copy()
    for chosen, was, likelier in ((blank, _BACK, _WHITE_DRAGON), (face_down, _WHITE_DRAGON, _BACK)):
        odds[chosen, likelier] += 0.8 * odds[chosen, was]
        odds[chosen, was] *= 0.2
    return odds


def sureness(odds: Floats, name: int) -> float:
    """Any flower is as good as another here: a Hong Kong table confirms their numbers itself."""
    return float(odds[FLOWERS].sum() if FLOWERS.start <= name < FLOWERS.stop else odds[name])


def runners_up(odds: Floats, name: int) -> tuple[str, ...]:
    faces = [index for index in np.argsort(-odds[:42]) if index != name]
    return tuple(CLASSES[index] for index in faces[:3])


def _detail(crop: Image) -> float:
    """Fine contrast as a share of all contrast, so that light and ink do not matter."""
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return float((grey - cv2.GaussianBlur(grey, (0, 0), 1)).std() / (grey.std() + 1))


def _cut_off(image: Image, own: Floats) -> bool:
    """A tile at the frame's edge is short, or a row runs on out of the frame in the same colour."""
    frame, size = np.array(image.shape[1::-1]), sizes(own)
    margins = np.hstack([own[:, :2], frame - own[:, 2:]]).min(axis=1)
    if ((margins < 0.06 * size) & (size < 0.93 * np.median(size))).any():
        return True
    rows = find_rows(own)
    places = probes.beyond(rows, own, rows.in_runs_of(2))
    seen = places.clip(0, np.tile(frame, 2))
    share = areas(seen) / areas(places)
    slivers = seen[(share > 0.2) & (share < 0.85)]
    return bool(len(slivers) and (bodies.difference(image, slivers, own) < 0.16).any())


def photo_warnings(image: Image, own: Floats) -> list[str]:
    if not len(own):
        return [NO_TILES] + [TOO_DARK] * bool(np.percentile(image[::8, ::8], 99) < LEAST_LIGHT)
    width = float(np.median(extents(own).min(axis=1)))
    small = width < LEAST_WIDTH
    side = round(np.clip(0.7 * width, 8, 32))  # never enlarged: that would look like blur
    crops = [cut(image, box, side, 0) for box in own[:: len(own) // 6 + 1]]
    faults = {
        TOO_DARK: np.percentile(crops, 80) < LEAST_LIGHT,
        TOO_FAR: small,
        BLURRED: not small and np.median([_detail(crop) for crop in crops]) < LEAST_DETAIL,
        CUT_OFF: _cut_off(image, own),
    }
    return [warning for warning, found in faults.items() if found]


def any_beside(places: Floats, own: Floats) -> bool:
    """Whether any of these places is a neighbour of the player's tiles, and of their size."""
    distances = spacing(places, own)
    ratio = sizes(places)[:, None] / sizes(own)[None]
    return bool(((distances < 1.5 * sizes(own)[None]) & (abs(np.log(ratio)) < 0.4)).any())
