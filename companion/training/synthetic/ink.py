"""Paints masks onto a face. A face is ink on white, and places on it are shares of its size."""

import cv2
import numpy as np

from companion.training.synthetic.random_draws import Rng, between, colour, one_of
from companion.vision.image.boxes import Floats, Image

WIDTH, HEIGHT = 72, 96
RED, GREEN, BLUE, BLACK = (40, 35, 185), (60, 120, 25), (140, 55, 25), (30, 28, 28)
Paint = tuple[int, int, int] | Floats
Style = dict[str, list[Image]]


def blank() -> Image:
    return np.full((HEIGHT, WIDTH, 3), 255, np.uint8)


def any_paint(rng: Rng) -> Floats:
    """A colour that shows on a white tile."""
    return np.minimum(colour(rng, 0.45, 0.3), 225)


def trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect(mask)
    return mask[y : y + height, x : x + width] if width else mask


def stamp(
    face: Image, mask: Image, paint: Paint, middle: tuple[float, float], size: tuple[float, float]
) -> None:
    """Inks `mask` onto the face. `paint` is one colour, or a picture of any size."""
    width, height = (max(round(min(share, 1) * side), 2) for share, side in _sides(size))
    left = int(np.clip(round(middle[0] * WIDTH - width / 2), 0, WIDTH - width))
    top = int(np.clip(round(middle[1] * HEIGHT - height / 2), 0, HEIGHT - height))
    ink = cv2.resize(mask, (width, height), interpolation=cv2.INTER_AREA)[..., None] / 255
    colours: Floats = np.asarray(paint, np.float32)
    if colours.ndim == 3:
        colours = cv2.resize(colours, (width, height), interpolation=cv2.INTER_NEAREST)
    place = face[top : top + height, left : left + width]
    place[:] = place * (1 - ink) + colours * ink


def _sides(size: tuple[float, float]) -> list[tuple[float, int]]:
    return [(size[0], WIDTH), (size[1], HEIGHT)]


def engraved(rng: Rng, mask: Image) -> Image:
    """The mask as a carver would cut it: solid, in outline, or outlined and hatched."""
    manner = rng.random()
    if manner < 0.25:
        return mask
    padded = np.pad(mask, 3)
    pen = np.ones((between(rng, 2, 4),) * 2, np.uint8)
    lines = cv2.morphologyEx(padded, cv2.MORPH_GRADIENT, pen)
    if manner < 0.7:
        return lines
    y, x = np.indices(padded.shape)
    hatching = (
        np.sin((y + x * rng.uniform(-1, 1)) * rng.uniform(0.5, 0.9) + 2 * np.sin(x / 4)) > 0.4
    )
    return np.asarray(np.maximum(lines, padded * hatching), np.uint8)


def patchwork(rng: Rng, paints: list[Paint]) -> Floats:
    """A few colours in patches, as on a painted flower."""
    rows, columns = between(rng, 2, 4), between(rng, 1, 3)
    patches = [one_of(rng, paints) for _ in range(rows * columns)]
    return np.array(patches, np.float32).reshape(rows, columns, 3)
