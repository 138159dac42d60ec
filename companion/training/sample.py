"""Renders "Try a sample": a winning hand in the project's own tile faces."""

import cv2
import numpy as np

from companion.bundled import SAMPLE_PHOTO, TILE_FACES
from companion.tiles import TILES
from companion.training.synthetic.faces import TileSet
from companion.training.synthetic.ink import HEIGHT, WIDTH, Style
from companion.training.synthetic.layouts import Placed, row
from companion.training.synthetic.projection import Camera
from companion.training.synthetic.scenes import draw_tiles
from companion.vision.classify.classes import JOKER
from companion.vision.image.boxes import Image


def own_style() -> Style:
    import resvg_py

    sprite = TILE_FACES.read_text(encoding="utf-8")
    style: Style = {}
    for tile in (*TILES, JOKER):
        sized = sprite.replace("<svg ", f'<svg width="{WIDTH}" height="{HEIGHT}" ', 1)
        svg = sized.replace("</svg>", f'<use href="#t{tile}"/></svg>')
        png = bytes(resvg_py.svg_to_bytes(svg_string=svg, background="white"))
        style[tile] = [np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_COLOR))]
    return style


def on_felt(layout: list[Placed], style: Style, camera: Camera) -> Image:
    rng = np.random.default_rng(0)
    tiles = TileSet(rng, [style], plain=True)
    tiles.body, tiles.back = np.array([228, 243, 250]), np.array([40, 150, 215])
    tiles.height, tiles.depth, tiles.seam = 1.35, 0.65, 0.7
    felt = np.array([70, 105, 30]) + rng.normal(0, 2, (*camera.size[::-1], 1))
    image: Image = felt.astype(np.uint8)
    draw_tiles(image, camera, layout, tiles, np.array([-0.3, 0.2, 0.93]))
    return image


def save() -> None:
    rng = np.random.default_rng(3)
    concealed = ["4m", "5m", "6m", "2p", "3p", "4p", "6p", "7p", "8p", "4s", "5s", "9s", "9s"]
    layout = row(rng, [concealed], 0, 0, "hand") + row(rng, [["6s"]], 14.4, 0, "winning")
    layout += row(rng, [["1m", "2m", "3m"]], 1, 2.5, "meld")
    layout += row(rng, [["1z", "7z", "2f"]], 9, 2.7, "flower")
    camera = Camera(np.array([7.2, 1.2, 0]), 22, 0.35, 0.03, 0)
    camera.frame(np.array([[-0.5, -0.7, 0], [15, 3.4, 0]]), 74, np.array([0.8, 2, 0.8, 2]))
    SAMPLE_PHOTO.parent.mkdir(parents=True, exist_ok=True)
    cv2.imwrite(
        str(SAMPLE_PHOTO), on_felt(layout, own_style(), camera), [cv2.IMWRITE_JPEG_QUALITY, 85]
    )
