"""Loads game-icons.net's pictures, for tiles and cloths. See docs/training.md to get them."""

import json
from pathlib import Path

import cv2
import numpy as np

from companion.errors import SetupError
from companion.training.synthetic.ink import trimmed
from companion.training.synthetic.random_draws import Rng, one_of
from companion.vision.image.boxes import Image

_SUBJECTS = {
    "dragon": "double-dragon dragon-head dragon-spiral hydra sea-dragon sea-serpent wyvern "
    "spiked-dragon-head sand-snake drakkar-dragon rattlesnake seahorse salamander",
    "bird": "bird-twitter canadian-goose chicken dove duck egyptian-bird flamingo goose heron "
    "hummingbird ostrich owl barn-owl peace-dove raven rooster shoebill-stork sparrow swallow swan "
    "toucan",
    "flower": "bonsai-tree butterfly-flower cotton-flower daisy dandelion-flower fire-flower "
    "flower-pot flowers fruit-tree fruiting lily-pads lotus lotus-flower poppy rose shut-rose "
    "spoted-flower sunflower tree-branch trefoil-lily twirly-flower vanilla-flower vine-flower "
    "vine-leaf willow-tree",
    "vase": "amphora porcelain-vase column-vase flower-pot fruit-bowl painted-pottery pagoda",
    "figure": "farmer kimono robe meditation fishing boat-fishing lucky-fisherman travel-dress "
    "ample-dress bowman pikeman swordman swordwoman caveman hiking juggler",
    "bamboo": "bamboo sugar-cane palm-tree reed asparagus",
    "jester": "jester-hat clown juggler",
}
_SIDE = 112


class Icons:
    def __init__(self, file: Path) -> None:
        if not file.exists():
            raise SetupError(f"{file} is missing. docs/training.md says how to fetch the icons.")
        self._drawings = json.loads(file.read_text(encoding="utf-8"))["icons"]
        self._names = sorted(self._drawings)
        self._masks: dict[str, Image] = {}

    def draw(self, rng: Rng, subject: str | None = None) -> Image:
        """The mask of a picture of that subject, or of anything, facing either way."""
        name = one_of(rng, _SUBJECTS[subject].split() if subject else self._names)
        if name not in self._masks:
            self._masks[name] = self._rendered(name)
        return np.ascontiguousarray(self._masks[name][:, :: one_of(rng, (1, -1))])

    def _rendered(self, name: str) -> Image:
        import resvg_py

        svg = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 512 512" width="{_SIDE}" '
            f'height="{_SIDE}">{self._drawings[name]["body"]}</svg>'
        )
        png = bytes(resvg_py.svg_to_bytes(svg_string=svg, skip_system_fonts=True))
        picture = np.asarray(cv2.imdecode(np.frombuffer(png, np.uint8), cv2.IMREAD_UNCHANGED))
        return trimmed(np.ascontiguousarray(picture[..., 3]))
