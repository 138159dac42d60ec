"""The common jobs at a table: how many taps each takes, with nothing to scroll."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import ALL_CHOW
from tests.web import table_jobs
from tests.web.hands import open_more
from tests.web.laptop.server import PESOS, kong, won

LOLA, BEN, CORA, DADO = range(4)
LANGUAGES = ["en", "fil", "zh-Hant"]


def test_another_players_plain_win_takes_four_taps(each_language, laptop, token):
    phone = each_language.sit(token, "Lola")
    phone.assert_fits()
    phone.tap("Mahjong!")
    phone.tap("Ben", within="Who won?")
    phone.tap("Lola", within="Who threw it?")
    phone.see("{name} collects {amount}", name="Ben", amount="₱80")
    phone.assert_fits()
    phone.tap("{name} collects {amount}", name="Ben", amount="₱80")
    phone.see("You pay {name} {amount}", name="Ben", amount="₱40")
    phone.assert_fits()
    assert phone.taps == 4
    assert laptop.balances(token) == [-4000, 8000, -2000, -2000]


def test_your_own_win_takes_three_taps(each_language, laptop, token):
    phone = each_language.sit(token, "Cora")
    phone.tap("Mahjong!")
    phone.tap("Bunot")
    phone.tap("{name} collects {amount}", name="Cora", amount="₱120")
    phone.see("You collect {amount}", amount="₱120")
    assert phone.taps == 3
    assert laptop.balances(token) == [-4000, -4000, 12000, -4000]


def test_a_hong_kong_win_takes_five_taps(each_language, laptop):
    token = laptop.start("hong-kong-common")
    phone = each_language.sit(token, "Lola")
    phone.see_no(re.compile("mano|bunot|ambition", re.IGNORECASE))
    phone.tap("Mahjong!")
    phone.tap("Ben", within="Who won?")
    phone.tap("Lola", within="Who threw it?")
    phone.tap("4", within="How many faan?")
    phone.see("{name} collects {amount}", name="Ben", amount="32 chip")
    phone.assert_fits()
    phone.see_no(re.compile("mano|bunot|ambition", re.IGNORECASE))
    phone.tap(phone.main_button)
    phone.see("You pay {name} {amount}", name="Ben", amount="32 chip")
    assert phone.taps == 5
    assert laptop.balances(token) == [-32, 32, 0, 0]
    laptop.post(token, won(CORA, DADO, faan=3))
    phone.see("You pay nothing")


def test_hong_kong_patterns_that_cannot_go_together_and_a_liable_player(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token, "Lola").tap("Mahjong!")
    phone.tap("Ben", within="Who threw it?")
    phone.tap("Tick the patterns…")
    phone.tap("Great Dragons", scroll=True)
    expect(phone.button("All Chows")).to_be_disabled()
    expect(phone.button("Great Dragons")).to_contain_text("大三元")
    expect(phone.button("Done")).to_contain_text("8 faan")
    phone.tap("Done")
    open_more(phone)
    phone.tap("Cora", within="Does one player pay for all?")
    phone.tap("Close")
    phone.tap("Lola collects")
    phone.see("You collect")
    lola, ben, cora, dado = laptop.balances(token)
    assert (ben, dado) == (0, 0)
    assert lola == -cora > 0


@pytest.mark.parametrize("language", LANGUAGES)
def test_instant_money_takes_two_taps_and_its_undo_one(phones, laptop, token, language):
    phone = phones(language).sit(token, "Lola")
    table_jobs.instant_money_takes_two_taps_and_its_undo_one(phone, lambda: laptop.balances(token))


def test_visayan_beauty_and_news_take_two_taps(phone, laptop):
    token = laptop.start(laptop.rules("visayan", PESOS | {"markers.enabled": False}))
    phone.sit(token, "Lola")
    for what, pesos in (("Beauty", 5), ("NEWS", 10)):
        phone.tap("Ben")
        expect(phone.button(what)).to_contain_text(f"₱{pesos}")
        phone.shot("player-visayan")
        phone.assert_fits()
        phone.tap(what)
        phone.see("You pay {name} {amount}", name="Ben", amount=f"₱{pesos}")
        phone.see(f"Ben: {what}")
    assert phone.taps == 4
    assert laptop.balances(token) == [-1500, 4500, -1500, -1500]


def test_each_phone_says_what_its_player_owes_in_its_largest_words(each_language, laptop):
    token = laptop.start()
    phone = each_language.sit(token, "Lola")
    laptop.post(token, won(BEN, LOLA, hand=ALL_CHOW))
    phone.see("You pay {name} {amount}", name="Ben", amount="₱50")
    phone.see("All Chow")
    phone.see("you threw it")
    expect(phone.page.locator(".result .tile")).to_have_count(17)
    phone.assert_fits()
    size = "element => parseFloat(getComputedStyle(element).fontSize)"
    headline = phone.page.locator(".result h2 .fit").evaluate(size)
    others = phone.page.locator("main .fit:not(.result *)").evaluate_all(f"all => all.map({size})")
    assert headline >= max(others)


@pytest.mark.parametrize("language", LANGUAGES)
def test_more_has_eight_items_at_most(phones, laptop, language):
    phone = phones(language)
    for rules in ("handbook", "classic", "hong-kong"):
        table_jobs.more_has_eight_items_at_most(phone.sit(laptop.start(rules)))


def test_a_double_tap_does_what_one_tap_does(phone, laptop, token):
    table_jobs.a_double_tap_does_what_one_tap_does(phone.sit(token), lambda: laptop.balances(token))


def test_a_double_click_undoes_one_entry_and_a_restore_has_its_own_undo(phone, laptop, token):
    laptop.post(token, kong(BEN))
    laptop.post(token, kong(CORA))
    phone.sit(token).button("Undo").dblclick(delay=60)
    phone.see("Restore")
    assert laptop.balances(token) == [-500, 1500, -500, -500]
    assert len(laptop.history(token)) == 3
    for button, says, cents in (("Restore", "Restored", 1000), ("Undo", "Undone", -500)):
        phone.tap(button)
        phone.see(says)
        assert laptop.balances(token)[CORA] == cents


def test_the_button_shows_the_new_amount_when_the_table_changes(phone, laptop):
    token = laptop.start(laptop.rules("classic"))
    phone.sit(token).tap("Mahjong!")
    phone.tap("Ben", within="Who threw it?")
    phone.see("Lola collects ₱60")
    laptop.post(token, {"kind": "doubles"})
    phone.tap("Lola collects ₱120")
    phone.see("You collect ₱120")


def test_an_open_sheet_pays_its_person_after_a_swap(phone, laptop, token):
    phone.sit(token, "Cora").tap("Lola")
    laptop.post(token, {"kind": "swap", "player": LOLA, "other": BEN})
    phone.tap("Kong")
    phone.see("You pay Lola ₱5")
    assert laptop.balances(token) == [1500, -500, -500, -500]


def test_a_cash_table_names_every_coin_and_history_keeps_them(phone, laptop):
    token = laptop.start(settle="cash")
    phone.sit(token, "Lola").see("You pay ₱5")
    phone.enter_kong("Lola")
    phone.see("Ben pays Lola ₱5")
    phone.tap("Undo")
    phone.see("You pay ₱15")
    phone.see("Lola pays Dado ₱5")
    phone.assert_fits()
    phone.tap("History")
    for coins in ("Cora pays the pot ₱5", "Ben pays Lola ₱5", "Lola pays Ben ₱5"):
        phone.see(coins)


def test_markers_by_hand_a_side_payment_and_sitting_out(phone, laptop):
    token = laptop.start()
    phone.sit(token)
    for name, action in (("Ben", "Give a marker"), ("Dado", "Sit this hand out")):
        phone.tap(name)
        phone.tap("Something else…")
        phone.assert_fits()
        phone.tap(action)
    phone.see("sitting out")
    phone.tap("Lola")
    phone.tap("Something else…")
    phone.tap("A side payment")
    phone.tap("Cora", within="Who gets it?")
    phone.type("How much?", "1 50")
    expect(phone.front.get_by_role("alert")).to_be_visible()
    phone.type("How much?", "12.50")
    phone.tap("Cora collects ₱12.50")
    phone.see("You pay Cora ₱12.50")
    phone.tap("Mahjong!")
    expect(phone.button("Dado")).to_have_count(0)
    assert [player["markers"] for player in laptop.look(token)["players"]] == [0, 1, 0, 0]


def test_seats_swap_a_newcomer_a_rename_and_leaving(phone, laptop, token):
    phone.sit(token, "Lola", "seats").tap("Lola")
    phone.tap("Cora", within="Swap seats with")
    phone.tap("Ben")
    phone.tap("Someone new sits here")
    phone.type("Name", "Elna")
    phone.tap("Done")
    phone.tap("Lola")
    phone.tap("Rename")
    phone.type("Name", "Lola Iska")
    phone.tap("Done")
    phone.tap("Dado")
    phone.tap("Leave the table")
    phone.see("Dado has nothing to pay or collect.")
    phone.tap("Done")
    phone.see("Empty seat")
    table = laptop.look(token)
    assert table["seats"] == [CORA, 4, LOLA, None]
    assert table["players"][LOLA]["name"] == "Lola Iska"
    phone.tap("Done")
    expect(phone.page.locator(".seat.mine")).to_contain_text("Lola Iska")


def test_corrected_dice_take_the_doubles_off_and_the_mano_is_named(phone, laptop):
    token = laptop.start(laptop.rules("classic", PESOS))
    phone.sit(token)
    for second, doubles in (("3", True), ("4", False)):
        phone.tap("More")
        phone.tap("Dice")
        phone.tap("Ben")
        expect(phone.page.locator(".headline")).to_contain_text(re.compile("Ben.*mano"))
        phone.tap("Break the wall")
        phone.tap("3", within="First die")
        phone.tap(second, within="Second die")
        expect(phone.page.locator(".wall")).to_be_visible()
        phone.assert_fits()
        phone.tap("Tell the table")
        phone.see("Mahjong!")
        facts = laptop.look(token)["facts"]
        assert (facts["dealer"], facts["doubles"]) == (BEN, doubles)


def test_the_joker_and_the_round_wind_are_set_from_the_table(phones, laptop):
    jokers, hong_kong = laptop.start("jokers"), laptop.start("hong-kong")
    phone = phones().sit(jokers)
    phone.tap("Joker")
    phone.tap("5 Balls")
    expect(phone.page.locator(".corner .tile")).to_be_visible()
    assert laptop.look(jokers)["facts"]["joker"] == "5p"
    phone.sit(hong_kong).tap("More")
    phone.tap("Round wind")
    phone.tap("West")
    expect(phone.page.locator(".pot")).to_contain_text("West")


def test_two_players_under_the_familys_own_words(phone, laptop):
    words = {"names.kong": "Kang", "names.no_flowers": "Sin Flores", "names.all_pong": "Todo Pung"}
    rules = laptop.rules(settings=PESOS | words | {"markers.enabled": False})
    token = laptop.start(rules, ["Lola", None, "Ben", None])
    for word, cents in (("Kang", 5), ("Sin Flores", 10)):
        phone.sit(token).tap("Ben")
        phone.assert_fits()
        phone.tap(word)
        phone.see(f"You pay Ben ₱{cents}")
        phone.see(word)
    phone.enter_win("Lola", "Bunot", "Todo Pung")
    phone.see("You collect ₱50")
    phone.see("Todo Pung")
    assert laptop.balances(token) == [3500, -3500]


def test_a_win_that_takes_the_jai_alai_says_so_before_it_is_entered(phone, laptop):
    token = laptop.start()
    laptop.post(token, {"kind": "marker", "player": LOLA, "change": 4})
    phone.sit(token).tap("Mahjong!")
    phone.tap("Ben", within="Who threw it?")
    phone.see(re.compile("jai alai", re.IGNORECASE))
    phone.assert_fits()


def test_a_table_without_money_shows_none(phone, laptop):
    token = laptop.start("club", players=["", "", "", None])
    laptop.post(token, won(1, 0, hand=ALL_CHOW))
    money_words = re.compile(r"[$₱]|collect|\bpa(y|id)|money|stake|liable|settle", re.IGNORECASE)
    phone.open(f"/t/{token}").see("Who are you?")
    phone.see_no(money_words)
    phone.tap("This phone is for everybody")
    for sheet in ("More", "Player 2"):
        phone.tap(sheet)
        phone.see_no(money_words)
        phone.tap("Close")
    for screen in ("", "win", "history", "seats", "settle", "season", "display"):
        phone.sit(token, "", screen).see("2")
        phone.see_no(money_words)
