"""Invents tile sets. A face is ink on white, which multiplies onto a body of any colour."""

from collections.abc import Collection
from pathlib import Path

import cv2
import numpy as np

from companion.tiles import TILES, Tile
from companion.training.corpus import read_image
from companion.training.synthetic.chance import Rng, between, clouds, colour, one_of
from companion.training.synthetic.motifs import invented
from companion.vision.crops import BACK
from companion.vision.geometry import Floats, Image

WIDTH, HEIGHT = 72, 96
HELD_OUT_STYLES = ("samoheen-hk", "imahjong-tw")
OUTLINED_STYLES = ("imahjong", "noto")
RED, GREEN, BLUE, BLACK = (40, 35, 185), (60, 120, 25), (140, 55, 25), (30, 28, 28)
FONTS = (cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX)
Style = dict[str, list[Image]]


def on_white(rgba: Image) -> Image:
    alpha = rgba[..., 3:] / 255
    return np.asarray(rgba[..., :3] * alpha + 255 * (1 - alpha), np.uint8)


def _fit(image: Image, trim: float) -> Image:
    dy, dx = round(image.shape[0] * trim * 0.8), round(image.shape[1] * trim)
    inner = image[dy : image.shape[0] - dy, dx : image.shape[1] - dx]
    return cv2.resize(inner, (WIDTH, HEIGHT), interpolation=cv2.INTER_AREA)


def load_art(corpus: Path, held_out: bool = False) -> list[Style]:
    styles = []
    for folder in sorted((corpus / "art").iterdir()):
        if (folder.name in HELD_OUT_STYLES) == held_out:
            trim = 0.075 if folder.name.startswith(OUTLINED_STYLES) else 0.0
            files = [folder / f"{tile}.png" for tile in TILES]
            styles.append(
                {
                    file.stem: [_fit(on_white(read_image(file, cv2.IMREAD_UNCHANGED)), trim)]
                    for file in files
                    if file.exists()
                }
            )
    return styles


def load_crops(corpus: Path) -> Style:
    """Photographed faces, with the body's colour and edge divided out."""
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    edge = np.minimum(np.minimum(x, WIDTH - 1 - x), np.minimum(y, HEIGHT - 1 - y))
    fade = (edge / 3).clip(0, 1)[..., None]
    style: Style = {}
    for tile in TILES:
        for file in sorted((corpus / "crops" / tile).iterdir()):
            face = _fit(read_image(file), 0.04)
            body = np.percentile(face.reshape(-1, 3), 75, axis=0) * 0.94
            ink = (1 - (face / body).clip(0, 1)) * fade
            style.setdefault(tile, []).append((255 * (1 - ink)).astype(np.uint8))
    return style


def _inked(face: Image, paint: Floats) -> Image:
    ink = 1 - face.min(axis=2, keepdims=True) / 255
    ink /= max(float(ink.max()), 0.5)
    return np.asarray(255 - ink * (255 - paint), np.uint8)


