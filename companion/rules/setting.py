"""One price or switch of the house rules, and how each kind is read and written."""

import re
from itertools import pairwise
from typing import Literal

from msgspec import Struct

from companion.errors import InputError, shown
from companion.fields import as_choice, as_key, as_text, as_whole
from companion.messages import Message, say
from companion.rules.money import CURRENCY_NAMES, as_decimal, parse_amount

Value = bool | int | str | tuple[int, ...]
Kind = Literal["price", "switch", "number", "numbers", "choice", "text"]
LONGEST_WORD = 40
_YES, _NO = ("true", "yes", "on", "1", "oo"), ("false", "no", "off", "0", "hindi")


class Setting(Struct, frozen=True, kw_only=True):
    """One price or switch. house/settings.toml says what the fields mean.

    Its words are English, with blanks. `HouseRules.label` and `meaning` turn them into messages.
    """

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
    sheet: Literal["", "winning", "implied"] = ""
    is_ambition: bool = False  # it prices an ambition or a pattern, whose id is its name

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
    def is_instant(self) -> bool:
        return self.section == "instant" and self.kind == "price"

    def read(self, typed: object, currency: str, called: Message | str = "") -> Value:
        """Reads a value as it was typed. An error names it `called`, or else as a file does."""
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
        """Writes a value in JSON's types, as `read` takes it back."""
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
    """Reads a typed yes or no. Raises InputError for anything else."""
    word = as_key(str(typed))
    if word not in _YES + _NO:
        raise InputError(
            say("input.not_a_switch", "{typed} is not true or false.", typed=shown(typed))
        )
    return word in _YES
