"""Back, old browsers, the page's weight, and what release 0.1 left on a phone."""

from playwright.sync_api import expect

from tests.support import ALL_CHOW, NAMES
from tests.web.laptop.server import won


def test_back_closes_one_sheet_at_a_time_and_stays_at_the_table(phone, token):
    phone.sit(token).tap("Ben")
    phone.tap("Something else…")
    phone.tap("Count flowers")
    sheets = phone.page.locator("dialog[open]")
    for count in (1, 0):
        phone.page.wait_for_function("() => history.state.steps.includes('sheet')")
        phone.page.go_back()
        expect(sheets).to_have_count(count)
    phone.see("Mahjong!")


def test_back_skips_a_closed_sheet_and_a_win_that_was_entered(phone, token):
    phone.keep(table={"token": token, "names": NAMES}, **{f"me:{token}": "Lola"})
    phone.open("/").tap("Back to your table")
    phone.tap("Ben")
    phone.tap("Ben won")
    phone.tap("Bunot")
    phone.tap("Ben collects")
    phone.tap("More")
    phone.tap("Close")
    phone.page.wait_for_function("() => history.state.steps.length === 2")
    phone.page.go_back()
    phone.see("Check a hand")


def test_a_screen_opened_by_its_address_is_no_dead_end(phone, token):
    phone.sit(token, "Lola", "history").tap("Back")
    phone.see("Mahjong!")


def test_the_released_address_of_a_hand_opens_it(phone, token):
    phone.sit(token, "Lola", "mahjong").see("Check a hand")


def test_a_browser_that_is_too_old_is_told_so(phone):
    phone.page.add_init_script("delete window.HTMLDialogElement")
    phone.page.goto("/")
    expect(phone.page.get_by_text("This browser is too old")).to_be_visible()
    expect(phone.page.locator("#app")).to_be_empty()


def test_the_first_load_is_under_200_kb(each_language, token):
    phone = each_language.sit(token)
    weigh = (
        "() => performance.getEntries().reduce((sum, each) => sum + (each.transferSize ?? 0), 0)"
    )
    print(f"first load: {phone.page.evaluate(weigh)} bytes")
    assert 20_000 < phone.page.evaluate(weigh) < 200_000


def test_tiles_are_drawn_with_the_laptop_gone(phone, laptop, token):
    laptop.post(token, won(1, 0, hand=ALL_CHOW))
    phone.sit(token).tap("History")
    phone.lose_the_laptop()
    phone.tap("Back")
    face = phone.page.locator(".result .tile use").first
    assert face.evaluate("use => use.getBBox().width") > 10


def test_the_language_is_switched_in_place_and_kept(phone, laptop, token):
    laptop.post(token, won(1, 0))
    phone.sit(token).tap("More")
    phone.tap("Settings")
    phone.tap("Language")
    phone.tap("Taglish")
    phone.language = "fil"
    phone.see("Whose phone is this?")
    phone.page.go_back()
    phone.see("Sa nagtapon: doble.")
    phone.page.reload()
    phone.see("You pay {name} {amount}", name="Ben", amount="₱40")


def test_what_the_released_page_kept_carries_over(phone, laptop, token):
    unsent = {"id": "old", "by": "Cora", "seen": 1, "events": [{"event": "kong", "seat": 2}]}
    draft = {"ticks": ["all_pong"], "hand": 1, "winner": 2, "discarder": 1, "tiles": []}
    phone.keep(
        host=laptop.host_key,
        language="fil",
        rules={"preset": "classic"},
        table={"token": token, "names": NAMES},
        **{
            f"me:{token}": "Cora",
            f"outbox:{token}": [{"body": unsent, "draft": None, "at": 0}],
            f"draft:{token}:win": draft | {"flags": [], "bonuses": [], "flowers": None},
        },
    )
    phone.language = "fil"
    phone.open(f"/t/{token}#/history").see("History")
    phone.tap("Back")
    phone.see("You collect {amount}", amount="₱15")
    assert phone.page.evaluate(f"localStorage['v1:outbox:{token}']") is None
    phone.tap("Mahjong!")
    phone.see("{name} collects {amount}", name="Cora", amount="₱100")
    phone.open("/").tap("Settings")
    phone.see("Filipino na may doble")
    phone.tap("The host's page")
    phone.see("Default rules")
