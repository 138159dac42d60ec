"""House rules, as a page describes, changes, prints and keeps them."""

import re

import pytest

from companion.rules.house.parse import read_rules
from tests.service.memory import RefusedError
from tests.support import ALL_CHOW

PESOS = {"money.currency": "₱", "money.stake": "20-40"}


def changed(ask, rules="handbook", **change):
    return ask("house.change", rules=rules, **change)["rules"]


def worth(ask, rules, **call):
    return ask("referee.check", rules=rules, **(call or {"hand": ALL_CHOW}))["answer"]["worth"]


def offers(ask, rules):
    groups = ask("house.stakes", rules=rules)["groups"]
    return {one["id"]: {each["label"]: each for each in one["choices"]} for one in groups}


def sheet(ask, rules):
    sections = ask("house.sheet", rules=rules)["sections"]
    return {row["label"]: row for section in sections for row in section["rows"]}


def test_the_buttons_have_their_prices_and_the_familys_words(ask):
    names = {"names.kong": "Kang", "names.no_flowers": "Sin Flores", "names.all_chow": "Puro"}
    rules = changed(ask, settings=PESOS | names, bonuses=[{"name": "Fiesta", "times": 2}])
    described = ask("house.describe", rules=rules)
    ticks = {tick["name"]: (tick["via"], tick["price"]) for tick in described["ticks"]}
    assert ticks["Puro"] == ("ambitions", "+₱5")
    assert ticks["Bisaklat"] == ("flags", "₱300")
    assert ticks["Fiesta"] == ("bonuses", "×2")
    renamed = [one["name"] for one in described["instants"] if one["renamed"]]
    assert (described["words"]["kong"], renamed) == ("Kang", ["Kang", "Sin Flores"])
    printed = sheet(ask, rules)
    assert {"Kang", "Sin Flores", "Puro", "Fiesta"} <= set(printed)
    assert not re.search("kong|all chow", str(printed), re.IGNORECASE)
    assert ask("house.describe", rules="plain")["ticks"] == []


def test_hong_kong_offers_the_common_rules_first_and_warns_of_the_strict(ask):
    presets = [one for one in ask("house.listed")["presets"] if one["game"] == "hong-kong"]
    assert [(one["id"], bool(one["warning"])) for one in presets] == [
        ("hong-kong-common", False),
        ("hong-kong", True),
        ("hong-kong-chicken", False),
    ]
    described = ask("house.describe", rules="hong-kong-common")
    assert described["faan_rows"][2] == {"faan": 5, "worth": "24 chips", "is_limit": False}
    pongs = next(tick for tick in described["ticks"] if tick["id"] == "all_pongs")
    assert (pongs["price"], pongs["chinese"]) == ("3 faan", "對對糊")
    assert all(tick["chinese"] for tick in described["ticks"])
    paid = {}
    for label, choice in offers(ask, "hong-kong-common")["discarder"].items():
        win = ask("referee.check", rules=choice["rules"], faan=3, winner=0, discarder=1)
        paid[label] = win["answer"]["payments"]
    assert paid == {"All": [16, -16, 0, 0], "Half": [16, -8, -4, -4]}


def test_the_hong_kong_sheet_says_only_what_is_played(ask):
    strict = sheet(ask, "hong-kong")
    assert "Seven Pairs" not in str(strict) and "plain win" not in str(strict)
    assert "At this table a discard that only completes a chow cannot win." in strict
    assert "A win of 3 faan: the discarder alone pays 8 chips." in strict
    other = sheet(ask, {"preset": "hong-kong-common", "play": {"seven_pairs": True}})
    assert other["Seven Pairs"]["value"] == "4 faan" and "cannot win" not in str(other)


def test_stakes_are_spoken_as_players_do(ask):
    pesos = offers(ask, "handbook")["money"]["₱"]["rules"]
    stake = offers(ask, pesos)["stake"]["20-40"]
    assert stake["means"] == (
        "A plain win: the discarder pays ₱40, and the others ₱20. Bunot: each pays ₱40."
    )
    assert worth(ask, stake["rules"]) == "₱25"
    plain = offers(ask, stake["rules"])["bonuses"]["None: a plain table"]["rules"]
    assert worth(ask, plain) == "₱20"
    typed = changed(ask, plain, settings={"money.stake": "15-45"})
    assert [label for label, one in offers(ask, typed)["stake"].items() if one["chosen"]] == [
        "15-45"
    ]
    assert offers(ask, changed(ask, typed, settings={"money.stake": "1-2"}))["stake"]["1-2"][
        "chosen"
    ]


