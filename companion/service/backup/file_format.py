"""The backup file: every night, house rule, tile set and payment handle, as one JSON object."""

from typing import Annotated, Any

import msgspec

from companion.errors import InputError, TooLargeError
from companion.fields import decode
from companion.ledger.night_file import NewerFormatError, refuse_newer
from companion.messages import say
from companion.service.groups.handles import FileName, Handle
from companion.service.nights.file_kinds import BACKUP_START, kind_of
from companion.service.nights.notes import NightNote
from companion.service.sharing.earlier_nights import NightResult

FORMAT = 2
KIND = "mahjong-table-companion backup"
LARGEST_FILE = 100_000_000

Token = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{24}\Z")]
Row = Annotated[str, msgspec.Meta(pattern=r"\A[^\r\n]+\Z")]


class _Label(msgspec.Struct):
    kind: str
    format: int


class BackedUpNight(msgspec.Struct):
    token: Token
    lines: Annotated[list[Row], msgspec.Meta(min_length=1)]
    put_away: bool = False
    note: NightNote = NightNote()


class BackedUpFiles(msgspec.Struct):
    """Files as they are stored, the newest first."""

    in_use: list[bytes] = []
    put_away: list[bytes] = []


class Backup(_Label):
    at: str
    nights: list[BackedUpNight]  # the oldest first
    house_rules: BackedUpFiles
    tile_sets: BackedUpFiles
    choices: dict[str, Any] = {}
    handles: dict[FileName, dict[str, Handle]] = {}
    earlier_nights: dict[FileName, list[NightResult]] = {}  # results that came in links


def _newer() -> InputError:
    return InputError(
        say("backup.newer", "This backup is from a newer companion. Please upgrade to open it.")
    )


def _require_a_backup(data: bytes) -> None:
    if not data.strip() or kind_of(data) != "backup":
        raise InputError(
            say("backup.not_a_backup", 'This file is not a backup. Use "Open" for it.')
        )


def read_backup(data: bytes) -> Backup:
    """Raises InputError for a file that is no backup, is damaged, or needs a newer release."""
    if len(data) > LARGEST_FILE:
        most = LARGEST_FILE // 10**6
        raise TooLargeError(say("backup.too_large", "A backup holds {most} MB at most.", most=most))
    _require_a_backup(data)
    text = data if data.startswith(BACKUP_START) else decode(data).encode()
    try:
        if msgspec.json.decode(text, type=_Label).format > FORMAT:
            raise _newer()
        backup = msgspec.json.decode(text, type=Backup)
        for night in backup.nights:
            refuse_newer(night.lines)
    except NewerFormatError:
        raise _newer() from None
    except (msgspec.DecodeError, RecursionError, UnicodeError):
        cause = say("backup.altered", "This backup was changed or re-wrapped after it was saved.")
        if text.count(b"{") > text.count(b"}") or not text.rstrip().endswith(b"}"):
            cause = say("backup.cut_short", "This backup was cut short.")
        raise InputError(say("backup.damaged", "{cause} Ask for it again.", cause=cause)) from None
    return backup
