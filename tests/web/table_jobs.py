"""The jobs at a table whose taps are counted, written once for both hosts.

Each takes a phone that shows a table of NAMES at 20-40 pesos with no antes, and a function that
returns that table's balances.
"""

import re

from playwright.sync_api import expect

from tests.support import NAMES

MOST_ITEMS_IN_MORE = 8


def wait_for_the_result(phone, words):
    """Waits until the card under the table says this of an entry that has been stored."""
    expect(phone.page.locator(".result:not(.unsent)")).to_contain_text(words)


def instant_money_takes_two_taps_and_its_undo_one(phone, balances):
    for what, cents in ((re.compile("^(Kong|槓)"), 500), ("13", 500), ("None", 1000)):
        phone.taps = 0
        phone.tap("Cora")
        phone.assert_fits()
        phone.tap(what)
        wait_for_the_result(phone, f"₱{cents // 100}")
        assert phone.taps == 2
        assert balances() == [-cents, -cents, 3 * cents, -cents]
        phone.tap("Undo")
        phone.see("Restore")
        phone.assert_fits()
        assert phone.taps == 3
        assert balances() == [0, 0, 0, 0]


def more_has_eight_items_at_most(phone):
    phone.tap("More")
    phone.see("Settings")
    phone.assert_fits()
    assert phone.front.locator(".body button").count() <= MOST_ITEMS_IN_MORE
    phone.tap("Close")


def a_double_tap_does_what_one_tap_does(phone, balances):
    """On the table, a player's sheet, More, History and an entry's sheet."""
    phone.double_tap("Lola")  # the sheet rises under the finger, with its buttons for money
    phone.see("Something else…")
    assert balances() == [0, 0, 0, 0]
    phone.double_tap("Kong")
    wait_for_the_result(phone, "kong")
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    assert balances() == [1500, -500, -500, -500]

    phone.double_tap("Undo")  # Restore takes its place
    wait_for_the_result(phone, "Undone")
    assert balances() == [0, 0, 0, 0]
    phone.double_tap("Restore")
    wait_for_the_result(phone, "Restored")
    assert balances() == [1500, -500, -500, -500]

    phone.double_tap("More")  # Settings rises under the finger
    phone.double_tap("Nobody won")
    phone.see("Did the wall run out?")
    phone.double_tap("Enter it")  # "Mahjong!" is under it
    phone.see("hand {hand}", hand=2)
    expect(phone.button("Mahjong!")).to_be_visible()

    phone.double_tap("History")  # "Settle up" takes its place
    expect(phone.page.locator("h1")).to_have_text("History")
    phone.double_tap(phone.page.locator(".entry", has_text="Lola: kong").last)
    phone.double_tap("Undo")
    expect(phone.page.locator(".entry.undone", has_text="kong").last).to_be_visible()
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    assert balances() == [0, 0, 0, 0]
    phone.double_tap("Back")
    expect(phone.button("Mahjong!")).to_be_visible()


def next_week_takes_two_taps_or_four_and_a_name(phone, end_the_night, look):
    """`end_the_night` ends the night on the phone's screen, and `look` returns its table."""
    for newcomer, names, taps in ((None, NAMES, 2), ("Elena", ["Lola", "Elena", *NAMES[2:]], 4)):
        end_the_night()
        phone.see("Play again")
        phone.page.evaluate("location.hash = '#/'")
        expect(phone.button("Check a hand")).to_be_visible()
        phone.taps = 0
        phone.tap("Play again")
        if newcomer:
            phone.tap("Ben", within="Who is here? Tap a name to change it.")
            expect(phone.front.get_by_role("textbox")).to_be_focused()
            phone.page.keyboard.type(newcomer)
            phone.assert_fits()
            phone.tap("Done")
        phone.see("Start the night")
        phone.shot(f"next-week-{taps}")
        phone.assert_fits()
        phone.tap("Start the night")
        phone.see("hand {hand}", hand=1)
        assert phone.taps == taps
        table = look()
        assert [table["players"][person]["name"] for person in table["seats"]] == names
        assert table["ended"] is None
