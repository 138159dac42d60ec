"""Prints the laptop's addresses and QR code in the terminal, once the server has started."""

import contextlib
import io
import sys

import segno

from companion.laptop.context import Laptop
from companion.laptop.startup.addresses import is_loopback

# Fixed colours, which no terminal's theme changes: many phones cannot read an inverted code.
_WHITE_ON_BLACK, _PLAIN = "\x1b[38;5;231;48;5;16m", "\x1b[0m"


def _print_code(link: str) -> None:
    if sys.platform == "win32":
        from colorama import just_fix_windows_console

        just_fix_windows_console()
    drawn = io.StringIO()
    segno.make(link, micro=False).terminal(drawn, compact=True)  # its blocks are the light squares
    with contextlib.suppress(UnicodeEncodeError):  # a console with no block characters
        for row in drawn.getvalue().splitlines():
            print(f"{_WHITE_ON_BLACK}{row}{_PLAIN}")


def print_banner(laptop: Laptop) -> None:
    listening = laptop.listening
    links = [listening.url(adapter.address) for adapter in listening.adapters()]
    if links:
        print(f"On a phone on this Wi-Fi, scan the code or open {links[0]}")
        _print_code(links[0])
        for link in links[1:]:
            print(f"If that does not open, try {link}")
    else:
        print(f"On this laptop, open {listening.own_url}")
        if is_loopback(listening.host):
            print(f"Phones cannot reach it, because it was started with --host {listening.host}.")
        else:
            print("This laptop is on no network, so phones cannot reach it yet.")
    for notice in laptop.notices:
        print(notice.says)
    hosts_link = f"{listening.phones_url}/host/{laptop.host_key}"
    print(f"The host's link lists every table. Keep it to yourself: {hosts_link}")
    print(f"Nights are kept in {laptop.data}. Press Ctrl+C to stop.", flush=True)
