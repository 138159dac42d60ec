"""Applies a page's edits to house rules. An error names a setting by its label, not its key."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.errors import InputError, unknown
from companion.fields import Json
from companion.messages import say
from companion.rules.house.parse import contradictions, read_rules
from companion.rules.house.presets import PRESETS, load_preset
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Value
from companion.rules.house.stakes import spoken_stakes
from companion.rules.money import CHIPS, as_decimal, parse_amount

Typed = str | bool | int | None  # None goes back to the preset's


def checked(rules: HouseRules) -> HouseRules:
    """Returns the rules, or raises InputError for the first settings that conflict."""
    for _, contradiction in contradictions(rules):
        raise InputError(contradiction)
    return rules


def _is_todays(rules: HouseRules) -> bool:
    return rules.preset.id in PRESETS and rules.preset == load_preset(rules.preset.id)


def as_source(rules: HouseRules) -> Json:
    """Returns the shortest object that `read_rules` takes back as exactly these rules."""
    return rules.as_json() if _is_todays(rules) else rules.in_full()


def on_todays_preset(rules: HouseRules) -> HouseRules:
    """Rewrites an old night's rules as changes to today's preset, which is all a file can name."""
    if _is_todays(rules):
        return rules
    same_game = [one for one in map(load_preset, PRESETS) if one.game == rules.preset.game]
    preset = next((one for one in same_game if one.id == rules.preset.id), same_game[0])
    today = replace(rules, preset=preset)
    differing = {
        key: rules.value_in_force(key)
        for key in rules.settings
        if rules.value_in_force(key) != today.value_in_force(key)
    }
    return replace(today, changes={**rules.changes, **differing})


def _setting(rules: HouseRules, values: Mapping[str, Value | None]) -> HouseRules:
    changes = {**rules.changes, **values}
    return replace(rules, changes={key: one for key, one in changes.items() if one is not None})


def _in_currency(rules: HouseRules, currency: str) -> HouseRules:
    """Changes the currency. A price that was set keeps its number: ₱20 becomes 20 chips."""

    def converted(cents: int) -> int:
        return parse_amount(as_decimal(cents, rules.currency), currency)

    prices = [key for key in rules.changes if rules.settings[key].kind == "price"]
    values: dict[str, Value | None] = {key: converted(rules.number(key)) for key in prices}
    values["money.currency"] = (
        None if currency == rules.preset.values["money.currency"] else currency
    )
    bonuses = tuple(replace(bonus, price=converted(bonus.price)) for bonus in rules.bonuses)
    return replace(_setting(rules, values), bonuses=bonuses)


def _with_stake(rules: HouseRules, typed: Typed) -> HouseRules:
    """Sets the stake. It is the new base, so it replaces a base that was set before."""
    values: dict[str, Value | None] = {"money.base": None}
    stakes = spoken_stakes(typed, rules.currency)
    if stakes and "paying.bunot_times" in rules.settings:
        as_in_preset = stakes.times == rules.preset.values["paying.bunot_times"]
        values["paying.bunot_times"] = None if as_in_preset else stakes.times
        values["money.stake"] = stakes.low
    else:
        values["money.stake"] = parse_amount(typed, rules.currency)
    return _setting(rules, values)


def _with_something_at_stake(rules: HouseRules) -> HouseRules:
    """Sets a stake of 1.00 when money is turned on for a preset priced at nothing or in chips."""
    if not rules.for_money or rules.on("money.stake") or "money.base" in rules.changes:
        return rules
    was_in_chips = rules.preset.values["money.currency"] == CHIPS and rules.currency != CHIPS
    return _with_stake(rules, "1") if was_in_chips or not rules.on("money.base") else rules


def _with_setting(rules: HouseRules, key: str, typed: Typed) -> HouseRules:
    if key not in rules.settings:
        raise InputError(unknown(say("input.setting", "setting"), key, rules.settings))
    if key == "money.stake" and typed is not None:
        return _with_stake(rules, typed)
    value = None
    if typed is not None:
        value = rules.settings[key].read(typed, rules.currency, called=rules.label(key))
    if key == "money.currency":
        return _in_currency(rules, str(value or rules.preset.values[key]))
    return _setting(rules, {key: value})


def with_settings(rules: HouseRules, settings: Mapping[str, Typed]) -> HouseRules:
    """Applies typed settings. They are not yet `checked`: a later change may fix a conflict."""
    first = {"money.currency": 0, "money.stake": 1}  # prices are read in the currency
    for key in sorted(settings, key=lambda key: first.get(key, 2)):
        rules = _with_setting(rules, key, settings[key])
    if any(key.startswith("money.") for key in settings):
        return _with_something_at_stake(rules)
    return rules


def from_preset(rules: HouseRules, preset: str) -> HouseRules:
    """Starts again from a preset. A chosen currency stays, and so does the same game's stake."""
    fresh = read_rules(preset)
    kept = ["money.currency"]
    if fresh.game is rules.game:
        kept += ["money.stake", "money.smallest_coin"]
    written = {key: rules.settings[key].write(rules.values[key], rules.currency) for key in kept}
    settings = {key: str(value) for key, value in written.items() if key in rules.changes}
    return with_settings(fresh, settings)
