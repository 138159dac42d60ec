"""Draws random numbers, colours and noise from a seeded generator."""

import colorsys
from collections.abc import Sequence
from typing import TypeVar

import cv2
import numpy as np

from companion.vision.image.boxes import Floats

Rng = np.random.Generator
T = TypeVar("T")


def one_of(rng: Rng, options: Sequence[T]) -> T:
    return options[int(rng.integers(len(options)))]


def between(rng: Rng, low: int, high: int) -> int:
    """A whole number, both ends included."""
    return int(rng.integers(low, high + 1))


def log_uniform(rng: Rng, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def colour(rng: Rng, saturation: float = 0.0, value: float = 0.1) -> Floats:
    """Any BGR colour at least this vivid and this light."""
    hsv = rng.random(), rng.uniform(saturation, 1), rng.uniform(value, 1)
    return np.array([part * 255 for part in colorsys.hsv_to_rgb(*hsv)])


def clouds(rng: Rng, height: int, width: int, rows: int, columns: int) -> Floats:
    """Smooth noise around zero, with about that many bumps each way."""
    coarse = rng.standard_normal((rows, columns), dtype=np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)
