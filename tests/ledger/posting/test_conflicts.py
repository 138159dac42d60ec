"""Entries that arrive late, twice, or across one another."""

import pytest

from tests.laptop.legacy_api.client import DOUBLES, DRAW, correct, kong, plain, swap, void
from tests.support import SEVEN_PAIRS, win

WITH_A_KONG = "[1111m] 456m 234p 678p 45s 99s +6s"
PAY = {"event": "pay", "from": 1, "to": 0, "cents": 500}


def rules(**changes):
    return {"event": "rules", "rules": {"preset": "classic", **changes}}


def test_a_queued_kong_pays_the_people_whom_its_author_saw(start):
    table = start()
    table.play(swap(0, 1), {"event": "sit", "seat": 3, "name": "E"})
    assert table.post(kong(0), seen=1)["balances"] == [75, -25, -25, -25, 0]


def test_a_queued_win_comes_before_a_newcomer_whom_nobody_had_seen(start):
    table = start({"markers": {"target": 1}})
    table.play({"event": "sit", "seat": 0, "name": "E"})
    state = table.post(plain(0, 2), seen=1)
    assert state["balances"] == [-25 + 400 + 100 + 300 - 25, -250, -350, -250, 0]
    assert table.post({"event": "end"})["balances"][4] == 25


def test_a_queued_kong_lands_in_its_own_hand_at_that_hands_doubles(start):
    table = start()
    table.play(DOUBLES, DRAW, kong(1))
    state = table.post(kong(0), seen=1)
    assert (state["last"]["hand"], state["hand"]) == (1, 2)
    assert state["balances"] == [150 - 25, -50 + 75, -75, -75]


def test_a_queued_kong_is_priced_by_the_rules_that_its_author_saw(start):
    table = start()
    table.play(rules(kong=1))
    assert table.post(kong(0), seen=1)["balances"][0] == 75


@pytest.mark.parametrize("meanwhile", [[], [DRAW], [swap(0, 1)], [void(2)], [correct(2, kong(3))]])
def test_another_phones_copy_of_a_kong_is_questioned_by_name(start, meanwhile):
    table = start()
    table.play(kong(0), *meanwhile)
    assert ": kong" in table.refused(409, kong(0), seen=1)


def test_a_kong_sent_with_a_win_is_paid_once(start):
    table = start()
    table.play(kong(0))
    assert table.post(kong(0), win(hand=WITH_A_KONG), seen=1)["balances"][0] == 75 + 300
    table.play(kong(1))
    assert "B: kong" in table.refused(409, kong(1), plain(1), seen=3)


def test_a_second_kong_in_the_winning_tiles_is_added_without_a_question(start):
    table = start()
    table.play(kong(0))
    two = win(hand="[1111m] [4444m] 234p 678p 45s 99s +6s")
    unpaid = table.client.post(f"{table.path}/preview", json={"event": two}).json["unpaid"]
    assert [one["events"] for one in unpaid] == [["kong", "sagasa"]]
    assert table.post(kong(0), two)["balances"][0] == 150 + 300


def test_a_different_win_straight_after_is_not_questioned(start):
    table = start()
    table.post(plain(0))
    assert table.post(plain(1))["hand"] == 3


@pytest.mark.parametrize("ending", [win(), plain(), DRAW])
def test_a_hand_ends_once_even_for_a_program_that_always_says_another(start, ending):
    table = start()
    table.post(ending, by="B")
    assert "Already entered by B" in table.refused(409, ending, seen=1, another=True)


def test_the_same_tiles_cannot_be_passed_off_as_a_later_hand(start):
    table = start()
    table.post(win())
    table.refused(409, win(), seen=1)
    assert "a hand ends once" in table.refused(400, win(), seen=1, another=True)


def test_a_yes_answers_only_the_question_that_was_put(start):
    table = start()
    table.post(plain(0))
    table.refused(409, plain(1), seen=1)
    table.post(plain(1))
    assert "B wins" in table.refused(409, plain(1), seen=1, another=True)
    assert table.post(plain(1), seen=1, another=True)["hand"] == 4


def test_undoing_an_old_win_leaves_a_hand_that_nobody_won(start):
    garden = {"event": "flowers", "seat": 1, "count": 13}
    table = start({"preset": "classic", "instant": {"garden": 0.25}})
    table.play(kong(0), garden, plain(0), garden, DOUBLES, plain(2, 3), kong(3))
    before = table.balances
    state = table.post(void(4))
    assert [now - was for now, was in zip(state["balances"], before, strict=True)] == [
        -300,
        100,
        100,
        100,
    ]
    assert state["hand"] == 3
    assert table.post(void(state["revision"]))["balances"] == before


def test_undoing_the_last_win_reopens_its_hand(start):
    table = start()
    table.play(DOUBLES, plain(0), swap(0, 1), void(3))
    assert table.post(plain(0))["balances"] == [-200, 600, -200, -200]
    assert "ends once" in table.refused(400, void(5))


def test_later_hong_kong_hands_keep_their_dealer_when_an_old_win_is_undone(start):
    table = start("hong-kong")
    pongs = {"ambitions": ["all_pongs"]}
    table.play(plain(1, 2, **pongs), plain(1, 3, **pongs))
    state = table.post(void(2))
    assert (state["balances"], state["mano"]) == ([0, 16, 0, -16], 1)


