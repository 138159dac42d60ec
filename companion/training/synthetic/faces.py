"""Invents tile sets. A face is ink on white, which multiplies onto a body of any colour."""

from collections.abc import Collection
from pathlib import Path

import cv2
import numpy as np

from companion.tiles import TILES, Tile
from companion.training.data.corpus import read_image
from companion.training.synthetic.ink import BLACK, BLUE, GREEN, HEIGHT, RED, WIDTH, Style, blank
from companion.training.synthetic.motifs import invented
from companion.training.synthetic.numerals import Numerals
from companion.training.synthetic.random_draws import Rng, between, clouds, colour, one_of
from companion.training.synthetic.western import Design
from companion.vision.classify.classes import BACK, JOKER
from companion.vision.image.boxes import Floats, Image

HELD_OUT_STYLES = ("samoheen-hk", "imahjong-tw")
OUTLINED_STYLES = ("imahjong", "noto")
# These come with numerals of their own.
NUMBERED_STYLES = ("kde-classic", "kde-default", "kde-traditional", "mah-classic", "mah-modern")


def on_white(rgba: Image) -> Image:
    alpha = rgba[..., 3:] / 255
    return np.asarray(rgba[..., :3] * alpha + 255 * (1 - alpha), np.uint8)


def _fit(image: Image, trim: float, fineness: int = 1) -> Image:
    dy, dx = round(image.shape[0] * trim * 0.8), round(image.shape[1] * trim)
    inner = image[dy : image.shape[0] - dy, dx : image.shape[1] - dx]
    return cv2.resize(inner, (WIDTH * fineness, HEIGHT * fineness), interpolation=cv2.INTER_AREA)


def load_style(folder: Path, trim: float = 0.0, fineness: int = 1) -> Style:
    style: Style = {}
    for file in sorted(folder.glob("*.png")):
        picture = cv2.cvtColor(read_image(file, cv2.IMREAD_UNCHANGED), cv2.COLOR_BGR2BGRA)
        style[file.stem] = [_fit(on_white(picture), trim, fineness)]
    return style


def load_art(corpus: Path, held_out: bool = False) -> list[Style]:
    return [
        load_style(folder, 0.075 if folder.name.startswith(OUTLINED_STYLES) else 0.0)
        for folder in sorted((corpus / "art").iterdir())
        if (folder.name in HELD_OUT_STYLES) == held_out
    ]


def load_western_art(corpus: Path, numbered: bool) -> list[Style]:
    folders = sorted((corpus / "art-western").iterdir())
    return [load_style(it) for it in folders if (it.name in NUMBERED_STYLES) == numbered]


