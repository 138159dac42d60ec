"""Walks every screen in every guise. SCREENSHOTS=folder saves a picture of each."""

import json
import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.ledger.every_event import EVENTS, RULES
from tests.pages.faults import faults_of
from tests.pages.taps import in_sheet, seat, tap, type_hand
from tests.support import ROOT, SEVEN_PAIRS, win

GUISES = {
    "phone": {},
    "phone-dark": {"color_scheme": "dark"},
    "large-text": {"text": 200},
    "large-text-dark": {"text": 200, "color_scheme": "dark"},
    "tablet": {"width": 820, "height": 1100},
    "tablet-dark": {"width": 820, "height": 1100, "color_scheme": "dark"},
}


def screens(page, server):
    token = server.start_table(RULES)
    for number, event in enumerate(EVENTS[:18]):
        server.call(
            f"/api/tables/{token}/entries", {"id": str(number), "events": [event], "another": True}
        )
    yield "home", ".guide"
    tap(page, "Try a sample")
    yield "photo", ".verdict"
    page.get_by_label("The hand").get_by_role("button").first.click()
    yield "tile", "dialog .keypad"
    tap(page, "Close")
    type_hand(page, "[111m] 456m 234p 678p 45s 99s 9m")
    yield "advice", ".loose"
    tap(page, "Add tiles")
    yield "keypad", ".so-far"
    for path, ready in (
        ("start", "form"),
        ("house", "details"),
        ("teach", ".lesson"),
        ("sheet", ".rule"),
    ):
        page.goto(f"/#/{path}")
        yield path, ready
    page.goto(f"/host/{server.host_key}")
    yield "host", "section.card"
    page.goto(f"/t/{token}")
    yield "join", ".felt"
    tap(page, "Lola")
    yield "table", ".seat"
    seat(page, "Ben").click()
    yield "seat", "dialog"
    tap(page, "Pays someone")
    yield "payment", "dialog form"
    page.goto(f"/t/{token}#/mahjong")
    tap(page, "No tiles: tick the ambitions")
    tap(page, "Ben", "Who threw")
    yield "ticks", ".gain"
    page.goto(f"/t/{token}#/tie")
    tap(page, "Pick the tile")
    in_sheet(page, "6 Sticks")
    tap(page, "Lola", "Who threw")
    for name, hand in (("Ben", "[222m] 456m 234p 678p 45s 99s"), ("Cora", SEVEN_PAIRS)):
        tap(page, name, "Who calls")
        type_hand(page, hand, page.get_by_label(f"The hand of {name}"))
    yield "tie", ".sides"
    page.goto(f"/t/{token}#/claim")
    tap(page, "Ben")
    tap(page, "Chow", "Call by Dado")
    yield "claim", ".error"
    page.goto(f"/t/{token}#/dice")
    page.get_by_role("button", name="Roll for me").last.click()
    yield "dice", ".wall"
    for path, ready in (
        ("history", ".entry"),
        ("settle", ".chart"),
        ("invite", ".qr"),
        ("seats", ".seat"),
        ("display", ".mat + .stack"),
    ):
        page.goto(f"/t/{token}#/{path}")
        yield path, ready
    page.goto("/t/wrong")
    yield "no-table", ".error"


@pytest.mark.parametrize("guise", GUISES)
def test_every_screen_is_usable(phone, server, guise):
    page, faults = phone(server, **GUISES[guise]), {}
    text = GUISES[guise].get("text", 100)
    for name, ready in screens(page, server):
        page.locator(ready).first.wait_for()
        assert page.evaluate("getComputedStyle(document.body).fontSize") == f"{18 * text // 100}px"
        page.evaluate("scrollTo(0, 0)")
        found = faults_of(page, axe=guise.startswith("phone"))
        faults |= {name: found} if found else {}
        if folder := os.environ.get("SCREENSHOTS"):
            whole = not page.locator("dialog[open]").count()
            page.screenshot(path=Path(folder) / f"{guise}-{name}.png", full_page=whole)
    assert faults == {}


def test_filipino_keeps_the_games_words_and_says_who_made_it(phone, server):
    page = phone(server)
    tap(page, "Filipino")
    expect(page.locator("main")).to_contain_text("gawa ng modelo")
    tap(page, "Subukan ang halimbawa")
    expect(page.locator("main")).to_contain_text("Bunot: doble ang bayad ng lahat.")
    expect(page.locator("main")).to_contain_text("All Chow")


def test_the_summary_for_the_chat_is_in_the_phones_language(phone, server):
    token = server.start_table("classic")
    server.call(f"/api/tables/{token}/entries", {"id": "1", "events": [win()]})
    page = phone(server, f"/t/{token}#/settle", locale="fil-PH")
    for words in (
        "bilang ng laro: 1",
        "Lola: +$3.00, panalo: 1",
        "Magbabayad si Ben kay Lola $1.00",
    ):
        expect(page.locator(".summary")).to_contain_text(words)


def test_each_translation_keeps_its_blanks():
    phrases = json.loads((ROOT / "web/static/fil.json").read_text("utf-8"))
    assert len(phrases) > 300
    for english, filipino in phrases.items():
        assert set(re.findall(r"\{\d\}", english)) == set(re.findall(r"\{\d\}", filipino)), english
