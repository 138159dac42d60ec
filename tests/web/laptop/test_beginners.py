"""A beginner's first evening: the dice, the drawn deal, the ambitions and practice hands."""

import re

from playwright.sync_api import expect

from tests.web.hands import look_over
from tests.web.laptop.server import won

LONG_NAMES = ["Lola Concepcion", "Bartolome", "Ma. Cristina", "Diosdado Jr."]


def roll(phone, first, second):
    phone.tap(str(first), within="First die")
    phone.tap(str(second), within="Second die")


def step_through_the_deal(phone, name, count):
    """Looks at every step, and returns their titles."""
    titles = []
    for step in range(1, count + 1):
        phone.see(f"{step} of {count}")
        titles.append(phone.page.locator(".body h2").inner_text())
        look_over(phone, f"{name}-{step:02}")
        if step == 2:
            phone.assert_accessible()
        phone.tap("Next" if step < count else "Done")
    return titles


def test_the_deal_is_drawn_for_the_dice_and_reopened_dice_keep_their_roller(phones, laptop):
    token = laptop.start(players=LONG_NAMES)
    laptop.post(token, won(1, 3))
    phone = phones().sit(token, LONG_NAMES[0])
    phone.tap("More")
    phone.tap("Dice")
    roll(phone, 1, 2)
    phone.see("Diosdado Jr. is mano.")
    phone.tap("Break the wall")
    roll(phone, 3, 5)
    phone.see("the wall of Ma. Cristina, 8 stacks")
    look_over(phone, "dice-wall")
    phone.tap("The deal")
    phone.see("Mano: Diosdado Jr.")
    assert step_through_the_deal(phone, "deal", 9)[3:6] == [
        "Mark the flower wall",
        "8 tiles each",
        "8 more each",
    ]
    phone.tap("Tell the table")
    phone.see("Mahjong!")

    second = phones().sit(token, LONG_NAMES[2], screen="dice")
    phone.tap("More")
    phone.tap("Dice")
    for each in (phone, second):
        each.see("Diosdado Jr. is mano.")
        expect(each.button("Bartolome")).to_have_attribute("aria-pressed", "true")
        roll(each, 1, 1)  # counted from the winner again, and not from the mano
        each.see("Ma. Cristina is mano.")


def test_learn_away_from_a_table(phones):
    phone = phones(dark=True)
    phone.keep(rules={"preset": "hong-kong"})
    phone.open("#/learn")
    look_over(phone, "learn-hong-kong")
    phone.tap("The deal")
    assert "One more each" in step_through_the_deal(phone, "deal-hong-kong", 11)
    phone.tap("Patterns")
    orphans = phone.page.locator(".ambition-lessons li", has_text="Thirteen Orphans")
    expect(orphans.locator(".tile")).to_have_count(14)
    look_over(phone, "patterns", may_scroll=True)
    orphans.scroll_into_view_if_needed()
    look_over(phone, "patterns-limits", may_scroll=True)
    phone.open("#/dice").see("You deal.")


def test_the_mano_of_a_club_picks_a_wall(phone, laptop):
    phone.sit(laptop.start("club", LONG_NAMES), LONG_NAMES[0], screen="deal").tap("Next")
    phone.see("Say the dice make 8.")
    phone.tap("Ma. Cristina")
    look_over(phone, "deal-club")
    phone.tap("Next")
    phone.see("along the wall of Ma. Cristina")


def test_a_visayan_beginner_practises_and_looks_things_up(phone, laptop):
    token = laptop.start("visayan")
    phone.sit(token, screen="learn-practice?seed=2")
    tiles = phone.page.locator(".practice-hand")
    expect(tiles.locator(".tile")).to_have_count(17)
    look_over(phone, "practice")
    phone.tap(tiles.get_by_role("button", name="4 Characters").first)
    phone.see("Better: 3 Characters")
    look_over(phone, "practice-wrong")
    phone.assert_accessible()
    phone.tap(tiles.get_by_role("button", name="3 Characters").first)
    phone.see("Yes, 3 Characters")
    look_over(phone, "practice-right")
    phone.tap("Another hand")
    phone.see("Tap the tile to throw")

    phone.sit(token, screen="win").tap("All Chow")
    phone.tap("What do these mean?")
    phone.see("Only one tile could win, in the middle")
    look_over(phone, "ambitions", may_scroll=True)
    phone.assert_accessible()
    phone.tap("Close")
    expect(phone.button("All Chow")).to_have_attribute("aria-pressed", "true")
    phone.sit(token, screen="learn-chart").tap("Window", scroll=True)
    phone.see(re.compile("White Dragon.*Beauty"))
    look_over(phone, "visayan-tile")
    phone.sit(token, screen="learn-turn").see("One of each wind is a set.")
    look_over(phone, "visayan-turn", may_scroll=True)
    phone.sit(token, screen="sheet")
    phone.page.get_by_role("heading", name="Our own rulings").scroll_into_view_if_needed()
    look_over(phone, "visayan-sheet", may_scroll=True)
