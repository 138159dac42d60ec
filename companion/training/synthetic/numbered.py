"""Makes the numeral reader's training crops: any art with any numeral, among neighbours."""

import pickle
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from companion.tiles import SUITED, TILES
from companion.training.synthetic import lettering
from companion.training.synthetic.camera_effects import degraded, relit
from companion.training.synthetic.ink import HEIGHT, WIDTH
from companion.training.synthetic.numerals import Numerals
from companion.training.synthetic.random_draws import Rng, colour, log_uniform, one_of
from companion.training.synthetic.tile_set_mix import Makers
from companion.vision.classify.classes import JOKER
from companion.vision.classify.numerals import CROP_SIZE, MARGIN
from companion.vision.image.boxes import Floats, Image

SETS, FACES_OF_A_SET = 3000, 8
BALLS = SUITED[9:18]  # a pip is the likeliest thing to pass for a 6, an 8 or a 9
FILE = "numbered-faces.pickle"


@dataclass(frozen=True)
class NumberedFace:
    image: Image
    numeral: int  # 0 for none, or a letter
    spot: tuple[float, float]  # where it is, as shares of the face


def _one_set(rng: Rng, makers: Makers) -> list[NumberedFace]:
    tiles, faces = makers.unnumbered_set(rng), []
    anywhere = rng.random() < 0.2
    pen = replace(
        Numerals.any(rng, large=True),
        font=one_of(rng, lettering.LATIN_FONTS + lettering.DISPLAY_FONTS),
        height=log_uniform(rng, 0.1, 0.17 if anywhere else 0.27),
        slimness=log_uniform(rng, 0.75, 1.5),
        anywhere=anywhere,
    )
    for _ in range(FACES_OF_A_SET):
        # Drawn flowers carry numerals of their own.
        name = one_of(rng, (*TILES, JOKER) if tiles.design else TILES[:34] + BALLS)
        ink, numeral, spot = tiles.drawing(name), 0, (0.15, 0.12)
        if rng.random() < 0.85:
            shown = one_of(rng, TILES[:34] if rng.random() < 0.4 else SUITED)
            ink, spot = pen.printed(rng, ink, shown)
            numeral = shown.number if shown.is_suited else 0
        face = tiles.on_body(ink).clip(0, 255).astype(np.uint8)
        edge = (tiles.body * tiles.seam * 0.85).tolist()
        faces.append(
            NumberedFace(cv2.rectangle(face, (0, 0), (WIDTH - 1, HEIGHT - 1), edge), numeral, spot)
        )
    return faces


def save_faces(rng: Rng, makers: Makers, work: Path) -> None:
    if not (work / FILE).exists():
        (work / FILE).write_bytes(pickle.dumps([_one_set(rng, makers) for _ in range(SETS)]))


def load_faces(work: Path) -> list[list[NumberedFace]]:
    sets: list[list[NumberedFace]] = pickle.loads((work / FILE).read_bytes())
    return sets


def _among_neighbours(rng: Rng, face: NumberedFace, others: list[NumberedFace]) -> Image:
    """Three places by three, with the face in the middle."""
    table = np.empty((3 * HEIGHT, 3 * WIDTH, 3), np.uint8)
    cv2.rectangle(table, (0, 0), table.shape[1::-1], colour(rng).tolist(), -1)
    for row, column, chance in ((1, 0, 0.65), (1, 2, 0.65), (0, 1, 0.2), (2, 1, 0.2), (1, 1, 1)):
        if rng.random() < chance:
            image = face.image if chance == 1 else one_of(rng, others).image
            table[row * HEIGHT :, column * WIDTH :][:HEIGHT, :WIDTH] = image
    return table


def crop_of(
    rng: Rng, sets: list[list[NumberedFace]], side: int = CROP_SIZE
) -> tuple[Image, int, Floats]:
    """A crop as reading would cut it, its numeral, and the pixel where that lies.

    A smaller `side` gives only the part around the numeral.
    """
    faces = one_of(rng, sets)
    face = one_of(rng, faces)
    turn = (
        rng.uniform(0, 360)
        if rng.random() < 0.35
        else rng.normal(0, 5) + one_of(rng, (0, 0, 0, 0, 180, 180, 90, 270))
    )
    slant = np.array([[1, rng.normal(0, 0.1)], [0, 1]])
    warp = slant @ cv2.getRotationMatrix2D((0, 0), turn, 1)[:, :2]
    reach = abs(warp) @ [WIDTH, HEIGHT] * (1 + MARGIN) * rng.uniform(0.94, 1.12, 2)
    warp *= (CROP_SIZE / reach)[:, None]
    shift = CROP_SIZE * rng.normal(0.5, 0.025, 2) - warp @ [1.5 * WIDTH, 1.5 * HEIGHT]
    spot = warp @ ((1 + np.array(face.spot)) * [WIDTH, HEIGHT])
    if side < CROP_SIZE:
        shift = side / 2 + rng.uniform(-8, 8, 2) - spot
    crop = cv2.warpAffine(_among_neighbours(rng, face, faces), np.c_[warp, shift], (side, side))
    if rng.random() < 0.3:  # a far tile has few pixels
        small = [round(side * log_uniform(rng, 0.42, 0.83)) for _ in range(2)]
        crop = cv2.resize(cv2.resize(crop, small), crop.shape[:2])
    crop = degraded(rng, relit(rng, crop) if rng.random() < 0.25 else crop, 1.2)
    return crop, face.numeral, spot + shift
