"""What a release stored must open, whole, in every later one. Never edit these fixtures."""

import json
import shutil

import pytest

from companion.ledger import replay
from companion.rules import check
from companion.rules.house_file import parse_rules
from companion.server.home import Home
from tests.support import ALL_CHOW, FIXTURES

FORMAT_1 = FIXTURES / "format-1"
TOTALS = json.loads((FORMAT_1 / "night.expected.json").read_text())


def test_the_night_file():
    assert replay((FORMAT_1 / "night.jsonl").read_text("utf-8")) == TOTALS


def test_the_house_rules_file():
    rules = parse_rules(next(FORMAT_1.glob("data/house-rules/*.toml")).read_text("utf-8"))
    assert check({"rules": rules, "hand": ALL_CHOW})["worth"] == "₱25.00"
    assert [bonus.name for bonus in rules.bonuses] == ["Merienda"]


@pytest.mark.parametrize("lost", [None, "nights.sqlite3"])
def test_the_data_folder_and_its_backups(tmp_path, reader, lost):
    data = shutil.copytree(FORMAT_1 / "data", tmp_path / "data")
    if lost:
        (data / lost).unlink()
    home = Home(data, reader, camera=str(tmp_path / "unplugged.avi"))
    (token,) = home.tables.headers()
    assert home.tables.get(token).night.totals() == TOTALS
    assert home.tile_sets.listed() == [{"name": "Lola's tiles", "tiles": 2}]
    assert set(home.tile_sets.examples("Lola's tiles", reader.models).classes) == {3, 4}
    assert (home.camera.token, list(home.camera.camera.mat.areas)) == (token, ["0", "discards"])
    home.close()
