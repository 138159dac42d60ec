"""The host's page, a club's cards, the overhead camera and the display."""

import re

from playwright.sync_api import expect

from companion.training.synthetic import video_clips
from tests.camera.stream import Stream
from tests.support import NAMES, names_in
from tests.web.laptop.server import Laptop, won


def test_a_club_evening(phones, own_laptop):
    host = phones(at=own_laptop, size=(1280, 720)).open(f"/host/{own_laptop.host_key}")
    assert own_laptop.host_key not in host.page.url
    host.tap("Default rules")
    host.tap("Filipino for fun")
    expect(host.button("Default rules")).to_contain_text("Filipino for fun")
    host.tap("Table cards")
    expect(host.page.locator(".table-cards img")).to_have_count(6)
    host.assert_accessible()
    host.shot("cards")

    card = "/c/" + own_laptop.call("laptop.cards")["cards"][2]["link"].rpartition("/")[2]
    guest = phones(at=own_laptop).open(card)
    guest.see("Table 3")
    guest.tap("Next")
    expect(guest.button("Start from a rulebook")).to_contain_text("Filipino for fun")
    guest.tap("Next")
    guest.tap("Start playing")
    guest.see("Who are you?")
    table = guest.page.url
    guest.open(card).see("Who are you?")
    assert guest.page.url == table

    host.tap("Back")
    host.tap("Table 3")
    host.tap("Put it away")
    host.see("Put away (1)")
    host.tap("Undo")
    host.see("Playing hand 1")

    guest.keep(start={"players": ["A", "B", "C", "D"], "settle": "tab"})
    guest.page.goto("about:blank")
    guest.open("#/start").tap("Next")
    guest.tap("Start from a rulebook")
    guest.tap("Full Filipino")
    expect(guest.button("Start from a rulebook")).to_contain_text("Full Filipino")
    guest.tap("Next")
    guest.tap("Start playing")
    guest.see("Play for money?")
    guest.tap("No, go back")
    assert len(own_laptop.call("club.tables")["tables"]) == 1


def test_the_evening_of_six_tables_fits_a_tv_and_follows_a_person(phones, own_laptop):
    first = ["Lola Concepcion", "Bartolome", "Ma. Cristina", "Diosdado Jr."]
    companies = [first, *([f"{name} {letter}." for name in NAMES] for letter in "ABCDE")]
    tokens = [
        own_laptop.start("club", players, name=f"Table {number}")
        for number, players in enumerate(companies, 1)
    ]
    own_laptop.post(tokens[0], won(1, 0))
    own_laptop.post(tokens[2], won(3, 0))
    own_laptop.post(tokens[1], {"kind": "sit", "name": "Bartolome", "seat": 0, "replaces": 0})
    own_laptop.post(tokens[1], won(4, 1))

    host = phones(at=own_laptop, size=(1280, 720)).open(f"/host/{own_laptop.host_key}")
    host.see("Bartolome: 2 wins")
    expect(host.button("Table 6")).to_contain_text("Lola E., Ben E., Cora E., Dado E.")
    host.shot("host-evening")
    host.tap("Everybody, for a TV")
    expect(host.page.get_by_role("listitem").first).to_have_text("Bartolome2 wins")
    expect(host.page.get_by_role("region", name="Table 2")).to_contain_text("Bartolome")
    expect(host.page.get_by_role("region", name="Table 1")).not_to_contain_text("Bartolome")
    host.shot("evening")
    host.assert_fits()
    host.assert_accessible()
    host.page.set_viewport_size({"width": 360, "height": 640})
    host.shot("evening-phone")
    host.assert_fits(may_scroll=True)


def test_the_second_phone_to_start_a_cards_table_joins_the_first(phone, laptop):
    card = laptop.call("laptop.cards")["cards"][0]["link"].rpartition("/")[2]
    phone.keep(rules="club")
    phone.open(f"/c/{card}").tap("Next")
    phone.see("How do you play?")
    phone.tap("Next")
    token = laptop.start(card=card)
    phone.tap("Start playing")
    phone.see("Who are you?")
    assert phone.page.url.endswith(token)


