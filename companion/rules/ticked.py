"""A win with no tiles shown: the table ticks its ambitions, and they are checked for sense."""

from itertools import combinations

from companion.errors import IllegalError
from companion.fields import as_choice
from companion.rules.ambitions import AMBITIONS, WAIT_BONUSES
from companion.rules.faan import PATTERNS, REPLACES
from companion.rules.house import HouseRules
from companion.rules.scoring import ambition_name, score
from companion.rules.situation import FILIPINO_FLAGS, HONG_KONG_FLAGS, Situation
from companion.rules.verdict import Verdict, Win, against_minimum

# These follow from how the hand was won, so they are never ticked.
_FROM_THE_REQUEST = (*FILIPINO_FLAGS, *HONG_KONG_FLAGS, "self_drawn", "no_flowers")
_AT_MOST_ONE = (
    WAIT_BONUSES,
    ("all_chow", "all_pong", "seven_pairs"),
    ("concealed", "all_revealed"),
    ("seven_pairs", "all_revealed"),
    ("all_pong", "escalera"),
    ("all_pong", "paningit"),
    ("all_chow", "back_to_back"),
    ("all_chows", "all_pongs", "seven_pairs"),
    ("mixed_one_suit", "pure_one_suit"),
    ("small_dragons", "great_dragons", "small_winds"),
)


def tickable(rules: HouseRules) -> list[str]:
    names = [*(PATTERNS if rules.hong_kong else AMBITIONS)]
    if rules.hong_kong and not rules.on("play.seven_pairs"):
        names.remove("seven_pairs")
    if not rules.hong_kong and not rules.price("ambitions.no_joker"):
        names.remove("no_joker")
    return [name for name in names if name not in _FROM_THE_REQUEST]


def judge_ticked(it: Situation, ticks: list[object]) -> Verdict:
    rules = it.rules
    names = [as_choice(tick, "ambition", tickable(rules)) for tick in ticks]
    for first, second in combinations(names, 2):
        clash = any({first, second} <= set(group) for group in _AT_MOST_ONE)
        if rules.hong_kong:
            clash |= first in REPLACES.get(second, ()) or second in REPLACES.get(first, ())
        if clash or first == second != "dragon_pong":
            both = f"{ambition_name(rules, first)} and {ambition_name(rules, second)}"
            raise IllegalError(f"One hand cannot count both {both}.")
    pongs = names.count("dragon_pong")
    clashes = {
        "Three dragon pongs are Great Dragons.": pongs > 2,
        "All Chows leaves no room for a pong.": "all_chows" in names
        and {"dragon_pong", "seat_wind", "round_wind", "mixed_terminals"} & set(names),
        "Seven Pairs has no room for three chows.": {"escalera", "seven_pairs"} <= set(names)
        and not rules.on("play.escalera_by_holding"),
    }
    for says in (says for says, clash in clashes.items() if clash):
        raise IllegalError(says)
    names += sorted(it.flags - {"doubles"})
    if rules.hong_kong:
        names += ["self_drawn"] * it.self_drawn + ["no_flowers"] * (it.flowers == 0)
    return against_minimum(it, Win(score(it, tuple(names))))
