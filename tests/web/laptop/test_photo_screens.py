"""Teaching, a photo's marks and the camera's proposals, on the page."""

import pytest
from playwright.sync_api import expect

from tests.support import SAMPLE
from tests.web.hands import answer_photos_with, look_over, photo_of, reading_of, say_who, tile
from tests.web.laptop.server import PESOS
from tests.web.large_photos import blank_png, stored_turned
from tests.web.webkit import webkit

LONG_NAME = "Lola Concepcion's old bone tiles"
NOTE_DECODED_FILES = """() => {
  const decode = createImageBitmap;
  window.decoded = [];
  window.createImageBitmap = async (file, ...options) => {
    const bitmap = await decode(file, ...options);
    if (file.name) decoded.push([file.name, bitmap.width, bitmap.height]);
    return bitmap;
  };
}"""


def test_unsure_tiles_lead_to_a_lesson_whose_order_is_checked(phones, own_laptop, tmp_path):
    phone, two = phones(at=own_laptop), photo_of("5p 3s")
    reading = reading_of(own_laptop, two, purpose="tiles")
    reading["tiles"][0]["doubtful"] = True
    answer_photos_with(phone, reading)
    phone.open("#/learn-tile").photo("Take a photo", two)
    phone.see("Not sure")
    phone.see_no("Teach this set")
    phone.photo("Another tile", two)
    phone.see("These tiles look new to me.")
    look_over(phone, "what-tile-unsure", may_scroll=True)
    phone.tap("Teach this set")
    phone.type("Name of your set", LONG_NAME)

    phone.photo("Take a photo", photo_of("123456789s", "132456789p", "123456789m"))
    phone.see("Is a tile in the wrong place?")
    expect(phone.front.locator("rect.asked")).to_have_count(2)
    look_over(phone, "teach-misplaced")
    phone.photo("Take another", photo_of("111222333s", "456456456p", "778899123m"))
    phone.see("another order, so nothing was learnt")
    phone.tap("Close")
    phone.see_no("They are in the right places")
    whole_set = photo_of("123456789m", "123456789s", "123456789p", "1234765z . .", tile_pixels=60)
    phone.photo("Take a photo", whole_set)
    phone.see("Learnt 34 tiles.")
    phone.see("They lay in another order")
    look_over(phone, "teach-reordered")
    phone.tap("Done")
    expect(phone.page.locator("h1")).to_have_text("What is this tile?")
    phone.page.unroute("**/photos.read*")
    phone.photo("Take a photo", two)
    phone.see("Read with {name}", name=LONG_NAME)

    # The laptop refuses it by its header, and the page has not tried to decode it.
    (tmp_path / "huge.png").write_bytes(blank_png(12_000, 9000))
    phone.page.evaluate(NOTE_DECODED_FILES)
    phone.photo("Choose a photo", tmp_path / "huge.png")
    phone.see("70 megapixels at most")
    phone.photo("Take another", two)
    phone.see("3 Sticks")
    assert phone.page.evaluate("decoded") == [[two.name, 1500, 700]]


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

    with phone.page.expect_request("**/photos.read*"):
        phone.tap("Read it again")
    phone.tap("Go on")
    phone.tap(tile(phone, "Red Dragon", ".question"))
    phone.see("Mahjong!")
    assert known() == [("Our tiles", 27)]
    phone.tap("Done")
    expect(phone.button("Unlearn")).to_be_visible()
    assert known() == [("Our tiles", 28)]
    phone.tap("Unlearn")
    phone.see("Your tile set is as it was.")
    assert known() == [("Our tiles", 27)]

    phone.sit(own_laptop.start(tile_set="Our tiles"), screen="teach").see("Knows 27 tiles")
    look_over(phone, "teach-sets")
    phone.tap("Our tiles")
    expect(phone.button("Our tiles")).not_to_be_checked()
    phone.tap("Change Our tiles")
    phone.tap("Forget this set")
    phone.tap("Forget")
    phone.see("Lay out one of each")
    assert known() == []


