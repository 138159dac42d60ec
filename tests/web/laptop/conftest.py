from functools import cache

import pytest
from playwright.sync_api import expect

from scripts import build_page
from scripts.app_driver import CHROMIUM_ARGUMENTS, chromium_path
from tests.service.memory import caller, memory_host
from tests.web.laptop.server import HOST, PESOS, Laptop
from tests.web.player import PATIENCE_MS, Phone

# All in America, so that each starts with the same rules.
LOCALES = {"en": "en-US", "fil": "fil-US", "zh-Hant": "zh-Hant-US"}

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser(playwright):
    """Gives a Chromium whose text size setting is that many percent."""
    return cache(
        lambda text: playwright.chromium.launch(
            executable_path=chromium_path(),
            args=[*CHROMIUM_ARGUMENTS, f"--blink-settings=defaultFontSize={16 * text // 100}"],
        )
    )


@pytest.fixture(scope="session")
def built_page():
    build_page.build()


@pytest.fixture(scope="session")
def laptop(built_page, tmp_path_factory):
    """Shared, because starting one is slow. A test that saves rules or tiles names its own."""
    with Laptop(tmp_path_factory.mktemp("laptop")) as running:
        yield running


@pytest.fixture
def own_laptop(built_page, tmp_path):
    """For a test that changes what the whole laptop does, or that needs it empty."""
    with Laptop(tmp_path / "laptop") as running:
        yield running


@pytest.fixture
def phones(browser, laptop):
    """Makes phones. A script error, or a request to another host, fails the test."""
    made = []

    def make(language="en", dark=False, size=(360, 640), text=100, at=laptop, **options):
        origin = f"http://{HOST}:{at.port}"
        context = browser(text).new_context(
            viewport={"width": size[0], "height": size[1]},
            base_url=origin,
            color_scheme="dark" if dark else "light",
            **{"reduced_motion": "reduce", "has_touch": True, "locale": LOCALES[language]}
            | options,
        )
        made.append(Phone(context.new_page(), origin, language, dark))
        return made[-1]

    yield make
    for each in made:
        each.page.context.close()
    assert [fault for each in made for fault in each.faults] == []


@pytest.fixture
def phone(phones):
    return phones()


@pytest.fixture(params=["en", "fil"])
def each_language(request, phones):
    """Runs the test twice: with an English phone, and with a Filipino one."""
    return phones(language=request.param)


@pytest.fixture
def token(laptop):
    """A table at 20-40 pesos with no antes, so that everybody starts from zero."""
    return laptop.start(laptop.rules(settings=PESOS | {"markers.enabled": False}))


@pytest.fixture
def elsewhere():
    """Calls another companion, in memory, which files can be swapped with."""
    return caller(memory_host())
