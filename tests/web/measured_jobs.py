"""The jobs whose taps are counted, from the table's screen. Both hosts run them, with no scrolling.

Each takes a phone that is at a table with no antes, and gives the change in every balance.
"""

import re

from tests.support import SAMPLE
from tests.web.hands import key, look_over, photo_of, say_who, say_who_tied, ticks_of, verdict
from tests.web.laptop.server import PESOS

FILIPINO = PESOS | {"markers.enabled": False}
# The engine names these, so they are not among the page's phrases.
ALL_CHOW = re.compile(r"All\sChow|平糊")
SEVEN_PAIRS = re.compile("^(Seven Pairs|七對子)")


def collect(phone, screen, name, amount):
    phone.see("{name} collects {amount}", name=name, amount=amount)
    look_over(phone, screen)
    phone.assert_accessible()
    phone.tap("{name} collects {amount}", name=name, amount=amount)
    phone.button("Mahjong!").wait_for()  # the table's screen again


def plain_win(phone):
    phone.tap("Mahjong!")
    say_who(phone, "Ben", "Lola")
    collect(phone, "job-win", "Ben", "₱80")
    return [-4000, 8000, -2000, -2000]


def hong_kong_win(phone):
    phone.tap("Mahjong!")
    say_who(phone, "Ben", "Lola")
    phone.tap("4", within="How many faan?")
    collect(phone, "job-hong-kong", "Ben", "32")
    return [-32, 32, 0, 0]


def photographed_win(phone):
    phone.photo("Photo", SAMPLE)
    phone.see(ALL_CHOW)
    say_who(phone, "Lola", "Cora")
    collect(phone, "job-photo", "Lola", "₱100")
    return [10000, -2500, -5000, -2500]


def begin_tie(phone):
    phone.tap("Mahjong!")
    phone.tap("Tie")
    say_who_tied(phone, "Lola", "Ben", "Cora")


def tie_by_ambition(phone):
    begin_tie(phone)
    phone.see("A plain hand")
    phone.tap(ticks_of(phone, "Cora"))
    phone.tap(phone.button(SEVEN_PAIRS))
    collect(phone, "job-tie-ticks", "Cora", "₱120")
    return [-6000, -3000, 12000, -3000]


def tie_by_turn_order(phone):
    begin_tie(phone)
    collect(phone, "job-tie", "Ben", "₱80")
    return [-4000, 8000, -2000, -2000]


def tie_from_two_photos(phone):
    begin_tie(phone)
    phone.photo(phone.button("Photo", within="Ben"), photo_of("456m 234678p 4599s", "222m"))
    phone.see("Which tile was thrown?")
    phone.tap(key(phone, phone.words("{number} Sticks", number=6)))
    phone.photo(phone.button("Photo", within="Cora"), photo_of("1177m 1155p 22776s", "999p"))
    phone.see("{name} collects {amount}", name="Cora", amount="₱140")
    assert "Cora" in verdict(phone).inner_text()
    collect(phone, "job-tie-photos", "Cora", "₱140")
    return [-7000, -3500, 14000, -3500]


FILIPINO_JOBS = {
    plain_win: 4,
    photographed_win: 4,
    tie_by_ambition: 8,
    tie_by_turn_order: 6,
    tie_from_two_photos: 9,
}
HONG_KONG_JOBS = {hong_kong_win: 5}


def count_taps(phone, jobs, balances):
    """Does the jobs one after another. `balances` gives the table's balances now."""
    for job, taps in jobs.items():
        before, phone.taps = balances(), 0
        paid = job(phone)
        assert phone.taps == taps, job.__name__
        assert [now - then for now, then in zip(balances(), before, strict=True)] == paid
