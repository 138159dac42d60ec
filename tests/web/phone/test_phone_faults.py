"""Faults that are documented for real phones, each shown by a stand-in."""

import re
from uuid import uuid4

import pytest

from tests.service.memory import RefusedError
from tests.support import NAMES, SAMPLE
from tests.web.phone.stand_ins import LOSE_THE_STORE, WRONG_SIMD

LITTLE_MEMORY = 'Object.defineProperty(navigator, "deviceMemory", { value: 1 });'
OLD_CHROME = "delete AbortSignal.timeout;"  # before 103
REFUSE_WAKE_LOCK = """
  navigator.wakeLock.request = () => Promise.reject(new DOMException("", "NotAllowedError"));
"""
HEAR_COPIES = "navigator.clipboard.writeText = async (text) => { window.copied = text; };"
SNAPSHOT = 'caches.match("static/snapshot")'
DAMAGE_THE_SNAPSHOT = f"""async () => {{
  const whole = await {SNAPSHOT};
  const bytes = new Uint8Array(await whole.arrayBuffer()).fill(0, 15e6);
  const headers = [...whole.headers, ["Damaged", "yes"]];
  const cache = await caches.open((await caches.keys()).find((name) => /^snapshot/.test(name)));
  await cache.put("static/snapshot", new Response(bytes, {{ headers }}));
}}"""


def bug_report(phone):
    phone.page.evaluate("location.hash = '#/about'")
    phone.page.evaluate(HEAR_COPIES)
    phone.tap("Copy details for a bug report")
    return phone.until("window.copied")


def test_a_lost_store_and_wrong_arithmetic_on_an_old_phone(device):
    device.switch_on().context.add_init_script(LITTLE_MEMORY + OLD_CHROME + REFUSE_WAKE_LOCK)
    phone = device.install()
    phone.start_night()
    phone.kong("Ben")

    # The first time, the page reloads by itself.
    with phone.page.expect_event("load"):
        phone.page.workers[0].evaluate(LOSE_THE_STORE)
    assert phone.balances() == [-50, 50, -50, -50]

    # So soon after, it asks. What is entered meanwhile is kept.
    phone.page.workers[0].evaluate(LOSE_THE_STORE)
    phone.see("This phone's storage is not answering.")
    phone.enter_kong("Cora")
    phone.inspect("store-lost")
    with phone.page.expect_event("load"):
        phone.tap("Restart")
    phone.page.locator(".result:not(.unsent)", has_text="Cora").wait_for()
    assert phone.balances() == [-75, 25, 25, -75]

    # With so little memory the reader is not loaded ahead of time, so this still reaches it.
    phone.page.wait_for_timeout(1500)
    phone.page.workers[0].evaluate(WRONG_SIMD)
    with pytest.raises(RefusedError, match="cannot read photos correctly"):
        phone.ask("photos.read", attachment=SAMPLE.read_bytes())
    phone.kong("Dado")

    report = bug_report(phone)
    phone.inspect("about", may_scroll=True)
    assert re.search(r"pyodide \d.*numpy \d", report)
    assert re.search(r"engine start from a snapshot: \d+ ms", report)
    assert "(photos.read: no-photos)" in report
    assert "  models:" not in report
    assert not re.search("|".join([*NAMES, r"\$"]), report)


def test_the_reader_is_loaded_at_a_table_unless_that_killed_the_page(device):
    phone = device.switch_on().install()
    token = phone.start_night()
    phone.until('localStorage["v1:warming-up"]')
    marked = phone.page.evaluate('localStorage["v1:warming-up"]')
    phone.kong("Ben")
    phone.until('!localStorage["v1:warming-up"]')
    assert re.search(r"models: \d+ ms\n(.*\n)*  photos.read: \d+ ms", bug_report(phone))

    # A page that is killed in the middle leaves its mark.
    phone.page.evaluate('(marked) => localStorage["v1:warming-up"] = marked', marked)
    phone.page.close()
    phone = device.open(f"#/t/{token}")
    phone.kong("Cora")
    phone.page.wait_for_timeout(1500)
    phone.balances()
    assert "numpy:" not in bug_report(phone)


def test_a_damaged_snapshot_is_replaced_and_the_clock_is_not_frozen_in_it(device):
    def reopen():
        phone.page.reload()
        token = phone.ask("tables.start", id=uuid4().hex, players=NAMES, rules="handbook")["token"]
        return token, "from a snapshot" in bug_report(phone)

    phone = device.switch_on(timezone_id="Asia/Manila").install()
    phone.until(f"await {SNAPSHOT}")
    phone.page.evaluate(DAMAGE_THE_SNAPSHOT)
    _, from_snapshot = reopen()
    assert not from_snapshot
    phone.faults.clear()  # Pyodide logs its own failure
    phone.until(f"(await {SNAPSHOT})?.headers.has('Damaged') === false")

    device.switch_off()
    phone = device.switch_on(timezone_id="Asia/Dubai").open()
    phone.ask("club.defaults")
    (first, from_snapshot), (second, _) = reopen(), reopen()
    assert from_snapshot
    assert first != second
    lines = {night["token"]: night["lines"] for night in phone.stored()["nights"]}
    assert "+04:00" in lines[second][0]
