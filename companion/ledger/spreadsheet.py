"""A night as CSV."""

import csv
import io

from companion.ledger.events import POT
from companion.ledger.tables import Table
from companion.rules.money import as_decimal


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell


def as_csv(table: Table) -> str:
    night, out = table.night, io.StringIO()
    for_money = night.rules.for_money or any(entry.parts for entry in night.entries)
    accounts = (*range(len(night.players)), POT) if for_money else ()
    writer = csv.writer(out)
    heading = ["line", "time", "hand", "entry", "tiles", "note", "entered by", "status"]
    writer.writerow(heading + [_as_text(night.name(account)) for account in accounts])
    for entry in night.entries:
        line, amounts = table.lines[entry.line - 1] | entry.event, entry.amounts
        tiles = " | ".join(win.get("hand", "") for win in entry.wins)
        marks = {"undone": entry.voided_by, "corrected": entry.corrected_by, "paid": entry.paid}
        status = " ".join(mark for mark, holds in marks.items() if holds)
        texts = (entry.words, tiles, line.get("note", ""), line.get("by", ""), status)
        sums = [as_decimal(amounts.get(account, 0), night.rules.currency) for account in accounts]
        time = _as_text(line.get("at", ""))
        writer.writerow([entry.line, time, entry.hand, *map(_as_text, texts), *sums])
    return "\ufeff" + out.getvalue()  # the BOM makes Excel read names as UTF-8
