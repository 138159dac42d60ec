"""The rule sheet: what is in force at this table, and nothing that is not."""

from collections import defaultdict

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, joined, say, verbatim
from companion.rules.display.description import faan_rows, markers_for
from companion.rules.display.editor import differs
from companion.rules.display.setting_text import (
    NO,
    example_groups,
    is_in_play,
    value_in_words,
)
from companion.rules.display.smallest_win import least_win_in_words
from companion.rules.games.score import NO_WORDS, bonus_in_words
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import Setting, named_settings, title_of
from companion.tiles import Tile

_OWN_RULING = "‡"


class SheetRow(Struct, frozen=True, kw_only=True):
    label: Message
    value: Message = NO_WORDS
    means: Message = NO_WORDS
    chinese: str = ""
    customary: bool = False
    differs: bool = False
    example: list[list[Tile]] = []


class SheetSection(Struct, frozen=True):
    title: Message
    rows: list[SheetRow]


class RuleSheet(Struct, frozen=True, kw_only=True):
    name: Message
    about: Message
    sections: list[SheetSection]
    footnote: Message


def about(rules: HouseRules) -> Message:
    """Sums up the rules in a line: the preset's own summary, unless the table has changed it."""
    if rules.bonuses or any(differs(rules, key) for key in rules.changes):
        return say("rules.based_on", "{preset}, with changes.", preset=rules.preset.title)
    return rules.preset.about


def _winning(rules: HouseRules) -> SheetSection:
    aim = rules.game.turn_steps(rules)[0]
    rows = [SheetRow(label=aim.title, means=aim.says, example=example_groups(aim.example))]
    if warning := rules.game.warning(rules):
        rows.append(SheetRow(label=warning))
    rows += [_row(rules, one) for one in rules.settings.values() if one.sheet == "winning"]
    if not rules.for_money:
        rows.append(SheetRow(label=say("rules.sheet_no_money", "This table plays for no money.")))
    else:
        rows += [SheetRow(label=line) for line in least_win_in_words(rules)]
    if rules.for_money and faan_rows(rules):
        worths = [joined([row.faan, row.worth], ": ") for row in faan_rows(rules)]
        label = say("rules.sheet_faan_worth", "What a hand is worth, by its faan")
        rows.append(SheetRow(label=label, means=joined(worths, " · ")))
    return SheetSection(say("rules.sheet_winning", "Winning"), rows)


def _row(rules: HouseRules, setting: Setting) -> SheetRow:
    key = setting.key
    value = value_in_words(rules, setting)
    means = rules.meaning(key)
    if size := rules.game.garden_sizes(rules).get(setting.name):
        means = say("rules.sheet_garden", "{count} flowers in one hand.", count=size)
    if value is None and setting.kind == "switch":
        value = NO
    if value and rules.is_own_price(key):
        value = joined([value, _OWN_RULING], "")
    return SheetRow(
        label=rules.label(key),
        value=value or NO_WORDS,
        means=means,
        chinese=setting.chinese,
        customary=rules.is_customary(key) and value is not None,
        differs=differs(rules, key),
        example=example_groups(setting.example),
    )


def _ambition_row(rules: HouseRules, setting: Setting) -> SheetRow | None:
    """An ambition's price and markers in one row. With no money, every one is still named."""
    price = rules.game.ambition_price(rules, setting.name)
    markers = markers_for(rules, setting.name)
    if setting.kind != "price" and not rules.on(setting.key):
        return None
    if rules.for_money and not (price or markers):
        return None
    keys = [key for key, one in rules.settings.items() if one.name == setting.name]
    return replace(
        _row(rules, setting),
        value=joined(filter(None, (price, markers)), ", "),
        differs=any(differs(rules, key) for key in keys if not key.startswith("names.")),
    )


def _row_in_force(rules: HouseRules, setting: Setting) -> SheetRow | None:
    named = named_settings(rules.game.id).get(setting.name)
    if setting.sheet or setting.section == "names" or not is_in_play(rules, setting):
        return None
    if setting.is_ambition:
        return _ambition_row(rules, setting) if setting is named else None
    if setting.section == "markers" and named and named.is_ambition:
        return None
    if setting.key == "play.advice" and rules.on("play.advice"):
        return None
    if setting.kind == "price":
        return _row(rules, setting) if rules.price(setting.key) else None
    # A switch that is usually on is worth a line when it is off.
    if rules.on(setting.key) or (setting.kind == "switch" and setting.default):
        return _row(rules, setting)
    return None


def _by_part(rules: HouseRules) -> list[SheetSection]:
    together = {"base_becomes": "ambitions", "more_markers": "markers", "money": "paying"}
    parts: dict[str, list[SheetRow]] = defaultdict(list)
    for setting in rules.settings.values():
        if row := _row_in_force(rules, setting):
            parts[together.get(setting.part, setting.part)].append(row)
    titles = {"ambitions": rules.game.ambitions_word}
    return [SheetSection(titles.get(part) or title_of(part), rows) for part, rows in parts.items()]


def _bonuses(rules: HouseRules) -> SheetSection:
    at_once = say("rules.bonus_at_once", "At once, from each player.")
    with_a_win = say("rules.bonus_with_a_win", "Part of a winning hand.")
    rows = [
        SheetRow(
            label=verbatim(bonus.name),
            value=bonus_in_words(rules, bonus),
            means=at_once if bonus.instant else with_a_win,
            differs=True,
        )
        for bonus in rules.bonuses
    ]
    return SheetSection(say("rules.house_bonuses", "House bonuses"), rows)


def _own_rulings(rules: HouseRules) -> SheetSection:
    rows = [SheetRow(label=ruling) for ruling in rules.game.own_rulings(rules)]
    return SheetSection(say("rules.sheet_own_rulings", "Our own rulings‡"), rows)


def _footnote(rules: HouseRules, rows: list[SheetRow]) -> Message:
    notes = []
    if any(row.customary for row in rows):
        notes.append(say("rules.sheet_customary", "† Customary: not from this table's rulebook."))
    if rules.game.own_rulings(rules):
        notes.append(
            say("rules.sheet_own_ruling", "‡ The companion's own ruling, where we found no source.")
        )
    return joined(notes)


def sheet_of(rules: HouseRules) -> RuleSheet:
    """Builds the rule sheet, with a footnote for the marks that it uses."""
    sections = [_winning(rules), *_by_part(rules), _bonuses(rules), _own_rulings(rules)]
    rows = [row for section in sections for row in section.rows]
    explained = {row.label for row in rows if row.means.english}
    glossary = [
        SheetRow(label=word.title, means=word.says)
        for word in rules.game.glossary(rules)
        if word.title not in explained
    ]
    sections.append(SheetSection(say("rules.sheet_words", "Words"), glossary))
    return RuleSheet(
        name=rules.title,
        about=about(rules),
        sections=[section for section in sections if section.rows],
        footnote=_footnote(rules, rows),
    )
