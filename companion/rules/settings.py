"""The list of prices and switches (settings.toml), and how each kind is read and written."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files

from companion.errors import InputError, shown
from companion.fields import as_choice, as_key, as_whole
from companion.rules.money import CURRENCY_NAMES, as_decimal, parse_amount

Value = bool | int | str | tuple[int, ...]
_YES, _NO = ("true", "yes", "on", "1", "oo"), ("false", "no", "off", "0", "hindi")


@dataclass(frozen=True)
class Setting:
    key: str
    section: str
    kind: str
    label: str
    default: Value = 0
    means: str = ""
    example: str = ""
    options: dict[str, str] = field(default_factory=dict)
    low: int = 0
    high: int = 99

    @property
    def name(self) -> str:
        return self.key.partition(".")[2]

    @property
    def unset(self) -> Value:
        return next(iter(self.options)) if self.options else self.default

    def read(self, typed: object, currency: str) -> Value:
        if self.kind == "price":
            return parse_amount(typed, currency)
        if self.kind == "number":
            return as_whole(typed, self.name, self.low, self.high)
        if self.kind == "numbers":
            parts = typed if isinstance(typed, list) else re.findall(r"[^\s,;]+", str(typed))
            return tuple(as_whole(part, self.name, 0, 1_000_000) for part in parts[:100])
        word = as_key(str(typed))
        if self.kind == "choice":
            return as_choice(CURRENCY_NAMES.get(word, word), self.name, self.options)
        if word not in _YES + _NO:
            raise InputError(f"{shown(typed)} is not true or false.")
        return word in _YES

    def write(self, value: Value, currency: str) -> object:
        """The value as `read` takes it back, in JSON's types."""
        if self.kind == "price" and isinstance(value, int):
            return as_decimal(value, currency)
        if isinstance(value, tuple):
            return list(value)
        return bool(value) if self.kind == "switch" else value


@cache
def settings_for(game: str) -> dict[str, Setting]:
    sections = tomllib.loads((files(__package__) / "settings.toml").read_text(encoding="utf-8"))
    settings = {}
    for prefix, section in sections.items():
        title, only = section.pop("title"), section.pop("only", game)
        for name, spec in section.items():
            if spec.pop("only", only) == game:
                settings[f"{prefix}.{name}"] = Setting(f"{prefix}.{name}", title, **spec)
    return settings
