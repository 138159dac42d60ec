"""One phone at a table, through the released routes."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.ledger import replay
from companion.ledger.format_1.seat_events import FIELDS
from companion.ledger.playback import apply_hand_end
from companion.rules.house.rules import HouseRules
from tests.laptop.legacy_api.client import (
    DOUBLES,
    DRAW,
    ReleasedTable,
    coins,
    correct,
    kong,
    plain,
    swap,
    void,
)
from tests.ledger.every_event import EVENTS, HEADER
from tests.support import FIXTURES, SEVEN_PAIRS, win

PONGS = {"ambitions": ["all_pongs"]}
CLAIMS = [{"seat": 1, "hand": "[222m] 456m 234p 678p 45s 99s"}, {"seat": 2, "hand": SEVEN_PAIRS}]
TIE = {"event": "tie", "discarder": 0, "tile": "6s", "claims": CLAIMS}


@pytest.fixture
def whole_night(start):
    assert {event["event"] for event in EVENTS} == set(FIELDS)
    table = start(HEADER["rules"], players=HEADER["players"])
    table.play(*EVENTS)
    return table


def test_export_then_import_gives_the_same_night(whole_night, client):
    copy = ReleasedTable.imported(client, whole_night.get("/night.jsonl"))
    for what in ("", "/history", "/settling", "/night.jsonl", "/night.csv", "/rules"):
        assert copy.get(what) == whole_night.get(what)


def test_a_later_release_never_reprices_a_night(whole_night, monkeypatch):
    text, balances = whole_night.get("/night.jsonl"), whole_night.balances
    monkeypatch.setattr(HouseRules, "price", lambda *_: 999)
    monkeypatch.setattr(apply_hand_end, "judge_call", None)
    monkeypatch.setattr(apply_hand_end, "judge_tie", None)
    assert replay(text)["balances"] == balances


def test_stored_entries_hold_ids_and_no_english(whole_night):
    entries = whole_night.get("/night.jsonl").partition("\n")[2]
    assert '"all_chow"' in entries
    assert "All Chow" not in entries


def test_a_line_in_the_released_form_can_be_added_to_an_exported_night(start):
    table = start()
    table.play(swap(0, 1))
    text = table.get("/night.jsonl") + '{"event": "kong", "seat": 0}\n'
    assert replay(text)["balances"] == [-25, 75, -25, -25]
    assert ReleasedTable.imported(table.client, text).post(void(3))["balances"] == [0] * 4


def test_csv_keeps_names_as_text_and_names_each_handover(whole_night):
    rows = list(csv.reader(io.StringIO(whole_night.get("/night.csv"))))
    assert "阿嬤 🀄" in rows[0]
    assert any("'=pancit" in row for row in rows)
    assert all(sum(int(cell.replace(".", "")) for cell in row[8:]) == 0 for row in rows[1:])
    assert rows[-1][3] == "Money handed over: Ben pays Lola ₱5.00"


def test_a_retried_request_posts_once(start):
    table = start()
    body = {"id": "same", "events": [kong()], "another": True}

    def send(_):
        return table.client.application.test_client().post(f"{table.path}/entries", json=body)

    with ThreadPoolExecutor(8) as pool:
        assert {answer.json["revision"] for answer in pool.map(send, range(8))} == {2}


def test_a_void_reprices_what_rested_on_it(start):
    assert start().play(DOUBLES, kong(), void(2))["balances"][0] == 75


def test_a_paid_entry_that_is_voided_is_owed_back(start):
    table = start()
    table.play(kong(1), {"event": "paid", "line": 2}, void(2))
    assert table.to_settle == [("B", other, 25) for other in "ACD"]


def test_markers_move_with_their_player(start):
    table = start("handbook")
    assert table.play(plain(0, None), plain(0, None), swap(0, 1))["markers"] == [0, 4, 0, 0]


def test_a_format_1_night_keeps_its_old_swaps_and_moves_markers_in_new_ones(client):
    text = (FIXTURES / "format-1/night.jsonl").read_text("utf-8")
    table = ReleasedTable.imported(client, text)
    table.play({"event": "resume"}, plain(0, 1))
    assert table.post(swap(0, 1))["markers"] == [0, 1, 0, 0]


def test_undoing_an_arrival_moves_nobodys_money(start):
    table = start()
    table.play({"event": "sit", "seat": 0, "name": "E"}, kong(0))
    state = table.post(void(2))
    assert (state["players"], state["balances"]) == (list("ABCDE"), [0, -25, -25, -25, 75])
    assert table.post(void(3))["players"] == list("ABCD")


def test_correcting_an_arrival_mends_the_name(start):
    table = start()
    table.play({"event": "sit", "seat": 0, "name": "Evq"}, kong(0))
    state = table.post(correct(2, {"event": "sit", "seat": 0, "name": "Eva"}))
    assert (state["players"][4:], state["balances"][4:]) == (["Eva"], [75])


def pass_the_deal(table):
    dealer = table.get()["mano"]
    return table.post(plain((dealer + 1) % 4, (dealer + 2) % 4, **PONGS))


def test_naming_a_dealer_after_a_draw_does_not_end_the_round_early(start):
    table = start("hong-kong")
    table.play(DRAW, {"event": "mano", "seat": 2})
    assert [pass_the_deal(table)["round_wind"] for _ in range(4)] == ["1z", "1z", "1z", "2z"]


def test_giving_the_deal_back_after_a_round_does_not_skip_the_next(start):
    table = start("hong-kong")
    assert [pass_the_deal(table) for _ in range(4)][-1]["round_wind"] == "2z"
    table.post({"event": "mano", "seat": 3})
    assert pass_the_deal(table)["round_wind"] == "2z"
    before = table.balances[2]
    assert table.post(win(2, 1, "[222z] 222p 555p 55s 33m +5s"))["balances"][2] - before == 16


def test_correcting_the_dealer_reprices_the_win(start):
    table = start("hong-kong")
    assert table.play({"event": "mano", "seat": 1}, plain(2, 1, **PONGS))["balances"][2] == 8
    state = table.post(correct(2, {"event": "mano", "seat": 2}))
    assert (state["balances"][2], state["mano"]) == (16, 2)


def test_a_cash_table_names_every_coin_and_history_keeps_them(start):
    table = start("handbook", settle="cash")
    table.play(
        kong(0), correct(2, kong(1)), void(2), {"event": "end"}, {"event": "note", "note": "x"}
    )
    assert coins(table.entry(1)["moves"]) == [(name, "the pot", 25) for name in "ABCD"]
    assert coins(table.entry(3)["moves"]) == [("A", "B", 100)]
    assert coins(table.entry(4)["moves"]) == [("B", name, 25) for name in "ACD"]
    assert coins(table.entry(5)["moves"]) == [("the pot", name, 25) for name in "ABCD"]
    assert [entry["line"] for entry in table.get()["just_before"]] == [5, 4, 3]
    assert table.to_settle == []


def test_switching_money_off_gives_the_antes_back_and_on_again_takes_them(start):
    table = start("handbook")
    state = table.post({"event": "rules", "rules": {"money": {"enabled": False}}})
    assert (state["balances"], state["pot"]) == ([0] * 4, 0)
    assert table.post({"event": "rules", "rules": "handbook"})["pot"] == 100
    table.post(kong())
    assert "Money has moved" in table.refused(400, {"event": "rules", "rules": "club"})


def test_with_no_money_the_better_hand_wins_a_tie(start):
    table = start({"preset": "handbook", "money": {"enabled": False}})
    assert table.post(TIE)["last_win"]["wins"][0]["name"] == "C"


def test_paying_one_of_five_peoples_transfers_leaves_the_rest(start):
    for first in range(4):
        table = start()
        table.play(
            {"event": "pay", "from": 0, "to": 1, "cents": 700},
            {"event": "pay", "from": 2, "to": 3, "cents": 450},
            {"event": "sit", "seat": 1, "name": "E"},
            {"event": "pay", "from": 0, "to": 1, "cents": 300},
            {"event": "pay", "from": 2, "to": 0, "cents": 130},
        )
        plan = table.get("/settling")["transfers"]
        for _ in range(len(plan)):
            paid = plan.pop(first % len(plan))
            table.post({"event": "handover", "transfers": [paid]}, seen=6)
            assert table.get("/settling")["transfers"] == plan


def test_an_undone_kong_cannot_be_corrected_into_a_cash_out(start):
    table = start(settle="cash")
    table.play(kong(), void(2))
    cash_out = correct(2, {"event": "cash_out", "player": 1})
    assert "Restore it" in table.refused(400, cash_out)
    table.post(void(3))
    assert "cash table" in table.refused(400, cash_out)


def test_a_ties_fields_are_read_as_forgivingly_as_any(start):
    assert start("handbook").post(TIE | {"dead": ["2"]})["last_win"]["wins"][0]["name"] == "B"
    doubled = TIE | {"claims": [CLAIMS[0] | {"Flags": ["Doubles"]}, CLAIMS[1]]}
    assert start().play(kong(3), doubled)["balances"][3] == 150 - 200


@pytest.mark.parametrize(
    "event",
    [
        DRAW,
        kong(),
        {"event": "dead_hand", "seat": 0},
        {"event": "pay", "from": 0, "to": 1, "cents": 5},
    ],
)
def test_typed_amounts_are_honoured(start, event):
    table = start()
    assert table.post(event | {"agreed": {"payments": [-3, 1, 1, 1]}})["balances"] == [-3, 1, 1, 1]
    assert replay(table.get("/night.jsonl"))["balances"] == [-3, 1, 1, 1]


def test_a_contradiction_is_refused(start):
    table = start("handbook")
    table.play({"event": "flowers", "seat": 0, "count": 3}, {"event": "mano", "seat": 1})
    assert "their garden has 3" in table.refused(400, win(flowers=0))
    bisaklat = win(0, None, "123456m 234678p 45699s", flags=["bisaklat"])
    assert "Only the mano" in table.refused(400, bisaklat)
    table.post(plain(2, 0))
    assert "would break" in table.refused(400, {"event": "dead_hand", "seat": 2}, seen=3)


def test_only_the_host_lists_tables_and_only_the_link_opens_one(start, client, laptop):
    table = start()
    assert client.get("/api/tables").status_code == 403
    listed = client.get("/api/tables", headers={"X-Host-Key": laptop.host_key}).json["tables"]
    assert [(one["token"], one["players"]) for one in listed] == [(table.token, list("ABCD"))]
    routes = [
        rule
        for rule in client.application.url_map.iter_rules()
        if rule.rule.startswith("/api/tables/<token>")
    ]
    assert len(routes) >= 9
    for route in routes:
        method = "POST" if "POST" in route.methods else "GET"
        answer = client.open(
            route.rule.replace("<token>", "0" * 24), method=method, json={"id": "1"}
        )
        assert answer.status_code == 404, route
