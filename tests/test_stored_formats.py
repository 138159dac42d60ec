"""What a release stored must open, whole, in every later one. Never edit these fixtures."""

import json

import pytest

from companion.ledger import replay
from companion.ledger.format_1 import upgrade
from companion.rules import check
from companion.rules.house import parse, presets
from companion.rules.house.toml_file import parse_rules
from tests.laptop.legacy_api.client import ReleasedTable, kong
from tests.service.hosts import Host
from tests.support import ALL_CHOW, FIXTURES, night_text

FORMAT_1 = FIXTURES / "format-1"
NIGHTS = ["1/night", "2/night", "2/earlier-night", "2/hong-kong", "3/earlier-night", "3/night"]


@pytest.mark.parametrize("name", NIGHTS)
def test_a_night_file(name, client):
    text = (FIXTURES / f"format-{name}.jsonl").read_text("utf-8")
    assert replay(text) == json.loads((FIXTURES / f"format-{name}.expected.json").read_text())
    assert ReleasedTable.imported(client, text).get("/night.jsonl") == text


def amounts_on(host):
    nights = {token: host.night(token) for token in host.stored}
    return {
        token: {"balances": night.balances, "owed": night.owed, "season": night.totals}
        for token, night in nights.items()
    }


@pytest.mark.parametrize("name", ["format-2/season", "format-3/season"])
def test_a_backup_and_a_store_of_a_season_with_its_duplicates(name):
    data = (FIXTURES / f"{name}.backup.json").read_bytes()
    expected = json.loads((FIXTURES / f"{name}.expected.json").read_text("utf-8"))
    restored, upgraded = Host(), Host()
    restored.restore(data)
    assert amounts_on(restored) == expected
    for night in json.loads(data)["nights"]:
        upgraded.context.nights.append(night["token"], 1, night["lines"])
    assert restored.stored == upgraded.stored
    if name == "format-2/season":  # which kept nothing beside its nights
        assert amounts_on(upgraded) == expected


@pytest.fixture
def edit_the_presets(monkeypatch):
    """As a later release might: other prices, and doubles switched off."""
    usual = presets._file

    def edited(preset_id):
        return usual(preset_id) | {"instant": {"kong": "9.99"}, "paying": {"doubles": False}}

    def forget():
        presets.load_preset.cache_clear()
        parse._unchanged.cache_clear()
        upgrade._named_rules.cache_clear()

    def edit():
        monkeypatch.setattr(presets, "_file", edited)
        forget()

    yield edit
    forget()


@pytest.mark.parametrize("version", [1, 2])
def test_editing_a_preset_neither_reprices_nor_locks_a_night(client, edit_the_presets, version):
    if version == 1:
        text = night_text({"event": "doubles"}, kong(0), rules="classic")
    else:
        table = ReleasedTable.start(client, "classic")
        table.play({"event": "doubles"}, kong(0))
        text = table.get("/night.jsonl")
    edit_the_presets()
    assert ReleasedTable.start(client, "classic").post(kong(0))["balances"][1] == -999
    assert ReleasedTable.imported(client, text).post(kong(1))["balances"] == [100, 100, -100, -100]


def test_the_house_rules_file():
    rules = parse_rules(next(FORMAT_1.glob("data/house-rules/*.toml")).read_text("utf-8"))
    assert check({"rules": rules, "hand": ALL_CHOW})["worth"] == "₱25.00"
    assert [bonus.name for bonus in rules.bonuses] == ["Merienda"]
