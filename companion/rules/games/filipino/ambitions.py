"""Filipino ambitions: each is a name and a small test of one reading."""

from collections.abc import Callable

from msgspec import Struct

from companion.rules.games.situation import Situation
from companion.rules.hand.shapes import Decomposition
from companion.rules.hand.tile_counts import is_chow
from companion.tiles import SUITED, Tile

WAIT_BONUSES = ("paningit", "single", "back_to_back")
FLAGGED = ("before_the_fifth", "bisaklat", "robbed_kong")  # no tile shows these
# In the order that they are shown.
AMBITIONS = (
    *("all_chow", "all_pong", "concealed", "all_revealed", "before_the_fifth", *WAIT_BONUSES),
    *("escalera", "seven_pairs", "full_flush", "no_joker", "robbed_kong", "bisaklat"),
)
_SUIT_STARTS = (0, 9, 18)
_SUITS = [frozenset(SUITED[first : first + 9]) for first in _SUIT_STARTS]


class WholeHand(Struct, frozen=True, kw_only=True):
    """One reading, with the melds put back."""

    situation: Situation
    reading: Decomposition
    waits: list[Tile]
    chows: list[Tile]  # by lowest tile
    pongs: int
    kinds: set[Tile]


def _escalera(hand: WholeHand) -> bool:
    if len(hand.kinds) < 9:
        return False
    if hand.situation.rules.on("play.escalera_by_holding"):
        return any(map(hand.kinds.issuperset, _SUITS))
    starts = {tile.order for tile in hand.chows}
    return any({first, first + 3, first + 6} <= starts for first in _SUIT_STARTS)


def _paningit(hand: WholeHand) -> bool:
    if len(hand.waits) != 1:
        return False
    return any(is_chow(group) and group[1] == hand.waits[0] for group in hand.reading.sets)


def _back_to_back(hand: WholeHand) -> bool:
    if len(hand.waits) != 2 or len(hand.reading.pairs) != 1:
        return False
    back = hand.reading.pairs[0][0]
    if back not in hand.waits:
        return False
    pong = hand.waits[1] if back == hand.waits[0] else hand.waits[0]
    won_by_it = hand.situation.hand.winning in (pong, hand.situation.joker)
    return won_by_it and (pong, pong, pong) in hand.reading.sets


_OF_A_READING: dict[str, Callable[[WholeHand], bool]] = {
    "all_chow": lambda hand: len(hand.chows) == 5,
    "all_pong": lambda hand: hand.pongs == 5,
    "paningit": _paningit,
    "single": lambda hand: len(hand.waits) == 1 and not _paningit(hand),
    "back_to_back": _back_to_back,
    "escalera": _escalera,
    "seven_pairs": lambda hand: len(hand.reading.pairs) == 7,
    "full_flush": lambda hand: any(map(hand.kinds.issubset, _SUITS)),
}


def _of_every_reading(situation: Situation, no_joker_counts: bool) -> list[str]:
    """Four jokers give a thousand readings, so what holds for all of them is tested once."""
    hand = situation.hand
    names = [flag for flag in FLAGGED if flag in situation.flags]
    if hand.exposed == 0:
        names.append("concealed")
    if hand.exposed == 5:
        names.append("all_revealed")
    held = hand.concealed if situation.thrown else hand.free
    if no_joker_counts and situation.joker and situation.joker not in held:
        names.append("no_joker")
    return names


def ambitions_of(
    situation: Situation, readings: list[Decomposition], waits: list[Tile], no_joker_counts: bool
) -> dict[tuple[str, ...], Decomposition]:
    melds = [meld.tiles for meld in situation.hand.melds]
    first: dict[tuple[str, ...], Decomposition] = {}
    for reading in readings:
        sets = [*reading.sets, *melds]
        chows = [group[0] for group in sets if is_chow(group)]
        hand = WholeHand(
            situation=situation,
            reading=reading,
            waits=waits,
            chows=chows,
            pongs=len(sets) - len(chows),
            kinds=set[Tile]().union(*sets, *reading.pairs),
        )
        names = [name for name, holds in _OF_A_READING.items() if holds(hand)]
        first.setdefault(tuple(names), reading)
    always = _of_every_reading(situation, no_joker_counts)
    return {
        tuple(sorted((*names, *always), key=AMBITIONS.index)): reading
        for names, reading in first.items()
    }
