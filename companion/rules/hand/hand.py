"""A player's tiles, and the checks that they could come from one set."""

from collections import Counter
from collections.abc import Callable, Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalError
from companion.messages import Message, joined, say
from companion.rules.hand.tile_counts import SETS_WITH
from companion.tiles import Tile, is_set, write_tiles

TileNamer = Callable[[Tile], Message]


class Meld(Struct, frozen=True, order=True):
    """A set that is locked: exposed, or declared without a discard, which is `secret`."""

    tiles: tuple[Tile, ...]
    secret: bool = False

    def __str__(self) -> str:
        text = write_tiles(self.tiles, "")
        return f"({text})" if self.secret else f"[{text}]"


class SpecialSet(Struct, frozen=True):
    """A set of different honours that some games allow. It is never made from a discard."""

    id: str
    tiles: tuple[Tile, ...]


class Hand(Struct, frozen=True):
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
        """How many sets have four tiles, and so add one to the hand."""
        return sum(len(meld.tiles) == 4 for meld in self.melds)

    @property
    def exposed(self) -> int:
        return sum(not meld.secret for meld in self.melds)

    def tiles_needed(self, sets: int) -> int:
        """How many tiles a Mahjong of so many sets and a pair has. Each declared kong adds one."""
        return 3 * sets + 2 + self.kongs

    def tiles_short(self, sets: int) -> int:
        """How many tiles it lacks: 0 if full, 1 for a hand in play, and below 0 for too many."""
        return self.tiles_needed(sets) - len(self.in_play)

    def won_by(self, tile: Tile, sets: int) -> "Hand":
        """Returns the hand with that winning tile, which may have been shown in it or not."""
        free = list(self.free)
        if tile in free and (self.tiles_short(sets) <= 0 or self.winning == tile):
            free.remove(tile)
        return replace(self, concealed=tuple(sorted(free)), winning=tile)


def sets_with(
    tile: Tile, tiles: Iterable[Tile], special_sets: Iterable[SpecialSet] = ()
) -> list[tuple[Tile, ...]]:
    """Lists the sets that these tiles could make with one of them."""
    if tile not in SETS_WITH:
        return []
    held = Counter(tiles)
    special = [one.tiles for one in special_sets if tile in one.tiles]
    return [group for group in [(tile,) * 4, *SETS_WITH[tile], *special] if Counter(group) <= held]


def _usual_name(tile: Tile) -> Message:
    return tile.spoken


def too_many(tiles: Iterable[Tile], name_of: TileNamer = _usual_name) -> list[Message]:
    """Returns a message for each tile that has more copies than a set holds."""
    counts = Counter(tiles)
    return [
        say(
            "rules.too_many_copies",
            "There are {count} of {tile}, but a set has only {copies}.",
            count=counts[tile],
            tile=name_of(tile),
            copies=tile.copies,
        )
        for tile in sorted(tile for tile, count in counts.items() if count > tile.copies)
    ]


def _defect_of(meld: Meld) -> Message | None:
    if meld.secret and not (len(meld.tiles) == 4 and is_set(meld.tiles)):
        return say(
            "rules.not_a_secret", "{tiles} is not a secret: a secret is four alike.", tiles=meld
        )
    if not is_set(meld.tiles):
        return say("rules.not_a_set", "{tiles} is not a chow, a pong or a kong.", tiles=meld)
    return None


def lay_out(
    hand: Hand,
    honours_play: bool,
    special_sets: Iterable[SpecialSet] = (),
    name_of: TileNamer = _usual_name,
) -> Hand:
    """Moves this table's flowers to the garden, and reports every defect at once.

    A special set is never claimed, so in either kind of brackets it is declared and concealed.
    """

    def plays(tile: Tile) -> bool:
        return tile.is_suited or (honours_play and tile.suit == "z")

    tiles = (*hand.in_play, *hand.garden)
    special = [one.tiles for one in special_sets]
    melds, defects = [], too_many(tiles, name_of)
    for meld in sorted(Meld(tuple(filter(plays, one.tiles)), one.secret) for one in hand.melds):
        if meld.tiles in special:
            melds.append(Meld(meld.tiles, secret=True))
        elif meld.tiles:
            melds.append(meld)
            defects += filter(None, [_defect_of(meld)])
    if defects:
        raise IllegalError(joined(defects))
    return Hand(
        concealed=tuple(sorted(filter(plays, hand.concealed))),
        melds=tuple(melds),
        winning=hand.winning if hand.winning and plays(hand.winning) else None,
        garden=tuple(sorted(tile for tile in tiles if not plays(tile))),
    )
