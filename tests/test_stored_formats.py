"""What a release stored must open, whole, in every later one. Never edit these fixtures."""

import json

from companion.ledger import replay
from companion.rules import check
from companion.rules.house.file import parse_rules
from tests.support import ALL_CHOW, FIXTURES

FORMAT_1 = FIXTURES / "format-1"
TOTALS = json.loads((FORMAT_1 / "night.expected.json").read_text())


def test_the_night_file():
    assert replay((FORMAT_1 / "night.jsonl").read_text("utf-8")) == TOTALS


def test_the_house_rules_file():
    rules = parse_rules(next(FORMAT_1.glob("data/house-rules/*.toml")).read_text("utf-8"))
    assert check({"rules": rules, "hand": ALL_CHOW})["worth"] == "₱25.00"
    assert [bonus.name for bonus in rules.bonuses] == ["Merienda"]
