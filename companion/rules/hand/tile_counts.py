"""How many there are of each playing tile, packed four bits a kind into one integer.

1m is the lowest four bits. Adding two tallies adds their tiles, one suit's tally is a table key,
and a question about every kind at once takes a few bit operations, which are named here.
"""

from collections.abc import Iterable

from companion.tiles import SUITED, TILES, Tile

Tally = int
Tiles = tuple[Tile, ...]

KIND_BITS = 4
SUIT_BITS = 9 * KIND_BITS
HONOURS_START = 3 * SUIT_BITS
ONE_KIND = (1 << KIND_BITS) - 1  # masks the lowest kind's count
ONE_SUIT = (1 << SUIT_BITS) - 1  # masks the lowest suit's counts

SUITS_ONLY = (1 << HONOURS_START) - 1  # masks the three suits' counts

PLAYING = TILES[:34]
ONE = {tile: 1 << KIND_BITS * tile.order for tile in PLAYING}
ONE_OF_EACH = sum(ONE.values())  # also masks the lowest bit of every count
CHOWS: tuple[Tiles, ...] = tuple(SUITED[i : i + 3] for i in range(27) if i % 9 < 7)
PONGS: tuple[Tiles, ...] = tuple((tile,) * 3 for tile in SUITED)
ORPHANS = tuple(tile for tile in PLAYING if tile.is_terminal or tile.suit == "z")
# A tile's pong first, then its chows.
SETS_WITH = {
    tile: ((tile,) * 3, *(chow for chow in CHOWS[::-1] if tile in chow)) for tile in PLAYING
}


def is_chow(group: Tiles) -> bool:
    """Whether a group that is known to be a set is a chow."""
    return len(group) == 3 and group[0] != group[1] and group[0].suit != "z"


def tally(tiles: Iterable[Tile]) -> Tally:
    """Packs tiles into their counts."""
    return sum(map(ONE.__getitem__, tiles))


def honours_in(held: Tally) -> Tally:
    """Keeps the counts of winds and dragons only."""
    return held & ~SUITS_ONLY


def count(held: Tally, tile: Tile) -> int:
    """Returns how many of one tile there are."""
    return (held >> KIND_BITS * tile.order) & ONE_KIND


def odd_kinds(held: Tally) -> Tally:
    """Returns one of each kind that is held once or three times."""
    return held & ONE_OF_EACH


def kinds_held_two_or_three_times(held: Tally) -> Tally:
    """Returns one of each such kind."""
    return (held >> 1) & ONE_OF_EACH


def kinds_held_four_times_or_more(held: Tally) -> Tally:
    """Returns one of each such kind."""
    return (held >> 2 | held >> 3) & ONE_OF_EACH


def one_for_each_pair(held: Tally) -> Tally:
    """Halves every count, rounding down.

    The odd tiles go first, or their bit would shift into the next kind.
    """
    return (held - odd_kinds(held)) >> 1


def lowest(held: Tally) -> Tile:
    """Returns the first tile in sorting order. There must be one."""
    lowest_bit = held & -held
    return PLAYING[(lowest_bit.bit_length() - 1) // KIND_BITS]


def tiles_in(held: Tally) -> Tiles:
    """Unpacks counts into sorted tiles."""
    tiles = []
    while held:
        tiles.append(lowest(held))
        held -= ONE[tiles[-1]]
    return tuple(tiles)


def take(held: Tally, group: Tiles) -> tuple[Tally, int]:
    """Removes as much of the group as is there. Returns what is left, and how many were lacking."""
    lacking = 0
    for tile in group:
        if (held >> KIND_BITS * tile.order) & ONE_KIND:  # `count`, without the cost of a call
            held -= ONE[tile]
        else:
            lacking += 1
    return held, lacking
