"""Describes house rules as JSON, in the shape and words of the first release's route."""

from companion.fields import Json
from companion.rules.display.setting_text import (
    example_groups,
    is_in_play,
    value_in_words,
)
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Setting, named_settings, title_of
from companion.rules.money import with_decimals

# That release gave these in words even while what they need was off.
_ALWAYS_IN_WORDS = ("ambitions.no_joker", "faan.seven_pairs", "play.four_alike_as_two_pairs")
_HAD_NO_EXAMPLE = ("robbed_kong",)
# That release's words, by the id of the message that has taken their place.
_REWORDED = {"rules.zero_faan_worth": "The price of one unit"}


def _label(rules: HouseRules, key: str) -> str:
    label = rules.label(key)
    return _REWORDED.get(label.id, str(label))


def _setting_json(rules: HouseRules, setting: Setting) -> Json:
    key = setting.key
    in_words = key in _ALWAYS_IN_WORDS or is_in_play(rules, setting)
    words = value_in_words(rules, setting) if in_words else None
    return {
        "key": key,
        "section": str(title_of(setting.section)),
        "kind": setting.kind,
        "label": _label(rules, key),
        "options": setting.options,
        "value": setting.write(rules.value_in_force(key), rules.currency),
        "words": with_decimals(words or ""),
        "customary": rules.is_customary(key),
        "in_preset": bool(rules.preset.values[key]),
        "from_custom": key in rules.preset.customary,
    }


def _ambition_json(rules: HouseRules, setting: Setting) -> Json:
    price = rules.game.ambition_price(rules, setting.name)
    return {
        "id": setting.name,
        "key": setting.key,
        "name": str(rules.word(setting.name)),
        "means": str(rules.meaning(setting.key)),
        "price": with_decimals(price or ""),
        "customary": price is not None and rules.is_customary(setting.key),
        "example": [] if setting.name in _HAD_NO_EXAMPLE else example_groups(setting.example),
    }


def describe(rules: HouseRules) -> Json:
    """Describes the rules as that release did. A later setting shows only where it is set."""
    game = rules.game
    flags, ticks = game.flags_played(rules), game.tickable(rules)
    played = {ambition.id for ambition in game.ambitions_played(rules)}
    return {
        "rules": rules.as_json(),
        "name": rules.name,
        "hong_kong": game.has_rounds,
        "for_money": rules.for_money,
        "currency": rules.currency,
        "jokers": rules.uses_jokers,
        "doubles": rules.uses_doubles,
        "markers": rules.uses_markers,
        "mano_rule": game.mano_rule(rules),
        "flags": {flag: str(rules.word(flag)) for flag in flags},
        "tickable": {name: str(rules.word(name)) for name in ticks},
        "bonuses": [
            bonus.as_json(rules.currency)
            | {"price": bonus.price, "words": with_decimals(rules.show(bonus.price))}
            for bonus in rules.bonuses
        ],
        "settings": [
            _setting_json(rules, setting)
            for key, setting in rules.settings.items()
            if not setting.later or key in rules.changes
        ],
        "ambitions": [
            _ambition_json(rules, setting)
            for name, setting in named_settings(game.id).items()
            if setting.is_ambition and name in played
        ],
        "glossary": {str(word.title): str(word.says) for word in game.glossary(rules)},
    }
