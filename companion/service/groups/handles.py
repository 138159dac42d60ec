"""Stores where each of a group's people likes to be paid.

Handles are kept beside the nights and not in them, so that a night can be sent without them.
"""

import hashlib
import threading
import unicodedata
from collections.abc import Collection, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.errors import InputError
from companion.ledger.model.night import Night
from companion.ledger.model.people import joined_keys
from companion.ledger.posting.confirmations import Answers, Choice, Question
from companion.messages import Message, joined, say
from companion.service.context import ServiceContext
from companion.service.nights.notes import NightNotes
from companion.service.tables.registry import TableRegistry
from companion.service.tables.titles import group_of

FORMAT = 1
FOLDER = "handles"
Service = Annotated[str, Meta(max_length=20)]  # such as "GCash"; may be empty
Account = Annotated[str, Meta(max_length=60)]
FileName = Annotated[str, Meta(pattern=r"\A[0-9a-f]{24}\Z")]


class Handle(Struct, frozen=True):
    service: Service
    handle: Account


class _GroupFile(Struct):
    format: int
    handles: dict[str, Handle]  # by each person's key


def _visible(text: str) -> str:
    """Drops the invisible marks and spare spaces that come with a pasted number."""
    letters = " ".join(text.split())
    return "".join(one for one in letters if unicodedata.category(one)[0] != "C").strip()


def _tidied(handle: Handle) -> Handle:
    return Handle(_visible(handle.service), _visible(handle.handle))


def _shown(handle: Handle) -> Message:
    return joined([part for part in (handle.service, handle.handle) if part])


def _file_name(group: str) -> str:
    """A group's id may come from a stranger's link, so only its hash names a file."""
    return hashlib.sha256(group.encode()).hexdigest()[:24]


class Handles:
    def __init__(self, context: ServiceContext) -> None:
        self._files = context.files
        self._tables = context.part(TableRegistry)
        self._notes = context.part(NightNotes)
        self._lock = threading.Lock()

    def _read(self, name: str) -> dict[str, Handle]:
        try:
            data = self._files.read(f"{FOLDER}/{name}.json") or b""
            return msgspec.json.decode(data, type=_GroupFile).handles
        except (msgspec.DecodeError, UnicodeError):  # no file, or a damaged one: play goes on
            return {}

    def _update(self, name: str, changes: Mapping[str, Handle | None]) -> None:
        with self._lock:
            kept = {key: one for key, one in {**self._read(name), **changes}.items() if one}
            data = msgspec.json.encode(_GroupFile(FORMAT, kept))
            self._files.write(f"{FOLDER}/{name}.json", data)

    def _group(self, token: str) -> str:
        """A copy to read may be a stranger's, so it has no part in its group's handles."""
        title = self._tables.index.titles.get(token)
        if title is None or self._notes.of(token).copy == "read_only":
            return token
        return group_of(token, title)

    def _of_people(self, group: str, night: Night) -> dict[int, Handle]:
        kept, one_key = self._read(_file_name(group)), joined_keys(night.state.same_people)
        of_joined = {one_key(key): handle for key, handle in kept.items()}
        found = {
            person: kept.get(night.key(person)) or of_joined.get(one_key(night.key(person)))
            for person in night.people
        }
        return {person: handle for person, handle in found.items() if handle}

    def of_night(self, token: str) -> dict[int, Handle]:
        night = self._tables.get(token)
        return self._of_people(self._group(token), night)

    def set(self, token: str, player: int, handle: Handle) -> None:
        """Keeps a player's handle for every night of their group. An empty one forgets it."""
        night, handle = self._tables.get(token), _tidied(handle)
        if player not in night.people:
            raise InputError(say("handles.no_player", "That player is not in this night."))
        one_key, name = joined_keys(night.state.same_people), _file_name(self._group(token))
        theirs = [key for key in self._read(name) if one_key(key) == one_key(night.key(player))]
        changes: dict[str, Handle | None] = dict.fromkeys(theirs)
        self._update(name, changes | {night.key(player): handle if handle.handle else None})

    def to_take(
        self, group: str, night: Night, sent: Mapping[int, Handle], answers: Collection[str]
    ) -> dict[str, Handle]:
        """Returns a link's handles to keep, by key. Raises QuestionError for a changed one."""
        kept, taken = self._of_people(group, night), {}
        for person, handle in sent.items():
            handle = _tidied(handle)
            if person not in night.people or not handle.handle or kept.get(person) == handle:
                continue
            if person not in kept or _accepts(night, person, kept[person], handle, answers):
                taken[night.key(person)] = handle
        return taken

    def keep(self, token: str, handles: Mapping[str, Handle]) -> None:
        if handles:
            self._update(_file_name(self._group(token)), handles)

    def for_backup(self) -> dict[str, dict[str, Handle]]:
        paths = self._files.names(FOLDER)
        names = [path.removeprefix(f"{FOLDER}/").removesuffix(".json") for path in paths]
        return {
            name: kept for name in sorted(names) if len(name) == 24 and (kept := self._read(name))
        }

    def restore(self, groups: Mapping[str, Mapping[str, Handle]]) -> list[Message]:
        """Adds a backup's handles. One that differs from the one here is named, and not taken."""
        says = []
        for name, handles in groups.items():
            kept = self._read(name)
            if new := {key: handle for key, handle in handles.items() if key not in kept}:
                self._update(name, new)
            says += [
                say(
                    "handles.differs",
                    "The backup pays somebody at {theirs}. Here it stays {ours}.",
                    theirs=_shown(handle),
                    ours=_shown(kept[key]),
                )
                for key, handle in handles.items()
                if key in kept and kept[key] != handle
            ]
        return says


def _accepts(night: Night, person: int, old: Handle, new: Handle, answers: Collection[str]) -> bool:
    text = say(
        "handles.changed",
        "This link pays {name} at {new}, but here it is {old}. Check with {name} first.",
        name=night.name(person),
        new=_shown(new),
        old=_shown(old),
    )
    keep, take = f"handle_stays:{person}", f"handle_changes:{person}"
    choices = (
        Choice(say("handles.keep", "Keep {old}", old=_shown(old)), keep),
        Choice(say("handles.take", "Change to {new}", new=_shown(new)), take),
    )
    return Answers(answers).choose(Question(text, None, choices)) == take


def handles_of(context: ServiceContext, token: str) -> dict[int, Handle]:
    """Returns the handles of a night's players, by their numbers in it."""
    return context.part(Handles).of_night(token)
