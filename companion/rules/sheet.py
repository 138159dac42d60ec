"""The rules in force, described for the page: its rule sheet, its editor and its buttons."""

import re

from companion.fields import Json
from companion.rules.dice import mano_rule
from companion.rules.house import HouseRules
from companion.rules.money import rounded
from companion.rules.notation import parse_hand
from companion.rules.scoring import ambition_name, faan_worth
from companion.rules.settings import Setting
from companion.rules.situation import HONG_KONG_FLAGS
from companion.rules.ticked import tickable

_WORDS = {
    "Chow": "Three in a row, in one suit.",
    "Pong": "Three alike.",
    "Kong": "Four alike, declared. You draw a replacement.",
}
_FILIPINO_WORDS = {
    "Bahay": "A set: a chow, a pong or a kong.",
    "Back": "The pair. Mahjong is five bahay and a back.",
    "Secret": "A kong that you drew yourself, laid face down.",
    "Sagasa": "A drawn tile added to your exposed pong.",
    "Flowers": "Winds, dragons, flowers and seasons. They go to your garden.",
    "Bunot": "Drawing your own winning tile.",
    "Todas": "Winning on a discard.",
    "Mano": "The player who starts the hand.",
}
_HONG_KONG_WORDS = {
    "Faan": "The points of a hand. Mahjong is four sets and a pair.",
    "Honours": "Winds and dragons.",
    "Limit": "The most that a hand can pay.",
}
# A number that means nothing while another setting is off.
_RESTS_ON = {
    "play.joker_copies": "play.jokers",
    "instant.garden_size": "instant.garden",
    "instant.big_garden_size": "instant.big_garden",
}


def _glossary(rules: HouseRules) -> dict[str, str]:
    words = _WORDS | (_HONG_KONG_WORDS if rules.hong_kong else _FILIPINO_WORDS)
    if rules.price("instant.pick"):
        words["The Pick"] = "Throwing the last copy, just drawn, when three lie in the discards."
    if rules.on("markers.enabled"):
        words["Jai alai"] = "The pot. The first to collect enough markers takes it."
    if rules.on("play.jokers"):
        words["Joker"] = "One suit tile a hand is wild, but never in an exposed set."
    return words


def _in_words(rules: HouseRules, setting: Setting) -> str:
    """The setting as the sheet prints it; nothing for one that is not in force."""
    key, section = setting.key, setting.key.partition(".")[0]
    if section in ("money", "paying", "instant") and not rules.for_money:
        return ""
    if section == "markers" and not rules.on("markers.enabled"):
        return ""
    if key in _RESTS_ON and not rules.values[_RESTS_ON[key]]:
        return ""
    if setting.kind == "price":
        return rules.show(rules.price(key)) if rules.price(key) else ""
    if setting.kind == "numbers":
        steps = range(rules.number("faan.minimum"), rules.number("faan.limit") + 1)
        prices = (f"{faan}: {rules.show(faan_worth(rules, faan))}" for faan in steps)
        return " · ".join(prices) if rules.for_money else ""
    if setting.kind == "choice":
        return setting.options[rules.choice(key)]
    if setting.kind == "switch":
        return ("limit" if section == "limit_hands" else "Yes") if rules.on(key) else ""
    return f"{rules.number(key)} faan" if section == "faan" else str(rules.number(key))


def _example(text: str) -> list[list[str]]:
    hands = map(parse_hand, re.findall(r"\S+", text))
    return [list(hand.in_play) for hand in hands]


def _setting_json(rules: HouseRules, setting: Setting) -> Json:
    key = setting.key
    value = rounded(rules.listed_price(key)) if setting.kind == "price" else rules.values[key]
    return {
        "key": key,
        "section": setting.section,
        "kind": setting.kind,
        "label": setting.label,
        "options": setting.options,
        "value": setting.write(value, rules.currency),
        "words": _in_words(rules, setting),
        "customary": rules.is_customary(key),
        "in_preset": bool(rules.preset.values[key]),
        "from_custom": key in rules.preset.customary,
    }


def _ambition_json(rules: HouseRules, setting: Setting) -> Json:
    price = _in_words(rules, setting)
    if setting.key.startswith("ambitions."):
        replaces = rules.price(f"base_becomes.{setting.name}")
        parts = [rules.show(replaces)] * bool(replaces) + [f"+{price}"] * bool(price)
        price = " ".join(parts)
    return {
        "id": setting.name,
        "key": setting.key,
        "name": setting.label,
        "means": setting.means,
        "price": price,
        "customary": bool(price) and rules.is_customary(setting.key),
        "example": _example(setting.example),
    }


def describe(rules: HouseRules) -> Json:
    flags = HONG_KONG_FLAGS if rules.hong_kong else ("before_the_fifth", "bisaklat")
    ticks = tickable(rules)
    named = {*ticks, *flags, "self_drawn", "no_flowers"}
    return {
        "rules": rules.as_json(),
        "name": rules.name,
        "hong_kong": rules.hong_kong,
        "for_money": rules.for_money,
        "currency": rules.currency,
        "jokers": rules.on("play.jokers"),
        "doubles": rules.on("paying.doubles"),
        "markers": rules.on("markers.enabled"),
        "mano_rule": mano_rule(rules),
        "flags": {flag: ambition_name(rules, flag) for flag in flags},
        "tickable": {name: ambition_name(rules, name) for name in ticks},
        "bonuses": [{**vars(bonus), "words": rules.show(bonus.price)} for bonus in rules.bonuses],
        "settings": [_setting_json(rules, setting) for setting in rules.settings.values()],
        "ambitions": [
            _ambition_json(rules, setting)
            for setting in rules.settings.values()
            if setting.means and setting.name in named
        ],
        "glossary": _glossary(rules),
    }
