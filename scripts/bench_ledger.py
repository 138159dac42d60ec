"""A club night against a real server on loopback, and how cost grows with size."""

import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from typing import Any

import cv2
from companion.ledger.store import Store

from companion.bundled import SAMPLE_PHOTO
from companion.laptop.draw import encoded
from companion.laptop.pixels import open_photo
from companion.ledger.night_file import read_night
from companion.ledger.report import table_json
from companion.ledger.tables import Tables
from companion.rules.hand.notation import parse_hand
from companion.rules.house.file import parse_rules
from companion.vision.reader import LONG_SIDE

SECONDS, TABLES = 30, 20
HEADER = {"format": 1, "rules": "handbook", "players": list("ABCD")}


def event(number: int) -> dict[str, object]:
    if number % 5:
        return {"event": "kong", "seat": number % 4}
    hand = "[123m] 456m 234p 678p 45s 99s +6s"
    return {"event": "win", "hand": hand, "winner": number % 4, "discarder": None}


def night(entries: int) -> str:
    return "\n".join(map(json.dumps, [HEADER, *map(event, range(entries))]))


def photo(width: int, height: int) -> bytes:
    return encoded(
        cv2.resize(open_photo(SAMPLE_PHOTO.read_bytes(), LONG_SIDE).pixels, (width, height))
    )


def call(line: HTTPConnection, path: str, body: bytes | None = None, kind: str = "") -> Any:
    line.request("POST" if body else "GET", path, body, {"Content-Type": kind})
    answer = line.getresponse()
    if answer.status != 200:
        raise RuntimeError(answer.read())
    return json.load(answer)


def each_second(port: int, offset: float, work: Callable[[HTTPConnection], object]) -> list[float]:
    line, times, start = HTTPConnection("127.0.0.1", port, timeout=20), [], time.monotonic()
    for second in range(SECONDS):
        time.sleep(max(start + offset + second - time.monotonic(), 0))
        before = time.monotonic()
        work(line)
        times.append((time.monotonic() - before) * 1e3)
    return times


def phone(port: int, token: str, rng: random.Random) -> list[float]:
    """Polls each second, and posts about every twenty: far busier than a real table."""
    revision = 0

    def act(line: HTTPConnection) -> None:
        nonlocal revision
        post = {"id": str(rng.random()), "events": [event(rng.randrange(20))], "another": True}
        if rng.random() < 0.05:
            answer = call(line, f"/api/tables/{token}/entries", json.dumps(post).encode())
        else:
            answer = call(line, f"/api/tables/{token}?since={revision}")
        revision = answer.get("revision", revision)

    return each_second(port, rng.random(), act)


def club_night(port: int) -> None:
    line = HTTPConnection("127.0.0.1", port)
    tokens = [call(line, "/api/tables/import", night(150).encode())["token"] for _ in range(TABLES)]
    head = b'--e\r\nContent-Disposition: form-data; name="photo"; filename="a"\r\n\r\n'
    form, kind = head + photo(2400, 1100) + b"\r\n--e--\r\n", "multipart/form-data; boundary=e"
    with ThreadPoolExecutor(4 * TABLES + 1) as pool:
        photos = pool.submit(each_second, port, 0, lambda it: call(it, "/api/read", form, kind))
        phones = [
            pool.submit(phone, port, token, random.Random(i)) for i, token in enumerate(tokens * 4)
        ]
    times = [taken for one in phones for taken in one.result()]
    slow = statistics.quantiles(times, n=100)
    print(f"{len(times)} ledger requests: 95% under {slow[94]:.0f} ms, 99% under {slow[98]:.0f} ms")
    print(f"photos meanwhile: median {statistics.median(photos.result()):.0f} ms")


def growth(what: str, usual: int, job: Callable[[int], Callable[[], object]]) -> None:
    costs = [min(timeit.repeat(job(size), number=1, repeat=5)) for size in (usual, 10 * usual)]
    print(f"{what}: {usual} in {costs[0] * 1e3:.2f} ms, ten times that in {costs[1] * 1e3:.2f} ms")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        serve = ["serve", "--host", "127.0.0.1", "--port", "0", "--data", folder]
        with subprocess.Popen(
            [sys.executable, "-m", "companion", *serve], stdout=subprocess.PIPE
        ) as server:
            try:
                first_line = server.stdout.readline() if server.stdout else b""
                club_night(int(re.findall(rb":(\d+)", first_line)[0]))
            finally:
                server.kill()
        store = Store(Path(folder))

        def opening(entries: int) -> Callable[[], object]:
            token = Tables(store).start(read_night(night(entries))[0])
            return lambda: table_json(Tables(store).get(token))

        growth("opening a night, entries", 500, opening)
        growth("replaying a typed night, entries", 500, lambda n: partial(read_night, night(n)))
        growth("hand text, tiles", 20, lambda n: partial(parse_hand, "1m " * n))
        growth(
            "house rules, lines", 100, lambda n: partial(parse_rules, "# a note\n" * n + "kong=1")
        )
        growth(
            "decoding a JPEG, megapixels",
            12,
            lambda n: partial(open_photo, photo(*[int(n**0.5 * 1000)] * 2), LONG_SIDE),
        )
        store.close()


if __name__ == "__main__":
    main()
