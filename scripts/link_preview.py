"""Draws the picture that a chat app shows beside a link to the phone app."""

from pathlib import Path

import resvg_py

FACES = Path(__file__).resolve().parent.parent / "datasets" / "samples" / "faces.svg"
WIDTH, HEIGHT = 1200, 630
FAN = ("1s", "5p", "7z", "9m", "2f")  # as on Home
DEGREES_APART = 11


def _tile(name: str, degrees: float) -> str:
    """Draws one tile of the fan, which turns about a point far below the picture."""
    return f"""<g transform="rotate({degrees} 600 1230) translate(510 170) scale(3)">
      <rect x="1" y="9" width="60" height="80" rx="8" opacity="0.25"/>
      <rect y="5" width="60" height="80" rx="8" fill="#d99a2b"/>
      <rect width="60" height="80" rx="8" fill="#fffdf8"/>
      <use href="#t{name}" x="1" y="1" width="58" height="78"/>
    </g>"""


def preview_png() -> bytes:
    """Returns a fan of tiles on the felt. It has no words, as the preview's title gives them."""
    symbols = FACES.read_text(encoding="utf-8").partition(">")[2].rpartition("</svg>")[0]
    middle = (len(FAN) - 1) / 2
    tiles = "".join(_tile(name, (place - middle) * DEGREES_APART) for place, name in enumerate(FAN))
    picture = f"""<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {HEIGHT}">
      <radialGradient id="felt" r="0.75">
        <stop stop-color="#1f6c52"/><stop offset="1" stop-color="#123f30"/>
      </radialGradient>
      <rect width="{WIDTH}" height="{HEIGHT}" fill="url(#felt)"/>{symbols}{tiles}
    </svg>"""
    return bytes(resvg_py.svg_to_bytes(picture, width=WIDTH, height=HEIGHT, skip_system_fonts=True))
