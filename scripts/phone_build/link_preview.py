"""Adds the title, description and picture that a chat app shows beside a link to the app."""

from html import escape
from pathlib import Path

import resvg_py

FACES = Path(__file__).resolve().parents[2] / "datasets" / "samples" / "faces.svg"
WIDTH, HEIGHT = 1200, 630
FAN = ("1s", "5p", "7z", "9m", "2f")  # as on Home
DEGREES_APART = 11
PICTURE = "preview.png"  # outside static/, so that no phone downloads it
TITLE = "Mahjong Table Companion"
DESCRIPTION = "Who won, who pays whom, and why. It opens in your browser, with no account."


def _tile(name: str, degrees: float) -> str:
    """Draws one tile of the fan, which turns about a point far below the picture."""
    return f"""<g transform="rotate({degrees} 600 1230) translate(510 170) scale(3)">
      <rect x="1" y="9" width="60" height="80" rx="8" opacity="0.25"/>
      <rect y="5" width="60" height="80" rx="8" fill="#d99a2b"/>
      <rect width="60" height="80" rx="8" fill="#fffdf8"/>
      <use href="#t{name}" x="1" y="1" width="58" height="78"/>
    </g>"""


def _picture() -> bytes:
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


def add_preview(app: Path, address: str) -> None:
    """Writes the picture and the Open Graph tags. `address` is where the app will be, or empty.

    Open Graph asks for the picture's full address, so without one a chat app may leave it out.
    """
    (app / PICTURE).write_bytes(_picture())
    properties = {
        "og:type": "website",
        "og:title": TITLE,
        "og:description": DESCRIPTION,
        "og:image": f"{address.rstrip('/') or '.'}/{PICTURE}",
        "og:image:width": str(WIDTH),
        "og:image:height": str(HEIGHT),
    }
    # There is no og:url: a chat app would open that, and lose the night in the link's fragment.
    tags = [f'<meta name="description" content="{DESCRIPTION}">']
    for name, content in properties.items():
        tags.append(f'<meta property="{name}" content="{escape(content)}">')
    page = (app / "index.html").read_text(encoding="utf-8")
    page = page.replace("<title>", "\n    ".join([*tags, "<title>"]), 1)
    (app / "index.html").write_text(page, encoding="utf-8")
