"""Play again: who is here, the jai alai, the debts, and a night that may have gone on elsewhere."""

import re
from uuid import uuid4

import pytest
from playwright.sync_api import expect

from tests.web import table_jobs
from tests.web.laptop.server import PESOS, won

LOLA, BEN, CORA, DADO = range(4)
LONG_NAMES = ["Lola Concepcion", "Bartolome", "Ma. Cristina", "Diosdado Jr."]
END = {"kind": "end"}
WHO = "Who is here? Tap a name to change it."
DAY_MS = 24 * 3600 * 1000


def token_of(phone):
    return re.search(r"#/t/(\w+)", phone.page.url)[1]


def owed_at(laptop, token):
    players = laptop.call("tables.settling", {"token": token})["players"]
    return {player["name"]: player["owed"] for player in players}


def inspect(phone, name):
    phone.shot(name)
    phone.assert_fits()
    phone.assert_easy_to_tap()
    phone.assert_accessible()


@pytest.mark.parametrize("language", ["en", "fil", "zh-Hant"])
def test_next_week_takes_two_taps_or_four_and_a_name(phones, laptop, language):
    phone = phones(language).sit(laptop.start())

    def end_the_night():
        """Leaves the fullest sheet: three debts, a jai alai, and a night that was sent away."""
        laptop.post(token_of(phone), won(CORA, LOLA), END | {"pot": "keep"})
        laptop.call("groups.mark_sent", {"token": token_of(phone)})

    table_jobs.next_week_takes_two_taps_or_four_and_a_name(
        phone, end_the_night, look=lambda: laptop.look(token_of(phone))
    )


def test_an_absent_regular_pays_no_ante_and_each_debt_is_carried_or_paid(phones, laptop):
    lola, ben, cora, dado = LONG_NAMES
    first = laptop.start(players=LONG_NAMES, name="Sunday table")  # everyone antes 5
    laptop.post(first, won(BEN, LOLA))  # 40, 20 and 20
    laptop.post(first, END | {"pot": "return"})
    phone = phones(dark=True).sit(first, lola)
    phone.double_tap("Play again")  # "Start the night" rises under the finger
    phone.tap(dado, within=WHO)
    phone.type("Someone new", ben.lower())
    expect(phone.button("Done")).to_be_disabled()
    phone.type("Someone new", "Elena")
    phone.tap("Done")
    phone.double_tap(f"Mark paid: {cora} pays {ben} ₱20")
    expect(phone.button(f"Paid: {cora}")).to_be_visible()
    inspect(phone, "play-again")
    phone.tap("Elena", within=WHO)
    expect(phone.button(dado)).to_be_visible()  # he can be put back
    inspect(phone, "play-again-seat")
    phone.tap("Close")
    phone.double_tap("Start the night")
    phone.see("hand {hand}", hand=1)
    expect(phone.button("Mahjong!")).to_be_visible()

    antes = {lola: -500, ben: -500, cora: -500, "Elena": -500, dado: 0}
    carried = {lola: -4000, ben: 6000, cora: 0, "Elena": 0, dado: -2000}
    assert owed_at(laptop, token_of(phone)) == {name: antes[name] + carried[name] for name in antes}
    assert set(owed_at(laptop, first).values()) == {0}


def test_a_night_that_was_sent_away_asks_whether_anyone_has_played_since(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    laptop.post(token, END)
    laptop.call("groups.mark_sent", {"token": token})
    phone.sit(token).tap("Play again")
    phone.see("Has anyone played since?")
    inspect(phone, "play-again-sent")
    phone.tap("Open the newer night")
    phone.see("A night, a backup or house rules")
    assert laptop.look(token)["next_token"] is None
    phone.tap("Back")
    phone.tap("Play again")
    expect(phone.main_button).to_contain_text("Nobody has played since")
    phone.tap("Start the night")
    phone.see("hand {hand}", hand=1)
    assert owed_at(laptop, token_of(phone))["Ben"] == 8000


def test_a_night_whose_tab_went_on_elsewhere_says_so(phone, laptop, elsewhere, tmp_path):
    rules = laptop.rules(settings=PESOS | {"markers.enabled": False})
    there = elsewhere("tables.start", id=uuid4().hex, players=LONG_NAMES, rules=rules)["token"]
    elsewhere("tables.post", token=there, id="a", seen=1, hand=1, events=[won(BEN, LOLA), END])
    elsewhere("groups.again", token=there, id=uuid4().hex, carry_tab=True)
    file = tmp_path / "night.txt"
    file.write_text(elsewhere("tables.export", token=there)["text"], encoding="utf-8")

    phone.open("#/open").photo("Choose a file", file)
    phone.tap("Bartolome")
    phone.tap("Play again")
    phone.see("went on")
    phone.see_no("₱40")
    inspect(phone, "play-again-went-on")
    phone.tap("Start the night")
    phone.see("hand {hand}", hand=1)
    assert set(owed_at(laptop, token_of(phone)).values()) == {0}


def left_last_year(laptop, elsewhere, phone, folder, **more):
    """Opens on the phone a night with one win, which nobody ended, and taps Play again."""
    request = {"id": uuid4().hex, "players": LONG_NAMES, "rules": laptop.rules(), **more}
    there = elsewhere("tables.start", **request)["token"]
    elsewhere("tables.post", token=there, id="a", seen=1, hand=1, events=[won(BEN, LOLA)])
    text = elsewhere("tables.export", token=there)["text"]
    file = folder / "night.txt"
    file.write_text(re.sub(r"\d{4}-\d\d-\d\dT", "2025-01-05T", text), encoding="utf-8")
    phone.open("#/open").photo("Choose a file", file)
    phone.tap("Bartolome")
    phone.open("/#/").tap("Play again")
    phone.see("The last night was never ended. This ends it.")


def test_a_jai_alai_that_goes_on_has_a_holder(phone, laptop, elsewhere, tmp_path):
    left_last_year(laptop, elsewhere, phone, tmp_path)
    phone.see("Bartolome holds it")
    phone.see_no("the pot")
    phone.tap("Bartolome holds it")
    phone.tap("Ma. Cristina")
    phone.see("Ma. Cristina holds it")
    phone.see_no("the pot")
    inspect(phone, "play-again-never-ended")
    phone.tap("Start the night")
    phone.see("hand {hand}", hand=1)
    assert laptop.look(token_of(phone))["pot_holder"] == CORA
    assert list(owed_at(laptop, token_of(phone)).values()) == [-4500, 7500, -500, -2500]


def test_a_cash_table_that_drops_its_jai_alai_is_told_the_coins(phone, laptop, elsewhere, tmp_path):
    left_last_year(laptop, elsewhere, phone, tmp_path, settle="cash")
    phone.tap("The ₱20 jai alai and the markers go on")
    for name in LONG_NAMES:
        phone.see(f"pot pays {name} ₱5")
    inspect(phone, "play-again-cash")


def test_a_live_night_stays_live_whatever_the_phones_clock_says(phone, laptop, token):
    phone.page.add_init_script(f"const now = Date.now; Date.now = () => now() + {DAY_MS};")
    phone.sit(token).see("Mahjong!")
    with phone.page.expect_response("**/groups.offer*"):
        phone.open("/#/")
    phone.tap("Back to your table")
    phone.see("Mahjong!")
    assert laptop.look(token)["ended"] is None
