"""Finds Filipino settings that conflict, and ticked ambitions that no hand can hold."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from companion.errors import IllegalError
from companion.messages import Message, say
from companion.rules.games.filipino.ambitions import AMBITIONS, BY_ID
from companion.rules.games.game import cannot_count_both
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules


def adds_to_a_dealt_hand(situation: Situation) -> bool:
    """Whether this is a dealt hand whose other ambitions are paid. It can have had no wait."""
    return situation.dealt and situation.rules.on("play.bisaklat_adds")


def refuse_impossible_ticks(situation: Situation, ticks: Sequence[str]) -> None:
    """Raises IllegalError if no hand could hold all of the ticked ambitions."""
    rules = situation.rules
    for tick in ticks:
        if BY_ID[tick].needs_play and adds_to_a_dealt_hand(situation):
            raise cannot_count_both(rules, "bisaklat", tick)
    for first, second in combinations(ticks, 2):
        if first == second or first in BY_ID[second].excludes or second in BY_ID[first].excludes:
            raise cannot_count_both(rules, first, second)
    needs_three_chows = "escalera" in ticks and not rules.on("play.escalera_by_holding")
    if needs_three_chows and "seven_pairs" in ticks:
        raise IllegalError(
            say(
                "rules.no_room_for_chows",
                "{seven_pairs} has no room for three chows.",
                seven_pairs=rules.word("seven_pairs"),
            )
        )


def _switched_off(rules: TableRules, what: Message, switch: str) -> Message:
    return say(
        "rules.needs_a_switch",
        '"{what}" cannot be set while "{switch}" is off.',
        what=what,
        switch=rules.label(switch),
    )


def _among_markers(rules: TableRules) -> Iterator[tuple[str, Message]]:
    if 0 < rules.number("markers.most") < rules.number("markers.mahjong"):
        yield (
            "markers.most",
            say("rules.cap_too_low", "The cap on markers is less than a plain Mahjong earns."),
        )
    # A table that switches markers off for a night keeps its settings for them.
    if rules.on("markers.enabled") or "markers.enabled" in rules.changes:
        return
    for key in rules.changes:
        if rules.settings[key].section == "markers" and rules.settings[key].later and rules.on(key):
            yield key, _switched_off(rules, rules.label(key), "markers.enabled")
    if any(bonus.markers for bonus in rules.bonuses):
        what = say("rules.bonus_markers", "Markers for a house bonus")
        yield "bonus", _switched_off(rules, what, "markers.enabled")


def among_settings(rules: TableRules) -> Iterator[tuple[str, Message]]:
    """Yields a key and a reason for each setting that conflicts with another."""
    for name in (ambition.id for ambition in AMBITIONS if ambition.replaces_base):
        if 0 < rules.price(f"base_becomes.{name}") < rules.price("money.base"):
            yield (
                "money.base",
                say(
                    "rules.base_too_high",
                    "A plain win would pay more than {name}. "
                    "To raise every price together, set the stake instead.",
                    name=rules.word(name),
                ),
            )
    # The first release took its own settings with or without what they need, and so do we.
    for key in rules.changes:
        setting = rules.settings[key]
        is_a_rule = setting.later and setting.section != "names"
        if is_a_rule and setting.needs and rules.on(key) and not rules.on(setting.needs):
            yield key, _switched_off(rules, rules.label(key), setting.needs)
    yield from _among_markers(rules)
