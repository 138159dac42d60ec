"""A table as the page sees it. These hold for any host."""

import json
from itertools import count

import pytest

from tests.service.memory import RefusedError
from tests.support import ALL_CHOW, FIXTURES, NAMES

IDS = map(str, count())


class Table:
    def __init__(self, ask, token):
        self.ask, self.token = ask, token

    @classmethod
    def start(cls, ask, rules="handbook", players=NAMES, **more):
        return cls(
            ask, ask("tables.start", id=next(IDS), rules=rules, players=players, **more)["token"]
        )

    def call(self, name, **request):
        return self.ask(name, token=self.token, **request)

    @property
    def view(self):
        return self.call("tables.look")["table"]

    @property
    def balances(self):
        return [player["balance"] for player in self.view["players"]]

    def send(self, *events, **more):
        view = self.view
        request = {"id": next(IDS), "seen": view["revision"], "hand": view["hand"], **more}
        return self.call("tables.post", events=events, **request)

    def post(self, *events, **more):
        answer = self.send(*events, **more)
        assert answer["question"] is None, answer["question"]
        return answer["table"]

    def again(self, **more):
        return Table(self.ask, self.call("groups.again", id=next(IDS), **more)["token"])


def kong(player, what="kong"):
    return {"kind": "declared", "player": player, "what": what}


def plain(winner, discarder, **more):
    return {"kind": "win", "winner": winner, "discarder": discarder, "ambitions": [], **more}


def test_a_win_says_who_pays_and_why_in_both_languages(ask):
    table = Table.start(ask)
    win = table.post({"kind": "win", "winner": 0, "discarder": 2, "hand": ALL_CHOW})["last_win"]
    assert [amount["cents"] for amount in win["amounts"]] == [500, -125, -250, -125]
    assert (win["wins"][0]["ambitions"], len(win["wins"][0]["groups"])) == (["All Chow"], 6)
    filipino = table.call("tables.look", language="fil")["table"]["last_win"]
    assert filipino["words"] == "Panalo si Lola sa tapon ni Cora"
    assert filipino["wins"][0]["how"] != win["wins"][0]["how"]


def test_history_can_add_to_a_past_hand(ask):
    table = Table.start(ask, "classic")
    table.post({"kind": "doubles"}, {"kind": "draw"})
    table.post({"kind": "sit", "name": "Eva", "seat": 3, "replaces": 3})
    table.post(kong(0), hand=1)
    assert table.balances == [150, -50, -50, -50, 0]


def test_a_win_can_be_put_into_a_hand_whose_win_was_undone(ask):
    table = Table.start(ask, "classic")
    table.post(plain(0, 1))
    table.post(plain(1, 2))
    table.post({"kind": "void", "line": 2})
    assert table.post(plain(3, 1), hand=1)["hand"] == 3
    assert table.balances == [-200, 200, -200, 200]


def test_a_question_is_answered_by_sending_the_request_again(ask):
    table = Table.start(ask, "classic")
    table.post(kong(0))
    question = table.send(kong(0), id="second")["question"]
    assert (question["line"], question["choices"][1]["answer"]) == (2, None)
    table.post(kong(0), id="second", answers=[question["choices"][0]["answer"]])
    assert table.balances[0] == 150


def test_the_amount_on_the_button_is_the_amount_that_is_posted(ask):
    table = Table.start(ask, "classic")
    quote = table.call("tables.preview", events=[plain(0, 1)], seen=1, hand=1)["quote"]
    table.post({"kind": "doubles"})
    assert "Ben pays Lola $2" in table.send(plain(0, 1), seen=1, quote=quote)["question"]["text"]
    table.post({"kind": "doubles", "rolled": False})
    table.post(plain(0, 1), seen=1, quote=quote)
    assert table.balances[0] == 300


@pytest.mark.parametrize("arrived", [True, False])
def test_a_withdrawn_request_counts_for_nothing_and_spares_the_win_before_it(ask, arrived):
    table = Table.start(ask, "classic")
    table.post(plain(0, 1))
    if arrived:
        table.post(kong(2), id="queued")
    table.call("tables.withdraw", id="queued")
    table.post(kong(2), id="queued")
    assert table.balances == [300, -100, -100, -100]


