"""Explains a hand that does not win: its nearest shape, what would help and what to throw."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from companion.rules.hand import distance
from companion.rules.hand.free_tiles import FreeTiles
from companion.rules.hand.shapes import Goal
from companion.rules.hand.tile_counts import ONE, Tally, Tiles, tally, tiles_in
from companion.tiles import Tile


class Discard(Struct, frozen=True):
    """A tile to throw, and what the hand then waits on."""

    tile: Tile
    waits: list[Tile]


class Advice(Struct, frozen=True, kw_only=True):
    off: int
    groups: list[Tiles]
    loose: Tiles
    jokers: int
    helps: list[Tile]
    discards: list[Discard]  # the most waits first


ShapeId = Literal["sets", "seven_pairs", "orphans"]


class _Shape(Struct, frozen=True):
    id: ShapeId
    off: Callable[[Tally, Goal, int], int]
    nearest: Callable[[Tally, Goal], list[Tiles]]


def _nearest_shapes(tiles: FreeTiles) -> tuple[int, list[_Shape]]:
    """How far off the nearest shapes are, leaving jokers out, and those shapes."""
    shapes = [_Shape("sets", distance.off_standard, distance.nearest_standard)]
    if tiles.goal.seven_pairs:
        shapes.append(_Shape("seven_pairs", distance.off_seven_pairs, distance.nearest_seven_pairs))
    if tiles.goal.orphans:
        shapes.append(_Shape("orphans", distance.off_orphans, distance.nearest_orphans))
    offs = [shape.off(tiles.held, tiles.goal, tiles.jokers) for shape in shapes]
    least = min(offs)
    return least, [shape for shape, off in zip(shapes, offs, strict=True) if off == least]


def nearest_shape(tiles: FreeTiles) -> ShapeId:
    """Returns the shape that the tiles are nearest to, which `advise` arranges them for."""
    return _nearest_shapes(tiles)[1][0].id


def _helps(tiles: FreeTiles, off: int, shapes: list[_Shape]) -> list[Tile]:
    return [
        tile
        for tile in tiles.drawable()
        if any(
            shape.off(tiles.held + ONE[tile], tiles.goal, tiles.jokers) < off for shape in shapes
        )
    ]


def _kinds_in(tiles: FreeTiles) -> list[Tile]:
    return list(dict.fromkeys(tiles_in(tiles.held)))


def _discards(tiles: FreeTiles) -> list[Discard]:
    options = [Discard(tile, tiles.less(tile).waits()) for tile in _kinds_in(tiles)]
    return sorted((one for one in options if one.waits), key=lambda one: -len(one.waits))


def advise(tiles: FreeTiles, full: bool) -> Advice:
    """Advises on a hand that does not win: one tile short, or `full` and about to discard."""
    least, shapes = _nearest_shapes(tiles)
    helps = _helps(tiles, least, shapes)
    off = max(least - tiles.jokers, 1)
    discards = _discards(tiles) if full and off == 1 else []
    if off == 1 and not helps:  # only a fifth copy would win, so the hand must change first
        off = 2
        if not full:
            helps = [tile for tile in tiles.drawable() if _discards(tiles.plus(tile))]
    groups = shapes[0].nearest(tiles.held, tiles.goal)
    loose = tiles_in(tiles.held - sum(map(tally, groups)))
    return Advice(
        off=off, groups=groups, loose=loose, jokers=tiles.jokers, helps=helps, discards=discards
    )


def best_discard(tiles: FreeTiles) -> Tile:
    """Picks the discard that leaves a full hand nearest, with the most kinds that help."""
    if waiting := _discards(tiles):
        return waiting[0].tile

    def harm(tile: Tile) -> tuple[int, int]:
        rest = tiles.less(tile)
        off, shapes = _nearest_shapes(rest)
        return off, -len(_helps(rest, off, shapes))

    return min(_kinds_in(tiles), key=harm)
