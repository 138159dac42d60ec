"""The whole companion on one phone, with no network."""

import re

from playwright.sync_api import expect

from tests.support import NAMES, SAMPLE
from tests.web.hands import key, photo_of, say_who_tied, type_callers_hand, verdict
from tests.web.phone.device import PATIENCE_MS
from tests.web.phone.stand_ins import (
    CRASH_ON_GARBAGE_COLLECTION,
    IPAD,
    IPADS_WORKER,
    KEEP_THE_SNAPSHOT,
    REFUSE_LARGE_SHARED_MEMORY,
    with_faults,
)
from tests.web.webkit import webkit

USE_THE_CAMERA_APP = 'localStorage["v1:camera-app"] = "true";'


def test_a_night_with_the_server_gone_and_a_killed_tab(device, host):
    device.switch_on().install().inspect("home")
    device.switch_off()
    host.close()

    phone = device.switch_on().open()
    phone.tap("Try a sample")
    phone.see("Who threw it?")
    phone.tap("Across", within="Who threw it?")
    phone.see(re.compile(r"Me\+\$5.*Across−\$2.50"))

    phone = device.open()
    token = phone.start_night()
    phone.enter_win("Ben", "Lola")
    phone.see(re.compile(r"hand 2.*Ben collects \$4"))  # on the table, not on the form's button
    phone.kong("Dado")
    phone.inspect("table")
    device.pull_the_plug()

    phone = device.switch_on().open()
    phone.tap("Settings")
    phone.tap("Your nights and backups", scroll=True)
    phone.see("hand 2")
    phone.inspect("nights")
    phone.tap(phone.page.locator(".row").first)
    phone.tap("Open")
    assert phone.balances(token) == [-250, 350, -150, -50]  # the pot holds the other 100
    phone.enter_win("Cora", "Dado")
    phone.see(re.compile(r"hand 3.*Cora collects \$4"))
    phone.tap("More")
    phone.tap("Settle up")
    phone.tap("End the night")
    phone.tap("The antes go back")
    phone.see("Play again")
    assert phone.balances(token) == [-325, 275, 275, -225]
    for paid in (1, 2, 3):
        phone.tap("Mark paid")
        expect(phone.button("Paid")).to_have_count(paid, timeout=PATIENCE_MS)
    phone.see("Everyone is square.")


def test_ties_help_rules_and_teaching_in_filipino(device):
    phone = device.switch_on(language="fil", dark=True).install()
    phone.inspect("home")
    phone.tap("Tied Mahjong")
    say_who_tied(phone, "Me", "Right", "Across")
    type_callers_hand(phone, phone.words("Right"), "[222m] 456m 234p 678p 45s 99s")
    type_callers_hand(phone, phone.words("Across"), "[999p] 1177m 1155p 2277s 6s")
    phone.tap("Which tile was thrown?")
    phone.tap(key(phone, "6 Sticks"))
    expect(verdict(phone)).to_contain_text(phone.words("Across"))

    phone.page.goto(f"{device.host.url}#/help")
    phone.photo("Choose a photo", photo_of("123456m 222678p 4599s"))
    phone.see(re.compile("3 Sticks.*6 Sticks"))

    for screen, words in {
        "house": "Change a rule",
        "sheet": "Bunot",
        "about": "The source",
    }.items():
        phone.page.goto(f"{device.host.url}#/{screen}")
        phone.see(words)
    phone.inspect("about", may_scroll=True)

    rows = phone.ask("tile_sets.listed")["lessons"][0]
    lesson = photo_of(*(" ".join(row) for row in reversed(rows)))
    phone.page.goto(f"{device.host.url}#/teach")
    phone.photo("Choose a photo", lesson)
    phone.see("{count} of {all}", count=2, all=2)
    (taught,) = phone.ask("tile_sets.listed")["sets"]
    assert taught["tiles"] == 27
    seen = phone.ask("photos.read", tile_set=taught["name"], attachment=SAMPLE.read_bytes())
    assert seen["hand"].startswith("[123m] 456m 234678p 4599s +6s")


def test_from_a_photo_to_the_payout_in_webkit_with_an_ipads_faults(host, tmp_path):
    host.folder = with_faults(
        host.folder,
        tmp_path / "app",
        in_page=IPAD + USE_THE_CAMERA_APP,
        in_worker=IPADS_WORKER + CRASH_ON_GARBAGE_COLLECTION + REFUSE_LARGE_SHARED_MEMORY,
        in_service_worker=KEEP_THE_SNAPSHOT,
    )
    with webkit(tmp_path) as phone:
        phone.open(host.url)
        phone.see("Works with no internet", seconds=120)
        host.close()
        phone.open(f"{host.url}index.html")
        phone.tap("Keep score")
        phone.see("How many players?", seconds=120)
        for number, name in enumerate(NAMES, 1):
            phone.type(f"Player {number}", name)
        phone.tap("Next")
        phone.see("How do you play?")
        phone.tap("Next")
        phone.tap("Start playing")
        phone.see("Tap a player to enter something for them.", seconds=120)
        phone.shoot(phone.open_camera("Photo"), SAMPLE)
        phone.see("All Chow", seconds=120)
        phone.tap("Lola", within="Who won?")
        phone.tap("Cora", within="Who threw it?")
        phone.tap("Lola collects $5")
        phone.see("+$4.75")  # less her ante

        # Once more, after a reload.
        phone.until(lambda: "hand" not in phone.run("return location.hash"), "the table's address")
        phone.reload()
        phone.see("+$4.75")
        phone.tap("Ben")
        phone.tap("Kong")
        phone.see("+$4.50", seconds=120)
        phone.run("location.hash = '#/about'")
        phone.run("navigator.clipboard.writeText = async (text) => { window.copied = text; }")
        phone.tap("Copy details for a bug report")
        report = phone.until(lambda: phone.run("return window.copied"), "the report")
        assert "engine start from a snapshot" in report
        assert "Last error: none" in report
