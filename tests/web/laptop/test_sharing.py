"""Settle up, statements, and what is sent to the group. Set SHOTS to see them."""

import base64
import os
from pathlib import Path

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.support import ALL_CHOW, SEVEN_PAIRS
from tests.web.laptop.server import Laptop, kong, won

LOLA, BEN, CORA, DADO = range(4)
APP = "https://example.org/mahjong/"
LONG_NAMES = ["Lola Concepcion Villanueva", "Bartolome", "Ma. Cristina", "דנה כהן"]


def inspect(phone, name):
    phone.shot(name)
    phone.assert_fits(may_scroll=True)
    phone.assert_easy_to_tap()
    phone.assert_accessible()


def places_of_the_debts(phone):
    return [debt.bounding_box() for debt in phone.page.locator(".debt").all()]


def test_payer_and_receiver_both_mark_one_debt_and_no_row_moves(phones, laptop, token):
    laptop.post(token, won(BEN, LOLA))
    laptop.post(token, {"kind": "end", "pot": "return"})
    payer, receiver = phones().sit(token, "Lola", "settle"), phones().sit(token, "Ben", "settle")
    receiver.see("Lola pays Ben ₱40")
    places = places_of_the_debts(receiver)
    payer.tap("Mark paid: Lola pays Ben ₱40")
    expect(receiver.button("Paid: Lola pays Ben ₱40")).to_have_attribute("aria-pressed", "true")
    assert places_of_the_debts(receiver) == places
    receiver.tap("Paid: Lola pays Ben ₱40")  # a finger that was already on its way
    receiver.tap("Yes, it was paid")

    # The other way round: the receiver taps before their phone has heard.
    receiver.lose_the_laptop()
    receiver.see("Lost the laptop.")
    payer.tap("Mark paid: Cora pays Ben ₱20")
    expect(payer.button("Paid: Cora pays Ben ₱20")).to_be_enabled()
    receiver.tap("Mark paid: Cora pays Ben ₱20")
    receiver.find_the_laptop()
    receiver.see("Was it paid a second time?")
    receiver.tap("No, it is the same")
    expect(receiver.button("Paid: Cora pays Ben ₱20")).to_be_enabled()
    assert places_of_the_debts(receiver) == places

    payer.open("/").see("Still to pay")
    expect(payer.page.locator(".debt strong")).to_have_text(["Dado pays Ben ₱20"])
    payer.shot("home")
    payer.tap("Mark paid")
    expect(payer.button("Paid: Dado pays Ben ₱20")).to_be_visible()
    receiver.see("Everyone is square.")
    assert places_of_the_debts(receiver) == places
    assert [entry["event"]["kind"] for entry in laptop.history(token)].count("handover") == 3


def test_nobody_is_called_square_while_the_debts_are_on_their_way(phone, laptop):
    token = laptop.start()
    laptop.post(token, won(BEN, LOLA))
    phone.sit(token, "Lola", "settle").see("Tonight, so far")
    held = []
    phone.page.route("**/sharing.settle_up*", lambda route: held.append(route))
    laptop.post(token, {"kind": "end", "pot": "return"})
    phone.see("Send to the group")
    assert "Everyone is square." not in phone.front.inner_text()
    phone.page.unroute("**/sharing.settle_up*")  # which lets the held requests through
    phone.see("Lola pays Ben ₱40")


def play_a_crowded_night(laptop):
    token = laptop.start(players=LONG_NAMES, name="Sunday table at Lola Concepcion's")
    laptop.post(token, won(CORA, None, hand=f"{SEVEN_PAIRS} +6s"))
    line = laptop.post(token, kong(DADO), won(BEN, CORA))["revision"]
    better = won(BEN, CORA, ambitions=["all_chow"])
    laptop.post(token, {"kind": "correct", "line": line, "event": better}, by="Ma. Cristina")
    laptop.post(token, {"kind": "sit", "name": "Diosdado Macapagal Jr.", "seat": 0, "replaces": 0})
    laptop.post(token, won(BEN, 4, hand=ALL_CHOW))
    return token


