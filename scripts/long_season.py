"""Stores a group's nights, each following the last with its tab, for the benchmarks."""

import json

from msgspec.structs import replace

from companion.ledger.groups import handoff
from companion.ledger.groups.next_night import MOST_EARLIER, following, next_header
from companion.ledger.model.events import End
from companion.ledger.night_file import as_text, frozen_texts, read_night
from companion.ledger.playback.timeline import begin, extended
from companion.ledger.posting.post_entries import post_internal
from companion.ledger.reports.settle_up import suggested_transfers
from companion.service.context import ServiceContext
from companion.service.tables.registry import TableRegistry

HANDS = 20  # in a night, each with a kong and a count of flowers before its win
HAND = "[123m] 456m 234p 678p 45s 99s +6s"


def _typed_night() -> str:
    lines: list[object] = [{"format": 1, "rules": "handbook", "players": list("ABCD")}]
    for hand in range(HANDS):
        lines += [
            {"event": "kong", "seat": hand % 4},
            {"event": "flowers", "seat": hand % 3, "count": 13},
            {"event": "win", "hand": HAND, "winner": hand * hand % 4, "discarder": 3},
        ]
    return "\n".join(map(json.dumps, lines))


def play_season(context: ServiceContext, nights: int) -> str:
    """Returns the last night's token. The same priced entries are used for every night."""
    tables, played = context.part(TableRegistry), read_night(_typed_night())[1]
    lines = [entry.line for entry in played.entries[1:]]
    header, token = next_header(played, None), ""
    earlier: list[str] = []
    for number in range(1, nights + 1):
        header = replace(header, id=f"night-{number}", group="season", order=number)
        night = post_internal(extended(begin(header), lines), End(), "")
        tab = suggested_transfers(night)
        token = tables.store(frozen_texts(night))
        earlier = [tables.index.identities[token], *earlier[:MOST_EARLIER]]
        header = following(next_header(night, None, tab), night, earlier, tab, keeps_pot=False)
        if number < nights and header.follows:
            closing = handoff.Closing(f"night-{number + 1}", "return", header.follows.counted)
            carried = handoff.closed(night, closing, "").entries[-1].line
            tables.extend(token, [as_text(carried)])
    return token
