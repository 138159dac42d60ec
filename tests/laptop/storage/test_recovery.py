"""Data folders that are damaged in known ways: ones that the first release wrote, and today's."""

import io
import json
import os
import re
import shutil
import sqlite3
import zlib
from contextlib import closing

import pytest

from companion.laptop.storage.database import PAGE_SIZE
from companion.laptop.storage.line_checks import lines_that_add_up
from companion.laptop.storage.salvage_rows import salvage
from companion.ledger import replay
from tests.laptop.support import opened
from tests.support import FIXTURES, SAMPLE, SAMPLE_HAND

RELEASED = FIXTURES / "format-1" / "data"
OLD = "8d1f7beea09514fdfb015608"
TONIGHT = "f" * 24
BACKED_UP, ENTERED = 18, 21  # tonight's lines at the end of its last hand, and in all


def read_lines(file):
    return file.read_text("utf-8").splitlines()


LINES = [json.dumps(json.loads(line)) for line in read_lines(RELEASED / f"backups/{OLD}.jsonl")]


@pytest.fixture
def released(tmp_path):
    """The released fixture, and a second night that is in the middle of a hand."""
    data = shutil.copytree(RELEASED, tmp_path / "data")
    lines = [line.replace("Lola", "Nena") for line in LINES[:ENTERED]]
    with closing(sqlite3.connect(data / "nights.sqlite3")) as database, database:
        for number, line in enumerate(lines, 1):
            row = (TONIGHT, number, line, zlib.crc32(line.encode()))
            database.execute("INSERT INTO lines VALUES (?, ?, ?, ?)", row)
    backup(data, TONIGHT).write_text("".join(f"{line}\n" for line in lines[:BACKED_UP]))
    return data


@pytest.fixture
def upgraded(released):
    """The same after one start, which gives every backup all of its lines, and checksums."""
    with opened(released) as laptop:
        assert notices(laptop) == []
    return released


def backup(data, token=OLD):
    return data / "backups" / f"{token}.jsonl"


def change(file, old, new):
    content = file.read_bytes()
    assert old in content
    file.write_bytes(content.replace(old, new, 1))


def notices(laptop):
    return [notice["says"] for notice in laptop.ask("laptop.start_up")["notices"]]


def kept(laptop, token):
    """How many of a night's own lines it has, and whether its History says that it lost some."""
    lines = laptop.nights.lines(token)
    latest = laptop.ask("tables.history", token=token)["entries"][0]
    remarked = "entries may be missing" in latest["words"]
    own = [json.loads(line.replace("Nena", "Lola")) for line in lines[: len(lines) - remarked]]
    assert own == [json.loads(line) for line in LINES[: len(own)]]
    assert laptop.client.get(f"/api/tables/{token}").status_code == 200
    return len(own), remarked


def listed(laptop):
    tables = laptop.client.get("/api/tables", headers={"X-Host-Key": laptop.host_key}).json
    return [table["token"] for table in tables["tables"]]


def test_one_damaged_byte_in_an_old_night_costs_nothing(released):
    change(released / "nights.sqlite3", b'"Brownout"', b'"Brownour"')
    with opened(released) as laptop:
        assert (kept(laptop, OLD), kept(laptop, TONIGHT)) == ((30, False), (ENTERED, False))
        assert listed(laptop) == [TONIGHT, OLD]
        rebuilt, restored = notices(laptop)
    (aside,) = released.glob("damaged-*")
    assert aside.name in rebuilt and b"Brownour" in aside.read_bytes()
    assert restored == "Restored whole from its backup: Lola, Ben, Cora and Dado (2026-12-25)."
    with opened(released) as laptop:
        assert notices(laptop) == []


def test_a_damaged_night_with_no_backup_is_kept_up_to_the_damage(released):
    change(released / "nights.sqlite3", b'"Brownout"', b'"Brownour"')
    backup(released).unlink()
    with opened(released) as laptop:
        assert (kept(laptop, OLD), kept(laptop, TONIGHT)) == ((25, True), (ENTERED, False))
        assert "as far as it can be trusted" in notices(laptop)[1]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"SQLite format 3", b"sqlite format 3"),
        (b"\x10\x00\x01\x01", b"\x10\x00\x09\x01"),  # SQLite takes this file for read-only
        (b"CREATE TABLE", b"CREATE TABLF"),
        (b"CREATE TABLE", b"CREATE \xffABLE"),
        (b"body TEXT", b"bodx TEXT"),
        (b"BEFORE DELETE", b"BEFORE INSERT"),
    ],
)
def test_a_damaged_header_or_schema_costs_nothing(released, old, new):
    change(released / "nights.sqlite3", old, new)
    with opened(released) as laptop:
        assert (kept(laptop, OLD), kept(laptop, TONIGHT)) == ((30, False), (ENTERED, False))
        assert "were damaged" in notices(laptop)[0]


