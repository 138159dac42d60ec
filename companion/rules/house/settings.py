"""The list of prices and switches (settings.toml), and how each kind is read and written."""

import re
import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from itertools import pairwise
from typing import Any, Literal

from msgspec import Struct

from companion.errors import InputError, shown
from companion.fields import as_choice, as_key, as_text, as_whole
from companion.messages import Message, say
from companion.rules.money import CURRENCY_NAMES, as_decimal, parse_amount

Value = bool | int | str | tuple[int, ...]
Kind = Literal["price", "switch", "number", "numbers", "choice", "text"]
LONGEST_WORD = 40
GAME_IDS = ("filipino", "hong-kong")
_YES, _NO = ("true", "yes", "on", "1", "oo"), ("false", "no", "off", "0", "hindi")
_AMBITION_SECTIONS = ("ambitions", "base_becomes", "faan", "limit_hands")


class Setting(Struct, frozen=True, kw_only=True):
    """One line of settings.toml, which says what the fields mean. Its words are English, with
    blanks: `HouseRules.label` and its neighbours turn them into messages."""

    key: str
    kind: Kind
    part: str
    label: str = ""  # empty for the `names.ID` and `markers.ID` that are made for each ambition
    default: Value = 0
    means: str = ""
    chinese: str = ""
    example: str = ""
    options: dict[str, str] = {}
    low: int = 0
    high: int = 99
    needs: str = ""
    later: bool = False

    @property
    def section(self) -> str:
        return self.key.partition(".")[0]

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]

    @property
    def unset(self) -> Value:
        return next(iter(self.options)) if self.options else self.default

    @property
    def is_ambition(self) -> bool:
        """Whether it prices an ambition or a pattern, whose id is its name."""
        return self.section in _AMBITION_SECTIONS and self.part != "faan_to_win"

    @property
    def is_instant(self) -> bool:
        return self.section == "instant" and self.kind == "price"

    def read(self, typed: object, currency: str, called: Message | str = "") -> Value:
        """`called` is its name in an error, if that should not be the one in a file."""
        name = called or self.name
        if self.kind == "price":
            return parse_amount(typed, currency)
        if self.kind == "number":
            return as_whole(typed, name, self.low, self.high)
        if self.kind == "numbers":
            return _read_numbers(typed, name)
        if self.kind == "text":
            return " ".join(as_text(typed, name, LONGEST_WORD).split())
        if self.kind == "choice":
            word = as_key(str(typed))
            return as_choice(CURRENCY_NAMES.get(word, word), name, self.options)
        return read_switch(typed)

    def write(self, value: Value, currency: str) -> object:
        """The value as `read` takes it back, in JSON's types."""
        if self.kind == "price" and isinstance(value, int):
            return as_decimal(value, currency)
        if isinstance(value, tuple):
            return list(value)
        return bool(value) if self.kind == "switch" else value


def _read_numbers(typed: object, name: Message | str) -> tuple[int, ...]:
    parts = typed if isinstance(typed, list) else re.findall(r"[^\s,;]+", str(typed))
    numbers = tuple(as_whole(part, name, 0, 1_000_000) for part in parts[:100])
    # In "512, 1,024" the last comma parts no two numbers, as the fall from 512 to 1 shows.
    thousands = re.search(r"\b[0-9]{1,3}[, ][0-9]{3}\b", str(typed))
    falls = any(after < before and after < 10 for before, after in pairwise(numbers))
    if isinstance(typed, str) and thousands and falls:
        raise InputError(
            say(
                "input.thousands_in_a_list",
                "A comma or a space parts two numbers here, so write thousands like 1024.",
            )
        )
    return numbers


def read_switch(typed: object) -> bool:
    word = as_key(str(typed))
    if word not in _YES + _NO:
        raise InputError(
            say("input.not_a_switch", "{typed} is not true or false.", typed=shown(typed))
        )
    return word in _YES


@cache
def _file() -> dict[str, dict[str, Any]]:
    return tomllib.loads((files(__package__) / "settings.toml").read_text(encoding="utf-8"))


def _listed_for(game: str) -> Iterator[Setting]:
    for section, lines in _file().items():
        for name, line in lines.items():
            if isinstance(line, dict) and line.get("only", lines.get("only", game)) == game:
                shared = {key: line[key] for key in line if key not in ("only", *GAME_IDS)}
                fields = {"part": section} | shared | line.get(game, {})
                yield Setting(key=f"{section}.{name}", **fields)


@cache
def settings_for(game: str) -> dict[str, Setting]:
    """By key, a section at a time."""
    settings = {setting.key: setting for setting in _listed_for(game)}
    for setting in list(settings.values()):
        markers, name = f"markers.{setting.name}", f"names.{setting.name}"
        if setting.section == "ambitions" and markers not in settings:
            settings[markers] = Setting(
                key=markers, kind="number", part="more_markers", needs=setting.needs, later=True
            )
        if (setting.is_ambition or setting.is_instant) and name not in settings:
            settings[name] = Setting(
                key=name, kind="text", part="names", default="", needs=setting.needs, later=True
            )
    order = [*_file(), "names"]
    return dict(sorted(settings.items(), key=lambda item: order.index(item[1].section)))


@cache
def named_settings(game: str) -> dict[str, Setting]:
    """For each ambition and instant payment, by its id: the setting that has its usual name."""
    named: dict[str, Setting] = {}
    for setting in settings_for(game).values():
        if setting.is_ambition or setting.is_instant:
            named.setdefault(setting.name, setting)
    return named


def title_of(part: str) -> Message:
    """Of a section, or of one of the parts that long sections are split into."""
    english = _file()["parts"].get(part) or _file()[part]["title"]
    return Message(f"settings.{part}", english, {})


def english_of_settings() -> dict[str, str]:
    """Every word of settings.toml by its message id, for the catalogue."""
    english = {}
    for setting in (setting for game in GAME_IDS for setting in settings_for(game).values()):
        english[f"settings.{setting.part}"] = title_of(setting.part).english
        english[f"settings.{setting.key}"] = setting.label
        english[f"settings.{setting.key}.means"] = setting.means
        for option, label in setting.options.items():
            english[f"settings.{setting.key}.{option}"] = label
    return {message_id: text for message_id, text in english.items() if text}
