"""Renders text as masks, for print on the table and for tiles' characters."""

from functools import cache

import cv2
import numpy as np
from PIL import Image as Picture
from PIL import ImageDraw, ImageFont

from companion.errors import SetupError
from companion.training.synthetic.ink import trimmed
from companion.training.synthetic.random_draws import Rng, between
from companion.vision.image.boxes import Image

FONTS = ("ukai.ttc", "cwkai.ttf", "wqy-microhei.ttc")
LATIN_FONTS = (
    *(f"Roboto-{cut}.ttf" for cut in ("Light", "Regular", "Medium", "Bold", "Black")),
    *(f"DejaVu{cut}.ttf" for cut in ("Sans", "Sans-Bold", "Serif", "SerifCondensed-Bold")),
    *(f"LiberationSans{cut}.ttf" for cut in ("-Regular", "-Bold", "Narrow-Regular")),
    *(f"URW{cut}.otf" for cut in ("Gothic-Book", "Gothic-Demi", "Bookman-Light", "Bookman-Demi")),
    *("NimbusRoman-Bold.otf", "NimbusSans-Regular.otf", "NimbusSansNarrow-Bold.otf"),
    *("C059-Roman.otf", "P052-BoldItalic.otf", "Z003-MediumItalic.otf", "ukai.ttc"),
)
# Designer sets number their tiles in type like this.
DISPLAY_FONTS = (
    *("lobster.otf", "LobsterTwo-Bold.otf", "LobsterTwo-Regular.otf", "LeckerliOne-Regular.ttf"),
    *("OldStandard-Bold.ttf", "OldStandard-Italic.ttf", "Vollkorn-Black.ttf", "Prociono.otf"),
    *("KaushanScript-Regular.otf", "DancingScript-Bold.otf", "ComicNeue-Bold.otf"),
    *("LeagueSpartan-ExtraBold.otf", "YanoneKaffeesatz-Bold.otf", "RobotoSlab-Bold.otf"),
    *("Comfortaa-Bold.ttf", "AveriaSerifGWF-Bold.ttf", "SolideMirageEtroit.otf"),
)
ON_TILES = "一二三四五伍六七八九萬万東南西北中發"


@cache
def _font(name: str) -> ImageFont.FreeTypeFont:
    try:
        return ImageFont.truetype(name, 80)
    except OSError:
        raise SetupError(f"The font {name} is missing. See docs/training.md.") from None


def any_character(rng: Rng) -> str:
    """One of Big5's common characters, which all three fonts have."""
    character = bytes([between(rng, 0xA4, 0xBA), between(rng, 0x40, 0x7E)]).decode("big5")
    return any_character(rng) if character in ON_TILES else character


def written(text: str, font: str, weight: int, width: int, height: int) -> Image:
    mask = Picture.new("L", (84 * len(text), 84))
    middle = mask.width / 2, 42
    ImageDraw.Draw(mask).text(middle, text, 255, _font(font), "mm", stroke_width=weight)
    return cv2.resize(np.asarray(mask), (width, height), interpolation=cv2.INTER_AREA)


@cache
def latin(text: str, font: str) -> Image:
    """A numeral or a word, with no margin."""
    mask = Picture.new("L", (84 * len(text), 120))
    ImageDraw.Draw(mask).text((mask.width / 2, 60), text, 255, _font(font), "mm", stroke_width=1)
    return trimmed(np.array(mask))
