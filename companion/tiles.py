"""The 42 tile faces, and the text that names one."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import groupby

from companion.errors import NotationError, shown
from companion.messages import Message, say

SUIT_SIZES = {"m": 9, "p": 9, "s": 9, "z": 7, "f": 8}
_HONOUR_NAMES = (
    say("tiles.east", "East"),
    say("tiles.south", "South"),
    say("tiles.west", "West"),
    say("tiles.north", "North"),
    say("tiles.white", "White Dragon"),
    say("tiles.green", "Green Dragon"),
    say("tiles.red", "Red Dragon"),
)


class Tile(str):
    """One face. It is its own notation ("3m"), and sorts m, p, s, z, f."""

    __slots__ = ("number", "order", "suit")
    number: int
    order: int
    suit: str

    def __new__(cls, text: str) -> Tile:
        try:
            return _BY_TEXT[text]
        except (KeyError, TypeError):
            raise NotationError(
                say("tiles.no_such_tile", "There is no tile {typed}.", typed=shown(text))
            ) from None

    def __lt__(self, other: str) -> bool:
        return self.order < Tile(other).order

    def __gt__(self, other: str) -> bool:
        return self.order > Tile(other).order

    def __le__(self, other: str) -> bool:
        return not self > other

    def __ge__(self, other: str) -> bool:
        return not self < other

    @property
    def is_suited(self) -> bool:
        return self.order < 27

    @property
    def is_terminal(self) -> bool:
        return self.is_suited and self.number in (1, 9)

    @property
    def copies(self) -> int:
        """How many of this face a set holds."""
        return 1 if self.suit == "f" else 4

    @property
    def spoken(self) -> Message:
        number = self.number
        if self.suit == "m":
            return say("tiles.characters", "{number} Characters", number=number)
        if self.suit == "p":
            return say("tiles.balls", "{number} Balls", number=number)
        if self.suit == "s":
            return say("tiles.sticks", "{number} Sticks", number=number)
        if self.suit == "z":
            return _HONOUR_NAMES[number - 1]
        if number <= 4:
            return say("tiles.flower", "Flower {number}", number=number)
        return say("tiles.season", "Season {number}", number=number - 4)


def _make_tiles() -> dict[str, Tile]:
    tiles: dict[str, Tile] = {}
    for suit, size in SUIT_SIZES.items():
        for number in range(1, size + 1):
            tile = str.__new__(Tile, f"{number}{suit}")
            tile.number, tile.suit, tile.order = number, suit, len(tiles)
            tiles[str(tile)] = tile
    return tiles


_BY_TEXT = _make_tiles()
TILES = tuple(_BY_TEXT.values())
SUITED = TILES[:27]
WINDS = TILES[27:31]
DRAGONS = TILES[31:34]
FLOWERS = TILES[34:]


def write_tiles(tiles: Iterable[Tile], between: str = " ") -> str:
    """Tiles in the order given, neighbours of one suit sharing its letter: "123m 45p"."""
    return between.join(
        "".join(str(tile.number) for tile in run) + suit
        for suit, run in groupby(tiles, key=lambda tile: tile.suit)
    )


def is_set(tiles: Iterable[Tile]) -> bool:
    """Whether the tiles are a chow, a pong or a kong."""
    group = sorted(tiles)
    if len(group) not in (3, 4) or group[0].suit != group[-1].suit or group[0].suit == "f":
        return False
    steps = [tile.number - group[0].number for tile in group]
    return not any(steps) or (steps == [0, 1, 2] and group[0].is_suited)
