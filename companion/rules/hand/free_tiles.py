"""The tiles that may still be arranged, as the shape search sees them, and their waits."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.hand import shapes
from companion.rules.hand.hand import Hand
from companion.rules.hand.shapes import Decomposition, Goal
from companion.rules.hand.tile_counts import ONE, Tally, Tiles, kinds_held_four_times_or_more, tally
from companion.tiles import Tile


class FreeTiles(Struct, frozen=True, kw_only=True):
    held: Tally  # all but the jokers
    jokers: int
    goal: Goal
    locked: Tally  # in melds, or thrown
    kinds: Tiles  # what could be drawn: every playing tile but the joker

    def plus(self, tile: Tile) -> "FreeTiles":
        return replace(self, held=self.held + ONE[tile])

    def less(self, tile: Tile) -> "FreeTiles":
        """After a discard. The tile is still out of the wall, so it stays counted."""
        return replace(self, held=self.held - ONE[tile], locked=self.locked + ONE[tile])

    def drawable(self) -> list[Tile]:
        """A fifth copy cannot be drawn."""
        all_seen = kinds_held_four_times_or_more(self.held + self.locked)
        return [tile for tile in self.kinds if not all_seen & ONE[tile]]

    def waits(self) -> list[Tile]:
        return [
            tile
            for tile in self.drawable()
            if shapes.can_win(self.held + ONE[tile], self.jokers, self.goal)
        ]

    def readings(self) -> list[Decomposition]:
        return shapes.readings(self.held, self.jokers, self.goal)


def natural_tiles(hand: Hand, joker: Tile | None, thrown: bool) -> list[Tile]:
    """The free tiles that are not wild. A winning tile that was `thrown` never is."""
    natural = [tile for tile in hand.free if tile != joker]
    if thrown and joker and hand.winning == joker:
        natural.append(joker)
    return natural


def free_tiles(
    hand: Hand, goal: Goal, playing: Tiles, joker: Tile | None, thrown: bool = False
) -> FreeTiles:
    natural = natural_tiles(hand, joker, thrown)
    return FreeTiles(
        held=tally(natural),
        jokers=len(hand.free) - len(natural),
        goal=goal,
        locked=tally(tile for meld in hand.melds for tile in meld.tiles),
        kinds=tuple(tile for tile in playing if tile != joker) if joker else playing,
    )
