"""Entries that arrive late, twice, or across one another."""

import pytest

from tests.service.memory_table import (
    DOUBLES,
    DRAW,
    END,
    MemoryTable,
    about,
    balances_in,
    correct,
    handover,
    kong,
    last_winner,
    pay,
    plain,
    sit,
    swap,
    transfer,
    void,
    win,
)
from tests.support import SEVEN_PAIRS

WITH_A_KONG = "[1111m] 456m 234p 678p 45s 99s +6s"
PAY = pay(1, 0, 500)
PAID = {"kind": "paid", "line": 2}
start = MemoryTable.start


def rules(**changes):
    return {"kind": "rules", "rules": {"preset": "classic", **changes}}


def test_a_queued_kong_pays_the_people_whom_its_author_saw():
    table = start()
    table.play(swap(0, 1), sit("E", replaces=3))
    assert balances_in(table.post(kong(0), seen=1)) == [75, -25, -25, -25, 0]


def test_a_queued_win_comes_before_a_newcomer_whom_nobody_had_seen():
    table = start({"markers": {"target": 1}})
    table.play(sit("E", replaces=0))
    table.post(plain(0, 2), seen=1)
    assert table.balances == [-25 + 400 + 100 + 300 - 25, -250, -350, -250, 0]
    assert balances_in(table.post(END))[4] == 25


def test_a_queued_kong_lands_in_its_own_hand_at_that_hands_doubles():
    table = start()
    table.play(DOUBLES, DRAW, kong(1))
    assert "Hand 1 or hand 2?" in table.asked(kong(0), seen=1)
    view = table.post(kong(0), seen=1, answers=table.yes)
    assert (view["recent"][0]["hand"], view["hand"]) == (1, 2)
    assert table.balances == [150 - 25, -50 + 75, -75, -75]


def test_a_queued_kong_is_priced_by_the_rules_that_its_author_saw():
    table = start()
    table.play(rules(kong=1))
    assert balances_in(table.post(kong(0), seen=1))[0] == 75


@pytest.mark.parametrize("meanwhile", [[], [DRAW], [swap(0, 1)], [void(2)], [correct(2, kong(3))]])
def test_another_phones_copy_of_a_kong_is_questioned_by_name(meanwhile):
    table = start()
    table.play(kong(0), *meanwhile)
    assert ": kong" in table.asked(kong(0), seen=1, answers=["in_hand:1"])


def test_a_kong_sent_with_a_win_is_paid_once():
    table = start()
    table.play(kong(0))
    assert balances_in(table.post(kong(0), win(hand=WITH_A_KONG), seen=1))[0] == 75 + 300
    table.play(kong(1))
    assert "B: kong" in table.asked(kong(1), plain(1), seen=3)


def test_a_second_kong_in_the_winning_tiles_is_added_without_a_question():
    table = start()
    table.play(kong(0))
    two = win(hand="[1111m] [4444m] 234p 678p 45s 99s +6s")
    unpaid = table.call("preview", **table.request([two]))["unpaid"]
    assert [one["could_be"] for one in unpaid] == [["kong", "sagasa"]]
    assert balances_in(table.post(kong(0), two))[0] == 150 + 300


def test_a_different_win_straight_after_is_not_questioned():
    table = start()
    table.post(plain(0))
    assert table.post(plain(1))["hand"] == 3


@pytest.mark.parametrize("ending", [win(), plain(), DRAW])
def test_a_second_ending_for_one_hand_is_questioned(ending):
    table = start()
    table.post(ending, by="B")
    assert "Already entered by B" in table.asked(ending, seen=1)


def test_the_same_tiles_cannot_be_passed_off_as_a_later_hand():
    table = start()
    table.post(win())
    table.asked(win(), seen=1)
    assert "a hand ends once" in table.refused(win(), seen=1, answers=table.yes)


def test_a_yes_answers_only_the_question_that_was_put():
    table = start()
    table.post(plain(0))
    table.asked(plain(1), seen=1)
    table.post(plain(1))
    assert "B wins" in table.asked(plain(1), seen=1, answers=table.yes)
    assert table.post(plain(1), seen=1, answers=table.yes)["hand"] == 4


def test_undoing_an_old_win_leaves_a_hand_that_nobody_won():
    garden = about("flowers", 1, count=13)
    table = start({"preset": "classic", "instant": {"garden": 0.25}})
    table.play(kong(0), garden, plain(0), garden, DOUBLES, plain(2, 3), kong(3))
    before = table.balances
    view = table.post(void(4))
    change = [now - was for now, was in zip(table.balances, before, strict=True)]
    assert change == [-300, 100, 100, 100]
    assert view["hand"] == 3
    assert balances_in(table.post(void(view["revision"]))) == before


def test_undoing_the_last_win_reopens_its_hand():
    table = start()
    table.play(DOUBLES, plain(0), swap(0, 1), void(3))
    assert balances_in(table.post(plain(1))) == [-200, 600, -200, -200]
    assert "ends once" in table.refused(void(5))


def test_later_hong_kong_hands_keep_their_dealer_when_an_old_win_is_undone():
    table = start("hong-kong")
    pongs = {"ambitions": ["all_pongs"]}
    table.play(plain(1, 2, **pongs), plain(1, 3, **pongs))
    view = table.post(void(2))
    assert (table.balances, view["facts"]["dealer"]) == ([0, 16, 0, -16], 1)


