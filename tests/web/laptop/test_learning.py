"""What a beginner asks."""

import re

from playwright.sync_api import expect

from tests.web.hands import key, look_over, photo_of, tile


def test_what_is_this_tile(each_language):
    phone = each_language.open()
    phone.tap("Learn")
    look_over(phone, "learn")
    phone.photo("What is this tile?", photo_of("1s 7z", tile_pixels=260))
    expect(phone.page.locator(".named-tile h2")).to_have_text(["1 Sticks", "Red Dragon"])
    expect(phone.page.locator(".named-tile p").last).to_contain_text("flower", ignore_case=True)
    look_over(phone, "learn-tile")
    phone.assert_accessible()
    phone.tap("All the tiles")
    look_over(phone, "learn-chart", may_scroll=True)
    phone.tap("White Dragon")
    phone.see(re.compile("soap|sabon", re.IGNORECASE))


def test_a_turn_is_told_in_the_words_of_the_tables_game(phone, laptop):
    phone.sit(laptop.start("hong-kong"), screen="learn-turn")
    expect(phone.page.locator(".steps li").nth(3)).to_be_visible()
    phone.see_no(re.compile("mano|bunot|ambition|bahay", re.IGNORECASE))
    look_over(phone, "learn-turn", may_scroll=True)
    phone.assert_accessible()


def test_help_with_a_hand_is_plain_and_private(each_language, laptop):
    phone, token = each_language, laptop.start()
    revision = laptop.look(token)["revision"]
    phone.sit(token, screen="help")
    look_over(phone, "help-empty")
    phone.photo("Take a photo", photo_of("123456m 222678p 4599s"))
    expect(phone.page.locator(".named-tiles .caption")).to_have_text(["3 Sticks", "6 Sticks"])
    look_over(phone, "help-waiting")
    phone.assert_accessible()
    phone.tap("Add tiles")
    phone.tap(key(phone, "9 Characters"))
    phone.tap("Done")
    phone.see("Throw {tile}", tile="9 Characters")
    look_over(phone, "help-throw")
    phone.tap(tile(phone, "9 Characters"))
    phone.tap(key(phone, "Red Dragon"))
    # The dragon goes to the garden, and the sixteen that are left need no replacement.
    expect(tile(phone, "Red Dragon")).to_be_visible()
    expect(phone.page.locator(".named-tiles .caption")).to_have_text(["3 Sticks", "6 Sticks"])
    look_over(phone, "help-flower")
    assert laptop.look(token)["revision"] == revision
