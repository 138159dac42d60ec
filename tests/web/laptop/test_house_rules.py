"""The house-rules editor and the rule sheet."""

import re

from playwright.sync_api import expect

from tests.support import ALL_CHOW
from tests.web.hands import look_over, open_more, type_hand


def editor(phone, rules):
    phone.keep(rules=rules)
    phone.open("#/house").see("Change a rule")
    return phone


def set_to(phone, section, setting, text):
    phone.tap(section, scroll=True)
    phone.tap(setting, scroll=True)
    phone.front.get_by_role("textbox").fill(text)
    phone.tap("Set")


def start_from(phone, name):
    phone.tap(phone.page.locator(".house .card .row"))
    phone.tap(name, scroll=True)


def test_a_change_shows_beside_the_preset_and_travels_as_a_file(phones, laptop):
    phone = editor(phones(), laptop.rules())
    set_to(phone, "Ambitions", "All Chow", "1 50")
    expect(phone.front.get_by_role("alert")).to_be_visible()
    look_over(phone, "house-setting")
    phone.type("Amount (0 switches it off)", "7,50")
    phone.tap("Set")
    phone.see(re.compile(r"All Chow\s*Five chows.In Full Filipino: ₱5₱7.50"))
    look_over(phone, "house-section", may_scroll=True)
    phone.assert_accessible()
    phone.tap("Close")
    phone.see(re.compile("Differs from Full Filipino:.*All Chow"))
    look_over(phone, "house", may_scroll=True)
    phone.tap("More")
    with phone.page.expect_download() as download:
        phone.tap("Export a file")

    other = editor(phones(), "handbook")
    other.tap("More")
    other.photo("Open a file", download.value.path())
    other.see("Differs from")
    other.open("#/hand")
    type_hand(other, ALL_CHOW)
    other.see("Mahjong!₱27.50")


def test_a_preset_keeps_the_currency_and_can_be_undone(phone, laptop):
    editor(phone, laptop.rules())
    start_from(phone, "Filipino with jokers")
    phone.tap("Money")
    phone.see(re.compile(r"A plain win.*?₱"))
    phone.see_no(re.compile(r"\$\d"))
    phone.tap("Undo")
    phone.see(re.compile(r"A plain win.*?₱20"))


def test_saving_under_a_name_in_use_asks_first(phone, laptop):
    def saved():
        listed = laptop.call("house.listed")["saved"]
        rules = next(each["rules"] for each in listed if each["name"] == "Tita's")
        return laptop.call("house.describe", {"rules": rules})["uses_jokers"]

    laptop.call("house.save", {"rules": "jokers", "name": "Tita's", "replace": True})
    editor(phone, laptop.rules())
    phone.tap("More")
    phone.tap("Save these rules")
    phone.type("Name", "Tita's")
    phone.tap("Save")
    phone.see("That name is in use")
    look_over(phone, "house-save")
    phone.tap("Pick another name")
    assert saved() is True
    phone.tap("Save")
    phone.tap("Replace them")
    phone.see("Saved as Tita's.")
    assert saved() is False


def test_a_tables_words_and_bonuses_count_once_they_are_confirmed(phone, laptop):
    token = laptop.start()
    phone.sit(token, screen="house")
    set_to(phone, re.compile("words", re.IGNORECASE), "All Chow", "Puro Chow")
    phone.see("Puro Chow")
    phone.tap("Close")
    phone.tap("House bonuses", scroll=True)
    phone.tap("Add a bonus")
    phone.type("Name", "Birthday")
    phone.tap("Multiplies the hand by: one more")
    look_over(phone, "house-bonus")
    phone.tap("Add")
    phone.see("With a win")
    phone.tap("Close")
    assert laptop.look(token)["revision"] == 1
    phone.page.reload()
    phone.see("Not in use yet.")
    look_over(phone, "house-table", may_scroll=True)
    phone.tap("Use these from now on")
    phone.tap("Mahjong!")
    type_hand(phone, ALL_CHOW)
    open_more(phone)
    phone.tap("Birthday")
    phone.tap("Done")
    phone.see(re.compile(r"Mahjong!₱50.*Puro\sChow"))


def test_the_sheet_is_true_of_hong_kong_and_prints_on_two_pages(phones, laptop):
    for rules in (laptop.rules(), "hong-kong"):
        phone = phones()
        phone.keep(rules=rules)
        phone.open("#/sheet").page.locator(".rule").first.wait_for()
        look_over(phone, f"sheet-{isinstance(rules, str)}", may_scroll=True)
        for paper in ("A4", "Letter"):
            assert 1 <= phone.page.pdf(format=paper).count(b"/Type /Page\n") <= 2
    phone.assert_accessible()
    phone.see_no("Seven Pairs")
    phone.see(re.compile("chow.{0,40}cannot win|cannot.{0,40}chow", re.IGNORECASE))
    phone.see_no(re.compile(r"plain win\s*1\schip", re.IGNORECASE))


def test_a_tables_editor_is_true_to_what_is_pending_and_offers_only_what_fits(phone, laptop):
    laptop.call("house.save", {"rules": "classic", "name": "In dollars", "replace": True})
    token = laptop.start()
    phone.sit(token, screen="house")
    set_to(phone, "Ambitions", "All Chow", "7")
    phone.tap("Close")
    phone.see("Full Filipino, changed")
    phone.tap("More")
    phone.tap("Rule sheet")
    phone.see(re.compile(r"All Chow\s*\+?₱7"))
    phone.tap("Back")
    phone.tap(phone.page.locator(".house .card .row"))
    phone.see(re.compile("not for this table: .*In dollars"))
    expect(phone.button("In dollars")).to_have_count(0)
    phone.tap("Simple Filipino", scroll=True)
    phone.see("Now starting from Simple Filipino.")
    phone.tap("Use these from now on")
    phone.see("Mahjong!")
    assert phone.page.locator(".toast").count() == 0


def test_turning_money_on_at_a_table_asks_first_and_gets_the_names(phone, laptop):
    token = laptop.start("club", players=["Lola", "", "Cora", "Dado"])
    phone.sit(token, screen="house").tap("Money")
    phone.tap("Play for money")
    expect(phone.button("Play for money")).to_have_attribute("aria-checked", "true")
    phone.tap("Close")
    phone.tap("Use these from now on")
    phone.see("Does everybody agree?")
    expect(phone.button("Yes, for money")).to_be_disabled()
    assert not laptop.look(token)["for_money"]
    phone.type("Player 2", "Ben")
    look_over(phone, "house-money-on")
    phone.tap("Yes, for money")
    phone.see("Mahjong!")
    table = laptop.look(token)
    assert (table["for_money"], table["players"][1]["name"]) == (True, "Ben")
