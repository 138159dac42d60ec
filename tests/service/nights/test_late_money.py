"""A debt is carried once, and money that reaches an old night moves on to the current one."""

import pytest

from tests.service.memory import RefusedError
from tests.service.memory_table import END, about, correct, handover, kong, plain, transfer, void

LOLA_WON = {"Lola": 300, "Ben": -100, "Cora": -100, "Dado": -100}
KEEP = {"kind": "end", "pot": "keep"}


def week_one(host, *events, rules="classic"):
    night = host.start(rules)
    night.play(plain(0, 1), *events)
    return night


def test_playing_again_from_each_opening_of_a_night_carries_its_tab_and_pot_once(a, b):
    text = week_one(b, KEEP, rules="handbook").exported()
    first, second = (a.take(text).again(carry_tab=True) for _ in range(2))
    assert (first.token, len(a.stored), first.view["pot"]) == (second.token, 2, 100)


@pytest.mark.parametrize("carry_tab", [True, False])
def test_a_night_whose_tab_went_on_elsewhere_says_so(a, b, carry_tab):
    first = week_one(a, rules="handbook")
    first.again(carry_tab=True)
    copy = b.take(first)
    assert "went on elsewhere" in copy.offer()["went_on"]
    with pytest.raises(RefusedError, match="went on elsewhere"):
        copy.again(carry_tab=carry_tab)
    fresh = copy.again(carry_tab=carry_tab, afresh=True)
    assert fresh.owed == dict.fromkeys(LOLA_WON, -25)  # only the new antes
    assert copy.again(afresh=True).token == fresh.token


def test_a_correction_to_last_weeks_win_is_in_tonights_tab_with_its_reason(a):
    first = week_one(a)
    third = first.again(carry_tab=True).again(carry_tab=True)
    posted = first.send(correct(2, plain(1, 0)))
    assert "Lola pays Ben $4" in posted["moved_on"]
    assert (first.owed, third.owed) == ({}, LOLA_WON | {"Lola": -100, "Ben": 300})
    assert third.words[0].endswith(": corrected, a win for Ben")
    assert (third.balances, third.totals["Ben"], third.view["undo"]) == ([0] * 4, 300, None)
    assert "follows from another" in third.refused(void(2))
    first.post(*map(void, posted["lines"]))
    assert third.owed == LOLA_WON


def test_a_queued_kong_follows_somebody_who_is_absent_tonight(a):
    first = a.start()
    second = first.again(players=["Lola", "Ben", "Cora", "Eva"])
    for _ in range(2):
        first.post(kong(3), seen=1, id="queued")
    assert second.owed == {"Dado": 75, "Lola": -25, "Ben": -25, "Cora": -25}
    assert second.words[0].endswith("entered late, Dado: kong")
    assert second.season()["players"][0]["nights"] == 1
    first.call("withdraw", id="queued")
    assert second.owed == {}


def test_each_debt_is_carried_paid_or_left_by_itself(a):
    first = week_one(a)
    second = first.again(carry=[transfer(1, 0, 100)], paid=[transfer(2, 0, 100)])
    assert (first.to_settle, second.to_settle) == ([("Dado", "Lola", 100)], [("Ben", "Lola", 100)])
    first.post(handover(3, 0, 100))  # it stayed here, so paying it moves nothing on
    assert (first.owed, second.to_settle) == ({}, [("Ben", "Lola", 100)])
    first.play(handover(1, 0, 100))  # this one had been carried
    assert first.owed == second.owed == {}


def test_debts_that_changed_since_the_offer_are_not_carried_unseen(a):
    first = week_one(a)
    seen = first.offer()["revision"]
    first.post(kong(1))
    before = a.stored
    for request in ({"carry_tab": True, "seen": seen}, {"carry": [transfer(1, 0, 100)]}):
        with pytest.raises(RefusedError, match="debts have changed"):
            first.again(**request)
    assert a.stored == before


def test_the_next_night_from_another_phone_closes_this_phones_copy_of_the_last(a, b):
    first = week_one(a, KEEP, rules="handbook")
    a.ask("groups.mark_sent", token=first.token)
    assert a.restarted().night(first.token).offer()["sent_away"]
    with pytest.raises(RefusedError, match="Has anyone played since"):
        first.again()
    there = b.take(first).again(carry_tab=True)
    there.post(plain(2, None))
    here = a.take(there)
    assert (first.owed, here.owed, here.totals["Cora"]) == ({}, there.owed, there.totals["Cora"])
    assert (first.view["next_token"], first.offer()["sent_away"]) == (here.token, False)


def test_play_that_the_other_phone_never_saw_is_brought_to_its_next_night(a, b):
    first = week_one(a)
    copy = b.take(first)
    first.post(kong(3))
    copy.post(handover(1, 0, 100))
    second = a.take(copy.again(carry_tab=True))
    assert "entries that are not here" in a.taken["says"][1]
    expected = {"Lola": 175, "Ben": -25, "Cora": -125, "Dado": -25}
    assert (first.owed, second.owed) == ({}, expected)
    a.take(copy, "Keep the entries of both")
    assert (first.owed, second.owed, b.take(second).owed) == ({}, expected, expected)


