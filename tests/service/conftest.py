import pytest

from tests.service.hosts import Clock, Host


@pytest.fixture(params=["laptop", pytest.param("phone", marks=pytest.mark.browser)])
def ask(request):
    """Runs the test twice: through a laptop's route, and through a phone's worker in Chromium."""
    return request.getfixturevalue("laptop" if request.param == "laptop" else "engine").ask


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def a(clock):
    return Host()


@pytest.fixture
def b(clock):
    return Host()