@pytest.mark.parametrize("fault", [b"e" + b"f" * 23 + b"\x05{", b"f" * 24 + b"\x16{"])
def test_a_row_whose_token_or_number_is_damaged_lands_nowhere_else(released, fault):
    change(released / "nights.sqlite3", b"f" * 24 + b"\x05{", fault)
    with opened(released) as laptop:
        assert (listed(laptop), kept(laptop, TONIGHT)) == ([TONIGHT, OLD], (ENTERED, False))
        assert len(notices(laptop)) == 2


def test_salvage_reads_rows_of_any_length_with_no_help_from_the_tree(laptop):
    lines = [json.dumps({"note": "x" * size}) for size in (0, 4000, 4030, 4500, 8100, 50_000)]
    laptop.nights.append("a", 1, lines * 30)
    file = (laptop.data / "nights.sqlite3").read_bytes()
    rows = salvage(bytes(3 * PAGE_SIZE) + file[3 * PAGE_SIZE :])["a"]
    assert [(row.number, row.line) for row in rows] == list(enumerate(lines * 30, 1))


def test_with_no_database_todays_backups_lose_nothing(upgraded):
    (upgraded / "nights.sqlite3").unlink()
    with opened(upgraded) as laptop:
        assert (kept(laptop, OLD), kept(laptop, TONIGHT)) == ((30, False), (ENTERED, False))


def test_with_no_database_a_released_backup_gives_the_last_finished_hand(released):
    (released / "nights.sqlite3").unlink()
    with opened(released) as laptop:
        assert kept(laptop, TONIGHT) == (BACKED_UP, True)
        times = {
            table["token"]: table["last_entry"] for table in laptop.ask("club.tables")["tables"]
        }
        assert times[TONIGHT] == json.loads(LINES[BACKED_UP - 1])["at"]


def test_an_older_copy_of_the_database_is_completed_from_the_backups(upgraded):
    with opened(upgraded) as laptop:
        laptop.client.post(
            f"/api/tables/{OLD}/entries", json={"id": "1", "events": [{"event": "resume"}]}
        )
    shutil.copyfile(RELEASED / "nights.sqlite3", upgraded / "nights.sqlite3")
    with opened(upgraded) as laptop:
        assert (len(laptop.nights.lines(OLD)), kept(laptop, TONIGHT)) == (31, (ENTERED, False))
        assert [says.partition(":")[0] for says in notices(laptop)] == [
            "Restored whole from its backup"
        ] * 2


@pytest.mark.parametrize("folder", ["released", "upgraded"])
@pytest.mark.parametrize(
    ("old", "new", "lines"),
    [
        (b"[1500, -500, -500, -500]", b"[1900, -500, -500, -500]", 4),
        (b'"event": "kong", "seat": 0', b'"event": "kong", "seat": 9', 4),
        (b'"cents": 1250, "note"', b'"cents": 1750, "note"', 24),
        (b'"Brownout"', b'"Brown\xffut"', 25),
    ],
)
def test_a_changed_digit_in_a_backup_is_caught(request, folder, old, new, lines):
    data = request.getfixturevalue(folder)
    (data / "nights.sqlite3").unlink()
    change(backup(data), old, new)
    with opened(data) as laptop:
        assert kept(laptop, OLD) == (lines, True)
    (copy,) = (data / "backups" / "damaged").iterdir()
    assert new in copy.read_bytes()


def test_no_changed_digit_in_a_released_backup_changes_a_balance():
    """Every third digit of the fixture's amounts, seats and line numbers, up to its last win."""
    lines = LINES[:24]
    text, tried = "\n".join(lines), 0
    dates = [range(*date.span()) for date in re.finditer(r'"(at|id)": "[^"]*"', text)]
    for digit in list(re.finditer(r"\d", text))[::3]:
        at = digit.start()
        if not any(at in date for date in dates):
            damaged = (text[:at] + str((int(digit[0]) + 1) % 10) + text[at + 1 :]).split("\n")
            if count := lines_that_add_up(damaged):
                got, right = replay("\n".join(damaged[:count])), replay("\n".join(lines[:count]))
                assert got["balances"] == right["balances"], text[at - 60 : at + 20]
            tried += 1
    assert tried > 100


@pytest.mark.parametrize("folder", ["released", "upgraded"])
def test_a_backup_that_is_cut_short_gives_its_whole_lines(request, folder):
    data = request.getfixturevalue(folder)
    (data / "nights.sqlite3").unlink()
    text = backup(data).read_bytes()
    backup(data).write_bytes(text[: text.index(b"Brownout")])
    with opened(data) as laptop:
        assert kept(laptop, OLD) == (25, True)


