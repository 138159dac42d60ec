"""Reads the fields of a request or a night file, with errors that name the field."""

import json
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from companion.errors import InputError, TooLargeError, shown, unknown

Json = dict[str, Any]
SEATS = range(4)


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a BOM, any line end."""
    try:
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            return data.decode("utf-16")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"Line {line} is not UTF-8 text. Save the file as UTF-8.") from None


def lines_of(text: str) -> list[str]:
    """Unlike str.splitlines, this keeps the separators that a name may hold."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def load_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"This is not JSON: {error.msg} (column {error.colno}).") from None
    except (RecursionError, ValueError):
        raise InputError("This JSON is nested too deeply or holds too long a number.") from None


def as_key(text: str) -> str:
    """A name as typed, in its one spelling: "All Chow" is all_chow."""
    return "_".join(unicodedata.normalize("NFKC", text).lower().replace("-", " ").split())


def as_text(value: object, name: str, longest: int) -> str:
    if not isinstance(value, str):
        raise InputError(f'"{name}" must be text, not {shown(value)}.')
    if len(value) > longest:
        raise TooLargeError(f'"{name}" is too long: {longest} characters at most.')
    return value.encode(errors="replace").decode().strip()


def as_whole(value: object, name: str, low: int, high: int) -> int:
    number = value
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        number = int(value)
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    if isinstance(number, bool) or not isinstance(number, int) or not low <= number <= high:
        raise InputError(
            f'"{name}" must be a whole number from {low} to {high}, not {shown(value)}.'
        )
    return number


def as_choice(value: object, name: str, choices: Collection[str]) -> str:
    key = as_key(as_text(value, name, 200))
    for choice in choices:
        if as_key(choice) == key:
            return choice
    raise InputError(unknown(name, value, choices))


class Fields:
    """A JSON object whose keys may be in any case. A null field counts as not given."""

    def __init__(self, source: object, what: str = "The request") -> None:
        if not isinstance(source, Mapping):
            raise InputError(f"{what} must be a JSON object, like {{…}}.")
        self.values: Json = {as_key(str(key)): value for key, value in source.items()}

    def only(self, names: Collection[str]) -> None:
        """A mistyped field would otherwise be dropped in silence, and change the money."""
        for key in self.values:
            if key not in names:
                raise InputError(unknown("field", key, names))

    def has(self, name: str) -> bool:
        return self.values.get(name) is not None

    def need(self, name: str) -> Any:
        if not self.has(name):
            raise InputError(f'"{name}" is missing.')
        return self.values[name]

    def text(self, name: str, longest: int = 200) -> str:
        return as_text(self.need(name), name, longest)

    def whole(self, name: str, low: int, high: int) -> int:
        return as_whole(self.need(name), name, low, high)

    def seat(self, name: str) -> int:
        return self.whole(name, 0, 3)

    def maybe_seat(self, name: str) -> int | None:
        return self.seat(name) if self.has(name) else None

    def choice(self, name: str, choices: Collection[str]) -> str:
        return as_choice(self.need(name), name, choices)

    def yes(self, name: str) -> bool:
        value = self.values.get(name)
        if value is not None and not isinstance(value, bool):
            raise InputError(f'"{name}" must be true or false, not {shown(value)}.')
        return bool(value)

    def many(self, name: str, most: int = 50) -> list[Any]:
        value = self.values[name] if self.has(name) else []
        if not isinstance(value, list | tuple):
            raise InputError(f'"{name}" must be a list, like […].')
        if len(value) > most:
            raise TooLargeError(f'"{name}" holds {most} at most.')
        return list(value)
