"""What is shown as done is on disk, whatever happens next."""

import json
from pathlib import Path
from uuid import uuid4

import pytest

from tests.service.memory import RefusedError
from tests.support import FIXTURES, NAMES, SAMPLE, SAMPLE_HAND

# The worker stores an entry, and dies just before it can say so.
DIE_BEFORE_ANSWERING = """() => {
  const tell = postMessage;
  self.postMessage = (told) => (told.json?.includes('"question":null') ? close() : tell(told));
}"""
POST_MANY = """([token, tab]) => {
  const post = (number) => companion.transport({ name: "tables.post", language: "en", request: {
    token, id: `${tab}${number}`, seen: 1, hand: 1, events: [{ kind: "note", text: tab + number }],
  } });
  window.posting = Promise.all(Array.from({ length: 15 }, (_, number) => post(number)));
}"""
HEAR_SHARES = """
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    window.shared = { name: file.name, type: file.type, text: await file.text() };
  };
"""


def test_a_second_tab_and_a_crashed_worker(device):
    first = device.switch_on().install()
    token = first.start_night()
    second = device.open(f"#/t/{token}")
    second.kong("Ben")
    first.page.bring_to_front()
    first.see("Ben")
    assert first.balances() == [-50, 50, -50, -50]

    for name, tab in {"a": first, "b": second}.items():
        tab.page.evaluate(POST_MANY, [token, name])
    for tab in (first, second):
        assert {reply["status"] for reply in tab.page.evaluate("posting")} == {200}
    lines = [json.loads(line) for line in first.stored()["nights"][0]["lines"]]
    wanted = [f"{tab}{number}" for tab in "ab" for number in range(15)]
    assert sorted(line["id"] for line in lines[2:]) == sorted(wanted)
    second.page.close()

    first.page.wait_for_timeout(1100)  # for its next look at the table
    (worker,) = first.page.workers
    worker.evaluate(DIE_BEFORE_ANSWERING)
    first.kong("Cora")
    assert first.page.workers != [worker]
    assert first.balances() == [-75, 25, 25, -75]  # once, though it was sent twice


def test_a_full_store_says_so_and_keeps_what_it_had(device, host):
    phone = device.switch_on().install()
    token = phone.start_night()
    phone.kong("Ben")
    device.switch_off()  # the browser remembers for a while that there was room

    device.switch_on()
    browser = device.context.new_cdp_session(device.context.pages[0])
    browser.send("Storage.overrideQuotaForOrigin", {"origin": host.origin, "quotaSize": 1})
    phone = device.open(f"#/t/{token}")
    phone.enter_kong("Cora")
    phone.see("This phone's storage is full, so that was not saved.")
    phone.inspect("full")
    assert phone.balances() == [-50, 50, -50, -50]
    with pytest.raises(RefusedError, match="storage is full"):
        phone.ask("house.save", rules="handbook", name="Ours")
    assert phone.ask("house.listed")["saved"] == []
    assert token in phone.ask("backup.make")["text"]

    browser.send("Storage.overrideQuotaForOrigin", {"origin": host.origin})
    phone.tap("Try again")
    phone.page.locator(".result:not(.unsent)", has_text="Cora").wait_for()
    assert phone.balances() == [-75, 25, 25, -75]


def test_one_tap_shares_a_night_or_a_backup(device, laptop, tmp_path):
    device.switch_on().context.add_init_script(HEAR_SHARES)
    phone = device.install()
    token = phone.start_night()
    phone.kong("Ben")

    def shared_by(button):
        phone.page.evaluate("window.shared = null")
        phone.tap(button)
        file = phone.until("window.shared")
        assert (Path(file["name"]).suffix, file["type"]) == (".txt", "text/plain")
        return file["text"].encode()

    phone.page.goto(f"{device.host.url}#/t/{token}/settle")
    phone.tap("Export", scroll=True)
    there = laptop.ask("tables.import_night", attachment=shared_by("The whole night"))["token"]
    players = laptop.ask("tables.look", token=there)["table"]["players"]
    assert [player["balance"] for player in players] == [-50, 50, -50, -50]

    phone.page.goto(f"{device.host.url}#/nights")
    backup = tmp_path / "backup.txt"
    backup.write_bytes(shared_by("Back up everything"))
    phone.page.evaluate("navigator.canShare = () => false")
    with phone.page.expect_download() as saved:
        phone.tap("Back up everything")
    assert token in saved.value.path().read_text()

    phone.store({"nights": [], "files": []})
    phone.page.evaluate("localStorage.clear()")
    phone.page.reload()
    phone.see("No tables here yet.")
    phone.tap("Open a backup")
    phone.photo("Choose a file", backup)
    phone.see("Nights added: 1.")
    phone.inspect("restored")
    phone.tap("Done")
    phone.tap("Back to your table")
    phone.see("Ben collects $0.75")
    assert phone.balances(token) == [-50, 50, -50, -50]


@pytest.mark.parametrize("way", ["to the laptop", "to the phone"])
def test_night_files_and_house_rules_move_both_ways(engine, laptop, way):
    here, there = (engine.ask, laptop.ask)[:: 1 if way == "to the laptop" else -1]
    settings = {"money.currency": "₱", "money.stake": "20-40"}
    rules = here("house.change", rules="handbook", settings=settings)["rules"]
    file = here("house.export", rules=rules)["text"].encode()
    assert there("house.import_file", attachment=file) == here("house.describe", rules=rules)

    players = ["Niña", *NAMES[1:]]
    token = here("tables.start", id=uuid4().hex, players=players, rules=rules)["token"]
    win = {"kind": "win", "winner": 0, "discarder": 2, "hand": SAMPLE_HAND}
    table = here("tables.post", token=token, id="a", seen=1, hand=1, events=[win])["table"]
    file = here("tables.export", token=token, form="night")["text"].encode()
    moved = there("tables.import_night", attachment=file)["token"]
    assert there("tables.look", token=moved)["table"] == table


def test_what_the_first_phones_stored_still_opens(engine):
    kept = json.loads((FIXTURES / "phone-1" / "store.json").read_text(encoding="utf-8"))
    assert engine.stored()["version"] == kept["version"], "write the migration, and test it here"
    engine.store(kept)
    ended, playing = (
        night["token"] for night in sorted(kept["nights"], key=lambda it: it["order"])
    )
    assert [table["token"] for table in engine.ask("club.tables")["tables"]] == [playing]
    for token, balances in ((ended, [9500, -3000, -5500, -3000]), (playing, [-50, 50, -50, -50])):
        table = engine.ask("tables.look", token=token)["table"]
        assert [player["balance"] for player in table["players"]] == balances
    assert [rules["name"] for rules in engine.ask("house.listed")["saved"]] == ["Niña's rules"]
    seen = engine.ask("photos.read", tile_set="Our tiles", attachment=SAMPLE.read_bytes())
    assert seen["hand"].startswith("[123m] 456m 234678p 4599s +6s")
    assert engine.stored() == kept


def test_the_first_phones_backup_still_opens(laptop):
    restored = laptop.ask(
        "backup.restore", attachment=(FIXTURES / "phone-1" / "backup.json").read_bytes()
    )
    assert restored["says"] == ["Nights added: 2.", "Added: Niña's rules.", "Added: Our tiles."]
