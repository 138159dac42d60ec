"""A club night against a real server on loopback, and how cost grows with size."""

import json
import random
import re
import secrets
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import timeit
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.client import HTTPConnection
from typing import Any

import cv2

from companion.bundled import SAMPLE_PHOTO
from companion.laptop.imaging.draw_outlines import encoded
from companion.laptop.imaging.pixels import open_photo
from companion.ledger.night_file import open_night, read_night
from companion.rules.hand.notation import parse_hand
from companion.rules.house.toml_file import parse_rules
from companion.vision.pipeline import LONG_SIDE

SECONDS, TABLES, POSTS = 30, 20, 200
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


class Poster:
    """One phone at a table of its own, which plays on from a night of so many entries."""

    def __init__(self, port: int, entries: int) -> None:
        self._line = HTTPConnection("127.0.0.1", port)
        token = call(self._line, "/api/tables/import", night(entries).encode())["token"]
        self._path = f"/api/tables/{token}"
        self._seen = call(self._line, self._path)["revision"]

    def post(self, entered: dict[str, object] | None = None) -> float:
        """The milliseconds that it took, the write to disk included."""
        events = [entered or event(self._seen)]
        body = {"id": secrets.token_hex(8), "events": events, "seen": self._seen, "another": True}
        before = time.monotonic()
        answer = call(self._line, f"{self._path}/entries", json.dumps(body).encode())
        self._seen = answer["revision"]
        return (time.monotonic() - before) * 1e3

    def undo(self) -> float:
        self.post({"event": "secret", "seat": 0})
        return self.post({"event": "void", "line": self._seen})


def long_nights(port: int) -> None:
    short, long = Poster(port, 500), Poster(port, 5000)
    for what, act in (("a post", Poster.post), ("an undo", Poster.undo)):
        pairs = [(act(short), act(long)) for _ in range(POSTS)]  # in turn, so both meet one load
        at_500, at_5000 = map(statistics.fmean, zip(*pairs, strict=True))
        print(f"{what}, mean: {at_500:.1f} ms at 500 entries, {at_5000:.1f} ms at 5,000")


def beside_a_busy_table(port: int, entries: int) -> None:
    quiet, busy, done = Poster(port, 50), Poster(port, entries), threading.Event()

    def keep_posting() -> None:
        while not done.is_set():
            busy.post()

    with ThreadPoolExecutor(1) as pool:
        posting = pool.submit(keep_posting)
        times = [quiet.post() for _ in range(POSTS)]
        done.set()
        posting.result()
    print(f"a post beside a busy table of {entries}, mean: {statistics.fmean(times):.1f} ms")


def growth(what: str, usual: int, job: Callable[[int], Callable[[], object]]) -> None:
    costs = [min(timeit.repeat(job(size), number=1, repeat=5)) for size in (usual, 10 * usual)]
    print(f"{what}: {usual} in {costs[0] * 1e3:.2f} ms, ten times that in {costs[1] * 1e3:.2f} ms")


def served() -> None:
    with tempfile.TemporaryDirectory() as folder:
        serve = ["serve", "--host", "127.0.0.1", "--port", "0", "--data", folder, "--no-browser"]
        command = [sys.executable, "-m", "companion", *serve]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as server:
            try:
                links = (re.search(r"127\.0\.0\.1:(\d+)", line) for line in server.stdout or ())
                port = next(int(link[1]) for link in links if link)
                long_nights(port)
                beside_a_busy_table(port, 500)
                beside_a_busy_table(port, 5000)
                club_night(port)
            finally:
                server.kill()


def main() -> None:
    served()
    growth("opening a night, entries", 500, lambda n: partial(open_night, read_night(night(n))[0]))
    growth("replaying a typed night, entries", 500, lambda n: partial(read_night, night(n)))
    growth("hand text, tiles", 20, lambda n: partial(parse_hand, "1m " * n))
    growth("house rules, lines", 100, lambda n: partial(parse_rules, "# a note\n" * n + "kong=1"))
    growth(
        "decoding a JPEG, megapixels",
        12,
        lambda n: partial(open_photo, photo(*[int(n**0.5 * 1000)] * 2), LONG_SIDE),
    )


if __name__ == "__main__":
    main()
