from playwright.sync_api import expect

from tests.pages.taps import seat, sit_down, tap, type_hand
from tests.support import ALL_CHOW


def is_on(page, title, sheets=0):
    expect(page.locator("dialog[open]")).to_have_count(sheets)
    expect(page.locator("h1")).to_have_text(title)


def back(page):
    page.evaluate("history.back()")


def test_a_page_opened_by_its_address_is_no_dead_end(phone, server):
    page = phone(server, "/#/sheet")
    tap(page, "‹ Back")
    tap(page, "Dice helper")
    is_on(page, "Dice helper")
    back(page)
    expect(page.get_by_role("heading", name="Is it Mahjong?")).to_be_visible()


def test_back_closes_one_sheet_at_a_time_and_stays_at_the_table(phone, server):
    page = sit_down(phone, server, server.start_table(), "Lola")
    seat(page, "Ben").click()
    tap(page, "Pays someone")
    page.get_by_label("How much?").fill("1")
    tap(page, "Enter it")  # with nobody to get it, which opens a second sheet
    for sheets in (2, 1):
        is_on(page, "Our table", sheets)
        back(page)
    is_on(page, "Our table")


def test_a_sheet_that_was_closed_costs_no_extra_back(phone, server):
    page = sit_down(phone, server, server.start_table(), "Lola")
    for reload in (False, True):
        tap(page, "Mahjong, no photo")
        tap(page, "Type the hand")
        tap(page, "Close")
        if reload:
            page.reload()
        tap(page, "‹ Back")
        is_on(page, "Our table")


def test_back_does_not_return_to_a_win_that_was_entered(phone, server):
    token = server.start_table()
    page = sit_down(phone, server, token, "Lola")
    tap(page, "Mahjong, no photo")
    type_hand(page, ALL_CHOW)
    tap(page, "Bunot", "Who threw")
    tap(page, "Confirm the win")
    is_on(page, "Our table")
    behind = "navigation.entries().slice(0, navigation.currentEntry.index).map((it) => it.url)"
    assert [url for url in page.evaluate(behind) if "#/mahjong" in url] == []
