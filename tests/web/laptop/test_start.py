"""Starting a table, and the same group's next night."""

import re

import pytest
from playwright.sync_api import expect

from tests.support import NAMES

NEW_TABLE = "Keep score"


def token_of(phone):
    return re.search(r"#/t/(\w+)", phone.page.url)[1]


def name_players(phone, names=NAMES):
    for number, name in enumerate(names, 1):
        phone.type("Player {number}", name, number=number)


def look_over(phone, name):
    phone.assert_fits()
    phone.assert_easy_to_tap()
    phone.shot(name)


def is_on(phone, switch, on=True):
    expect(phone.button(switch)).to_have_attribute("aria-checked", str(on).lower())


@pytest.mark.parametrize("language", ["en", "fil", "zh-Hant"])
def test_a_first_table_in_pesos_with_jokers_and_the_jai_alai_takes_six_taps(
    phones, laptop, language
):
    phone = phones(language, dark=language == "fil", timezone_id="Asia/Manila")
    phone.open("/").tap(NEW_TABLE)
    name_players(phone)
    look_over(phone, "start-who")
    phone.tap("Next")
    jokers = phone.front.get_by_role("switch").nth(3)
    phone.tap(jokers)
    expect(jokers).to_have_attribute("aria-checked", "true")
    look_over(phone, "start-how")
    phone.assert_accessible()
    phone.tap("Next")
    expect(phone.button("20-40")).to_have_attribute("aria-pressed", "true")
    look_over(phone, "start-stakes")
    phone.tap("Start playing")
    phone.tap("Lola")
    assert phone.taps == 6
    table = laptop.look(token_of(phone))
    assert [player["name"] for player in table["players"]] == NAMES
    assert (table["currency"], table["prices"]["declared"]["kong"]) == ("₱", 500)
    rules = laptop.call("house.describe", laptop.call("tables.rules", {"token": token_of(phone)}))
    assert (rules["uses_jokers"], rules["uses_markers"]) == (True, True)
    phone.page.go_back()
    phone.see("Back to your table")


def choose_rulebook(phone, name):
    phone.tap("Start from a rulebook or saved rules")
    phone.tap(name, scroll=True)
    expect(phone.button("Start from a rulebook or saved rules")).to_contain_text(name)


def test_another_game_or_rulebook_keeps_the_currency_and_loses_no_changes(phone, laptop):
    phone.keep(rules=laptop.rules())
    phone.open("#/start").tap("Next")
    phone.tap("Jokers")
    phone.see("Full Filipino, changed")
    phone.tap("Hong Kong")
    is_on(phone, "No chicken hands")
    look_over(phone, "start-hong-kong")
    phone.tap("Filipino")
    is_on(phone, "Jokers")
    choose_rulebook(phone, "Simple Filipino")
    is_on(phone, "Jokers", False)
    choose_rulebook(phone, "Full Filipino, changed")
    is_on(phone, "Jokers")
    phone.tap("Next")
    phone.see(
        "Filipino · Ambitions pay · Flower money · Jai alai · Jokers · The thrower pays double"
    )
    expect(phone.button("₱")).to_have_attribute("aria-pressed", "true")


def test_names_are_needed_only_for_money_and_hong_kong_needs_four(phone, laptop):
    phone.open("#/start").tap("2")
    phone.tap("Next")
    phone.tap("Hong Kong")
    phone.see("This game needs 4 players.")
    phone.assert_fits()
    expect(phone.button("Next")).to_be_disabled()
    phone.tap("Filipino")
    phone.tap("Next")
    phone.tap("Money needs names")
    phone.tap("Next")
    choose_rulebook(phone, "Filipino for fun")
    phone.see_no(re.compile("pay|price|money"))
    phone.tap("Next")
    phone.see("Just for fun")
    phone.see_no("What stakes?")
    phone.tap("Start playing")
    phone.see("Who are you?")
    assert laptop.look(token_of(phone))["seats"] == [0, None, 1, None]


def test_hong_kong_in_money_starts_at_a_whole_unit(phone):
    phone.open("#/start").tap("Next")
    choose_rulebook(phone, "Hong Kong, 8 faan")
    phone.see("a discard that only completes a chow cannot win")
    choose_rulebook(phone, "Hong Kong, 13 faan")
    phone.tap("Next")
    phone.tap("HK$")
    phone.see("HK$16")  # the least win is 3 faan, or 8 units, and the discarder pays double
    look_over(phone, "start-hong-kong-stakes")


