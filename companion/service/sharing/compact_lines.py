"""Shortens a night's lines for a link, and restores them. It is part of the link's format.

Two fields would take a third of a link. A request's id is random, and matters only to the host that
took the request, so it becomes "~" and the number of the first line that had it. A line's `moves`
usually follow from its charges. Each is left out where `_implied` gives it back.
"""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from companion.ledger.model.events import Seating
from companion.ledger.model.records import Amounts, Charge
from companion.ledger.reports.settle_up import fewest_transfers

Line = dict[str, Any]


class _Agreed(Struct):
    charges: tuple[Charge, ...] = ()


class _Priced(Struct):
    """As much of a line as its moves follow from."""

    event: dict[str, Any]  # in format 1 it is a word, and such a line is sent as it is
    seats: Seating
    agreed: _Agreed | None = None


def _implied(line: Line, number: int) -> Line:
    """Returns the id and the moves that a line has unless it says otherwise."""
    try:
        priced = msgspec.convert(line, _Priced)
    except msgspec.ValidationError:
        return {}
    amounts: Amounts = {}
    for charge in priced.agreed.charges if priced.agreed else ():
        for seat, person in enumerate(priced.seats):
            account = -1 - seat if person is None else person  # so that they always sum to zero
            amounts[account] = amounts.get(account, 0) + charge.payments[seat]
    return {"id": f"~{number}", "moves": msgspec.to_builtins(list(fewest_transfers(amounts)))}


def shortened(texts: Sequence[str]) -> list[str]:
    header, *lines = (msgspec.json.decode(text, type=Line) for text in texts)
    first_with: dict[str, int] = {}
    for number, line in enumerate(lines, 2):
        if request_id := line.get("id"):
            line["id"] = f"~{first_with.setdefault(str(request_id), number)}"
        line.pop("phone", None)
        for field, value in _implied(line, number).items():
            line.setdefault(field, "" if field == "id" else [])
            if line[field] == value:
                del line[field]
    return [msgspec.json.encode(line).decode() for line in (header, *lines)]


def restored(rows: Sequence[str]) -> list[str]:
    """Raises msgspec.DecodeError if a row is no JSON object."""
    header, *lines = (msgspec.json.decode(row, type=Line) for row in rows)
    for number, line in enumerate(lines, 2):
        for field, value in _implied(line, number).items():
            if not line.setdefault(field, value):
                del line[field]
    encoded = map(msgspec.json.encode, (header, *lines))
    return [msgspec.json.format(line, indent=0).decode() for line in encoded]