def test_a_newcomer_can_be_renamed(ask):
    table = Table.start(ask, "classic")
    table.post({"kind": "sit", "name": "Evq", "seat": 3, "replaces": 3}, kong(4))
    view = table.post({"kind": "rename", "player": 4, "name": "Eva"})
    assert [entry["words"] for entry in view["recent"][:2]] == [
        "Evq is now called Eva",
        "Eva: kong",
    ]
    with pytest.raises(RefusedError, match="called Ben already"):
        table.post({"kind": "rename", "player": 4, "name": "ben"})


def test_an_absent_player_neither_pays_nor_counts_for_a_shutout(ask):
    table = Table.start(ask, {"markers": {"target": 2}}, ["Lola", None, "Ben", "Cora"])
    table.post({"kind": "marker", "player": 2, "change": 1})
    table.post({"kind": "draw"})
    table.post(kong(0))
    table.post({"kind": "sit_out", "player": 2})
    with pytest.raises(RefusedError, match="Cora is sitting this hand out"):
        table.post(plain(2, 0))
    view = table.post(plain(0, None))
    assert table.balances == [-25 + 25 + 200 + 75 + 100 - 25, -25 - 25 - 200 - 100 - 25, -25]
    assert (view["facts"]["away"], view["pot"]) == ([1], 50)


@pytest.mark.parametrize(
    ("rules", "players", "says"),
    [
        ("handbook", ["Lola"], "two players"),
        ("hong-kong", NAMES[:3], "four players"),
        ("handbook", ["Lola", ""], "needs a name"),
        ("club", ["Lola", "LOLA"], "different names"),
    ],
)
def test_a_table_that_cannot_be_played_is_refused(ask, rules, players, says):
    with pytest.raises(RefusedError, match=says):
        Table.start(ask, rules, players)


def test_names_are_optional_where_there_is_no_money(ask):
    view = Table.start(ask, "club", ["", "Ben", "", ""]).view
    assert [player["name"] for player in view["players"]][:3] == ["Player 1", "Ben", "Player 3"]


def test_the_last_two_players_cannot_become_one(ask):
    table = Table.start(ask, players=NAMES[:2])
    for kind in ("leave", "sit_out"):
        with pytest.raises(RefusedError, match="two players"):
            table.post({"kind": kind, "player": 0})


def test_the_pot_grows_and_markers_come_from_bonuses_and_by_hand(ask):
    bonus = {"name": "Fiesta", "markers": 2, "instant": True}
    table = Table.start(ask, {"markers": {"top_up": 0.1, "target": 3}, "bonus": [bonus]})
    assert table.post({"kind": "draw"})["pot"] == 140
    table.post({"kind": "bonus", "player": 1, "name": "Fiesta"})
    with pytest.raises(RefusedError, match="Lola holds 0"):
        table.post({"kind": "marker", "player": 0, "change": -1})
    assert table.post({"kind": "marker", "player": 1, "change": 1})["pot"] == 100
    assert table.balances[1] == -35 + 140 + 300 - 25


@pytest.mark.parametrize(("choice", "lola"), [(0, -200), (1, 150 - 200)])
def test_a_robbed_sagasa_is_not_paid(ask, choice, lola):
    table = Table.start(ask, {"play": {"robbed_kong": True}, "markers": {"enabled": False}})
    table.post(kong(0, "sagasa"))
    robbery = plain(1, 0, flags=["robbed_kong"])
    table.post(robbery, answers=[table.send(robbery)["question"]["choices"][choice]["answer"]])
    assert table.balances[0] == lola


def test_hong_kong_by_faan_with_a_liable_player_and_a_set_wind(ask):
    table = Table.start(ask, "hong-kong-common")
    table.post({"kind": "round_wind", "wind": "3z"})
    view = table.post({"kind": "win", "winner": 1, "discarder": None, "faan": 5, "liable": 3})
    assert (table.balances, view["facts"]["round_wind"]) == ([0, 72, 0, -72], "3z")


