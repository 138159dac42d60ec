import csv
import io
import sqlite3
import tempfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import pytest
from companion.ledger.store import Store
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from companion.errors import InputError, SetupError
from companion.ledger import pricing, report
from companion.ledger.checks import AlreadyEnteredError
from companion.ledger.events import SHAPES, read_header
from companion.ledger.night_file import read_night, write_night
from companion.ledger.spreadsheet import as_csv
from companion.ledger.summary import settling_json
from companion.ledger.tables import Tables
from companion.rules.house.rules import HouseRules
from tests.ledger.every_event import EVENTS, HEADER, RULES
from tests.support import win

KONG = {"event": "kong", "seat": 1}
KEYS = map(str, count())


class Evening:
    def __init__(self, folder, **header):
        self.store = Store(folder)
        self.tables = Tables(self.store)
        self.token = self.tables.start_new(read_header(HEADER | header))

    def post(self, event, key=None, seen=9999, another=True):
        return self.tables.post(self.token, [event], key or next(KEYS), "Ben", seen, another)

    @property
    def table(self):
        return self.tables.get(self.token)


@pytest.fixture
def evening(tmp_path):
    return Evening(tmp_path)


@pytest.fixture
def whole_night(evening):
    assert {event["event"] for event in EVENTS} == set(SHAPES)
    for event in EVENTS:
        evening.post(event)
    return evening


def seen_by_players(table):
    history = [report.entry_json(table, entry) for entry in table.night.entries]
    return report.table_json(table), settling_json(table.night), history


def test_export_then_import_gives_the_same_night(whole_night):
    exported = write_night(whole_night.table.lines)
    copy = whole_night.tables.get(whole_night.tables.start(read_night(exported)[0]))
    assert copy.lines == whole_night.table.lines
    assert seen_by_players(copy) == seen_by_players(whole_night.table)


def test_a_later_release_never_reprices_a_night(whole_night, monkeypatch):
    monkeypatch.setattr(HouseRules, "price", lambda *_: 999)
    monkeypatch.setattr(pricing, "_worked_out", None)
    reopened = read_night(write_night(whole_night.table.lines))[1]
    assert reopened.totals() == whole_night.table.night.totals()


def test_a_void_reprices_what_rested_on_it(evening):
    for event in ({"event": "doubles"}, KONG, {"event": "void", "line": 2}):
        table = evening.post(event)
    assert table.night.entries[2].amounts[1] == 1500


def test_a_paid_entry_that_is_voided_is_owed_back(tmp_path):
    evening = Evening(tmp_path, rules="classic")
    for event in (KONG, {"event": "paid", "line": 2}, {"event": "void", "line": 2}):
        night = evening.post(event).night
    assert (night.standings, night.owed[1]) == ([0] * 4, -75)


def test_csv_keeps_names_and_notes_as_text(whole_night):
    rows = list(csv.reader(io.StringIO(as_csv(whole_night.table))))
    assert "阿嬤 🀄" in rows[0]
    assert any("'=pancit" in row for row in rows)
    assert all(sum(int(cell.replace(".", "")) for cell in row[8:]) == 0 for row in rows[1:])


def test_a_retried_request_posts_once(evening):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: evening.post(KONG, key="same"), range(8)))
    assert len(evening.store.lines(evening.token)) == 2


@pytest.mark.parametrize("event", [KONG, win(), {"event": "draw"}])
def test_a_second_phones_copy_is_questioned(evening, event):
    evening.post(event, seen=1, another=False)
    with pytest.raises(AlreadyEnteredError, match="Already entered by Ben"):
        evening.post(event, seen=1, another=False)
    assert len(evening.post(event, another=True).lines) == 3


@pytest.mark.parametrize("late", [{"event": "flowers", "seat": 0, "count": 13}, KONG])
def test_an_entry_that_arrives_after_its_hand_is_questioned(evening, late):
    evening.post(win())
    with pytest.raises(AlreadyEnteredError, match="That hand has ended"):
        evening.post(late, seen=1, another=False)


def test_money_is_not_handed_over_twice(evening):
    evening.post(win())
    cash_out = {"event": "cash_out", "player": 2}
    transfers = evening.post(cash_out).lines[-1]["transfers"]
    with pytest.raises(InputError, match="amounts have changed"):
        evening.post(cash_out | {"transfers": transfers})
    with pytest.raises(AlreadyEnteredError, match="may cover this"):
        evening.post({"event": "paid", "line": 2}, another=False)


def test_undoing_an_arrival_cannot_move_a_payment_to_someone_else(evening):
    for seat, name in enumerate(("Eva", "Fay", "Gil")):
        evening.post({"event": "sit", "seat": seat, "name": name})
    evening.post(win())
    evening.post({"event": "cash_out", "player": 5})
    with pytest.raises(InputError, match="Fay cashes out"):
        evening.post({"event": "void", "line": 2})


def test_correcting_the_dealer_reprices_the_win(tmp_path):
    evening = Evening(tmp_path, rules="hong-kong")
    evening.post({"event": "mano", "seat": 1})
    assert evening.post(win(2, 1, "[222m] 222p 555p 55s 33z +5s")).night.standings[2] == 8
    night = evening.post(
        {"event": "correct", "line": 2, "entry": {"event": "mano", "seat": 2}}
    ).night
    assert (night.standings[2], night.mano, night.round_wind) == (16, 2, "1z")


