"""A tied call, and who gets a discard. tests/web/measured_jobs.py counts a tie's taps."""

import re

from playwright.sync_api import expect

from tests.support import NAMES
from tests.web.hands import (
    chosen,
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

BENS, CORAS = "[222m] 456m 234p 678p 45s 99s", "[999p] 1177m 1155p 2277s 6s"


def type_hands(phone, tile="6 Sticks", **hands):
    for name, text in hands.items():
        type_callers_hand(phone, name, text)
    phone.tap("Which tile was thrown?")
    phone.tap(key(phone, tile))


def is_over(phone):
    expect(phone.page.locator(".tie")).to_have_count(0)


def test_a_win_becomes_a_tie_with_its_ticks_and_a_doubted_hand_is_checked(phone, laptop, token):
    phone.sit(token).tap("Mahjong!")
    say_who(phone, "Cora", "Lola")
    phone.tap("Escalera")
    phone.tap("Tie")
    phone.tap("Ben", within="Who called?")
    phone.see("Cora collects ₱120")
    phone.page.reload()
    phone.see("Cora collects ₱120")
    phone.photo(phone.button("Photo", within="Cora"), photo_of("13579m 12469p 124579s"))
    phone.tap(key(phone, "6 Sticks"))
    phone.see("Ben collects ₱80")
    look_over(phone, "tie-doubted")
    phone.tap("Tiles", within="Cora")
    phone.see("do not make five bahay")
    look_over(phone, "tie-hand")
    open_more(phone)
    phone.tap("Enter it without the tiles", scroll=True)
    phone.see("Cora collects ₱120")
    phone.page.wait_for_timeout(600)  # or both taps would count as repeats of the one before
    phone.double_tap("Cora collects ₱120")
    is_over(phone)
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert laptop.balances(token) == [-6000, -3000, 12000, -3000]


def test_who_gets_this_discard_goes_straight_on_to_a_tie_or_a_win(phone, laptop, token):
    phone.sit(token, screen="claim")
    phone.tap("Dado")
    phone.tap("Chow", within="Lola calls")
    phone.tap("Pong", within="Cora calls")
    expect(verdict(phone)).to_contain_text("Cora takes it")
    look_over(phone, "claim")
    phone.tap("Mahjong", within="Lola calls")
    phone.see("Enter the win")
    look_over(phone, "claim-mahjong")
    phone.tap("Mahjong", within="Cora calls")
    expect(chosen(phone)).to_have_text(["Dado", "Lola", "Cora"])
    phone.see("Lola collects ₱80")
    open_more(phone)
    phone.tap("Who gets this discard?")
    phone.tap("Dado")
    phone.tap("Mahjong", within="Ben calls")
    phone.tap("Enter the win")
    phone.see("Ben collects ₱80")


def test_turn_order_asks_only_the_winners_faan(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token, screen="tie")
    say_who_tied(phone, "Ben", "Lola", "Dado")
    expect(verdict(phone)).to_contain_text("Dado wins")
    expect(phone.button("Faan")).to_have_count(1)
    look_over(phone, "tie-hong-kong")
    phone.tap("Dado's faan?")
    phone.tap("4", within="How many faan?")
    phone.tap("Dado collects 32")
    is_over(phone)
    assert laptop.balances(token) == [0, -32, 0, 32]


def test_a_tie_takes_over_the_callers_and_hands_from_the_camera(phone, laptop):
    photos = {1: photo_of("456m 234678p 4599s", "222m"), 2: photo_of("1177m 1155p 22776s", "999p")}
    hands = [{"seat": seat, "reading": reading_of(laptop, each)} for seat, each in photos.items()]
    sighted = {"here": True, "trouble": None, "gardens": [], "hands": hands}
    phone.page.route("**/camera.proposals*", lambda route: route.fulfill(json=sighted))
    phone.sit(laptop.start()).tap("Tied Mahjong")
    say_who_tied(phone, "Lola")
    type_hands(phone)
    expect(verdict(phone)).to_contain_text("Cora wins")


def test_two_players_cannot_tie(phone, laptop):
    phone.sit(laptop.start(players=["Lola", None, "Cora", None]), screen="tie")
    phone.see("A tie takes three players")


def test_no_ruling_comes_before_the_joker_and_the_table_has_the_last_word(phone, laptop):
    rules = laptop.rules(
        "jokers", {"money.currency": "₱", "money.stake": "20", "paying.doubles": True}
    )
    token = laptop.start(rules)
    phone.sit(token, screen="tie")
    say_who_tied(phone, "Lola", "Ben", "Dado")
    phone.see("Ben collects ₱60")  # with no tiles, no joker is asked for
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
    say_who_tied(phone, "Lola", "Ben", "Cora")
    type_hands(phone, Ben="123m 456p 789p 45s 99m", Cora="[111s] 222s 777s 45s 88s 1f")
    phone.see("Ben: Any flowers?")
    phone.see_no("768")
    look_over(phone, "tie-garden")
    phone.tap(re.compile("^No"))
    phone.see("Ben collects 16")
    phone.see_no("768")


def test_a_tie_with_no_true_claim_is_one_entry_of_false_calls(phone, laptop):
    token = laptop.start(players=[*NAMES[:3], None])
    phone.sit(token, screen="tie")
    say_who_tied(phone, "Lola")  # of three players, the other two must be the callers
    type_hands(phone, "1 Characters", Ben=BENS, Cora=CORAS)
    phone.see("Nobody wins")
    look_over(phone, "tie-false")
    phone.tap("Enter it")
    is_over(phone)
    [entry] = laptop.history(token)
    assert entry["event"] == {"kind": "false_win", "player": 1, "others": [2]}
    assert laptop.look(token)["hand"] == 1


def test_an_old_tie_is_corrected_with_its_own_seats_and_flags(phone, laptop):
    token = laptop.start()
    claims = [{"player": 1, "ambitions": ["all_chow"]}, {"player": 2, "hand": CORAS}]
    tie = {"kind": "tie", "discarder": 0, "tile": "6s", "claims": claims}
    line = laptop.post(token, tie | {"flags": ["before_the_fifth"]})["last_win"]["line"]
    laptop.post(token, {"kind": "sit", "name": "Elsa", "seat": 2, "replaces": 2})
    phone.sit(token, screen=f"tie?correct={line}")
    phone.see("Cora collects ₱160")
    phone.see("All Chow")
    phone.see_no("Elsa")
    phone.tap("Dado", within="Who threw it?")
    phone.see(re.compile("Dado₱80"))
    phone.tap("Cora collects ₱160")
    is_over(phone)
    assert laptop.balances(token)[:4] == [-4500, -4500, 15500, -8500]
