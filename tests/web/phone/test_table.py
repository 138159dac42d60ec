"""The table's screen on a phone by itself: its taps, and what it does while the engine starts."""

from uuid import uuid4

from playwright.sync_api import expect

from tests.support import NAMES
from tests.web import table_jobs
from tests.web.laptop.server import PESOS

# The engine hears no call until the test lets it, as if it were slow to start.
HOLD_THE_ENGINE = """
  const post = Worker.prototype.postMessage;
  const released = new Promise((resolve) => { window.releaseTheEngine = resolve; });
  Worker.prototype.postMessage = function (...sent) {
    released.then(() => post.apply(this, sent));
  };
"""


def start_table(phone):
    settings = PESOS | {"markers.enabled": False}
    rules = phone.ask("house.change", rules="handbook", settings=settings)["rules"]
    token = phone.ask("tables.start", id=uuid4().hex, players=NAMES, rules=rules)["token"]
    phone.page.evaluate("(token) => { location.hash = `#/t/${token}`; }", token)
    phone.see("Mahjong!")
    return token


def test_the_tables_taps_and_entries_that_do_not_wait_for_the_engine(device):
    phone = device.switch_on().install()
    token = start_table(phone)
    table_jobs.instant_money_takes_two_taps_and_its_undo_one(phone, phone.balances)
    table_jobs.more_has_eight_items_at_most(phone)
    phone.kong("Ben")
    phone.page.close()

    device.context.add_init_script(HOLD_THE_ENGINE)
    phone = device.open()
    phone.tap("Back to your table")
    expect(phone.button("Ben")).to_contain_text("+₱15")
    phone.enter_kong("Cora")
    phone.see("Not saved yet")
    phone.enter_win("Dado", "Lola")
    phone.see("hand {hand}", hand=2)
    phone.inspect("engine-starting")
    assert len(phone.stored()["nights"][0]["lines"]) == 8  # the start, 3 undone, and Ben's kong

    phone.page.evaluate("releaseTheEngine()")
    phone.see("Dado collects ₱80")
    assert phone.balances(token) == [-5000, -1000, -1000, 7000]

    def end_the_night():
        for button in ("More", "Settle up", "End the night"):
            phone.tap(button)

    table_jobs.next_week_takes_two_taps_or_four_and_a_name(
        phone, end_the_night, look=lambda: phone.ask("tables.look", token=phone.token)["table"]
    )
