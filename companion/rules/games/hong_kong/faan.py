"""Counts the faan of a list of patterns, and gives them their price."""

from companion.messages import Message, say
from companion.rules.games.hong_kong.patterns import BY_ID
from companion.rules.games.score import Item, Score, bonus_items, item_for, with_bonuses
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.money import Amount

LIMIT = say("rules.limit", "limit")


def faan_in_words(faan: int) -> Message:
    """Writes a count, as in "3 faan"."""
    return say("rules.faan", "{faan} faan", faan=faan)


def _units(rules: TableRules, faan: int) -> int:
    return rules.numbers("faan.units")[min(faan, rules.number("faan.limit"))]


def faan_worth(rules: TableRules, faan: int) -> Amount:
    """Returns the value of a hand of so many faan, held to the limit."""
    return _units(rules, faan) * rules.price("money.base")


def _priced(
    situation: Situation, patterns: tuple[str, ...], faan: int, items: list[Item], limits: int
) -> Score:
    rules, units = situation.rules, _units(situation.rules, faan)
    if limits > 1 and rules.on("paying.double_limit"):
        units *= 2
    unit = rules.listed_price("money.base")
    worth = with_bonuses(units * unit, situation.bonuses) if rules.for_money else 0
    return Score(
        ambitions=patterns,
        value=faan,
        worth=worth,
        rank=with_bonuses(units * (unit or 1), situation.bonuses),
        items=(*items, *bonus_items(rules, situation.bonuses)),
        limits=limits,
    )


def score(situation: Situation, patterns: tuple[str, ...]) -> Score:
    """Adds up the patterns' faan and prices them. A limit hand is worth the limit."""
    rules = situation.rules
    keys = [BY_ID[name].key for name in patterns]
    limits = [key for key in keys if key.startswith("limit_hands.") and rules.on(key)]
    items = [item_for(rules, key, LIMIT) for key in limits]
    if limits:
        items += [item_for(rules, key, None) for key in keys if key not in limits]
        return _priced(situation, patterns, rules.number("faan.limit"), items, len(limits))
    faan = 0
    for key in keys:
        added = int(rules.number(key))  # a limit hand that is switched off is worth nothing
        faan += added
        items.append(item_for(rules, key, faan_in_words(added) if added else None))
    return _priced(situation, patterns, faan, items, limits=0)


def score_counted(situation: Situation, faan: int) -> Score:
    """Prices the faan that a table counted. That is the whole: a self-draw or flag adds none."""
    item = Item(id="faan", name=situation.rules.word("faan"), price=faan_in_words(faan))
    return _priced(situation, (), faan, [item], limits=0)
