import os
import shutil
from functools import cache

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import Server

# Localhost is a secure context and a phone's address is not, so the pages get a made-up name.
HOST = "table.test"
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    """Gives a Chromium whose text size setting is that many percent."""
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    with sync_playwright() as playwright:
        yield cache(
            lambda text: playwright.chromium.launch(
                executable_path=next(filter(None, map(shutil.which, names)), None),
                args=[
                    "--host-resolver-rules=MAP *.test 127.0.0.1, MAP * ~NOTFOUND",
                    "--no-proxy-server",
                    "--disable-gpu",
                    "--disable-quic",
                    f"--blink-settings=defaultFontSize={16 * text // 100}",
                ],
            )
        )


@pytest.fixture
def server(tmp_path):
    with Server(tmp_path / "data", "--allow-host", HOST) as running:
        yield running


@pytest.fixture
def phone(browser):
    """Opens a path on a new phone. A script error, or a request to another host, fails the test."""
    contexts, faults = [], []

    def open_phone(server, path="/", width=360, height=740, text=100, **options):
        viewport = {"width": width, "height": height}
        origin = f"http://{HOST}:{server.port}"
        contexts.append(browser(text).new_context(viewport=viewport, base_url=origin, **options))
        page = contexts[-1].new_page()
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: faults.append(error))
        page.on(
            "console",
            lambda said: (
                said.type == "error" and "Failed to load" not in said.text and faults.append(said)
            ),
        )
        page.on("request", lambda sent: origin in sent.url or faults.append(sent.url[:99]))
        page.goto(path)
        return page

    yield open_phone
    for context in contexts:
        context.close()
    assert [fault for fault in faults if not str(fault).startswith("data:")] == []
