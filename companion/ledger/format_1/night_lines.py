"""Reads the format 1 lines of a night file: those that it starts with, and any typed on later."""

from collections.abc import Sequence

from companion.fields import Fields, Json, load_json
from companion.ledger.format_1.requests import read_drafts
from companion.ledger.format_1.upgrade import upgraded
from companion.ledger.model.night import Night, blamed_on
from companion.ledger.playback.timeline import begin, extended, frozen
from companion.ledger.posting.confirmations import DefaultAnswers
from companion.ledger.posting.drafts import Author
from companion.ledger.posting.past import Present
from companion.ledger.posting.post_entries import post


def read_line(text: str, number: int) -> Json | None:
    """Returns a line's object if it is in format 1, where "event" is only a word, or else None."""
    with blamed_on(number):
        source: Json = load_json(text)
    if isinstance(source, dict) and isinstance(source.get("event"), dict):
        return None
    return source if source is not None else {}


def has_lines(texts: Sequence[str]) -> bool:
    """Whether any of these lines is in format 1."""
    return any(read_line(text, 0) is not None for text in texts if '"event": {' not in text)


def open_start(first: Fields, texts: Sequence[str], to_play_on: bool) -> tuple[Night, bool]:
    """Replays a night up to its first line in a later format. Says if it held all its amounts."""
    sources = []
    for number, text in enumerate(texts[1:], 2):
        source = read_line(text, number)
        if source is None:
            break
        sources.append(source)
    header, lines = upgraded(first, sources)
    night = extended(begin(header), lines)
    complete = not any(entry.priced_afresh for entry in night.timeline)
    if to_play_on or night.revision < len(texts):
        # Later lines can change the facts that priced these, so the facts are written in.
        header, lines = frozen(night)
        night = extended(begin(header), lines)
    return night, complete


def with_line(night: Night, source: Json) -> Night:
    """Returns the night with a format 1 line added, as a person or a program may add to any."""
    with blamed_on(night.revision + 1):
        drafts = read_drafts([source], night, night.state)
        author = Author(night.revision, night.state.hand_number, source="file")
        return post(night, drafts, author, Present(night), DefaultAnswers())
