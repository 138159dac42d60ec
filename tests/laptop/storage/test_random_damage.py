"""A data folder is damaged at random. DAMAGES=2000 tries more."""

import os
import random
import shutil
from pathlib import Path

import pytest

from companion.laptop.storage.database import PAGE_SIZE
from companion.ledger import replay
from tests.laptop.support import opened
from tests.support import FIXTURES, NAMES, win

SEEDS = int(os.environ.get("DAMAGES", "30"))
VERSION_BYTES = range(60, 64)  # a change here reads as a newer release's file, which is refused
TABLE_ROUTES = ("", "/history", "/settling", "/rules", "/night.jsonl", "/night.csv")


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The released fixture, and five more nights that were played at the same time."""
    data = shutil.copytree(FIXTURES / "format-1" / "data", tmp_path_factory.mktemp("sound") / "d")
    with opened(data) as laptop:
        post = laptop.client.post
        start = {"rules": "handbook", "players": NAMES}
        tokens = [post("/api/tables", json=start).json["token"] for _ in range(5)]
        for turn in range(40):
            event = {"event": "kong", "seat": turn % 4} if turn % 3 else win(turn % 4, None)
            entry = {"id": str(turn), "events": [event], "another": True}
            assert post(f"/api/tables/{tokens[turn % 5]}/entries", json=entry).status_code == 200
        laptop.ask("club.set_defaults", rules="club")
        laptop.ask("laptop.cards")
        return data, {token: laptop.nights.lines(token) for token in laptop.nights.first_lines()}


def damage(file, rng, spared=()):
    content = bytearray(file.read_bytes())
    # Half of the damage falls near the start of a page, where a file's structure is.
    at = rng.randrange(len(content))
    if rng.random() < 0.5:
        at = min(at - at % PAGE_SIZE + rng.randrange(110), len(content) - 1)
    match rng.choice(["bit", "bit", "byte", "byte", "noise", "zeros", "cut", "empty", "gone"]):
        case "bit":
            content[at] ^= 1 << rng.randrange(8)
        case "byte":
            content[at] = rng.randrange(256)
        case "noise":
            content[at : at + 300] = rng.randbytes(len(content[at : at + 300]))
        case "zeros":
            content[at : at + PAGE_SIZE] = bytes(len(content[at : at + PAGE_SIZE]))
        case "cut":
            del content[at:]
        case "empty":
            content.clear()
        case "gone":
            file.unlink()
            return
    for place, byte in enumerate(file.read_bytes()[: min(len(content), 100)]):
        if place in spared:
            content[place] = byte
    file.write_bytes(content)


def told_of_a_loss(laptop, token):
    """Rows that are gone with their backup leave no trace, but for the rebuilt database."""
    return any(
        "may be missing" in notice["says"]
        if notice["token"] == token
        else "rebuilt" in notice["says"]
        for notice in laptop.ask("laptop.start_up")["notices"]
    )


@pytest.mark.parametrize("seed", range(SEEDS))
def test_every_other_night_is_whole_and_nothing_answers_500(sound, tmp_path, seed):
    rng, (original, nights) = random.Random(seed), sound
    data = shutil.copytree(original, tmp_path / "data")
    victim = rng.choice(list(nights))
    if rng.random() < 0.85:
        damage(data / "nights.sqlite3", rng, VERSION_BYTES)
    for file in (data / "backups" / f"{victim}.jsonl", data / "backups" / "checksums" / victim):
        if rng.random() < 0.5:
            damage(file, rng)
    small = [*data.glob("*.json"), *data.glob("*-key"), *data.glob("*-*s/*.*")]
    damage(rng.choice(sorted(small)), rng)

    with opened(data) as laptop:
        assert laptop.nights.first_lines().keys() | {victim} == nights.keys()
        for token, lines in nights.items():
            found = laptop.nights.lines(token)
            if token == victim:
                found = [line for line in found if '"restored": true' not in line]
                assert found == lines[: len(found)]
                assert found == lines or not found or told_of_a_loss(laptop, victim)
            else:
                assert found == lines
        host = {"X-Host-Key": laptop.host_key}
        for path in ("/api/tables", "/api/rules", "/api/tile-sets"):
            assert laptop.client.get(path, headers=host).status_code == 200
        for call in ("club.tables", "club.defaults", "house.listed", "laptop.cards"):
            laptop.ask(call)
        for token in laptop.nights.first_lines():
            for route in TABLE_ROUTES if token == victim else [""]:
                assert laptop.client.get(f"/api/tables/{token}{route}").status_code == 200
        if laptop.nights.lines(victim):
            note = {"id": "after", "events": [{"event": "note", "note": "Still here"}]}
            assert laptop.client.post(f"/api/tables/{victim}/entries", json=note).status_code == 200
    with opened(data) as laptop:
        assert laptop.stored.recovery.damaged_database is None


@pytest.mark.parametrize("seed", range(SEEDS // 2))
def test_a_damaged_backup_with_no_checksums_never_changes_the_money(tmp_path, seed):
    """The first release's backup is the only copy."""
    (sound,) = (FIXTURES / "format-1" / "data" / "backups").iterdir()
    (tmp_path / "backups").mkdir()
    damage(Path(shutil.copy(sound, tmp_path / "backups")), random.Random(seed))
    with opened(tmp_path) as laptop:
        laptop.ask("club.tables")
        for token in laptop.nights.first_lines():
            for route in TABLE_ROUTES:
                assert laptop.client.get(f"/api/tables/{token}{route}").status_code == 200
            found = [line for line in laptop.nights.lines(token) if '"restored": true' not in line]
            right = sound.read_text("utf-8").splitlines()[: len(found)]
            assert replay("\n".join(found))["balances"] == replay("\n".join(right))["balances"]
