"""The ports on a healthy data folder, and on the systems that laptops run."""

import os
import sqlite3
import sys
import threading
import types
from pathlib import Path

import pytest

from companion import files
from companion.errors import SetupError
from companion.laptop.context import Laptop
from tests.laptop.support import opened

HEADER = '{"format": 1, "rules": "handbook", "players": ["Lola", "Ben", "Cora", "阿嬤"]}'
KONG = '{"event": "kong", "seat": 1}'


def backup(laptop, token):
    return (laptop.data / "backups" / f"{token}.jsonl").read_text("utf-8").splitlines()


def test_nights_are_kept_in_order_across_a_restart(tmp_path):
    with opened(tmp_path) as laptop:
        for token in ("b", "c", "a"):
            laptop.nights.append(token, 1, [HEADER])
        laptop.nights.append("b", 2, [KONG, KONG])
        assert list(laptop.nights.first_lines()) == ["a", "c", "b"]
    with opened(tmp_path) as laptop:
        assert list(laptop.nights.first_lines().items()) == [(t, HEADER) for t in "acb"]
        assert laptop.nights.lines("b") == backup(laptop, "b") == [HEADER, KONG, KONG]
        assert laptop.nights.lines("../\ud800") == []
        assert not laptop.stored.recovery.nights


def test_a_backup_is_appended_to_and_made_again_if_it_goes(laptop):
    laptop.nights.append("a", 1, [HEADER])
    file = laptop.data / "backups" / "a.jsonl"
    with file.open("rb") as same_file:
        laptop.nights.append("a", 2, [KONG])
        assert len(same_file.readlines()) == 2
    file.unlink()
    laptop.nights.append("a", 3, [KONG])
    assert backup(laptop, "a") == [HEADER, KONG, KONG]


def test_a_backup_that_cannot_be_written_loses_no_entry(laptop):
    (laptop.data / "backups").write_text("in the way")
    laptop.nights.append("a", 1, [HEADER])
    laptop.nights.append("a", 2, [KONG])
    (laptop.data / "backups").unlink()
    laptop.nights.append("a", 3, [KONG])
    assert laptop.nights.lines("a") == backup(laptop, "a") == [HEADER, KONG, KONG]


def test_one_tables_slow_backup_does_not_hold_up_another(laptop, monkeypatch):
    laptop.nights.append("quick", 1, [HEADER])
    began, finish = threading.Event(), threading.Event()
    monkeypatch.setattr(laptop.stored.backups, "write", lambda *_: (began.set(), finish.wait(60)))
    slow = threading.Thread(target=laptop.nights.append, args=("slow", 1, [HEADER]))
    slow.start()
    began.wait(60)
    laptop.nights.append("quick", 2, [KONG])
    assert slow.is_alive()
    finish.set()
    slow.join()


def test_the_log_is_append_only(laptop):
    laptop.nights.append("a", 1, [HEADER])
    with pytest.raises(sqlite3.IntegrityError, match="append only"):
        sqlite3.connect(laptop.data / "nights.sqlite3").execute("DELETE FROM lines")


def test_a_full_disk_says_so_and_loses_nothing(laptop):
    laptop.nights.append("a", 1, [HEADER])
    laptop.stored.database.connection.execute("PRAGMA max_page_count = 4")
    with pytest.raises(SetupError, match="disk is full"):
        laptop.nights.append("a", 2, [KONG] * 500)
    assert laptop.nights.lines("a") == backup(laptop, "a") == [HEADER]
    laptop.stored.database.connection.execute("PRAGMA max_page_count = 1000")
    laptop.nights.append("a", 2, [KONG])
    assert laptop.nights.lines("a") == [HEADER, KONG]


def test_a_newer_database_is_left_alone(tmp_path):
    file = tmp_path / "nights.sqlite3"
    sqlite3.connect(file).execute("PRAGMA user_version = 2")
    before = file.read_bytes()
    for _ in range(2):  # the first refusal must not leave the folder locked
        with pytest.raises(SetupError, match="newer companion"):
            Laptop(tmp_path)
    assert file.read_bytes() == before


def test_a_data_folder_that_cannot_be_made_says_so(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SetupError, match="--data"):
        Laptop(tmp_path / "file" / "data")


def test_files_are_listed_newest_first_without_the_systems_litter(laptop):
    for name in ("b", "c", "a", "put-away/d"):
        laptop.files.write(f"rules/{name}.toml", name.encode())
    (laptop.data / "rules" / "._a.toml").touch()
    laptop.files.remove("rules/c.toml")
    laptop.files.remove("rules/never.toml")
    assert laptop.files.names("rules") == ["rules/a.toml", "rules/b.toml"]
    assert (laptop.files.read("rules/a.toml"), laptop.files.read("rules/c.toml")) == (b"a", None)
    assert laptop.files.names("nothing") == []


def test_on_macos_writes_reach_the_disk_itself(laptop, monkeypatch):
    assert laptop.stored.database.connection.execute("PRAGMA fullfsync").fetchone() == (1,)
    asked = []
    fcntl = types.SimpleNamespace(F_FULLFSYNC=51, fcntl=lambda _, what: asked.append(what))
    monkeypatch.setitem(sys.modules, "fcntl", fcntl)
    monkeypatch.setattr(files, "sys", types.SimpleNamespace(platform="darwin"))
    laptop.files.write("club.json", b"{}")
    assert asked == [51]


@pytest.mark.parametrize("refusals", [3, 99])
def test_on_windows_a_file_that_is_being_read_is_waited_for(laptop, monkeypatch, refusals):
    laptop.files.write("rules/a.toml", b"old")
    tries = []

    def replace(source, target):
        tries.append(target)
        if len(tries) <= refusals:
            raise PermissionError(13, "Access is denied")
        os.replace(source, target)  # noqa: PTH105 - Path.replace is this very function

    monkeypatch.setattr(files, "sys", types.SimpleNamespace(platform="win32"))
    monkeypatch.setattr(files, "PAUSES", (0,) * 5)
    monkeypatch.setattr(Path, "replace", replace)
    if refusals < 5:
        laptop.files.write("rules/a.toml", b"new")
    else:
        with pytest.raises(SetupError, match="Access is denied"):
            laptop.files.write("rules/a.toml", b"new")
    kept = [file.read_bytes() for file in (laptop.data / "rules").iterdir()]
    assert kept == [b"new" if refusals < 5 else b"old"]
