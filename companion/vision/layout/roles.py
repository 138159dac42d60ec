"""Gives the player's tiles their roles: concealed, exposed set, winning tile or garden.

Names are settled before this runs, and never change here.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from companion.vision.classify.classes import BACK, JOKER, suit_of
from companion.vision.image.boxes import Floats
from companion.vision.layout.groups import connected
from companion.vision.layout.owners import ROLES, Role
from companion.vision.layout.rows import TALL, Rows, Run
from companion.vision.layout.sets import SpecialSets, is_whole_set

LIKELY, IF_THE_ONLY_ONE, IF_OF_A_GARDEN = 0.5, 0.35, 0.2
BY_ITSELF = 1.65  # tile widths from any other playing tile
MAYBE_EXPOSED = 0.05  # a tile with less chance than this is tried in no exposed set
MOST_EXPOSED = 24  # tiles: more than five kongs
SET_REACH = 4.5  # tile widths between the ends of a set, at most
SPREAD_COST = 0.05  # for each tile width: of two ways to make sets, the more compact wins


@dataclass(frozen=True)
class Layout:
    roles: list[Role]
    melds: list[Run]
    order: list[int]  # the player's tiles row by row, then the rest
    loose_backs: list[int]  # face down among the player's tiles, and no whole secret


def _widths_apart(rows: Rows) -> Floats:
    """The distance between every two tiles in tile widths, whichever way each is turned.

    The rows are those of the table's plane, on which a face's area is 1.
    """
    return np.asarray(np.linalg.norm(rows.points - rows.points[:, None], axis=2) * TALL**0.5)


def _possible_sets(
    rows: Rows, names: list[str], exposed: Floats, special_sets: SpecialSets
) -> dict[frozenset[int], float]:
    """Each group of neighbours that is probably an exposed set, and how much speaks for it."""
    tiles = [int(i) for i in np.argsort(-exposed)[:MOST_EXPOSED] if exposed[i] > MAYBE_EXPOSED]
    apart, merits = _widths_apart(rows), {}
    for place, first in enumerate(tiles):
        kin = [
            other
            for other in tiles[place + 1 :]
            if apart[first, other] < SET_REACH
            and (
                suit_of(names[other]) == suit_of(names[first])
                or BACK in (names[first], names[other])
            )
        ]
        for others in (*combinations(kin, 2), *combinations(kin, 3)):
            group = [first, *others]
            members = [names[index] for index in group]
            if is_whole_set(members, special_sets):
                spread = apart[np.ix_(group, group)].max()
                # Nobody turns tiles face down but to declare a secret.
                chance = 1.0 if BACK in members else exposed[group].mean()
                if chance > LIKELY and spread < SET_REACH:
                    merits[frozenset(group)] = len(group) * chance - SPREAD_COST * spread
    return merits


def _melds(rows: Rows, names: list[str], exposed: Floats, special_sets: SpecialSets) -> list[Run]:
    """The best choice of sets that share no tile."""
    merits = _possible_sets(rows, names, exposed, special_sets)

    @cache
    def best(free: frozenset[int]) -> tuple[float, tuple[frozenset[int], ...]]:
        if not free:
            return 0.0, ()
        first = min(free, key=lambda index: rows.points[index, 0])
        options = [best(free - {first})]
        for group, merit in merits.items():
            if first in group and group <= free:
                rest_merit, rest = best(free - group)
                options.append((merit + rest_merit, (group, *rest)))
        return max(options, key=lambda option: option[0])

    return [sorted(group) for group in best(frozenset[int]().union(*merits))[1]]


def _declared_apart(
    rows: Rows, names: list[str], playing: Floats, special_sets: SpecialSets
) -> list[int]:
    """The tiles of each kong or special set that lies by itself. Those are always declared."""
    labels = connected((_widths_apart(rows) < BY_ITSELF) & (playing == playing[:, None]))
    tiles = []
    for label in np.unique(labels[playing]):
        group = np.flatnonzero(labels == label).tolist()
        members = [names[index] for index in group]
        is_plain_set = len(group) == 3 and is_whole_set(members)
        if is_whole_set(members, special_sets) and not is_plain_set and len(group) < playing.sum():
            tiles += group
    return tiles


def whose(chances: Floats, names: list[str], honours_play: bool) -> Floats:
    """Decides which tiles count, from their chances of being the player's.

    Discards are seldom alone, so the only face that would be left out needs less of a chance.
    A tile of the garden needs the least, since nobody discards one.
    """
    suits, own = np.array([suit_of(name) for name in names]), chances > LIKELY
    left_out = ~own & (suits != BACK) & (suits != JOKER)
    of_a_garden = (suits == "f") | ((suits == "z") & (not honours_play))
    least = np.where(of_a_garden, IF_OF_A_GARDEN, IF_THE_ONLY_ONE)
    return np.asarray(own | (left_out & (left_out.sum() == 1) & (chances > least)))


def _reading_order(rows: Rows, own: Floats) -> list[int]:
    lines = sorted(rows.lines(rows.runs), key=lambda line: rows.points[line[0][0], 1])
    order = [index for line in lines for run in line for index in run]
    return sorted(order, key=lambda index: not own[index])


def lay_out(
    rows: Rows,
    names: list[str],
    chances: Floats,
    own: Floats,
    honours_play: bool,
    special_sets: SpecialSets = (),
) -> Layout:
    """Gives each tile one role, from its `chances` of each. A joker is never part of a hand."""
    suits = np.array([suit_of(name) for name in names])
    flowers = own & ((suits == "f") | ((suits == "z") & (not honours_play)))
    playing = own & ~flowers & (suits != JOKER)
    hand, meld, winning, garden = (chances[:, ROLES.index(role)] for role in ROLES[1:])
    # Honours that play, and lie where a garden would, are exposed.
    exposed = (meld + garden) / (hand + meld + winning + garden + 1e-9)
    exposed[_declared_apart(rows, names, playing, special_sets)] = 1
    melds = _melds(rows, names, np.where(suits == BACK, 1, exposed) * playing, special_sets)
    roles: list[Role] = ["flower" if is_flower else "ignored" for is_flower in flowers]
    for index in (index for group in melds for index in group):
        roles[index], playing[index] = "meld", False
    concealed = playing & (suits != BACK)
    for index in np.flatnonzero(concealed).tolist():
        roles[index] = "hand"
    apart = concealed * winning / (hand + winning + 1e-9)
    if apart.max() > LIKELY and concealed.sum() > 1:
        roles[apart.argmax()] = "winning"
    return Layout(
        roles, melds, _reading_order(rows, own), np.flatnonzero(playing & ~concealed).tolist()
    )