def test_two_phones_that_each_played_again_carry_the_tab_and_the_pot_once(a, b, clock):
    first = week_one(a, KEEP, rules={"markers": {"target": 2}})
    earlier = b.take(first).again(carry_tab=True)
    earlier.play(plain(0, 1), END)  # Lola takes the pot, in a shutout
    clock.advance(days=7)
    later = first.again(carry_tab=True)
    later.play(plain(0, 1), END)  # and again
    a.take(earlier)
    b.take(later)
    # Three wins, two shutouts, and two pots to which each put in 25.
    expected = {"Lola": 1200 + 600 + 150, "Ben": -850, "Cora": -550, "Dado": -550}
    for host in (a, b):
        current = host.night(host.taken["current"])
        assert current.owed == current.totals == expected
        assert current.season()["pot"] == 0


def test_a_missing_week_does_not_show_an_old_debt_twice(a, b):
    first = week_one(a, END)
    third = b.take(first).again(carry_tab=True).again(carry_tab=True)
    here = a.take(third)
    assert (first.owed, here.owed, first.offer()["next_token"]) == ({}, LOLA_WON, here.token)
    first.post(void(2))
    assert here.owed == {}
    a.restore(b.backup())
    assert here.owed == {} and set(here.totals.values()) == {0}


def test_late_money_waits_for_the_current_night_to_arrive(a, b):
    first = week_one(a)
    second = first.again(carry_tab=True)
    b.take(first).post(void(2))
    assert b.take(second).owed == {}


@pytest.mark.parametrize("writes", [0, 1, 2])
def test_play_again_that_was_interrupted_at_any_write_carries_the_tab_once(a, monkeypatch, writes):
    first, store = week_one(a), a.context.nights
    append, made = store.append, []

    def failing(*arguments):
        if len(made) == writes:
            raise RuntimeError("The power is cut.")
        made.append(arguments)
        append(*arguments)

    with monkeypatch.context() as power_cut, pytest.raises(RuntimeError):
        power_cut.setattr(store, "append", failing)
        first.again(carry_tab=True)
    first = a.restarted().night(first.token)
    assert (first.again(carry_tab=True).owed, first.owed, len(a.stored)) == (LOLA_WON, {}, 2)


def test_a_kept_pot_has_a_holder_who_collects_it_and_pays_it_out(a):
    first = week_one(a, rules="handbook")
    suggested = first.offer(keep_pot=True)
    assert suggested["tab"] == first.offer(keep_pot=True, holder=suggested["holder"])["tab"]
    offer = first.offer(keep_pot=True, holder=2)
    assert sorted(one["words"] for one in offer["tab"])[0].startswith("Ben pays Lola")
    assert -1 not in [one["receiver"] for one in offer["tab"]]
    debts = [transfer(one["payer"], one["receiver"], one["cents"]) for one in offer["tab"]]
    second = first.again(holder=2, paid=debts)
    assert (first.owed, second.owed, second.view["pot_holder"]) == ({}, {}, 2)
    second.post(about("pot_holder", 3))
    assert second.to_settle == [("Cora", "Dado", 100)]
    second.play(handover(2, 3, 100), END)
    assert second.to_settle == [("Dado", name, 25) for name in ("Ben", "Cora", "Lola")]


@pytest.mark.parametrize("marked_there", [True, False])
def test_a_payment_marked_here_and_perhaps_at_the_other_phones_play_again_counts_once(
    a, b, marked_there
):
    first = week_one(a, END)
    copy = b.take(first)
    first.post(handover(1, 0, 100))
    paid = [transfer(2, 0, 100), *[transfer(1, 0, 100)] * marked_there]
    second = a.take(copy.again(carry_tab=True, paid=paid))
    assert (first.owed, second.to_settle) == ({}, [("Dado", "Lola", 100)])


def test_payments_at_play_again_leave_nothing_to_say_on_the_first_phone(a, b):
    first = week_one(a, END)
    a.take(b.take(first).again(carry_tab=True, paid=[transfer(1, 0, 100)]))
    assert (a.taken["says"], first.owed) == (["The night was added."], {})


def test_last_weeks_winner_is_corrected_at_a_jai_alai_table_but_the_marker_stays(a):
    first = week_one(a, KEEP, rules="handbook")
    second = first.again(carry_tab=True)
    before, markers = second.owed, [player["markers"] for player in second.view["players"]]
    right = correct(2, plain(1, 0))
    assert "not the markers" in first.asked(right)
    first.post(right, answers=first.yes)
    assert second.owed == before | {"Lola": before["Ben"], "Ben": before["Lola"]}
    assert [player["markers"] for player in second.view["players"]] == markers == [1, 0, 0, 0]
