"""One Open tells a night, a backup and house rules apart, and names whatever else it is given."""

import json
import re
import textwrap

import pytest

from companion.service.backup import restoring
from tests.service.memory import RefusedError
from tests.service.memory_table import kong
from tests.support import FIXTURES

NIGHT = (FIXTURES / "format-2/night.jsonl").read_text("utf-8")
BACKUP = (FIXTURES / "phone-1/backup.json").read_text("utf-8")
RULES = next(FIXTURES.glob("format-1/data/house-rules/*.toml")).read_text("utf-8")


def wrapped(text):
    return "\n".join(textwrap.fill(line, 76) for line in text.splitlines())


def refusal(host, data, call="nights.open"):
    with pytest.raises(RefusedError) as refused:
        host.ask(call, attachment=data if isinstance(data, bytes) else data.encode())
    assert not re.search("JSON|UTF|TOML", str(refused.value)) and not host.stored
    return str(refused.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("kind", ["night", "backup", "rules"])
def test_each_kind_of_file_is_told_apart_however_an_editor_saved_it(a, kind, encoding):
    text = {"night": NIGHT, "backup": BACKUP, "rules": RULES}[kind]
    opened = a.ask("nights.open", attachment=f"\n{text}".replace("\n", "\r\n").encode(encoding))
    assert [field for field, value in opened.items() if value] == ["kind", kind]
    assert opened["kind"] == kind


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "empty"),
        (b"\xff\xd8\xff\xe0\x00\x10JFIF", "photo"),
        (b"\x89PNG\r\n\x1a\n", "photo"),
        ((FIXTURES / "sample.heic").read_bytes(), "photo"),
        (b"PK\x03\x04\x14\x00", "document"),
        (b"\x80\x81\x82", "not one of the companion's"),
        ("Dear Lola, see you on Sunday", "not one of the companion's"),
        ('{"name": "another program"}', "not one of the companion's"),
        ("name;won\nLola;3\n", "spreadsheet"),
        (NIGHT[:300], "cut short"),
        (NIGHT[:-30], "cut short"),
        (NIGHT.encode()[: NIGHT.encode().index("₱".encode()) + 1], "cut short"),
        (wrapped(NIGHT), "broken up"),
        (NIGHT.replace("\n", " "), "run together"),
        (NIGHT + "{event: 'draw'}", "Line 40 of this night cannot be read"),
        (NIGHT.replace('"format": 2', '"format": 4', 1), "newer companion"),
        (NIGHT + '{"event": {"kind": "charleston"}, "format": 4}', "newer companion"),
        ('{"format": 4, "people": []}', "newer companion"),
        (BACKUP[: len(BACKUP) // 2], "cut short"),
        (wrapped(BACKUP), "re-wrapped"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 30 else "",
)
def test_a_file_that_cannot_be_opened_is_named_for_what_it_is(a, data, says):
    assert says in refusal(a, data)


@pytest.mark.parametrize("call", ["nights.open", "tables.import_night", "backup.restore"])
def test_a_nights_own_csv_is_named(a, b, call):
    assert "spreadsheet" in refusal(a, b.start().exported("csv"), call)


def test_a_restore_reports_its_progress_and_only_the_host_may_begin_one(a, b, monkeypatch):
    monkeypatch.setattr(restoring, "LINES_A_STEP", 20)
    for _ in range(5):
        b.start().post(kong(0))
    with pytest.raises(RefusedError, match="Only the host"):
        a.ask("nights.open", attachment=b.backup(), is_host=False)
    job = a.ask("nights.open", attachment=b.backup())["backup"]["job"]
    steps = [a.ask("backup.step", job=job) for _ in range(4)]
    assert [(step["done"], step["total"]) for step in steps] == [(2, 5), (4, 5), (5, 5), (5, 5)]
    assert (steps[2]["restored"]["says"], a.stored) == (["Nights added: 5."], b.stored)
    with pytest.raises(RefusedError, match="Open the backup again"):
        a.restarted().ask("backup.step", job=job)


def test_a_restore_reads_each_stored_night_a_few_times_at_most(a, b, monkeypatch):
    night = b.start()
    for _ in range(30):
        night = night.again()
    reads = []
    for method in ("lines", "first_lines"):
        usual = getattr(a.context.nights, method)
        counted = lambda *token, usual=usual: reads.append(token) or usual(*token)  # noqa: E731
        monkeypatch.setattr(a.context.nights, method, counted)
    for _ in range(2):
        a.restore(b.backup())
    assert reads.count(()) == 1 and len(reads) < 3 * 31
    assert json.loads(a.backup())["nights"] == json.loads(b.backup())["nights"]
