"""Every screen around the table, with long names and large amounts. Set SHOTS to see them."""

import pytest

from tests.support import ALL_CHOW, NAMES, SEVEN_PAIRS
from tests.web.laptop.server import kong, won

LONG_NAMES = ["Lola Concepcion", "Bartolome", "Ma. Cristina", "Diosdado Jr."]
LOOKS = {
    "plain": ({"language": "en"}, NAMES, "20-40"),
    "crowded": ({"language": "fil", "dark": True}, LONG_NAMES, "2500.50"),
}


class Tour:
    """Goes from screen to screen, and gathers every fault in place of stopping at the first."""

    def __init__(self, phone, laptop, names, stake):
        self.phone, self.laptop, self.names, self.stake = phone, laptop, names, stake
        self.token, self.faults = None, []

    def start(self, preset="handbook", settings=None, players=None, **more):
        pesos = {"money.currency": "₱", "money.stake": self.stake}
        rules = self.laptop.rules(preset, pesos | (settings or {}))
        self.token = self.laptop.start(rules, players or self.names, **more)

    def post(self, *events):
        self.laptop.post(self.token, *events)

    def inspect(self, name, words, may_scroll=False, **blanks):
        phone = self.phone
        phone.see(words, **blanks)
        phone.page.evaluate("document.fonts.ready")
        phone.shot(name)
        for check in (
            lambda: phone.assert_fits(may_scroll),
            phone.assert_easy_to_tap,
            phone.assert_accessible,
        ):
            try:
                check()
            except AssertionError as fault:
                self.faults.append(f"{name}: {fault}")

    def visit(self, screen, words, may_scroll=False, name=None):
        self.phone.page.goto(f"/#/t/{self.token}/{screen}")
        self.inspect(name or screen, words, may_scroll)

    def sit(self):
        self.phone.page.goto(f"/#/t/{self.token}")
        self.phone.see("Who are you?")
        self.phone.tap(self.names[0])


@pytest.fixture(params=LOOKS)
def tour(request, phones, laptop):
    options, names, stake = LOOKS[request.param]
    return Tour(phones(**options), laptop, names, stake)


def play_five_hands(tour):
    tour.start(name="Sunday table")
    tour.post(won(2, None, hand=f"{SEVEN_PAIRS} +6s"))
    tour.post(kong(3), won(1, 3))
    tour.post(won(0, 3))
    tour.post(won(1, None))
    tour.post({"kind": "mano", "player": 1}, {"kind": "flowers", "player": 2, "count": 13})
    tour.post(won(1, 0, hand=ALL_CHOW))


def test_the_screens_of_a_hand(tour):
    phone, names = tour.phone, tour.names
    play_five_hands(tour)
    tour.visit("", "Who are you?", name="who")
    phone.tap(names[0])
    tour.inspect("table", "Undo")
    phone.tap(names[2])
    tour.inspect("player", "Flowers")
    phone.tap("Something else…")
    tour.inspect("player-rare", "Dead hand")
    phone.tap("False Mahjong")
    tour.inspect("confirm", "No money moves.")
    phone.tap("Close")
    phone.tap("More")
    tour.inspect("menu", "Seats")
    phone.tap("Close")
    phone.tap("Mahjong!")
    phone.tap(names[1], within="Who won?")
    phone.tap(names[0], within="Who threw it?")
    phone.tap("All Chow")
    tour.inspect("win", "Marker")
    tour.visit("history", "All Chow", may_scroll=True)
    phone.tap(phone.page.locator(".entry").first)
    tour.inspect("entry", "Correct it")
    phone.tap("Close")
    tour.visit("seats", "Tap a seat to change it")
    phone.tap(names[1])
    tour.inspect("seat", "Rename")
    phone.tap("Close")
    tour.visit("dice", "Break the wall")
    phone.tap("Break the wall")
    phone.tap("3", within="First die")
    phone.tap("5", within="Second die")
    tour.inspect("dice-wall", "8")
    assert tour.faults == []


def test_the_screens_before_and_after_a_night(tour):
    phone = tour.phone
    play_five_hands(tour)
    tour.visit("invite", "Anyone with this link can see and change this table.")
    tour.visit("display", "All Chow", may_scroll=True)
    tour.visit("settle", "Seven Pairs", may_scroll=True, name="standings")
    tour.post({"kind": "end", "pot": "keep"})
    tour.inspect("settle", "Mark paid", may_scroll=True)
    tour.visit("season", "The season", may_scroll=True)
    phone.page.goto("/#/")
    tour.inspect("home", "Still to pay", may_scroll=True)
    phone.tap("Play again")
    tour.inspect("again", "Start the night")
    phone.tap("Close")
    phone.tap("Keep score")
    tour.inspect("start-who", "How many players?")
    phone.tap("Next")
    tour.inspect("start-game", "How do you play?")
    phone.tap("Next")
    tour.inspect("start-stakes", "When is money paid?")
    phone.open(f"/host/{tour.laptop.host_key}")
    tour.inspect("host", "Put the old ones away", may_scroll=True)
    assert tour.faults == []


def test_the_screens_of_other_kinds_of_table(tour):
    phone, names = tour.phone, tour.names
    tour.start("hong-kong-common", {"money.stake": "5"})
    tour.post(won(1, 0, hand="[777z] 123m 456m 78m 99m +6m"))
    tour.sit()
    tour.inspect("hong-kong", "Undo")
    phone.tap("Mahjong!")
    phone.tap(names[1], within="Who threw it?")
    phone.tap("5", within="How many faan?")
    tour.inspect("hong-kong-win", "₱")
    phone.tap("Tick the patterns…")
    phone.tap("All Pongs")
    tour.inspect("hong-kong-patterns", "Done", may_scroll=True)
    phone.tap("Done")

    tour.start("jokers", players=[*names[:3], None], settle="cash")
    tour.post({"kind": "joker", "tile": "5p"}, {"kind": "flowers", "player": 1, "count": 13})
    tour.post(kong(0, "secret"))
    tour.sit()
    tour.inspect("cash", "Undo")
    phone.lose_the_laptop()
    phone.see("Lost the laptop. Trying again…")
    phone.enter_kong(names[1])
    phone.enter_kong(names[2])
    tour.inspect("unsent", "Not sent yet")
    tour.post(kong(1))
    phone.find_the_laptop()
    phone.page.locator(".unsent [role=alert]").wait_for()
    tour.inspect("question", "Kong")
    assert tour.faults == []


@pytest.mark.parametrize("options", [{"text": 200}, {"size": (640, 320)}, {"size": (320, 568)}])
def test_a_win_can_be_entered_in_large_text_and_on_small_screens(phones, laptop, token, options):
    phone = phones(**options).sit(token)
    for name, within in (("Mahjong!", None), ("Ben", "Who threw it?"), ("Lola collects", None)):
        phone.tap(name, within, scroll=True)
    phone.see("You collect ₱80")
    phone.shot(f"size-{'-'.join(map(str, options.values()))}")
    phone.assert_fits(may_scroll=True)
