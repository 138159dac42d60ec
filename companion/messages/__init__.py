"""What the companion says: an id and its values, put into a language only at the edge.

The English stands where a message is made. `fil/AREA.po` holds the Filipino for the ids that
begin with "AREA."; scripts/update_messages.py brings those files up to date.
"""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from typing import Literal

Language = Literal["en", "fil"]


@cache
def _filipino(area: str) -> dict[str, str]:
    import polib  # an English table never needs it

    text = (files(__package__) / "fil" / f"{area}.po").read_text(encoding="utf-8")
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
        if language == "fil" and self.id:
            phrase = _filipino(self.id.partition(".")[0]).get(self.id, phrase)
        blanks = {name: in_language(value, language) for name, value in self.values.items()}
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
    """Both texts must be literals, so that they can be extracted. Blanks are written {name}."""
    return Message(id, english, values)


def verbatim(text: str) -> Message:
    """Words that are the same in every language, such as a name that a family typed."""
    return Message("", "{text}", {"text": text})


def joined(parts: Iterable[object], between: str = " ") -> Message:
    """Messages or names one after another."""
    values = {f"part{place}": part for place, part in enumerate(parts)}
    return Message("", between.join(f"{{{name}}}" for name in values), values)


def listed(parts: Iterable[object]) -> Message:
    """As in "Lola, Ben and Cora"."""
    items = list(parts)
    if len(items) < 2:
        return joined(items)
    return say("common.and", "{first} and {last}", first=joined(items[:-1], ", "), last=items[-1])
