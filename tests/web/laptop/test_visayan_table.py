"""A Visayan table's win, from a photo or the keypad, and its ties."""

import re

import pytest
from playwright.sync_api import expect

from tests.web.hands import (
    answer_photos_with,
    drawn,
    key,
    look_over,
    open_more,
    photo_of,
    reading_of,
    say_who,
    say_who_tied,
    type_callers_hand,
    verdict,
)
from tests.web.laptop.server import PESOS


@pytest.fixture
def token(laptop):
    return laptop.start(laptop.rules("visayan", PESOS | {"markers.enabled": False}))


def test_a_photo_with_a_beauty_and_a_doubtful_wind_goes_to_its_payout(phone, laptop, token):
    photo = photo_of("456m 234p 45s 11z . 6s", "567z . 222m . 1f")
    reading = reading_of(laptop, photo, game="visayan")
    east = next(each for each in reading["tiles"] if each["tile"] == "1z")
    east.update(doubtful=True, runners_up=["2z"])
    answer_photos_with(phone, reading)
    phone.sit(token).photo("Photo", photo)
    phone.see("Is the marked tile East?")
    look_over(phone, "visayan-doubt")
    phone.tap("Yes")
    expect(phone.page.locator("h1")).to_contain_text("Visayan")
    expect(phone.page.locator(".tile-group.secret")).to_have_text("Beauty")
    assert {"Window", "Berde", "Dagger"} <= set(drawn(phone))
    say_who(phone, "Ben", "Cora")
    phone.see("Add Beauty")  # it was not entered when it was declared
    look_over(phone, "visayan-unpaid")
    phone.tap("It was paid")
    phone.see("Beauty: paid already")
    phone.tap(phone.page.locator(".footer").get_by_role("button", name="Change"))
    phone.tap("Add Beauty")
    phone.see("Ben collects ₱95")
    look_over(phone, "visayan-win")
    phone.assert_accessible()
    phone.tap("Ben collects ₱95")
    phone.see_no("Who won?")
    assert laptop.balances(token) == [-2500, 9500, -4500, -2500]
    expect(phone.page.locator(".result")).to_contain_text(
        re.compile("You pay Ben ₱25.*Ben: Beauty")
    )
    look_over(phone, "visayan-result")


def test_news_is_one_key_and_a_dragon_can_be_the_tile_of_a_tie(phones, laptop, token):
    phone = phones(dark=True).sit(token, screen="tie")
    say_who_tied(phone, "Lola", "Ben", "Cora")
    type_callers_hand(phone, "Ben", "[111m] 456m 234p 678p 99s 56z")
    open_more(phone)
    phone.tap("Check Cora's tiles")
    phone.tap("Tap in the tiles")
    phone.tap("NEWS")
    for name in ("2 Characters", "1 Balls", "9 Balls", "1 Sticks"):
        phone.tap(key(phone, name))
        phone.tap("Pong")
    phone.tap(key(phone, "Dagger"))
    phone.see("17 of 18")
    look_over(phone, "visayan-keypad")
    phone.tap("Done")
    phone.tap("Which tile was thrown?")
    phone.tap(key(phone, "Dagger"))
    phone.see("Cora: Was every set concealed?")
    phone.tap("Yes")
    expect(verdict(phone)).to_contain_text("Cora wins")
    look_over(phone, "visayan-tie")
