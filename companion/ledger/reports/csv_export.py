"""A night as CSV."""

import csv
import io

from companion.ledger.model.events import (
    EARLIER_NIGHT,
    POT,
    Brought,
    CarryOver,
    HandedOver,
    MovedOn,
)
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.state import difference
from companion.ledger.reports.entry_text import in_words, transfers_in_words
from companion.ledger.reports.settle_up import fewest_transfers
from companion.messages import Message, joined
from companion.rules.money import as_decimal, with_decimals

_HEADING = ("line", "time", "hand", "entry", "tiles", "note", "entered by", "status")


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell


def _words(night: Night, entry: Entry) -> Message:
    """A handover changes nobody's balance, so its words say who paid whom how much."""
    transfers = entry.event.transfers if isinstance(entry.event, HandedOver) else None
    if isinstance(entry.event, CarryOver):
        transfers = entry.event.tab
    elif isinstance(entry.event, MovedOn):
        transfers = entry.event.transfers
    elif isinstance(entry.event, Brought):
        transfers = fewest_transfers(difference(entry.after.owed, entry.before.owed))
    if not transfers:
        return in_words(night, entry)
    return joined([in_words(night, entry), transfers_in_words(night, transfers)], ": ")


def _status(night: Night, entry: Entry) -> str:
    marks = []
    if entry.voided_by:
        marks.append("undone")
    if entry.corrected_by:
        marks.append("corrected")
    if entry.number in night.state.paid:
        marks.append("paid")
    return " ".join(marks)


def as_csv(night: Night) -> str:
    state, out = night.state, io.StringIO()
    accounts = [*night.people, POT] if state.rules.for_money or state.balances else []
    heading = [_as_text(str(night.name(account))) for account in accounts]
    if EARLIER_NIGHT in state.balances:
        accounts, heading = [*accounts, EARLIER_NIGHT], [*heading, "earlier night"]
    writer = csv.writer(out)
    writer.writerow([*_HEADING, *heading])
    for entry in night.entries:
        tiles = " | ".join(win.hand for win in entry.wins)
        words = with_decimals(_words(night, entry))
        texts = (words, tiles, entry.note, entry.line.by, _status(night, entry))
        amounts = entry.amounts
        sums = [as_decimal(amounts.get(account, 0), state.rules.currency) for account in accounts]
        writer.writerow(
            [entry.number, _as_text(entry.line.at), entry.hand, *map(_as_text, texts), *sums]
        )
    return "\ufeff" + out.getvalue()  # the BOM makes Excel read names as UTF-8
