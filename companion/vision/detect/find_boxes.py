"""Finds faces in two passes: a rough look, then a look with the tiles at a known size."""

from dataclasses import dataclass, replace

import numpy as np

from companion.vision.classify.classes import CLASSES, FACES
from companion.vision.classify.classifier import QUICK_SIZE, chances, classify, flat_faces
from companion.vision.detect import face_codes
from companion.vision.image.boxes import (
    GREY,
    Floats,
    Image,
    areas,
    around,
    covered,
    frame_of,
    sizes,
)
from companion.vision.image.corners import (
    boxes_around,
    face_sizes,
    mapped,
    separation,
)
from companion.vision.layout.plane import fit_plane
from companion.vision.ports import Ports
from companion.vision.quality.view import squash

# The picture's long side for a rough look.
USUAL_SIDE, CLOSE_UP_SIDES, FAR_SIDE = 320, (160, 72), 1024
ENOUGH_TILES, LEAST_ROUGH_SIZE = 6, 10.5  # a rough look with so many, so large, needs no other
CLOSE_UP_SHARE = 0.03  # of the picture, covered by faces
TILE_SIZE = 29  # in pixels, for the second look
MOST_PIXELS = 900 * 900
# The second look takes in the whole picture if that fits MOST_PIXELS, since the rough one misses
# lone tiles; or else so many tile sizes around what the rough one saw.
WIDE_SURROUND = 5
# The table is flattened for the second look if faces are this squashed, or this unlike in size.
SQUASHED, UNEVEN = 0.6, 1.6
FLAT_SURROUND = 3

# The detector's scores.
FAINT, WORTH_A_LOOK, CLEAR = 0.04, 0.2, 0.5
# In face widths between two middles: cells that saw one face, and faces that hide no other.
SAME_FACE, APART = 0.35, 0.75
MOST_TILES = 200
LEAST_IN_FRAME = 0.55  # of a face; the name of less would be a guess
# A tile that only the rough look saw is kept, at a lower score, if it is apart from the rest.
MOST_CARRIED, CARRIED_SCORE = 8, 0.7
_PADDING = 32  # the detector takes pictures whose sides are multiples of this


@dataclass(frozen=True)
class Found:
    corners: Floats
    scores: Floats
    too_many: bool = False  # there were more than MOST_TILES

    @property
    def boxes(self) -> Floats:
        return boxes_around(self.corners)

    @property
    def clear_corners(self) -> Floats:
        return np.asarray(self.corners[self.scores >= CLEAR])

    @property
    def clear(self) -> Floats:
        """The boxes of the faces that were clearly seen."""
        return boxes_around(self.clear_corners)

    def helped_by(self, earlier: "Found") -> "Found":
        """Adds what only an earlier look saw clearly. A lone tile has no row to give it away."""
        apart = (separation(earlier.corners, self.clear_corners) > APART).all(axis=1)
        more = np.flatnonzero(apart & (earlier.scores >= CLEAR))[:MOST_CARRIED]
        corners = np.vstack([self.corners, earlier.corners[more]])
        scores = np.concatenate([self.scores, CARRIED_SCORE * earlier.scores[more]])
        return Found(corners, scores, self.too_many)


def _one_for_each_face(codes: Floats, scores: Floats) -> Found:
    """Several cells see each face. Their codes are averaged, and the best score is kept."""
    order = np.argsort(-scores)
    codes, scores = codes[order], scores[order]
    places, size = codes[:, face_codes.MIDDLE], 2 * np.exp(codes[:, face_codes.LOG_SIZE])
    waiting = np.arange(len(scores))
    merged: list[Floats] = []
    best: list[float] = []
    while len(waiting) and len(best) < MOST_TILES:
        first = waiting[0]
        same = np.hypot(*(places[waiting] - places[first]).T) < SAME_FACE * size[first]
        cells, waiting = waiting[same], waiting[~same]
        weights = scores[cells] ** 2  # the faint cells round a face are the least exact
        merged.append(weights @ codes[cells] / weights.sum())
        best.append(scores[first])
    corners = face_codes.decode(np.reshape(merged, (-1, face_codes.CODE_LENGTH)))
    return Found(corners, np.array(best), bool((scores[waiting] >= CLEAR).any()))


async def _detect(ports: Ports, picture: Image) -> Found:
    """Runs the detector once. The corners are in the picture's pixels."""
    height, width = picture.shape[:2]
    shape = 1, 3, height + -height % _PADDING, width + -width % _PADDING
    padded = np.full(shape, GREY, np.float32)
    padded[0, :, :height, :width] = picture[..., ::-1].transpose(2, 0, 1)
    padded /= 255
    log_odds, code_map = await ports.models.run("detector", {"images": padded})
    rows, columns = np.nonzero(log_odds[0, 0] > np.log(FAINT / (1 - FAINT)))
    codes = code_map[0][:, rows, columns].T.astype(float)
    codes[:, face_codes.MIDDLE] += np.column_stack([columns, rows]) + 0.5
    return _one_for_each_face(codes, 1 / (1 + np.exp(-log_odds[0, 0, rows, columns])))


def _within(found: Found, image: Image) -> Found:
    inside = covered(found.boxes, frame_of(image)[None])[:, 0] > LEAST_IN_FRAME
    return replace(found, corners=found.corners[inside], scores=found.scores[inside])


