"""Starts the companion under waitress."""

import contextlib
import errno
import logging
import os
import socket
import sys
import threading
import webbrowser
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from waitress.server import create_server

from companion.errors import SetupError
from companion.laptop.context import Laptop
from companion.laptop.http.app import LARGEST_REQUEST, create_app
from companion.laptop.http.oversized_requests import ExplainingChannel
from companion.laptop.startup.addresses import Listening
from companion.laptop.startup.banner import print_banner
from companion.messages import say
from companion.rules.house.rules import HouseRules
from companion.service.club.settings import ClubSettings
from companion.service.sharing.addresses import LinkAddresses

THREADS = 12
# A body past the app's limit is still read up to here, since a browser that is cut off while it
# sends never shows the answer.
LARGEST_BODY_READ = 3 * LARGEST_REQUEST
MOST_CONNECTIONS = 500  # a browser opens up to six; Windows can watch only 512
FILES_A_CONNECTION = 2  # its socket, and a temporary file while it uploads a photo
OUR_OWN_FILES = 24  # with the above, 1,024: as many as select() can watch


@dataclass(frozen=True)
class Options:
    data: Path
    host: str
    port: int
    allowed_hosts: Collection[str]
    camera: str | None
    default_rules: HouseRules | None
    open_browser: bool
    app_address: str = ""  # of the phone app, which a night's link opens


def _listen(host: str, port: int) -> socket.socket:
    try:
        if ":" not in host:
            return socket.create_server((host, port), backlog=512)
        # "::" must take IPv4 too, since those are the addresses that phones are shown.
        both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(
            (host, port), family=socket.AF_INET6, backlog=512, dualstack_ipv6=both
        )
    except (OSError, OverflowError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            trouble = say(
                "laptop.port_busy",
                "Port {port} is busy. Is the companion running already? "
                "If not, start it with --port {other}.",
                port=port,
                other=port + 1,
            )
        else:
            trouble = say(
                "laptop.cannot_listen",
                "Cannot listen on {host}, port {port}: {cause}. Check --host and --port.",
                host=host,
                port=port,
                cause=error,
            )
        raise SetupError(trouble) from None


def connection_limit() -> int:
    """Returns how many connections the server may hold, after raising the open-file limit.

    macOS starts a program with only 256 open files.
    """
    if sys.platform == "win32":
        return MOST_CONNECTIONS
    import resource

    wanted = MOST_CONNECTIONS * FILES_A_CONNECTION + OUR_OWN_FILES
    allowed, ceiling = resource.getrlimit(resource.RLIMIT_NOFILE)
    if allowed == resource.RLIM_INFINITY or allowed >= wanted:
        return MOST_CONNECTIONS
    if ceiling != resource.RLIM_INFINITY:
        wanted = min(wanted, ceiling)
    with contextlib.suppress(ValueError, OSError):
        resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, ceiling))
        allowed = wanted
    return max((allowed - OUR_OWN_FILES) // FILES_A_CONNECTION, THREADS)


def _has_a_desktop() -> bool:
    """Says whether a browser window can open. If not, Python would start a text browser here."""
    if sys.platform in ("win32", "darwin"):
        return True
    return any(os.environ.get(name) for name in ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))


def _open_the_hosts_page(laptop: Laptop) -> None:
    link = f"{laptop.listening.own_url}/host/{laptop.host_key}"
    # Some browsers' commands return only when the window closes.
    threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()


def serve(options: Options) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    with _listen(options.host, options.port) as listener:
        listening = Listening(options.host, listener.getsockname()[1])
        with contextlib.closing(Laptop(options.data, listening)) as laptop:
            laptop.part(ClubSettings).rules_for_this_run = options.default_rules
            laptop.part(LinkAddresses).app = options.app_address
            laptop.part(LinkAddresses).nearby = lambda: listening.phones_url
            laptop.start_reading(options.camera)
            server = create_server(
                create_app(laptop, [*options.allowed_hosts, options.host]),
                sockets=[listener],
                threads=THREADS,
                connection_limit=connection_limit(),
                channel_timeout=30,
                max_request_body_size=LARGEST_BODY_READ,
            )
            server.channel_class = ExplainingChannel  # type: ignore[union-attr]
            print_banner(laptop)
            if options.open_browser and _has_a_desktop():
                _open_the_hosts_page(laptop)
            server.run()
