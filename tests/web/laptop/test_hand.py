"""A hand, from a photo or the keypad to who pays."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ALL_CHOW, PLAIN, SAMPLE
from tests.web.hands import (
    answer_photos_with,
    chosen,
    drawn,
    key,
    look_over,
    open_more,
    photo_of,
    reading_of,
    say_who,
    tile,
    type_hand,
    verdict,
)
from tests.web.laptop.server import PESOS, won


def alone(phone, laptop, preset="handbook", **options):
    phone.keep(rules=laptop.rules(preset, **options))
    return phone.open("#/hand")


def seen(reading, name):
    return next(each for each in reading["tiles"] if each["tile"] == name)


def test_ticks_a_photo_and_typed_tiles_fill_one_draft(phone, laptop):
    token = laptop.start()
    phone.sit(token).tap("Mahjong!")
    say_who(phone, "Ben", "Lola")
    phone.tap("More…")
    phone.tap("Before the Fifth")
    phone.tap("Done")
    phone.photo("Photo", SAMPLE)
    expect(verdict(phone)).to_contain_text(re.compile(r"₱30.*Before\sthe\sFifth"))
    phone.see("Ben collects ₱120")

    spot = pytest.approx(phone.button("Dado", within="Who threw it?").bounding_box(), abs=1)
    say_who(phone, "Cora", "Dado")
    phone.photo("Retake", SAMPLE)
    phone.see("Cora collects ₱120")
    expect(chosen(phone)).to_have_text(["Cora", "Dado"])
    type_hand(phone, PLAIN)
    phone.see("Cora collects ₱100")
    expect(phone.page.locator(".photo-strip")).to_be_visible()
    assert phone.button("Dado", within="Who threw it?").bounding_box() == spot

    # Tiles that were only checked do not stand in the way of a tapped win, and are not lost.
    phone.tap("Close")
    phone.tap("Mahjong!")
    phone.see("Any ambitions?")
    phone.tap("Go back to the hand before")
    phone.see("Cora collects ₱100")
    open_more(phone)
    phone.tap("Enter it without the tiles", scroll=True)
    phone.see("Any ambitions?")
    phone.tap("Cora collects ₱100")
    phone.see_no("Who won?")
    assert laptop.balances(token) == [-3000, -3000, 9500, -5500]  # with the antes


def test_a_wrong_tick_is_named_and_a_double_tap_does_what_one_does(phone, laptop):
    token = laptop.start()
    phone.sit(token).tap("Mahjong!")
    phone.tap("More…")
    phone.tap("Bisaklat")
    phone.tap("Done")
    open_more(phone)
    phone.tap("Tap in the tiles")
    phone.tap(key(phone, "1 Balls"))
    phone.double_tap("Done")
    phone.see_no("of 17")
    assert drawn(phone) == ["1 Balls"]
    phone.double_tap(tile(phone, "1 Balls"))
    expect(phone.front.get_by_role("heading")).to_have_text("1 Balls")
    phone.tap("Close")
    type_hand(phone, ALL_CHOW)
    phone.see("It was not Bisaklat")
    phone.see_no("Check the tiles")
    look_over(phone, "hand-wrong-tick")
    phone.tap("Ben", within="Who threw it?")
    phone.double_tap("It was not Bisaklat")
    phone.see("Lola collects ₱100")
    assert laptop.look(token)["last_win"] is None


def test_the_form_closes_when_the_win_turns_out_to_be_entered(phone, laptop, token):
    phone.sit(token).tap("Mahjong!")
    say_who(phone, "Ben", "Lola")
    laptop.post(token, won(1, 2))
    phone.see("Already entered")
    look_over(phone, "win-overtaken")
    phone.tap(phone.main_button)
    phone.tap(re.compile("^(No|Keep)"))
    phone.see_no("Who won?")
    expect(phone.button("Mahjong!")).to_be_visible()
    assert laptop.balances(token) == [-2000, 8000, -4000, -2000]


def test_bunot_can_be_said_first_and_each_ambition_is_explained(phone, laptop, token):
    phone.sit(token, "").tap("Mahjong!")
    spot = phone.button("Cora", within="Who threw it?").bounding_box()
    look_over(phone, "win-blank")
    phone.tap("Bunot")
    phone.tap("Ben", within="Who won?")
    phone.see("Ben collects ₱120")
    assert phone.button("Cora", within="Who threw it?").bounding_box() == spot
    phone.tap("What do these mean?")
    phone.see("Escalera")
    expect(phone.front.locator(".hand-view").first).to_be_visible()


def test_the_sample_survives_a_reload_and_going_home(phone, laptop):
    phone.keep(rules=laptop.rules())
    phone.open().tap("Try a sample")
    phone.tap("No", within="Was this set made from a discard?")
    expect(verdict(phone)).to_contain_text("₱30")
    phone.page.reload()
    expect(verdict(phone)).to_contain_text("₱30")
    expect(phone.button("No")).to_have_attribute("aria-pressed", "true")
    phone.tap("Close")
    phone.tap("Check a hand")
    expect(phone.page.locator(".photo-strip")).to_be_visible()
    phone.tap("Across", within="Who threw it?")
    phone.see(re.compile(r"Me\+₱120.*Across−₱60"))
    look_over(phone, "hand-pay-alone")
    phone.tap("Yes")
    phone.see(re.compile(r"Me\+₱100.*Across−₱50"))


def test_the_keys_never_move_and_a_set_takes_two_taps(each_language, laptop):
    phone = alone(each_language, laptop)
    phone.tap("Tap in the tiles")
    spot = key(phone, "1 Balls").bounding_box()
    for _ in range(12):
        phone.page.mouse.click(spot["x"] + spot["width"] / 2, spot["y"] + spot["height"] / 2)
    assert drawn(phone) == ["1 Balls"] * 12
    for _ in range(12):
        phone.tap("Take back")
    phone.taps = 0
    for first in ("1 Characters", "4 Characters", "2 Balls", "9 Balls"):
        phone.tap(key(phone, first))
        phone.tap("Chow")
    phone.tap("Exposed")
    phone.tap(key(phone, "5 Sticks"))
    phone.tap("Pong")
    phone.tap(key(phone, "9 Sticks"))
    phone.tap(key(phone, "9 Sticks"))
    assert phone.taps == 5 * 2 + 2 + 1
    phone.see("{count} of {all}", count=17, all=17)
    assert key(phone, "1 Balls").bounding_box() == spot
    look_over(phone, "keypad")
    phone.assert_accessible()
    phone.tap("Done")
    phone.see("Which tile won? Tap it above.")
    look_over(phone, "hand-which-tile")
    phone.tap(tile(phone, "3 Balls"))
    expect(verdict(phone)).to_contain_text(re.compile(r"₱25.*Paningit"))


def test_a_redraw_never_replaces_the_file_input(phone, laptop):
    token = laptop.start()
    phone.sit(token, screen="hand")
    with phone.page.expect_file_chooser() as camera:
        phone.tap("Take a photo")
    with phone.page.expect_response(
        lambda sent: "tables.look" in sent.url and sent.json()["table"]
    ):
        laptop.post(token, {"kind": "declared", "player": 1, "what": "kong"})
    assert camera.value.element.evaluate("input => input.isConnected")
    camera.value.set_files(SAMPLE)
    expect(verdict(phone)).to_contain_text("Mahjong!")


def test_a_slow_read_offers_the_keypad_and_an_abandoned_one_changes_nothing(phone, laptop):
    alone(phone, laptop)
    waiting = []
    phone.page.route("**/photos.read*", lambda route: waiting.append(route))
    phone.page.clock.install()
    for leave in (phone.page.go_back, lambda: phone.page.clock.fast_forward(5000)):
        with phone.page.expect_request("**/photos.read*"):
            phone.photo("Take a photo", SAMPLE)
        phone.see("Reading the tiles…")
        phone.see_no("Tap in the tiles")
        leave()
        expect(phone.button("Tap in the tiles")).to_be_visible()
    look_over(phone, "hand-reading")
    phone.tap("Tap in the tiles")
    phone.tap(key(phone, "1 Balls"))
    for route in waiting:
        with phone.page.expect_event("requestfinished", lambda sent: "photos.read" in sent.url):
            route.continue_()
    phone.tap(key(phone, "2 Balls"))
    assert drawn(phone) == ["1 Balls", "2 Balls"]


def test_the_flower_count_is_never_reset_in_silence(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, ALL_CHOW)
    open_more(phone)
    phone.tap("Flowers")
    for _ in range(5):
        phone.tap("How many in all?: one more")
    phone.tap(key(phone, "Red Dragon"))
    look_over(phone, "hand-flowers")
    phone.photo("Photo of the garden", __file__)
    phone.see("That photo was not read")  # in front of the sheet that the camera was opened from
    phone.tap("Close")
    phone.photo("Photo of the garden", photo_of("123456m"))
    phone.see("the count stays as it was")
    phone.tap("Done")
    type_hand(phone, PLAIN)
    expect(verdict(phone)).to_contain_text(re.compile(r"₱20.*5\sflowers"))
    open_more(phone)
    phone.tap("Flowers")
    phone.photo("Photo of the garden", photo_of("11234z 1f"))
    phone.tap("Done")
    expect(verdict(phone)).to_contain_text(re.compile(r"6\sflowers"))


def test_exposing_a_set_never_takes_the_winning_tile(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, "123m 456m 234p 678p 45s 99s +6s")
    expect(verdict(phone)).to_contain_text("₱30")
    open_more(phone)
    phone.tap("Exposed sets")
    phone.tap(re.compile("^4 Sticks"))
    phone.see("never exposed")
    phone.tap(re.compile("^1 Characters"))
    look_over(phone, "hand-exposed")
    phone.tap("Done")
    expect(verdict(phone)).to_contain_text("₱25")
    assert "6 Sticks, the winning tile" in drawn(phone)


def test_a_tile_is_changed_where_it_is_drawn_and_bad_input_loses_nothing(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, ALL_CHOW)
    phone.tap(tile(phone, "4 Characters"))
    phone.see("Exposed")
    look_over(phone, "hand-tile")
    phone.assert_accessible()
    phone.tap(key(phone, "9 Characters"))
    phone.see("Throw")
    look_over(phone, "hand-off")
    phone.tap(tile(phone, "9 Characters"))
    phone.tap(key(phone, "4 Characters"))
    open_more(phone)
    phone.photo("Choose a photo", __file__, scroll=True)
    phone.see("That photo was not read")
    look_over(phone, "hand-bad-photo")
    phone.tap("Close")
    phone.tap("Close")
    type_hand(phone, "123b")
    phone.see("ambiguous")
    expect(phone.front.get_by_label("Tiles")).to_have_value("123b")
    phone.tap("Close")
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")
    open_more(phone)
    phone.tap("Start again", scroll=True)
    open_more(phone)
    phone.tap("Go back to the hand before", scroll=True)
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")


def test_a_kong_and_a_face_down_secret_are_asked_about_before_ruling(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, "1111m 456m 234p 678p 45s 99s +6s")
    phone.see("One question first")
    look_over(phone, "hand-kong")
    phone.tap("Secret")
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")
    phone.photo("Photo", photo_of("456m 234678p 4599s . 6s", "####"))
    phone.see("One question first")
    look_over(phone, "hand-secret")
    phone.tap("Pick the tile")
    phone.tap(key(phone, "2 Characters"))
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")


def test_only_a_doubt_that_matters_is_asked_and_it_holds_back_the_money(each_language, laptop):
    phone, reading = alone(each_language, laptop), reading_of(laptop, SAMPLE)
    seen(reading, "2f").update(doubtful=True, runners_up=["3f", "1z"])
    seen(reading, "8p").update(doubtful=True, runners_up=["6p", "9p", "7p"])
    stray = {**seen(reading, "9s"), "tile": "3m", "box": [700, 60, 760, 140]}
    reading["tiles"].append(stray | {"role": "ignored", "unsure_whose": True})
    answer_photos_with(phone, reading)
    phone.photo("Take a photo", SAMPLE)
    phone.see("Is this tile part of the hand?")
    look_over(phone, "hand-whose")
    phone.tap("No")
    phone.see("Is the marked tile {tile}?", tile="8 Balls")
    expect(phone.main_button).to_have_count(0)
    look_over(phone, "hand-doubt")
    phone.tap("Yes")
    phone.see("Was this set made from a discard?")
    expect(phone.button("Done")).to_be_enabled()


def test_a_camera_proposal_of_sixteen_tiles_asks_for_the_winning_discard(phone, laptop):
    reading = reading_of(laptop, photo_of("111456m 234678p 4599s"))
    hands = [{"seat": 2, "reading": reading}]
    sighted = {"here": True, "trouble": None, "gardens": [], "hands": hands}
    phone.page.route("**/camera.proposals*", lambda route: route.fulfill(json=sighted))
    phone.sit(laptop.start()).tap("Check it")
    phone.see("One question first")
    look_over(phone, "hand-sixteen")
    phone.tap(tile(phone, "6 Sticks", ".question"))
    phone.tap("Bunot")
    phone.see("Was every set concealed?")
    phone.tap("Yes")
    phone.see("Cora collects ₱150")
    phone.see("All concealed")
    look_over(phone, "hand-answered")
    phone.tap("Change")
    phone.see("Was every set concealed?")


def test_a_dragon_among_the_tiles_is_called_a_flower(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, "123m 456m 234p 678p 4s 99s 7z")
    expect(verdict(phone).get_by_role("heading")).to_have_text("That is a flower")
    phone.see("Red Dragon is a flower here: set it aside and draw.")
    phone.see_no("missing")
    look_over(phone, "hand-dragon")
    phone.tap(tile(phone, "Red Dragon"))
    phone.tap(key(phone, "5 Sticks"))
    phone.see("Did you win on one of these?")


def test_a_table_without_advice_is_not_told_its_waits(phone, laptop):
    alone(phone, laptop, settings=PESOS | {"play.advice": False})
    type_hand(phone, "[111m] 456m 234p 678p 45s 99s")
    phone.see("Did you win on a discard?")
    look_over(phone, "hand-no-advice")
    phone.tap("Pick the tile")
    phone.tap(key(phone, "3 Sticks"))
    expect(verdict(phone)).to_contain_text("Mahjong!₱20")


def test_a_photo_of_the_other_game_is_offered_that_game(phone, laptop):
    alone(phone, laptop)
    expect(phone.page.locator("h1")).to_contain_text("Filipino")
    phone.photo("Take a photo", photo_of("111555m 99m 33z . 9m", "777z"))
    phone.see("These tiles make a Hong Kong Mahjong.")
    look_over(phone, "hand-other-game")
    phone.tap("Check it as Hong Kong")
    expect(phone.page.locator("h1")).to_contain_text("Hong Kong")
    expect(verdict(phone)).to_contain_text("Mahjong!")
    expect(phone.page.locator(".tile-group .tile")).to_have_count(14)
    expect(phone.page.locator(".tile-group.exposed .tile")).to_have_count(3)
    phone.tap("Close")
    phone.open("#/hand")
    expect(phone.page.locator("h1")).to_contain_text("Filipino")  # the phone's own rules stay


def test_a_phone_that_never_chose_its_rules_keeps_the_game_that_a_photo_showed(phone):
    phone.open("#/hand")
    phone.photo("Take a photo", photo_of("111555m 99m 33z . 9m", "777z"))
    phone.tap("Check it as Hong Kong")
    expect(verdict(phone)).to_contain_text("Mahjong!")
    phone.tap("Close")
    phone.tap("Check a hand")
    open_more(phone)
    phone.tap("Start again", scroll=True)
    phone.see("Not Hong Kong?")
    look_over(phone, "hand-empty")
    phone.tap("Not Hong Kong?")
    phone.tap("Visayan", scroll=True)
    expect(phone.page.locator("h1")).to_contain_text("Visayan")


def test_the_joker_is_asked_for_shown_and_entered_with_the_win(phone, laptop):
    token = laptop.start(laptop.rules("jokers"))
    phone.sit(token, screen="hand")
    type_hand(phone, PLAIN)
    expect(verdict(phone)).to_contain_text("Mahjong!")
    phone.see_no("joker")
    type_hand(phone, "[111m] 456m 234p 678p 4s 1p 99s +6s")
    phone.see("One question first")
    phone.tap("Pick the joker")
    phone.tap(key(phone, "1 Balls"))
    expect(phone.button("Joker as 5 Sticks")).to_be_visible()
    look_over(phone, "hand-joker")
    face = phone.button("Joker as 5 Sticks").locator("use").get_attribute("href")
    assert face.endswith("1p")
    phone.tap("Dado", within="Who won?")
    phone.tap("Bunot")
    phone.tap("Dado collects ₱120")
    phone.see_no("Who won?")
    assert laptop.look(token)["last_win"]["wins"][0]["joker"] == "1p"


def test_a_hong_kong_hand_asks_whose_it_is_and_about_its_flowers(each_language, laptop):
    phone, token = each_language, laptop.start("hong-kong-common")
    phone.sit(token, screen="hand")
    phone.photo("Take a photo", photo_of("222555p 55s 33z . 5s", "222m . 1f"))
    phone.see("A flower's number pays. Are these right?")
    look_over(phone, "hand-hong-kong")
    phone.tap("Yes")
    phone.see("Say who won and how, for the faan.")
    expect(verdict(phone)).not_to_contain_text(re.compile(r"\d"))
    phone.tap("Lola", within="Who won?")
    phone.tap("Cora", within="Who threw it?")
    phone.see_no(re.compile("mano|bunot|ambition", re.IGNORECASE))
    phone.tap("{name} collects {amount}", name="Lola", amount="32")
    phone.see_no("Who won?")
    assert laptop.balances(token) == [32, 0, -32, 0]


def test_too_few_faan_leave_the_names_in_view_and_offer_the_penalty(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token, screen="hand")
    type_hand(phone, "123m 456p 789p 45s 99m +6s 3f")
    say_who(phone, "Ben", "Lola")
    phone.see("Not enough faan")
    look_over(phone, "hand-under-minimum")
    phone.tap("Cora", within="Who won?")  # the flower is hers
    phone.see("Cora collects")
    phone.tap("Ben", within="Who won?")
    phone.tap("Pay the penalty…")
    phone.tap("Enter it")
    phone.see_no("Who won?")
    assert laptop.balances(token) == [384, -1152, 384, 384]


def test_a_faan_shows_what_the_loser_pays_and_takes_a_house_bonus(phone, laptop):
    rules = laptop.rules("hong-kong-common", {}) | {"bonus": [{"name": "Lucky seat", "price": 10}]}
    token = laptop.start(rules)
    phone.sit(token).tap("Mahjong!")
    say_who(phone, "Ben", "Cora")
    phone.tap("5", within="How many faan?")
    five = phone.button("5", within="How many faan?")
    expect(five).to_contain_text("48")
    phone.tap("Tick the patterns…")
    phone.tap("Done")
    expect(five).to_have_attribute("aria-pressed", "true")
    phone.tap("Lucky seat")
    expect(five).to_contain_text("68")
    phone.see("Ben collects 68")
    look_over(phone, "win-faan")
    phone.tap("Ben collects 68")
    phone.see_no("Who won?")
    assert laptop.balances(token) == [0, 68, -68, 0]

    phone.sit(laptop.start("hong-kong-chicken")).tap("Mahjong!")
    look_over(phone, "win-faan-no-money")
    open_more(phone)
    phone.see("Tap in the tiles")
    phone.see_no(re.compile("liable|pay", re.IGNORECASE))


def test_help_on_a_shared_phone_names_a_dragon_and_forgets_the_last_player(phone, laptop):
    token = laptop.start()
    for owner, tiles_next_time in (("Lola", 16), ("", 0)):
        phone.sit(token, owner, "help")
        phone.photo("Take a photo", photo_of("123456m 222678p 4599s", "7z"))
        phone.see("You win with")
        phone.see_no("draw")
        phone.tap(tile(phone, "Red Dragon"))
        expect(phone.front.get_by_role("heading")).to_have_text("Red Dragon")
        phone.tap("Close")
        phone.tap("How a turn works")
        phone.tap("Back")
        phone.see("You win with")
        phone.tap("Back")
        phone.tap("More")
        phone.tap("Help with my hand")
        phone.see("Only you can see this.")
        expect(phone.page.locator(".tile-group button.tile")).to_have_count(tiles_next_time)
        token = laptop.start()


def test_an_old_win_is_corrected_with_its_own_seats_rules_and_flags(phone, laptop):
    token = laptop.start()
    win = {"kind": "win", "winner": 1, "discarder": 2, "hand": ALL_CHOW}
    line = laptop.post(token, win | {"flags": ["before_the_fifth"]})["last_win"]["line"]
    laptop.post(token, {"kind": "sit", "name": "Elsa", "seat": 3, "replaces": 3})
    dearer = laptop.rules(settings={"money.currency": "₱", "money.stake": "50"})
    laptop.post(token, {"kind": "rules", "rules": dearer})
    phone.sit(token, screen=f"hand?correct={line}")
    expect(verdict(phone)).to_contain_text(re.compile(r"₱30.*Before\sthe\sFifth"))
    phone.see_no("Elsa")
    phone.tap("Dado", within="Who threw it?")
    phone.tap("Ben collects ₱120")
    phone.see_no("Who won?")
    assert laptop.balances(token)[:4] == [-3500, 11500, -3500, -6500]


def test_a_garden_is_counted_from_a_photo(phone, laptop):
    token = laptop.start()
    phone.sit(token, screen="garden?seat=1")
    phone.photo("Take a photo", photo_of("1122334z", "567z 123f"))
    phone.see("13 flowers")
    phone.see("+₱15")
    look_over(phone, "garden")
    phone.tap("Enter it")
    phone.see_no("How many in all?")
    assert laptop.look(token)["players"][1]["flowers"] == 13


def test_tiles_are_drawn_with_the_laptop_gone(phone, laptop):
    alone(phone, laptop)
    phone.lose_the_laptop()
    phone.tap("Tap in the tiles")
    assert key(phone, "1 Sticks").locator("use").evaluate("face => face.getBBox().width") > 30
    phone.tap(key(phone, "1 Sticks"))
    phone.tap("Done")
    phone.see("Not checked yet")
    look_over(phone, "hand-offline")
    phone.find_the_laptop()
    phone.tap("Try again")
    phone.see("Too few tiles")


def test_a_hand_that_the_released_page_left_unfinished_opens(phone, laptop):
    faces = re.findall(r"\d\w", "1m 2m 3m 4m 5m 6m 2p 3p 4p 6p 7p 8p 4s 5s 9s 9s 6s")
    tiles = [{"tile": face, "role": "hand"} for face in faces]
    for each in tiles[:3]:
        each.update(role="meld", meld=0)
    tiles[-1]["role"] = "winning"
    draft = {"tiles": tiles, "secrets": [], "warnings": [], "photo": None, "flowers": 4}
    draft |= {"flags": ["before_the_fifth"], "bonuses": [], "ticks": None, "settled": {}}
    phone.keep(**{"draft:null:win": draft | {"winner": 0, "discarder": None}})
    alone(phone, laptop)
    expect(verdict(phone)).to_contain_text(re.compile(r"₱30.*4\sflowers"))


def test_flowers_that_were_skipped_come_before_the_penalty(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token, screen="hand")
    type_hand(phone, "123m 456p 789p 45s 99m +6s")
    say_who(phone, "Ben", "Lola")
    phone.tap("Skip")
    phone.see("Not enough faan")
    phone.see_no("Pay the penalty…")
    phone.tap("Count flowers")
    phone.tap("None")
    phone.tap("Done")
    phone.see("Ben collects")


def test_too_few_ticked_faan_offer_the_penalty(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token, screen="win")
    say_who(phone, "Ben", "Lola")
    phone.tap("Tick the patterns…")
    phone.tap("Seat Wind")
    phone.tap("Done")
    phone.see("under the minimum")
    look_over(phone, "ticked-under-minimum", may_scroll=True)
    phone.tap("Pay the penalty…")
    phone.tap("Enter it")
    phone.see_no("Who won?")
    assert laptop.balances(token) == [384, -1152, 384, 384]
