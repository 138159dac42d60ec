"""Draws the things on a table that are not tiles: cloths, racks, dice, chips, fingers, print."""

import string

import cv2
import numpy as np

from companion.training.synthetic import lettering
from companion.training.synthetic.faces import TileSet
from companion.training.synthetic.ink import BLACK, BLUE, GREEN, HEIGHT, RED, WIDTH
from companion.training.synthetic.projection import Camera, fill, paste
from companion.training.synthetic.random_draws import Rng, between, clouds, colour, one_of
from companion.vision.image.boxes import Floats, Image

FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
FELTS = ((60, 120, 30), (70, 90, 35), (50, 170, 70), (130, 80, 30), (40, 35, 150))
WOODS = ((60, 100, 150), (130, 175, 210), (35, 50, 80), (200, 205, 210), (225, 232, 235))
SKINS = ((140, 170, 220), (100, 135, 185), (70, 100, 150), (175, 195, 230))
PIPS = ((4,), (0, 8), (0, 4, 8), (0, 2, 6, 8), (0, 2, 4, 6, 8), (0, 2, 3, 5, 6, 8))


def _point(rng: Rng, image: Image) -> Floats:
    return np.asarray(rng.random(2) * image.shape[1::-1])


def _disc(image: Image, centre: Floats, radius: float, paint: Floats, line: int = -1) -> None:
    middle = centre.astype(int).tolist()
    cv2.circle(image, middle, max(int(radius), 1), np.resize(paint, 3).tolist(), line, cv2.LINE_AA)


def cloth(rng: Rng, width: int, height: int, unit: float) -> Image:
    """Felt, wood, a checked or flowered tablecloth, or a plain sheet."""
    kind = rng.random()
    base = one_of(rng, FELTS if kind < 0.35 else WOODS) if kind < 0.7 else colour(rng)
    image = np.empty((height, width, 3), np.uint8)
    image[:] = (np.array(base) * rng.uniform(0.8, 1.15, 3)).clip(0, 255)
    pattern = rng.random()
    if pattern < 0.15:
        step, line, paint = int(unit * rng.uniform(0.4, 2.5)), between(rng, 1, 12), colour(rng)
        for start in range(line):
            image[start::step], image[:, start::step] = paint, paint
    elif pattern < 0.3:
        petal, heart = colour(rng, 0, 0.6), colour(rng)
        for _ in range(between(rng, 8, 40)):
            centre, radius = _point(rng, image), unit * rng.uniform(0.1, 0.5)
            for angle in np.linspace(0, 2 * np.pi, between(rng, 5, 8))[1:]:
                tip = centre + radius * np.array([np.cos(angle), np.sin(angle)])
                _disc(image, tip, radius * 0.6, petal * rng.uniform(0.8, 1))
            _disc(image, centre, radius * 0.4, heart)
    grain = clouds(rng, height, width, between(rng, 20, 250), one_of(rng, (4, 8, 60, 250)))
    gain = cv2.cvtColor(1 + grain * rng.uniform(0.01, 0.1), cv2.COLOR_GRAY2BGR)
    return cv2.multiply(image, gain, dtype=cv2.CV_8U)


def _printed(text: str, font: str, weight: int, pen: tuple[float, ...]) -> Image:
    mask = lettering.written(text, font, weight, WIDTH, HEIGHT)
    return np.dstack([np.broadcast_to(np.array(pen, np.uint8), (HEIGHT, WIDTH, 3)), mask])


def _caption(rng: Rng, image: Image, at: Floats, unit: float) -> None:
    pen = one_of(rng, (RED, BLACK, (255, 255, 255), (255, 255, 255), tuple(colour(rng))))
    size, length = unit * rng.uniform(0.4, 1.2), between(rng, 2, 12)
    square = np.array([[0, -1], [1, -1], [1, 0], [0, 0]]) * size
    if rng.random() < 0.4:  # a caption's band
        fill(image, at + square * [length + 1, 1.5] + size * np.array([-0.5, 0.25]), colour(rng))
    if rng.random() < 0.35:
        text = "".join(one_of(rng, string.ascii_letters + string.digits * 2) for _ in range(length))
        cv2.putText(image, text, at.astype(int).tolist(), one_of(rng, FONTS), size / 30, pen, 2)
        return
    font, weight = one_of(rng, lettering.FONTS), between(rng, 0, 2)
    for place in range(length):
        glyph = _printed(lettering.any_character(rng), font, weight, pen)
        paste(image, glyph, at + square + [place * size, 0])


def rack(rng: Rng, image: Image, camera: Camera, tiles: TileSet, y: float) -> list[Floats]:
    """A long ruler in front of the hand, printed with a name. Returns the letters' corners."""

    def quad(x0: float, x1: float, y0: float, y1: float) -> Floats:
        return camera.project(np.array([[x0, y1, 0], [x1, y1, 0], [x1, y0, 0], [x0, y0, 0]]))

    paint = tiles.body * rng.uniform(0.7, 1) if rng.random() < 0.7 else colour(rng, 0.3, 0.5)
    left, right, deep = rng.uniform(-3, 0), rng.uniform(12, 19), rng.uniform(0.7, 1.5)
    fill(image, quad(left, right, y - deep - 0.25, y), paint * 0.7)
    fill(image, quad(left, right, y - deep, y), paint)
    x, wide = rng.uniform(0, 5), rng.uniform(0.65, 1.25)
    pen, font = one_of(rng, (RED, RED, BLACK, tuple(colour(rng)))), one_of(rng, lettering.FONTS)
    letters = []
    for _ in range(between(rng, 2, 11)):
        if rng.random() < 0.2:
            pen = one_of(rng, (RED, BLACK, BLUE, GREEN))
        text = one_of(rng, "一一中大丁十三") if rng.random() < 0.2 else lettering.any_character(rng)
        paste(image, _printed(text, font, between(rng, 0, 2), pen), quad(x, x + wide, y - deep, y))
        letters.append(quad(x, x + wide, y - deep, y))
        x += wide * rng.uniform(0.9, 1.3)
    return letters


