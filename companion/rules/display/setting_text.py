"""Settings in words, for the rule sheet, the editor and a table's buttons."""

from companion.messages import Message, say, verbatim
from companion.rules.hand.notation import parse_hand
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Setting
from companion.tiles import Tile

YES, NO = say("rules.yes", "Yes"), say("rules.no", "No")


def example_groups(example: str) -> list[list[Tile]]:
    """Reads an example's notation as groups of tiles, one between each two spaces."""
    return [list(parse_hand(group).in_play) for group in example.split()]


def is_in_play(rules: HouseRules, setting: Setting) -> bool:
    """Whether a setting has any effect: not while money, markers or what it needs is off."""
    if setting.key in ("money.enabled", "markers.enabled"):
        return True
    if setting.section in ("money", "paying", "instant") and not rules.for_money:
        return False
    if setting.section == "markers" and not rules.uses_markers:
        return False
    return not setting.needs or rules.on(setting.needs)


def value_in_words(rules: HouseRules, setting: Setting) -> Message | None:
    """A setting's value for a player to read. None for a price of 0 or a switch that is off."""
    key = setting.key
    if in_own_units := rules.game.setting_in_words(rules, setting):
        return in_own_units
    if setting.kind == "price":
        return rules.show(rules.price(key)) if rules.price(key) else None
    if setting.kind == "numbers":
        return None
    if setting.kind == "choice":
        return rules.option_label(key, rules.choice(key))
    if setting.kind == "text":
        return verbatim(rules.choice(key)) if rules.on(key) else None
    if setting.kind == "switch":
        return YES if rules.on(key) else None
    return verbatim(str(rules.number(key)))
