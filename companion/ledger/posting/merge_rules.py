"""Joins two phones' changes to the rules, setting by setting."""

from typing import Any

from companion.errors import InputError
from companion.rules.house.parse import read_rules
from companion.rules.house.rules import HouseRules

Settings = dict[tuple[str, str], Any]  # by section and key; the section is "" for a heading


def _flat(rules: HouseRules) -> Settings:
    flat: Settings = {}
    for key, value in rules.as_json().items():
        if key == "bonus":
            flat |= {(key, bonus["name"].casefold()): bonus for bonus in value}
        elif isinstance(value, dict):
            flat |= {(key, name): setting for name, setting in value.items()}
        else:
            flat["", key] = value
    return flat


def _nested(flat: Settings) -> dict[str, Any]:
    source: dict[str, Any] = {}
    for (section, key), value in flat.items():
        if section == "bonus":
            source.setdefault(section, []).append(value)
        elif section:
            source.setdefault(section, {})[key] = value
        else:
            source[key] = value
    return source


def merge_rules(base: HouseRules, mine: HouseRules, theirs: HouseRules) -> tuple[HouseRules, bool]:
    """Returns `base` with both sets of changes, and whether they clash. In a clash, `mine` wins."""
    if not base.preset.id == mine.preset.id == theirs.preset.id:
        return mine, mine.in_full() != theirs.in_full()
    before, wanted, merged = _flat(base), _flat(mine), _flat(theirs)
    clash = False
    for key in dict.fromkeys([*before, *wanted]):
        if wanted.get(key) == before.get(key):
            continue
        if merged.get(key) not in (before.get(key), wanted.get(key)):
            clash = True
        if key in wanted:
            merged[key] = wanted[key]
        else:
            merged.pop(key, None)
    try:
        return read_rules(_nested(merged), {theirs.preset.id: theirs.preset}), clash
    except InputError:  # each is sound, but together they contradict
        return mine, True
