"""The first release's table routes: events that name seats, `another`, and their answers' fields.

What the ledger makes of a post is tested in tests/ledger/posting.
"""

from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.ledger import replay
from companion.ledger.format_1.seat_events import FIELDS
from tests.laptop.legacy_api.client import (
    DRAW,
    ReleasedTable,
    coins,
    correct,
    kong,
    plain,
    swap,
    void,
)
from tests.ledger.every_event import CLAIMS, EVENTS, HEADER
from tests.support import win

TIE = {"event": "tie", "discarder": 0, "tile": "6s", "claims": CLAIMS}
PAY = {"event": "pay", "from": 1, "to": 0, "cents": 500}


@pytest.fixture
def start(client):
    return lambda rules="classic", **more: ReleasedTable.start(client, rules, **more)


def test_every_released_event_is_taken_and_survives_export_and_import(start, client):
    assert {event["event"] for event in EVENTS} == set(FIELDS) - {"beauty", "news"}
    table = start(HEADER["rules"], players=HEADER["players"])
    table.play(*EVENTS)
    assert replay(table.get("/night.jsonl"))["balances"] == table.balances
    assert "Money handed over: Ben pays Lola ₱5.00" in table.get("/night.csv")
    copy = ReleasedTable.imported(client, table.get("/night.jsonl"))
    for what in ("", "/history", "/settling", "/night.jsonl", "/night.csv", "/rules"):
        assert copy.get(what) == table.get(what)


def test_a_retried_request_posts_once(start):
    table = start()
    body = {"id": "same", "events": [kong()], "another": True}

    def send(_):
        return table.client.application.test_client().post(f"{table.path}/entries", json=body)

    with ThreadPoolExecutor(8) as pool:
        assert {answer.json["revision"] for answer in pool.map(send, range(8))} == {2}


def test_a_seat_means_whoever_its_author_saw_there(start):
    table = start()
    table.play(swap(0, 1), {"event": "sit", "seat": 3, "name": "E"})
    assert table.post(kong(0), seen=1)["balances"] == [75, -25, -25, -25, 0]
    assert [seat["name"] for seat in table.post(swap(1, 0), seen=1)["seats"]] == list("BACE")


def test_a_correction_is_read_against_its_entrys_own_seats(start):
    table = start()
    table.play(kong(0), swap(1, 2))
    assert table.post(correct(2, kong(1)))["balances"] == [-25, 75, -25, -25]


@pytest.mark.parametrize("ending", [win(), plain(), DRAW])
def test_a_hand_ends_once_even_for_a_program_that_always_says_another(start, ending):
    table = start()
    table.post(ending, by="B")
    assert "Already entered by B" in table.refused(409, ending, seen=1, another=True)


def test_another_answers_only_the_question_that_was_put(start):
    table = start()
    table.post(plain(0))
    table.refused(409, plain(1), seen=1)
    table.post(plain(1))
    assert "B wins" in table.refused(409, plain(1), seen=1, another=True)
    assert table.post(plain(1), seen=1, another=True)["hand"] == 4


def test_a_preview_names_the_kongs_that_were_never_paid(start):
    table = start()
    table.play(kong(0))
    two = win(hand="[1111m] [4444m] 234p 678p 45s 99s +6s")
    unpaid = table.client.post(f"{table.path}/preview", json={"event": two}).json["unpaid"]
    assert [(one["seat"], one["events"]) for one in unpaid] == [(0, ["kong", "sagasa"])]


def test_a_question_is_409_and_a_refusal_400(start):
    table = start()
    table.play(PAY, kong(0))
    cash_out = {"event": "cash_out", "player": 1}
    assert "B pays A $5.25" in table.refused(409, cash_out, seen=2)
    old = {"transfers": [{"from": 1, "to": 0, "cents": 500}]}
    assert "amounts have changed" in table.refused(400, cash_out | old, seen=2)
    table.post({"event": "handover", **old})
    assert table.to_settle == [("B", "A", 25), ("C", "A", 25), ("D", "A", 25)]


def test_the_table_is_given_by_seat(start):
    state = start("handbook").play(plain(0, None), plain(0, None), swap(0, 1), kong())
    assert (state["markers"], state["hand"], state["last"]["hand"]) == ([0, 4, 0, 0], 3, 3)
    state = start("hong-kong").play(
        {"event": "mano", "seat": 1}, plain(2, 1, faan=3, ambitions=None)
    )
    assert (state["mano"], state["round_wind"]) == (2, "1z")
    assert state["last_win"]["wins"][0]["name"] == "C"


def test_a_cash_table_names_the_coins_of_the_last_few_entries(start):
    table = start("handbook", settle="cash")
    table.play(kong(0), correct(2, kong(1)), void(2), {"event": "end"})
    table.play({"event": "note", "note": "x"})
    assert coins(table.entry(5)["moves"]) == [("the pot", name, 25) for name in "ABCD"]
    assert [entry["line"] for entry in table.get()["just_before"]] == [5, 4, 3]


def test_rules_can_be_changed_by_a_presets_name(start):
    table = start("handbook")
    assert table.post({"event": "rules", "rules": "club"})["pot"] == 0
    assert table.post({"event": "rules", "rules": "handbook"})["pot"] == 100


def test_a_ties_fields_are_read_as_forgivingly_as_any(start):
    assert start("handbook").post(TIE | {"dead": ["2"]})["last_win"]["wins"][0]["name"] == "B"
    doubled = TIE | {"claims": [CLAIMS[0] | {"Flags": ["Doubles"]}, CLAIMS[1]]}
    assert start().play(kong(3), doubled)["balances"][3] == 150 - 200


@pytest.mark.parametrize("event", [DRAW, kong(), {"event": "dead_hand", "seat": 0}, PAY])
def test_typed_amounts_are_honoured(start, event):
    table = start()
    assert table.post(event | {"agreed": {"payments": [-3, 1, 1, 1]}})["balances"] == [-3, 1, 1, 1]
    assert replay(table.get("/night.jsonl"))["balances"] == [-3, 1, 1, 1]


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
