"""What one phone is asked, or told, about what another has entered."""

from playwright.sync_api import expect

from tests.web.laptop.server import kong, won

LOLA, BEN, CORA, DADO = range(4)


def test_the_same_win_from_a_second_phone_is_asked_about_but_not_from_the_first(
    phones, laptop, token
):
    first, second = phones().sit(token, "Lola"), phones().sit(token, "Cora")
    first.enter_win("Ben", "Lola")
    second.see("hand {hand}", hand=2)
    second.enter_win("Ben", "Lola")
    second.see("Already entered by Lola")
    expect(second.button("No, it is the same")).to_be_visible()
    second.shot("same-win")
    second.tap("No, it is the same")
    expect(second.button("Mahjong!")).to_be_visible()
    assert laptop.balances(token) == [-4000, 8000, -2000, -2000]

    first.enter_win("Ben", "Lola")
    first.see("hand {hand}", hand=3)
    assert laptop.balances(token) == [-8000, 16000, -4000, -4000]


def test_a_kong_from_a_phone_that_missed_the_hands_end_asks_which_hand(phone, laptop, token):
    phone.sit(token, "Lola").lose_the_laptop()
    phone.see("Lost the laptop")
    laptop.post(token, won(BEN, LOLA))
    laptop.post(token, {"kind": "sit", "name": "Elena", "seat": 3, "replaces": DADO})
    phone.enter_kong("Cora")
    phone.find_the_laptop()
    expect(phone.page.locator(".unsent").get_by_role("alert")).to_contain_text("and 1 or hand 2?")
    phone.shot("which-hand")
    phone.assert_fits()
    phone.tap("Hand 2")
    phone.see("You pay Cora ₱5")
    assert laptop.balances(token) == [-4500, 7500, -500, -2000, -500]


def test_flowers_that_the_table_has_already_are_not_dropped_in_silence(phone, laptop, token):
    phone.sit(token, "Lola").tap("Cora")
    laptop.post(token, {"kind": "flowers", "player": CORA, "count": 13})
    phone.tap("13")
    phone.see("Nothing was added.")
    assert laptop.balances(token) == [-500, -500, 1500, -500]


def test_a_second_kong_is_asked_about_without_saying_the_name_twice(phone, laptop, token):
    phone.sit(token, "Ben").tap("Lola")
    laptop.post(token, kong(LOLA), by="Lola")
    phone.tap("Kong")
    phone.see("Another one?")
    phone.see_no("Lola: Lola")


def test_cashing_out_deals_with_the_ante_tells_the_payer_and_has_one_undo(phones, laptop):
    token = laptop.start()  # everyone antes 5
    laptop.post(token, won(BEN, LOLA))  # 40, 20 and 20
    ben, lola = phones(dark=True).sit(token, "Ben", "seats"), phones().sit(token, "Lola")
    ben.tap("Ben")
    ben.tap("Leave the table")
    ben.see("The ₱5 ante goes back")
    ben.shot("cash-out")
    ben.assert_fits()
    ben.assert_accessible()
    ben.double_tap("Mark paid")
    lola.see("Ben cashes out")
    lola.see("You pay Ben ₱45")
    lola.see_no("The last win")
    lola.shot("cashed-out")
    lola.assert_fits()

    lola.tap("Undo")
    lola.see("Undone")
    assert (laptop.look(token)["seats"], laptop.look(token)["pot"]) == ([0, 1, 2, 3], 2000)
    lola.tap("Restore")
    lola.see("Restored")
    laptop.post(token, {"kind": "end", "pot": "return"})
    standing = laptop.call("tables.settling", {"token": token})["players"][BEN]
    assert (standing["balance"], standing["owed"]) == (8000, 0)


def test_at_a_cash_table_a_leavers_ante_is_named_as_coins(phone, laptop):
    token = laptop.start(settle="cash")
    phone.sit(token, "Lola", "seats").tap("Ben")
    phone.tap("Leave the table")
    phone.see("Hand it over from the pot.")
    phone.tap("Done")
    phone.see("pot pays Ben ₱5")
    assert (laptop.look(token)["pot"], laptop.balances(token)[BEN]) == (1500, 0)


def test_a_correction_to_last_week_shows_in_tonights_tab(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    tonight = laptop.call("groups.again", {"token": token, "id": token, "carry_tab": True})["token"]
    phone.sit(token, "Cora", "history").tap("Ben wins", scroll=True)
    phone.tap("Correct it")
    phone.tap("Cora", within="Who threw it?")
    phone.tap(phone.main_button)
    expect(phone.page.locator(".toast")).to_contain_text("night")
    phone.tap("Back")
    phone.tap("Join the new night")
    phone.see("You pay Lola ₱20")
    phone.see("corrected, a win for Ben")
    phone.see_no("Undo")
    phone.shot("late-money")
    phone.assert_fits()
    assert tonight in phone.page.url


def test_a_tie_with_two_false_claims_is_one_card_with_one_undo(phone, laptop):
    token = laptop.start("hong-kong-common")
    laptop.post(token, {"kind": "false_win", "player": BEN, "others": [CORA]})
    lola, ben, cora, dado = laptop.balances(token)
    assert lola == dado == -ben == -cora > 0
    phone.sit(token, "Lola").see(f"You collect {lola}")
    expect(phone.page.locator(".result")).to_contain_text("Ben and Cora")
    phone.shot("two-false-claims")
    phone.tap("Undo")
    phone.see("Undone")
    assert laptop.balances(token) == [0, 0, 0, 0]


def test_undoing_an_old_change_of_seats_warns_of_what_will_change(phone, laptop):
    token = laptop.start()
    laptop.post(token, {"kind": "sit", "name": "Elena", "seat": 3, "replaces": DADO})
    laptop.post(token, won(BEN, LOLA))
    before = laptop.balances(token)
    phone.sit(token, "Lola", "history").tap("Elena takes the seat", scroll=True)
    phone.tap("Undo")
    expect(phone.button("No")).to_be_visible()
    phone.see("Elena pays the pot ₱5")
    expect(phone.page.locator(".unsent")).not_to_contain_text("Meanwhile")
    phone.shot("undo-seats")
    phone.assert_fits()
    phone.tap("No")
    assert laptop.balances(token) == before
