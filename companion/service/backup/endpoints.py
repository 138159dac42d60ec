"""Endpoints that make and restore a backup."""

from typing import Any

import msgspec

from companion.errors import InputError
from companion.ledger.night_file import without_card
from companion.service.backup.file_format import (
    FORMAT,
    KIND,
    BackedUpFiles,
    BackedUpNight,
    Backup,
    read_backup,
)
from companion.service.backup.restoring import Progress, Restore, RestoreReport, Restores
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.groups.handles import Handles
from companion.service.house import saved_rules
from companion.service.nights.notes import NightNotes
from companion.service.rpc import Download, Request, endpoint
from companion.service.sharing.earlier_nights import EarlierNights
from companion.service.tables.registry import now


class MakeBackup(Request, frozen=True):
    choices: dict[str, Any] = {}  # what the page remembers; it comes back as it went in


class Step(Request, frozen=True):
    job: str


def _files_in(context: ServiceContext, folder: str) -> BackedUpFiles:
    def files_in(place: str) -> list[bytes]:
        return [data for path in context.files.names(place) if (data := context.files.read(path))]

    return BackedUpFiles(files_in(folder), files_in(f"{folder}/put-away"))


def _lines_of(context: ServiceContext, token: str) -> list[str]:
    """Returns a night's lines to back up. One that this version cannot read goes as it is."""
    lines = context.nights.lines(token)
    try:
        return without_card(lines) if lines else []
    except InputError:
        return lines


@endpoint("backup.make", host_only=True)
def make(context: ServiceContext, request: MakeBackup) -> Download:
    put_away, notes = context.part(ClubSettings).put_away(), context.part(NightNotes)
    nights = [
        BackedUpNight(token, _lines_of(context, token), token in put_away, notes.of(token))
        for token in reversed(context.nights.first_lines())
    ]
    rules, tile_sets = _files_in(context, saved_rules.FOLDER), _files_in(context, "tile-sets")
    handles = context.part(Handles).for_backup()
    earlier = context.part(EarlierNights).for_backup()
    backup = Backup(
        KIND, FORMAT, now(), nights, rules, tile_sets, request.choices, handles, earlier
    )
    text = msgspec.json.encode(backup).decode()
    return Download(f"mahjong-backup-{backup.at[:10]}.json", "application/json", text)


@endpoint("backup.restore", host_only=True)
def restore(context: ServiceContext, request: Request, attachment: bytes) -> RestoreReport:
    """Restores a whole backup in one call, with no progress."""
    running = Restore(context, read_backup(attachment))
    for _ in running.nights():
        pass
    restored = running.finish()
    return RestoreReport(restored.says, restored.choices)


@endpoint("backup.step", host_only=True)
def step(context: ServiceContext, request: Step) -> Progress:
    """Restores the next few nights of the backup that nights.open began."""
    return context.part(Restores).step(request.job)