def test_the_host_brings_back_forgotten_rules(phone, laptop):
    laptop.call("house.save", {"rules": "classic", "name": "Tita's", "replace": False})
    laptop.call("house.forget", {"name": "Tita's"})
    phone.open(f"/host/{laptop.host_key}").tap("Deleted rules and tile sets", scroll=True)
    phone.tap(phone.page.locator(".row", has_text="Tita's").get_by_role("button"))
    phone.see("Tita's is back.")
    assert "Tita's" in [saved["name"] for saved in laptop.call("house.listed")["saved"]]


def test_the_hosts_page_is_refused_without_the_key(phone):
    phone.open("#/host").see("Only the host can do this.")


def test_the_display_keeps_joker_marks(phones, laptop):
    token = laptop.start("jokers")
    hand = "[111m] 456m 234p 67p 1s 45s 99s +6s"
    laptop.post(token, {"kind": "joker", "tile": "1s"}, won(1, 0, hand=hand))
    display = phones(size=(1280, 720)).open(f"/t/{token}#/display")
    expect(display.page.locator(".result .tile.joker")).to_have_count(1)
    display.assert_fits()


def test_the_display_shows_three_tied_winners_and_follows_play_again(phones, laptop):
    names = ["Lola Concepcion", "Bartolome", "Ma. Cristina", "Diosdado Jr."]
    settings = {"play.tie": "all_win", "money.enabled": True}
    token = laptop.start(laptop.rules("hong-kong-chicken", settings), names)
    hands = ["123m 456m 789m 11z 45s", "123p 456p 789p 22z 78s", "234m 567m 234p 33z 45s"]
    claims = [{"player": person, "hand": hand} for person, hand in enumerate(hands, 1)]
    laptop.post(token, {"kind": "tie", "discarder": 0, "tile": "6s", "claims": claims})
    display = phones(size=(1280, 720)).open(f"/t/{token}#/display")
    expect(display.page.locator(".result h2")).to_have_count(3)
    display.shot("display-tied")
    display.assert_fits()
    card = display.page.locator(".result").bounding_box()
    assert card["y"] >= 0 and card["y"] + card["height"] <= 720

    following = laptop.call("groups.again", {"token": token, "id": "next"})["token"]
    laptop.post(following, won(0, 2, faan=3))
    display.see("Lola Concepcion won hand 1")
    assert display.page.url.endswith(f"{following}/display")


def test_the_camera_proposes_and_the_display_stays_after_a_confirmation(phones, tmp_path):
    with Stream() as stream:
        stream.show(
            video_clips.four_seats({0: [names_in("456m 234678p 4599s . 6s"), names_in("123m")]})
        )
        with Laptop(tmp_path, "--camera", stream.url) as laptop:
            token = laptop.start()
            host = phones(at=laptop, size=(1280, 720))
            host.keep(host=laptop.host_key)
            host.open(f"/t/{token}#/camera")
            picture = host.page.get_by_alt_text("What the camera sees")
            expect(picture).to_have_js_property("complete", True)
            size = picture.bounding_box()
            for x, y in ((0.74, 0.7), (0.01, 0.99)):
                picture.click(position={"x": x * size["width"], "y": y * size["height"]})
            host.assert_accessible()
            host.shot("camera")
            host.tap("Use it at this table")
            expect(host.page.get_by_alt_text("The marked areas")).to_be_visible()
            host.see("Lola laid down a hand.")
            host.shot("display-camera")
            host.tap("Check it")
            host.tap("Ben", within="Who threw it?")
            assert laptop.look(token)["revision"] == 1
            host.tap(re.compile("^Lola collects"))
            host.see("Lola won hand 1")
