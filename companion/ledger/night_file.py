"""The night file: one JSON object a line."""

import json

from companion.errors import InputError, TooLargeError
from companion.fields import Json, lines_of, load_json
from companion.ledger.events import MOST_ENTRIES, read_event, read_header
from companion.ledger.night import Night
from companion.ledger.playback import LineError, play
from companion.rules.house.reading import read_rules

LARGEST_FILE = 30_000_000


def _where(number: int, in_file: int) -> str:
    """Voids count lines that are not blank; an editor counts them all."""
    return f"Line {in_file}" + (f" (entry {number})" if number != in_file else "")


def read_night(text: str) -> tuple[list[Json], Night]:
    if len(text) > LARGEST_FILE:
        raise TooLargeError(f"A night file holds {LARGEST_FILE // 10**6} MB at most.")
    rows = [(place, row.strip()) for place, row in enumerate(lines_of(text), 1) if row.strip()]
    if not rows:
        raise InputError("The night file is empty.")
    if len(rows) > MOST_ENTRIES:
        raise TooLargeError(f"A night holds {MOST_ENTRIES} entries at most.")
    lines: list[Json] = []
    currency = ""
    for place, row in rows:
        try:
            source = load_json(row)
            lines.append(read_event(source, currency) if lines else read_header(source))
            currency = currency or read_rules(lines[0]["rules"]).currency
        except InputError as error:
            raise InputError(f"{_where(len(lines) + 1, place)}: {error}") from None
    try:
        return lines, play(lines)
    except LineError as error:
        raise InputError(f"{_where(error.line, rows[error.line - 1][0])}: {error.cause}") from None


def write_night(lines: list[Json]) -> str:
    text = "".join(json.dumps(line, ensure_ascii=False) + "\n" for line in lines)
    return text.encode(errors="backslashreplace").decode()  # half an emoji stays a JSON escape


def replay(text: str) -> Json:
    """The balances, pot and markers that a night file comes to."""
    return read_night(text)[1].totals()