def scanned(phone):
    screenshot = cv2.imdecode(np.frombuffer(phone.page.screenshot(), np.uint8), cv2.IMREAD_COLOR)
    assert screenshot.shape[1] == 360
    return cv2.QRCodeDetectorAruco().detectAndDecode(screenshot)[0]


def keep_the_picture(phone):
    address = phone.front.locator(".share-picture").get_attribute("src")
    jpeg = base64.b64decode(address.partition(",")[2])
    assert cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR).shape[1] == 1080
    if folder := os.environ.get("SHOTS"):
        (Path(folder) / "picture.jpg").write_bytes(jpeg)


def test_a_night_of_five_is_shown_checked_and_sent_to_the_group(phones, built_page, tmp_path):
    with Laptop(tmp_path, "--app", APP) as laptop:
        token = play_a_crowded_night(laptop)
        phone, guest = phones(at=laptop, dark=True), phones(at=laptop)

        phone.sit(token, "Bartolome", "settle").tap("Show the table", scroll=True)
        phone.page.locator(".table-code").wait_for()
        inspect(phone, "show-table")
        guest.open(scanned(phone).removeprefix(APP)).see("Tonight, so far")
        guest.see("Bartolome wins on a discard from Diosdado Macapagal Jr.")
        inspect(guest, "link-table")

        phone.tap("Back")
        phone.tap("End the night")
        inspect(phone, "end-night")
        phone.tap("The antes go back")
        phone.tap(phone.front.get_by_text("Add where to pay").first)
        phone.type("Number or username", "0900 000 0000")
        inspect(phone, "handle")
        phone.tap("Save")
        phone.see("GCash 0900 000 0000 · Copy")
        inspect(phone, "settle-up")
        phone.tap("Ma. Cristina", scroll=True)
        phone.see("Was −₱40 · corrected by Ma. Cristina")
        inspect(phone, "statement")
        phone.tap("Back")

        phone.taps = 0
        phone.tap("Send to the group")  # this page is no secure context, so it has no share sheet
        text = phone.front.get_by_label("The text").input_value()
        assert phone.taps == 1
        keep_the_picture(phone)
        phone.shot("send")
        assert "(GCash 0900 000 0000)" in text

        guest.open(text.rpartition(APP)[2]).see("Sent by Bartolome.")
        guest.tap("Diosdado", within="Which is you?")
        guest.see("You pay ₱45")
        inspect(guest, "link")
        guest.tap("Why")
        inspect(guest, "link-statement")
        guest.tap("Back")
        guest.tap("Every hand", scroll=True)
        inspect(guest, "link-hands")
        guest.open(text.rpartition(APP)[2][:-40]).see("This link was cut short.")


def test_two_seasons_and_two_names_are_joined_only_when_somebody_says_so(phone, laptop):
    names = ["Nena", "Boyet", "Pilar", "Ramon"]
    first, second = laptop.start(players=names), laptop.start(players=names)
    for token in (first, second):
        laptop.post(token, won(BEN, LOLA), {"kind": "end", "pot": "return"})
    request = {"token": second, "id": second, "players": ["Nena", "Boy", "Pilar", "Ramon"]}
    third = laptop.call("groups.again", request)["token"]
    laptop.post(third, won(BEN, LOLA), {"kind": "end", "pot": "return"})

    phone.sit(first, "Nena")
    phone.sit(third, "Nena", "season").see("2 nights")
    inspect(phone, "season")
    phone.tap("Yes, join them", scroll=True)
    phone.tap("Join the seasons")
    phone.see("3 nights")
    phone.tap("One person, two names?", scroll=True)
    phone.tap("Boyet")
    phone.tap("Boy")
    inspect(phone, "one-person")
    phone.tap("They are one person")
    amounts = phone.page.locator(".results .amount")
    expect(amounts).to_have_text(["+₱240", "−₱60", "−₱60", "−₱120"])
