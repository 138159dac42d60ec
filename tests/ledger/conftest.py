import pytest

from tests.ledger.released_phone import ReleasedTable


@pytest.fixture
def start(client):
    return lambda rules="classic", **more: ReleasedTable.start(client, rules, **more)
