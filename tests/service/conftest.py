import pytest

from tests.service.memory import caller, memory_host


@pytest.fixture
def ask():
    """Tests that use only this fixture hold for any host."""
    return caller(memory_host())
