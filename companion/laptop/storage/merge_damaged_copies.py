"""Rebuilds one night from what is left of it in the database and in its backup."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from companion.laptop.storage.backups import Backup
from companion.laptop.storage.line_checks import lines_that_add_up
from companion.laptop.storage.salvage_rows import Row


@dataclass(frozen=True)
class MergedNight:
    lines: list[str]
    from_backup: int  # how many of them the database did not have
    whole: bool  # False if later lines are known or likely to be lost
    backup_has_more: bool  # it holds something that is not among the lines


def _same(one: str, other: str) -> bool:
    """Whether two lines are equal. The first release encoded accents differently in backups."""
    return one == other or bool(json.loads(one) == json.loads(other))


def merge_copies(rows: Sequence[Row], backup: Backup) -> MergedNight:
    """Merges a night's database rows with its backup.

    It stops at the first line that neither has intact, since later lines depend on that one.
    """
    by_number: dict[int, list[Row]] = defaultdict(list)
    for row in rows:
        by_number[row.number].append(row)
    lines: list[str] = []
    from_backup: list[int] = []
    written_after, agreed = 0, 0
    diverged = False
    for number in count(1):
        # A row's checksum does not cover its number, so one that is out of order is not believed.
        stored = [row for row in by_number[number] if row.line and row.order > written_after]
        copy = None if diverged else backup.checked.get(number) or backup.unchecked.get(number)
        if len(stored) > 1:
            stored = [row for row in stored if copy and row.line and _same(row.line, copy)]
        if stored and stored[0].line:
            lines.append(stored[0].line)
            written_after = stored[0].order
            if copy and _same(copy, lines[-1]):
                agreed += 1
            elif copy and number in backup.checked:
                diverged = True  # both are intact, so the copies went on differently from here
        elif copy:
            lines.append(copy)
            from_backup.append(number)
        else:
            break
    if unchecked := [number for number in from_backup if number in backup.unchecked]:
        del lines[max(lines_that_add_up(lines), unchecked[0] - 1) :]
        from_backup = [number for number in from_backup if number <= len(lines)]
    known_length = max(0 if diverged else backup.length, rows[-1].number if rows else 0)
    # The first release backed up only at the end of a hand.
    ends_early = not backup.has_checksums and len(lines) in from_backup
    return MergedNight(
        lines,
        len(from_backup),
        whole=len(lines) >= known_length and not ends_early,
        backup_has_more=agreed + len(from_backup) < backup.length,
    )