def test_a_blank_fourth_player_is_pointed_out(phone):
    name_players(phone.open("#/start"), NAMES[:3])
    phone.tap("Next")
    phone.see("Player 4 has no name")
    phone.tap("We are 3 players")
    phone.tap("Next")
    phone.see("Start playing")


def test_a_repeated_name_is_caught_where_it_is_typed(phone):
    name_players(phone.open("#/start"), ["Lola", "Ben", "Cora", " ben"])
    phone.see("Two players are called ben.")
    expect(phone.button("Next")).to_be_disabled()


def end_the_night(phone, pot):
    phone.tap("More")
    phone.tap("Settle up")
    phone.tap("End the night")
    phone.tap(pot)
    phone.see("Play again")


def test_two_nights_of_one_group_make_a_season_that_is_right_to_the_cent(each_language, laptop):
    phone = each_language
    # Nights of the same people are one season, so this group's fourth plays in no other test.
    dado = f"Dado {phone.language}"
    first = laptop.start(players=[*NAMES[:3], dado])  # everyone antes 5
    phone.sit(first, "Lola").enter_win("Ben", "Lola", "All Chow")  # 50, 25 and 25
    phone.enter_kong("Cora")  # 5 from each
    end_the_night(phone, "Ben")  # who holds the pot

    phone.open("/").see(f"Lola, Ben, Cora, {dado} · ₱20")
    phone.assert_fits(may_scroll=True)
    phone.tap("Play again")
    phone.see("Unpaid, and carried into tonight")
    phone.assert_fits()
    phone.tap("Start the night")
    phone.see("hand {hand}", hand=1)
    assert phone.taps == 2
    second = token_of(phone)
    table = laptop.look(second)
    assert second != first
    assert (table["pot"], table["players"][1]["markers"]) == (2000, 1)
    expect(phone.page.locator(".seat.mine")).to_contain_text("Lola")

    phone.enter_win("Dado", "Bunot")  # 40 from each
    phone.see("You pay {name} {amount}", name=dado, amount="₱40")
    laptop.post(second, {"kind": "pay", "payer": 1, "receiver": 0, "cents": 1234})
    end_the_night(phone, "The antes go back")
    owed = [each["owed"] for each in laptop.call("tables.settling", {"token": second})["players"]]
    assert owed == [-8266, 4266, -5000, 9000]  # both nights' tabs

    phone.tap("Season")
    results = phone.page.locator(".results")
    expect(results.locator(".title")).to_have_text([dado, "Ben", "Cora", "Lola"])
    expect(results.locator(".amount")).to_have_text(["+₱90", "+₱42.66", "−₱50", "−₱82.66"])
    phone.see("{count} nights", count=2)
    expect(phone.page.locator(".chart polyline")).to_have_count(4)


def test_the_other_phones_follow_the_group_to_its_new_night(phone, laptop, token):
    laptop.post(token, {"kind": "end"})
    phone.sit(token, "Cora")
    following = laptop.call("groups.again", {"token": token, "id": f"after {token}"})["token"]
    phone.tap("Join the new night")
    phone.see("Mahjong!")
    assert token_of(phone) == following
    expect(phone.page.locator(".seat.mine")).to_contain_text("Cora")


def test_a_double_tap_does_what_one_tap_does_from_home_to_the_first_hand(phone, laptop):
    phone.open("/").double_tap("Settings")
    phone.double_tap("House rules")
    phone.see("Change a rule")
    phone.double_tap("Back")
    phone.double_tap("Learn")
    phone.see("What would you throw?")
    phone.double_tap("Back")
    phone.double_tap("Dice")
    phone.see("Roll for me")
    phone.double_tap("Back")
    phone.double_tap("Back")
    phone.double_tap(NEW_TABLE)
    name_players(phone)
    phone.double_tap("Next")
    phone.double_tap("Jokers")
    is_on(phone, "Jokers")
    phone.double_tap("Next")
    phone.double_tap("Start playing")
    phone.see("Who are you?")
    assert laptop.look(token_of(phone))["revision"] == 1