def _painted(rng: Rng, face: Image, tile: Tile) -> Image:
    """Colours the ink in bands, much as real sets do."""
    paint = np.empty((HEIGHT, WIDTH, 3), np.float32)
    paint[:] = one_of(rng, (BLUE, BLACK))
    if tile.suit == "m":
        paint[int(HEIGHT * 0.45) :] = RED
    elif tile in ("6z", "7z"):
        paint[:] = GREEN if tile == "6z" else RED
    elif tile.suit != "z":
        paint[:] = GREEN if tile.suit != "p" else one_of(rng, (GREEN, BLUE, BLACK))
        for _ in range(between(rng, 0, 3)):
            row, column = between(rng, 0, 2) * HEIGHT // 3, between(rng, 0, 2) * WIDTH // 3
            across = slice(None) if rng.random() < 0.5 else slice(column, column + WIDTH // 3)
            paint[row : row + HEIGHT // 3, across] = one_of(rng, (RED, RED, BLUE, GREEN))
    return _inked(face, paint)


def _corner_text(rng: Rng, tile: Tile) -> str:
    if tile.suit == "z":
        return one_of(rng, ("ESWNPFC", "ESWNBFC", "ESWNWGR"))[tile.number - 1]
    return str((tile.number - 1) % 4 + 1 if tile.suit == "f" else tile.number)


class TileSet:
    """One family's tiles: a drawing style, a body, a back and a shape."""

    def __init__(self, rng: Rng, styles: Collection[Style], plain: bool = False) -> None:
        self.rng, self.plain = rng, plain
        self.style = one_of(rng, list(styles))
        if rng.random() < 0.25 and not plain:
            self.style = self.style | invented(rng)
        yellowing = one_of(rng, (0, 0, 0.15, 0.35, 0.7, 1.2)) * rng.uniform(0.6, 1)
        self.body = (np.array([245, 245, 245]) - yellowing * np.array([85, 25, 5])) * rng.uniform(
            0.85, 1.03
        )
        self.back = colour(rng, 0.25, 0.35) if rng.random() < 0.9 else self.body * [0.6, 0.85, 0.95]
        self.height, self.depth = rng.uniform(1.25, 1.45), rng.uniform(0.5, 0.85)
        self.back_share = one_of(rng, (0.15, 0.3, 0.3, 0.45))
        self.seam = rng.uniform(0.55, 1.0) if rng.random() < 0.65 else rng.uniform(0.92, 1.0)
        self.fill = rng.uniform(0.8, 1.03, 2) + rng.uniform(-0.04, 0.02)
        self.numerals = rng.random() < 0.3 and not plain
        self.numeral_pen = one_of(rng, FONTS), one_of(rng, (RED, RED, BLUE, BLACK, GREEN))
        self.numeral_x = one_of(rng, (3, 3, WIDTH - 14))
        self.weight = rng.uniform(-0.5, 0.8)
        self.fading = rng.uniform(0.65, 1.25)
        self.one_ink = rng.random() < 0.12
        self.repaint = rng.random() < 0.2
        self.outline = _rounded(between(rng, 4, 12))
        self._faces: dict[str, Image] = {}

    def face(self, name: str) -> Image:
        """The face as BGRA, its corners rounded."""
        if name not in self._faces:
            if name == BACK:
                sheen = clouds(self.rng, HEIGHT, WIDTH, 3, 2)[..., None] * self.rng.uniform(0, 12)
                body = self.back + sheen
            else:
                body = self._ink(Tile(name)) * (self.body / 255).astype(np.float32)
            self._faces[name] = np.dstack([body.clip(0, 255).astype(np.uint8), self.outline])
        return self._faces[name]

    def _ink(self, tile: Tile) -> Floats:
        rng = self.rng
        if tile not in self.style or (tile == "5z" and rng.random() < 0.15 and not self.plain):
            return np.full((HEIGHT, WIDTH, 3), 255, np.float32)
        face = one_of(rng, self.style[tile])
        if self.plain:
            return face.astype(np.float32)
        if self.repaint or np.ptp(face, axis=2).max() < 12:
            face = _painted(rng, face, tile)
        if self.one_ink and tile != "7z":
            face = np.repeat(face.min(axis=2, keepdims=True), 3, axis=2)
        if tile.is_suited and tile.number == 5 and rng.random() < 0.12:  # a Japanese red five
            face = _inked(face, np.array(RED))
        changed = (cv2.erode if self.weight > 0 else cv2.dilate)(face, np.ones((2, 2), np.uint8))
        face = cv2.addWeighted(changed, abs(self.weight), face, 1 - abs(self.weight), 0)
        face = self._recarved(face)
        if self.numerals and tile.suit != "f":
            font, pen = self.numeral_pen
            text = _corner_text(rng, tile)
            cv2.putText(face, text, (self.numeral_x, 16), font, 0.5, pen, 1, cv2.LINE_AA)
        return np.asarray(255 - (255 - face.astype(np.float32)) * self.fading)

    def _recarved(self, face: Image) -> Image:
        """Resizes and gently warps the drawing, as another carver would have cut it."""
        fill = self.fill * (0.9 if self.numerals else 1)
        y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
        x = (x - WIDTH / 2) / fill[0] + WIDTH / 2 + clouds(self.rng, HEIGHT, WIDTH, 4, 3) * 1.1
        y = (y - HEIGHT / 2) / fill[1] + HEIGHT / 2 + clouds(self.rng, HEIGHT, WIDTH, 4, 3) * 1.3
        maps = x.astype(np.float32), y.astype(np.float32)
        return cv2.remap(face, *maps, cv2.INTER_LINEAR, borderValue=(255, 255, 255))


def _rounded(radius: int) -> Image:
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    dx = (abs(x - WIDTH / 2 + 0.5) - (WIDTH / 2 - 1 - radius)).clip(0)
    dy = (abs(y - HEIGHT / 2 + 0.5) - (HEIGHT / 2 - 1 - radius)).clip(0)
    return np.asarray(((radius - np.hypot(dx, dy)) / 1.5 + 0.3).clip(0, 1) * 255, np.uint8)
