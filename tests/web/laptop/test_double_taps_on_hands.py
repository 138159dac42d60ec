"""A double tap does what one tap does, on the win, tie, claim, garden and help screens."""

from playwright.sync_api import expect

from tests.support import SAMPLE
from tests.web.hands import chosen, drawn, key, photo_of, tile, verdict
from tests.web.measured_jobs import photographed_win, tie_by_ambition


def with_every_tap_doubled(phone):
    def tap_twice(target, within=None, scroll=False, **blanks):
        phone.double_tap(target, within, **blanks)
        phone.page.wait_for_timeout(100)  # or the next tap could pass for a third

    phone.tap = tap_twice
    return phone


def test_a_photographed_win_and_a_tie_pay_the_same(phone, laptop, token):
    with_every_tap_doubled(phone.sit(token))
    paid = zip(photographed_win(phone), tie_by_ambition(phone), strict=True)
    assert laptop.balances(token) == [for_win + for_tie for for_win, for_tie in paid]
    assert len(laptop.history(token)) == 2


def test_no_tile_is_changed_and_no_call_is_taken_back(phone, laptop, token):
    with_every_tap_doubled(phone.sit(token, screen="help"))
    phone.photo("Take a photo", photo_of("123456m 222678p 4599s"))
    phone.see("You win with")
    before = drawn(phone)
    phone.tap(tile(phone, "9 Sticks"))
    phone.tap(key(phone, "9 Sticks"))
    phone.tap("Add tiles")
    phone.tap("Done")
    assert drawn(phone) == before

    phone.sit(token, screen="claim").tap("Dado")
    phone.tap("Mahjong", within="Lola calls")
    phone.tap("Enter the win")
    phone.tap("All Chow")
    expect(chosen(phone)).to_have_text(["Lola", "Dado"])
    phone.see("Lola collects ₱100")
    phone.photo("Photo", SAMPLE)
    phone.tap("No")
    expect(verdict(phone)).to_contain_text("₱30")

    phone.sit(token, screen="garden?seat=1")
    phone.photo("Take a photo", photo_of("1122334z", "567z 123f"))
    phone.see("+₱15")
    phone.tap("Enter it")
    phone.see_no("How many in all?")
    expect(phone.page.locator("dialog")).to_have_count(0)
    assert laptop.balances(token) == [-500, 1500, -500, -500]
