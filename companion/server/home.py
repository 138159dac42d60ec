"""Everything that one running companion owns, and the request helpers that the routes share."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Response, current_app, request
from werkzeug.exceptions import Forbidden, ServiceUnavailable

from companion.errors import TooLargeError
from companion.fields import Fields, decode, load_json
from companion.files import Shelf, write_whole
from companion.ledger.store import Store
from companion.ledger.tables import Tables
from companion.server.camera_desk import CameraDesk
from companion.vision.reader import Reader
from companion.vision.tile_sets import TileSets

LARGEST_JSON = 200_000
PHOTOS_AT_ONCE = 6  # one is read while the rest wait; fewer than the server's threads


def _host_key(file: Path) -> str:
    key = file.read_bytes().strip() if file.exists() else b""
    if len(key) < 24 or not key.isalnum():
        write_whole(file, key := secrets.token_hex(12).encode())
    return key.decode()


class Home:
    def __init__(self, data: Path, reader: Reader, camera: str | None = None) -> None:
        self.store = Store(data)
        self.tables = Tables(self.store)
        self.host_key = _host_key(data / "host-key")
        self.house_rules = Shelf(data / "house-rules", ".toml")
        self.tile_sets = TileSets(data / "tile-sets")
        self.reader = reader
        self.camera = (
            CameraDesk(camera, data, reader, self.tables, self.tile_sets) if camera else None
        )
        self._queue, self._reading = threading.Semaphore(PHOTOS_AT_ONCE), threading.Lock()

    @contextmanager
    def turn_to_read(self) -> Iterator[None]:
        """One photo at a time and a short queue, so a burst never starves the ledger."""
        if not self._queue.acquire(blocking=False):
            raise ServiceUnavailable(
                "Many photos came at once. Try again in a moment.", retry_after=1
            )
        try:
            with self._reading:
                yield
        finally:
            self._queue.release()

    def close(self) -> None:
        if self.camera:
            self.camera.close()
        self.store.close()


def home() -> Home:
    it: Home = current_app.extensions["companion"]
    return it


def is_host() -> bool:
    key = request.headers.get("X-Host-Key", "")
    return secrets.compare_digest(key.encode(), home().host_key.encode())


def require_host() -> None:
    if not is_host():
        raise Forbidden("Only the host can do this. Open the host's link, shown on the laptop.")


def body_text(largest: int) -> str:
    if (request.content_length or 0) > largest:
        raise TooLargeError(f"That is too large: {largest // 1000} kB at most.")
    return decode(request.get_data())


def body() -> Fields:
    return Fields(load_json(body_text(LARGEST_JSON)))


def download(text: str, name: str, kind: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(text, content_type=f"{kind}; charset=utf-8", headers=headers)