def test_money_starts_at_one_whole_unit_and_a_preset_keeps_it(ask):
    dollars = changed(ask, "hong-kong-common", settings={"money.currency": "HK$"})
    assert worth(ask, dollars, faan=3) == "3 faan, HK$8"
    chips = changed(ask, dollars, settings={"money.currency": "chips"})
    assert worth(ask, chips, faan=3) == "3 faan, 8 chips"
    assert worth(ask, offers(ask, "club")["money"]["₱"]["rules"]) == "₱1"
    pesos = changed(ask, settings=PESOS | {"ambitions.all_chow": "7"})
    assert worth(ask, changed(ask, pesos, preset="classic")) == "₱20"
    assert worth(ask, changed(ask, pesos, preset="hong-kong"), faan=3) == "3 faan, ₱8"


def test_the_editor_shows_what_differs_from_the_preset(ask):
    rules = changed(ask, settings=PESOS | {"ambitions.all_chow": "7,50", "play.jokers": False})
    editor = ask("house.editor", rules=rules)
    assert editor["differences"] == ["All Chow: ₱7.50"]
    ambitions = next(one for one in editor["sections"] if one["id"] == "ambitions")
    all_chow = ambitions["settings"][0]
    assert (ambitions["changed"], all_chow["value"], all_chow["preset_words"]) == (1, "7.50", "₱5")
    assert all(one["means"] for one in ambitions["settings"])
    assert worth(ask, changed(ask, rules, settings={"ambitions.all_chow": None})) == "₱25"


def test_a_refused_change_names_its_cause_and_no_key(ask):
    for rules, change, says in (
        ("handbook", {"settings": {"instant.kong": "1 50"}}, "has a space in it"),
        ("handbook", {"settings": {"markers.target": "0"}}, '"Markers that take the pot" must'),
        ("handbook", {"settings": {"money.stake": "20-30"}}, "like 20-40"),
        ("handbook", {"settings": {"ambitions.robbed_kong": "1"}}, "cannot be set while"),
        ("handbook", {"settings": {"names.kong": "Secret"}}, "already the word for Secret"),
        ("handbook", {"bonuses": [{"name": "Fiesta"}]}, "Give it a price"),
        ("handbook", {"bonuses": [{"name": "A", "times": 2, "instant": True}]}, "cannot multiply"),
        ("plain", {"bonuses": [{"name": "Fiesta", "markers": 1}]}, "cannot be set while"),
        ("hong-kong", {"settings": {"faan.minimum": "9"}}, "above the limit of 8"),
    ):
        with pytest.raises(RefusedError, match=says) as refusal:
            ask("house.change", rules=rules, **change)
        assert not re.search(r"[a-z][._][a-z]", str(refusal.value))


def test_saving_under_a_name_in_use_asks_first(ask):
    def saved():
        return {one["name"]: one["rules"]["preset"] for one in ask("house.listed")["saved"]}

    assert ask("house.save", rules="jokers", name=" Lola's  #1 ")["saved"]
    assert ask("house.save", rules="jokers", name="Lola's #1")["saved"]  # nothing would be lost
    assert "Replace them?" in ask("house.save", rules="classic", name="LOLA'S #1")["question"]
    assert saved() == {"Lola's #1": "jokers"}
    ask("house.save", rules="classic", name="Lola's #1", replace=True)
    assert saved() == {"Lola's #1": "classic"}
    ask("house.forget", name="lola's #1")
    assert saved() == {}


def test_an_old_nights_rules_keep_their_prices_through_a_change_and_a_file(ask):
    old = read_rules("handbook").in_full()
    old["preset_in_full"]["values"]["ambitions.all_chow"] = 50
    rules = changed(ask, old, settings=PESOS)
    file = ask("house.export", rules=rules)["text"].encode()
    imported = ask("house.import_file", attachment=file)["rules"]
    assert [worth(ask, rules), worth(ask, imported)] == ["₱30", "₱30"]


def test_a_typed_amount(ask):
    assert ask("house.amount", rules="handbook", text="$1,50") == {"cents": 150}
    with pytest.raises(RefusedError, match="ambiguous"):
        ask("house.amount", rules="handbook", text="1 50")


def test_a_saved_file_that_cannot_be_read_is_named(laptop):
    laptop.files.write("house-rules/tita.toml", b"kong = lots")
    (trouble,) = laptop.ask("house.listed")["unreadable"]
    assert re.search('tita.toml.*"lots" is not an amount', trouble)
