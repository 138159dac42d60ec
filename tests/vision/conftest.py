import pytest

from companion.service.photos.reader_provider import ReaderProvider
from tests.service.memory import caller, memory_host


@pytest.fixture
def host(reader):
    it = memory_host()
    it.supply(ReaderProvider, ReaderProvider(it, lambda: reader.ports))
    return it


@pytest.fixture
def ask(host):
    return caller(host)
