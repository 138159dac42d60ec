"""Filipino ambitions: each is a name and a small test of one reading."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.rules.shapes import Reading
from companion.rules.situation import Situation
from companion.rules.tally import Group
from companion.tiles import SUITED, Tile

WAIT_BONUSES = ("paningit", "single", "back_to_back")
# In the order that they are shown.
AMBITIONS = (
    *("all_chow", "all_pong", "concealed", "all_revealed", "before_the_fifth", *WAIT_BONUSES),
    *("escalera", "seven_pairs", "full_flush", "no_joker", "bisaklat"),
)
_SUITS = [frozenset(SUITED[first : first + 9]) for first in (0, 9, 18)]


@dataclass(slots=True)
class Laid:
    """One reading, with the melds put back."""

    it: Situation
    reading: Reading
    waits: list[Tile]
    chows: list[Tile]  # by lowest tile
    pongs: int
    kinds: set[Tile]


def _escalera(hand: Laid) -> bool:
    if len(hand.kinds) < 9:
        return False
    if hand.it.rules.on("play.escalera_by_holding"):
        return any(map(hand.kinds.issuperset, _SUITS))
    starts = {tile.order for tile in hand.chows}
    return any({first, first + 3, first + 6} <= starts for first in (0, 9, 18))


def _paningit(hand: Laid) -> bool:
    return len(hand.waits) == 1 and any(
        group[0] != group[1] == hand.waits[0] for group in hand.reading.sets
    )


def _back_to_back(hand: Laid) -> bool:
    if len(hand.waits) != 2 or len(hand.reading.pairs) != 1:
        return False
    return any(
        (pong,) * 3 in hand.reading.sets
        and hand.reading.pairs[0][0] == back
        and hand.it.hand.winning in (pong, hand.it.joker)
        for pong, back in (hand.waits, hand.waits[::-1])
    )


def _no_joker(it: Situation) -> bool:
    held = it.hand.concealed if it.thrown else it.hand.free
    return bool(it.joker and it.rules.price("ambitions.no_joker") and it.joker not in held)


# Four jokers give a thousand readings, so what holds for all of them is tested once.
_OF_THE_HAND: dict[str, Callable[[Situation], bool]] = {
    "concealed": lambda it: not it.hand.exposed,
    "all_revealed": lambda it: it.hand.exposed == 5,
    "before_the_fifth": lambda it: "before_the_fifth" in it.flags,
    "no_joker": _no_joker,
    "bisaklat": lambda it: "bisaklat" in it.flags,
}
_OF_A_READING: dict[str, Callable[[Laid], bool]] = {
    "all_chow": lambda hand: len(hand.chows) == 5,
    "all_pong": lambda hand: hand.pongs == 5,
    "paningit": _paningit,
    "single": lambda hand: len(hand.waits) == 1 and not _paningit(hand),
    "back_to_back": _back_to_back,
    "escalera": _escalera,
    "seven_pairs": lambda hand: len(hand.reading.pairs) == 7,
    "full_flush": lambda hand: any(map(hand.kinds.issubset, _SUITS)),
}


def ambitions_of(
    it: Situation, readings: list[Reading], waits: list[Tile]
) -> Iterator[tuple[tuple[str, ...], Reading]]:
    """Each different list of ambitions, with the first reading that has it."""
    melds = [meld.tiles for meld in it.hand.melds]
    first: dict[tuple[str, ...], Reading] = {}
    for reading in readings:
        sets: list[Group] = [*reading.sets, *melds]
        chows = [group[0] for group in sets if group[0] != group[1]]
        kinds = set[Tile]().union(*sets, *reading.pairs)
        hand = Laid(it, reading, waits, chows, len(sets) - len(chows), kinds)
        first.setdefault(tuple([name for name, has in _OF_A_READING.items() if has(hand)]), reading)
    always = [name for name, holds in _OF_THE_HAND.items() if holds(it)]
    for names, reading in first.items():
        yield tuple(sorted((*names, *always), key=AMBITIONS.index)), reading
