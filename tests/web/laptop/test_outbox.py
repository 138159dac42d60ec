"""Entries made while the laptop is out of reach."""

from playwright.sync_api import expect

from tests.web.laptop.server import kong, won

LOLA, BEN, CORA, DADO = range(4)


def offline(phone):
    phone.lose_the_laptop()
    phone.see("Lost the laptop")


def back_online(phone):
    phone.find_the_laptop()
    phone.see_no("Lost the laptop")


def all_sent(phone):
    expect(phone.page.locator(".unsent")).to_have_count(0)


def test_undo_withdraws_a_queued_kong_and_leaves_the_win_before_it(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    offline(phone.sit(token))
    phone.enter_kong("Cora")
    phone.see("Not sent yet")
    phone.tap("Undo")
    phone.see("Withdrawn: Cora: Kong")
    back_online(phone)
    phone.enter_kong("Dado")
    phone.see("You pay Dado ₱5")
    assert [entry["event"]["kind"] for entry in laptop.history(token)] == ["win", "declared"]
    assert laptop.balances(token) == [-4500, 7500, -2500, -500]


def test_a_withdrawn_entry_can_be_brought_back(phone, laptop, token):
    offline(phone.sit(token))
    phone.enter_kong("Cora")
    phone.tap("Undo")
    phone.tap("Restore")
    back_online(phone)
    phone.see("You pay Cora ₱5")


def test_entries_after_a_queued_win_count_into_the_next_hand(phone, laptop, token):
    offline(phone.sit(token))
    phone.enter_kong("Cora")
    phone.enter_win("Ben", "Lola")
    phone.see("hand 2")
    phone.enter_kong("Cora")
    phone.assert_fits()
    phone.tap("All 3 waiting")
    phone.see("Ben wins")
    phone.tap("Close")
    back_online(phone)
    all_sent(phone)
    assert [entry["hand"] for entry in laptop.history(token)] == [1, 1, 2]
    assert laptop.balances(token) == [-5000, 7000, 1000, -3000]


def test_a_queued_kong_lands_in_its_own_hand_on_its_own_person(phone, laptop, token):
    offline(phone.sit(token))
    phone.enter_kong("Lola")
    laptop.post(token, won(BEN, CORA))
    laptop.post(token, {"kind": "swap", "player": LOLA, "other": BEN})
    back_online(phone)
    phone.tap("Hand 1")
    all_sent(phone)
    late = laptop.history(token)[-1]
    assert (late["hand"], late["event"]["player"]) == (1, LOLA)


def test_a_question_survives_stray_taps_and_a_reload_and_blocks_nothing(phone, laptop, token):
    offline(phone.sit(token))
    phone.enter_kong("Cora")
    phone.enter_kong("Dado")
    laptop.post(token, kong(CORA))
    back_online(phone)
    question = phone.page.locator(".unsent").get_by_role("alert")
    expect(question).to_contain_text("Cora")
    assert laptop.balances(token) == [-1000, -1000, 1000, 1000]
    phone.assert_fits()
    phone.page.mouse.click(20, 100)
    phone.page.keyboard.press("Escape")
    phone.page.reload()
    expect(question).to_be_visible()
    phone.tap(phone.page.locator(".unsent .button").first)
    all_sent(phone)
    assert laptop.balances(token) == [-1500, -1500, 2500, 500]


def test_a_copy_is_asked_about_at_once_and_can_be_given_up(phone, laptop, token):
    phone.sit(token).tap("Cora")
    laptop.post(token, kong(CORA))
    phone.tap("Kong")
    phone.tap("No")
    all_sent(phone)
    assert laptop.balances(token) == [-500, -500, 1500, -500]


def test_an_entry_left_on_the_phone_is_sent_from_the_first_screen(phone, laptop, token):
    offline(phone.sit(token))
    phone.enter_kong("Cora")
    phone.tap("More")
    phone.tap("Settings")
    phone.tap("Home", scroll=True)
    phone.find_the_laptop()
    phone.page.reload()
    phone.see("Back to your table")
    assert laptop.balances(token) == [-500, -500, 1500, -500]


def lose_answers(phone):
    def deliver_and_drop(route):
        route.fetch(url=route.request.url.replace("table.test", "127.0.0.1"), headers={})
        route.abort()

    phone.page.route("**/tables.post*", deliver_and_drop)


def test_an_entry_whose_answer_was_lost_posts_once(phone, laptop, token):
    lose_answers(phone.sit(token))
    phone.enter_kong("Cora")
    phone.see("₱15")
    phone.page.unroute_all(behavior="wait")
    all_sent(phone)
    assert laptop.balances(token) == [-500, -500, 1500, -500]


def test_undo_takes_back_an_entry_whose_answer_was_lost(phone, laptop, token):
    lose_answers(phone.sit(token))
    phone.enter_kong("Cora")
    phone.see("₱15")
    phone.tap("Undo")
    phone.see("Undone")
    assert laptop.balances(token) == [0, 0, 0, 0]


def test_a_refused_entry_stays_listed_with_its_cause(phone, laptop, token):
    offline(phone.sit(token))
    phone.tap("Ben")
    phone.tap("Something else…")
    phone.tap("Sit this hand out")
    phone.enter_win("Ben", "Lola")
    back_online(phone)
    expect(phone.page.locator(".unsent").get_by_role("alert")).to_contain_text("Ben")
    phone.tap("Withdraw it")
    all_sent(phone)
    assert laptop.balances(token) == [0, 0, 0, 0]
