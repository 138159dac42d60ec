"""The result of reading a photo, as plain records with no arrays."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from companion.messages import Message, say
from companion.tiles import Tile, write_tiles
from companion.vision.classify.classes import BACK
from companion.vision.layout.owners import Role

WHICH_SECRET = say("vision.which_secret", "Four tiles lie face down: which tile is the secret?")

# In pixels of the upright photo at full size.
Box = tuple[int, int, int, int]
Point = tuple[int, int]


@dataclass(frozen=True)
class RecognisedTile:
    tile: str  # a tile's notation, "back" or "joker"
    box: Box
    confidence: float
    doubtful: bool  # of its name, or that it is there at all
    role: Role
    runners_up: tuple[str, ...] = ()
    meld: int | None = None  # tiles of one exposed set or secret share a number
    own_chance: float = 1.0
    unsure_whose: bool = False  # counted and maybe another's, or left out and maybe the player's
    corners: tuple[Point, ...] = ()  # of the face, clockwise from its top left
    group: int = 0  # shared by the tiles of one row or heap, which are all counted or all ignored

    @property
    def flagged(self) -> bool:
        return self.doubtful or (self.unsure_whose and self.role != "ignored")


@dataclass(frozen=True)
class PhotoResult:
    tiles: tuple[RecognisedTile, ...]
    size: tuple[int, int]
    warnings: tuple[Message, ...] = ()
    unknown_set: bool = False  # so many faces are hard to name that teaching would help
    marks: tuple[tuple[Message, Box], ...] = ()  # each warning with each place that it is about

    def places_of(self, warning: Message) -> tuple[Box, ...]:
        """Where to mark the warning on the photo."""
        return tuple(box for about, box in self.marks if about == warning)

    @property
    def own(self) -> list[RecognisedTile]:
        return [seen for seen in self.tiles if seen.role != "ignored"]

    @property
    def flagged(self) -> bool:
        return bool(self.warnings) or any(seen.flagged for seen in self.tiles)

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
            if len(set(faces)) > 1 and not faces[0].is_suited:  # declared, never claimed
                parts.append(f"({write_tiles(faces)})")
            elif len(faces) == len(meld):
                parts.append(f"[{write_tiles(faces)}]")
            elif faces:
                parts.append(f"({write_tiles(faces[:1] * 4)})")
        winning = self._written("winning")
        parts += [self._written("hand"), winning and f"+{winning}", self._written("flower")]
        return " ".join(filter(None, parts))

    @property
    def questions(self) -> list[Message]:
        hidden = [meld for meld in self._melds() if set(meld) == {BACK}]
        return [WHICH_SECRET for _ in hidden]

    def as_json(self) -> dict[str, Any]:
        """The public form, as `companion read --json` and /api/read give it."""
        tiles = [
            {
                "tile": seen.tile,
                "box": list(seen.box),
                "confidence": seen.confidence,
                "doubtful": seen.flagged,
                "role": seen.role,
                "runners_up": list(seen.runners_up),
                "meld": seen.meld,
            }
            for seen in self.tiles
        ]
        return {
            "tiles": tiles,
            "hand": self.hand,
            "warnings": [str(warning) for warning in self.warnings],
            "questions": [str(question) for question in self.questions],
            "size": list(self.size),
        }
