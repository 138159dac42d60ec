"""Serves a built app on loopback and calls its engine, for the tests and the benchmark."""

import base64
import json
import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, Self

from playwright.sync_api import Page

SUB_FOLDER = "/family/mahjong/"
CHROMIUM_ARGUMENTS = (
    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
)
# JSON is passed as text, because Playwright would turn 1.0 into 1 and be slow with large answers.
_CALL = """async ([name, request, language, base64]) => {
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const attachment = base64 ? new Blob([bytes]) : undefined;
  const outgoing = { name, request: JSON.parse(request), language, attachment };
  const began = performance.now();
  const incoming = await companion.transport(outgoing).catch(
    ({ status, id, message }) => ({ status, body: { id, error: message } }));
  return JSON.stringify({ ...incoming, seconds: (performance.now() - began) / 1000 });
}"""


def chromium_path() -> str | None:
    """Finds an installed Chromium. None tells Playwright to use its own.

    The headless shell comes first, because it opens a page for half the work.
    """
    chosen = os.environ.get("CHROMIUM", "chromium-headless-shell")
    names = (chosen, "chromium", "chromium-browser", "google-chrome")
    return next(filter(None, map(shutil.which, names)), None)


def call_engine(
    page: Page, name: str, request: object, attachment: bytes = b"", language: str = "en"
) -> dict[str, Any]:
    """Makes a call. Returns its "status" and "body", and the "seconds" that the page waited."""
    sent = [name, json.dumps(request), language, base64.b64encode(attachment).decode()]
    return dict(json.loads(page.evaluate(_CALL, sent)))


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, host: "StaticHost", *arguments: Any) -> None:
        self.host = host
        super().__init__(*arguments, directory=str(host.folder))

    def do_GET(self) -> None:
        if not self.path.startswith(SUB_FOLDER):
            self.send_error(404)
            return
        name = self.path.removeprefix(SUB_FOLDER)
        if self.host.admits(name):
            self.path = f"/{name}"
            del self.headers["If-Modified-Since"]  # two builds may be made within a second
            super().do_GET()
        elif self.host.stalls:
            self.host.closed.wait()

    def log_message(self, format: str, *arguments: Any) -> None:
        pass


class StaticHost:
    """Serves a folder as a plain host would: under a sub-folder, with no special headers."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.served: list[str] = []
        self.pieces_left: int | None = None  # of the engine's, before the connection is cut
        self.stalls = False  # whether a cut connection stays open, and silent
        self.closed = threading.Event()
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, self))
        self.origin = f"http://127.0.0.1:{self._server.server_port}"
        self.url = self.origin + SUB_FOLDER
        threading.Thread(target=self._server.serve_forever, args=[0.05], daemon=True).start()

    def admits(self, name: str) -> bool:
        with self._lock:
            if name.startswith("engine/") and self.pieces_left is not None:
                if self.pieces_left == 0:
                    return False
                self.pieces_left -= 1
            self.served.append(name)
        return True

    def close(self) -> None:
        self.closed.set()
        self._server.shutdown()
        self._server.server_close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
