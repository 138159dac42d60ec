"""Previews one frame of a phone's camera: where the tiles are, and what to do next."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from companion.messages import Message, say
from companion.vision.detect.find_boxes import (
    CLOSE_UP_SIDES,
    LEAST_ROUGH_SIZE,
    USUAL_SIDE,
    look_at_all,
)
from companion.vision.image.boxes import Floats, Image, frame_of, overlaps, sizes
from companion.vision.layout.groups import OTHERS_REACH, connected
from companion.vision.layout.plane import face_angles, from_above
from companion.vision.ports import Ports
from companion.vision.quality.photo_faults import AT_THE_EDGE, is_dark, margins
from companion.vision.quality.view import is_too_low

# Tiles are steady if this share of two frames' boxes overlap by this much.
STEADY_SHARE, STEADY_OVERLAP = 0.8, 0.6
FAR_PREVIEW_SIDE = 544  # pixels
# Discards are in the way if a heap of so many, with so many askew, comes this close to a row.
LEAST_HEAP, LEAST_ASKEW = 6, 3
ASKEW = 0.3  # radians
TOO_CLOSE = 2.6  # tile widths between two middles

Hint = Literal["dark", "nothing", "closer", "further", "hold_still", "ready"]
WORDS: dict[Hint, Message] = {
    "dark": say("vision.hint_dark", "Turn on a light"),
    "nothing": say("vision.hint_nothing", "Point at the tiles"),
    "closer": say("vision.hint_closer", "Closer"),
    "further": say("vision.hint_further", "Fit every tile in"),
    "hold_still": say("vision.hint_hold_still", "Hold still"),
    "ready": say("vision.hint_ready", "Reading…"),
}
HIGHER = say("vision.hint_higher", "From higher up")
ONLY_YOURS = say("vision.hint_only_yours", "Only your tiles")


@dataclass(frozen=True)
class FramePreview:
    boxes: Floats  # as shares of the frame's width and height
    hint: Hint
    advice: Message | None  # how to get a better photo, though this one can be read


def _is_steady(boxes: Floats, before: Floats) -> bool:
    matched = (overlaps(boxes, before).max(axis=1, initial=0) > STEADY_OVERLAP).sum()
    return bool(matched >= STEADY_SHARE * max(len(boxes), len(before)))


def _hint(image: Image, boxes: Floats, steady: bool) -> Hint:
    if not len(boxes):
        return "dark" if is_dark(image) else "nothing"
    if np.median(sizes(boxes)) * USUAL_SIDE / max(image.shape) < LEAST_ROUGH_SIZE:
        return "closer"
    # Discards may well run off the top, so only the nearer half of the picture counts.
    nearer = boxes[boxes[:, 3] > image.shape[0] / 2]
    if (margins(image, nearer) < AT_THE_EDGE).any():
        return "further"
    return "ready" if steady else "hold_still"


def _is_crowded(corners: Floats) -> bool:
    """Whether a heap, such as the discards, lies close enough to a row to be taken for the hand.

    Discards lie at all angles, which a player's own loose flowers seldom do.
    """
    if len(corners) <= LEAST_HEAP:
        return False
    table = from_above(corners)
    in_a_row, distances = table.rows.in_runs_of(3), table.rows.distances
    is_askew = abs(np.sin(2 * face_angles(table.corners))) > np.sin(2 * ASKEW)
    both_loose = ~in_a_row & ~in_a_row[:, None]
    heaps = connected(((distances < OTHERS_REACH) & both_loose) | np.eye(len(corners), dtype=bool))
    for number in np.unique(heaps[~in_a_row]):
        heap = heaps == number
        is_close = distances[heap][:, in_a_row].min(initial=np.inf) < TOO_CLOSE
        if is_close and heap.sum() >= LEAST_HEAP and is_askew[heap].sum() >= LEAST_ASKEW:
            return True
    return False


def _advice(corners: Floats, close_up: bool) -> Message | None:
    if is_too_low(corners):
        return HIGHER
    if not close_up and _is_crowded(corners):
        return ONLY_YOURS
    return None


async def preview(
    ports: Ports, image: Image, before: Floats, close_up: bool = False
) -> FramePreview:
    """Runs the detector alone: once, and again at another scale if that finds no tile.

    `before` holds the boxes of the last preview, which tell whether the phone is held still.
    """
    found = await look_at_all(ports, image, CLOSE_UP_SIDES[0] if close_up else USUAL_SIDE)
    if close_up and not len(found.clear):
        found = await look_at_all(ports, image, CLOSE_UP_SIDES[1])
    elif not len(found.clear):  # the tiles may be too far off for the usual look
        found = await look_at_all(ports, image, FAR_PREVIEW_SIDE)
    boxes = found.clear
    shares = boxes / np.tile(frame_of(image)[2:], 2)
    hint = _hint(image, boxes, _is_steady(shares, before))
    return FramePreview(shares, hint, _advice(found.clear_corners, close_up))
