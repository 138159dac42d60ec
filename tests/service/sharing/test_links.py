"""A night's link: its size, its stored format, and what a stranger may have done to it."""

import base64
import json
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.cli import main
from companion.errors import InputError
from companion.ledger.night_file import read_night, totals
from companion.service.sharing import compact_lines, link_format
from companion.service.sharing.links import checked_link
from tests.service.memory import caller, memory_host
from tests.service.sharing.nights import APP, Night
from tests.support import FIXTURES

LINKS = FIXTURES / "link-1"
STORED = (LINKS / "night.txt").read_text("utf-8").strip()
FAULTS = json.loads((LINKS / "faults.json").read_text("utf-8"))
SAID = {
    "cut short": "was cut short",
    "altered": "was changed on its way",
    "newer": "from a newer companion",
    "too large": "holds more than",
}


def evening(entries):
    night = Night.start(caller(memory_host()), seed=entries, name="Sunday table")
    return night.play_an_evening(entries).end()


def shown_in(link):
    return json.loads(link_format.unpack(link)[0])


def test_a_night_of_60_entries_fits_in_a_chat_message_whole():
    night = evening(60)
    link = night.link(by="Lola")
    assert len(link) < 6000
    assert link.startswith(f"{APP}#/night?n=")
    checked = checked_link(link)
    assert (checked.report.scope, checked.report.sent_by) == ("night", "Lola")
    assert sum(len(line.tiles) for line in checked.report.lines) == 30
    exported = night.call("tables.export")["text"]

    def without_ids(texts):
        header, *lines = map(json.loads, texts)
        return [header, *(line | {"id": ""} for line in lines)]

    assert without_ids(checked.texts) == without_ids(exported.splitlines())


def test_a_longer_night_drops_its_statements_and_then_itself():
    night = evening(100)
    assert checked_link(night.link()).report.scope == "summary"
    night.post({"kind": "resume"})
    link = night.play_an_evening(80).end().link()
    shown = shown_in(link)
    assert (shown["scope"], shown["debts"]) == ("summary", night.report["debts"])
    assert "group" not in shown
    with pytest.raises(InputError, match="only shows the standings"):
        checked_link(link)


def test_a_stored_link_still_opens_with_the_same_figures():
    expected = json.loads((LINKS / "night.expected.json").read_text("utf-8"))
    checked = checked_link(STORED)
    assert totals(checked.night) == expected["totals"]
    assert [player.due for player in checked.report.players] == expected["due"]


@pytest.mark.parametrize("fault", FAULTS, ids=lambda fault: fault["what"])
def test_a_damaged_link_says_what_is_wrong(fault):
    with pytest.raises(InputError, match=SAID[fault["fault"]]):
        checked_link(f"{APP}#/night?n={fault['code']}")


@given(st.data())
def test_no_cut_and_no_changed_character_goes_unnoticed(data):
    start = STORED.index("?n=") + len("?n=")
    place = data.draw(st.integers(start, len(STORED) - 1))
    with pytest.raises(InputError, match="cut short"):
        checked_link(STORED[:place])
    other = data.draw(st.sampled_from("0aZ-_. %").filter(lambda one: one != STORED[place]))
    with pytest.raises(InputError):
        checked_link(STORED[:place] + other + STORED[place + 1 :])


def test_what_a_chat_app_adds_to_the_end_does_no_harm():
    for added in ("&fbclid=IwAR2x", "?fbclid=IwAR2x", ").", "\n"):
        assert checked_link(STORED + added).texts == checked_link(STORED).texts


@pytest.mark.parametrize(
    "forge",
    [
        lambda shown: shown["players"][0].update(balance=1),
        lambda shown: shown["players"][1].update(due=0),
        lambda shown: shown["players"][1].update(name="Somebody else"),
        lambda shown: shown["players"].pop(),
        lambda shown: shown["debts"][0].update(cents=1),
        lambda shown: shown["debts"][-1].update(state="paid"),
        lambda shown: shown["lines"][2]["amounts"].reverse(),
        lambda shown: shown["lines"][2].update(why=["₱999 from each"]),
        lambda shown: shown["lines"].pop(),
        lambda shown: shown.update(currency="$"),
    ],
)
def test_a_link_that_shows_other_figures_than_its_night_is_refused(forge):
    _, *rest = link_format.unpack(STORED)
    shown = shown_in(STORED)
    assert checked_link(link_format.pack(APP, [json.dumps(shown), *rest]))
    forge(shown)
    with pytest.raises(InputError, match="not what its hands add up to"):
        checked_link(link_format.pack(APP, [json.dumps(shown), *rest]))


@pytest.mark.parametrize("row", ["[]", "{}", '{"event": {}, "seats": [0, 0, null, 1]}', "\x00"])
def test_a_link_with_nonsense_for_a_line_is_refused(row):
    with pytest.raises(InputError):
        checked_link(link_format.pack(APP, [*link_format.unpack(STORED), row]))


def test_a_link_that_unpacks_to_megabytes_is_refused():
    packed = base64.urlsafe_b64encode(zlib.compress(b" " * 10**7, 9)[2:-4]).rstrip(b"=")
    with pytest.raises(InputError, match="holds more than"):
        link_format.unpack(f"1.{packed.decode()}.{zlib.crc32(packed):08x}")


@pytest.mark.parametrize("folder", ["format-1", "format-2"])
def test_the_command_makes_a_link_of_any_release_s_night(folder, capsys):
    file = FIXTURES / folder / "night.jsonl"
    assert main(["link", str(file), "--app", f" {APP}?from=chat#/t/secret"]) == 0
    link = capsys.readouterr().out.strip()
    assert link.startswith(f"{APP}#/night?n=1.")
    texts, night = read_night(file.read_text("utf-8"))
    assert totals(checked_link(link).night) == totals(night)
    restored = compact_lines.restored(compact_lines.shortened(texts))
    assert [json.loads(text).get("moves") for text in restored] == [
        json.loads(text).get("moves") for text in texts
    ]


@pytest.mark.parametrize(
    "address", ["example.org/app", "javascript:alert(1)", "https://", "http://["]
)
def test_an_address_that_is_no_web_address_is_named(address, capsys):
    assert main(["link", str(FIXTURES / "format-2" / "night.jsonl"), "--app", address]) == 2
    assert "is not the phone app's address" in capsys.readouterr().err
    assert main(["serve", "--app", address]) == 2


def test_without_an_address_there_are_figures_to_send_but_no_link():
    sending = evening(2).call("sharing.link")
    assert sending["link"] is None
    assert len(sending["report"]["debts"]) > 0


def test_handles_are_sent_only_if_the_sender_says_so():
    night = evening(2)
    night.set_handle(1, "GCash", "0900 000 0000")
    night = night.again()
    handle = {"service": "GCash", "handle": "0900 000 0000"}
    assert shown_in(night.link(handles=True))["players"][1]["handle"] == handle
    assert "0900 000" not in "".join(link_format.unpack(night.link()))
    assert "0900 000" not in "".join(link_format.unpack(night.link(of="season", handles=True)))