@pytest.mark.parametrize(("more_text", "more_sums"), [(5, 0), (0, 5)])
def test_a_backup_and_its_checksums_cut_at_one_line_do_not_pass_for_whole(
    upgraded, more_text, more_sums
):
    (upgraded / "nights.sqlite3").unlink()
    os.truncate(backup(upgraded), sum(len(line) + 1 for line in LINES[:8]) + more_text)
    os.truncate(upgraded / "backups" / "checksums" / OLD, 8 * 9 + more_sums)
    with opened(upgraded) as laptop:
        assert kept(laptop, OLD) == (8, True)


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("a" * 24, b"", "empty, damaged or missing"),
        ("a" * 24, b"\0" * 500, "empty, damaged or missing"),
        ("a" * 24, b'{"event": "kong", "seat": 1}\n', "empty, damaged or missing"),
        ("a" * 24, b'{"format": 4, "players": 7}\n', "newer companion"),
        (f"{OLD} - Copy", LINES[0].encode(), "not named like a backup"),
    ],
    ids=range(5),
)
def test_a_backup_that_cannot_be_used_is_left_alone_and_named(released, name, content, says):
    backup(released, name).write_bytes(content)
    with opened(released) as laptop:
        (notice,) = notices(laptop)
        assert says in notice and name in notice
        assert listed(laptop) == [TONIGHT, OLD]
        assert laptop.client.get(f"/api/tables/{name}").status_code == 404
        assert laptop.ask("laptop.start_up", language="fil")["notices"][0]["says"] != notice
    assert backup(released, name).read_bytes() == content


def test_a_backup_that_an_editor_saved_again_is_still_believed(upgraded):
    (upgraded / "nights.sqlite3").unlink()
    backup(upgraded).write_text("\r\n".join(read_lines(backup(upgraded))), "utf-8-sig", newline="")
    with opened(upgraded) as laptop:
        assert kept(laptop, OLD) == (30, False)


def test_a_damaged_backup_is_made_again_from_the_database(upgraded):
    change(backup(upgraded), b"1500", b"1900")
    with opened(upgraded) as laptop:
        assert (kept(laptop, OLD), notices(laptop)) == ((30, False), [])
    assert read_lines(backup(upgraded)) == LINES


def test_what_the_first_release_made_of_an_empty_backup_no_longer_breaks_the_list(released):
    note = b'{"event": "note", "note": "Restored from a backup."}'
    with closing(sqlite3.connect(released / "nights.sqlite3")) as database, database:
        row = ("a" * 24, note.decode(), zlib.crc32(note))
        database.execute("INSERT INTO lines VALUES (?, 1, ?, ?)", row)
    with opened(released) as laptop:
        assert listed(laptop) == [TONIGHT, OLD]
        assert len(laptop.ask("club.tables")["tables"]) == 2


@pytest.mark.parametrize(("old", "new"), [(b"{", b"\0"), (b'"club"', b'"clux"')])
def test_the_host_is_told_when_the_default_rules_are_lost(tmp_path, old, new):
    with opened(tmp_path) as laptop:
        laptop.ask("club.set_defaults", rules="club")
    change(tmp_path / "club.json", old, new)
    with opened(tmp_path) as laptop:
        assert notices(laptop) == [
            "The club's settings cannot be read. Set the default rules again."
        ]
        assert laptop.ask("club.defaults")["rules"] is None
        laptop.ask("club.set_defaults", rules="club")
    with opened(tmp_path) as laptop:
        assert (notices(laptop), laptop.ask("club.defaults")["for_money"]) == ([], False)


def test_files_copied_in_under_other_names_are_used_forgotten_and_brought_back(released):
    for folder in ("house-rules", "tile-sets"):
        (file,) = (released / folder).iterdir()
        file.rename(file.with_stem("From Tita Nena (1)"))
    with opened(released) as laptop:
        post = laptop.client.post
        photo = {"photo": (io.BytesIO(SAMPLE.read_bytes()), "a.jpg"), "tile_set": "Lola's tiles"}
        assert post("/api/read", data=photo).json["hand"] == SAMPLE_HAND
        assert post("/api/rules/forget", json={"name": "Lola's rules"}).json["saved"] == []
        assert post("/api/tile-sets/forget", json={"name": "Lola's tiles"}).json["sets"] == []
        for area in ("house", "tile_sets"):
            ((forgotten,),) = laptop.ask(f"{area}.put_away").values()
            laptop.ask(f"{area}.bring_back", id=forgotten["id"])
        assert laptop.client.get("/api/rules").json["saved"][0]["name"] == "Lola's rules"
        assert laptop.client.get("/api/tile-sets").json["sets"][0]["name"] == "Lola's tiles"


@pytest.mark.parametrize("lost", [None, "nights.sqlite3"])
def test_the_released_data_folder_opens_whole(tmp_path, lost):
    data = shutil.copytree(RELEASED, tmp_path / "data")
    if lost:
        (data / lost).unlink()
    with opened(data) as laptop:
        laptop.start_reading(str(tmp_path / "unplugged.avi"))
        night = laptop.client.get(f"/api/tables/{OLD}/night.jsonl").text
        assert replay(night) == json.loads((RELEASED.parent / "night.expected.json").read_text())
        assert laptop.ask("tile_sets.listed")["sets"] == [{"name": "Lola's tiles", "tiles": 2}]
        assert [one["name"] for one in laptop.ask("house.listed")["saved"]] == ["Lola's rules"]
        assert laptop.camera.serves(OLD)
        assert list(laptop.camera.camera.mat.areas) == ["0", "discards"]