def _scaled(ports: Ports, image: Image, region: Floats, scale: float) -> tuple[Image, Floats]:
    """Part of a picture, resized, and the homography from it back to the whole."""
    x0, y0, x1, y1 = region.astype(int)
    width, height = max(round((x1 - x0) * scale), 1), max(round((y1 - y0) * scale), 1)
    back = np.array([[(x1 - x0) / width, 0, x0], [0, (y1 - y0) / height, y0], [0, 0, 1]])
    return ports.pixels.resize(image[y0:y1, x0:x1], (width, height)), back


async def look(ports: Ports, image: Image, region: Floats, scale: float) -> Found:
    """Finds the faces in one region of a picture, at one scale."""
    small, back = _scaled(ports, image, region, scale)
    found = await _detect(ports, small)
    return _within(replace(found, corners=mapped(found.corners, back)), image)


async def look_at_all(ports: Ports, image: Image, long_side: int) -> Found:
    return await look(ports, image, frame_of(image), long_side / max(image.shape))


def _surroundings(image: Image, corners: Floats, size: float) -> Floats:
    region = around(corners) + WIDE_SURROUND * size * np.array([-1, -1, 1, 1])
    return np.asarray(region.clip(0, np.tile(frame_of(image)[2:], 2)))


async def _close_look(ports: Ports, image: Image, rough: Found) -> Found:
    size = float(np.median(face_sizes(rough.clear_corners)))
    region = frame_of(image)
    if areas(region) * (TILE_SIZE / size) ** 2 > MOST_PIXELS:
        region = _surroundings(image, rough.corners[rough.scores > WORTH_A_LOOK], size)
    return await look(ports, image, region, min(TILE_SIZE / size, MOST_PIXELS**0.5 / sizes(region)))


async def _flat_look(ports: Ports, image: Image, rough: Found) -> Found:
    """Looks at the table as from straight above, where near and far tiles are one size."""
    corners = rough.clear_corners
    plane = fit_plane(corners)
    table = around(mapped(corners, plane)) + FLAT_SURROUND * np.array([-1, -1, 1, 1])
    scale = min(TILE_SIZE, MOST_PIXELS**0.5 / float(sizes(table)))
    flatten = np.array([[1, 0, -table[0]], [0, 1, -table[1]], [0, 0, 1 / scale]]) @ plane
    size = float(np.median(face_sizes(corners)))
    small, back = _scaled(
        ports, image, _surroundings(image, corners, size), min(1.4 * TILE_SIZE / size, 1)
    )
    width, height = (scale * (table[2:] - table[:2])).astype(int).tolist()
    found = await _detect(ports, ports.pixels.warp(small, flatten @ back, (width, height)))
    return _within(replace(found, corners=mapped(found.corners, np.linalg.inv(flatten))), image)


def _is_oblique(corners: Floats) -> bool:
    far, near = np.percentile(face_sizes(corners), [10, 90])
    is_distorted = np.median(squash(corners)) < SQUASHED or near > UNEVEN * far
    return len(corners) >= ENOUGH_TILES and bool(is_distorted)


async def _confirmed(ports: Ports, image: Image, found: Found) -> Found:
    """Keeps the finds that the classifier takes for faces. At a wrong scale they are pips."""
    best = np.flatnonzero(found.scores > WORTH_A_LOOK)[: 2 * ENOUGH_TILES]
    crops = flat_faces(ports.pixels, image, found.corners[best], QUICK_SIZE)
    odds = chances((await classify(ports.models, crops)).scores)
    is_face = odds[:, FACES].sum(axis=1) * found.scores[best] > WORTH_A_LOOK
    # Glare on a cloth passes for one large blank tile, so a White Dragon is never clear.
    scores = found.scores[best] * (1 - 0.6 * odds[:, CLASSES.index("5z")])
    return Found(found.corners[best][is_face], scores[is_face])


def _area_of(found: Found) -> float:
    return float((face_sizes(found.corners) ** 2).sum())


async def _rough_look(ports: Ports, image: Image) -> Found:
    """Looks at the whole picture at the usual scale, then as a close-up, then as a far view."""
    usual = await look_at_all(ports, image, USUAL_SIDE)
    close_up = None
    if len(usual.clear) >= ENOUGH_TILES:
        size = np.median(face_sizes(usual.clear_corners))
        if size * USUAL_SIDE / max(image.shape) > LEAST_ROUGH_SIZE:
            return usual
    else:
        looks = [usual, *[await look_at_all(ports, image, side) for side in CLOSE_UP_SIDES]]
        best = max([await _confirmed(ports, image, found) for found in looks], key=_area_of)
        if _area_of(best) > CLOSE_UP_SHARE * areas(frame_of(image)):
            close_up = replace(best, scores=best.scores.clip(CLEAR))
            if len(best.clear):
                return close_up
    far = await look_at_all(ports, image, FAR_SIDE)
    if close_up and len((await _confirmed(ports, image, far)).clear) < ENOUGH_TILES:
        return close_up  # a faint one, but nothing better was found
    return far if len(far.clear) > len(usual.clear) else usual


async def find(ports: Ports, image: Image, flatten: bool = True) -> Found:
    """Finds every face in a picture, whatever the tiles' size."""
    rough = await _rough_look(ports, image)
    if not len(rough.clear):
        return rough
    second_look = _flat_look if flatten and _is_oblique(rough.clear_corners) else _close_look
    return (await second_look(ports, image, rough)).helped_by(rough)
