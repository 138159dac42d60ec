"""Shared by the tests: paths, hands, and a real server on loopback."""

import asyncio
import json
import re
import subprocess
import sys
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).parent.parent
CASES = ROOT / "tests" / "cases"
FIXTURES = ROOT / "tests" / "fixtures"
SAMPLE = ROOT / "datasets" / "samples" / "sample.jpg"
SAMPLE_HAND = "[123m] 456m 234678p 4599s +6s 17z 2f"
ALL_CHOW = "[123m] 456m 234p 678p 45s 99s +6s"
PLAIN = "[111m] 456m 234p 678p 45s 99s +6s"
SEVEN_PAIRS = "1177m 1155p 2277s [999p] 6s"
NAMES = ["Lola", "Ben", "Cora", "Dado"]
COMPANION = (sys.executable, "-m", "companion")


def jsonl(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def awaited(steps):
    """As asyncio.run, which refuses to start in a thread that Playwright has run in."""
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(asyncio.run, steps).result()


def night_text(*events, rules="handbook", **header):
    first = {"format": 1, "rules": rules, "players": NAMES, **header}
    return "\n".join(map(json.dumps, (first, *events)))


def win(winner=0, discarder=2, hand=ALL_CHOW, **more):
    return {"event": "win", "hand": hand, "winner": winner, "discarder": discarder, **more}


def names_in(text):
    """ "123m . 4p" is 1m, 2m, 3m, a gap and 4p; "#" is a tile face down."""
    names = []
    for word in text.split():
        marks = [{".": "", "#": "back"}.get(mark) for mark in word]
        names += marks if word[0] in ".#" else [digit + word[-1] for digit in word[:-1]]
    return names


def run(*arguments, command=COMPANION, **options):
    line = [*map(str, command), *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=200, **options)


class Server:
    def __init__(self, data, *more, port=0, command=COMPANION, browser=False, **options):
        arguments = ["serve", "--host", "127.0.0.1", "--port", port, "--data", data, *more]
        arguments += [] if browser else ["--no-browser"]
        self.process = subprocess.Popen(
            [*map(str, command), *map(str, arguments)],
            stdout=subprocess.PIPE,
            encoding="utf-8",
            **options,
        )
        self.banner = ""
        while "Ctrl+C" not in self.banner:
            line = self.process.stdout.readline()
            assert line, f"the server did not start: {self.banner}"
            self.banner += line
        self.port, self.host_key = re.search(r":(\d+)/host/(\w+)", self.banner).groups()
        self.url = f"http://127.0.0.1:{self.port}"

    def call(self, path, body=None, kind="application/json"):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        headers = {"Content-Type": kind, "X-Host-Key": self.host_key}
        request = urllib.request.Request(self.url + path, data, headers)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        with direct.open(request, timeout=60) as answer:
            is_json = answer.headers.get_content_type() == "application/json"
            return json.load(answer) if is_json else answer.read()

    def ask(self, call, /, **request):
        return self.call(f"/api/call/{call}", request)

    def read(self, photo, rules=None):
        field = "--edge\r\nContent-Disposition: form-data; name="
        head = f'{field}"rules"\r\n\r\n{rules}\r\n'.encode() if rules else b""
        head += f'{field}"photo"; filename="a.jpg"\r\n\r\n'.encode()
        body = head + photo + b"\r\n--edge--\r\n"
        return self.call("/api/read", body, "multipart/form-data; boundary=edge")

    def start_table(self, rules="handbook", players=NAMES, **more):
        return self.call("/api/tables", {"rules": rules, "players": players, **more})["token"]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
