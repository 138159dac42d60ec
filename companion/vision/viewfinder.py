"""A quick look at one frame of a phone's camera: where the tiles are, and what to do next."""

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
from companion.vision.ports import Ports
from companion.vision.quality.photo_faults import AT_THE_EDGE, is_dark, margins

# Tiles are steady if that share of two frames' boxes overlap so much.
STEADY_SHARE, STEADY_OVERLAP = 0.8, 0.6

Hint = Literal["dark", "nothing", "closer", "further", "hold_still", "ready"]
WORDS: dict[Hint, Message] = {
    "dark": say("vision.hint_dark", "Turn on a light"),
    "nothing": say("vision.hint_nothing", "Point at the tiles"),
    "closer": say("vision.hint_closer", "Closer"),
    "further": say("vision.hint_further", "Fit every tile in"),
    "hold_still": say("vision.hint_hold_still", "Hold still"),
    "ready": say("vision.hint_ready", "Reading…"),
}


@dataclass(frozen=True)
class FramePreview:
    boxes: Floats  # as shares of the frame's width and height
    hint: Hint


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


async def glimpse(
    ports: Ports, image: Image, before: Floats, close_up: bool = False
) -> FramePreview:
    """One run of the detector, or two for a `close_up`. `before` is the last glimpse's boxes."""
    boxes = (await look_at_all(ports, image, CLOSE_UP_SIDES[0] if close_up else USUAL_SIDE)).clear
    if close_up and not len(boxes):
        boxes = (await look_at_all(ports, image, CLOSE_UP_SIDES[1])).clear
    shares = boxes / np.tile(frame_of(image)[2:], 2)
    return FramePreview(shares, _hint(image, boxes, _is_steady(shares, before)))
