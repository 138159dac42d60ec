"""One phone at a table: what each post comes to, and what is stored."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from companion.ledger import replay
from companion.ledger.playback import apply_hand_end
from companion.rules.house.rules import HouseRules
from tests.ledger.every_event import RULES
from tests.service.memory_table import (
    DOUBLES,
    DRAW,
    END,
    MemoryTable,
    about,
    balances_in,
    correct,
    handover,
    kong,
    last_winner,
    markers_by_seat,
    names_in,
    pay,
    plain,
    sit,
    swap,
    void,
    win,
)
from tests.support import FIXTURES, NAMES, SEVEN_PAIRS

PONGS = {"ambitions": ["all_pongs"]}
CLAIMS = [
    {"player": 1, "hand": "[222m] 456m 234p 678p 45s 99s"},
    {"player": 2, "hand": SEVEN_PAIRS},
]
TIE = {"kind": "tie", "discarder": 0, "tile": "6s", "claims": CLAIMS}
RESUME = {"kind": "resume"}
start = MemoryTable.start


@pytest.fixture
def whole_night():
    table = start(RULES, NAMES)
    table.play(about("mano", 1), {"kind": "joker", "tile": "9m"})
    table.play(about("flowers", 1, count=0, opening=True))
    table.play(kong(0), kong(1, "secret"), kong(2, "sagasa"), kong(3, "pick"), DOUBLES)
    table.play(about("flowers", 2, count=13), about("bonus", 3, name="Merienda"))
    table.play(about("dead_hand", 3), about("false_win", 1), win(flowers=16))
    table.play({"kind": "paid", "line": 14}, void(5), correct(6, kong(2, "secret")), DRAW, TIE)
    table.play(swap(0, 1), sit("阿嬤 🀄", replaces=3), about("cash_out", 3))
    table.play({"kind": "rules", "rules": RULES | {"instant": {"kong": "7"}}})
    table.play(plain(4, None, ambitions=["all_pong"]))
    table.post(pay(1, 0, 1250), note="=pancit")
    table.play({"kind": "note", "text": "Brownout"}, END | {"pot": "keep"}, RESUME, END)
    table.play(handover(1, 0, 500))
    return table


def test_export_then_import_gives_the_same_night(whole_night):
    copy = MemoryTable.imported(whole_night.exported())
    for call in ("look", "history", "settling", "rules"):
        assert copy.call(call) == whole_night.call(call)
    for form in ("night", "csv"):
        assert copy.exported(form) == whole_night.exported(form)


def test_a_later_release_never_reprices_a_night(whole_night, monkeypatch):
    text, balances = whole_night.exported(), whole_night.balances
    monkeypatch.setattr(HouseRules, "price", lambda *_: 999)
    monkeypatch.setattr(apply_hand_end, "judge_call", None)
    monkeypatch.setattr(apply_hand_end, "judge_tie", None)
    assert replay(text)["balances"] == balances


def test_stored_entries_hold_ids_and_no_english(whole_night):
    entries = whole_night.exported().partition("\n")[2]
    assert '"all_chow"' in entries
    assert "All Chow" not in entries


def test_a_line_in_the_released_form_can_be_added_to_an_exported_night():
    table = start()
    table.play(swap(0, 1))
    text = table.exported() + '{"event": "kong", "seat": 0}\n'
    assert replay(text)["balances"] == [-25, 75, -25, -25]
    assert balances_in(MemoryTable.imported(text).post(void(3))) == [0] * 4


def test_csv_keeps_names_as_text_and_names_each_handover(whole_night):
    rows = list(csv.reader(io.StringIO(whole_night.exported("csv"))))
    assert "阿嬤 🀄" in rows[0]
    assert any("'=pancit" in row for row in rows)
    assert all(sum(int(cell.replace(".", "")) for cell in row[8:]) == 0 for row in rows[1:])
    assert rows[-1][3] == "Money handed over: Ben pays Lola ₱5.00"


def test_a_retried_request_posts_once():
    table = start()

    def send(_):
        return table.post(kong(), id="same", seen=1)["revision"]

    with ThreadPoolExecutor(8) as pool:
        assert set(pool.map(send, range(8))) == {2}


def test_a_void_reprices_what_rested_on_it():
    assert balances_in(start().play(DOUBLES, kong(), void(2)))[0] == 75


def test_a_paid_entry_that_is_voided_is_owed_back():
    table = start()
    table.play(kong(1), {"kind": "paid", "line": 2}, void(2))
    assert table.to_settle == [("B", other, 25) for other in "ACD"]


def test_markers_move_with_their_player():
    view = start("handbook").play(plain(0, None), plain(0, None), swap(0, 1))
    assert markers_by_seat(view) == [0, 4, 0, 0]


def test_a_format_1_night_keeps_its_old_swaps_and_moves_markers_in_new_ones():
    table = MemoryTable.imported((FIXTURES / "format-1/night.jsonl").read_text("utf-8"))
    view = table.play(RESUME)
    assert markers_by_seat(view) == [1, 0, 1, 2]  # as they were when the antes went back
    first, second, *_ = view["seats"]
    table.play(plain(first, second))
    assert markers_by_seat(table.post(swap(first, second))) == [0, 2, 1, 2]


def test_undoing_an_arrival_moves_nobodys_money():
    table = start()
    table.play(sit("E", replaces=0), kong(4))
    view = table.post(void(2))
    assert (names_in(view), table.balances) == (list("ABCDE"), [0, -25, -25, -25, 75])
    assert names_in(table.post(void(3))) == list("ABCD")


def test_correcting_an_arrival_mends_the_name():
    table = start()
    table.play(sit("Evq", replaces=0), kong(4))
    view = table.post(correct(2, sit("Eva", replaces=0)))
    assert (names_in(view)[4:], table.balances[4:]) == (["Eva"], [75])


def pass_the_deal(table):
    """Returns the round wind after a win by the player next to the dealer."""
    dealer = table.view["facts"]["dealer"]
    return table.post(plain((dealer + 1) % 4, (dealer + 2) % 4, **PONGS))["facts"]["round_wind"]


def test_naming_a_dealer_after_a_draw_does_not_end_the_round_early():
    table = start("hong-kong")
    table.play(DRAW, about("mano", 2))
    assert [pass_the_deal(table) for _ in range(4)] == ["1z", "1z", "1z", "2z"]


def test_giving_the_deal_back_after_a_round_does_not_skip_the_next():
    table = start("hong-kong")
    assert [pass_the_deal(table) for _ in range(4)][-1] == "2z"
    table.post(about("mano", 3))
    assert pass_the_deal(table) == "2z"
    before = table.balances[2]
    assert balances_in(table.post(win(2, 1, "[222z] 222p 555p 55s 33m +5s")))[2] - before == 16


def test_correcting_the_dealer_reprices_the_win():
    table = start("hong-kong")
    assert balances_in(table.play(about("mano", 1), plain(2, 1, **PONGS)))[2] == 8
    view = table.post(correct(2, about("mano", 2)))
    assert (table.balances[2], view["facts"]["dealer"]) == (16, 2)


def test_a_cash_table_names_every_coin_and_history_keeps_them():
    table = start("handbook", settle="cash")
    table.play(kong(0), correct(2, kong(1)), void(2), END, {"kind": "note", "text": "x"})
    assert table.coins(table.entry(1)["moves"]) == [(name, "the pot", 25) for name in "ABCD"]
    assert table.coins(table.entry(3)["moves"]) == [("A", "B", 100)]
    assert table.coins(table.entry(4)["moves"]) == [("B", name, 25) for name in "ACD"]
    assert table.coins(table.entry(5)["moves"]) == [("the pot", name, 25) for name in "ABCD"]
    assert [entry["line"] for entry in table.view["recent"] if entry["moves"]] == [5, 4, 3]
    assert table.to_settle == []


def test_switching_money_off_gives_the_antes_back_and_on_again_takes_them():
    table = start("handbook")
    view = table.post({"kind": "rules", "rules": {"money": {"enabled": False}}})
    assert (table.balances, view["pot"]) == ([0] * 4, 0)
    assert table.post({"kind": "rules", "rules": {"preset": "handbook"}})["pot"] == 100
    table.post(kong())
    assert "Money has moved" in table.refused({"kind": "rules", "rules": {"preset": "club"}})


def test_with_no_money_the_better_hand_wins_a_tie():
    table = start({"preset": "handbook", "money": {"enabled": False}})
    assert last_winner(table.post(TIE)) == "C"


@pytest.mark.parametrize("first", range(4))
def test_paying_one_of_five_peoples_transfers_leaves_the_rest(first):
    table = start()
    table.play(pay(0, 1, 700), pay(2, 3, 450), sit("E", replaces=1), pay(0, 4, 300), pay(2, 0, 130))
    plan = table.call("settling")["transfers"]
    assert len(plan) == 4
    for _ in range(len(plan)):
        paid = plan.pop(first % len(plan))
        table.post(handover(paid["payer"], paid["receiver"], paid["cents"]), seen=6)
        assert table.call("settling")["transfers"] == plan


def test_an_undone_kong_cannot_be_corrected_into_a_cash_out():
    table = start(settle="cash")
    table.play(kong(), void(2))
    cash_out = correct(2, about("cash_out", 1))
    assert "Restore it" in table.refused(cash_out)
    table.post(void(3))
    assert "cash table" in table.refused(cash_out)


def test_a_contradiction_is_refused():
    table = start("handbook")
    table.play(about("flowers", 0, count=3), about("mano", 1))
    assert "their garden has 3" in table.refused(win(flowers=0))
    bisaklat = win(0, None, "123456m 234678p 45699s", flags=["bisaklat"])
    assert "Only the mano" in table.refused(bisaklat)
    table.post(plain(2, 0))
    assert "would break" in table.refused(about("dead_hand", 2), seen=3, answers=["in_hand:1"])
