"""Checks a lesson's names against its faces: corrects the order, questions it, or refuses it.

A wrongly named picture would make every phone misread that tile, and with confidence.
"""

from dataclasses import dataclass

from companion.errors import InputError
from companion.messages import say
from companion.tiles import FLOWERS, TILES, Tile
from companion.vision.classify.classes import FACES
from companion.vision.classify.classifier import chances
from companion.vision.tile_sets.lesson_rows import Fit

PLAINLY = 0.9  # how sure the classifier must be of a face before its place is doubted
LIKELY = 0.6  # enough for a flower's number, since flowers may be laid in any order
HARDLY = 0.1  # under this chance, a face does not look like the tile meant
MOST_QUESTIONED = 4  # more tiles out of place are no slip that a family could vouch for
STRANGE_SET = 4  # with so many faces that look like others, only what may be a swap is questioned

OUT_OF_ORDER = say(
    "vision.out_of_order",
    "These tiles are in another order, so nothing was learnt. Lay them as in the picture.",
)

# From the tile meant at a place, to the other tile that the face there plainly looks like.
LookAlikes = dict[Tile, Tile]


@dataclass(frozen=True)
class CheckedOrder:
    names: list[Tile]  # for each of the fit's places
    misplaced: LookAlikes  # what the family should check


def _look_alikes(fit: Fit, least: float = PLAINLY) -> LookAlikes:
    odds = chances(fit.places.scores)[:, FACES]
    return {
        tile: TILES[chance.argmax()]
        for tile, chance in zip(fit.meant, odds, strict=True)
        if chance.max() > least and chance.argmax() != tile.order
    }


def _exchanged(looks: LookAlikes) -> LookAlikes:
    """Returns those that have only changed places among themselves, so no name is lost."""
    exchanged = {}
    for start in looks:
        tile = looks[start]
        for _ in looks:
            if tile == start or tile not in looks:
                break
            tile = looks[tile]
        if tile == start:
            exchanged[start] = looks[start]
    return exchanged


def _renumbered_flowers(fit: Fit) -> LookAlikes:
    """Gives flowers the numbers that they seem to show, unless most lie in the picture's order."""
    odds = chances(fit.places.scores)
    looks = _look_alikes(fit, LIKELY)
    flowers = [tile for tile in fit.meant if tile in FLOWERS]
    in_place = [it for it in flowers if odds[fit.meant.index(it), it.order] > LIKELY]
    moved = {tile: looks[tile] for tile in flowers if looks.get(tile) in FLOWERS}
    if len(moved) <= len(in_place) / 2:
        return {}
    numbers = {tile: tile for tile in in_place}
    for wanted in (moved, {tile: tile for tile in flowers}):
        for tile, number in wanted.items():
            if tile not in numbers and number not in numbers.values():
                numbers[tile] = number
    free = (number for number in FLOWERS if number not in numbers.values())
    return {tile: numbers.get(tile) or next(free) for tile in flowers}


def _worth_checking(fit: Fit, looks: LookAlikes) -> LookAlikes:
    """Drops the look-alikes that a set's design explains: odd flowers, and its own dragons."""
    odds = chances(fit.places.scores)
    absent = {tile for tile, it in zip(fit.meant, odds, strict=True) if it[tile.order] < HARDLY}
    return {
        tile: other
        for tile, other in looks.items()
        if tile.is_suited or other.is_suited or (tile.suit == other.suit == "z" and other in absent)
    }


def check_order(fit: Fit) -> CheckedOrder:
    """Renames tiles that plainly lie in another order, and lists the few that only may.

    Honours have no one order, and nor has a set with many tiles exchanged. Two or three suit
    tiles are questioned instead, since a maker may have drawn them so.
    Raises InputError if more are out of place than can be worked out.
    """
    looks = _look_alikes(fit)
    exchanged = _exchanged(looks)
    suited = {tile: other for tile, other in exchanged.items() if tile.is_suited or other.is_suited}
    if len(suited) > MOST_QUESTIONED:
        renamed = exchanged
    else:
        renamed = _exchanged({it: other for it, other in looks.items() if it.suit == "z"})
    if not any(tile in FLOWERS for tile in renamed):
        renamed |= _renumbered_flowers(fit)

    unexplained = {it: other for it, other in looks.items() if renamed.get(it) != other}
    misplaced = _worth_checking(fit, unexplained)
    # An unfamiliar set's faces are taken for a few names. A familiar set's are each another.
    if len(set(misplaced.values())) > MOST_QUESTIONED:
        raise InputError(OUT_OF_ORDER)
    if len(misplaced) >= STRANGE_SET:
        seen_as = set(misplaced.values())
        misplaced = {
            tile: other for tile, other in misplaced.items() if other in looks or tile in seen_as
        }
    return CheckedOrder([renamed.get(tile, tile) for tile in fit.meant], misplaced)
