"""Tells the host what start-up restored, and tells a table if it lost entries."""

import json
import logging
import secrets
from collections import Counter
from pathlib import Path

from msgspec import Struct

from companion.errors import CompanionError
from companion.laptop.storage.nights import StoredNights
from companion.laptop.storage.recovery import Outcome
from companion.ledger.model.events import Note
from companion.messages import Message, listed, say, verbatim
from companion.service.context import ServiceContext
from companion.service.tables.registry import TableRegistry

MOST_NAMED = 5  # of the nights that came back whole; more are only counted
log = logging.getLogger(__name__)


class Notice(Struct):
    says: Message
    token: str | None = None  # the night that it is about, if that can be opened


def _night_name(header: str) -> Message:
    """Names a night from its first line alone, since a damaged night cannot be replayed."""
    fields = json.loads(header)
    names = [name for name in fields.get("players", ()) if name]
    who = verbatim(fields["name"]) if fields.get("name") else listed(names)
    if day := str(fields.get("at", ""))[:10]:
        return say("laptop.night_on", "{who} ({day})", who=who, day=day)
    return who


def _not_restored(outcome: Outcome, backup: Path) -> Message:
    if outcome is Outcome.NEWER:
        return say(
            "laptop.backup_newer",
            "{file} is from a newer companion, and is left as it is. Upgrade to open that night.",
            file=backup,
        )
    if outcome is Outcome.NOT_A_BACKUP:
        return say(
            "laptop.not_a_backup",
            "{file} is not named like a backup, and is left as it is. "
            "To play it, open it as a night file.",
            file=backup,
        )
    return say(
        "laptop.night_lost",
        "A night could not be restored: its backup, {file}, is empty, damaged or missing.",
        file=backup,
    )


def _restored(outcome: Outcome, header: str) -> Message:
    if outcome is Outcome.WHOLE:
        return say(
            "laptop.restored_whole",
            "Restored whole from its backup: {night}.",
            night=_night_name(header),
        )
    return say(
        "laptop.restored_in_part",
        "Restored as far as it can be trusted: {night}. "
        "Check its History with the players: the last entries may be missing.",
        night=_night_name(header),
    )


def recovery_notices(stored: StoredNights) -> list[Notice]:
    """Returns what the host should be told about the nights that start-up had to restore."""
    recovery, headers = stored.recovery, stored.first_lines()
    notices = []
    if recovery.damaged_database:
        says = say(
            "laptop.database_rebuilt",
            "The stored nights were damaged, and were rebuilt from what was intact and from "
            "the backups. Check tonight's last entries. The damaged file is kept as {file}.",
            file=recovery.damaged_database,
        )
        notices.append(Notice(says))
    whole = Counter(recovery.nights.values())[Outcome.WHOLE]
    if whole > MOST_NAMED:
        says = say(
            "laptop.many_restored",
            "{count} nights were restored whole from their backups.",
            count=whole,
        )
        notices.append(Notice(says))
    for token, outcome in recovery.nights.items():
        if token not in headers:
            notices.append(Notice(_not_restored(outcome, stored.backups.file(token))))
        elif outcome is not Outcome.WHOLE or whole <= MOST_NAMED:
            notices.append(Notice(_restored(outcome, headers[token]), token))
    return notices


def remark_on_losses(context: ServiceContext, stored: StoredNights) -> None:
    """Adds a note to the History of each night that lost its last entries to damage."""
    for token, outcome in stored.recovery.nights.items():
        if outcome is Outcome.CUT_SHORT:
            try:
                context.part(TableRegistry).post_now(
                    token, secrets.token_hex(8), [Note("", restored=True)]
                )
            except CompanionError as error:  # one night must not keep the others from starting
                log.warning("A restored night could not be marked. %s", error)
