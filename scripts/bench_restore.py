"""Times restoring a backup, and fails if ten times the nights take over twelve times as long."""

import json
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from long_season import play_season

from companion.coroutines import run_sync
from companion.laptop.context import Laptop
from companion.service.rpc import answer

FEW, MANY, MOST_TIMES_AS_LONG = 100, 1000, 12


def seconds_to_restore(backup: bytes, nights: int) -> list[float]:
    """Returns the CPU time of a restore into an empty folder, and of the same one again."""
    times = []
    with tempfile.TemporaryDirectory() as folder, closing(Laptop(Path(folder))) as laptop:
        for says in (f"Nights added: {nights}.", f"Nights that were here already: {nights}."):
            before = time.process_time()
            reply = run_sync(answer(laptop, "backup.restore", b"", attachment=backup, is_host=True))
            times.append(time.process_time() - before)
            if json.loads(reply.body).get("says") != [says]:
                raise RuntimeError(f"The restore went wrong: {reply.body[:200]!r}")
    return times


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, closing(Laptop(Path(folder))) as laptop:
        play_season(laptop, MANY)
        made = run_sync(answer(laptop, "backup.make", b"", is_host=True))
    whole = json.loads(json.loads(made.body)["text"])
    times = {}
    for nights in (FEW, MANY):
        backup = json.dumps(whole | {"nights": whole["nights"][:nights]}).encode()
        # Both sizes restore as many nights in all, so each has its share of garbage collection.
        runs = [seconds_to_restore(backup, nights) for _ in range(2 * MANY // nights)]
        first, again = times[nights] = [statistics.mean(each) for each in zip(*runs, strict=True)]
        print(
            f"{nights} nights, {len(backup) / 1e6:.0f} MB: {first:.1f} s, and {again:.1f} s again"
        )
    ratio = max(many / few for few, many in zip(times[FEW], times[MANY], strict=True))
    print(f"Ten times the nights take {ratio:.1f} times as long.")
    return 1 if ratio > MOST_TIMES_AS_LONG else 0


if __name__ == "__main__":
    sys.exit(main())
