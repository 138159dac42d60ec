"""Filipino ambitions: each is a name and a small test of one reading."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.rules.shapes import Reading
from companion.rules.situation import Situation
from companion.rules.tally import Group
from companion.tiles import Tile

WAIT_BONUSES = ("paningit", "single", "back_to_back")


@dataclass(frozen=True, slots=True)
class Laid:
    """One reading, with the melds put back."""

    it: Situation
    reading: Reading
    waits: list[Tile]
    chows: list[Tile]  # by lowest tile
    pongs: int
    kinds: set[Tile]


def _escalera(hand: Laid) -> bool:
    if hand.it.rules.on("play.escalera_by_holding"):
        suits = [tile.suit for tile in hand.kinds]
        return any(suits.count(suit) == 9 for suit in "mps")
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


def _no_joker(hand: Laid) -> bool:
    it = hand.it
    held = it.hand.concealed if it.thrown else it.hand.free
    return bool(it.joker and it.rules.price("ambitions.no_joker") and it.joker not in held)


AMBITIONS: dict[str, Callable[[Laid], bool]] = {
    "all_chow": lambda hand: len(hand.chows) == 5,
    "all_pong": lambda hand: hand.pongs == 5,
    "concealed": lambda hand: not hand.it.hand.exposed,
    "all_revealed": lambda hand: hand.it.hand.exposed == 5,
    "before_the_fifth": lambda hand: "before_the_fifth" in hand.it.flags,
    "paningit": _paningit,
    "single": lambda hand: len(hand.waits) == 1 and not _paningit(hand),
    "back_to_back": _back_to_back,
    "escalera": _escalera,
    "seven_pairs": lambda hand: len(hand.reading.pairs) == 7,
    "full_flush": lambda hand: len({tile.suit for tile in hand.kinds}) == 1,
    "no_joker": _no_joker,
    "bisaklat": lambda hand: "bisaklat" in hand.it.flags,
}


def ambitions_of(it: Situation, reading: Reading, waits: list[Tile]) -> tuple[str, ...]:
    sets: list[Group] = [*reading.sets, *(meld.tiles for meld in it.hand.melds)]
    chows = [group[0] for group in sets if group[0] != group[1]]
    kinds = set[Tile]().union(*sets, *reading.pairs)
    hand = Laid(it, reading, waits, chows, len(sets) - len(chows), kinds)
    return tuple([name for name, holds in AMBITIONS.items() if holds(hand)])
