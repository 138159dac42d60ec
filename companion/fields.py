"""Reads the fields of a request or a night file, with errors that name the field."""

import json
import re
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

from companion.errors import InputError, TooLargeError, shown, unknown
from companion.messages import Message, say

Json = dict[str, Any]
SEATS = range(4)

# Words that families use, and the companion's own for each.
_FAMILY_WORDS = {"kang": "kong", "pung": "pong", "todas": "mahjong", "siete_pares": "seven_pairs"}
_FAMILY_WORD = re.compile(rf"(?<![a-z])({'|'.join(_FAMILY_WORDS)})(?=s?(?![a-z]))")


def decode(data: bytes) -> str:
    """Text as editors save it: UTF-8 or UTF-16, with or without a BOM, any line end."""
    try:
        if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
            return data.decode("utf-16")
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(
            say(
                "input.not_utf8",
                "Line {line} is not UTF-8 text. Save the file as UTF-8.",
                line=line,
            )
        ) from None


def lines_of(text: str) -> list[str]:
    """Unlike str.splitlines, this keeps the separators that a name may hold."""
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").split("\n")


def load_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            say(
                "input.not_json",
                "This is not JSON: {cause} (column {column}).",
                cause=error.msg,
                column=error.colno,
            )
        ) from None
    except (RecursionError, ValueError):
        raise InputError(
            say("input.json_too_deep", "This JSON is nested too deeply or holds too long a number.")
        ) from None


def as_key(text: str) -> str:
    """A name as typed, in its one spelling: "All Chow" is all_chow."""
    if text.isascii() and text.isidentifier() and text.islower():  # as nearly all stored keys are
        return text
    return "_".join(unicodedata.normalize("NFKC", text).lower().replace("-", " ").split())


def in_usual_words(key: str) -> str:
    """A key with the companion's words in place of a family's: all_pung is all_pong."""
    return _FAMILY_WORD.sub(lambda word: _FAMILY_WORDS[word[0]], key)


def as_text(value: object, name: Message | str, longest: int) -> str:
    if not isinstance(value, str):
        raise InputError(
            say("input.not_text", '"{name}" must be text, not {it}.', name=name, it=shown(value))
        )
    if len(value) > longest:
        raise TooLargeError(
            say(
                "input.too_long",
                '"{name}" is too long: {most} characters at most.',
                name=name,
                most=longest,
            )
        )
    return value.encode(errors="replace").decode().strip()


def as_whole(value: object, name: Message | str, low: int, high: int) -> int:
    number = value
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 20:
        number = int(value)
    if isinstance(value, float) and value.is_integer():
        number = int(value)
    if isinstance(number, bool) or not isinstance(number, int) or not low <= number <= high:
        raise InputError(
            say(
                "input.not_whole",
                '"{name}" must be a whole number from {low} to {high}, not {it}.',
                name=name,
                low=low,
                high=high,
                it=shown(value),
            )
        )
    return number


def as_choice(value: object, name: Message | str, choices: Collection[str]) -> str:
    typed = as_key(as_text(value, name, 200))
    for key in (typed, in_usual_words(typed)):
        for choice in choices:
            if as_key(choice) == key:
                return choice
    raise InputError(unknown(name, value, choices))


class Fields:
    """A JSON object whose keys may be in any case. A null field counts as not given."""

    def __init__(self, source: object, what: Message | str = "") -> None:
        if not isinstance(source, Mapping):
            raise InputError(
                say(
                    "input.not_an_object",
                    "{what} must be a JSON object, like {{…}}.",
                    what=what or say("input.the_request", "The request"),
                )
            )
        self.values: Json = {as_key(str(key)): value for key, value in source.items()}
        if len(self.values) < len(source):
            self._refuse_a_clash(source)

    def _refuse_a_clash(self, source: Mapping[object, object]) -> None:
        """Of "Flags" and "flags", one would be dropped in silence."""
        for key, value in source.items():
            if value is not None and value != self.values[as_key(str(key))]:
                raise InputError(say("input.set_twice", "{key} is set twice.", key=shown(key)))

    def only(self, names: Collection[str]) -> None:
        """A mistyped field would otherwise be dropped in silence, and change the money."""
        for key in self.values:
            if key not in names:
                raise InputError(unknown(say("input.field", "field"), key, names))

    def has(self, name: str) -> bool:
        return self.values.get(name) is not None

    def need(self, name: str) -> Any:
        if not self.has(name):
            raise InputError(say("input.missing", '"{name}" is missing.', name=name))
        return self.values[name]

    def text(self, name: str, longest: int = 200) -> str:
        return as_text(self.need(name), name, longest)

    def whole(self, name: str, low: int, high: int) -> int:
        return as_whole(self.need(name), name, low, high)

    def maybe_whole(self, name: str, low: int, high: int) -> int | None:
        return self.whole(name, low, high) if self.has(name) else None

    def seat(self, name: str) -> int:
        return self.whole(name, 0, 3)

    def maybe_seat(self, name: str) -> int | None:
        return self.maybe_whole(name, 0, 3)

    def seats(self, name: str) -> list[int]:
        return sorted({as_whole(seat, name, 0, 3) for seat in self.many(name)})

    def choice(self, name: str, choices: Collection[str]) -> str:
        return as_choice(self.need(name), name, choices)

    def yes(self, name: str) -> bool:
        value = self.values.get(name)
        if value is not None and not isinstance(value, bool):
            raise InputError(
                say(
                    "input.not_true_or_false",
                    '"{name}" must be true or false, not {it}.',
                    name=name,
                    it=shown(value),
                )
            )
        return bool(value)

    def many(self, name: str, most: int = 50) -> list[Any]:
        value = self.values[name] if self.has(name) else []
        if not isinstance(value, list | tuple):
            raise InputError(
                say("input.not_a_list", '"{name}" must be a list, like […].', name=name)
            )
        if len(value) > most:
            raise TooLargeError(
                say("input.too_many", '"{name}" holds {most} at most.', name=name, most=most)
            )
        return list(value)
