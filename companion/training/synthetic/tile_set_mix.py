"""Draws the tile sets that training sees: Chinese, export, classic American and designer."""

from pathlib import Path

import numpy as np

from companion.training.sample import own_style
from companion.training.synthetic.faces import TileSet, load_art, load_crops, load_western_art
from companion.training.synthetic.icons import Icons
from companion.training.synthetic.motifs import invented
from companion.training.synthetic.numerals import Numerals
from companion.training.synthetic.random_draws import Rng, colour, one_of
from companion.training.synthetic.western import Design
from companion.vision.image.boxes import Floats

# Shares of all sets. The rest are Chinese, some with small numerals.
WESTERN_ART, CLASSIC_AMERICAN, DESIGNER = 0.08, 0.24, 0.16
BLACK_BODY, BUTTERSCOTCH, BLACK_RIM, TINTED = 0.08, 0.08, 0.1, 0.04
PALE_BACKS = 0.25
PINK = np.array([70, 0, 255])


class Makers:
    def __init__(self, corpus: Path, icons: Path) -> None:
        self.icons = Icons(icons)
        art, crops = [*load_art(corpus), own_style()], load_crops(corpus)
        self._unnumbered = load_art(corpus)
        # Some western styles lack faces, which the first drawn style lends them.
        self._numbered = [art[0] | style for style in load_western_art(corpus, numbered=True)]
        art += [art[0] | style for style in load_western_art(corpus, numbered=False)]
        self._styles = art + [crops] * len(art)

    def any_set(self, rng: Rng) -> TileSet:
        tiles = TileSet(rng, self._styles)
        shares = [WESTERN_ART, CLASSIC_AMERICAN, DESIGNER]
        kind = rng.choice(["art", "classic", "designer", "chinese"], p=[*shares, 1 - sum(shares)])
        if rng.random() < (0.35 if kind == "classic" else 0.15):
            tiles.style = tiles.style | invented(rng)
        if kind == "art":
            tiles.style, tiles.numerals = one_of(rng, self._numbered), None
        elif kind != "chinese":
            tiles.design = Design(rng, self.icons, designer=kind == "designer")
            tiles.numerals = Numerals.any(rng, large=rng.random() < 0.75)
        elif rng.random() < 0.4:  # a set whose White Dragon is blank
            tiles.style = {name: faces for name, faces in tiles.style.items() if name != "5z"}
        tiles.jokers = tiles.design or Design(rng, self.icons, designer=False)
        if rng.random() < PALE_BACKS:
            tiles.back = pale_back(rng, tiles.body)
        _choose_body(rng, tiles)
        return tiles

    def unnumbered_set(self, rng: Rng) -> TileSet:
        """A set whose suits and honours surely show no numeral, as photographed ones may."""
        tiles = TileSet(rng, self._unnumbered)
        if rng.random() < 0.55:
            tiles.design = tiles.jokers = Design(rng, self.icons, designer=rng.random() < 0.6)
        _choose_body(rng, tiles)
        return tiles


def pale_back(rng: Rng, body: Floats) -> Floats:
    """A back that is only a tint away from the faces' colour, and so passes for a blank face."""
    tint = one_of(rng, (PINK, colour(rng, 0.9, 0.95)))
    return np.asarray(body * (1 - rng.uniform(0.14, 0.35) * (1 - tint / 255)))


def _choose_body(rng: Rng, tiles: TileSet) -> None:
    shares = [BLACK_BODY, BUTTERSCOTCH, BLACK_RIM, TINTED]
    body = rng.choice(
        ["black", "butterscotch", "rim", "tinted", "usual"], p=[*shares, 1 - sum(shares)]
    )
    if body == "black":
        tiles.body = rng.uniform(18, 60) + rng.uniform(0, 8, 3)
        tiles.seam = one_of(rng, (0.3, 0.5, 1.8))  # a glossy edge may be lighter than the face
    elif body == "butterscotch":
        tiles.body = np.array([rng.uniform(30, 130), rng.uniform(150, 205), rng.uniform(220, 250)])
    elif body == "rim":
        tiles.rim = np.full(3, 25.0) if rng.random() < 0.7 else colour(rng, 0.5, 0.2)
        tiles.back = tiles.rim
    elif body == "tinted":
        tiles.body = 175 + colour(rng, 0.5, 0.8) * 0.3
