"""Why not Mahjong: the nearest reading, the loose tiles, what would help and what to throw."""

from dataclasses import dataclass

from companion.rules import distance
from companion.rules.holding import Holding
from companion.rules.tally import ONE, Group, tally, tiles_in
from companion.tiles import Tile


@dataclass(frozen=True)
class Advice:
    off: int
    groups: list[Group]
    loose: Group
    jokers: int
    helps: list[Tile]
    discards: dict[Tile, list[Tile]]


def _discards(hand: Holding) -> dict[Tile, list[Tile]]:
    options = {tile: hand.less(tile).waits() for tile in dict.fromkeys(tiles_in(hand.held))}
    best_first = sorted(options.items(), key=lambda option: -len(option[1]))
    return {tile: waits for tile, waits in best_first if waits}


def advise(hand: Holding, full: bool) -> Advice:
    """For a hand that does not win: one tile short, or `full` and about to discard."""
    held, goal = hand.held, hand.goal
    shapes = [(distance.off_standard, distance.nearest_standard)]
    if goal.seven_pairs:
        shapes.append((distance.off_seven_pairs, distance.nearest_seven_pairs))
    if goal.orphans:
        shapes.append((distance.off_orphans, distance.nearest_orphans))
    offs = [measure(held, goal) for measure, _ in shapes]
    least = min(offs)
    closest = [shape for shape, off in zip(shapes, offs, strict=True) if off == least]
    helps = [
        tile
        for tile in hand.drawable()
        if any(measure(held + ONE[tile], goal) < least for measure, _ in closest)
    ]
    off = max(least - hand.jokers, 1)
    discards = _discards(hand) if full and off == 1 else {}
    if off == 1 and not helps:  # only a fifth copy would win, so the hand must change first
        off = 2
        helps = [] if full else [tile for tile in hand.drawable() if _discards(hand.plus(tile))]
    groups = closest[0][1](held, goal)
    loose = tiles_in(held - sum(map(tally, groups)))
    return Advice(off, groups, loose, hand.jokers, helps, discards)
