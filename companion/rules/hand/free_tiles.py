"""The tiles that may still be arranged, as the shape search sees them, and their waits."""

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.hand import shapes
from companion.rules.hand.hand import Hand
from companion.rules.hand.shapes import Decomposition, Goal
from companion.rules.hand.tile_counts import ONE, Tally, Tiles, kinds_held_four_times_or_more, tally
from companion.tiles import Tile


class FreeTiles(Struct, frozen=True, kw_only=True):
    """A hand's tiles outside its melds, with what they must become."""

    held: Tally  # all but the jokers
    jokers: int
    goal: Goal
    locked: Tally  # in melds, or thrown
    kinds: Tiles  # what could be drawn: every playing tile but the joker

    def plus(self, tile: Tile) -> "FreeTiles":
        """Returns the tiles after drawing one."""
        return replace(self, held=self.held + ONE[tile])

    def less(self, tile: Tile) -> "FreeTiles":
        """Returns the tiles after a discard, which still counts as a copy that cannot be drawn."""
        return replace(self, held=self.held - ONE[tile], locked=self.locked + ONE[tile])

    def drawable(self) -> list[Tile]:
        """Lists the kinds that could be drawn: those with a copy that is still unseen."""
        all_seen = kinds_held_four_times_or_more(self.held + self.locked)
        return [tile for tile in self.kinds if not all_seen & ONE[tile]]

    def waits(self) -> list[Tile]:
        """Lists the kinds that would complete a hand that is one tile short."""
        return [
            tile
            for tile in self.drawable()
            if shapes.can_win(self.held + ONE[tile], self.jokers, self.goal)
        ]

    def readings(self) -> list[Decomposition]:
        """Lists every winning arrangement of a full hand."""
        return shapes.readings(self.held, self.jokers, self.goal)


def natural_tiles(hand: Hand, joker: Tile | None, thrown: bool) -> list[Tile]:
    """Returns the free tiles that are not wild. A winning tile that was `thrown` never is."""
    natural = [tile for tile in hand.free if tile != joker]
    if thrown and joker and hand.winning == joker:
        natural.append(joker)
    return natural


def free_tiles(
    hand: Hand, goal: Goal, playing: Tiles, joker: Tile | None, thrown: bool = False
) -> FreeTiles:
    """Counts a hand's free tiles and jokers for the shape search."""
    natural = natural_tiles(hand, joker, thrown)
    return FreeTiles(
        held=tally(natural),
        jokers=len(hand.free) - len(natural),
        goal=goal,
        locked=tally(tile for meld in hand.melds for tile in meld.tiles),
        kinds=tuple(tile for tile in playing if tile != joker) if joker else playing,
    )
