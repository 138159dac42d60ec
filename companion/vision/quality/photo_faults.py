"""Finds faults of the photo itself, which taking another would fix."""

import numpy as np

from companion.messages import Message, say
from companion.vision.detect import row_gaps
from companion.vision.detect.candidates import Candidates
from companion.vision.image import colours
from companion.vision.image.boxes import Floats, Image, around, covered, frame_of, sizes
from companion.vision.image.corners import boxes_around, half_axes
from companion.vision.ports import Pixels

LEAST_WIDTH = 18  # pixels across a tile
LEAST_LIGHT = 45  # of 255
LEAST_DETAIL = 0.21
SAMPLED_TILES = 6
AT_THE_EDGE = 0.06  # tile sizes from the frame's edge
SLIVER = (0.2, 0.85)  # the share in view of the place after a row's last tile
MOSTLY = 0.55  # the quantile that must be of the tiles' colour: a glimpse of a wall is less
SAME_COLOUR = 0.14

# A warning, and a box in the picture's pixels that it is about.
Mark = tuple[Message, Floats]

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


def no_tiles(image: Image) -> list[Mark]:
    faults = [NO_TILES, TOO_DARK] if is_dark(image) else [NO_TILES]
    return [(fault, frame_of(image)) for fault in faults]


def cut_off(pixels: Pixels, image: Image, own: Candidates) -> list[Mark]:
    """Marks where the frame cuts a tile, or a row runs on out of the frame in the same colour."""
    frame = frame_of(image)
    places, beside = row_gaps.next_places(own.corners)
    boxes = boxes_around(places)
    share = covered(boxes, frame[None])[:, 0]
    partly = (share > SLIVER[0]) & (share < SLIVER[1])
    slivers = boxes[partly].clip(0, np.tile(frame[2:], 2))
    bodies = colours.of_bodies(pixels.cut(image, slivers, 16), MOSTLY)
    alike = colours.difference(np.log(bodies / own.colours[beside[partly]])) < SAME_COLOUR
    cut = own.boxes[covered(own.boxes, frame[None])[:, 0] < SLIVER[1]]
    return [(CUT_OFF, box) for box in (*slivers[alike], *cut)]


def hard_to_see(pixels: Pixels, image: Image, own: Candidates) -> list[Mark]:
    """Marks the player's tiles if they are dark, small or blurred."""
    width = 2 * float(np.median(np.linalg.norm(half_axes(own.corners), axis=1).min(axis=1)))
    side = round(np.clip(0.7 * width, 8, 32))  # never enlarged: that would look like blur
    crops = pixels.flatten(image, own.corners[:: len(own) // SAMPLED_TILES + 1], side)
    faults = []
    if np.percentile(crops, 95) < LEAST_LIGHT:  # on black tiles only the ink is light
        faults.append(TOO_DARK)
    if width < LEAST_WIDTH:
        faults.append(TOO_FAR)
    elif _detail(crops) < LEAST_DETAIL:
        faults.append(BLURRED)
    return [(fault, around(own.boxes)) for fault in faults]
