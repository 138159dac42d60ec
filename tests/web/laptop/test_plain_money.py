"""The balances can be right and a screen still mislead about who hands over what."""

import re

from playwright.sync_api import expect

from tests.web.laptop.server import kong, won

LOLA, BEN, CORA, DADO = range(4)


def test_ticked_patterns_count_the_self_draw(phone, laptop):
    token = laptop.start("hong-kong-common")
    phone.sit(token).tap("Mahjong!")
    phone.tap("Self-drawn")
    phone.tap("Tick the patterns…")
    phone.tap("Mixed One Suit", scroll=True)
    expect(phone.button("Done")).to_contain_text("4 faan, 16 chips")
    phone.tap("Done")
    expect(phone.button("Tick the patterns…")).to_contain_text("4 faan, 16 chips")
    phone.tap("Lola collects 48 chips")
    phone.see("You collect")
    assert phone.page.locator(".result").inner_text().count("Self-drawn") == 1


def test_a_cash_table_is_told_what_to_do_with_the_pot(each_language, laptop):
    token = laptop.start(settle="cash")
    laptop.post(token, {"kind": "marker", "player": LOLA, "change": 4})
    laptop.post(token, won(LOLA, BEN))
    phone = each_language.sit(token)
    phone.see("Move only these coins: the jai alai is counted in.")
    phone.shot("cash-pot")
    phone.assert_fits()
    phone.sit(token, screen="settle").tap("End the night")
    phone.tap("The antes go back")
    phone.see("Hand over these coins")
    expect(phone.page.locator(".debt")).to_have_count(4)
    phone.see_no("Everyone is square.")
    phone.shot("cash-end")


def test_a_correction_says_what_it_changed(phones, laptop, token):
    cash = laptop.start(settle="cash")
    for table in (token, cash):
        laptop.post(table, won(CORA, BEN))
        laptop.post(table, {"kind": "correct", "line": 2, "event": won(CORA, LOLA)})
        phones().sit(table, "Ben").see("You collect ₱20")
    phones().sit(cash, "Ben", "history").see("Handed over before the correction:")


def test_whoever_cashes_out_is_asked_whether_they_leave(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    phone.sit(token, screen="settle").tap("Dado", scroll=True)
    phone.tap("Leaving early? Cash out")
    expect(phone.button("Stays empty")).to_have_attribute("aria-pressed", "true")
    phone.tap("Mark paid")
    expect(phone.page.locator("dialog[open]")).to_have_count(0)
    assert laptop.look(token)["seats"][3] is None
    laptop.post(token, kong(BEN))
    assert laptop.balances(token) == [-4500, 9000, -2500, -2000]


def test_a_tab_that_was_carried_over_is_not_called_paid(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    laptop.post(token, {"kind": "end", "pot": "return"})
    phone.sit(token).tap("Play again")
    phone.tap("Start the night")
    phone.see("hand 1")
    phone.sit(token, screen="settle").see("Carried over")
    phone.see("Lola pays Ben ₱40")
    phone.see_no(re.compile("Paid|square"))


def test_an_unanswered_question_does_not_hide_later_money(phone, laptop, token):
    phone.sit(token).tap("Cora")
    laptop.post(token, kong(CORA))
    phone.tap("Kong")
    phone.see("Another one?")
    phone.tap("Close")
    laptop.post(token, won(BEN, LOLA))
    phone.see("Meanwhile: You pay Ben ₱40")
    phone.see("Another one?")
    phone.shot("meanwhile")
    phone.assert_fits()


def test_a_reload_keeps_the_winner_and_closing_does_not(phone, laptop, token):
    phone.sit(token).tap("Mahjong!")
    phone.tap("Cora", within="Who won?")
    phone.tap("Ben", within="Who threw it?")
    phone.tap("All Pong")
    phone.page.reload()
    phone.see("Cora collects ₱100")
    phone.tap("Close")
    phone.tap("Mahjong!")
    expect(phone.button("Lola", within="Who won?")).to_have_attribute("aria-pressed", "true")


def test_the_editor_shows_the_stake_and_warns_of_a_target_already_met(phone, laptop):
    token = laptop.start()
    laptop.post(token, {"kind": "marker", "player": LOLA, "change": 2})
    phone.sit(token, screen="house")
    expect(phone.button("Money")).to_contain_text("₱20")
    phone.tap("Markers and the jai alai")
    phone.tap("Markers that take the pot")
    phone.front.get_by_role("textbox").fill("2")
    phone.tap("Set")
    phone.see_no("Set")
    phone.tap("Close")
    phone.see("Somebody has that many markers already.")
    phone.shot("house-target")
