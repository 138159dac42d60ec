"""One file that holds every night, house rule and tile set. Opening it only ever adds."""

from collections import Counter
from typing import Annotated, Any, Literal

import msgspec

from companion.errors import InputError, TooLargeError
from companion.fields import decode
from companion.ledger.night_file import NewerFormatError, open_night, without_card
from companion.messages import Message, say
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.house import saved_rules
from companion.service.named_files import NamedFileStore
from companion.service.rpc import Download, Request, endpoint
from companion.service.tables.registry import TableRegistry, now

FORMAT = 1
KIND = "mahjong-table-companion backup"
LARGEST_FILE = 100_000_000

Token = Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{24}\Z")]
Row = Annotated[str, msgspec.Meta(pattern=r"\A[^\r\n]+\Z")]
Outcome = Literal["added", "extended", "beside", "known"]


class _Label(msgspec.Struct):
    kind: str
    format: int


class _Night(msgspec.Struct):
    token: Token
    lines: Annotated[list[Row], msgspec.Meta(min_length=1)]
    put_away: bool = False


class _Shelved(msgspec.Struct):
    """Files as they are stored, the newest first."""

    in_use: list[bytes] = []
    put_away: list[bytes] = []


class _Backup(_Label):
    at: str
    nights: list[_Night]  # the oldest first
    house_rules: _Shelved
    tile_sets: _Shelved
    choices: dict[str, Any] = {}


class MakeBackup(Request, frozen=True):
    choices: dict[str, Any] = {}  # what the page remembers; it comes back as it went in


class Restored(msgspec.Struct):
    says: list[Message]
    choices: dict[str, Any]


def _shelved(context: ServiceContext, folder: str) -> _Shelved:
    def files_in(place: str) -> list[bytes]:
        return [data for path in context.files.names(place) if (data := context.files.read(path))]

    return _Shelved(files_in(folder), files_in(f"{folder}/put-away"))


def _lines_of(context: ServiceContext, token: str) -> list[str]:
    """A night that this version cannot read is still backed up as it is."""
    lines = context.nights.lines(token)
    try:
        return without_card(lines) if lines else []
    except InputError:
        return lines


@endpoint("backup.make", host_only=True)
def make(context: ServiceContext, request: MakeBackup) -> Download:
    put_away = context.part(ClubSettings).put_away()
    nights = [
        _Night(token, _lines_of(context, token), token in put_away)
        for token in reversed(context.nights.first_lines())
    ]
    rules, tile_sets = _shelved(context, saved_rules.FOLDER), _shelved(context, "tile-sets")
    backup = _Backup(KIND, FORMAT, now(), nights, rules, tile_sets, request.choices)
    text = msgspec.json.encode(backup).decode()
    return Download(f"mahjong-backup-{backup.at[:10]}.json", "application/json", text)


def _newer() -> InputError:
    return InputError(
        say("backup.newer", "This backup is from a newer companion. Please upgrade to open it.")
    )


def _read(data: bytes) -> _Backup:
    if len(data) > LARGEST_FILE:
        most = LARGEST_FILE // 10**6
        raise TooLargeError(say("backup.too_large", "A backup holds {most} MB at most.", most=most))
    text = decode(data)
    if KIND not in text:
        raise InputError(
            say(
                "backup.not_a_backup",
                'This file is not a backup. For a single night, use "Open a night file".',
            )
        )
    try:
        if msgspec.json.decode(text, type=_Label).format > FORMAT:
            raise _newer()
        return msgspec.json.decode(text, type=_Backup)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(
            say("backup.damaged", "This backup is damaged or was cut short: {cause}", cause=error)
        ) from None


def _readable_nights(backup: _Backup) -> tuple[list[_Night], list[Message]]:
    """All are checked before anything is stored. One damaged night does not cost the others."""
    nights, left_out = [], []
    for number, night in enumerate(backup.nights, 1):
        try:
            open_night(night.lines)
        except NewerFormatError:
            raise _newer() from None
        except InputError as error:
            left_out.append(
                say(
                    "backup.night_left_out",
                    "Night {number} of the backup is damaged, and was left out. {cause}",
                    number=number,
                    cause=error.message,
                )
            )
        else:
            nights.append(night)
    return nights, left_out


def _starts_with(lines: list[str], start: list[str]) -> bool:
    return lines[: len(start)] == start


def _take_night(
    context: ServiceContext, night: _Night, here_before: dict[str, list[str]]
) -> Outcome:
    # A night that came by itself, as a night file, is here under another token.
    if any(_starts_with(lines, night.lines) for lines in here_before.values()):
        return "known"
    tables = context.part(TableRegistry)
    with tables.starting, tables.lock(night.token):
        ours = _lines_of(context, night.token)
        if ours and _starts_with(night.lines, ours):
            tables.extend(night.token, night.lines[len(ours) :])
            return "extended"
        token = tables.store(night.lines, None if ours else night.token)
    if night.put_away:
        context.part(ClubSettings).set_put_away([token], True)
    return "beside" if ours else "added"


def _take_nights(context: ServiceContext, nights: list[_Night]) -> list[Message]:
    here_before = {token: _lines_of(context, token) for token in context.nights.first_lines()}
    counts = Counter(_take_night(context, night, here_before) for night in nights)
    words: dict[Outcome, Message] = {
        "added": say("backup.added", "Nights added: {count}.", count=counts["added"]),
        "extended": say(
            "backup.extended", "Nights brought up to date: {count}.", count=counts["extended"]
        ),
        "beside": say(
            "backup.beside",
            "Nights that went on differently here: {count}. Both copies are kept.",
            count=counts["beside"],
        ),
        "known": say(
            "backup.known", "Nights that were here already: {count}.", count=counts["known"]
        ),
    }
    return [words[outcome] for outcome in words if counts[outcome]]


def _take_files(store: NamedFileStore, shelved: _Shelved) -> list[Message]:
    says = []
    for data, in_use in [
        *((data, False) for data in reversed(shelved.put_away)),
        *((data, True) for data in reversed(shelved.in_use)),
    ]:
        try:
            name, taken = store.take_in(data, in_use)
        except InputError as error:
            says.append(
                say("backup.file_left_out", "A file was left out. {cause}", cause=error.message)
            )
            continue
        if taken == "saved":
            says.append(say("backup.file_added", "Added: {name}.", name=name))
        elif taken == "put away" and in_use:
            says.append(
                say(
                    "backup.file_differs",
                    '{name} is different here, and stays so. The backup\'s is under "Bring back".',
                    name=name,
                )
            )
    return says


@endpoint("backup.restore", host_only=True)
def restore(context: ServiceContext, request: Request, attachment: bytes) -> Restored:
    from companion.service.tile_sets.endpoints import (
        sets_of,  # it needs numpy, and making a backup must not
    )

    backup = _read(attachment)
    nights, left_out = _readable_nights(backup)
    says = [
        *_take_nights(context, nights),
        *_take_files(saved_rules.store_of(context), backup.house_rules),
        *_take_files(context.part(sets_of).store, backup.tile_sets),
        *left_out,
    ]
    nothing = say("backup.nothing_new", "It holds nothing that was not here.")
    return Restored(says or [nothing], backup.choices)
