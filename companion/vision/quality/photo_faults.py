"""Faults of the photo itself, which another photo would mend."""

import numpy as np

from companion.messages import Message, say
from companion.vision.detect import row_gaps
from companion.vision.detect.candidates import Candidates
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, Image, areas, extents, frame_of, sizes, spacing
from companion.vision.layout.rows import find_rows
from companion.vision.ports import Pixels

LEAST_WIDTH = 18  # pixels across a tile
LEAST_LIGHT = 45  # of 255
LEAST_DETAIL = 0.21
SAMPLED_TILES = 6
# A tile is cut if it is so near the frame's edge, in tile sizes, and so small beside the next.
AT_THE_EDGE, CUT_SHORT = 0.06, 0.88
SLIVER = (0.2, 0.85)  # the share in view of the place after a row's last tile
MOSTLY = 0.55  # the quantile that must be of the tiles' colour: a glimpse of a wall is less
SAME_COLOUR = 0.14

NO_TILES = say(
    "vision.no_tiles",
    "No tiles were found. Lay them face up, fill the picture with them and try again.",
)
TOO_DARK = say("vision.too_dark", "The photo is dark. Turn on a light or the flash.")
BLURRED = say(
    "vision.blurred", "The photo is blurred. Hold still, and tap the tiles on the screen to focus."
)
TOO_FAR = say("vision.too_far", "The tiles are very small in the photo. Move closer.")
CUT_OFF = say(
    "vision.cut_off", "A tile is cut off by the edge of the photo. Check that every tile is in it."
)


def is_dark(image: Image) -> bool:
    return bool(np.percentile(image[::8, ::8], 99) < LEAST_LIGHT)


def _detail(crops: Image) -> float:
    """Fine contrast as a share of all contrast, so that light and ink do not matter."""
    grey = crops.mean(axis=3)
    soft = grey
    for _ in range(2):
        soft = np.pad(soft, ((0, 0), (1, 1), (1, 1)), "reflect")
        soft = (soft[:, :-2] + 2 * soft[:, 1:-1] + soft[:, 2:]) / 4
        soft = (soft[:, :, :-2] + 2 * soft[:, :, 1:-1] + soft[:, :, 2:]) / 4
    return float(np.median((grey - soft).std(axis=(1, 2)) / (grey.std(axis=(1, 2)) + 1)))


def margins(image: Image, boxes: Floats) -> Floats:
    """How far each box is from the frame's edge, in its own sizes."""
    room = np.hstack([boxes[:, :2], frame_of(image)[2:] - boxes[:, 2:]])
    return np.asarray(room.min(axis=1) / sizes(boxes))


def _is_cut_off(pixels: Pixels, image: Image, own: Candidates) -> bool:
    """A tile at the frame's edge is short, or a row runs on out of the frame in the same colour."""
    size = sizes(own.boxes)
    neighbour = spacing(own.boxes, own.boxes).argsort(axis=1)[:, min(1, len(own) - 1)]
    if ((margins(image, own.boxes) < AT_THE_EDGE) & (size < CUT_SHORT * size[neighbour])).any():
        return True
    rows = find_rows(own.boxes)
    beyond = row_gaps.beyond(rows, own.boxes, rows.in_runs_of(2))
    in_view = beyond.clip(0, np.tile(frame_of(image)[2:], 2))
    share = areas(in_view) / areas(beyond)
    slivers = in_view[(share > SLIVER[0]) & (share < SLIVER[1])]
    bodies = colours.of_bodies(pixels.cut(image, slivers, 16), MOSTLY)
    change = colours.change(slivers, bodies, own.boxes, own.colours)
    return bool((colours.difference(change) < SAME_COLOUR).any())


def photo_faults(pixels: Pixels, image: Image, own: Candidates) -> list[Message]:
    if not len(own):
        return [NO_TILES, TOO_DARK] if is_dark(image) else [NO_TILES]
    width = float(np.median(extents(own.boxes).min(axis=1)))
    side = round(np.clip(0.7 * width, 8, 32))  # never enlarged: that would look like blur
    crops = pixels.cut(image, own.boxes[:: len(own) // SAMPLED_TILES + 1], side)
    faults = []
    if np.percentile(crops, 95) < LEAST_LIGHT:  # on black tiles only the ink is light
        faults.append(TOO_DARK)
    if width < LEAST_WIDTH:
        faults.append(TOO_FAR)
    elif _detail(crops) < LEAST_DETAIL:
        faults.append(BLURRED)
    if _is_cut_off(pixels, image, own):
        faults.append(CUT_OFF)
    return faults
