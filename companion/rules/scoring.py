"""Prices a list of ambitions or patterns, line by line."""

from dataclasses import dataclass
from typing import cast

from companion.rules.house import Amount, HouseRules
from companion.rules.money import rounded
from companion.rules.situation import Situation


@dataclass(frozen=True)
class Item:
    id: str
    name: str
    price: str
    customary: bool = False


@dataclass(frozen=True)
class Score:
    ambitions: tuple[str, ...]
    value: int  # cents, or faan before the limit
    worth: Amount  # V in money, exact
    items: tuple[Item, ...]
    limits: int = 0


def ambition_name(rules: HouseRules, ambition: str) -> str:
    sections = ("ambitions", "base_becomes", "faan", "limit_hands")
    keys = (f"{section}.{ambition}" for section in sections)
    return next(rules.settings[key].label for key in keys if key in rules.settings)


def faan_worth(rules: HouseRules, faan: int) -> Amount:
    units = cast(tuple[int, ...], rules.values["faan.units"])
    return units[min(faan, rules.number("faan.limit"))] * rules.price("money.base")


def _item(rules: HouseRules, ambition: str, key: str, price: str) -> Item:
    customary = bool(price) and rules.is_customary(key)
    return Item(ambition, ambition_name(rules, ambition), price, customary)


def _bonuses(it: Situation) -> tuple[Amount, list[Item]]:
    paid = it.rules.for_money
    items = [Item("bonus", b.name, f"+{it.rules.show(b.price)}" * paid) for b in it.bonuses]
    return sum(bonus.price for bonus in it.bonuses) * paid, items


def _in_cents(it: Situation, ambitions: tuple[str, ...]) -> Score:
    rules = it.rules
    flat = "bisaklat" in ambitions and bool(rules.price("base_becomes.bisaklat"))
    replacing = [name for name in ambitions if rules.price(f"base_becomes.{name}")]
    best = max(replacing, key=lambda name: rules.price(f"base_becomes.{name}"), default=None)
    best = "bisaklat" if flat else best
    key = f"base_becomes.{best}" if best else "money.base"
    worth = rules.price(key)
    price = rules.show(worth) * rules.for_money
    plain = Item("base", "Mahjong", price, rules.is_customary(key))
    items = [_item(rules, best, key, price) if best else plain]
    for name in ambitions:
        added = 0 if flat else rules.price(f"ambitions.{name}")
        worth += added
        if added or name != best:
            price = f"+{rules.show(added)}" if added else ""
            items.append(_item(rules, name, f"ambitions.{name}", price))
    extra, bonuses = _bonuses(it)
    return Score(ambitions, rounded(worth + extra), worth + extra, (*items, *bonuses))


def _in_faan(it: Situation, patterns: tuple[str, ...]) -> Score:
    rules = it.rules
    limits = [name for name in patterns if rules.on(f"limit_hands.{name}")]
    items = [_item(rules, name, f"limit_hands.{name}", "limit") for name in limits]
    faan = rules.number("faan.limit") if limits else 0
    for name in patterns:
        if name not in limits:
            key = f"faan.{name}"
            added = rules.number(key) if rules.on(key) and not limits else 0
            faan += added
            items.append(_item(rules, name, key, f"{added} faan" if added else ""))
    twice = len(limits) > 1 and rules.on("paying.double_limit")
    extra, bonuses = _bonuses(it)
    worth = faan_worth(rules, faan) * (1 + twice) + extra
    return Score(patterns, faan, worth, (*items, *bonuses), len(limits))


def score(it: Situation, ambitions: tuple[str, ...]) -> Score:
    return (_in_faan if it.rules.hong_kong else _in_cents)(it, ambitions)
