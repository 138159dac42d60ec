"""Open: one way in for a night, a backup or house rules."""

import re
from uuid import uuid4

from playwright.sync_api import expect

from tests.support import SAMPLE
from tests.web.laptop.server import PESOS, kong, won

LOLA, BEN, CORA, DADO = range(4)
LONG_NAMES = ["Lola Concepcion", "Bartolome", "Ma. Cristina", "Diosdado Jr."]
NO_ANTES = PESOS | {"markers.enabled": False}


def open_text(phone, text, folder):
    file = folder / "file.txt"
    file.write_text(text, encoding="utf-8")
    phone.page.evaluate("location.hash = '#/open'")
    phone.photo("Choose a file", file)


def post_at(ask, token, *events):
    table = ask("tables.look", token=token)["table"]
    moment = {"seen": table["revision"], "hand": table["hand"]}
    posted = ask("tables.post", token=token, id=uuid4().hex, events=events, **moment)
    assert posted["question"] is None


def test_copies_of_a_night_the_same_longer_and_different(phones, laptop, elsewhere, tmp_path):
    token = laptop.start(laptop.rules(settings=NO_ANTES), LONG_NAMES)
    laptop.post(token, won(BEN, LOLA))
    file = laptop.call("tables.export", {"token": token})["text"]
    there = elsewhere("nights.open", attachment=file.encode())["night"]["token"]
    phone = phones(dark=True).sit(token, "Bartolome")

    def their_copy():
        return elsewhere("tables.export", token=there)["text"]

    open_text(phone, file, tmp_path)
    phone.see("Mahjong!")
    phone.see("already")
    post_at(elsewhere, there, kong(CORA))
    open_text(phone, their_copy(), tmp_path)
    phone.see("You pay Ma. Cristina ₱5")
    assert token in phone.page.url

    laptop.post(token, kong(DADO))
    post_at(elsewhere, there, kong(LOLA), won(CORA, None))
    open_text(phone, their_copy(), tmp_path)
    ours, theirs = phone.page.locator(".copy").nth(0), phone.page.locator(".copy").nth(1)
    expect(ours).to_contain_text("Diosdado Jr.: kong")
    expect(theirs).to_contain_text("Ma. Cristina wins by bunot")
    assert ours.bounding_box()["y"] == theirs.bounding_box()["y"]
    phone.shot("two-copies")
    phone.assert_fits(may_scroll=True)
    phone.assert_accessible()
    phone.tap("Close")
    assert laptop.balances(token) == [-5000, 7000, -1000, -1000]

    open_text(phone, their_copy(), tmp_path)
    phone.tap(re.compile("both", re.IGNORECASE))
    phone.see("Mahjong!")
    assert laptop.balances(token) == [-7500, 2500, 10500, -5500]


def test_a_file_is_no_key_to_a_live_table(phone, laptop, token, tmp_path):
    file = laptop.call("tables.export", {"token": token})["text"]
    open_text(phone.open("/"), file, tmp_path)
    phone.see("This is a copy to read.")
    phone.shot("read-only-copy")
    phone.assert_fits()
    phone.see_no("Mahjong!")
    assert token not in phone.page.url + phone.page.evaluate("JSON.stringify(localStorage)")
    phone.tap("Home")
    phone.see_no("Back to your table")


def test_rules_are_offered_and_other_files_are_named(phone, laptop, token, tmp_path):
    phone.open("#/open").photo("Choose a file", SAMPLE)
    error = phone.front.get_by_role("alert")
    expect(error).to_contain_text(re.compile("photo|picture"))
    phone.shot("open")
    phone.assert_fits()
    phone.assert_accessible()
    sheet = laptop.call("tables.export", {"token": token, "form": "csv"})["text"]
    open_text(phone, sheet, tmp_path)
    expect(error).to_contain_text("spreadsheet")

    rules = laptop.call("house.export", {"rules": laptop.rules() | {"name": "Tita's"}})["text"]
    phone.type("Or paste a link, or a backup that you copied", rules)
    phone.tap("Open what I pasted")
    phone.see("These are house rules: Tita's")
    phone.tap("Use these rules")
    expect(phone.page).to_have_url(re.compile("#/house"))
    assert "Tita's" in phone.page.evaluate("localStorage['v1:rules']")


def test_a_backup_shows_progress_and_keeps_its_unsaved_rules(
    phones, own_laptop, elsewhere, tmp_path
):
    for number in range(60):
        elsewhere("tables.start", id=str(number), players=LONG_NAMES, rules="handbook")
    choices = {"rules": own_laptop.rules()}
    backup = elsewhere("backup.make", choices=choices)["text"]
    host = phones(at=own_laptop)
    host.keep(host=own_laptop.host_key, rules="classic")

    held = []
    host.page.route("**/backup.step*", lambda route: held.append(route))
    open_text(host.open("/"), backup, tmp_path)
    host.see("Nights: 0 of 60")
    expect(host.front.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "0")
    host.shot("restoring")
    host.tap("Close")
    held.pop().continue_()
    host.see("Stopped part of the way.")
    host.page.unroute("**/backup.step*")

    for is_first in (True, False):
        open_text(host, backup, tmp_path)
        host.see("The backup is in")
        (host.see if is_first else host.see_no)("saved as “From a backup”")
        host.shot(f"restored-{is_first}")
        host.tap("Done")
    assert len(own_laptop.call("club.tables", {"skip": 40})["tables"]) == 20
    assert not own_laptop.call("club.tables", {"skip": 40})["more"]
    (saved,) = own_laptop.call("house.listed")["saved"]
    assert saved["rules"]["money"] == choices["rules"]["money"]
    assert host.page.evaluate("localStorage['v1:rules']") == '"classic"'


def test_a_backups_different_copy_asks_again_until_one_is_kept(phones, laptop, elsewhere, tmp_path):
    token = laptop.start(laptop.rules(settings=NO_ANTES))
    file = laptop.call("tables.export", {"token": token})["text"]
    there = elsewhere("nights.open", attachment=file.encode())["night"]["token"]
    laptop.post(token, kong(BEN))
    post_at(elsewhere, there, kong(CORA))
    host = phones()
    host.keep(host=laptop.host_key)
    open_text(host.open("/"), elsewhere("backup.make")["text"], tmp_path)
    host.tap("Compare the copies")
    host.see("Two copies of one night")
    host.tap("Close")

    other = laptop.call("club.tables")["tables"][0]
    assert other["token"] != token
    host.open(f"/t/{other['token']}").see("This copy went on differently")
    host.shot("other-copy")
    host.assert_fits()
    host.tap("Compare the copies")
    host.tap("Keep the other copy")
    host.see("Who are you?")
    host.tap("Lola")
    expect(host.button("Cora")).to_contain_text("+₱15")
    expect(host.button("Ben")).to_contain_text("−₱5")
    expect(host.button("Mahjong!")).to_be_visible()
