"""A folder of files that people name, such as house rules or tile sets.

A file is known by the name inside it, so one that was copied in under any file name works. What is
forgotten or replaced is put away, not erased, and can be brought back.
"""

import hashlib
import logging
import re
import secrets
import threading
import time
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Literal

import msgspec

from companion.errors import InputError, NotFoundError, TooLargeError
from companion.messages import say
from companion.service.ports import Files

MOST_SAVED = 100
MOST_PUT_AWAY = 100  # beyond this, the oldest is erased
Why = Literal["forgotten", "replaced"]
Taken = Literal["saved", "put away", "known"]
_PUT_AWAY_ID = re.compile(r"(?P<seconds>[0-9]{1,10})-(?P<why>forgotten|replaced)-[0-9a-f]+")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class NamedFile:
    name: str
    path: str
    data: bytes


class PutAway(msgspec.Struct):
    """A file that can be brought back."""

    id: str
    name: str
    why: Why
    at: str  # ISO 8601


def _comparable(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()


class NamedFileStore:
    """Saves, lists and forgets files by name. Any name is safe, and its case does not matter.

    `name_in` gives the name that a file holds, and raises InputError if it cannot be read.
    """

    def __init__(
        self, files: Files, folder: str, suffix: str, name_in: Callable[[bytes], str]
    ) -> None:
        self._files = files
        self._folder = folder
        self._put_away_folder = f"{folder}/put-away"
        self._suffix = suffix
        self._name_in = name_in
        self._lock = threading.RLock()

    def listed(self) -> list[NamedFile]:
        """Returns one file for each name, the newest first. An unreadable file is left out."""
        by_name: dict[str, NamedFile] = {}
        with self._lock:
            for file in self._readable(self._folder):
                key = _comparable(file.name)
                if key not in by_name or file.path == self._own_path(file.name):
                    by_name[key] = file
        return list(by_name.values())

    def read(self, name: str) -> bytes | None:
        """Returns the file of this name, or None. A damaged one too, for its reader to explain."""
        with self._lock:
            own = self._load(self._own_path(name))
            if own and _comparable(own.name) == _comparable(name):
                return own.data
            copies = self._copies_of(name)
        return copies[0].data if copies else None

    def save(self, name: str, data: bytes, keep_earlier: bool = True) -> None:
        """Writes the file, putting away the one that it replaces.

        `keep_earlier=False` is for a small change to a file, which replaces nobody's work.
        """
        with self._lock:
            earlier = self._copies_of(name)
            if not earlier and len(self._paths(self._folder)) >= MOST_SAVED:
                raise TooLargeError(
                    say(
                        "files.full", "{most} are saved already. Forget one first.", most=MOST_SAVED
                    )
                )
            for file in earlier if keep_earlier else earlier[1:]:
                if file.data != data:
                    self._keep_a_copy(file, "replaced")
            path = self._own_path(name)
            self._make_room(path, name)
            self._files.write(path, data)
            for file in earlier:
                if file.path != path:
                    self._files.remove(file.path)

    def take_in(self, data: bytes, in_use: bool) -> tuple[str, Taken]:
        """Adds a file from a backup. If its name is in use, it is put away and displaces none."""
        name = self._name_in(data)
        with self._lock:
            here = self._copies_of(name)
            if in_use and not here:
                self.save(name, data)
                return name, "saved"
            if any(file.data == data for file in here + self._readable(self._put_away_folder)):
                return name, "known"
            self._keep_a_copy(NamedFile(name, "", data), "replaced")
        return name, "put away"

    def forget(self, name: str) -> None:
        with self._lock:
            for file in self._copies_of(name):
                self._keep_a_copy(file, "forgotten")
                self._files.remove(file.path)

    def put_away(self) -> list[PutAway]:
        """Lists what was forgotten or replaced, the latest first."""
        found = []
        for file in self._readable(self._put_away_folder):
            stem = file.path.rpartition("/")[2].removesuffix(self._suffix)
            if parts := _PUT_AWAY_ID.fullmatch(stem):
                why: Why = "forgotten" if parts["why"] == "forgotten" else "replaced"
                at = datetime.fromtimestamp(int(parts["seconds"]), UTC).isoformat()
                found.append(PutAway(stem, file.name, why, at))
        return found

    def bring_back(self, id: str) -> str:
        """Restores a put-away file and returns its name. What has that name now is put away."""
        with self._lock:
            file = None
            if _PUT_AWAY_ID.fullmatch(id):
                file = self._load(f"{self._put_away_folder}/{id}{self._suffix}")
            if file is None:
                raise NotFoundError(
                    say("files.not_put_away", "That is no longer among the things put away.")
                )
            self.save(file.name, file.data)
            self._files.remove(file.path)
        return file.name

    def _own_path(self, name: str) -> str:
        """Where a file of this name is written."""
        readable = "-".join(re.findall("[a-z0-9]+", name.casefold()))[:30]
        digest = hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()[:10]
        return f"{self._folder}/" + f"{readable}-{digest}{self._suffix}".lstrip("-")

    def _paths(self, folder: str) -> list[str]:
        return [path for path in self._files.names(folder) if path.lower().endswith(self._suffix)]

    def _load(self, path: str) -> NamedFile | None:
        data = self._files.read(path)
        if data is None:
            return None
        try:
            return NamedFile(self._name_in(data), path, data)
        except InputError as error:
            log.warning("%s is left out. %s", path, error)
            return None

    def _readable(self, folder: str) -> list[NamedFile]:
        return [file for path in self._paths(folder) if (file := self._load(path))]

    def _copies_of(self, name: str) -> list[NamedFile]:
        """Every file that has this name, the one in use first."""
        own_path = self._own_path(name)
        readable = self._readable(self._folder)
        copies = [file for file in readable if _comparable(file.name) == _comparable(name)]
        copies.sort(key=lambda file: file.path != self._own_path(file.name))
        if own_path not in {file.path for file in readable}:
            damaged = self._files.read(own_path)
            if damaged is not None:
                copies.append(NamedFile(name, own_path, damaged))
        return copies

    def _make_room(self, path: str, name: str) -> None:
        """Moves aside the file at `path` if somebody has edited another name into it."""
        other = self._load(path)
        if other and _comparable(other.name) != _comparable(name):
            stem = self._own_path(other.name).removesuffix(self._suffix)
            self._files.write(f"{stem}-{secrets.token_hex(2)}{self._suffix}", other.data)

    def _keep_a_copy(self, file: NamedFile, why: Why) -> None:
        stem = f"{int(time.time())}-{why}-{secrets.token_hex(4)}"
        self._files.write(f"{self._put_away_folder}/{stem}{self._suffix}", file.data)
        for path in self._paths(self._put_away_folder)[MOST_PUT_AWAY:]:
            self._files.remove(path)