def test_a_warning_is_marked_and_whole_rows_are_put_right_in_a_tap_each(phones, laptop, token):
    phone, photo = (
        phones("fil", dark=True),
        photo_of("456m 234678p 45699s", "111m", "", "9m 1p 5s 2s"),
    )
    reading = reading_of(laptop, photo) | {"tile_set": LONG_NAME}
    # The reader takes the discards for the player's, and leaves the pong out.
    for each in reading["tiles"]:
        each["unsure_whose"] = False
        if each["tile"] == "1m":
            each.update(role="ignored", meld=None, group=1)
        elif each["tile"] in ("9m", "1p", "2s") or each["box"][1] < 200:
            each.update(role="hand", meld=None, group=2)
        else:
            each.update(group=0)
    pong = [each["box"] for each in reading["tiles"] if each["tile"] == "1m"]
    texts = {"en": "Tiles beside the hand were left out.", "fil": "May naiwang tiles."}
    reading["warnings"] = [{"id": "left", "text": texts["en"], "texts": texts, "places": pong}]
    answer_photos_with(phone, reading)

    phone.sit(token).photo("Photo", photo)
    phone.see(texts["fil"])
    phone.see("Read with {name}", name=LONG_NAME)
    expect(phone.front.locator("rect.warned")).to_have_count(3)
    look_over(phone, "photo-warning")
    phone.tap("See the photo")
    expect(phone.front.locator("rect.warned")).to_have_count(3)
    look_over(phone, "photo-rows")
    phone.assert_accessible()
    phone.tap("Count")
    phone.tap(
        phone.front.get_by_role("listitem")
        .filter(has=phone.page.get_by_label(phone.words("{number} Characters", number=9)))
        .get_by_role("button")
    )
    phone.tap("Done")
    say_who(phone, "Ben", "Lola")
    phone.see("Mahjong!")
    expect(phone.front.locator("rect.warned")).to_have_count(0)
    expect(phone.front.locator(".hand-view .tile")).to_have_count(17)


def test_a_visayan_photo_asks_about_an_unsure_wind_and_is_paid(phone, laptop):
    photo = photo_of("12345m 234p 22z . 6m", "567z . 1234z")
    reading = reading_of(laptop, photo, game="visayan")
    reading["tiles"] = [each | {"unsure_whose": False} for each in reading["tiles"]]
    south = next(it for it in reading["tiles"] if it["tile"] == "2z" and it["meld"] is None)
    south.update(tile="3z", doubtful=True, runners_up=["2z"])
    answer_photos_with(phone, reading)
    token = laptop.start(laptop.rules("visayan", PESOS | {"markers.enabled": False}))
    phone.sit(token).photo("Photo", photo)
    phone.see("Is the marked tile {tile}?", tile="West")
    look_over(phone, "visayan-doubt")
    phone.tap(tile(phone, "South", ".question"))
    say_who(phone, "Ben", "Lola")
    phone.tap("Yes", within="Was every set concealed?")
    for declared in ("NEWS", "Beauty"):
        phone.see("Add {what}", what=declared)
        phone.tap("It was paid")
    phone.see("Ben collects ₱100")
    look_over(phone, "visayan-photo")
    phone.see("Beauty")
    phone.see("NEWS")
    phone.tap("Ben collects")
    phone.see("You pay Ben")
    assert laptop.balances(token) == [-5000, 10000, -2500, -2500]  # ₱20, and ₱5 if concealed


def test_webkit_decodes_a_large_turned_photo_once_small_and_upright(laptop, tmp_path):
    photo, (width, height) = stored_turned(6, width=4800)
    (tmp_path / "large.jpg").write_bytes(photo)
    with webkit(tmp_path) as phone:
        phone.open(f"http://127.0.0.1:{laptop.port}/#/hand")
        phone.run(f"({NOTE_DECODED_FILES})()")
        phone.shoot(phone.open_camera("Take a photo"), tmp_path / "large.jpg")
        phone.see("All Chow")
        ((_, *size),) = phone.run("return decoded")
        assert size == pytest.approx([width / 2, height / 2], abs=1)


def test_a_proposal_that_is_not_mahjong_is_dismissed_and_hides_no_other(phone, laptop):
    reading = reading_of(laptop, photo_of("111456m 234678p 4599s")) | {"tile_set": "Ours"}
    hands = [{"id": f"hand {seat}", "seat": seat, "reading": reading} for seat in (1, 2)]
    gardens = [{"id": "garden", "seat": 3, "count": 13, "collect": True}]
    dismissed = set()

    def propose(route):
        left = [hand for hand in hands if hand["id"] not in dismissed]
        route.fulfill(json={"here": True, "trouble": None, "gardens": gardens, "hands": left})

    def dismiss(route):
        asked = route.request.post_data_json
        (dismissed.add if asked["dismissed"] else dismissed.remove)(asked["id"])
        route.fulfill(json={})

    phone.page.route("**/camera.proposals*", propose)
    phone.page.route("**/camera.dismiss*", dismiss)
    phone.sit(laptop.start()).see("has 13 flowers")
    look_over(phone, "proposals", may_scroll=True)
    phone.assert_accessible()
    phone.tap("Dismiss", within="More than one hand is laid down.")
    phone.tap("Ben")
    phone.see("Cora laid down a hand.")
    phone.see("has 13 flowers")
    phone.tap("Undo")
    phone.tap("Dismiss", within="More than one hand is laid down.")
    phone.tap("Cora")
    phone.see("Ben laid down a hand.")
    phone.tap("Check it")
    phone.see("Read with {name}", name="Ours")
