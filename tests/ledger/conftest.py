import pytest

from tests.laptop.legacy_api.client import ReleasedTable


@pytest.fixture
def start(client):
    return lambda rules="classic", **more: ReleasedTable.start(client, rules, **more)
