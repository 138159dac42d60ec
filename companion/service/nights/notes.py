"""Stores what this host alone knows about a night, in a small file beside it."""

import threading
from typing import Literal

import msgspec
from msgspec.structs import replace

from companion.service.context import ServiceContext

FORMAT = 1
FOLDER = "night-notes"
# Why a stored night is not the copy that counts. "other" went on differently and awaits a choice,
# "replaced" lost one, and "read_only" was opened by somebody without the table's link.
CopyKind = Literal["other", "replaced", "read_only"]


class NightNote(msgspec.Struct, frozen=True, omit_defaults=True):
    copy: CopyKind | None = None
    copy_of: str = ""  # the token of the copy that counted then
    sent: bool = False  # somebody else may have taken over the score
    withdrawn: tuple[str, ...] = ()  # ids of requests that are to be ignored if they arrive


_NO_NOTE = NightNote()


class _NoteFile(msgspec.Struct):
    format: int
    note: NightNote


class NightNotes:
    def __init__(self, context: ServiceContext) -> None:
        self._files = context.files
        self._lock = threading.Lock()
        self.changes = 0  # for caches that depend on the notes
        self._notes: dict[str, NightNote] = {}
        for path in self._files.names(FOLDER):
            try:
                stored = msgspec.json.decode(self._files.read(path) or b"", type=_NoteFile)
            except (msgspec.DecodeError, UnicodeError):  # the night opens without it
                continue
            self._notes[path.removeprefix(f"{FOLDER}/").removesuffix(".json")] = stored.note

    def of(self, token: str) -> NightNote:
        return self._notes.get(token, _NO_NOTE)

    def change(self, token: str, **changes: object) -> None:
        with self._lock:
            note = replace(self.of(token), **changes)
            if note != self.of(token):
                data = msgspec.json.encode(_NoteFile(FORMAT, note))
                self._files.write(f"{FOLDER}/{token}.json", data)
                self._notes[token] = note
                self.changes += 1

    def mark_sent(self, token: str, sent: bool = True) -> None:
        """Notes that a night was sent away, so that Play again asks if anyone has played since."""
        self.change(token, sent=sent)
