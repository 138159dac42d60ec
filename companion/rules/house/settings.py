"""Gathers each game's prices and switches: the shared ones, its own, and its ambitions'."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any

from companion.messages import Message
from companion.rules.games import GAMES
from companion.rules.games.game import Game
from companion.rules.setting import LONGEST_WORD, Kind, Setting, Value

__all__ = [
    "LONGEST_WORD",
    "Kind",
    "Setting",
    "Value",
    "english_of_settings",
    "named_settings",
    "settings_for",
    "title_of",
]

Sections = dict[str, dict[str, Any]]


@cache
def _file(package: str) -> Sections:
    return tomllib.loads((files(package) / "settings.toml").read_text(encoding="utf-8"))


def _merged_files(game: Game) -> Sections:
    """The shared file with the game's files laid over it. Only money comes before its sections."""
    own = [_file(folder) for folder in game.folders]
    sections: Sections = {"money": {}}
    sections |= {name: {} for file in own for name in file}
    for file in (_file(__package__), *own):
        for section, lines in file.items():
            merged = sections.setdefault(section, {})
            for name, line in lines.items():
                changes_a_line = isinstance(line, dict) and name in merged
                merged[name] = merged[name] | line if changes_a_line else line
    return sections


def _listed_in(sections: Sections) -> Iterator[Setting]:
    for section, lines in sections.items():
        for name, line in lines.items():
            if isinstance(line, dict):
                fields: dict[str, Any] = {"part": section, **line}
                yield Setting(key=f"{section}.{name}", **fields)


def _own_word_for(setting: Setting) -> Setting:
    key = f"names.{setting.name}"
    return Setting(key=key, kind="text", part="names", default="", needs=setting.needs, later=True)


@cache
def settings_for(game_id: str) -> dict[str, Setting]:
    """A game's settings by key, in the order that they are shown."""
    game = GAMES[game_id]
    sections = _merged_files(game)
    settings = {setting.key: setting for setting in _listed_in(sections)}
    for ambition in game.ambitions:
        for setting in ambition.settings():
            settings.setdefault(setting.key, setting)

    def place(setting: Setting) -> tuple[int, int]:
        order = [*sections[setting.section].get("order", ()), setting.name]
        return list(sections).index(setting.section), order.index(setting.name)

    ordered = sorted(settings.values(), key=place)
    names = [_own_word_for(one) for one in ordered if one.is_ambition or one.is_instant]
    return {setting.key: setting for setting in (*ordered, *names)}


@cache
def named_settings(game_id: str) -> dict[str, Setting]:
    """For each ambition and instant payment, by its id: the setting that has its usual name."""
    named: dict[str, Setting] = {}
    for setting in settings_for(game_id).values():
        if setting.is_ambition or setting.is_instant:
            named.setdefault(setting.name, setting)
    return named


@cache
def _titles() -> dict[str, str]:
    titles: dict[str, str] = {}
    for game in GAMES.values():
        sections = _merged_files(game)
        titles |= {name: lines["title"] for name, lines in sections.items() if "title" in lines}
        titles |= sections["parts"]
    return titles


def title_of(part: str) -> Message:
    """The heading of a section, or of one of the parts that long sections are split into."""
    return Message(f"settings.{part}", _titles()[part], {})


def english_of_settings() -> dict[str, str]:
    """Every word of every game's settings by its message id, for the translators' catalogue."""
    english = {}
    for setting in (setting for game in GAMES for setting in settings_for(game).values()):
        english[f"settings.{setting.part}"] = title_of(setting.part).english
        english[f"settings.{setting.key}"] = setting.label
        english[f"settings.{setting.key}.means"] = setting.means
        for option, label in setting.options.items():
            english[f"settings.{setting.key}.{option}"] = label
    return {message_id: text for message_id, text in english.items() if text}
