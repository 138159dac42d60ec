"""Draws the numerals and letters that export and American sets print beside the art."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.tiles import Tile
from companion.training.synthetic import lettering
from companion.training.synthetic.ink import (
    BLACK,
    BLUE,
    GREEN,
    HEIGHT,
    RED,
    WIDTH,
    Paint,
    any_paint,
    stamp,
)
from companion.training.synthetic.random_draws import Rng, one_of
from companion.vision.image.boxes import Image

# How far the art may be squeezed, across and down, to leave the numeral its corner.
_SQUEEZES = ((1, 1), (0.9, 0.95), (0.78, 1), (1, 0.82), (0.85, 0.85), (0.68, 0.97), (0.95, 0.72))


@dataclass(frozen=True)
class Numerals:
    font: str
    paint: Paint
    height: float  # as a share of the face's
    slimness: float
    on_left: bool
    letters: str  # for the winds and dragons
    anywhere: bool = False  # in whatever gap the art leaves, and not in a corner

    @classmethod
    def any(cls, rng: Rng, large: bool) -> "Numerals":
        paints: list[Paint] = [RED, RED, BLUE, BLACK, BLACK, GREEN, any_paint(rng)]
        return cls(
            one_of(rng, lettering.LATIN_FONTS),
            one_of(rng, paints),
            rng.uniform(0.16, 0.27) if large else rng.uniform(0.11, 0.18),
            rng.uniform(0.75, 1.1),
            rng.random() < 0.7,
            one_of(rng, ("ESWNPFC", "ESWNBFC", "ESWNWGR", "ESWN   ", "ESWN   ")),
        )

    def text(self, tile: Tile) -> str:
        if tile.suit == "z":
            return self.letters[tile.number - 1].strip()
        return str((tile.number - 1) % 4 + 1 if tile.suit == "f" else tile.number)

    def printed(self, rng: Rng, face: Image, tile: Tile) -> tuple[Image, tuple[float, float]]:
        """The face with its numeral, the art making room for it; and the numeral's place."""
        if not self.text(tile):
            return face, (0.5, 0.5)
        mask = lettering.latin(self.text(tile), self.font)
        width = min(
            self.height * HEIGHT * mask.shape[1] / mask.shape[0] * self.slimness / WIDTH, 0.4
        )
        on_left = self.on_left != (rng.random() < (0.4 if tile.suit == "f" else 0.08))
        x, y = rng.uniform(0.04, 0.1) + width / 2, rng.uniform(0.03, 0.07) + self.height / 2
        if self.anywhere:
            x, y, on_left = *_gap(rng, face, width, self.height), True
        elif tile == "8s" and rng.random() < 0.6:
            x, y = 0.5, 0.5
        elif tile in ("6s", "9s", "5s", "4s") and rng.random() < 0.2:
            x = 0.5 if tile in ("4s", "5s") else 0.34  # between two sticks
        else:
            face = _squeezed(rng, face, x + width / 2, y + self.height / 2, on_left)
        face, middle = face.copy(), (x if on_left else 1 - x, y)
        halo = cv2.dilate(np.pad(mask, 6), np.ones((13, 13), np.uint8))
        stamp(face, halo, (255, 255, 255), middle, (width * 1.25, self.height * 1.2))
        stamp(face, mask, self.paint, middle, (width, self.height))
        return face, middle


def _squeezed(rng: Rng, face: Image, right: float, bottom: float, on_left: bool) -> Image:
    """The face, with its art pushed away until a top corner of that size is free."""
    corner_width = round(right * WIDTH)
    columns = slice(corner_width) if on_left else slice(WIDTH - corner_width, None)
    moved = face
    for across, down in [it for it in _SQUEEZES[:-1] if rng.random() < 0.75] + [_SQUEEZES[-1]]:
        shift = (1 - across) * WIDTH * (0.93 if on_left else 0.07)
        warp = np.array([[across, 0, shift], [0, down, (1 - down) * HEIGHT * 0.95]])
        moved = cv2.warpAffine(face, warp, (WIDTH, HEIGHT), borderValue=(255, 255, 255))
        if (moved[: round(bottom * HEIGHT), columns].min(axis=2) < 170).mean() < 0.06:
            break
    return moved


def _gap(rng: Rng, face: Image, width: float, height: float) -> tuple[float, float]:
    """Of a few places, the one with the least ink."""
    ink = cv2.blur(255 - face.min(axis=2), (round(width * WIDTH), round(height * HEIGHT)))
    places = [(0.5, 0.5), *rng.uniform([0.15, 0.12], [0.85, 0.75], (5, 2)).tolist()]
    x, y = min(places, key=lambda place: ink[int(place[1] * HEIGHT), int(place[0] * WIDTH)])
    return x, y
