"""A hand, from a photo or the keypad to who pays."""

import re

from playwright.sync_api import expect

from tests.support import ALL_CHOW, PLAIN, SAMPLE
from tests.web.hands import (
    answer_photos_with,
    drawn,
    key,
    look_over,
    open_more,
    photo_of,
    reading_of,
    tile,
    type_hand,
)
from tests.web.laptop.server import PESOS


def verdict(phone):
    return phone.page.locator(".verdict")


def alone(phone, laptop, preset="handbook", **options):
    phone.keep(rules=laptop.rules(preset, **options))
    return phone.open("#/hand")


def seen(reading, name):
    return next(each for each in reading["tiles"] if each["tile"] == name)


def test_a_photographed_win_takes_four_taps_after_the_shutter(each_language, laptop):
    phone, token = each_language, laptop.start()
    phone.sit(token, screen="hand")
    look_over(phone, "hand-empty")
    phone.photo("Take a photo", SAMPLE)
    phone.taps = 0
    phone.see("Was this set made from a discard?")
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")
    look_over(phone, "hand-photo")
    phone.assert_accessible()
    phone.tap("Yes. {next}", next=phone.words("Who pays?"))
    phone.tap("Ben", within="Who won?")
    phone.tap("Lola", within="Who threw it?")
    phone.see("{name} collects {amount}", name="Ben", amount="₱100")
    look_over(phone, "hand-pay")
    phone.tap("{name} collects {amount}", name="Ben", amount="₱100")
    assert phone.taps == 4
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert laptop.balances(token) == [-5500, 9500, -3000, -3000]  # with the antes


def test_the_sample_survives_a_reload_and_going_home(phone, laptop):
    phone.keep(rules=laptop.rules())
    phone.open().tap("Try a sample")
    phone.tap("No, concealed")
    expect(verdict(phone)).to_contain_text("₱30")
    phone.page.reload()
    expect(verdict(phone)).to_contain_text("₱30")
    phone.tap("Back")
    phone.tap("Check a hand")
    expect(phone.page.locator(".photo-strip")).to_be_visible()
    phone.tap("Who pays?")
    phone.tap("Across", within="Who threw it?")
    phone.see(re.compile(r"Me\+₱120.*Across−₱60"))
    look_over(phone, "hand-pay-alone")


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


def test_a_new_photo_forgets_the_last_hand_and_a_slow_one_shows_progress(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, ALL_CHOW)
    phone.tap("Who pays?")
    phone.tap("Across", within="Who threw it?")
    phone.tap("Close")
    open_more(phone)
    phone.tap("Bisaklat")
    look_over(phone, "hand-more", may_scroll=True)
    phone.tap("Close")
    held = []
    phone.page.route("**/photos.read*", lambda route: held.append(route))
    with phone.page.expect_request("**/photos.read*"):
        phone.photo("Photo", SAMPLE)
    phone.see("Reading the tiles…")
    phone.see_no("Mahjong!")
    look_over(phone, "hand-reading")
    held[0].continue_()
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")
    phone.tap("Yes. Who pays?")
    expect(phone.button("Across", within="Who threw it?")).to_have_attribute(
        "aria-pressed", "false"
    )


def test_the_flower_count_is_never_reset_in_silence(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, ALL_CHOW)
    open_more(phone)
    phone.tap("Flowers")
    for _ in range(5):
        phone.tap("How many in all?: one more")
    phone.tap(key(phone, "Red Dragon"))
    look_over(phone, "hand-flowers")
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
    phone.photo("Photo", __file__)
    phone.see("That photo was not read")
    look_over(phone, "hand-bad-photo")
    phone.tap("Close")
    type_hand(phone, "123b")
    phone.see("ambiguous")
    expect(phone.front.get_by_label("Tiles")).to_have_value("123b")
    phone.tap("Close")
    expect(verdict(phone)).to_contain_text("Mahjong!₱25")
    open_more(phone)
    phone.tap("Start again", scroll=True)
    open_more(phone)
    phone.tap("Bring back the hand before", scroll=True)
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
    expect(phone.button("Who pays?")).to_be_disabled()
    look_over(phone, "hand-doubt")
    phone.tap("Yes")
    phone.see("Was this set made from a discard?")
    expect(phone.button("Yes. {next}", next=phone.words("Who pays?"))).to_be_enabled()


