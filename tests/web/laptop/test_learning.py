"""What a beginner asks, and teaching the companion a family's tiles."""

import re

from playwright.sync_api import expect

from tests.support import SAMPLE
from tests.web.hands import answer_photos_with, key, look_over, photo_of, reading_of, tile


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
    expect(phone.page.locator(".verdict")).to_contain_text("flower", ignore_case=True)
    look_over(phone, "help-flower")
    assert laptop.look(token)["revision"] == revision


def test_a_set_is_taught_learns_only_from_a_confirmed_hand_and_can_unlearn(phones, own_laptop):
    def known():
        return [
            (each["name"], each["tiles"]) for each in own_laptop.call("tile_sets.listed")["sets"]
        ]

    phone = phones(at=own_laptop)
    reading = reading_of(own_laptop, SAMPLE)
    flower = next(each for each in reading["tiles"] if each["tile"] == "7z")
    flower.update(tile="1p", role="hand", doubtful=True, runners_up=["7z"])
    joker = {"id": "vision.joker", "text": "That is an American joker."}
    answer_photos_with(phone, reading | {"unknown_set": True, "warnings": [joker]})
    phone.open("#/hand").photo("Take a photo", SAMPLE)
    phone.see("American joker")
    look_over(phone, "hand-unknown")
    phone.tap("Teach this set")
    phone.see("Lay out one of each")
    look_over(phone, "teach")
    phone.assert_accessible()
    phone.photo("Take a photo", photo_of("123456789s", "123456789p", "123456789m"))
    phone.see("Learnt 27 tiles.")
    look_over(phone, "teach-second")
    phone.tap("Skip these")
    phone.tap("Done")
    phone.see("Knows 27 tiles")
    look_over(phone, "teach-sets")
    phone.tap("Back")

    with phone.page.expect_request("**/photos.read*"):
        phone.tap("Read it again")
    phone.tap("Go on")
    phone.tap(tile(phone, "Red Dragon", ".question"))
    phone.tap("Yes. Who pays?")
    assert known() == [("Our tiles", 27)]
    phone.tap("Done")
    expect(phone.button("Unlearn")).to_be_visible()
    assert known() == [("Our tiles", 28)]
    phone.tap("Unlearn")
    phone.see("Your tile set is as it was.")
    assert known() == [("Our tiles", 27)]

    phone.sit(own_laptop.start(tile_set="Our tiles"), screen="teach").tap("Our tiles")
    expect(phone.button("Our tiles")).not_to_be_checked()
    phone.tap("Change Our tiles")
    phone.tap("Forget this set")
    phone.tap("Forget")
    phone.see("Lay out one of each")
    assert known() == []
