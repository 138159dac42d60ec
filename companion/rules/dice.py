"""The dice helper: who is mano, which wall breaks and where, and the steps of the deal."""

from companion.errors import InputError
from companion.fields import Fields, Json, as_whole
from companion.rules.answers import rules_of
from companion.rules.discards import read_names
from companion.rules.house import HouseRules

_CHOOSING = {
    "winner_rolls": "For the first hand the highest roll is mano. After a win, the winner rolls "
    "and counts to the right, starting with themselves. After a draw the mano stays.",
    "dealer_rolls": "The highest roll rolls again and counts to the right, starting with "
    "themselves, to find the mano.",
    "table_says": "The table says who is mano.",
    "dealer": "Draw seat winds, or let the highest roll deal. The dealer stays after winning or "
    "a draw; otherwise the deal passes to the right.",
}


def mano_rule(rules: HouseRules) -> str:
    return "dealer" if rules.hong_kong else rules.choice("play.mano")


def counted_from(seat: int, total: int) -> int:
    """Counter-clockwise, with `seat` as one."""
    return (seat + total - 1) % 4


def deal_steps(rules: HouseRules) -> list[str]:
    if rules.hong_kong:
        return [
            "Build four walls, 18 stacks of two.",
            "The last 14 tiles are the dead wall, for replacements.",
            "Deal four tiles each, three times, then one each. The dealer takes one more.",
            "From the dealer, each player replaces all their flowers at once.",
        ]
    steps = {
        "Build four walls, 18 stacks of two.": True,
        "The break marks the flower wall. Deal from its other side.": True,
        "From the mano, take eight tiles each, twice. The mano takes a seventeenth.": True,
        "From the mano, replace flowers from the flower wall, in rounds, until none is left.": True,
        "Draw one suit tile as the joker.": rules.on("play.jokers"),
        "Goulash: all put three tiles in, and each takes one from every other pile.": (
            rules.on("play.goulash")
        ),
        "The mano discards first.": True,
    }
    return [step for step, played in steps.items() if played]


def _dice(fields: Fields, name: str) -> list[int]:
    dice = [as_whole(die, name, 1, 6) for die in fields.many(name, 3)]
    if len(dice) == 1:
        raise InputError(f'"{name}" takes two dice, or three.')
    return dice


def _wall_break(rules: HouseRules, mano: int, dice: list[int], names: list[str]) -> Json:
    total, rule = sum(dice), mano_rule(rules)
    wall: int | None = counted_from(mano, total)
    if rule == "dealer_rolls":
        wall = None
    elif wall == mano and rule == "winner_rolls":
        wall = (mano + 1) % 4
    whose = "any other player's wall" if wall is None else f"the wall of {names[wall]}"
    doubles = len(set(dice)) == 1 and rules.on("paying.doubles")
    says = [f"Break {whose}, {total} stacks from its right end."]
    says += ["Doubles! This hand pays double."] * doubles
    return {"wall": wall, "stack": total, "doubles": doubles, "says": says}


def dice(request: object) -> Json:
    """`seat` is the mano, or rolls `mano_dice` to find one. `wall_dice` break a wall."""
    fields = Fields(request)
    fields.only(("rules", "players", "seat", "mano_dice", "wall_dice"))
    rules, names, mano = rules_of(fields), read_names(fields), fields.seat("seat")
    if for_mano := _dice(fields, "mano_dice"):
        mano = counted_from(mano, sum(for_mano))
    answer: Json = {
        "mano": mano,
        "choosing": _CHOOSING[mano_rule(rules)],
        "steps": deal_steps(rules),
    }
    for_wall = _dice(fields, "wall_dice")
    return answer | (_wall_break(rules, mano, for_wall, names) if for_wall else {})
