"""Reads house rules from a preset's name or an object, and refuses contradictions."""

from collections.abc import Iterator, Mapping
from functools import cache

from companion.errors import InputError, shown
from companion.fields import Fields, as_choice, as_key
from companion.messages import Message, joined, say
from companion.rules.house.keys import read_values
from companion.rules.house.presets import (
    DEFAULT_PRESET,
    FROM_A_NEWER_COMPANION,
    PRESETS,
    Preset,
    load_preset,
    preset_from_full,
)
from companion.rules.house.rules import FORMAT, Bonus, HouseRules
from companion.rules.house.settings import named_settings
from companion.rules.money import parse_amount
from companion.rules.setting import LONGEST_WORD, read_switch

MOST_BONUSES = 30
LONGEST_NAME = 60
_HEADING = ("format", "preset", "preset_in_full", "name", "bonus")


def _bonus_terms(name: str, fields: Fields, currency: str) -> Bonus:
    markers = fields.maybe_whole("markers", 0, 99) or 0
    times = fields.maybe_whole("times", 1, 99) or 1
    price = 0
    if fields.has("price") or (markers, times) == (0, 1):
        price = parse_amount(fields.need("price"), currency)
    instant = read_switch(fields.values.get("instant", False))
    return Bonus(name, price, instant, markers, times)


def read_bonus(source: object, currency: str) -> Bonus:
    """Reads one house bonus. An error names the bonus."""
    fields = Fields(source, say("input.a_bonus", "A bonus"))
    fields.only(("name", "price", "instant", "markers", "times"))
    name = fields.text("name", LONGEST_WORD)
    if not name:
        raise InputError(say("rules.bonus_needs_name", "A house bonus needs a name."))
    try:
        return _bonus_terms(name, fields, currency)
    except InputError as error:
        raise InputError(
            say("input.in_bonus", "bonus {name}: {cause}", name=shown(name), cause=error.message)
        ) from None


def _words_used_twice(rules: HouseRules) -> Iterator[tuple[str, Message]]:
    """Finds a family's word that also names something else, so would be ambiguous when typed."""
    named = named_settings(rules.game.id)
    for word_id in filter(rules.own_word, named):
        own = as_key(rules.own_word(word_id))
        for other in named:
            if other != word_id and own in (other, as_key(str(rules.word(other)))):
                yield (
                    f"names.{word_id}",
                    say(
                        "rules.word_in_use",
                        "{word} is already the word for {other}.",
                        word=shown(rules.own_word(word_id)),
                        other=rules.usual_word(other),
                    ),
                )


def contradictions(rules: HouseRules) -> Iterator[tuple[str, Message]]:
    """Yields a key and a reason for each setting that conflicts with another."""
    if len({as_key(bonus.name) for bonus in rules.bonuses}) < len(rules.bonuses):
        yield "bonus", say("rules.bonus_twice", "Two house bonuses have the same name.")
    if any(bonus.instant and bonus.times != 1 for bonus in rules.bonuses):
        yield (
            "bonus",
            say(
                "rules.instant_times", "Instant money is no part of a hand, so it cannot multiply."
            ),
        )
    yield from _words_used_twice(rules)
    yield from rules.game.contradictions(rules)


@cache
def _unchanged(preset_id: str) -> HouseRules:
    preset = load_preset(preset_id)
    return HouseRules(preset, preset.name)


def _named(name: str, presets: Mapping[str, Preset] | None) -> HouseRules:
    preset_id = as_choice(name, say("input.preset", "preset"), [*(presets or ()), *PRESETS])
    if presets and preset_id in presets:
        return HouseRules(presets[preset_id], presets[preset_id].name)
    return _unchanged(preset_id)


def read_rules(source: object, presets: Mapping[str, Preset] | None = None) -> HouseRules:
    """Reads rules from a preset's name, or from an object shaped like a house-rules file.

    `presets` stand in for today's presets of the same ids. Rules `in_full` bring their own.
    """
    if isinstance(source, HouseRules):
        return source
    if isinstance(source, str):
        return _named(source, presets)
    fields = Fields(source, say("input.the_rules", '"rules", unless it names a preset,'))
    if fields.has("format") and fields.whole("format", 1, 9999) > FORMAT:
        raise InputError(FROM_A_NEWER_COMPANION)
    preset_name = fields.text("preset") if fields.has("preset") else DEFAULT_PRESET
    if fields.has("preset_in_full"):
        preset = preset_from_full(preset_name, fields.need("preset_in_full"))
    else:
        preset = _named(preset_name, presets).preset
    currency = str(preset.values["money.currency"])
    body = {key: value for key, value in fields.values.items() if key not in _HEADING}
    changes = read_values(body, preset.game, currency)
    currency = str(changes.get("money.currency", currency))
    name = fields.text("name", LONGEST_NAME) if fields.has("name") else ""
    bonuses = tuple(read_bonus(bonus, currency) for bonus in fields.many("bonus", MOST_BONUSES))
    rules = HouseRules(preset, name or preset.name, changes, bonuses)
    if contradiction := next(contradictions(rules), None):
        raise InputError(joined(contradiction, ": "))
    return rules


def rules_from_full(source: object) -> HouseRules:
    """Reads rules that `HouseRules.in_full` wrote. It never looks at today's presets."""
    Fields(source, say("input.the_stored_rules", "The stored rules")).need("preset_in_full")
    return read_rules(source)
