"""Invents the faces of American and designer sets: pictures where a Chinese set has writing."""

import cv2
import numpy as np

from companion.tiles import Tile
from companion.training.synthetic import lettering, motifs
from companion.training.synthetic.icons import Icons
from companion.training.synthetic.ink import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    Paint,
    any_paint,
    blank,
    engraved,
    patchwork,
    stamp,
    trimmed,
)
from companion.training.synthetic.random_draws import Rng, between, one_of
from companion.vision.image.boxes import Image

_SUIT_WORDS = {"m": "CRAK", "p": "DOT", "s": "BAM"}
_DRAGON_SUITS = {"5z": "p", "6z": "s", "7z": "m"}
_FLOWER_WORDS = ("PLUM", "ORCHID", "MUM", "BAMBOO", "SPR", "SUM", "AUT", "WIN")
_WIND_WORDS = ("EAST", "SOUTH", "WEST", "NORTH")
_CANVAS = 128


def _serpent(rng: Rng) -> Image:
    """A coiling dragon with a spined back, legs and a whiskered head."""
    along = np.linspace(0, 1, 50)
    sway = np.sin(along * rng.uniform(6, 11) + rng.uniform(0, 6)) * rng.uniform(0.2, 0.3)
    curl = np.sin(along * rng.uniform(9, 18)) * rng.uniform(0, 0.1)
    spine = np.stack([0.5 + sway, 0.18 + 0.68 * along + curl], axis=1) * _CANVAS
    girth = (1.15 - along) * rng.uniform(6, 11)
    mask = np.zeros((_CANVAS, _CANVAS), np.uint8)
    for step, (point, radius) in enumerate(zip(spine, girth, strict=True)):
        cv2.circle(mask, point.astype(int).tolist(), round(radius), (255,), -1)
        for _ in range(7 if step == 0 else int(step % 4 == 0)):
            tip = point + rng.normal(0, 12 if step % 16 == 0 else 7, 2)
            cv2.line(mask, point.astype(int).tolist(), tip.astype(int).tolist(), (255,), 3)
    return trimmed(mask)


def _frame(rng: Rng) -> Image:
    """The "soap": an empty frame, plain, dotted or scrolled."""
    y, x = np.mgrid[-1 : 1 : _CANVAS * 1j, -1 : 1 : _CANVAS * 1j]
    roundness = one_of(rng, (4, 8, 30, 30))
    waves = np.sin(np.arctan2(y, x) * one_of(rng, (4, 8, 12, 20, 28)))
    out = (abs(x) ** roundness + abs(y) ** roundness) ** (1 / roundness)
    out += waves * one_of(rng, (0, 0, 0.04, 0.08))
    band = (out < 0.92) & (out > rng.uniform(0.5, 0.8))
    if rng.random() < 0.4:
        band &= np.sin(x * rng.uniform(12, 25)) * np.sin(y * rng.uniform(15, 30)) < 0.2
    return np.asarray(band * 255, np.uint8)


