"""The "What would you throw?" exercise: deals a hand, and marks the player's discard."""

from collections import Counter
from itertools import combinations
from random import Random

from msgspec import Struct

from companion.errors import InputError
from companion.messages import Message, listed, say
from companion.rules.guide.help import Help, help_after_throwing
from companion.rules.hand.advice import advise, nearest_shape
from companion.rules.hand.free_tiles import FreeTiles
from companion.rules.hand.hand import Hand
from companion.rules.hand.tile_counts import SETS_WITH, count
from companion.rules.house.rules import HouseRules
from companion.rules.referee.situation import Situation
from companion.rules.referee.verdict import free_tiles_of, undeclared_special_set
from companion.rules.referee.win_request import WinRequest, situation_of
from companion.tiles import Tile

_MOST_RIGHT_ANSWERS = 2
_MOST_TO_GO = 2


class Throw(Struct, frozen=True, kw_only=True):
    """What a hand is left with after one discard."""

    tile: Tile
    off: int  # tiles to go
    kinds: int  # how many kinds of tile would help
    copies: int  # how many unseen tiles are of those kinds


class Marking(Struct, frozen=True, kw_only=True):
    is_best: bool
    headline: Message
    why: Message
    best: Help  # the hand after the best discard, which is the player's if that is one of them


class Practice(Struct, frozen=True, kw_only=True):
    tiles: list[Tile]
    marking: Marking | None


def _near_a_win(rules: HouseRules, rng: Random) -> list[Tile]:
    """Makes a winning hand, and swaps two or three of its tiles for random ones."""
    playing = rules.game.playing
    tiles = [rng.choice(playing)] * 2
    for _ in range(rules.game.sets):
        tiles += rng.choice(SETS_WITH[rng.choice(playing)])
    for place in rng.sample(range(len(tiles)), rng.randint(2, 3)):
        tiles[place] = rng.choice(playing)
    return sorted(tiles)


def _throw(tiles: FreeTiles, tile: Tile) -> Throw:
    advice = advise(tiles.less(tile), full=False)
    copies = sum(4 - count(tiles.held, helper) for helper in advice.helps)
    return Throw(tile=tile, off=advice.off, kinds=len(advice.helps), copies=copies)


def _best(throws: list[Throw]) -> list[Throw]:
    """The discards that Help would choose among: the nearest, with the most kinds that help."""
    least = min((one.off, -one.kinds) for one in throws)
    return [one for one in throws if (one.off, -one.kinds) == least]


def _is_easy_to_explain(tiles: FreeTiles) -> bool:
    """Whether a hand is near its sets and a pair, and its loose tiles are plainly loose."""
    advice = advise(tiles, full=False)
    if advice.off > _MOST_TO_GO or nearest_shape(tiles) != "sets":
        return False
    return not any(
        other in group for tile, other in combinations(advice.loose, 2) for group in SETS_WITH[tile]
    )


def _has_a_clear_answer(tiles: FreeTiles, throws: list[Throw]) -> bool:
    """Whether few discards are best, and counting tiles in place of kinds picks the same ones."""
    best = _best(throws)
    nearest = [one for one in throws if one.off == best[0].off]
    most_copies = max(one.copies for one in nearest)
    if len(best) > _MOST_RIGHT_ANSWERS:
        return False
    if best != [one for one in nearest if one.copies == most_copies]:
        return False
    return all(_is_easy_to_explain(tiles.less(one.tile)) for one in best)


def _deal(rules: HouseRules, seed: int) -> tuple[Situation, list[Throw]]:
    """Deals until a hand is a fair exercise, which takes a few tries."""
    rng = Random(seed)
    while True:
        dealt = _near_a_win(rules, rng)
        if max(Counter(dealt).values()) > 3:  # four alike would raise the question of a kong
            continue
        situation = situation_of(rules, WinRequest(), Hand(tuple(dealt)))
        tiles = free_tiles_of(situation)
        if tiles.readings() or undeclared_special_set(situation):
            continue
        throws = [_throw(tiles, tile) for tile in dict.fromkeys(dealt)]
        if _has_a_clear_answer(tiles, throws):
            return situation, throws


def _why_right(rules: HouseRules, others: list[Throw]) -> Message:
    if others:
        names = listed(rules.tile_name(one.tile) for one in others)
        return say("guide.practice_as_good", "{tile} is just as good.", tile=names)
    return say("guide.practice_only_best", "No other throw leaves you as well placed.")


def _why_wrong(rules: HouseRules, chosen: Throw, best: Throw) -> Message:
    tile = rules.tile_name(chosen.tile)
    if chosen.off > best.off:
        return say(
            "guide.practice_further",
            "Throwing {tile} leaves {off} tiles to go, in place of {best}.",
            tile=tile,
            off=chosen.off,
            best=best.off,
        )
    return say(
        "guide.practice_narrower",
        "Throwing {tile} leaves you as near, but fewer kinds of tile help: "
        "{kinds} in place of {best}.",
        tile=tile,
        kinds=chosen.kinds,
        best=best.kinds,
    )


def _mark(situation: Situation, throws: list[Throw], tile: Tile) -> Marking:
    rules, best = situation.rules, _best(throws)
    chosen = next((one for one in throws if one.tile == tile), None)
    if chosen is None:
        name = rules.tile_name(tile)
        raise InputError(say("guide.practice_not_held", "This hand has no {tile}.", tile=name))
    if chosen in best:
        return Marking(
            is_best=True,
            headline=say("guide.practice_right", "Yes, {tile}", tile=rules.tile_name(tile)),
            why=_why_right(rules, [one for one in best if one != chosen]),
            best=help_after_throwing(situation, tile),
        )
    return Marking(
        is_best=False,
        headline=say("guide.practice_better", "Better: {tile}", tile=rules.tile_name(best[0].tile)),
        why=_why_wrong(rules, chosen, best[0]),
        best=help_after_throwing(situation, best[0].tile),
    )


def practice(rules: HouseRules, seed: int, throw: Tile | None = None) -> Practice:
    """Deals the hand that this seed stands for, and marks `throw` if one is given.

    The hand has no joker and no flowers. It is dealt even where a table plays without advice.
    """
    situation, throws = _deal(rules, seed)
    marking = _mark(situation, throws, throw) if throw else None
    return Practice(tiles=list(situation.hand.concealed), marking=marking)
