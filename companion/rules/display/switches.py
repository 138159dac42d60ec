"""The switches of "How do you play?". Each turns a group of settings on or off together."""

from collections.abc import Callable, Mapping

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import InputError, unknown
from companion.messages import Message, joined, say
from companion.rules.house.presets import load_preset
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Setting, Value


class SwitchView(Struct, frozen=True, kw_only=True):
    id: str
    label: Message
    means: Message
    on: bool
    has_own_prices: bool  # switching it off would drop prices that the table has set


class Switch(Struct, frozen=True, kw_only=True):
    """`on` is the value that switches it on. None takes the values of the game's first preset."""

    label: Message
    means: Callable[[HouseRules], Message]
    covers: Callable[[Setting], bool]
    off: Value = 0
    on: Value | None = None
    needs_money: bool = False


def _named(key: str) -> Callable[[Setting], bool]:
    return lambda setting: setting.key == key


def _some_ambitions(rules: HouseRules) -> Message:
    names = joined(map(rules.word, ("all_chow", "escalera", "seven_pairs")), ", ")
    return joined([names, "…"], "")


def _pot(rules: HouseRules) -> Message:
    target = rules.number("markers.target")
    return say("switch.jai_alai_means", "First to {count} markers takes the pot", count=target)


def _minimum(rules: HouseRules) -> Message:
    faan = (
        rules.number("faan.minimum")
        or load_preset(rules.game.default_preset).values["faan.minimum"]
    )
    return say("switch.minimum_means", "A win needs {faan} faan", faan=faan)


SWITCHES: Mapping[str, Switch] = {
    "ambitions": Switch(
        label=say("switch.ambitions", "Ambitions pay"),
        means=_some_ambitions,
        covers=lambda setting: setting.is_ambition and setting.kind == "price",
        needs_money=True,
    ),
    "flower_money": Switch(
        label=say("switch.flower_money", "Flower money"),
        means=lambda _: say("switch.flower_money_means", "For very few flowers, or many"),
        covers=lambda setting: setting.part == "flower_money" and setting.kind == "price",
        needs_money=True,
    ),
    "jai_alai": Switch(
        label=say("switch.jai_alai", "Jai alai"),
        means=_pot,
        covers=_named("markers.enabled"),
        off=False,
        needs_money=True,
    ),
    "jokers": Switch(
        label=say("switch.jokers", "Jokers"),
        means=lambda _: say("switch.jokers_means", "One tile is wild each hand"),
        covers=_named("play.jokers"),
        off=False,
        on=True,
    ),
    "thrower_doubles": Switch(
        label=say("switch.thrower_doubles", "The thrower pays double"),
        means=lambda _: joined([]),
        covers=_named("paying.discarder_times"),
        off=1,
        on=2,
        needs_money=True,
    ),
    "minimum_faan": Switch(
        label=say("switch.minimum_faan", "No chicken hands"),
        means=_minimum,
        covers=_named("faan.minimum"),
    ),
    "dealer_doubles": Switch(
        label=say("switch.dealer_doubles", "The dealer doubles"),
        means=lambda _: say("switch.dealer_doubles_means", "Collects double, and pays double"),
        covers=_named("paying.dealer_doubles"),
        off=False,
        on=True,
        needs_money=True,
    ),
    "seven_pairs": Switch(
        label=say("switch.seven_pairs", "Seven Pairs"),
        means=lambda _: say("switch.seven_pairs_means", "Seven pairs make a winning hand"),
        covers=_named("play.seven_pairs"),
        off=False,
        on=True,
    ),
}


def _keys(rules: HouseRules, switch: Switch) -> list[str]:
    return [key for key, setting in rules.settings.items() if switch.covers(setting)]


def _is_on(rules: HouseRules, switch: Switch) -> bool:
    return any(rules.values[key] != switch.off for key in _keys(rules, switch))


def _with_values(rules: HouseRules, values: Mapping[str, Value]) -> HouseRules:
    """Sets these values. One that the preset already has is no change, so it follows the stake."""
    changes = {**rules.changes, **values}
    for key, value in values.items():
        if value == rules.preset.values[key]:
            del changes[key]
    return replace(rules, changes=changes)


def _as_in_preset(rules: HouseRules, switch: Switch) -> HouseRules:
    return _with_values(rules, {key: rules.preset.values[key] for key in _keys(rules, switch)})


def _on_first_preset(rules: HouseRules) -> HouseRules | None:
    """Returns the same rules, written as changes to the game's first preset.

    None if that would take a price written out, which would then stop following the stake.
    """
    first = load_preset(rules.game.default_preset)
    differing = {}
    for key, value in rules.preset.values.items():
        if key not in rules.changes and value != first.values[key]:
            if value and rules.settings[key].kind == "price":
                return None
            differing[key] = value
    name = first.name if rules.name == rules.preset.name else rules.name
    return replace(rules, preset=first, name=name, changes={**differing, **rules.changes})


def _switched_on(rules: HouseRules, switch: Switch) -> HouseRules | None:
    """Returns the rules with the switch on, or None if their rulebook has no prices for it."""
    restored = _as_in_preset(rules, switch)
    if _is_on(restored, switch):
        return restored
    if switch.on is not None:
        return _with_values(rules, dict.fromkeys(_keys(rules, switch), switch.on))
    rebased = _on_first_preset(rules)
    if rebased is None:
        return None
    restored = _as_in_preset(rebased, switch)
    return restored if _is_on(restored, switch) else None


def switches_of(rules: HouseRules) -> list[SwitchView]:
    """Returns the game's switches, without those that could do nothing under these rules."""
    views = []
    for switch_id in rules.game.switches:
        switch = SWITCHES[switch_id]
        on = _is_on(rules, switch)
        if switch.needs_money and not rules.for_money:
            continue
        if not on and _switched_on(rules, switch) is None:
            continue
        prices = [key for key in _keys(rules, switch) if rules.settings[key].kind == "price"]
        views.append(
            SwitchView(
                id=switch_id,
                label=switch.label,
                means=switch.means(rules),
                on=on,
                has_own_prices=any(rules.changes.get(key) for key in prices),
            )
        )
    return views


def with_switch(rules: HouseRules, switch_id: str, on: bool) -> HouseRules:
    """Returns the rules with one switch turned on or off."""
    offered = [view.id for view in switches_of(rules)]
    if switch_id not in offered:
        raise InputError(unknown(say("input.setting", "setting"), switch_id, offered))
    switch = SWITCHES[switch_id]
    if on == _is_on(rules, switch):
        return rules
    if not on:
        return _with_values(rules, dict.fromkeys(_keys(rules, switch), switch.off))
    return _switched_on(rules, switch) or rules


def switches_in_words(rules: HouseRules) -> Message:
    """Sums up the game and the switches that are on, to confirm them before play starts."""
    labels = [view.label for view in switches_of(rules) if view.on]
    return joined([rules.game.name, *labels], " · ")
