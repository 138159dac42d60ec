"""Reads a night's identity and group from its first line, and indexes the stored nights by them."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

# A typed night names no group, so it is given one with this prefix when it is first opened.
TYPED = "typed-"


class _Follows(msgspec.Struct, frozen=True):
    earlier: tuple[str, ...]
    first: str


class Title(msgspec.Struct, frozen=True):
    """As much of a night's first line as a list needs, in any format."""

    players: tuple[str | None, ...]
    at: str = ""
    id: str = ""
    name: str = ""
    card: str = ""
    group: str = ""
    format: int = 1
    follows: _Follows | None = None

    @property
    def may_be_typed(self) -> bool:
        """Whether a person may have written this line, so that two nights may share it."""
        return self.format < 3 and (not self.group or self.group.startswith(TYPED))

    @property
    def earlier(self) -> tuple[str, ...]:
        """The identities of the earlier nights that it names."""
        return (*self.follows.earlier, self.follows.first) if self.follows else ()


_TITLE = msgspec.json.Decoder(Title, strict=False)


def read_title(first_line: str) -> Title | None:
    """Returns None if the line cannot be read."""
    try:
        return _TITLE.decode(first_line)
    except (msgspec.DecodeError, RecursionError):
        return None


def title_of(texts: Sequence[str]) -> Title | None:
    """Returns a whole night's title, with a group for one that the first release wrote.

    Format 1 names no group. If its first two lines were stamped with the time, they tell it from
    any other night, and so give it the same group and identity on every host.
    """
    title = read_title(texts[0])
    if title is None or title.format > 1 or title.id or "T" not in title.at or len(texts) < 2:
        return title
    try:
        first_entry = msgspec.json.decode(texts[1], type=dict[str, Any])
    except (msgspec.DecodeError, RecursionError):
        return title
    if "at" not in first_entry or not isinstance(first_entry.get("event"), str):
        return title
    first_entry.pop("id", None)  # a link shortens it
    facts = msgspec.json.encode([title.at, title.players, first_entry], order="sorted")
    return replace(title, group=TYPED + hashlib.sha256(facts).hexdigest()[:16])


def _group_from_token(token: str) -> str:
    """The token is hashed because it grants access, and must not reach a file."""
    return hashlib.sha256(token.encode()).hexdigest()[:16]


def group_of(token: str, title: Title) -> str:
    """Returns the night's group id. One that has none is a group of its own."""
    return title.group.removeprefix(TYPED) or _group_from_token(token)


def night_id_for(request_id: str) -> str:
    """Returns the id of the night that a request starts.

    Sending that request again gives the table's link, so a night file holds only a hash of its id.
    """
    return hashlib.sha256(request_id.encode()).hexdigest()[:16] if request_id else ""


def identity_of(token: str, title: Title) -> str:
    """Returns what a night is known by on every host. All its copies have the same."""
    group = group_of(token, title) if title.group or not title.id else ""
    facts = msgspec.json.encode([title.at, title.id, title.players, group])
    return hashlib.sha256(facts).hexdigest()[:10]


class TitleIndex:
    """Finds the stored nights by what their first lines say. Each list has the oldest first."""

    def __init__(self) -> None:
        self.titles: dict[str, Title] = {}
        self.identities: dict[str, str] = {}
        self.places: dict[str, int] = {}  # in the order of storing
        self._tokens: dict[Hashable, list[str]] = defaultdict(list)

    def add(self, token: str, title: Title) -> None:
        self.identities[token] = identity = identity_of(token, title)
        self.places[token] = len(self.places)
        self.titles[token] = title
        keys: list[Hashable] = [("identity", identity), ("group", group_of(token, title))]
        keys += [("after", earlier) for earlier in set(title.earlier)]
        if title.format == 1 and title.group:  # the second release gave its next nights this group
            keys.append(("group", _group_from_token(token)))
        if title.id:
            keys.append(("id", title.id))
        if title.may_be_typed:
            keys.append(("typed", title.at, title.id, title.players))
        for key in keys:
            self._tokens[key].append(token)

    def _find(self, *key: Hashable) -> list[str]:
        return list(self._tokens.get(key, ()))

    def with_identity(self, identity: str) -> list[str]:
        return self._find("identity", identity)

    def with_id(self, night_id: str) -> list[str]:
        return self._find("id", night_id)

    def in_group(self, group: str) -> list[str]:
        return self._find("group", group)

    def after(self, identity: str) -> list[str]:
        """Returns the nights that name this one among those before them."""
        return self._find("after", identity)

    def typed_like(self, title: Title) -> list[str]:
        """Returns the typed nights with the same date and players, which may be other nights."""
        return self._find("typed", title.at, title.id, title.players) if title.may_be_typed else []
