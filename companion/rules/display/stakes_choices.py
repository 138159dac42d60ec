"""What a new table is offered when it is asked "What stakes?"."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import InputError
from companion.fields import Json
from companion.messages import Message, joined, say, verbatim
from companion.rules.display.smallest_win import least_win_in_words
from companion.rules.display.switches import switches_in_words
from companion.rules.games.score import NO_WORDS
from companion.rules.house.edit import Typed, as_source, checked, with_settings
from companion.rules.house.presets import load_preset
from companion.rules.house.rules import HouseRules
from companion.rules.house.stakes import Stakes
from companion.rules.money import CHIPS, as_decimal, rounded

_USUAL, _USUAL_IN_PESOS = (1, 2, 5, 10, 20), (1, 5, 10, 20, 50)


class StakeChoice(Struct, frozen=True, kw_only=True):
    label: Message
    chosen: bool
    rules: Json  # as they would be with this choice
    means: Message = NO_WORDS


class StakeGroup(Struct, frozen=True):
    id: Literal["money", "stake", "bonuses", "discarder"]
    title: Message
    choices: list[StakeChoice]


class StakesStep(Struct, frozen=True):
    groups: list[StakeGroup]
    typed_example: str
    summary: Message  # the game, and what is played


def _choice(label: Message, chosen: bool, rules: HouseRules) -> StakeChoice:
    means = joined(least_win_in_words(checked(rules))) if rules.for_money else NO_WORDS
    return StakeChoice(label=label, chosen=chosen, rules=as_source(rules), means=means)


def _offer(
    rules: HouseRules, label: Message, chosen: bool, settings: Mapping[str, Typed]
) -> Iterator[StakeChoice]:
    """Yields the choice, or nothing if the table's own settings rule it out."""
    with suppress(InputError):
        yield _choice(label, chosen, rules if chosen else with_settings(rules, settings))


def _money(rules: HouseRules) -> StakeGroup:
    no_money = say("rules.no_money", "None")
    choices = list(_offer(rules, no_money, not rules.for_money, {"money.enabled": False}))
    for currency in rules.settings["money.currency"].options:
        chosen = rules.for_money and currency == rules.currency
        settings: dict[str, Typed] = {"money.enabled": True, "money.currency": currency}
        choices += _offer(rules, rules.option_label("money.currency", currency), chosen, settings)
    return StakeGroup("money", say("rules.which_money", "Which money?"), choices)


def _spoken(rules: HouseRules, low: int) -> str:
    times = rules.number("paying.bunot_times") if "paying.bunot_times" in rules.settings else 1
    return Stakes(low, times).spoken(rules.currency)


def _stake(rules: HouseRules) -> StakeGroup:
    whole, now = 1 if rules.currency == CHIPS else 100, rounded(rules.price("money.base"))
    lows = [whole * low for low in (_USUAL_IN_PESOS if rules.currency == "₱" else _USUAL)]
    if now not in lows:
        lows = sorted([*lows[:-1], now])
    choices: list[StakeChoice] = []
    for low in lows:
        typed = {"money.stake": as_decimal(low, rules.currency)}
        choices += _offer(rules, verbatim(_spoken(rules, low)), low == now, typed)
    title = rules.game.labels.get("money.base") or say("rules.the_stakes", "Stakes")
    return StakeGroup("stake", title, choices)


def _bonuses(rules: HouseRules) -> StakeGroup:
    choices = []
    for preset_id, label in rules.game.bonus_presets.items():
        preset, chosen = load_preset(preset_id), preset_id == rules.preset.id
        name = preset.name if rules.name == rules.preset.name else rules.name
        with suppress(InputError):
            other = replace(rules, preset=preset, name=name)
            choices.append(_choice(label, chosen, rules if chosen else other))
    return StakeGroup("bonuses", say("rules.which_bonuses", "Bonuses"), choices)


def _discarder(rules: HouseRules) -> StakeGroup:
    half = rules.on("paying.others_pay_half")
    alone = rules.on("paying.only_discarder") and not half
    pays_all: dict[str, Typed] = {"paying.others_pay_half": None, "paying.only_discarder": None}
    choices = [
        *_offer(rules, say("rules.pays_all", "All"), alone, pays_all),
        *_offer(rules, say("rules.pays_half", "Half"), half, {"paying.others_pay_half": True}),
    ]
    return StakeGroup("discarder", say("rules.discarder_pays", "The discarder pays"), choices)


def stakes_step(rules: HouseRules) -> StakesStep:
    """Lists a new table's choices of money and stake, each with the rules it would give."""
    groups = [_money(rules)]
    if rules.for_money:
        groups.append(_stake(rules))
        if "paying.others_pay_half" in rules.settings:
            groups.append(_discarder(rules))
        elif rules.preset.id in rules.game.bonus_presets:
            groups.append(_bonuses(rules))
    return StakesStep(
        groups, _spoken(rules, 25 if rules.currency == CHIPS else 2500), switches_in_words(rules)
    )
