import os

import pytest
from hypothesis import HealthCheck, settings

from companion.laptop.models import open_ports
from companion.vision.reader import Reader
from tests.laptop.helpers import opened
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
