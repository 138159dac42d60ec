"""Prices a list of Filipino ambitions, and counts its markers."""

from companion.messages import Message, joined
from companion.rules.games.filipino.ambitions import BY_ID
from companion.rules.games.score import (
    Item,
    Score,
    bonus_items,
    item_for,
    plus,
    with_bonuses,
)
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.money import Amount, rounded


def _replacing_the_base(rules: TableRules, ambitions: tuple[str, ...]) -> str | None:
    prices = {
        name: price
        for name in ambitions
        if BY_ID[name].replaces_base and (price := rules.listed_price(f"base_becomes.{name}"))
    }
    if "bisaklat" in prices:
        return "bisaklat"
    return max(prices, key=prices.__getitem__, default=None)


def _additions(
    rules: TableRules, ambitions: tuple[str, ...], replacing: str | None
) -> dict[str, Amount]:
    if replacing == "bisaklat" and not rules.on("play.bisaklat_adds"):
        return {}
    return {
        name: rules.listed_price(f"ambitions.{name}")
        for name in ambitions
        if BY_ID[name].adds_to_base
    }


def _has_prices(rules: TableRules) -> bool:
    return any(rules.on(key) for key, setting in rules.settings.items() if setting.is_ambition)


def _score_for_fun(situation: Situation, ambitions: tuple[str, ...], listed: Amount) -> Score:
    rules = situation.rules
    if not _has_prices(rules):
        listed += sum(BY_ID[name].weight for name in ambitions)
    items = [Item(id=name, name=rules.word(name)) for name in ("base", *ambitions)]
    items += bonus_items(rules, situation.bonuses)
    rank = with_bonuses(listed, situation.bonuses)
    return Score(ambitions=ambitions, value=0, worth=0, rank=rank, items=tuple(items))


def score(situation: Situation, ambitions: tuple[str, ...]) -> Score:
    """Prices a hand: the base or what replaces it, then additions, then house bonuses."""
    rules = situation.rules
    replacing = _replacing_the_base(rules, ambitions)
    key = f"base_becomes.{replacing}" if replacing else "money.base"
    base, additions = rules.listed_price(key), _additions(rules, ambitions, replacing)
    listed = base + sum(additions.values())
    if not rules.for_money:
        return _score_for_fun(situation, ambitions, listed)
    first = replacing or "base"
    customary = rules.is_customary(key)
    items = [Item(id=first, name=rules.word(first), price=rules.show(base), customary=customary)]
    for name in ambitions:
        if added := additions.get(name):
            items.append(item_for(rules, f"ambitions.{name}", plus(rules.show(added))))
        elif name != replacing:
            items.append(Item(id=name, name=rules.word(name)))
    items += bonus_items(rules, situation.bonuses)
    worth = with_bonuses(listed, situation.bonuses)
    return Score(
        ambitions=ambitions, value=rounded(worth), worth=worth, rank=worth, items=tuple(items)
    )


def markers(situation: Situation, ambitions: tuple[str, ...]) -> int:
    """Counts the markers that a win earns, up to the table's cap."""
    rules = situation.rules
    earned = {"mahjong", *ambitions}
    if situation.self_drawn and "bisaklat" not in earned:
        earned.add("bunot")
    if situation.flowers == 0:
        earned.add("win_without_flowers")
    count = sum(rules.number(f"markers.{name}") for name in earned)
    count += sum(bonus.markers for bonus in situation.bonuses)
    most = rules.number("markers.most")
    return min(count, most) if most else count


def ambition_price(rules: TableRules, name: str) -> Message | None:
    """Says what an ambition is worth. It may replace the base, add to it, or do both."""
    ambition, parts = BY_ID[name], []
    if ambition.replaces_base and (base := rules.price(f"base_becomes.{name}")):
        parts.append(rules.show(base))
    if ambition.adds_to_base and (added := rules.price(f"ambitions.{name}")):
        parts.append(plus(rules.show(added)))
    return joined(parts) if parts else None
