"""Reads and writes the night file: one JSON object a line. A store keeps the same lines."""

from collections.abc import Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from companion.errors import InputError, TooLargeError
from companion.fields import Fields, Json, lines_of, load_json
from companion.ledger.format_1 import night_lines as format_1
from companion.ledger.model.events import MOST_ENTRIES
from companion.ledger.model.night import LineError, Night, blamed_on
from companion.ledger.model.records import FORMAT, Header, Line
from companion.ledger.playback.timeline import begin, extended, frozen
from companion.messages import say
from companion.tiles import Tile

LARGEST_FILE = 30_000_000
Stored = TypeVar("Stored", Header, Line)


class NewerFormatError(InputError):
    pass


def _read_tile(kind: type, value: object) -> Tile:
    return Tile(str(value))


_HEADER = msgspec.json.Decoder(Header, strict=False, dec_hook=_read_tile)
_LINE = msgspec.json.Decoder(Line, strict=False, dec_hook=_read_tile)
_ENCODER = msgspec.json.Encoder(enc_hook=str)


def as_text(record: Header | Line) -> str:
    return msgspec.json.format(_ENCODER.encode(record), indent=0).decode()


def _decoded(decoder: msgspec.json.Decoder[Stored], text: str, number: int) -> Stored:
    try:
        return decoder.decode(text)
    except (msgspec.DecodeError, RecursionError, UnicodeError) as error:
        cause = say("ledger.unreadable", "This line cannot be read: {cause}", cause=error)
        raise LineError(number, cause) from None


def _first_line(text: str) -> tuple[int, Fields]:
    with blamed_on(1):
        fields = Fields(load_json(text), say("ledger.first_line", "The first line"))
        if not fields.has("players"):
            example = '{"format": 1, "rules": "handbook", "players": […]}'
            raise InputError(
                say("ledger.no_header", "A night starts like {example}.", example=example)
            )
        version = fields.whole("format", 1, 9999)
    if version > FORMAT:
        raise _newer()
    return version, fields


class _Versioned(msgspec.Struct):
    format: int = 0


def _newer() -> NewerFormatError:
    return NewerFormatError(
        say("ledger.newer", "This night is from a newer companion. Please upgrade to open it.")
    )


def refuse_newer(texts: Sequence[str]) -> None:
    """Raises NewerFormatError if a later release began this night, or played on in it."""
    for text in texts:
        if '"format"' in text:
            with suppress(msgspec.DecodeError, RecursionError, UnicodeError):
                if msgspec.json.decode(text, type=_Versioned).format > FORMAT:
                    raise _newer()


def _with_rest(night: Night, texts: Sequence[str]) -> Night:
    waiting: list[Line] = []
    for number, text in enumerate(texts, night.revision + 1):
        try:
            waiting.append(_decoded(_LINE, text, number))
        except LineError:
            source = format_1.read_line(text, number)
            if source is None:
                raise
            night, waiting = format_1.with_line(extended(night, waiting), source), []
    return extended(night, waiting)


def _opened(texts: Sequence[str], to_play_on: bool) -> tuple[Night, bool]:
    """Returns the night, and whether its lines held every amount already."""
    if not texts:
        raise LineError(1, say("ledger.empty", "The night file is empty."))
    refuse_newer(texts)
    version, first = _first_line(texts[0])
    if version == 1:
        night, complete = format_1.open_start(first, texts, to_play_on)
    else:
        night, complete = begin(_decoded(_HEADER, texts[0], 1)), True
    rest = texts[night.revision :]
    night = _with_rest(night, rest)
    complete &= not any(entry.priced_afresh for entry in night.timeline)
    if to_play_on:
        complete &= not format_1.has_lines(rest)
    return night, complete


def open_night(texts: Sequence[str]) -> Night:
    """Replays lines as they are stored. Raises LineError or NewerFormatError."""
    return _opened(texts, to_play_on=True)[0]


def open_to_read(texts: Sequence[str]) -> Night:
    """Like `open_night`, and quicker for format 1, but nothing may be posted to the result."""
    return _opened(texts, to_play_on=False)[0]


def frozen_texts(night: Night) -> list[str]:
    header, lines = frozen(night)
    return [as_text(header), *map(as_text, lines)]


def with_group(texts: Sequence[str], group: str) -> list[str]:
    """Returns the lines of a night, in format 2 or later, under another group id."""
    return [as_text(replace(_decoded(_HEADER, texts[0], 1), group=group)), *texts[1:]]


def without_card(texts: Sequence[str]) -> list[str]:
    """Returns the lines without the club card's secret, which stays with its host."""
    if '"card"' not in texts[0] or _first_line(texts[0])[0] == 1:
        return list(texts)
    return [as_text(replace(_decoded(_HEADER, texts[0], 1), card="")), *texts[1:]]


def read_night(text: str) -> tuple[list[str], Night]:
    """Returns the lines to store for a file, and its night. Missing amounts are written in."""
    if len(text) > LARGEST_FILE:
        raise TooLargeError(
            say(
                "ledger.file_too_large",
                "A night file holds {most} MB at most.",
                most=LARGEST_FILE // 10**6,
            )
        )
    rows = [(place, row.strip()) for place, row in enumerate(lines_of(text), 1) if row.strip()]
    if not rows:
        raise InputError(say("ledger.empty", "The night file is empty."))
    if len(rows) > MOST_ENTRIES:
        raise TooLargeError(
            say("ledger.too_many_lines", "A night holds {most} entries at most.", most=MOST_ENTRIES)
        )
    texts = [row for _, row in rows]
    try:
        night, complete = _opened(texts, to_play_on=True)
    except LineError as error:
        in_file = rows[min(error.line, len(rows)) - 1][0]
        if in_file == error.line:
            raise
        # Voids count the lines that are not blank; an editor counts them all.
        raise InputError(
            say(
                "ledger.in_entry",
                "Line {line} (entry {entry}): {cause}",
                line=in_file,
                entry=error.line,
                cause=error.cause,
            )
        ) from None
    return without_card(texts if complete else frozen_texts(night)), night


def write_night(texts: Sequence[str]) -> str:
    return "".join(f"{text}\n" for text in without_card(texts))


def totals(night: Night) -> Json:
    state = night.state
    return {
        "balances": [state.balances.get(person, 0) for person in night.people],
        "pot": state.pot,
        "markers": [
            0 if person is None else state.markers.get(person, 0) for person in state.seats
        ],
    }


def replay(text: str) -> Json:
    """Returns the balances, pot and markers that a night file comes to."""
    return totals(read_night(text)[1])
