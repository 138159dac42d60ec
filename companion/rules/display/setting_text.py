"""Settings in words, for the rule sheet, the editor and a table's buttons."""

from companion.messages import Message, joined, say, verbatim
from companion.rules.games.hong_kong.faan import LIMIT, faan_in_words, faan_worth
from companion.rules.games.score import plus
from companion.rules.hand.notation import parse_hand
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Setting
from companion.tiles import Tile

YES, NO = say("rules.yes", "Yes"), say("rules.no", "No")


def example_groups(example: str) -> list[list[Tile]]:
    return [list(parse_hand(group).in_play) for group in example.split()]


def is_in_play(rules: HouseRules, setting: Setting) -> bool:
    """False while what it needs is off: money, markers, or another setting."""
    if setting.key in ("money.enabled", "markers.enabled"):
        return True
    if setting.section in ("money", "paying", "instant") and not rules.for_money:
        return False
    if setting.section == "markers" and not rules.uses_markers:
        return False
    return not setting.needs or rules.on(setting.needs)


def winning_faan(rules: HouseRules) -> range:
    """From the least that wins, to the limit."""
    return range(rules.number("faan.minimum"), rules.number("faan.limit") + 1)


def value_in_words(rules: HouseRules, setting: Setting) -> Message | None:
    """None for a price of nothing, or a switch that is off."""
    key = setting.key
    if setting.kind == "price":
        return rules.show(rules.price(key)) if rules.price(key) else None
    if setting.kind == "numbers":
        if not rules.for_money:
            return None
        worths = {faan: rules.show(faan_worth(rules, faan)) for faan in winning_faan(rules)}
        return joined((joined(pair, ": ") for pair in worths.items()), " · ")
    if setting.kind == "choice":
        return rules.option_label(key, rules.choice(key))
    if setting.kind == "text":
        return verbatim(rules.choice(key)) if rules.on(key) else None
    if setting.kind == "switch":
        if not rules.on(key):
            return None
        return LIMIT if setting.is_ambition else YES
    if setting.section == "faan":
        return faan_in_words(rules.number(key))
    return verbatim(str(rules.number(key)))


def ambition_price(rules: HouseRules, setting: Setting) -> Message | None:
    """For an ambition's first setting. A Filipino one may replace the base, add to it, or both."""
    price = value_in_words(rules, setting)
    if setting.section != "ambitions":
        return price
    parts = [plus(price)] if price else []
    replacing = rules.settings.get(f"base_becomes.{setting.name}")
    if replacing and (base := value_in_words(rules, replacing)):
        parts.insert(0, base)
    return joined(parts) if parts else None
