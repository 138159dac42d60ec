"""The parts of a request to post: each event (`Draft`), and who sent it (`Author`)."""

from typing import Literal

from msgspec import Struct

from companion.ledger.model.events import AnyEvent
from companion.ledger.model.records import Charge


class Draft(Struct, frozen=True):
    event: AnyEvent
    note: str = ""
    override: tuple[Charge, ...] | None = None


class Author(Struct, frozen=True):
    """Who sent a request, and the revision (`seen`) and hand that their screen showed."""

    seen: int
    hand: int
    id: str = ""
    at: str = ""
    by: str = ""
    seen_is_known: bool = True
    quote: str = ""  # the amounts that their screen showed
    phone: str = ""
    key: str = ""  # of a request that is taken from another copy of the night
    # A "program" can answer only yes or no, and a line of a "file" nothing at all. The "ledger"
    # merges copies and links nights.
    source: Literal["page", "program", "file", "ledger"] = "page"
