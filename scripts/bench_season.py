"""How long a season takes to open on a laptop that has just started, and how that grows."""

import asyncio
import json
import tempfile
import time
from contextlib import closing
from pathlib import Path

from long_season import play_season

from companion.laptop.context import Laptop
from companion.service.rpc import answer


def seconds_to_open(laptop: Laptop, token: str, nights: int) -> float:
    before = time.perf_counter()
    reply = asyncio.run(answer(laptop, "groups.season", json.dumps({"token": token}).encode()))
    taken = time.perf_counter() - before
    if len(json.loads(reply.body)["nights"]) != nights:
        raise RuntimeError("The season lacks some of its nights.")
    return taken


def measure(nights: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        with closing(Laptop(Path(folder))) as laptop:
            token = play_season(laptop, nights)
        firsts, agains = [], []
        for _ in range(3):
            with closing(Laptop(Path(folder))) as laptop:
                firsts.append(seconds_to_open(laptop, token, nights))
                agains.append(seconds_to_open(laptop, token, nights))
    print(f"{nights} nights: {min(firsts) * 1e3:.0f} ms, and {min(agains) * 1e3:.0f} ms again")


if __name__ == "__main__":
    for count in (50, 200, 800):
        measure(count)
