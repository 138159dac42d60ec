"""How many there are of each playing tile, packed four bits a kind into one integer.

A suit's tally is then a table key, and parity tests take a few bit operations.
"""

from collections.abc import Iterable

from companion.tiles import SUITED, TILES, Tile

Tally = int
Group = tuple[Tile, ...]

PLAYING = TILES[:34]
ONE = {tile: 1 << 4 * tile.order for tile in PLAYING}
EVERY_KIND = sum(ONE.values())
SUIT_BITS = 36
SUIT = (1 << SUIT_BITS) - 1
CHOWS: tuple[Group, ...] = tuple(SUITED[i : i + 3] for i in range(27) if i % 9 < 7)
PONGS: tuple[Group, ...] = tuple((tile,) * 3 for tile in SUITED)
ORPHANS = tuple(tile for tile in PLAYING if tile.is_terminal or tile.suit == "z")


def tally(tiles: Iterable[Tile]) -> Tally:
    return sum(map(ONE.__getitem__, tiles))


def count(held: Tally, tile: Tile) -> int:
    return held >> 4 * tile.order & 15


def lowest(held: Tally) -> Tile:
    return PLAYING[((held & -held).bit_length() - 1) >> 2]


def tiles_in(held: Tally) -> Group:
    tiles = []
    while held:
        tiles.append(lowest(held))
        held -= ONE[tiles[-1]]
    return tuple(tiles)


def take(held: Tally, group: Group) -> tuple[Tally, int]:
    """Removes as much of the group as is there. Returns what is left, and how many were lacking."""
    lacking = 0
    for tile in group:
        if held >> 4 * tile.order & 15:
            held -= ONE[tile]
        else:
            lacking += 1
    return held, lacking


SETS_WITH = {
    tile: ((tile,) * 3, *(chow for chow in CHOWS[::-1] if tile in chow)) for tile in PLAYING
}