def load_crops(corpus: Path) -> Style:
    """Loads the photographed faces as ink on white, dividing out the body's colour and edge."""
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
        self.numerals = Numerals.any(rng, large=False) if rng.random() < 0.3 and not plain else None
        self.design: Design | None = None
        self.jokers: Design | None = None
        self.rim: Floats | None = None  # the colour of an enrobed tile's edge and sides
        self.weight = rng.uniform(-0.5, 0.8)
        self.fading = rng.uniform(0.65, 1.25)
        self.one_ink = rng.random() < 0.12
        self.repaint = rng.random() < 0.2
        self.light_ink = rng.uniform(0, 1.4, 3)
        self.outline = _rounded(between(rng, 4, 12))
        self._faces: dict[str, Image] = {}

    def face(self, name: str) -> Image:
        """The face as BGRA, its corners rounded."""
        if name not in self._faces:
            if name == BACK:
                sheen = clouds(self.rng, HEIGHT, WIDTH, 3, 2)[..., None] * self.rng.uniform(0, 12)
                body = self.back + sheen
            else:
                body = self.on_body(self._ink(name))
            outline = cv2.resize(self.outline, body.shape[1::-1])
            self._faces[name] = np.dstack([body.clip(0, 255).astype(np.uint8), outline])
        return self._faces[name]

    @property
    def is_dark(self) -> bool:
        return bool(self.body.max() < 100)

    def on_body(self, ink: Image) -> Floats:
        if not self.plain:
            ink = (255 - (255 - ink.astype(np.float32)) * self.fading).clip(0)
        if self.is_dark:  # black ink turns white, and the other colours light
            strength = (1 - ink.min(axis=2, keepdims=True) / 255).clip(0, 0.8) / 0.8
            tint = (ink.max(axis=2, keepdims=True) - ink) * self.light_ink
            return np.asarray(self.body * (1 - strength) + 235 * strength - tint.clip(0, 200))
        face = ink * (self.body / 255).astype(np.float32)
        if self.rim is None:
            return np.asarray(face)
        rim = between(self.rng, 3, 6)
        inner = cv2.resize(face, (WIDTH - 2 * rim, HEIGHT - 2 * rim), interpolation=cv2.INTER_AREA)
        edge = self.rim.tolist()
        framed = cv2.copyMakeBorder(inner, rim, rim, rim, rim, cv2.BORDER_CONSTANT, value=edge)
        return np.asarray(framed)

    def _ink(self, name: str) -> Image:
        if self.plain:
            return one_of(self.rng, self.style[name]) if name in self.style else blank()
        face = self.drawing(name)
        if self.numerals and name != JOKER and self._is_numbered(Tile(name)):
            face, _ = self.numerals.printed(self.rng, face, Tile(name))
        return face

    def drawing(self, name: str) -> Image:
        """The ink of a face, with no numeral added."""
        face = self._joker() if name == JOKER else self._art(Tile(name))
        changed = (cv2.erode if self.weight > 0 else cv2.dilate)(face, np.ones((2, 2), np.uint8))
        return self._recarved(
            cv2.addWeighted(changed, abs(self.weight), face, 1 - abs(self.weight), 0)
        )

    def _is_numbered(self, tile: Tile) -> bool:
        if tile.suit == "f":  # drawn and photographed flowers carry their own numbers
            return self.design is not None and self.rng.random() < 0.8
        return True

    def _joker(self) -> Image:
        if self.jokers is None:
            raise ValueError("This set has no jokers.")
        if JOKER in self.style and self.rng.random() < 0.3:
            return one_of(self.rng, self.style[JOKER])
        return self.jokers.joker()

    def _art(self, tile: Tile) -> Image:
        rng = self.rng
        if self.design and (designed := self.design.face(tile)) is not None:
            return designed
        if tile not in self.style or (tile == "5z" and rng.random() < 0.15):
            return blank()
        face = one_of(rng, self.style[tile])
        if self.repaint or np.ptp(face, axis=2).max() < 12:
            face = _painted(rng, face, tile)
        if self.one_ink and tile not in ("6z", "7z"):
            face = np.repeat(face.min(axis=2, keepdims=True), 3, axis=2)
        if tile.is_suited and tile.number == 5 and rng.random() < 0.12:  # a Japanese red five
            face = _inked(face, np.array(RED))
        if tile in ("3p", "7p") and rng.random() < 0.3:  # makers slope these either way
            face = np.ascontiguousarray(face[:, ::-1]) if self.design else face
        return face

    def _recarved(self, face: Image) -> Image:
        """Resizes and gently warps the drawing, as another carver would have cut it."""
        y, x = np.mgrid[:HEIGHT, :WIDTH].astype(np.float32)
        x = (x - WIDTH / 2) / self.fill[0] + WIDTH / 2 + clouds(self.rng, HEIGHT, WIDTH, 4, 3) * 1.1
        y = (
            (y - HEIGHT / 2) / self.fill[1]
            + HEIGHT / 2
            + clouds(self.rng, HEIGHT, WIDTH, 4, 3) * 1.3
        )
        maps = x.astype(np.float32), y.astype(np.float32)
        return cv2.remap(face, *maps, cv2.INTER_LINEAR, borderValue=(255, 255, 255))


def _rounded(radius: int) -> Image:
    y, x = np.mgrid[:HEIGHT, :WIDTH]
    dx = (abs(x - WIDTH / 2 + 0.5) - (WIDTH / 2 - 1 - radius)).clip(0)
    dy = (abs(y - HEIGHT / 2 + 0.5) - (HEIGHT / 2 - 1 - radius)).clip(0)
    return np.asarray(((radius - np.hypot(dx, dy)) / 1.5 + 0.3).clip(0, 1) * 255, np.uint8)
