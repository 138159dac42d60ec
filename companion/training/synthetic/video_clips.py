"""Renders pictures and video clips for testing and timing the live camera."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.training.sample import on_felt, own_style
from companion.training.synthetic.layouts import Placed
from companion.training.synthetic.projection import Camera
from companion.vision.image.boxes import Image

RATE = 15
SIZE = (1920, 1080)
# The areas of `four_seats`, as the set-up page would mark them.
AREAS = {
    "0": [0.26, 0.7, 0.74, 1.0],
    "1": [0.76, 0.0, 1.0, 1.0],
    "2": [0.26, 0.0, 0.74, 0.3],
    "3": [0.0, 0.0, 0.24, 1.0],
    "discards": [0.3, 0.33, 0.7, 0.67],
}
_style = cache(own_style)


def laid(rows: list[list[str]]) -> list[Placed]:
    """Rows from the player outward, centred. An empty name leaves a gap."""
    return [
        Placed(name, place - (len(names) - 1) / 2, 2.2 * (level - (len(rows) - 1) / 2))
        for level, names in enumerate(rows)
        for place, name in enumerate(names)
        if name
    ]


def from_above(layout: list[Placed], tile_pixels: float, size: tuple[int, int] = SIZE) -> Image:
    camera = Camera(np.zeros(3), 60, 0.05, 0, 0)
    half = np.array([*size, 0]) / tile_pixels / 2
    camera.frame(np.array([-half, half]), tile_pixels, np.zeros(4))
    return cv2.resize(on_felt(layout, _style(), camera), size)


def four_seats(seats: dict[int, list[list[str]]]) -> Image:
    layout = [Placed(name, 1.7 * i - 3, i % 2, turn=i) for i, name in enumerate(("9m", "1p", "5s"))]
    for seat, rows in seats.items():
        turn = seat * np.pi / 2
        for tile in laid(rows):
            spot = complex(tile.x, tile.y - (16 if seat % 2 else 9.3)) * np.exp(1j * turn)
            layout.append(replace(tile, x=spot.real, y=spot.imag, turn=turn))
    return from_above(layout, 44)


def still(image: Image, seconds: float, seed: int = 0) -> Iterator[Image]:
    """The picture as a webcam gives it: with shake, flicker and noise."""
    rng, size = np.random.default_rng(seed), image.shape[1::-1]
    grains = [rng.integers(0, 8, image.shape, np.uint8) for _ in range(3)]
    for number in range(round(seconds * RATE)):
        shift = np.hstack([np.eye(2), rng.uniform(-2, 2, (2, 1))])
        shaken = cv2.warpAffine(image, shift, size, borderMode=cv2.BORDER_REPLICATE)
        yield cv2.addWeighted(shaken, rng.uniform(0.93, 1.03), grains[number % 3], 1, -4)


def arm_over(frames: Iterable[Image]) -> Iterator[Image]:
    """An arm sweeps across the whole picture in the course of these frames."""
    frames = list(frames)
    for number, frame in enumerate(frames):
        height, width = frame.shape[:2]
        x = round(width * (1.3 * number / len(frames) - 0.15))
        ends = (x, height), (x + width // 12, height // 10)
        yield cv2.line(frame, *ends, (110, 145, 195), width // 8)


def save(file: Path, frames: Iterable[Image]) -> Path:
    writer = None
    for frame in frames:
        codec = cv2.VideoWriter.fourcc(*"MJPG")
        writer = writer or cv2.VideoWriter(str(file), codec, RATE, frame.shape[1::-1])
        writer.write(frame)
    if writer:
        writer.release()
    return file
