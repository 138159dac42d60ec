"""The answers of the first release's routes for dice, typed hands and house rules."""

import tomllib

import pytest

HOUSE = {"name": "Lola's", "preset": "classic", "instant": {"kong": "7"}}
STORED = {"format": 1, "name": "Lola's", "preset": "classic", "instant": {"kong": "7.00"}}


def answer(client, route, **request):
    reply = client.post(f"/api/{route}", json=request)
    assert reply.status_code == 200, reply.text
    return reply.json


def test_dice_find_the_mano_and_break_a_wall(client):
    rolls = {"seat": 1, "mano_dice": [3, 4], "wall_dice": [2, 2]}
    dice = answer(client, "dice", rules="classic", players=list("ABCD"), **rolls)
    assert set(dice) == {"mano", "choosing", "steps", "wall", "stack", "doubles", "says"}
    assert (dice["mano"], dice["wall"], dice["stack"], dice["doubles"]) == (3, 2, 4, True)
    assert dice["says"][0] == "Break the wall of C, 4 stacks from its right end."
    assert dice["steps"][-1] == "The mano discards first."
    assert set(answer(client, "dice", seat=2)) == {"mano", "choosing", "steps"}


def test_hand_takes_the_notation_apart(client):
    assert answer(client, "hand", hand="[123m] (5555p) 45s 99s +6s 17z 2f") == {
        "concealed": ["4s", "5s", "9s", "9s"],
        "melds": [
            {"tiles": ["1m", "2m", "3m"], "secret": False},
            {"tiles": ["5p", "5p", "5p", "5p"], "secret": True},
        ],
        "winning": "6s",
        "garden": ["1z", "7z", "2f"],
    }


def test_sets_lists_those_that_a_tile_could_be_in(client):
    sets = answer(client, "sets", hand="3455567m 1z", tile="5m")["sets"]
    assert ["".join(one) for one in sets] == ["5m5m5m", "5m6m7m", "4m5m6m", "3m4m5m"]
    assert answer(client, "sets", hand="159m", tile="5m") == {"sets": []}


def test_describe_gives_the_rules_in_force(client):
    described = answer(client, "rules/describe", rules=HOUSE)
    assert (described["rules"], described["name"], described["currency"]) == (STORED, "Lola's", "$")
    switches = ("hong_kong", "for_money", "jokers", "doubles", "markers")
    assert [described[name] for name in switches] == [False, True, False, True, False]
    settings = {setting["key"]: setting for setting in described["settings"]}
    assert (settings["instant.kong"]["value"], settings["instant.kong"]["words"]) == (
        "7.00",
        "$7.00",
    )
    assert settings["money.base"]["words"] == "$1.00"
    assert described["tickable"]["escalera"] == "Escalera"
    assert answer(client, "rules/describe", rules="hong-kong")["hong_kong"]


def test_saved_rules_are_listed_until_they_are_forgotten(client):
    assert answer(client, "rules/save", rules=HOUSE) == answer(
        client, "rules/describe", rules=HOUSE
    )
    assert client.get("/api/rules").json["saved"] == [STORED]
    assert answer(client, "rules/forget", name="Lola's")["saved"] == []


def test_export_gives_a_file_that_imports_as_the_same_rules(client):
    file = client.post("/api/rules/export", json={"rules": HOUSE})
    assert file.headers["Content-Disposition"] == 'attachment; filename="house-rules.toml"'
    written = tomllib.loads(file.text)
    assert (written["preset"], float(written["instant"]["kong"])) == ("classic", 7)
    assert client.post("/api/rules/import", data=file.data).json["rules"] == STORED


@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("dice", {"seat": 0, "mano_dice": [7, 1]}, "from 1 to 6"),
        ("hand", {"hand": "11111m"}, "a set has only 4"),
        ("sets", {"hand": "123m"}, '"tile" is missing'),
        ("rules/describe", {"rules": "clasic"}, 'Did you mean "classic"'),
        ("rules/save", {"rules": "clasic"}, 'Did you mean "classic"'),
        ("rules/export", {"rules": "clasic"}, 'Did you mean "classic"'),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(client, route, body, cause):
    reply = client.post(f"/api/{route}", json=body)
    assert reply.status_code == 400
    assert cause in reply.json["error"]
