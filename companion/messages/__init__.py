"""Translatable messages. Each is an id and its values, translated when the answer is encoded.

The English stands where a message is made. `LANGUAGE/AREA.po` translates the ids that
begin with "AREA."; scripts/update_messages.py brings those files up to date.
"""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal, get_args

Language = Literal["en", "fil", "zh-Hant"]
LANGUAGES: tuple[Language, ...] = get_args(Language)
_VERBATIM = "{text}"
# Hebrew, Arabic and their neighbours, and the marks that change the direction of text.
_RIGHT_TO_LEFT = re.compile(
    r"[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc"
    r"\U00010800-\U00010fff\U0001e800-\U0001efff]"
)


def _isolated(text: str) -> str:
    """Wraps right-to-left text so that it cannot trade places with the amount beside it."""
    if _RIGHT_TO_LEFT.search(text):
        return f"\u2068{text}\u2069"
    return text


@cache
def _catalogue(language: Language, area: str) -> dict[str, str]:
    """Returns an area's translations by id. A message that has none is said in English."""
    import polib  # an English table never needs it

    file = files(__package__) / language / f"{area}.po"
    text = file.read_text(encoding="utf-8") if file.is_file() else ""
    return {entry.msgctxt or "": entry.msgstr for entry in polib.pofile(text) if entry.translated()}


class Message:
    """Something to say. A value may itself be a message; anything else is shown as it is."""

    __slots__ = ("english", "id", "values")

    def __init__(self, id: str, english: str, values: Mapping[str, object]) -> None:
        self.id = id
        self.english = english
        self.values = values

    def in_language(self, language: Language) -> str:
        phrase = self.english
        if language != "en" and self.id:
            phrase = _catalogue(language, self.id.partition(".")[0]).get(self.id, phrase)
        blanks = {name: in_language(value, language) for name, value in self.values.items()}
        if phrase != _VERBATIM:  # a name by itself stays exactly as it was typed
            blanks = {name: _isolated(text) for name, text in blanks.items()}
        return phrase.format_map(blanks)

    def __str__(self) -> str:
        return self.in_language("en")

    def __repr__(self) -> str:
        return f"Message({self.id!r}, {str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.id, str(self)) == (other.id, str(other))

    def __hash__(self) -> int:
        return hash((self.id, str(self)))


def in_language(value: object, language: Language) -> str:
    if isinstance(value, Message):
        return value.in_language(language)
    return str(value)


def say(id: str, english: str, /, **values: object) -> Message:
    """Makes a message. Both texts must be literals, to be extracted. A blank is written {name}."""
    return Message(id, english, values)


def verbatim(text: str) -> Message:
    """Makes a message that is never translated, such as a name that a family typed."""
    return Message("", _VERBATIM, {"text": text})


def _punctuated(first: object, mark: str, second: object) -> Message:
    """Chinese has its own marks, and no space after them."""
    if mark == ": ":
        return say("common.colon", "{first}: {next}", first=first, next=second)
    if mark == "; ":
        return say("common.semicolon", "{first}; {next}", first=first, next=second)
    return say("common.comma", "{first}, {next}", first=first, next=second)


def joined(parts: Iterable[object], between: str = " ") -> Message:
    """Joins messages or names into one message, with `between` between them."""
    items = list(parts)
    if between in (", ", ": ", "; ") and len(items) > 1:
        words = _punctuated(items[0], between, items[1])
        for item in items[2:]:
            words = _punctuated(words, between, item)
        return words
    values = {f"part{place}": part for place, part in enumerate(items)}
    return Message("", between.join(f"{{{name}}}" for name in values), values)


def listed(parts: Iterable[object]) -> Message:
    """Joins names as a sentence would: "Lola, Ben and Cora"."""
    items = list(parts)
    if len(items) < 2:
        return joined(items)
    first = items[0] if len(items) == 2 else joined(items[:-1], ", ")
    return say("common.and", "{first} and {last}", first=first, last=items[-1])