def _die(rng: Rng, image: Image, centre: Floats, unit: float) -> None:
    """A cube seen from above and a little in front, with pips on each side that shows."""
    turn, tilt, half = rng.uniform(0, np.pi), rng.uniform(0, 0.9), unit * rng.uniform(0.22, 0.42)
    spin = np.array([[np.cos(turn), np.sin(turn), 0], [-np.sin(turn), np.cos(turn), 0], [0, 0, 1]])
    axes = spin @ [[1, 0, 0], [0, np.cos(tilt), np.sin(tilt)], [0, -np.sin(tilt), np.cos(tilt)]]
    white, corner = rng.uniform(205, 255), rng.uniform(1.05, 1.45)
    _disc(image, centre + rng.normal(0, half / 4, 2), half * 1.15, np.full(3, 50))
    angles = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    circle = np.stack([np.cos(angles), np.sin(angles)], axis=1)
    _disc(image, centre, half * 1.1, np.full(3, white * 0.8))
    for side in range(3):
        normal = axes[side] * np.sign(axes[side, 2])
        middle, flat = centre + normal[:2] * half, np.delete(axes, side, 0)[:, :2] * half
        fill(image, middle + (circle * corner).clip(-1, 1) @ flat, white * (0.75 + normal[2] / 4))
        pips = one_of(rng, PIPS)
        pen = np.array(RED if len(pips) in (1, 4) else one_of(rng, (BLACK, BLUE)))
        for pip in pips:
            spot = np.array([pip % 3 - 1, pip // 3 - 1]) * 0.5
            fill(image, middle + (spot + circle * (0.45 if len(pips) == 1 else 0.21)) @ flat, pen)


def _dial(rng: Rng, image: Image, centre: Floats, unit: float) -> None:
    """Rings and spokes with no tile under them: a coaster, a wind marker, a button, a blossom."""
    radius = unit * rng.uniform(0.35, 1.0)
    paints = [np.full(3, 235.0), np.full(3, 30.0), colour(rng, 0, 0.5)]
    for ring in np.sort(rng.uniform(0.15, 1, between(rng, 2, 5)))[::-1]:
        _disc(image, centre, radius * ring, one_of(rng, paints))
        paint = one_of(rng, paints)
        for angle in np.linspace(0, 2 * np.pi, one_of(rng, (0, 6, 9, 25))):
            spoke = radius * ring * np.array([np.cos(angle), np.sin(angle)])
            fill(image, centre + [spoke, spoke * 0.6, spoke + spoke[::-1] * [0.15, -0.15]], paint)


def _chip(rng: Rng, image: Image, centre: Floats, unit: float) -> None:
    radius = unit * rng.uniform(0.35, 0.8)
    metal = np.array(one_of(rng, ((175, 178, 180), (80, 160, 190), (240, 240, 240))))
    paint = metal if rng.random() < 0.5 else colour(rng, 0.4, 0.4)
    _disc(image, centre + [1, 3], radius, paint * 0.5)
    _disc(image, centre, radius, paint)
    _disc(image, centre, radius * rng.uniform(0.5, 0.85), colour(rng), between(rng, 1, 3))


def clutter(rng: Rng, image: Image, unit: float) -> None:
    for _ in range(between(rng, 1, 12)):
        draw = one_of(rng, (_die, _die, _die, _chip, _dial, _dial, _caption, _caption))
        draw(rng, image, _point(rng, image), unit)
    if rng.random() < 0.25:  # a paper, a phone or a score card
        corner, extent = _point(rng, image), unit * rng.uniform(0.8, 5, 2)
        paint = colour(rng) if rng.random() < 0.5 else np.full(3, 235)
        fill(image, corner + np.array([[0, 0], [1, 0.1], [0.9, 1.1], [-0.1, 1]]) * extent, paint)
        _caption(rng, image, corner + [0, extent[1] / 2], unit / 2)


def fingers(rng: Rng, image: Image, owners: Image, unit: float) -> None:
    """Draws a hand reaching in from an edge, and clears the pixels that it covers in `owners`."""
    tip, skin = _point(rng, image), np.array(one_of(rng, SKINS))
    outward = tip - np.array(image.shape[1::-1]) / 2
    outward /= np.linalg.norm(outward) + 1e-6
    tip += outward * unit * 2
    for index in range(between(rng, 1, 4)):
        start = tip + index * unit * 0.75 * outward[::-1] * [1, -1] + rng.normal(0, unit * 0.2, 2)
        ends = [point.astype(int).tolist() for point in (start, start + outward * unit * 12)]
        for thick, light in ((0.8, 0.7), (0.65, 0.88), (0.4, 1.0)):
            cv2.line(image, ends[0], ends[1], (skin * light).tolist(), int(unit * thick))
        cv2.line(owners, ends[0], ends[1], (0,), int(unit * 0.8))
        _disc(image, start, unit * 0.24, (skin * 1.12).clip(0, 255))
