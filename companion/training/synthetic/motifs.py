"""Draws the suits in invented styles, so that no one carver's habits are learnt."""

import cv2
import numpy as np

from companion.training.synthetic import lettering
from companion.training.synthetic.random_draws import Rng, between, one_of
from companion.vision.image.boxes import Image

_W, _H = 144, 192


def _grid(xs: tuple[float, ...], ys: tuple[float, ...]) -> list[tuple[float, float]]:
    return [(x, y) for y in ys for x in xs]


_THIRDS = (0.19, 0.5, 0.81)
_CORNERS = _grid((0.25, 0.75), (0.21, 0.79))
# For each number: the largest radius, as a share of the width, and where the balls lie.
BALLS = {
    1: (0.46, [(0.5, 0.5)]),
    2: (0.29, _grid((0.5,), (0.27, 0.73))),
    3: (0.22, [(0.24, 0.2), (0.5, 0.5), (0.76, 0.8)]),
    4: (0.225, _grid((0.27, 0.73), (0.27, 0.73))),
    5: (0.205, [*_CORNERS, (0.5, 0.5)]),
    6: (0.185, _grid((0.31, 0.69), (0.18, 0.55, 0.83))),
    7: (0.16, [(0.19, 0.14), (0.5, 0.25), (0.81, 0.36), *_grid((0.33, 0.67), (0.62, 0.86))]),
    8: (0.16, _grid((0.32, 0.68), (0.14, 0.38, 0.62, 0.86))),
    9: (0.165, _grid(_THIRDS, (0.2, 0.5, 0.8))),
}
STICKS = {
    2: (0.42, _grid((0.5,), (0.27, 0.73))),
    3: (0.42, [(0.5, 0.27), (0.25, 0.73), (0.75, 0.73)]),
    4: (0.42, _grid((0.28, 0.72), (0.27, 0.73))),
    5: (0.42, [*_grid((0.19, 0.81), (0.27, 0.73)), (0.5, 0.5)]),
    6: (0.42, _grid(_THIRDS, (0.27, 0.73))),
    7: (0.28, [(0.5, 0.19), *_grid(_THIRDS, (0.5, 0.81))]),
    9: (0.28, _grid(_THIRDS, _THIRDS)),
}


def ball(rng: Rng) -> Image:
    """Rings, petals or spokes, as a mask."""
    y, x = np.mgrid[-1:1:96j, -1:1:96j]
    radius, angle = np.hypot(x, y), np.arctan2(y, x)
    lobes = np.cos(angle * one_of(rng, (4, 4, 5, 6, 8, 12)))
    ink = np.cos((1 - radius) * rng.uniform(9, 20) - 0.9) > rng.uniform(-0.6, 0.3)
    if rng.random() < 0.6:
        band = (radius > rng.uniform(0.15, 0.35)) & (radius < rng.uniform(0.65, 1.05))
        ink = np.where(band, lobes < rng.uniform(-0.2, 0.8), ink)
    return np.asarray((ink & (radius < 1)) * 255, np.uint8)


def stick(rng: Rng) -> Image:
    y, x = np.mgrid[-1:1:96j, -1:1:96j]
    knots = (1 + np.cos(y * np.pi * one_of(rng, (2.2, 2.2, 3.3)))) / 2
    waist = rng.uniform(0.35, 0.85)
    edge = (waist + (1 - waist) * knots ** between(rng, 1, 6)) * (1 - y**12) ** 0.5
    groove = (abs(x) < edge * one_of(rng, (0, 0.2, 0.35, 0.55))) & (abs(y) < 0.85)
    groove &= knots < one_of(rng, (0.9, 2))
    return np.asarray(((abs(x) < edge) & ~groove) * 255, np.uint8)


def _stamped(mark: Image, width: float, height: float, spots: list[tuple[float, float]]) -> Image:
    ink = np.zeros((_H, _W), np.uint8)
    mark = cv2.resize(mark, (int(width), int(height)), interpolation=cv2.INTER_AREA)
    for x, y in spots:
        left, top = max(int(x * _W - width / 2), 0), max(int(y * _H - height / 2), 0)
        place = ink[top : top + mark.shape[0], left : left + mark.shape[1]]
        np.maximum(place, mark[: place.shape[0], : place.shape[1]], out=place)
    return cv2.cvtColor(255 - cv2.pyrDown(ink), cv2.COLOR_GRAY2BGR)


def _characters(rng: Rng) -> dict[str, Image]:
    font, weight = one_of(rng, lettering.FONTS[:2] * 2 + lettering.FONTS), between(rng, 1, 4)

    def put(text: str, width: float, height: float, y: float) -> Image:
        mark = lettering.written(text, font, weight, 96, 96)
        return _stamped(mark, width * _W, height * _H, [(0.5, y)])

    wan, wide = put(one_of(rng, "萬萬萬萬万"), 0.9, 0.55, 0.7), rng.uniform(0.65, 0.9)
    numerals = enumerate(f"一二三四{one_of(rng, '伍伍五')}六七八九", 1)
    faces = {f"{n}m": np.minimum(wan, put(text, wide, 0.42, 0.24)) for n, text in numerals}
    honours = zip("123467", "東南西北發中", strict=True)
    return faces | {f"{n}z": put(text, 0.98, 0.85, 0.5) for n, text in honours}


def invented(rng: Rng) -> dict[str, list[Image]]:
    pip, cane = ball(rng), stick(rng)
    across, thick = 2 * _W * rng.uniform(0.82, 1.02), _W * rng.uniform(0.12, 0.27)
    faces = {f"{n}p": _stamped(pip, r * across, r * across, at) for n, (r, at) in BALLS.items()}
    faces |= {f"{n}s": _stamped(cane, thick, h * _H, at) for n, (h, at) in STICKS.items()}
    if rng.random() < 0.6:
        faces |= _characters(rng)
    return {name: [face] for name, face in faces.items()}
