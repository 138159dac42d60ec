"""What a photo shows. Nothing past this boundary sees a tensor."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from companion.tiles import Tile, write_tiles
from companion.vision.crops import BACK


@dataclass(frozen=True)
class SeenTile:
    tile: str  # a tile's notation, or "back"
    box: tuple[int, int, int, int]
    confidence: float
    doubtful: bool
    role: str
    runners_up: tuple[str, ...] = ()
    meld: int | None = None  # tiles of one exposed set or secret share a number


@dataclass(frozen=True)
class Reading:
    tiles: tuple[SeenTile, ...]
    size: tuple[int, int]
    warnings: tuple[str, ...] = ()

    @property
    def own(self) -> list[SeenTile]:
        return [seen for seen in self.tiles if seen.role != "ignored"]

    @property
    def flagged(self) -> bool:
        return bool(self.warnings) or any(seen.doubtful for seen in self.tiles)

    def _melds(self) -> list[list[str]]:
        melds = sorted((seen.meld, seen.tile) for seen in self.tiles if seen.meld is not None)
        return [[tile for _, tile in meld] for _, meld in groupby(melds, key=lambda pair: pair[0])]

    def _written(self, role: str) -> str:
        return write_tiles(sorted(Tile(seen.tile) for seen in self.tiles if seen.role == role))

    @property
    def hand(self) -> str:
        """The hand's notation. A secret that is all face down has no name, so it is left out."""
        parts = []
        for meld in self._melds():
            faces = [Tile(name) for name in meld if name != BACK]
            if len(faces) == len(meld):
                parts.append(f"[{write_tiles(faces)}]")
            elif faces:
                parts.append(f"({write_tiles(faces[:1] * 4)})")
        winning = self._written("winning")
        parts += [self._written("hand"), winning and f"+{winning}", self._written("flower")]
        return " ".join(filter(None, parts))

    @property
    def questions(self) -> list[str]:
        hidden = [meld for meld in self._melds() if set(meld) == {BACK}]
        return ["Four tiles lie face down: which tile is the secret?"] * len(hidden)

    def as_json(self) -> dict[str, Any]:
        return {
            "tiles": [
                {**vars(seen), "box": list(seen.box), "runners_up": list(seen.runners_up)}
                for seen in self.tiles
            ],
            "hand": self.hand,
            "warnings": list(self.warnings),
            "questions": self.questions,
            "size": list(self.size),
        }
