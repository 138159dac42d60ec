"""Arranges a hand in named groups, for drawing. Every tile but the flowers appears once."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, say
from companion.rules.hand.free_tiles import natural_tiles
from companion.rules.hand.shapes import Decomposition
from companion.rules.hand.tile_counts import Tiles, is_chow
from companion.rules.house.rules import HouseRules
from companion.rules.referee.situation import Situation
from companion.tiles import Tile

GroupKind = Literal["chow", "pong", "kong", "special", "pair", "part", "loose", "orphans", "jokers"]
Exposure = Literal["exposed", "secret", "concealed"]
_NAMES = {
    "chow": say("rules.group_chow", "chow"),
    "pong": say("rules.group_pong", "pong"),
    "pair": say("rules.group_pair", "pair"),
    "part": say("rules.group_part", "needs one"),
    "loose": say("rules.group_loose", "loose"),
    "jokers": say("rules.group_jokers", "jokers"),
}


class Group(Struct, frozen=True, kw_only=True):
    tiles: list[Tile]  # in a win, each joker is given as the tile that it stands for
    faces: list[Tile]  # what lies on the table: a joker keeps its own face
    held: Exposure
    kind: GroupKind
    name: Message
    jokers: list[int]  # the places of jokers
    winning: int | None = None  # the place of the winning tile


def _kind_of(rules: HouseRules, tiles: Tiles) -> GroupKind:
    alike = len(set(tiles)) == 1
    if len(tiles) == 2 and alike:
        return "pair"
    if len(tiles) == 4 and alike:
        return "kong"
    if len(tiles) == 3 and alike:
        return "pong"
    for special in rules.game.special_sets:
        if set(tiles) <= set(special.tiles):
            return "special" if tiles == special.tiles else "part"
    if not all(tile.is_terminal or tile.suit == "z" for tile in tiles):
        return "chow" if is_chow(tiles) else "part"
    return "orphans"


def _name_of(rules: HouseRules, tiles: Tiles, kind: GroupKind, held: Exposure) -> Message:
    if kind == "special":
        return next(rules.word(one.id) for one in rules.game.special_sets if one.tiles == tiles)
    if kind == "kong":
        return rules.word_in_sentence("secret" if held == "secret" else "kong")
    return rules.word("thirteen_orphans") if kind == "orphans" else _NAMES[kind]


def _group(rules: HouseRules, tiles: Tiles, kind: GroupKind, held: Exposure = "concealed") -> Group:
    name = _name_of(rules, tiles, kind, held)
    return Group(tiles=list(tiles), faces=list(tiles), held=held, kind=kind, name=name, jokers=[])


def _melds(situation: Situation) -> list[Group]:
    return [
        _group(
            situation.rules,
            meld.tiles,
            _kind_of(situation.rules, meld.tiles),
            "secret" if meld.secret else "exposed",
        )
        for meld in situation.hand.melds
    ]


def _mark_winning(groups: list[Group], tile: Tile | None, wild: bool, likeliest: str) -> None:
    """Marks the winning tile. Where it fits several groups, one of the `likeliest` kind gets it."""
    places = [
        (number, place)
        for number, group in reversed(list(enumerate(groups)))
        for place in reversed(range(len(group.tiles)))
        if (place in group.jokers) == wild and (wild or group.tiles[place] == tile)
    ]
    if tile and places:
        number, place = max(places, key=lambda one: groups[one[0]].kind == likeliest)
        groups[number] = replace(groups[number], winning=place)


def _is_wild(situation: Situation) -> bool:
    winning = situation.hand.winning
    return winning is not None and winning == situation.joker and not situation.thrown


def _likeliest_finished(situation: Situation, ambitions: Sequence[str]) -> GroupKind:
    """The kind of group that the winning tile finished, as far as the ambitions tell."""
    for ambition in situation.rules.game.ambitions:
        if ambition.finishes and ambition.id in ambitions:
            return ambition.finishes
    return "pair"


def layout_of_reading(
    situation: Situation, reading: Decomposition, ambitions: Sequence[str]
) -> list[Group]:
    """Lays out a complete hand: melds, sets and pairs, with jokers and winning tile marked."""
    natural = Counter(natural_tiles(situation.hand, situation.joker, situation.thrown))
    groups = [
        _group(situation.rules, tiles, _kind_of(situation.rules, tiles)) for tiles in reading.groups
    ]
    for group in groups:
        for place, tile in enumerate(group.tiles):
            natural[tile] -= 1
            if natural[tile] < 0 and situation.joker:
                group.jokers.append(place)
                group.faces[place] = situation.joker
    likeliest = _likeliest_finished(situation, ambitions)
    _mark_winning(groups, situation.hand.winning, _is_wild(situation), likeliest)
    return [*_melds(situation), *groups]


def layout_of_nearest(situation: Situation, nearest: Sequence[Tiles]) -> list[Group]:
    """Lays out an incomplete hand: melds, the `nearest` groups, loose tiles, then jokers."""
    rules, hand = situation.rules, situation.hand
    left = Counter(hand.free) - Counter(tile for tiles in nearest for tile in tiles)
    fullest_first = sorted(
        nearest, key=lambda tiles: (-len(tiles), len(set(tiles)) > 1 and len(tiles) == 2)
    )
    groups = [_group(rules, tiles, _kind_of(rules, tiles)) for tiles in fullest_first]
    wild = len(hand.free) - len(natural_tiles(hand, situation.joker, situation.thrown))
    jokers = (situation.joker,) * wild if situation.joker else ()
    if loose := sorted((left - Counter(jokers)).elements()):
        groups.append(_group(rules, tuple(loose), "loose"))
    if jokers:
        groups.append(replace(_group(rules, jokers, "jokers"), jokers=list(range(wild))))
    _mark_winning(groups, hand.winning, _is_wild(situation), "loose")
    return [*_melds(situation), *groups]
