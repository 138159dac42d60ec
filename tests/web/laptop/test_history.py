"""History and settling up."""

import re

from playwright.sync_api import expect

from tests.web.laptop.server import PESOS, kong, won

LOLA, BEN, CORA, DADO = range(4)


def test_an_old_win_is_corrected_with_its_own_seats_rules_and_flags(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA, flags=["before_the_fifth"]))
    laptop.post(token, {"kind": "sit", "name": "Elena", "seat": 2, "replaces": CORA})
    laptop.post(token, {"kind": "swap", "player": LOLA, "other": BEN})
    laptop.post(token, {"kind": "rules", "rules": laptop.rules("plain", PESOS)})
    phone.sit(token, "Lola", "history").tap("Ben wins", scroll=True)
    phone.tap("Correct it")
    phone.see("Ben collects ₱100")
    phone.see_no("Elena")
    phone.tap("Cora", within="Who threw it?")
    phone.tap("Ben collects ₱100")
    phone.see("corrected")
    assert laptop.balances(token) == [-2500, 10000, -5000, -2500, 0]


def test_undo_restore_correct_and_mark_paid(phone, laptop, token):
    laptop.post(token, kong(BEN))
    phone.sit(token, "Lola", "history")
    entry = phone.page.locator(
        ".entry", has=phone.page.locator(".what", has_text=re.compile("^(Ben|Dado)"))
    )
    phone.tap(entry)
    phone.tap("Undo")
    expect(entry).to_contain_text("undone")
    assert laptop.balances(token) == [0, 0, 0, 0]
    phone.tap(entry)
    phone.tap("Restore")
    expect(entry).not_to_contain_text("undone")
    phone.tap(entry)
    phone.tap("It was someone else")
    phone.tap("Dado")
    phone.tap("Enter it")
    expect(entry).to_contain_text("corrected")
    assert laptop.balances(token) == [-500, -500, -500, 1500]
    phone.tap(entry, scroll=True)
    phone.tap("Mark it paid")
    phone.tap("Settle up")
    phone.see("Everyone is square.")


def test_a_kong_is_added_to_a_past_hand_at_that_hands_doubles(phone, laptop):
    token = laptop.start(laptop.rules("classic"))
    laptop.post(token, {"kind": "doubles"}, {"kind": "draw"})
    laptop.post(token, {"kind": "draw"})
    phone.sit(token, "Lola", "history").tap("Add to hand 1")
    phone.tap("Cora")
    phone.tap("Kong")
    phone.see("+₱30")
    phone.tap("Enter it")
    expect(phone.page.get_by_role("region", name="Hand 1")).to_contain_text("Cora")
    assert laptop.balances(token) == [-1000, -1000, 3000, -1000]


def test_a_hand_whose_win_is_on_a_page_not_yet_loaded_is_known_to_be_over(phone, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    for _ in range(4):
        laptop.post(token, *[{"kind": "draw"}] * 10)
    laptop.post(token, kong(CORA), hand=1)
    phone.sit(token, "Lola", "history").see("Earlier entries")
    phone.see_no("Ben wins")
    phone.tap("Add to hand 1", scroll=True)
    phone.see("Dado")
    phone.see_no("Mahjong!")


def test_filipino_names_an_undone_entry_and_a_refusal_in_filipino(phones, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    laptop.post(token, {"kind": "void", "line": 2})
    phone = phones("fil").sit(token, "Lola", "history")
    phone.see(re.compile("Binawi.*Ben.*Lola"))
    phone.see_no(re.compile("Undone|wins|discard"))
    phone.open("/t/nosuchtable")
    expect(phone.page.get_by_role("alert")).to_contain_text("mesa")


def test_the_night_is_settled_saved_and_opened_again(phone, laptop, token, tmp_path):
    laptop.post(token, won(BEN, LOLA))
    phone.sit(token, "Lola", "settle").tap("Dado", scroll=True)
    phone.tap("Leaving early? Cash out")
    phone.see("Dado pays Ben ₱20")
    phone.tap("Dado plays on")
    phone.tap("Mark paid")
    phone.see("Dado is square")
    phone.tap("Back")
    phone.tap("End the night")
    phone.tap("Mark paid: Lola pays Ben ₱40")
    phone.tap("Mark paid: Cora pays Ben ₱20")
    phone.see("Everyone is square.")
    phone.tap("Export", scroll=True)
    with phone.page.expect_download() as download:
        phone.tap("The whole night")
    download.value.save_as(tmp_path / "night.jsonl")

    phone.open("#/open").photo("Choose a file", tmp_path / "night.jsonl")
    phone.see("here already")
    expect(phone.page).to_have_url(re.compile(f"{token}$"))
    assert laptop.balances(token) == [-4000, 8000, -2000, -2000]
