"""Draws dealer's markers and wind plates: they bear a wind's character, and are not tiles."""

import cv2
import numpy as np

from companion.training.synthetic import lettering
from companion.training.synthetic.ink import BLACK, RED
from companion.training.synthetic.projection import Camera, fill, paste
from companion.training.synthetic.random_draws import Rng, between, colour, one_of
from companion.vision.image.boxes import Floats, Image

CHARACTERS = "東東東南南西北莊庄"
PLATE_COLOURS = ((30, 120, 240), (40, 40, 200), (40, 190, 235), (235, 238, 240), (35, 32, 30))
_SQUARE = np.array([-1 + 1j, 1 + 1j, 1 - 1j, -1 - 1j]) / 2
_SIDE = 64  # of a texture, in pixels


def _lettered(rng: Rng, body: Floats, pen: Floats, aspect: float = 1) -> Image:
    """One side of a marker, as BGRA. `aspect` is its width over its height."""
    width, size = round(_SIDE * aspect), between(rng, 40, 58)
    ink = np.zeros((_SIDE, width), np.uint8)
    top, left = (_SIDE - size) // 2, (width - size) // 2
    ink[top : top + size, left : left + size] = lettering.written(
        one_of(rng, CHARACTERS), one_of(rng, lettering.FONTS), between(rng, 0, 2), size, size
    )
    if rng.random() < 0.2:
        cv2.circle(ink, (width // 2, _SIDE // 2), _SIDE // 2 - 3, (255,), 2, cv2.LINE_AA)
    share = ink[..., None] / 255
    picture = (body * (1 - share) + pen * share).clip(0, 255).astype(np.uint8)
    return np.dstack([picture, np.full_like(ink, 255)])


def _at_height(outline: Floats, height: float) -> Floats:
    return np.column_stack([outline.real, outline.imag, np.full(len(outline), height)])


def _prism(image: Image, camera: Camera, outline: Floats, height: float, paint: Floats) -> None:
    """A solid with upright sides. `outline` is its footprint, as x + yj."""
    foot, top = (camera.project(_at_height(outline, z)) for z in (0, height))
    fill(image, cv2.convexHull(np.vstack([foot, top]).astype(np.float32))[:, 0], paint * 0.72)
    fill(image, top, paint)


def _cube(rng: Rng, image: Image, camera: Camera, spot: complex, spin: complex) -> Floats:
    """A small cube with a wind on each side, loose or sunk in a round holder."""
    side = rng.uniform(0.5, 0.92)
    body = rng.uniform(215, 250) - rng.uniform(0, 1) * np.array([45, 12, 0])
    pen = np.array(RED if rng.random() < 0.8 else BLACK)
    outline, height, in_holder = spot + _SQUARE * side * spin, side, rng.random() < 0.45
    if in_holder:
        ring = np.exp(2j * np.pi * np.arange(24) / 24) * side * rng.uniform(0.85, 1.7)
        middle = spot + spin * (abs(ring[0]) - 0.8 * side) * one_of(rng, (0, 1))
        _prism(image, camera, middle + ring, 0.8 * height, colour(rng, 0.3, 0.3))
    else:
        _prism(image, camera, outline, height, body)
        for left, right in zip(np.roll(outline, -1), outline, strict=True):
            edge = np.array([left, right])
            outward = edge.mean() - spot
            if (outward.conjugate() * (complex(*camera.position[:2]) - edge.mean())).real > 0:
                wall = np.vstack([_at_height(edge, height), _at_height(edge[::-1], 0)])
                paste(image, _lettered(rng, body * 0.8, pen * 0.8), camera.project(wall))
    top = camera.project(_at_height(outline, height))
    paste(image, _lettered(rng, body, pen), top)
    return top


def _plate(rng: Rng, image: Image, camera: Camera, spot: complex, spin: complex) -> Floats:
    """A thin plate, square or oblong, that shows the round's wind."""
    depth, aspect = rng.uniform(0.9, 1.7), one_of(rng, (1, 1, rng.uniform(1.2, 1.9)))
    body = np.array(one_of(rng, PLATE_COLOURS)) * rng.uniform(0.85, 1.05)
    pens = (RED, RED, BLACK) if body.min() > 150 else (BLACK, (240, 240, 240))
    pen = np.array(one_of(rng, pens) if body.max() > 80 else (60, 60, 230))
    outline = spot + (_SQUARE.real * aspect + 1j * _SQUARE.imag) * depth * spin
    height = rng.uniform(0.04, 0.2)
    _prism(image, camera, outline, height, body)
    top = camera.project(_at_height(outline, height))
    paste(image, _lettered(rng, body, pen, aspect), top)
    return top


def draw_markers(rng: Rng, image: Image, camera: Camera, tiles: Floats) -> list[Floats]:
    """Draws one or two near the tiles, whose places are x + yj. Returns each top's corners."""
    taken = tiles
    tops: list[Floats] = []
    wanted = between(rng, 1, 2)
    for _ in range(30):
        spot = rng.choice(tiles) + rng.uniform(1.4, 3.2) * np.exp(2j * np.pi * rng.random())
        pixel = camera.project(np.array([spot.real, spot.imag, 0]))
        in_view = (pixel > 0).all() and (pixel < camera.size).all()
        if in_view and abs(taken - spot).min() > 1.45 and len(tops) < wanted:
            spin = np.exp(1j * rng.normal(0, one_of(rng, (0.15, 2))))
            tops.append(one_of(rng, (_cube, _cube, _plate))(rng, image, camera, spot, spin))
            taken = np.append(taken, spot)
    return tops