def _grove(rng: Rng, stick: Image, count: int) -> Image:
    """So many canes, leaning every way and sprouting leaves."""
    mask = np.zeros((_CANVAS, _CANVAS), np.uint8)
    across = count if count < 4 else (count + 1) // 2
    length = 110 if count < 4 else 56
    cane = cv2.resize(stick, (between(rng, 7, 13), length), interpolation=cv2.INTER_AREA)
    for place in range(count):
        x = (place % across + 0.5) / across * 100 + 9
        warp = np.array([[1, rng.normal(0, 0.12), x], [0, 1, 6 + place // across * 60]])
        mask = np.maximum(mask, cv2.warpAffine(cane, warp, mask.shape))
        for _ in range(between(rng, 0, 3)):
            leaf = int(x + rng.normal(4, 8)), int(warp[1, 2] + rng.uniform(0, length * 0.6))
            cv2.ellipse(mask, leaf, (10, 2), rng.uniform(-70, 70), 0, 360, (255,), -1)
    return mask


class Design:
    """One maker's pictures. A `designer` set redraws the suits too, in any colours."""

    def __init__(self, rng: Rng, icons: Icons, designer: bool) -> None:
        self.rng, self.icons, self.designer = rng, icons, designer
        self.font = one_of(rng, lettering.LATIN_FONTS)
        self.paints: list[Paint] = [RED, GREEN, BLUE, BLACK]
        if designer:
            self.paints = [any_paint(rng) for _ in range(between(rng, 2, 5))]
        self.suit_paint = {suit: one_of(rng, self.paints) for suit in "mps"}
        if rng.random() < 0.7:  # most makers keep Sticks green
            self.suit_paint["s"] = np.array(GREEN) * rng.uniform(0.6, 1.5, 3)
        self.brush = one_of(rng, lettering.FONTS), between(rng, 0, 3)
        self.ball = self._medallion()
        self.stick = motifs.stick(rng) if rng.random() < 0.6 else icons.draw(rng, "bamboo")

    def face(self, tile: Tile) -> Image | None:
        """The art alone, with no numeral; or None where the set keeps the Chinese face."""
        if tile.suit == "f":
            return self._flower(tile)
        if tile in _DRAGON_SUITS:
            return self._dragon(tile) if self.rng.random() < 0.8 else None
        if tile == "1s":
            return self._bird() if self.rng.random() < 0.7 else None
        if not self.designer:
            return None
        draw = {"m": self._crak, "p": self._dot, "s": self._bam, "z": self._wind}[tile.suit]
        return draw(tile.number)

    def joker(self) -> Image:
        rng, face = self.rng, blank()
        picture = engraved(
            rng, self.icons.draw(rng, one_of(rng, (None, "figure", "jester", "flower")))
        )
        paint = patchwork(rng, self.paints) if rng.random() < 0.6 else one_of(rng, self.paints)
        manner = rng.random()
        if manner < 0.3:  # the letters stacked down one side
            x = one_of(rng, (0.17, 0.83, 0.83))
            stamp(face, picture, paint, (0.5 + (0.5 - x) * 0.4, 0.5), (0.6, 0.85))
            pen, wide = one_of(rng, self.paints), rng.uniform(0.15, 0.24)
            for place, letter in enumerate("JOKER"):
                stamp(
                    face,
                    lettering.latin(letter, self.font),
                    pen,
                    (x, 0.15 + place * 0.175),
                    (wide, 0.15),
                )
        elif manner < 0.5:  # across the middle, perhaps aslant, between two ornaments
            for y in (0.2, 0.8):
                stamp(face, picture, paint, (rng.uniform(0.35, 0.65), y), (0.55, 0.32))
            word = np.pad(lettering.latin("JOKER", self.font), ((60, 60), (0, 0)))
            turn = cv2.getRotationMatrix2D(
                (word.shape[1] / 2, word.shape[0] / 2), one_of(rng, (0, 0, 25)), 1
            )
            word = trimmed(cv2.warpAffine(word, turn, word.shape[::-1]))
            tall = word.shape[0] / word.shape[1] * 0.65 + rng.uniform(0, 0.08)
            stamp(face, word, one_of(rng, self.paints), (0.5, 0.5), (0.88, tall))
        else:
            on_top = rng.random() < 0.55
            stamp(face, picture, paint, (0.5, 0.62 if on_top else 0.38), (0.8, 0.62))
            self._word(face, one_of(rng, ("JOKER", "JOKER", "Joker")), 0.15 if on_top else 0.85)
        return face

    def _word(self, face: Image, text: str, y: float, paint: Paint | None = None) -> None:
        size = min(len(text) * self.rng.uniform(0.16, 0.22), 0.88), self.rng.uniform(0.12, 0.2)
        pen = one_of(self.rng, self.paints) if paint is None else paint
        stamp(face, lettering.latin(text, self.font), pen, (0.5, y), size)

    def _written(self, text: str) -> Image:
        return trimmed(lettering.written(text, *self.brush, 96, 96))

    def _medallion(self) -> Image:
        """A round pip: rings and petals, or any picture in a circle."""
        rng = self.rng
        if rng.random() < 0.5:
            return engraved(rng, motifs.ball(rng))
        mask = np.pad(cv2.resize(self.icons.draw(rng), (64, 64)), 16)
        if rng.random() < 0.5:
            return np.asarray(cv2.circle(mask, (48, 48), 44, (255,), between(rng, 3, 8)))
        return np.asarray(
            cv2.subtract(cv2.circle(np.zeros_like(mask), (48, 48), 47, (255,), -1), mask)
        )

    def _dot(self, number: int) -> Image:
        rng, face = self.rng, blank()
        # A lone medallion, or too few pips, leaves the numeral as the only cue.
        radius, spots = motifs.BALLS[1 if rng.random() < 0.22 else number]
        across, mixed = 2 * radius * rng.uniform(0.8, 1.05), rng.random() < 0.5
        for spot in spots:
            paint = one_of(rng, self.paints) if mixed else self.suit_paint["p"]
            stamp(face, self.ball, paint, spot, (across, across * 0.75))
        return face

    def _bam(self, number: int) -> Image:
        rng, face, paint = self.rng, blank(), self.suit_paint["s"]
        manner = rng.random()
        if manner < 0.3 and number in motifs.STICKS:
            height, spots = motifs.STICKS[number]
            wide = rng.uniform(0.14, 0.28)
            for spot in spots:
                stamp(face, self.stick, paint, spot, (wide, height))
            return face
        if manner < 0.7:
            plant = _grove(rng, motifs.stick(rng), number)
        else:
            plant = engraved(rng, self.icons.draw(rng, "bamboo"))
        potted = rng.random() < 0.3
        stamp(face, plant, paint, (0.5, 0.4 if potted else 0.5), (0.8, 0.68 if potted else 0.88))
        if potted and rng.random() < 0.3:
            self._word(face, "BAM", 0.86)
        elif potted:
            pot = engraved(rng, self.icons.draw(rng, "vase"))
            stamp(face, pot, one_of(rng, self.paints), (0.5, 0.83), (0.55, 0.24))
        return face

    def _crak(self, number: int) -> Image:
        rng, face, paint = self.rng, blank(), self.suit_paint["m"]
        numeral = lettering.written(
            f"一二三四{one_of(rng, '伍五')}六七八九"[number - 1], *self.brush, 96, 96
        )
        manner = rng.random()
        if manner < 0.3:
            stamp(
                face, numeral, paint, (0.5, 0.58), (rng.uniform(0.65, 0.95), rng.uniform(0.5, 0.7))
            )
        elif manner < 0.45:
            stamp(face, self._written(one_of(rng, "萬萬万")), paint, (0.5, 0.6), (0.75, 0.6))
        elif manner < 0.55:
            stamp(face, numeral, paint, (0.5, 0.42), (0.8, 0.55))
            self._word(face, "CRAK", 0.84)
        else:
            framed = rng.random() < 0.4
            small = 0.65 if framed else 1
            stamp(
                face,
                numeral,
                one_of(rng, self.paints),
                (0.5, 0.5 - 0.24 * small),
                (0.7 * small, 0.4 * small),
            )
            stamp(
                face,
                self._written("萬"),
                paint,
                (0.5, 0.5 + 0.2 * small),
                (0.75 * small, 0.46 * small),
            )
            if framed:  # in a lantern or a wreath
                ring = cv2.circle(np.zeros((96, 96), np.uint8), (48, 48), 45, (255,), 3)
                stamp(face, ring, one_of(rng, self.paints), (0.5, 0.5), (0.88, 0.8))
                for y in (0.07, 0.93):
                    stamp(face, self.ball, one_of(rng, self.paints), (0.5, y), (0.3, 0.1))
        return face

    def _wind(self, number: int) -> Image:
        rng, face, paint = self.rng, blank(), one_of(self.rng, self.paints)
        manner = rng.random()
        if manner < 0.4:
            stamp(face, self._written("東南西北"[number - 1]), paint, (0.5, 0.55), (0.75, 0.6))
        elif manner < 0.65:
            letter = lettering.latin("ESWN"[number - 1], self.font)
            stamp(face, letter, paint, (0.5, 0.5), (rng.uniform(0.45, 0.7), rng.uniform(0.4, 0.6)))
        else:
            picture = engraved(rng, self.icons.draw(rng))
            stamp(face, picture, patchwork(rng, self.paints), (0.5, 0.42), (0.75, 0.6))
            self._word(face, _WIND_WORDS[number - 1], 0.86)
        return face

    def _bird(self) -> Image:
        rng, face = self.rng, blank()
        if rng.random() < 0.5:
            stamp(
                face,
                engraved(rng, self.icons.draw(rng, "bamboo")),
                GREEN,
                (0.4, 0.68),
                (0.65, 0.55),
            )
        bird = engraved(rng, self.icons.draw(rng, "bird"))
        paint = patchwork(rng, [*self.paints, GREEN, GREEN])
        stamp(face, bird, paint, (0.5, 0.5), (rng.uniform(0.65, 0.9), rng.uniform(0.6, 0.9)))
        return face

    def _dragon(self, tile: Tile) -> Image:
        rng, face = self.rng, blank()
        usual = {"5z": one_of(rng, (BLUE, BLACK)), "6z": GREEN, "7z": RED}[tile]
        paint = (np.array(usual) * rng.uniform(0.8, 1.3) + rng.uniform(0, 30, 3)).clip(0, 255)
        if tile == "5z" and rng.random() < 0.3:  # blank, but for its letter
            return face
        if tile == "5z" and rng.random() < 0.8:
            picture = _frame(rng)
        else:
            picture = _serpent(rng) if rng.random() < 0.55 else self.icons.draw(rng, "dragon")
        if self.designer and rng.random() < 0.35:  # named for the suit that it goes with
            stamp(face, engraved(rng, picture), paint, (0.5, 0.38), (0.7, 0.62))
            self._word(face, one_of(rng, (_SUIT_WORDS[_DRAGON_SUITS[tile]], "DRAGON")), 0.85, paint)
        else:
            size = rng.uniform(0.7, 0.92), rng.uniform(0.72, 0.92)
            stamp(face, engraved(rng, picture), paint, (0.5, 0.5), size)
        return face

    def _flower(self, tile: Tile) -> Image:
        rng, face = self.rng, blank()

        def put(
            subject: str | None, middle: tuple[float, float], size: tuple[float, float]
        ) -> None:
            picture = engraved(rng, self.icons.draw(rng, subject))
            stamp(face, picture, patchwork(rng, self.paints), middle, size)

        manner = rng.random()
        if manner < 0.3:
            put(None, (one_of(rng, (0.18, 0.82)), 0.7), (0.25, 0.4))
            put("flower", (0.5, 0.4), (0.7, 0.42))
            put("vase", (0.45, 0.76), (0.5, 0.38))
        elif manner < 0.65:
            put("flower", (one_of(rng, (0.2, 0.8)), rng.uniform(0.4, 0.8)), (0.3, 0.3))
            put(None, (one_of(rng, (0.25, 0.75)), 0.75), (0.4, 0.35))
            put("figure", (0.5, 0.57), (rng.uniform(0.45, 0.75), 0.76))
        else:
            put("flower" if manner < 0.88 else None, (0.5, 0.56), (0.82, 0.72))
        if rng.random() < 0.55:
            name = (
                "梅蘭菊竹春夏秋冬"[tile.number - 1]
                if rng.random() < 0.6
                else lettering.any_character(rng)
            )
            corner = one_of(rng, (0.2, 0.8, 0.8)), 0.14
            stamp(face, self._written(name), one_of(rng, self.paints), corner, (0.26, 0.2))
        elif rng.random() < 0.4:
            self._word(face, one_of(rng, (_FLOWER_WORDS[tile.number - 1], "FLOWER")), 0.88)
        return face