@pytest.mark.parametrize("second", [PAID, handover(1, 0, 500)])
@pytest.mark.parametrize("first", [about("cash_out", 1), about("cash_out", 0)])
@pytest.mark.parametrize("seen", [2, 3])
def test_a_debt_is_not_paid_twice(first, second, seen):
    table = start()
    table.play(PAY, first)
    assert "may cover this" in table.asked(second, seen=seen)
    assert table.to_settle == []


def test_cashing_out_on_old_amounts_is_refused_or_questioned():
    table = start()
    table.play(PAY, kong(0))
    assert "B pays A $5.25" in table.asked(about("cash_out", 1), seen=2)
    old = about("cash_out", 1, transfers=[transfer(1, 0, 500)])
    assert "amounts have changed" in table.refused(old, seen=2)


@pytest.mark.parametrize("second", [swap(0, 1), swap(1, 0)])
def test_one_swap_entered_from_both_ends_is_one_swap(second):
    table = start()
    table.post(swap(0, 1))
    assert table.post(second, seen=1)["seats"] == [1, 0, 2, 3]
    assert table.post(second)["seats"] == [0, 1, 2, 3]


def test_changes_to_different_rules_both_hold():
    table = start()
    table.post(rules(kong=1))
    table.post(rules(secret=2), seen=1)
    assert balances_in(table.play(kong(0), kong(0, "secret")))[0] == 900


def test_a_second_change_to_one_rule_is_shown_the_first():
    table = start()
    table.post(rules(kong=1, sagasa=3), by="C")
    assert "Kong, Sagasa (entered by C)" in table.asked(rules(kong=2), seen=1)
    table.post(rules(kong=2), seen=1, answers=table.yes)
    assert balances_in(table.play(kong(0), kong(0, "sagasa")))[0] == 1500


def test_a_second_correction_is_shown_the_first():
    table = start()
    table.play(kong(0), correct(2, kong(1)))
    assert "B: kong" in table.asked(correct(2, kong(2)), seen=2)
    assert "B: kong" in table.asked(void(2), seen=2)
    assert table.post(correct(2, kong(1)), seen=2)["revision"] == 3


def test_correcting_what_another_phone_undid_is_asked_about_and_then_paid():
    table = start()
    table.play(kong(0), void(2))
    assert "Undone: A: kong" in table.asked(correct(2, kong(1)), seen=2)
    assert balances_in(table.post(correct(2, kong(1)), seen=2, answers=table.yes))[1] == 75


def test_paid_after_an_unseen_correction_records_the_coins_that_moved():
    table = start()
    table.play(PAY, correct(2, pay(1, 0, 800)))
    table.post(PAID, seen=2)
    assert table.to_settle == [("B", "A", 300)]


def test_a_correction_pays_the_people_who_sat_at_its_entry():
    table = start()
    table.play(kong(0), swap(1, 2), sit("E", replaces=3))
    assert balances_in(table.post(correct(2, kong(1)))) == [-25, 75, -25, -25, 0]


def test_a_tie_is_ruled_again_when_a_dead_hand_is_undone():
    claims = [
        {"player": 1, "hand": "[222m] 456m 234p 678p 45s 99s"},
        {"player": 2, "hand": SEVEN_PAIRS},
    ]
    tie = {"kind": "tie", "discarder": 0, "tile": "6s", "claims": claims}
    table = start("handbook")
    assert last_winner(table.play(about("dead_hand", 2), tie)) == "B"
    assert last_winner(table.post(void(2))) == "C"


def test_a_kong_that_was_queued_before_the_night_ended_is_paid():
    table = start()
    table.post(END)
    assert balances_in(table.post(kong(0), seen=1))[0] == 75
    assert "has ended" in table.refused(kong(1))


def test_two_jokers_for_one_hand_are_questioned():
    table = start("jokers")
    table.post({"kind": "joker", "tile": "1m"})
    assert "The joker is" in table.asked({"kind": "joker", "tile": "2m"}, seen=1)


@pytest.mark.parametrize("played_on", [[], [DRAW]], ids=["reopened", "left behind"])
@pytest.mark.parametrize("entry", [plain(), DOUBLES, about("dead_hand", 1)])
def test_a_held_up_copy_does_not_bring_back_what_was_undone(entry, played_on):
    table = start()
    table.play(entry, *played_on, void(2))
    assert "Undone" in table.asked(entry, seen=1, answers=["in_hand:1"])


def test_a_fact_told_by_two_phones_is_undone_by_one_undo():
    table = start()
    table.play(DOUBLES)
    assert table.post(DOUBLES, seen=1)["revision"] == 2
    assert not table.post(void(2))["facts"]["doubles"]


def test_somebody_who_saw_an_earlier_payment_may_hand_over_more_than_they_owe():
    table = start()
    table.play(PAY, PAID, PAY)
    table.post(handover(1, 0, 600))
    assert table.to_settle == [("A", "B", 100)]


def test_taking_back_a_robbed_sagasa_is_no_change_to_the_amounts_that_were_shown():
    table = start({"play": {"robbed_kong": True}, "markers": {"enabled": False}})
    table.post(kong(0, "sagasa"))
    robbery = plain(1, 0, flags=["robbed_kong"])
    quote = table.call("preview", **table.request([robbery]))["quote"]
    assert "robbed" in table.asked(robbery, quote=quote)
    assert "has changed" in table.asked(robbery, quote="=0:-1,1:1", answers=table.yes)
    table.post(robbery, quote=quote, answers=table.yes[:1])
    assert table.balances == [-200, 400, -100, -100]
