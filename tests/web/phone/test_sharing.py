"""A night's link on the phone app: reading it at once, and handing the score over with it."""

import re

import pytest
from playwright.sync_api import expect

from tests.service.memory import caller, memory_host
from tests.service.sharing.nights import Night
from tests.support import NAMES
from tests.web.phone.device import Device
from tests.web.webkit import webkit

MESSENGER = (
    "Mozilla/5.0 (Linux; Android 13; wv) AppleWebKit/537.36 (KHTML, like Gecko) Version/4.0 "
    "Chrome/130.0.0.0 Mobile Safari/537.36 [FB_IAB/Orca-Android;FBAV/480.0.0.0;]"
)
HEAR_SHARES = """
  navigator.canShare = () => true;
  navigator.share = async ({ text, files }) => {
    window.shared = { text, files: files.map((file) => file.type) };
  };
"""


def bytes_served(host):
    """As the files are stored: this host compresses nothing."""
    return sum((host.folder / (name or "index.html")).stat().st_size for name in set(host.served))


@pytest.fixture
def long_night(host):
    night = Night.start(caller(memory_host()), seed=60, name="Sunday table")
    sent = night.play_an_evening(60).end().call("sharing.link", app=host.url, by="Cora")
    assert len(sent["link"]) < 6000
    return sent["link"], f"₱{abs(sent['report']['players'][1]['due']) // 100:,}"


def test_a_link_opens_in_messenger_without_the_engine(device, host, long_night):
    link, bens_due = long_night
    phone = device.switch_on(user_agent=MESSENGER, language="fil").open(url=link)
    phone.see("Sent by {name}.", name="Cora")
    phone.tap("Ben", within="Which is you?")
    phone.inspect("link", may_scroll=True)
    phone.tap("Why {amount}?", amount=bens_due)
    expect(phone.page.locator(".statement .total").last).to_contain_text(bens_due)
    print(f"link: {len(link)} characters; served: {bytes_served(host)} bytes")
    assert bytes_served(host) < 300_000
    expect(phone.page.locator("[property='og:image']")).to_have_attribute(
        "content", "./preview.png"
    )
    assert (host.folder / "preview.png").read_bytes().startswith(b"\x89PNG")

    phone.tap("Back")
    phone.tap("Keep score on this phone")
    phone.see(re.compile("Chrome"))
    assert link.partition("?")[2] in phone.page.url
    assert not [name for name in host.served if name.startswith("engine/")]


def test_a_link_opens_in_webkit_without_the_engine(host, long_night, tmp_path):
    link, bens_due = long_night
    with webkit(tmp_path) as phone:
        phone.open(link)
        phone.see("Sent by Cora.")
        phone.tap("Ben", within="Which is you?")
        phone.tap(f"Why {bens_due}?")
        phone.see("Ante for the jai alai")
    assert bytes_served(host) < 300_000


def end_and_send(phone, holder):
    phone.page.locator(".result:not(.unsent)").wait_for()
    phone.tap("More")
    phone.tap("Settle up")
    phone.tap("End the night")
    phone.tap(holder, within="It stays for next time, with the markers. Who holds it?")
    phone.tap("Cora", within="Who is sending it?")
    phone.shot("phone-settle-up")
    phone.tap("Send to the group")
    shared = phone.until("window.shared")
    assert shared["files"] == ["image/jpeg"]
    return shared["text"]


def season_and_debts(phone):
    """What Home says is still to pay, and the standings in the newest night's Season."""
    phone.page.evaluate("location.hash = '#/'")
    expect(phone.page.locator(".home .row")).to_have_count(2, timeout=60_000)
    debts = phone.page.locator(".debt strong").all_inner_texts()
    phone.shot("phone-home-with-debts")
    phone.tap(phone.page.locator(".home .row").first, scroll=True)
    phone.tap("Season")
    phone.see("2 nights")
    return debts, [
        " ".join(row.split()) for row in phone.page.locator(".results .row").all_inner_texts()
    ]


def test_the_score_goes_to_a_new_phone_for_a_week_and_comes_back(
    device, playwright, host, tmp_path
):
    device.switch_on().context.add_init_script(HEAR_SHARES)
    a = device.open()
    rules = {"preset": "handbook", "money": {"currency": "₱", "stake": "20"}}
    started = a.ask("tables.start", id="week-1", players=NAMES, rules=rules, name="Sunday table")
    a.page.evaluate(f"location.hash = '#/t/{started['token']}'")
    a.see("Tap a player")
    a.enter_win("Lola", "Ben")  # 40 from Ben, and 20 from the others; everyone has anted 5
    a.see("Lola collects ₱80")
    a.see("hand {hand}", hand=2)  # the table, since the form's button says the same
    week_1 = end_and_send(a, holder="Lola").split()[-1]
    a.page.evaluate("location.hash = '#/'")
    a.tap("Play again")
    a.see("Has anyone played since?")
    a.page.close()

    other = Device(playwright, tmp_path / "other phone", host).switch_on(dark=True)
    try:
        other.context.add_init_script(HEAR_SHARES)
        b = other.open(url=week_1)
        b.tap("Keep score on this phone")
        b.tap("Play again")
        b.tap("Start the night")
        b.see("hand 1")
        b.enter_win("Ben", "Bunot")  # 40 from each
        b.see("Ben collects ₱120")
        b.see("hand {hand}", hand=2)  # the table, since the form's button says the same
        text = end_and_send(b, holder="Lola")
        assert "From before\nLola was owed ₱95\nBen owed ₱45" in text
        b.tap("Ben", scroll=True)
        b.see(re.compile(r"Ben collects ₱75.*, unpaid−₱45.*Ben wins by bunot"))
        b.shot("phone-statement")
        on_b = season_and_debts(b)
        b.shot("phone-season")
        b.tap("Ben")
        b.inspect("season-of-one", may_scroll=True)
        b.tap(b.page.locator(".statement .row").first)
        b.see("Lola wins on a discard from Ben")
        assert b.faults == []
    finally:
        other.switch_off()

    a = device.open(url=text.split()[-1])
    a.see("This phone now has this night too.")
    a.see("Sent by Cora.")
    assert season_and_debts(a) == on_b
    debts, standings = on_b
    assert debts == ["Cora pays Ben ₱65", "Dado pays Lola ₱55", "Dado pays Ben ₱10"]
    assert standings == ["Ben 1 win +₱75", "Lola 1 win +₱35", "Cora −₱65", "Dado −₱65"]
