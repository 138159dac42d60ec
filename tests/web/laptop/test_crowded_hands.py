"""The hand's screens at their fullest: Filipino, in the dark, with long names and large amounts."""

import pytest
from playwright.sync_api import expect

from tests.web.hands import (
    answer_photos_with,
    key,
    look_over,
    open_more,
    photo_of,
    reading_of,
    say_who,
    say_who_tied,
    ticks_of,
    tile,
    type_callers_hand,
    type_hand,
)

LONG_NAMES = ["Lola Concepcion", "Maximiliano", "Tita Esperanza-Luz", "Bartolome Jr."]
LOLA, MAX, TITA, BART = LONG_NAMES
DEAR = {"money.currency": "₱", "money.stake": "12500"}


@pytest.fixture
def phone(phones):
    return phones(language="fil", dark=True)


def sit(phone, laptop, screen, preset="handbook", settings=DEAR):
    token = laptop.start(laptop.rules(preset, settings), players=LONG_NAMES)
    phone.sit(token, LOLA, screen)
    return token


def test_a_rich_hand_with_a_doubt(phone, laptop):
    photo = photo_of("12356789s 55s . 4s", "2222s . 9999s")
    reading = reading_of(laptop, photo)
    reading["tiles"][0].update(doubtful=True, runners_up=["6p", "9p", "7p"])
    answer_photos_with(phone, reading)
    sit(phone, laptop, "hand")
    look_over(phone, "crowded-empty")
    phone.photo("Take a photo", photo)
    phone.see("Other")
    look_over(phone, "crowded-doubt")
    phone.assert_accessible()

    type_hand(phone, "(1111s) (9999s) 234s 567s 46s 88s +5s 1234z")
    open_more(phone)
    phone.tap("Before the Fifth")
    phone.see("Before the Fifth")
    look_over(phone, "crowded-more", may_scroll=True)
    phone.tap("Done")
    expect(phone.page.locator(".verdict.won")).to_contain_text("Fifth")
    look_over(phone, "crowded-win")
    phone.tap(tile(phone, "6 Sticks"))
    phone.see("Exposed")
    look_over(phone, "crowded-tile")
    phone.tap("Close")
    say_who(phone, TITA, MAX)
    phone.see("Add {what}", what="Secret")  # neither was entered when it was declared
    look_over(phone, "crowded-secret")
    phone.tap("It was paid")
    phone.tap("It was paid")
    expect(phone.main_button).to_contain_text("₱")
    look_over(phone, "crowded-pay")


def test_three_callers(phone, laptop):
    token = sit(phone, laptop, "tie")
    say_who_tied(phone, LOLA, MAX, TITA, BART)
    phone.tap(ticks_of(phone, TITA))
    phone.tap("Seven Pairs")
    phone.see("{name} collects {amount}", name=TITA, amount="₱75,000")
    look_over(phone, "crowded-tie-ticks")
    phone.tap("Close")
    look_over(phone, "crowded-tie-ticked")
    type_callers_hand(phone, TITA, "[999p] 1177m 1155p 2277s 6s +6s")
    type_callers_hand(phone, BART, "[333m] 789m 567p 123s 18s 88s")
    phone.see("{name} collects {amount}", name=TITA, amount="₱87,500")
    look_over(phone, "crowded-tie")
    phone.assert_accessible()
    phone.tap(phone.main_button)
    expect(phone.page.locator(".tie")).to_have_count(0)
    ante = 312500
    paid = [balance + ante for balance in laptop.balances(token)]
    assert paid == [-4375000, -2187500, 8750000, -2187500]


def test_hong_kong_has_a_fourth_row_of_keys(phone, laptop):
    sit(phone, laptop, "tie", "hong-kong-common", {"money.currency": "HK$", "money.stake": "500"})
    say_who_tied(phone, LOLA, MAX, TITA)
    phone.tap("{name}'s faan?", name=MAX)
    phone.tap("13+", within="How many faan?")
    expect(phone.main_button).to_contain_text("HK$")
    look_over(phone, "crowded-hong-kong-tie")
    phone.tap("Close")
    open_more(phone)
    phone.tap("Check {name}'s tiles", name=TITA)
    phone.tap("Tap in the tiles")
    for name in ("East", "Red Dragon", "1 Balls", "9 Balls"):
        phone.tap(key(phone, name))
        phone.tap("Kong")
    look_over(phone, "crowded-hong-kong-keypad")


def test_every_call_on_one_discard(phone, laptop):
    sit(phone, laptop, "claim")
    phone.tap(LOLA)
    for name, call in ((MAX, "Pair"), (TITA, "Chow"), (BART, "Pong")):
        phone.tap(call, within="{name} calls", name=name)
    expect(phone.page.locator(".verdict h2")).to_contain_text(BART)
    look_over(phone, "crowded-claim")


def test_help_with_a_scattered_hand(phone, laptop):
    sit(phone, laptop, "help")
    look_over(phone, "crowded-help-empty")
    phone.photo("Take a photo", photo_of("13579m 12469p 1245789s", "1234z"))
    expect(phone.page.locator(".throw")).to_be_visible()
    look_over(phone, "crowded-help")
