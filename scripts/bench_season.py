"""How long a season takes to open on a laptop that has just started, and how that grows."""

import asyncio
import json
import tempfile
import time
from contextlib import closing
from pathlib import Path

from companion.laptop.context import Laptop
from companion.ledger.night_file import read_night
from companion.service.rpc import answer
from companion.service.tables.registry import TableRegistry

HANDS = 20  # in a night, each with a kong and a count of flowers before its win
HAND = "[123m] 456m 234p 678p 45s 99s +6s"


def night_lines() -> list[str]:
    lines: list[object] = [{"format": 1, "rules": "handbook", "players": list("ABCD")}]
    for hand in range(HANDS):
        lines += [
            {"event": "kong", "seat": hand % 4},
            {"event": "flowers", "seat": hand % 3, "count": 13},
            {"event": "win", "hand": HAND, "winner": hand * hand % 4, "discarder": 3},
        ]
    return read_night("\n".join(map(json.dumps, lines)))[0]


def seconds_to_open(laptop: Laptop, token: str, nights: int) -> float:
    before = time.perf_counter()
    reply = asyncio.run(answer(laptop, "groups.season", json.dumps({"token": token}).encode()))
    taken = time.perf_counter() - before
    if len(json.loads(reply.body)["nights"]) != nights:
        raise RuntimeError("The season lacks some of its nights.")
    return taken


def measure(nights: int) -> None:
    lines = night_lines()
    with tempfile.TemporaryDirectory() as folder:
        with closing(Laptop(Path(folder))) as laptop:
            tokens = [laptop.part(TableRegistry).store(lines) for _ in range(nights)]
        firsts, agains = [], []
        for _ in range(3):
            with closing(Laptop(Path(folder))) as laptop:
                firsts.append(seconds_to_open(laptop, tokens[-1], nights))
                agains.append(seconds_to_open(laptop, tokens[-1], nights))
    print(f"{nights} nights: {min(firsts) * 1e3:.0f} ms, and {min(agains) * 1e3:.0f} ms again")


if __name__ == "__main__":
    for count in (50, 200, 800):
        measure(count)
