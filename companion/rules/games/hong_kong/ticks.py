"""Checks that some hand could hold all of the patterns that a table has ticked."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations, combinations_with_replacement, product
from typing import get_args

from companion.errors import IllegalError
from companion.messages import listed, say
from companion.rules.games.game import cannot_count_both
from companion.rules.games.hong_kong.outline import Outline, TileClass
from companion.rules.games.hong_kong.patterns import BY_ID
from companion.rules.games.situation import Situation

_CLASSES: tuple[TileClass, ...] = get_args(TileClass)


def _suit_counts(chows: int, groups: Sequence[TileClass]) -> tuple[int, ...]:
    """How many suits these groups could be in, where 2 stands for two or three.

    One suit has two terminals, and each makes one pong or pair.
    """
    suited = chows + groups.count("simple") + groups.count("terminal")
    if suited <= 1:
        return (suited,)
    return (2,) if groups.count("terminal") > 2 else (1, 2)


def _sets_and_a_pair(one_wind: bool, honour_pair: bool) -> Iterator[Outline]:
    """An outline for each kind of hand that is four sets and a pair.

    Ticks may leave patterns out, so only the richest of each kind is needed: concealed, with
    every pong a secret, and with the winds that count.
    """
    for chows, back in product(range(5), _CLASSES):
        for pongs in combinations_with_replacement(_CLASSES, 4 - chows):
            groups, winds = (*pongs, back), pongs.count("wind")
            if groups.count("dragon") > 3 or groups.count("wind") > 4:
                continue
            counting = [(winds > 0, winds > 0)]
            if winds == 1 and not one_wind:
                counting = [(True, False), (False, True)]
            for suits, (seat, round_) in product(_suit_counts(chows, groups), counting):
                yield Outline(
                    chows=chows,
                    pongs=pongs,
                    back=back,
                    suits=suits,
                    honours="dragon" in groups or "wind" in groups,
                    seat_wind=seat,
                    round_wind=round_,
                    kongs=len(pongs),
                    honour_pair_is_terminal=honour_pair,
                )


@cache
def _every_outline(one_wind: bool, honour_pair: bool) -> list[Outline]:
    """Every kind of winning hand. With `one_wind`, one pong is the seat's and the round's wind."""
    outlines = list(_sets_and_a_pair(one_wind, honour_pair))
    for suits, honours in ((0, True), (1, True), (1, False)):
        outlines.append(Outline(seven_pairs=True, suits=suits, honours=honours))
    outlines.append(Outline(orphans=True, suits=3, honours=True))
    outlines.append(
        Outline(
            nine_gates=True, chows=3, pongs=("terminal",), back="terminal", suits=1, honours=False
        )
    )
    return outlines


def _has_a_lone_tile(outline: Outline) -> bool:
    """Whether a tile could be in no pong or pair, as the tile of a robbed kong must be."""
    return outline.orphans or (outline.chows > 0 and not outline.nine_gates)


def _could_be_held(situation: Situation, names: Sequence[str]) -> bool:
    if "four_kongs" in names and ("heavenly" in names or "earthly" in names):
        return False  # nothing has been declared yet
    wanted = Counter(test for name in names if (test := BY_ID[name].in_reading))
    outlines = _every_outline(
        situation.seat_wind in (None, situation.round_wind),
        situation.rules.on("play.terminals_with_honour_pair"),
    )
    for outline in outlines:
        if "robbed_kong" in names and not _has_a_lone_tile(outline):
            continue
        if all(test(outline) >= times for test, times in wanted.items()):
            return True
    return False


def _refuse_counting_twice(situation: Situation, ticks: Sequence[str]) -> None:
    rules = situation.rules
    for first, second in combinations(ticks, 2):
        repeated = first == second and BY_ID[first].most == 1
        if repeated or first in BY_ID[second].replaces or second in BY_ID[first].replaces:
            raise cannot_count_both(rules, first, second)
    if ticks.count("dragon_pong") > 2:
        raise IllegalError(
            say(
                "rules.three_dragon_pongs",
                "Three dragon pongs are {great_dragons}.",
                great_dragons=rules.word("great_dragons"),
            )
        )


def _refuse_too_few_flowers(situation: Situation, ticks: Sequence[str]) -> None:
    of_flowers = [tick for tick in ticks if BY_ID[tick].flowers]
    needed = sum(BY_ID[tick].flowers for tick in of_flowers)
    if situation.flowers is None or situation.flowers >= needed:
        return
    if situation.flowers == 0:
        raise cannot_count_both(situation.rules, "no_flowers", of_flowers[0])
    raise IllegalError(
        say(
            "rules.garden_too_small",
            "A garden of {count} is too small for {names}.",
            count=situation.flowers,
            names=listed(map(situation.rules.word, of_flowers)),
        )
    )


def refuse_impossible_ticks(situation: Situation, ticks: Sequence[str]) -> None:
    """Raises IllegalError, naming the patterns that clash, if no hand holds them all."""
    _refuse_counting_twice(situation, ticks)
    _refuse_too_few_flowers(situation, ticks)
    names = [*ticks, *sorted(situation.flags)]
    if _could_be_held(situation, names):
        return
    # Name only what clashes: leave out each pattern without which the rest are still impossible.
    for name in reversed(names[:]):
        rest = list(names)
        rest.remove(name)
        if not _could_be_held(situation, rest):
            names = rest
    if len(names) == 2:
        raise cannot_count_both(situation.rules, *names)
    raise IllegalError(
        say(
            "rules.cannot_hold_all",
            "No hand holds {names} together.",
            names=listed(map(situation.rules.word, names)),
        )
    )