def test_a_changed_digit_is_caught_and_restored(evening, tmp_path):
    lines = evening.post(win()).lines
    evening.store.close()
    file = tmp_path / "nights.sqlite3"
    file.write_bytes(file.read_bytes().replace(b'"winner": 0', b'"winner": 1'))
    assert Store(tmp_path).lines(evening.token)[:-1] == lines


def test_a_refused_entry_changes_nothing(evening):
    evening.post({"event": "flowers", "seat": 0, "count": 3})
    with pytest.raises(InputError, match="their garden has 3"):
        evening.post(win(flowers=0))
    evening.post({"event": "mano", "seat": 1})
    with pytest.raises(InputError, match="Only the mano"):
        evening.post(win(0, None, "123456m 234678p 45699s", flags=["bisaklat"]))
    assert len(evening.table.lines) == len(evening.store.lines(evening.token)) == 3


def test_a_cash_table_says_what_to_hand_back_after_an_undo(tmp_path):
    evening = Evening(tmp_path, settle="cash", rules="classic")
    evening.post(KONG)
    table = evening.post({"event": "void", "line": 2})
    moves = report.table_json(table)["last"]["moves"]
    assert [(move["payer"], move["cents"]) for move in moves] == [("Ben", 25)] * 3
    assert settling_json(table.night)["transfers"] == []


def test_the_log_is_append_only(evening, tmp_path):
    with pytest.raises(sqlite3.IntegrityError, match="append only"):
        sqlite3.connect(tmp_path / "nights.sqlite3").execute("DELETE FROM lines")


def test_a_full_disk_says_so_and_loses_nothing(evening, tmp_path):
    evening.store._db.execute("PRAGMA max_page_count = 4")
    with pytest.raises(SetupError, match="disk is full"):
        for _ in range(200):
            before = evening.post(KONG).lines
    assert evening.table.lines == Store(tmp_path).lines(evening.token) == before
    evening.store._db.execute("PRAGMA max_page_count = 1000")
    assert len(evening.post(KONG).lines) == len(before) + 1


@pytest.mark.parametrize("keep", [0, 50, 5000])
def test_a_damaged_database_is_restored_to_the_last_hand(evening, tmp_path, keep):
    after_the_hand = evening.post(win()).lines
    evening.post(KONG)
    evening.store.close()
    file = tmp_path / "nights.sqlite3"
    file.write_bytes(file.read_bytes()[:keep].ljust(file.stat().st_size, b"?"))
    *lines, note = Store(tmp_path).lines(evening.token)
    assert lines == after_the_hand
    assert "Restored" in note["note"]
    assert len(list(tmp_path.glob("damaged-*"))) == 1


def test_a_newer_database_is_left_alone(tmp_path):
    sqlite3.connect(tmp_path / "nights.sqlite3").execute("PRAGMA user_version = 2")
    with pytest.raises(SetupError, match="newer companion"):
        Store(tmp_path)


class RandomNight(RuleBasedStateMachine):
    @initialize(rules=st.sampled_from([RULES, RULES | {"markers": {"target": 2}}, "jokers"]))
    def start(self, rules):
        self.folder = tempfile.TemporaryDirectory()
        self.evening = Evening(Path(self.folder.name), rules=rules)

    def attempt(self, event):
        before = self.evening.table
        try:
            self.evening.post(event)
        except InputError:
            assert self.evening.table is before

    @rule(event=st.sampled_from([e for e in EVENTS if e["event"] != "end"]), seat=st.integers(0, 3))
    def anything(self, event, seat):
        self.attempt(event | {key: seat for key in ("seat", "winner") if key in event})

    @rule(winner=st.integers(0, 3), flowers=st.sampled_from([None, 0, 13]))
    def bunot(self, winner, flowers):
        self.attempt(win(winner, None, flowers=flowers))

    @rule(back=st.integers(0, 6), instead=st.sampled_from([None, None, KONG, win()]))
    def change_of_mind(self, back, instead):
        line = max(len(self.evening.table.lines) - back, 1)
        self.attempt(
            {"event": "correct", "line": line, "entry": instead}
            if instead
            else {"event": "void", "line": line}
        )

    @invariant()
    def nothing_is_made_or_lost(self):
        night = self.evening.table.night
        assert sum(night.standings) + night.totals()["pot"] == sum(night.owed.values()) == 0
        assert night.totals()["pot"] == sum(night.antes)
        assert all(sum(part.amounts.values()) == 0 for e in night.entries for part in e.parts)
        assert seen_by_players(self.evening.table)

    @invariant()
    def stored_amounts_are_what_the_rules_give(self):
        lines = [
            {k: v for k, v in line.items() if k not in ("agreed", "repriced")}
            for line in self.evening.table.lines
        ]
        assert read_night(write_night(lines))[1].totals() == self.evening.table.night.totals()

    @invariant()
    def no_amount_is_left_for_a_later_release_to_work_out(self):
        night = read_night(write_night(self.evening.table.lines))[1]
        assert not any(entry.priced_afresh for entry in night.entries)

    def teardown(self):
        if hasattr(self, "evening"):
            self.evening.store.close()
            self.folder.cleanup()


TestRandomNight = RandomNight.TestCase
TestRandomNight.settings = settings(max_examples=25, stateful_step_count=25)