def test_a_camera_proposal_of_sixteen_tiles_asks_for_the_winning_discard(phone, laptop):
    reading = reading_of(laptop, photo_of("111456m 234678p 4599s"))
    hands = [{"seat": 2, "reading": reading}]
    sighted = {"here": True, "trouble": None, "gardens": [], "hands": hands}
    phone.page.route("**/camera.proposals*", lambda route: route.fulfill(json=sighted))
    phone.sit(laptop.start()).tap("Check it")
    phone.see("One question first")
    look_over(phone, "hand-sixteen")
    phone.tap(tile(phone, "6 Sticks", ".question"))
    phone.tap("Yes. Who pays?")
    phone.tap("Bunot")
    phone.see("Cora collects ₱150")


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


def test_a_draft_follows_a_change_of_game(phone, laptop):
    alone(phone, laptop)
    type_hand(phone, "777z 111m 555m 99m 33z +9m")
    phone.see("Add tiles")
    phone.open("#/house").tap("Handbook")
    phone.tap("Hong Kong, chicken", scroll=True)
    phone.see("Now starting from")
    phone.tap("Done")
    expect(verdict(phone)).to_contain_text("Mahjong!")
    expect(phone.page.locator(".tile-group .tile")).to_have_count(14)


def test_the_joker_is_asked_for_shown_and_entered_with_the_win(phone, laptop):
    token = laptop.start(laptop.rules("jokers"))
    phone.sit(token, screen="hand")
    type_hand(phone, "[111m] 456m 234p 678p 4s 1p 99s +6s")
    phone.see("One question first")
    phone.tap("Pick the joker")
    phone.tap(key(phone, "1 Balls"))
    expect(phone.button("Joker as 5 Sticks")).to_be_visible()
    look_over(phone, "hand-joker")
    phone.tap("Who pays?")
    phone.tap("Dado", within="Who won?")
    phone.tap("Bunot")
    phone.tap("Dado collects ₱120")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert laptop.look(token)["last_win"]["wins"][0]["joker"] == "1p"


def test_a_hong_kong_hand_asks_whose_it_is_and_about_its_flowers(each_language, laptop):
    phone, token = each_language, laptop.start("hong-kong-common")
    phone.sit(token, screen="hand")
    phone.photo("Take a photo", photo_of("222555p 55s 33z . 5s", "222m . 1f"))
    phone.see("A flower's number pays. Are these right?")
    look_over(phone, "hand-hong-kong")
    phone.tap("Yes")
    phone.tap("Yes. {next}", next=phone.words("Who pays?"))
    phone.tap("Lola", within="Who won?")
    phone.tap("Cora", within="Who threw it?")
    phone.see_no(re.compile("mano|bunot|ambition", re.IGNORECASE))
    phone.tap("{name} collects {amount}", name="Lola", amount="32")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert laptop.balances(token) == [32, 0, -32, 0]


def test_an_old_win_is_corrected_with_its_own_seats_rules_and_flags(phone, laptop):
    token = laptop.start()
    win = {"kind": "win", "winner": 1, "discarder": 2, "hand": ALL_CHOW}
    line = laptop.post(token, win | {"flags": ["before_the_fifth"]})["last_win"]["line"]
    laptop.post(token, {"kind": "sit", "name": "Elsa", "seat": 3, "replaces": 3})
    dearer = laptop.rules(settings={"money.currency": "₱", "money.stake": "50"})
    laptop.post(token, {"kind": "rules", "rules": dearer})
    phone.sit(token, screen=f"hand?correct={line}")
    expect(verdict(phone)).to_contain_text(re.compile(r"₱30.*Before\sthe\sFifth"))
    phone.tap("Who pays?")
    phone.see_no("Elsa")
    phone.tap("Dado", within="Who threw it?")
    phone.tap("Ben collects ₱120")
    expect(phone.page.locator("dialog")).to_have_count(0)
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
