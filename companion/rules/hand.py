"""A player's tiles, and whether they can exist."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from companion.errors import IllegalError
from companion.rules.tally import SETS_WITH
from companion.tiles import Tile, is_set, write_tiles


@dataclass(frozen=True, order=True)
class Meld:
    """A set that is locked: exposed, or declared as a secret."""

    tiles: tuple[Tile, ...]
    secret: bool = False

    def __str__(self) -> str:
        text = write_tiles(self.tiles, "")
        return f"({text})" if self.secret else f"[{text}]"


@dataclass(frozen=True)
class Hand:
    concealed: tuple[Tile, ...] = ()
    melds: tuple[Meld, ...] = ()
    winning: Tile | None = None
    garden: tuple[Tile, ...] = ()

    def __str__(self) -> str:
        parts = [*map(str, self.melds), write_tiles(self.concealed)]
        parts += [f"+{self.winning}" if self.winning else "", write_tiles(self.garden)]
        return " ".join(filter(None, parts))

    @property
    def free(self) -> tuple[Tile, ...]:
        """The tiles that may still be arranged."""
        return (*self.concealed, self.winning) if self.winning else self.concealed

    @property
    def in_play(self) -> tuple[Tile, ...]:
        return (*self.free, *(tile for meld in self.melds for tile in meld.tiles))

    @property
    def kongs(self) -> int:
        return sum(len(meld.tiles) == 4 for meld in self.melds)

    @property
    def exposed(self) -> int:
        return sum(not meld.secret for meld in self.melds)


def sets_with(tile: Tile, tiles: Iterable[Tile]) -> list[tuple[Tile, ...]]:
    """The sets that these tiles could make around one of them."""
    held = Counter(tiles)
    groups = [(tile,) * 4, *SETS_WITH[tile]] if tile in SETS_WITH else []
    return [group for group in groups if Counter(group) <= held]


def too_many(tiles: Iterable[Tile]) -> list[str]:
    return [
        f"There are {count} of {tile.spoken}, but a set has only {tile.copies}."
        for tile, count in sorted(Counter(tiles).items())
        if count > tile.copies
    ]


def lay_out(hand: Hand, honours_play: bool) -> Hand:
    """Moves this table's flowers to the garden, and reports every defect at once."""

    def plays(tile: Tile) -> bool:
        return tile.is_suited or (honours_play and tile.suit == "z")

    tiles = (*hand.in_play, *hand.garden)
    melds = [Meld(tuple(filter(plays, meld.tiles)), meld.secret) for meld in hand.melds]
    melds = sorted(meld for meld in melds if meld.tiles)
    defects = too_many(tiles)
    for meld in melds:
        if meld.secret and not (len(meld.tiles) == 4 and is_set(meld.tiles)):
            defects.append(f"{meld} is not a secret: a secret is four alike.")
        elif not is_set(meld.tiles):
            defects.append(f"{meld} is not a chow, a pong or a kong.")
    if defects:
        raise IllegalError(" ".join(defects))
    return Hand(
        tuple(sorted(filter(plays, hand.concealed))),
        tuple(melds),
        hand.winning if hand.winning and plays(hand.winning) else None,
        tuple(sorted(tile for tile in tiles if not plays(tile))),
    )
