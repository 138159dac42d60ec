"""Starts the companion under waitress, and tells the room where it is."""

import contextlib
import errno
import logging
import socket
import sys
from collections.abc import Collection
from pathlib import Path

import segno
from waitress.server import create_server

from companion.errors import SetupError
from companion.server.addresses import local_addresses, url
from companion.server.app import LARGEST_REQUEST, create_app
from companion.server.home import Home
from companion.vision.reader import Reader

THREADS = 12


def _listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=512)
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise SetupError(
                f"Port {port} is busy. Is the companion running already? "
                f"If not, start it with --port {port + 1}."
            ) from None
        raise SetupError(
            f"Cannot listen on {host}, port {port}: {error}. Check --host and --port."
        ) from None


def _announce(host: str, port: int, home: Home, data: Path) -> None:
    hosts = local_addresses() if host in ("0.0.0.0", "::") else [host]
    links = [url(name, port) for name in hosts or ["localhost"]]
    print(f"On a phone on this Wi-Fi, scan the code or open {links[0]}")
    with contextlib.suppress(UnicodeEncodeError):  # a console with no block characters
        segno.make(links[0], micro=False).terminal(sys.stdout, compact=True)
    for link in links[1:]:
        print(f"If that does not open, try {link}")
    if not hosts:
        print("This laptop is on no network, so phones cannot reach it yet.")
    print(
        f"The host's link lists every table. Keep it to yourself: {links[0]}/host/{home.host_key}"
    )
    print(f"Nights are kept in {data}. Press Ctrl+C to stop.", flush=True)


def serve(host: str, port: int, data: Path, camera: str | None, allowed: Collection[str]) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(host, port) as listener, contextlib.closing(Home(data, Reader(), camera)) as home:
        server = create_server(
            create_app(home, [*allowed, host]),
            sockets=[listener],
            threads=THREADS,
            connection_limit=500,  # a browser opens up to six; Windows can watch only 512
            channel_timeout=30,
            max_request_body_size=LARGEST_REQUEST,
        )
        _announce(host, listener.getsockname()[1], home, data)
        server.run()
