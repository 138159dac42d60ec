"""Draws things that pass for tiles: pictures on a mat, a keyboard's keys, a printed card."""

import string

import cv2
import numpy as np

from companion.training.synthetic import lettering
from companion.training.synthetic.icons import Icons
from companion.training.synthetic.ink import BLACK, BLUE, GREEN, RED
from companion.training.synthetic.random_draws import Rng, between, colour, one_of
from companion.vision.image.boxes import Floats, Image


def _lay(rng: Rng, image: Image, picture: Image, mask: Image, turn: float) -> None:
    """Puts the picture down anywhere, turned by so many degrees."""
    side = int(np.hypot(*mask.shape))
    warp = cv2.getRotationMatrix2D((mask.shape[1] / 2, mask.shape[0] / 2), turn, 1)
    corner = (rng.random(2) * image.shape[1::-1] - side / 2).astype(int)
    x, y = corner.clip(0)
    place = image[y : y + side, x : x + side]
    warp[:, 2] += (side - np.array(mask.shape[::-1])) / 2 + corner - [x, y]
    size = place.shape[1::-1]
    cover = cv2.warpAffine(mask, warp, size).astype(np.float32) / 255
    turned = cv2.warpAffine(picture, warp, size, borderMode=cv2.BORDER_REPLICATE)
    place[:] = cv2.blendLinear(turned, np.ascontiguousarray(place), cover, 1 - cover)


def _sheet(width: float, height: float, paint: Floats) -> Image:
    return np.full((int(height), int(width), 3), paint.clip(0, 255), np.uint8)


def _mat(rng: Rng, image: Image, icons: Icons, unit: float) -> None:
    paints = [colour(rng, 0, 0.2) for _ in range(3)]
    for _ in range(between(rng, 5, 18)):
        side = int(unit * rng.uniform(0.7, 4))
        mask = cv2.resize(icons.draw(rng, one_of(rng, (None, "flower", "bird"))), (side, side))
        _lay(rng, image, _sheet(side, side, one_of(rng, paints)), mask, rng.uniform(0, 360))


def _keyboard(rng: Rng, image: Image, unit: float) -> None:
    pitch, dark = int(unit * rng.uniform(0.7, 1.1)), rng.random() < 0.85
    keys = np.full(3, rng.uniform(25, 70) if dark else 225)
    board = _sheet(pitch * 13, pitch * 5, keys * rng.uniform(0.4, 0.85))
    pen, font = np.full(3, 220 if dark else 60), one_of(rng, lettering.LATIN_FONTS[:3])
    gap, small = max(pitch // 10, 2), pitch // 4
    for line in range(5):
        for left in range(line * pitch // 3 % pitch, pitch * 12, pitch):
            key = board[
                line * pitch + gap : (line + 1) * pitch - gap, left + gap : left + pitch - gap
            ]
            key[:] = keys
            letter = lettering.latin(one_of(rng, string.ascii_uppercase + string.digits), font)
            ink = cv2.resize(letter, (small, small), interpolation=cv2.INTER_AREA)[..., None] / 255
            key[small // 2 : small // 2 + small, small : 2 * small] = keys * (1 - ink) + pen * ink
    _lay(rng, image, board, np.full(board.shape[:2], 255, np.uint8), rng.normal(0, 12))


def _card(rng: Rng, image: Image, unit: float) -> None:
    card = _sheet(
        unit * rng.uniform(4, 9), unit * rng.uniform(2, 4), np.full(3, rng.uniform(215, 250))
    )
    line = int(unit * rng.uniform(0.22, 0.45))
    for y in range(line, card.shape[0], line):
        for x in range(line, card.shape[1], line * 4):
            text, pen = (
                one_of(rng, "123456789FDNEWS") * between(rng, 2, 4),
                one_of(rng, (RED, GREEN, BLUE, BLACK)),
            )
            cv2.putText(
                card, text, (x, y), cv2.FONT_HERSHEY_SIMPLEX, line / 32, pen, 1, cv2.LINE_AA
            )
    _lay(rng, image, card, np.full(card.shape[:2], 255, np.uint8), rng.normal(0, 20))


def scatter(rng: Rng, image: Image, icons: Icons, unit: float) -> None:
    if rng.random() < 0.25:
        _mat(rng, image, icons, unit)
    if rng.random() < 0.14:
        _keyboard(rng, image, unit)
    if rng.random() < 0.1:
        _card(rng, image, unit)
