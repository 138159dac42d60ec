"""A tied call, and who gets a discard."""

import re

from playwright.sync_api import expect

from tests.support import NAMES
from tests.web.hands import key, look_over, photo_of, reading_of, type_hand

BENS, CORAS = "[222m] 456m 234p 678p 45s 99s", "[999p] 1177m 1155p 2277s 6s"


def set_up(phone, *callers, thrower="Lola", tile="6 Sticks"):
    phone.tap(thrower, within="Who threw it?")
    phone.tap(key(phone, tile))
    for name in callers:
        phone.tap(name, within="Who calls Mahjong?")


def type_hands(phone, **hands):
    phone.tap("Tap in the tiles")
    phone.tap(key(phone, "1 Balls"))
    phone.tap("Done")
    for name, text in hands.items():
        phone.tap(phone.page.locator(".claim-card", has_text=name))
        type_hand(phone, text)
        phone.tap("Done")


def is_over(phone):
    expect(phone.page.locator(".tie")).to_have_count(0)


def test_two_photos_end_on_the_ruling(each_language, laptop):
    phone, token = each_language, laptop.start()
    phone.sit(token, screen="tie")
    set_up(phone, "Ben", "Cora")
    look_over(phone, "tie-set-up")
    phone.assert_accessible()
    phone.photo("{name}'s hand", photo_of("456m 234678p 4599s", "222m"), name="Ben")
    phone.see("Now {name}'s hand", name="Cora")
    look_over(phone, "tie-next")
    phone.photo("{name}'s hand", photo_of("1177m 1155p 22776s", "999p"), name="Cora")
    expect(phone.page.locator(".verdict.won")).to_contain_text("Cora")
    assert phone.taps == 6
    look_over(phone, "tie-question")
    phone.tap("Yes")  # her pong was exposed: it changes the money, not the ruling
    phone.see("{name} collects {amount}", name="Cora", amount="₱140")
    look_over(phone, "tie-ruling")
    phone.assert_accessible()
    phone.tap("{name} collects {amount}", name="Cora", amount="₱140")
    is_over(phone)
    assert laptop.balances(token) == [-7500, -4000, 13500, -4000]  # with the antes


def test_a_tie_takes_over_from_who_gets_this_discard(each_language, laptop):
    phone = each_language.sit(laptop.start(), screen="claim")
    phone.tap("Dado")
    phone.tap("Chow", within="{name} calls", name="Lola")
    phone.tap("Pong", within="{name} calls", name="Cora")
    expect(phone.page.locator(".verdict h2")).to_contain_text("Cora")
    look_over(phone, "claim")
    for name in ("Lola", "Cora"):
        phone.tap("Mahjong", within="{name} calls", name=name)
    expect(phone.button("Tied Mahjong")).to_be_visible()
    look_over(phone, "claim-tied")
    phone.tap("Tied Mahjong")
    phone.tap(key(phone, "6 Sticks"))
    pressed = phone.page.locator(".button[aria-pressed=true]")
    expect(pressed).to_have_text(["Dado", "Lola", "Cora"])


def test_a_tie_takes_over_the_callers_and_hands_from_the_camera(phone, laptop):
    photos = {1: photo_of("456m 234678p 4599s", "222m"), 2: photo_of("1177m 1155p 22776s", "999p")}
    hands = [{"seat": seat, "reading": reading_of(laptop, each)} for seat, each in photos.items()]
    sighted = {"here": True, "trouble": None, "gardens": [], "hands": hands}
    phone.page.route("**/camera.proposals*", lambda route: route.fulfill(json=sighted))
    phone.sit(laptop.start()).tap("Tied Mahjong")
    set_up(phone)
    phone.tap("Next")
    expect(phone.page.locator(".verdict.won")).to_contain_text("Cora wins")


def test_two_players_cannot_tie(phone, laptop):
    phone.sit(laptop.start(players=["Lola", None, "Cora", None]), screen="tie")
    phone.see("A tie takes three players")


def test_no_ruling_comes_before_the_joker_and_the_table_has_the_last_word(phone, laptop):
    rules = laptop.rules(
        "jokers", {"money.currency": "₱", "money.stake": "20", "paying.doubles": True}
    )
    token = laptop.start(rules)
    phone.sit(token, screen="tie")
    set_up(phone, "Ben", "Dado")
    type_hands(phone, Ben="[222m] 456m 234p 678p 4s 1p 99s", Dado="[333m] 789m 567p 45s 123s 88s")
    phone.see("One question first")
    phone.see_no("wins")
    look_over(phone, "tie-joker")
    phone.tap("Pick the joker")
    phone.tap(key(phone, "9 Balls"))
    phone.see("Dado collects ₱60")
    laptop.post(token, {"kind": "joker", "tile": "1p"}, {"kind": "doubles"})
    phone.tap("Ben collects ₱120")
    is_over(phone)
    assert laptop.balances(token) == [-4000, 12000, -4000, -4000]


def test_a_hong_kong_claim_is_asked_about_its_garden_before_it_is_fined(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token, screen="tie")
    set_up(phone, "Ben", "Cora")
    type_hands(phone, Ben="123m 456p 789p 45s 99m", Cora="[111s] 222s 777s 45s 88s 1f")
    phone.see("Ben's hand")
    phone.see_no("768")
    look_over(phone, "tie-garden")
    phone.tap(re.compile("^No"))
    phone.see("Ben collects 16")
    phone.see_no("768")


def test_a_tie_with_no_true_claim_enters_each_false_call(phone, laptop):
    token = laptop.start(players=[*NAMES[:3], None])
    phone.sit(token, screen="tie")
    set_up(phone, tile="1 Characters")  # of three players, the other two must be the callers
    type_hands(phone, Ben=BENS, Cora=CORAS)
    phone.see("Enter the false calls, and play on.")
    look_over(phone, "tie-false")
    phone.tap("Enter it")
    is_over(phone)
    table = laptop.look(token)
    assert [entry["event"]["kind"] for entry in table["recent"][:2]] == ["false_win"] * 2
    assert table["hand"] == 1


def test_an_old_tie_is_corrected_with_its_own_seats_and_flags(phone, laptop):
    token = laptop.start()
    claims = [{"player": 1, "hand": BENS}, {"player": 2, "hand": CORAS}]
    tie = {"kind": "tie", "discarder": 0, "tile": "6s", "claims": claims}
    line = laptop.post(token, tie | {"flags": ["before_the_fifth"]})["last_win"]["line"]
    laptop.post(token, {"kind": "sit", "name": "Elsa", "seat": 2, "replaces": 2})
    phone.sit(token, screen=f"tie?correct={line}")
    phone.see("Cora collects ₱160")
    phone.tap("More")
    phone.tap("Change the thrower")
    phone.see_no("Elsa")
    phone.tap("Dado", within="Who threw it?")
    phone.tap("Next")
    phone.see(re.compile("Dado₱80"))
    phone.tap("Cora collects ₱160")
    is_over(phone)
    assert laptop.balances(token)[:4] == [-4500, -4500, 15500, -8500]
