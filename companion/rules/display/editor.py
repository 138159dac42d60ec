"""The house-rules editor's contents: short sections, and what differs from the preset."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from companion.fields import Json
from companion.messages import Message, joined, say
from companion.rules.display.setting_text import NO, example_groups, is_in_play, value_in_words
from companion.rules.games.score import NO_WORDS, bonus_in_words
from companion.rules.house.edit import as_source
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Kind, Setting, named_settings, title_of
from companion.rules.money import as_figure
from companion.tiles import Tile

STAKE_KEYS = ("money.currency", "money.stake")


class SettingOption(Struct, frozen=True):
    id: str
    label: Message


class SettingView(Struct, frozen=True, kw_only=True):
    key: str
    kind: Kind
    label: Message
    chinese: str
    means: Message
    example: list[list[Tile]]
    options: list[SettingOption]
    value: str | bool  # as it is typed
    words: Message
    differs: bool
    preset_words: Message
    customary: bool


class EditorSection(Struct, frozen=True):
    id: str
    title: Message
    changed: int
    settings: list[SettingView]


class BonusView(Struct, frozen=True, kw_only=True):
    name: str
    price: str
    instant: bool
    markers: int
    times: int
    words: Message


class Editor(Struct, frozen=True, kw_only=True):
    rules: Json
    name: Message
    own_name: str  # what the family saved them as; empty if they bear a preset's name
    for_money: bool
    preset_name: Message
    differences: list[Message]
    sections: list[EditorSection]
    bonuses: list[BonusView]


def _as_in_preset(rules: HouseRules, key: str) -> HouseRules:
    """Puts one setting back to the preset's. A price still follows the stake."""
    changes = {other: value for other, value in rules.changes.items() if other != key}
    return replace(rules, changes=changes)


def differs(rules: HouseRules, key: str) -> bool:
    """Whether a setting differs from the preset. The currency and the stake never count."""
    if key not in rules.changes or key in STAKE_KEYS:
        return False
    return rules.value_in_force(key) != _as_in_preset(rules, key).value_in_force(key)


def _words(rules: HouseRules, setting: Setting) -> Message:
    if setting.key == "money.stake" and not rules.on("money.stake"):
        return rules.show(rules.listed_price("money.base"))  # no stake was set, so it is the base
    if setting.kind == "price":
        price = rules.listed_price(setting.key)
        return rules.show(price) if price else say("rules.price_off", "Off")
    if setting.kind == "numbers":
        return joined(rules.numbers(setting.key))
    nothing = NO if setting.kind == "switch" else NO_WORDS
    return value_in_words(rules, setting) or nothing


def _typed(rules: HouseRules, setting: Setting) -> str | bool:
    value = rules.value_in_force(setting.key)
    if setting.kind == "switch":
        return bool(value)
    if isinstance(value, tuple):
        return " ".join(map(str, value))
    if setting.kind == "price":
        return as_figure(int(value), rules.currency)
    return str(value)


def _explained_by(rules: HouseRules, setting: Setting) -> Setting:
    """Returns the setting whose meaning and example are shown: an ambition's first price."""
    if setting.is_ambition:
        return named_settings(rules.game.id)[setting.name]
    return setting


def _view(rules: HouseRules, setting: Setting) -> SettingView:
    key, explained = setting.key, _explained_by(rules, setting)
    preset_words = _words(_as_in_preset(rules, key), setting)
    label = rules.label(key)
    if setting.section == "names":
        label = preset_words = rules.usual_word(setting.name)
    return SettingView(
        key=key,
        kind=setting.kind,
        label=label,
        chinese=setting.chinese,
        means=rules.meaning(explained.key),
        example=example_groups(explained.example),
        options=[SettingOption(one, rules.option_label(key, one)) for one in setting.options],
        value=_typed(rules, setting),
        words=_words(rules, setting),
        differs=differs(rules, key),
        preset_words=preset_words,
        customary=rules.is_customary(key),
    )


def _is_offered(rules: HouseRules, setting: Setting) -> bool:
    """Whether the editor shows it. One that was changed always shows, so it can be taken back."""
    if setting.kind == "price" and not rules.for_money:
        return False
    return is_in_play(rules, setting) or differs(rules, setting.key)


def _differences(rules: HouseRules, sections: list[EditorSection]) -> list[Message]:
    views = [view for section in sections for view in section.settings if view.differs]
    differences = [joined([view.label, view.words], ": ") for view in views]
    return differences + [joined([bonus.name]) for bonus in rules.bonuses]


def editor_of(rules: HouseRules) -> Editor:
    """Lists the settings to edit, in sections, and marks those that differ from the preset."""
    parts: dict[str, list[SettingView]] = defaultdict(list)
    for setting in rules.settings.values():
        if _is_offered(rules, setting):
            parts[setting.part].append(_view(rules, setting))
    sections = [
        EditorSection(part, title_of(part), sum(view.differs for view in views), views)
        for part, views in parts.items()
    ]
    bonuses = [
        BonusView(
            name=bonus.name,
            price=as_figure(bonus.price, rules.currency) if bonus.price else "",
            instant=bonus.instant,
            markers=bonus.markers,
            times=bonus.times,
            words=bonus_in_words(rules, bonus),
        )
        for bonus in rules.bonuses
    ]
    return Editor(
        rules=as_source(rules),
        name=rules.title,
        own_name="" if rules.name == rules.preset.name else rules.name,
        for_money=rules.for_money,
        preset_name=rules.preset.title,
        differences=_differences(rules, sections),
        sections=sections,
        bonuses=bonuses,
    )
