"""Tells what kind of file somebody opened, and names the ones that cannot be taken in."""

import re
from typing import Literal

import msgspec

from companion.errors import InputError
from companion.fields import decode, lines_of
from companion.ledger.night_file import read_night, refuse_newer
from companion.messages import Message, say

FileKind = Literal["night", "backup", "rules"]

BACKUP_START = b'{"kind":"mahjong-table-companion backup"'
_BACKUP = re.compile(r'"kind"\s*:\s*"mahjong-table-companion\s+backup"')
_WHAT_OPENS = say("files.what_opens", "Open takes a night, a backup or house rules.")
_PICTURE = re.compile(rb"\xff\xd8\xff|\x89PNG|GIF8|RIFF....WEBP|....ftyp", re.DOTALL)
_DOCUMENT = re.compile(rb"PK\x03\x04|%PDF|\xd0\xcf\x11\xe0|\{\\rtf")
_OUR_CSV = re.compile(r'"?line"?[,;\t]"?time"?[,;\t]', re.IGNORECASE)
_SETTING = re.compile(r"^\s*(\[+[\w -]+\]+|[\w .-]+=.*)\s*(#.*)?$", re.MULTILINE)


def _not_ours(what: Message) -> InputError:
    return InputError(say("files.not_ours", "{what} {opens}", what=what, opens=_WHAT_OPENS))


def _text_of(data: bytes) -> str:
    if _PICTURE.match(data):
        raise _not_ours(say("files.picture", "This is a photo or a video."))
    if _DOCUMENT.match(data):
        raise _not_ours(say("files.document", "This is a document, a spreadsheet or an archive."))
    try:
        return decode(data)
    except InputError:
        if data.lstrip()[:1] != b"{" and not _SETTING.search(data[:2000].decode("latin-1")):
            raise _not_ours(
                say("files.unknown", "This file is not one of the companion's.")
            ) from None
        raise InputError(
            say(
                "files.letters_changed",
                "Some letters in this file cannot be read: it was cut short, or saved again by "
                "another program. Ask for the file as it was first saved.",
            )
        ) from None


def _is_a_table(text: str) -> bool:
    rows = [row for row in lines_of(text[:5000]) if row.strip()][:2]
    if _OUR_CSV.match(text):
        return True
    return len(rows) == 2 and any(all(mark in row for row in rows) for mark in ",;\t")


def kind_of(data: bytes) -> FileKind:
    """Returns which of the companion's files this is. Raises InputError if it is none of them."""
    if data.startswith(BACKUP_START):  # which spares a phone decoding up to 100 MB
        return "backup"
    text = _text_of(data).strip()
    if not text:
        raise InputError(say("files.empty", "This file is empty."))
    if text.startswith("{"):
        return "backup" if _BACKUP.search(text) else "night"
    if not _OUR_CSV.match(text) and _SETTING.search(text) and '"players"' not in text:
        return "rules"
    if '"players"' in text:
        return "night"
    if _is_a_table(text):
        raise _not_ours(say("files.csv", "This is a spreadsheet (CSV), which is only for reading."))
    raise _not_ours(say("files.unknown", "This file is not one of the companion's."))


def _is_whole(text: str) -> bool:
    try:
        msgspec.json.decode(text, type=msgspec.Raw)
    except (msgspec.DecodeError, RecursionError):
        return False
    return True


def _broken_lines(text: str) -> Message | None:
    """Says what happened to a night file whose lines are not all whole, or None if they are."""
    rows = [(number, row.strip()) for number, row in enumerate(lines_of(text), 1) if row.strip()]
    broken = [(number, row) for number, row in rows if not _is_whole(row)]
    if not broken:
        return None
    number, row = broken[0]
    if number == rows[-1][0] and row.count("{") > row.count("}"):
        return say(
            "files.cut_short",
            "This night was cut short, in line {line}. Ask for it again.",
            line=number,
        )
    is_split = row.count("{") != row.count("}") and len(broken) > 1
    if is_split or re.search(r"\}\s*\{", row):
        return say(
            "files.rewrapped",
            "The lines of this night were broken up or run together, as mail and some editors do. "
            "Ask for it as an attached file.",
        )
    return say(
        "files.line_unreadable",
        "Line {line} of this night cannot be read. If it was typed, check its quotes, commas "
        "and brackets.",
        line=number,
    )


def read_night_file(data: bytes) -> list[str]:
    """Returns the lines to store for a night file. Raises InputError with a player's words."""
    kind = kind_of(data)
    if kind != "night":
        what = {
            "backup": say("files.is_backup", "This is a backup, not a single night."),
            "rules": say("files.is_rules", "These are house rules, not a night."),
        }
        raise InputError(what[kind])
    text = decode(data)
    try:
        return read_night(text)[0]
    except InputError:
        refuse_newer(lines_of(text))
        if broken := _broken_lines(text):
            raise InputError(broken) from None
        if '"players"' not in text:
            raise _not_ours(
                say("files.unknown", "This file is not one of the companion's.")
            ) from None
        raise
