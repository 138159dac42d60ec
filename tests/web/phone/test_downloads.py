"""The first download, an update, and a browser that will not do."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.support import ROOT
from tests.web.hands import key
from tests.web.phone.engine import build_app

OLD_LABEL, NEW_LABEL = "Check a hand", "Check some tiles"  # of a button on Home
KEPT_PIECES = """async () => {
  const cache = await caches.open((await caches.keys()).find((name) => name.startsWith("engine")));
  return (await cache.keys()).map((request) => request.url.split("/").pop());
}"""
NO_CHROME_OFFER = """addEventListener("beforeinstallprompt", (event) => {
  event.stopImmediatePropagation();
})"""


def pieces_in(app):
    return {file.name for file in (app / "engine").iterdir()}


def pieces_served(host):
    return [name.removeprefix("engine/") for name in host.served if name.startswith("engine/")]


def test_the_first_download_shows_progress_and_survives_being_cut_off(device, host):
    host.pieces_left = 10
    phone = device.switch_on().open()
    phone.see("The download has stopped. It carries on when the internet is back.")
    assert 0 < int(phone.page.get_by_role("progressbar").get_attribute("aria-valuenow")) < 50
    phone.inspect("download")
    phone.tap("Settings")  # with no engine at all
    phone.see("House rules")
    device.switch_off()

    phone = device.switch_on().open()
    phone.tap("Keep score")
    phone.see("Try again")
    host.pieces_left = len(pieces_in(host.folder)) - 20  # enough for the rules, not for photos
    phone.see("How many players?")
    phone.tap("Back")
    phone.start_night()
    phone.kong("Ben")
    phone.see("The download has stopped.")
    phone.inspect("download-table")

    host.pieces_left = None
    expect(phone.page.get_by_role("progressbar")).to_have_count(0, timeout=60_000)
    assert sorted(pieces_served(host)) == sorted(pieces_in(host.folder))  # each one once


def earlier_version(app, folder):
    """Copies the app as a version that has a piece of its own, which the site does not serve."""
    shutil.copytree(app, folder)
    page = (app / "index.html").read_text(encoding="utf-8")
    engine = json.loads(page.partition('id="engine">')[2].partition("</script>")[0])
    piece = engine["rules"]["companion.zip"][-1]["name"]
    version = page.partition('name="version" content="')[2].partition('"')[0]
    for file in (folder / "index.html", folder / "offline.js"):
        text = file.read_text(encoding="utf-8")
        file.write_text(text.replace(piece, "0" * 24).replace(version, "earlier"), encoding="utf-8")
    return folder


def test_a_site_that_changes_or_stalls_under_the_first_download(device, host, built_app, tmp_path):
    host.folder = earlier_version(built_app, tmp_path / "earlier")
    phone = device.switch_on().open()
    phone.see("The site is missing part of the companion.")
    phone.until("navigator.serviceWorker.controller !== null")  # a plain reload would not help

    host.stalls, host.pieces_left = True, 10  # enough to finish the rules, but not the reader
    with phone.page.expect_event("load"):
        host.folder = built_app
    phone.tap("Try a sample")
    # On a slow machine the download has already stalled by the time that the screen is drawn.
    phone.see(re.compile("Getting the photo reader…|The photo reader's download has stopped"))
    phone.see("The download has stopped. It carries on when the internet is back.")
    phone.see_no("Reading the tiles…")
    phone.inspect("stalled")
    phone.tap("Tap in the tiles")
    phone.tap(key(phone, "1 Balls"))


def test_clearing_the_sites_data_under_an_open_tab(device, host, tmp_path):
    phone = device.switch_on().open()
    phone.page.evaluate("""localStorage["v1:rules"] = '"classic"'""")
    phone.page.reload()
    phone.see("Works with no internet")
    backup = tmp_path / "backup.json"
    backup.write_text(phone.ask("backup.make", choices={"rules": "classic"})["text"])

    host.pieces_left = 0
    clear = {"origin": host.origin, "storageTypes": "all"}
    device.context.new_cdp_session(phone.page).send("Storage.clearDataForOrigin", clear)
    phone.see("The download has stopped.")
    phone.see_no("Works with no internet")
    host.pieces_left = None
    phone.see("Works with no internet")

    phone.page.evaluate("location.hash = '#/open'")
    phone.photo("Choose a file", backup)
    phone.tap("Done")
    host.close()
    phone = device.open()
    phone.see("Works with no internet")
    assert phone.page.evaluate('localStorage["v1:rules"]') == '"classic"'


@pytest.fixture
def next_version(built_app, tmp_path):
    """A real build of a copy in which both the page and the Python say something else."""
    copy = tmp_path / "source"
    for name in ("companion", "scripts", "web", "build/app-cache"):
        unwanted = shutil.ignore_patterns("node_modules", "__pycache__", "dist")
        shutil.copytree(ROOT / name, copy / name, ignore=unwanted)
    linked = "LICENSE README.md pyproject.toml datasets docs models"
    for name in (*linked.split(), "web/node_modules", "web/runtime/node_modules"):
        (copy / name).symlink_to(ROOT / name)
    for name, old, new in (
        ("web/src/screens/home/home.tsx", OLD_LABEL, NEW_LABEL),
        ("companion/service/rpc.py", "There is no call", "There was never a call"),
    ):
        text = (copy / name).read_text(encoding="utf-8")
        (copy / name).write_text(text.replace(old, new), encoding="utf-8")
    build_app(tmp_path / "app", copy)
    return tmp_path / "app"


def versions(phone):
    """Of the page, and of the engine."""
    label = phone.button(re.compile(f"{OLD_LABEL}|{NEW_LABEL}")).inner_text().strip()
    with pytest.raises(Exception, match="call") as refused:
        phone.ask("no.such")
    return "new" if label == NEW_LABEL else "old", "new" if "never" in str(refused.value) else "old"


def look_for_update(phone):
    """As when the app comes back to the front. The browser may also look by itself, at any time."""
    return phone.page.evaluate("""async () => {
      const registration = await navigator.serviceWorker.ready;
      let found = registration.installing;
      registration.addEventListener("updatefound", () => (found = registration.installing));
      for (let tries = 0; tries < 200; tries++) {
        if (registration.waiting) return "waiting";
        if (found?.state === "redundant") return "given up";
        if (!found) document.dispatchEvent(new Event("visibilitychange"));
        await new Promise((resolve) => setTimeout(resolve, 300));
      }
    }""")


def test_an_update_waits_its_turn_and_never_mixes_versions(device, host, built_app, next_version):
    phone = device.switch_on().install()
    token = phone.start_night()
    phone.kong("Ben")

    host.folder, host.pieces_left = next_version, 0
    assert look_for_update(phone) == "given up"  # cut off half way
    host.served.clear()
    host.pieces_left = None
    phone.tap("Mahjong!")
    phone.tap("Cora", within="Who won?")
    assert look_for_update(phone) == "waiting"
    assert set(pieces_served(host)) == pieces_in(next_version) - pieces_in(built_app) != set()
    host.close()
    phone.tap("Lola", within="Who threw it?")
    phone.tap(phone.main_button)
    phone.see("Cora collects $4")
    phone.see_no("new version")

    other = device.open()
    assert versions(other) == ("old", "old")
    other.tap("A new version is ready")
    other.inspect("update")
    other.see("The companion is open in another tab too.")
    phone.page.close()
    other.tap("A new version is ready")
    other.see(NEW_LABEL)
    assert versions(other) == ("new", "new")
    assert other.balances(token) == [-250, -50, 350, -150]
    assert set(other.page.evaluate(KEPT_PIECES)) == pieces_in(next_version)


def test_a_browser_that_cannot_run_it_is_told_so(device, host):
    device.switch_on()
    insecure = device.open(url=host.url.replace("127.0.0.1", "phone.test"))
    insecure.see("The companion needs a secure link.")

    device.context.add_init_script("delete window.DecompressionStream")
    old = device.open()
    old.see("This browser cannot run the companion.")
    old.inspect("too-old")
    assert pieces_served(host) == []
    device.switch_off()

    # Only trying it shows that a browser's WebAssembly is too old.
    trying = device.switch_on("--js-flags=--wasm-max-module-size=100000").open()
    trying.see("This browser cannot run the companion.")
    trying.faults.clear()  # Pyodide logs its own failure


def test_an_iphone_is_told_why_to_use_the_home_screen(device, host):
    host.pieces_left = 0
    device.switch_on().context.add_init_script("navigator.standalone = false")
    device.context.add_init_script(NO_CHROME_OFFER)
    phone = device.open()
    phone.tap("Keep your nights: add to Home Screen")
    phone.see("Safari erases your nights after a week without a visit.")
    phone.inspect("iphone")

    device.context.add_init_script("navigator.standalone = true")
    installed = device.open()
    installed.see(OLD_LABEL)
    installed.see_no("Home Screen")