@pytest.mark.parametrize(
    "second",
    [
        {"event": "paid", "line": 2},
        {"event": "handover", "transfers": [{"from": 1, "to": 0, "cents": 500}]},
    ],
)
@pytest.mark.parametrize(
    "first", [{"event": "cash_out", "player": 1}, {"event": "cash_out", "player": 0}]
)
@pytest.mark.parametrize("seen", [2, 3])
def test_a_debt_is_not_paid_twice(start, first, second, seen):
    table = start()
    table.play(PAY, first)
    assert "may cover this" in table.refused(409, second, seen=seen)
    assert table.to_settle == []


def test_cashing_out_on_old_amounts_is_refused_or_questioned(start):
    table = start()
    table.play(PAY, kong(0))
    cash_out = {"event": "cash_out", "player": 1}
    assert "B pays A $5.25" in table.refused(409, cash_out, seen=2)
    old = {"transfers": [{"from": 1, "to": 0, "cents": 500}]}
    assert "amounts have changed" in table.refused(400, cash_out | old, seen=2)


@pytest.mark.parametrize("second", [swap(0, 1), swap(1, 0)])
def test_one_swap_entered_from_both_ends_is_one_swap(start, second):
    table = start()
    table.post(swap(0, 1))
    assert [seat["name"] for seat in table.post(second, seen=1)["seats"]] == list("BACD")
    assert [seat["name"] for seat in table.post(second)["seats"]] == list("ABCD")


def test_changes_to_different_rules_both_hold(start):
    table = start()
    table.post(rules(kong=1))
    table.post(rules(secret=2), seen=1)
    assert table.play(kong(0), {"event": "secret", "seat": 0})["balances"][0] == 900


def test_a_second_change_to_one_rule_is_shown_the_first(start):
    table = start()
    table.post(rules(kong=1, sagasa=3), by="C")
    assert "Kong, Sagasa (entered by C)" in table.refused(409, rules(kong=2), seen=1)
    table.post(rules(kong=2), seen=1, another=True)
    assert table.play(kong(0), {"event": "sagasa", "seat": 0})["balances"][0] == 1500


def test_a_second_correction_is_shown_the_first(start):
    table = start()
    table.play(kong(0), correct(2, kong(1)))
    assert "B: kong" in table.refused(409, correct(2, kong(2)), seen=2)
    assert "B: kong" in table.refused(409, void(2), seen=2)
    assert table.post(correct(2, kong(1)), seen=2)["revision"] == 3


def test_correcting_what_another_phone_undid_is_asked_about_and_then_paid(start):
    table = start()
    table.play(kong(0), void(2))
    assert "Undone: A: kong" in table.refused(409, correct(2, kong(1)), seen=2)
    assert table.post(correct(2, kong(1)), seen=2, another=True)["balances"][1] == 75


def test_paid_after_an_unseen_correction_records_the_coins_that_moved(start):
    table = start()
    table.play(PAY, correct(2, PAY | {"cents": 800}))
    table.post({"event": "paid", "line": 2}, seen=2)
    assert table.to_settle == [("B", "A", 300)]


def test_a_correction_is_read_against_its_entrys_own_seats(start):
    table = start()
    table.play(kong(0), swap(1, 2))
    assert table.post(correct(2, kong(1)))["balances"] == [-25, 75, -25, -25]


def test_a_tie_is_ruled_again_when_a_dead_hand_is_undone(start):
    claims = [
        {"seat": 1, "hand": "[222m] 456m 234p 678p 45s 99s"},
        {"seat": 2, "hand": SEVEN_PAIRS},
    ]
    tie = {"event": "tie", "discarder": 0, "tile": "6s", "claims": claims}
    table = start("handbook")
    assert table.play({"event": "dead_hand", "seat": 2}, tie)["last_win"]["wins"][0]["name"] == "B"
    assert table.post(void(2))["last_win"]["wins"][0]["name"] == "C"


def test_a_kong_that_was_queued_before_the_night_ended_is_paid(start):
    table = start()
    table.post({"event": "end"})
    assert table.post(kong(0), seen=1)["balances"][0] == 75
    assert "has ended" in table.refused(400, kong(1))


def test_two_jokers_for_one_hand_are_questioned(start):
    table = start("jokers")
    table.post({"event": "joker", "tile": "1m"})
    assert "The joker is" in table.refused(409, {"event": "joker", "tile": "2m"}, seen=1)


@pytest.mark.parametrize("played_on", [[], [DRAW]], ids=["reopened", "left behind"])
@pytest.mark.parametrize("entry", [plain(), DOUBLES, {"event": "dead_hand", "seat": 1}])
def test_a_held_up_copy_does_not_bring_back_what_was_undone(start, entry, played_on):
    table = start()
    table.play(entry, *played_on, void(2))
    assert "Undone" in table.refused(409, entry, seen=1)


def test_a_fact_told_by_two_phones_is_undone_by_one_undo(start):
    table = start()
    table.play(DOUBLES)
    assert table.post(DOUBLES, seen=1)["revision"] == 2
    assert not table.post(void(2))["doubles"]


def test_somebody_who_saw_an_earlier_payment_may_hand_over_more_than_they_owe(start):
    table = start()
    table.play(PAY, {"event": "paid", "line": 2}, PAY)
    table.post({"event": "handover", "transfers": [{"from": 1, "to": 0, "cents": 600}]})
    assert table.to_settle == [("A", "B", 100)]
