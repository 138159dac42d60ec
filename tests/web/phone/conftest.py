import pytest

from scripts.app_driver import StaticHost
from tests.web.phone.device import Device


@pytest.fixture
def host(built_app):
    with StaticHost(built_app) as running:
        yield running


@pytest.fixture
def device(playwright, host, tmp_path):
    """A script error, or a request to any other host, fails the test."""
    made = Device(playwright, tmp_path / "phone", host)
    yield made
    made.switch_off()
    assert [fault for tab in made.tabs for fault in tab.faults] == []
