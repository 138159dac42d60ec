"""A backup of everything, and what opening one does to what is there."""

import base64
import json
from uuid import uuid4

import pytest

from tests.laptop.support import opened
from tests.service.memory import RefusedError
from tests.support import FIXTURES, NAMES

RELEASED = FIXTURES / "format-1"


def start(ask):
    return ask("tables.start", id=uuid4().hex, players=NAMES, rules="handbook")["token"]


def look(ask, token):
    return ask("tables.look", token=token)["table"]


def balances(ask, token):
    return [player["balance"] for player in look(ask, token)["players"]]


def kong(ask, token, player):
    event = {"kind": "declared", "player": player, "what": "kong"}
    seen = look(ask, token)["revision"]
    ask("tables.post", token=token, id=uuid4().hex, events=[event], seen=seen, hand=1)


def backup(ask, **request):
    return ask("backup.make", **request)["text"].encode()


def restore(ask, data):
    return ask("backup.restore", attachment=data)["says"]


def tokens(ask, **request):
    return [table["token"] for table in ask("club.tables", **request)["tables"]]


@pytest.fixture
def other(tmp_path):
    """Another companion, which holds the released house rules and tile set."""
    with opened(tmp_path / "other") as laptop:
        for folder in ("house-rules", "tile-sets"):
            for file in (RELEASED / "data" / folder).iterdir():
                laptop.files.write(f"{folder}/{file.name}", file.read_bytes())
        yield laptop.ask


def test_everything_arrives_and_a_second_time_adds_nothing(ask, other):
    old = other("tables.import_night", attachment=(RELEASED / "night.jsonl").read_bytes())["token"]
    new = start(other)
    kong(other, new, 1)
    other("club.put_away", tokens=[old], away=True)
    data = backup(other, choices={"language": "fil"})

    assert ask("backup.restore", attachment=data) == {
        "says": ["Nights added: 2.", "Added: Lola's rules.", "Added: Lola's tiles."],
        "choices": {"language": "fil"},
    }
    assert (tokens(ask), tokens(ask, put_away=True)) == ([new], [old])
    assert [look(ask, token) for token in (old, new)] == [look(other, it) for it in (old, new)]
    assert ask("tile_sets.listed") == other("tile_sets.listed")
    assert restore(ask, data) == ["Nights that were here already: 2."]
    ours, theirs = (json.loads(it) | {"at": "", "choices": {}} for it in (backup(ask), data))
    assert ours == theirs


def test_a_night_that_went_on_elsewhere_catches_up_and_an_old_backup_takes_nothing_back(ask, other):
    token = start(other)
    early = backup(other)
    restore(ask, early)
    assert balances(ask, token) == [-25, -25, -25, -25]  # the antes
    kong(other, token, 0)
    assert restore(ask, backup(other)) == ["Nights brought up to date: 1."]
    assert restore(ask, early) == ["Nights that were here already: 1."]
    kong(ask, token, 1)
    assert (tokens(ask), balances(ask, token)) == ([token], [25, 25, -75, -75])


def test_a_night_that_went_two_ways_is_kept_both_ways(ask, other):
    token = start(other)
    restore(ask, backup(other))
    kong(other, token, 0)
    kong(ask, token, 3)
    assert "Both copies are kept" in restore(ask, backup(other))[0]
    restore(ask, backup(other))
    (copy,) = set(tokens(ask)) - {token}
    assert (balances(ask, token), balances(ask, copy)) == ([-50, -50, -50, 50], [50, -50, -50, -50])


def test_rules_that_differ_stay_and_the_backups_can_be_brought_back(ask, other):
    restore(ask, backup(other))
    edited = json.loads(backup(other))
    (theirs,) = edited["house_rules"]["in_use"]
    changed = base64.b64decode(theirs) + b"# changed\n"
    edited["house_rules"]["in_use"] = [base64.b64encode(changed).decode()]

    assert "Lola's rules is different here" in restore(ask, json.dumps(edited).encode())[0]
    assert restore(ask, json.dumps(edited).encode()) == ["It holds nothing that was not here."]
    kept = json.loads(backup(ask))["house_rules"]
    assert kept == {"in_use": [theirs], "put_away": edited["house_rules"]["in_use"]}
    assert [item["name"] for item in ask("house.put_away")["items"]] == ["Lola's rules"]


def test_a_damaged_night_is_named_and_the_rest_arrives(ask, other):
    start(other)
    whole = start(other)
    edited = json.loads(backup(other))
    edited["nights"][0]["lines"].append('{"event": {"kind": "wi')
    edited["tile_sets"]["in_use"] = ["e30="]
    says = " ".join(restore(ask, json.dumps(edited).encode()))
    assert "Night 1 of the backup is damaged" in says and "tile set is damaged" in says
    assert tokens(ask) == [whole]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again_opens(ask, other, encoding):
    token = start(other)
    text = json.dumps(json.loads(backup(other)), indent=2, ensure_ascii=False)
    restore(ask, text.replace("\n", "\r\n").encode(encoding))
    assert look(ask, token) == look(other, token)


def test_what_is_not_a_sound_backup_is_refused_whole(ask, other):
    token = start(other)
    data = backup(other)
    wrong = [
        ((RELEASED / "night.jsonl").read_bytes(), "backup.not_a_backup"),
        (b"", "backup.not_a_backup"),
        (data[: len(data) // 2], "backup.damaged"),
        (data.replace(token.encode(), b"../" * 8), "backup.damaged"),
        (data.replace(b'"format":2', b'"format":3', 1), "backup.newer"),
        (data.replace(rb"\"format\": 3", rb"\"format\": 4", 1), "backup.newer"),
    ]
    for file, cause in wrong:
        with pytest.raises(RefusedError) as refused:
            restore(ask, file)
        assert refused.value.id == cause
    assert (tokens(ask), ask("tile_sets.listed")["sets"]) == ([], [])


@pytest.mark.parametrize("call", ["backup.make", "backup.restore"])
def test_a_guest_at_a_laptop_can_do_neither(laptop, call):
    with pytest.raises(RefusedError, match="Only the host"):
        laptop.ask(call, is_host=False)
