import os

import pytest
from filelock import FileLock
from hypothesis import HealthCheck, settings

from companion.laptop.imaging.models import open_ports
from companion.vision.pipeline import Reader
from tests.laptop.support import opened
from tests.support import ROOT

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=int(os.environ.get("EXAMPLES", "100")),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_collection_modifyitems(items):
    """Marks the tests that drive a browser, which `scripts/test.py --quick` leaves out."""
    for item in items:
        if {"playwright", "built_page", "built_app"} & set(item.fixturenames):
            item.add_marker("browser")


@pytest.fixture(scope="session")
def shared():
    folder = ROOT.parent / "shared"
    if not (folder / "photos").is_dir():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "needs other people's photos and oracles in ../shared; see datasets/README.md"
        )
    return folder


@pytest.fixture(scope="session")
def reader():
    return Reader(open_ports())


@pytest.fixture
def laptop(tmp_path):
    with opened(tmp_path / "data") as running:
        yield running


@pytest.fixture
def client(laptop):
    return laptop.client


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright  # here, so that other tests load no Playwright

    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="session")
def built_app(tmp_path_factory, worker_id):
    """The app for a phone by itself, built once for all of pytest's workers."""
    from tests.web.phone.engine import build_app

    temporary = tmp_path_factory.getbasetemp()
    folder = (temporary if worker_id == "master" else temporary.parent) / "app"
    with FileLock(folder.with_suffix(".lock")):
        if not folder.exists():
            build_app(folder)
    return folder


@pytest.fixture(scope="session")
def shared_engine(playwright, built_app):
    from tests.web.phone.engine import running_engine

    with running_engine(playwright, built_app) as running:
        yield running


@pytest.fixture
def engine(shared_engine):
    """The phone's engine in Chromium, with nothing stored."""
    shared_engine.store({"nights": [], "files": []})
    return shared_engine
