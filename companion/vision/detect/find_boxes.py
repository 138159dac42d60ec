"""Finds boxes in two passes: a rough look, then a look with the tiles at a known size."""

from dataclasses import dataclass

import numpy as np

from companion.vision.classify.classes import FACES
from companion.vision.classify.classifier import chances, classify, crops_of
from companion.vision.image.boxes import (
    GREY,
    Floats,
    Image,
    areas,
    around,
    covered,
    frame_of,
    overlaps,
    sizes,
)
from companion.vision.image.corners import corners_of
from companion.vision.ports import Ports

# The picture's long side for a rough look.
USUAL_SIDE, CLOSE_UP_SIDES, FAR_SIDE = 320, (160, 72), 1024
ENOUGH_TILES, LEAST_ROUGH_SIZE = 6, 10.5  # a rough look with so many, so large, needs no other
CLOSE_UP_SHARE = 0.03  # of the picture, covered by faces
TILE_SIZE = 29  # in pixels, for the second look
MOST_PIXELS = 900 * 900
# The second look takes in the whole picture if that fits MOST_PIXELS, since the rough one misses
# lone tiles; or else so many tile sizes around what the rough one saw.
WIDE_SURROUND = 5

# The detector's scores.
FAINT, WORTH_A_LOOK, CLEAR = 0.1, 0.2, 0.45
SAME_BOX = 0.5  # overlap
MOST_TILES = 200
# A tile that only the rough look saw is kept, at a lower score, if nothing else covers it.
MOST_CARRIED, CARRIED_SCORE, UNCOVERED = 8, 0.8, 0.15
_STRIDE = 32


@dataclass(frozen=True)
class Found:
    boxes: Floats
    scores: Floats
    too_many: bool = False  # there were more than MOST_TILES

    @property
    def clear(self) -> Floats:
        return np.asarray(self.boxes[self.scores >= CLEAR])

    @property
    def corners(self) -> Floats:
        return corners_of(self.boxes)

    def helped_by(self, earlier: "Found") -> "Found":
        """Adds what only an earlier look saw clearly. A lone tile has no row to give it away."""
        apart = covered(earlier.boxes, self.clear).sum(axis=1) < UNCOVERED
        more = np.flatnonzero(apart & (earlier.scores >= CLEAR))[:MOST_CARRIED]
        boxes = np.vstack([self.boxes, earlier.boxes[more]])
        scores = np.concatenate([self.scores, CARRIED_SCORE * earlier.scores[more]])
        return Found(boxes, scores, self.too_many)


def _distinct(boxes: Floats, scores: Floats) -> list[int]:
    """The best box of each place, best first, up to one more than MOST_TILES."""
    waiting, kept = np.argsort(-scores), list[int]()
    while len(waiting) and len(kept) <= MOST_TILES:
        best, waiting = waiting[0], waiting[1:]
        kept.append(int(best))
        waiting = waiting[overlaps(boxes[best][None], boxes[waiting])[0] <= SAME_BOX]
    return kept


async def look(ports: Ports, image: Image, region: Floats, scale: float) -> Found:
    """One run of the detector on part of a picture."""
    x0, y0, x1, y1 = region.astype(int)
    width, height = max(round((x1 - x0) * scale), 1), max(round((y1 - y0) * scale), 1)
    small = ports.pixels.resize(image[y0:y1, x0:x1], (width, height))
    padded = np.full((1, 3, height + -height % _STRIDE, width + -width % _STRIDE), GREY, np.float32)
    padded[0, :, :height, :width] = small[..., ::-1].transpose(2, 0, 1)
    padded /= 255
    rows = (await ports.models.run("detector", {"images": padded}))[0][0].T
    rows = rows[rows[:, 4] >= FAINT]
    boxes = np.hstack([rows[:, :2] - rows[:, 2:4] / 2, rows[:, :2] + rows[:, 2:4] / 2])
    boxes = boxes.clip(0, [width, height] * 2)
    boxes = boxes * ([(x1 - x0) / width, (y1 - y0) / height] * 2) + [x0, y0] * 2
    real = sizes(boxes) > 3
    boxes, scores = boxes[real], rows[real, 4]
    kept = _distinct(boxes, scores)
    too_many = len(kept) > MOST_TILES and scores[kept[-1]] >= CLEAR
    return Found(boxes[kept[:MOST_TILES]], scores[kept[:MOST_TILES]], bool(too_many))


async def look_at_all(ports: Ports, image: Image, long_side: int) -> Found:
    return await look(ports, image, frame_of(image), long_side / max(image.shape))


async def look_closely(ports: Ports, image: Image, size: float, region: Floats) -> Found:
    """The second look, for tiles of a known size."""
    return await look(ports, image, region, min(TILE_SIZE / size, MOST_PIXELS**0.5 / sizes(region)))


async def _share_of_faces(ports: Ports, image: Image, found: Found) -> float:
    """How much of the picture is faces. At a wrong scale the detector boxes pips, or rows."""
    boxes = found.clear[: 2 * ENOUGH_TILES]
    named = await classify(ports.models, crops_of(ports.pixels, image, boxes))
    is_face = chances(named.scores)[:, FACES].sum(axis=1)
    return float((areas(boxes) * is_face).sum() / areas(frame_of(image)))


async def _rough_look(ports: Ports, image: Image) -> Found:
    usual = await look_at_all(ports, image, USUAL_SIDE)
    if len(usual.clear) >= ENOUGH_TILES:
        if np.median(sizes(usual.clear)) * USUAL_SIDE / max(image.shape) > LEAST_ROUGH_SIZE:
            return usual
    else:
        looks = [usual, *[await look_at_all(ports, image, side) for side in CLOSE_UP_SIDES]]
        shares = [await _share_of_faces(ports, image, found) for found in looks]
        if max(shares) > CLOSE_UP_SHARE:
            return looks[shares.index(max(shares))]
    far = await look_at_all(ports, image, FAR_SIDE)
    return far if len(far.clear) > len(usual.clear) else usual


async def find(ports: Ports, image: Image) -> Found:
    rough = await _rough_look(ports, image)
    if not len(rough.clear):
        return rough
    size = float(np.median(sizes(rough.clear)))
    region = frame_of(image)
    if areas(region) * (TILE_SIZE / size) ** 2 > MOST_PIXELS:
        seen = around(rough.boxes[rough.scores > WORTH_A_LOOK])
        region = (seen + WIDE_SURROUND * size * np.array([-1, -1, 1, 1])).clip(
            0, np.tile(region[2:], 2)
        )
    return (await look_closely(ports, image, size, region)).helped_by(rough)
