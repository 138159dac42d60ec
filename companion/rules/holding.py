"""A hand as the shape search sees it: natural tiles, jokers and a goal. Gives its waits."""

from dataclasses import dataclass, replace

from companion.rules import shapes
from companion.rules.hand import Hand
from companion.rules.house import HouseRules
from companion.rules.shapes import Goal, Reading
from companion.rules.tally import ONE, PLAYING, Tally, count, tally
from companion.tiles import SUITED, Tile


@dataclass(frozen=True)
class Holding:
    held: Tally
    jokers: int
    goal: Goal
    locked: Tally
    kinds: tuple[Tile, ...]  # what could be drawn: every playing tile but the joker

    def plus(self, tile: Tile) -> "Holding":
        return replace(self, held=self.held + ONE[tile])

    def less(self, tile: Tile) -> "Holding":
        """After a discard. The tile is still out of the wall, so it stays counted."""
        return replace(self, held=self.held - ONE[tile], locked=self.locked + ONE[tile])

    def drawable(self) -> list[Tile]:
        """A fifth copy cannot be drawn."""
        return [tile for tile in self.kinds if count(self.held + self.locked, tile) < 4]

    def waits(self) -> list[Tile]:
        return [
            tile
            for tile in self.drawable()
            if shapes.can_win(self.held + ONE[tile], self.jokers, self.goal)
        ]

    def readings(self) -> list[Reading]:
        return shapes.readings(self.held, self.jokers, self.goal)


def _goal(hand: Hand, rules: HouseRules) -> Goal:
    melds, chow_allowed = hand.melds, False
    if rules.hong_kong:
        seven_pairs = rules.on("play.seven_pairs") and not melds
    else:
        chow_allowed = not rules.on("play.seven_pairs_needs_pong")
        seven_pairs = len(melds) <= 1 and not hand.kongs
        if melds and melds[0].tiles[0] != melds[0].tiles[1]:
            seven_pairs &= chow_allowed
    return Goal(
        rules.sets - len(melds),
        seven_pairs,
        rules.on("play.four_alike_as_two_pairs"),
        chow_allowed,
        orphans=rules.hong_kong and not melds,
    )


def holding(hand: Hand, rules: HouseRules, joker: Tile | None, thrown: bool = False) -> Holding:
    """`thrown` says that the winning tile was a discard, which is never wild."""
    natural = [tile for tile in hand.free if tile != joker]
    if thrown and joker and hand.winning == joker:
        natural.append(joker)
    return Holding(
        tally(natural),
        len(hand.free) - len(natural),
        _goal(hand, rules),
        tally(tile for meld in hand.melds for tile in meld.tiles),
        tuple(tile for tile in (PLAYING if rules.hong_kong else SUITED) if tile != joker),
    )