def test_the_next_night_takes_the_seats_the_pot_the_markers_and_the_tab_once(ask):
    first = Table.start(ask, name="Sunday", tile_set="Lola's tiles")
    first.post(plain(0, 1), {"kind": "swap", "player": 0, "other": 3})
    owed = {one["name"]: one["owed"] for one in first.call("tables.settling")["players"]}
    second = first.again(carry_tab=True)
    view = second.view
    assert [view["players"][person]["name"] for person in view["seats"]] == [
        "Dado",
        "Ben",
        "Cora",
        "Lola",
    ]
    assert (view["pot"], view["players"][3]["markers"], second.balances) == (100, 1, [0] * 4)
    assert (view["name"], view["tile_set"]) == ("Sunday", "Lola's tiles")
    assert {one["name"]: one["owed"] for one in second.call("tables.settling")["players"]} == owed
    assert first.call("tables.settling")["transfers"] == []
    assert first.again(carry_tab=True).token == first.view["next_token"] == second.token
    assert "not the markers" in first.send({"kind": "void", "line": 2})["question"]["text"]
    for event in ({"kind": "resume"}, {"kind": "void", "line": 5}):
        with pytest.raises(RefusedError, match="next night"):
            first.post(event)
    second.post({"kind": "end"})
    assert second.balances == [25] * 4


def test_a_season_adds_up_a_groups_nights_and_no_others(ask):
    first = Table.start(ask, "classic", list("WXYZ"))
    first.post(plain(0, 1))
    second = first.again()
    second.post({"kind": "win", "winner": 0, "discarder": None, "ambitions": ["escalera"]})
    same_names = Table.start(ask, "classic", list("zyxw"))
    same_names.post(plain(0, 2))
    Table.start(ask, "classic", list("WXYQ")).post(plain(0, 1))
    Table.start(ask, {"currency": "₱"}, list("WXYZ"))
    ask("tables.import_night", attachment=second.call("tables.export")["text"].encode())
    season = first.call("groups.season")
    assert [night["totals"][0] for night in season["nights"]] == [300, 900]
    assert [other["token"] for other in season["same_names"]] == [same_names.token]
    first.call("groups.join", other=same_names.token)
    season = first.call("groups.season")
    assert season == same_names.call("groups.season")
    leader = season["players"][0]
    assert [(one["name"], one["balance"]) for one in season["players"]] == [
        ("w", 800),
        ("z", 0),
        ("x", -400),
        ("y", -400),
    ]
    assert (leader["wins"], leader["bunots"], leader["best"]["ambitions"]) == (2, 1, ["Escalera"])
    assert season["players"][2]["thrown"] == 2
    assert [night["totals"][0] for night in season["nights"]] == [300, 900, 800]


@pytest.mark.parametrize("version", [1, 2])
def test_a_released_night_opens_can_be_played_on_and_counts_in_its_season(ask, version):
    folder = FIXTURES / f"format-{version}"
    table = Table(
        ask, ask("tables.import_night", attachment=(folder / "night.jsonl").read_bytes())["token"]
    )
    balances = json.loads((folder / "night.expected.json").read_text())["balances"]
    assert table.balances == balances
    assert len(table.call("groups.season")["nights"]) >= 1
    table.post(
        {"kind": "resume"}, {"kind": "pay", "payer": 0, "receiver": 1, "cents": 7}, {"kind": "end"}
    )
    assert table.balances == [balances[0] - 7, balances[1] + 7, *balances[2:]]


def test_the_players_of_an_undone_win_still_add_to_the_pot_though_one_has_left(ask):
    table = Table.start(ask, {"markers": {"ante": "0.25", "top_up": "0.05"}})
    table.post(plain(0, 1))
    table.post({"kind": "leave", "player": 3}, {"kind": "draw"})
    table.post({"kind": "void", "line": 2})
    assert table.balances == [-35, -35, -35, -30]


def test_somebody_who_leaves_and_is_back_within_a_hand_keeps_their_own_markers(ask):
    table = Table.start(ask, players=[*NAMES[:3], None])
    table.post({"kind": "sit", "name": "Eva", "seat": 0, "replaces": 0})
    table.post({"kind": "sit", "name": "Lola", "seat": 3})
    assert [one["markers"] for one in table.post(plain(0, 1))["players"]] == [1, 0, 0, 0]
