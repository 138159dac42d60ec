"""Splits a night into its requests, each with a key that is the same in every copy.

Line numbers differ once two copies have been merged, and a link drops request ids. So a key is a
hash of the request's time, author and first event, and of the key before it. A request that was
taken from another copy stores the key that it had there.
"""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import msgspec
from msgspec.structs import replace

from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night

KEY_LENGTH = 8
NOT_PLAY = "+"  # stored as the key of a request that the ledger made itself
_ENCODER = msgspec.json.Encoder(enc_hook=str, order="sorted")


@dataclass(frozen=True)
class PostedRequest:
    key: str
    entries: list[Entry]

    @property
    def main_entry(self) -> Entry:
        """The entry that describes the request: a win, say, rather than the kong sent with it."""
        endings = [one for one in self.entries if isinstance(one.line.event, events.Ending)]
        return (endings or self.entries)[0]

    @property
    def is_play(self) -> bool:
        """Whether the request is play, as opposed to bookkeeping.

        Bookkeeping only ends the night, links it to another, or notes damage.
        """
        if self.entries[0].line.key == NOT_PLAY:
            return False
        return not all(_is_bookkeeping(entry.line.event) for entry in self.entries)


def _is_bookkeeping(event: events.AnyEvent) -> bool:
    if isinstance(event, events.Note):
        return event.restored
    return isinstance(event, events.Linking | events.End)


def short_hash(*parts: object) -> str:
    return hashlib.sha256(_ENCODER.encode(parts)).hexdigest()[:KEY_LENGTH]


def _key(previous: str, entry: Entry) -> str:
    line, event = entry.line, entry.line.event
    if len(line.key) == KEY_LENGTH:
        return line.key
    if isinstance(event, events.Paid | events.CashOut):  # a typed line leaves them to be worked out
        event = replace(event, transfers=None)
    return short_hash(previous, line.at, line.by, event)


def requests_of(night: Night) -> list[PostedRequest]:
    """Returns a night's requests in the order in which they were stored."""
    requests: list[PostedRequest] = []
    for entry in night.entries[1:]:
        last = requests[-1] if requests else None
        if last and entry.line.id and entry.line.id == last.entries[-1].line.id:
            last.entries.append(entry)
        else:
            requests.append(PostedRequest(_key(last.key if last else "", entry), [entry]))
    return requests


def contents_of(requests: Iterable[PostedRequest]) -> list[str]:
    """Returns a hash of each request that, unlike its key, does not depend on those before it."""
    return [_key("", request.entries[0]) for request in requests]


def keys_in(text: str) -> list[str]:
    """Splits keys that are stored run together."""
    return [text[start : start + KEY_LENGTH] for start in range(0, len(text), KEY_LENGTH)]


def known_keys(requests: Iterable[PostedRequest]) -> set[str]:
    """Returns the keys of these requests, and of those that a person chose to leave out."""
    keys = set()
    for request in requests:
        keys.add(request.key)
        event = request.entries[0].line.event
        if isinstance(event, events.Merged):
            keys.update(keys_in(event.left_out))
    return keys
