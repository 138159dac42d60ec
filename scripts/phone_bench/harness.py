"""Opens the built app in Chromium for each measurement, and reports a figure against its target."""

import sys
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app_driver import CHROMIUM_ARGUMENTS, StaticHost, call_engine, chromium_path
from playwright.sync_api import BrowserContext, Page, Playwright

PLAYERS = ["Lola", "Ben", "Cora", "Dado"]


@dataclass(frozen=True)
class Bench:
    playwright: Playwright
    host: StaticHost
    scratch: Path
    corpus: Path
    peer_model: Path

    @contextmanager
    def browser(self) -> Iterator[BrowserContext]:
        """Starts a new browser on the same profile, as when a phone reopens the app."""
        context = self.playwright.chromium.launch_persistent_context(
            self.scratch / "profile",
            executable_path=chromium_path(),
            args=[*CHROMIUM_ARGUMENTS, "--deny-permission-prompts"],
            viewport={"width": 360, "height": 640},
        )
        context.set_default_timeout(120_000)
        time.sleep(2)  # the browser's own start-up is over by then
        with closing(context):
            yield context

    @contextmanager
    def app(self, address: str = "", script: str = "") -> Iterator[Page]:
        """Opens the app in a new browser. `script` runs in the page before the app does."""
        with self.browser() as browser:
            page = browser.pages[0]
            page.add_init_script(script)
            page.goto(self.host.url + address)
            yield page


def call(page: Page, name: str, attachment: bytes = b"", **request: object) -> dict[str, Any]:
    """Calls the engine, and exits if it refuses."""
    reply = call_engine(page, name, request, attachment)
    if reply["status"] != 200:
        sys.exit(f"The phone refused {name}: {reply['body']}")
    return reply


def start_table(page: Page) -> str:
    """Starts a night, and returns its table's address."""
    request_id = f"bench{time.time_ns()}"
    started = call(page, "tables.start", id=request_id, players=PLAYERS, rules="handbook")
    return f"#/t/{started['body']['token']}"


def report(figure: str, is_met: bool) -> bool:
    print(f"{figure}{'' if is_met else '  MISSED'}", flush=True)
    return is_met
