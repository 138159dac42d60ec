"""The marked areas of the mat: a side for each seat, and the discards."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.errors import InputError
from companion.fields import Fields
from companion.messages import say
from companion.vision.image.boxes import Image

SEAT_AREAS = ("0", "1", "2", "3")
DISCARDS = "discards"
Box = tuple[int, int, int, int]
_BLANK = (60, 70, 50)


@dataclass(frozen=True)
class Mat:
    """The marked areas. Each is x0, y0, x1, y1 as shares of the frame, to fit any resolution."""

    areas: dict[str, list[float]]

    @classmethod
    def read(cls, source: object) -> "Mat":
        fields = Fields(source, '"areas"')
        fields.only((*SEAT_AREAS, DISCARDS))
        areas = {name: fields.many(name, 4) for name in fields.values}
        for box in areas.values():
            numbers = len(box) == 4 and all(type(v) in (int, float) and 0 <= v <= 1 for v in box)
            if not numbers or min(box[2] - box[0], box[3] - box[1]) < 0.03:
                raise InputError(
                    say(
                        "laptop.bad_area",
                        "An area is too small, or lies off the picture. Mark it again.",
                    )
                )
        return cls(areas)

    def box(self, name: str, frame: Image) -> Box:
        x0, y0, x1, y1 = (
            (np.array(self.areas[name]) * (frame.shape[1::-1] * 2)).astype(int).tolist()
        )
        return x0, y0, max(x1, x0 + 1), max(y1, y0 + 1)

    def view(self, name: str, frame: Image) -> Image:
        """Returns one area's pixels. Any part of a seat's side among the discards is blanked."""
        x0, y0, x1, y1 = self.box(name, frame)
        view = frame[y0:y1, x0:x1]
        if name != DISCARDS and DISCARDS in self.areas:
            a0, b0, a1, b1 = self.box(DISCARDS, frame)
            if a0 < x1 and x0 < a1 and b0 < y1 and y0 < b1:
                view = view.copy()
                cv2.rectangle(view, (a0 - x0, b0 - y0), (a1 - x0, b1 - y0), _BLANK, -1)
        return view

    def shown(self, frame: Image, side: int) -> Image:
        """Returns the frame, shrunk, with all that is outside the areas blanked."""
        scale = min(side / max(frame.shape[:2]), 1)
        small = cv2.resize(frame, None, fx=scale, fy=scale)
        picture = np.full_like(small, _BLANK)
        for name in self.areas:
            x0, y0, x1, y1 = self.box(name, small)
            picture[y0:y1, x0:x1] = small[y0:y1, x0:x1]
        return picture
