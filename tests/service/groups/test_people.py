"""Who is who in a group, which nights make its season, and where its people are paid."""

import json

import pytest

from companion.service.groups.handles import Handle, handles_of
from companion.service.nights.related import Access
from companion.service.nights.take_in import take_in
from tests.service.memory import RefusedError
from tests.service.memory_table import about, kong, plain, sit
from tests.support import FIXTURES, NAMES


def nights_played(night):
    return {one["name"]: one["nights"] for one in night.season()["players"]}


def test_somebody_who_is_renamed_and_misses_a_week_is_one_person(a):
    first = a.start()
    first.post(plain(1, 0))
    second = first.again(carry_tab=True)
    second.post(about("rename", 1, name="Benny"), kong(1))
    third = second.again(players=["Lola", "Eva", "Cora", "Dado"])
    assert third.offer()["regulars"] == ["Benny"]
    fourth = third.again(players=["benny", "Lola", None, "Ben"])
    assert (fourth.totals["benny"], nights_played(fourth)["benny"]) == (375, 3)
    assert (fourth.totals["Ben"], nights_played(fourth)["Ben"]) == (0, 1)


def test_two_spellings_of_one_person_can_be_joined_with_their_debts(a, b):
    first = a.start()
    first.post(plain(1, 0))
    second = first.again(players=["Lola", "Benjie", "Cora", "Dado"], carry_tab=True)
    second.post(kong(1))
    with pytest.raises(RefusedError, match="two people"):
        a.ask("groups.join_people", token=first.token, key="lola", other="cora")
    a.ask("groups.join_people", token=first.token, key="ben", other="benjie")
    assert (second.totals["Benjie"], second.owed["Benjie"], len(second.totals)) == (375, 375, 4)
    third = second.again(carry_tab=True)
    first.post(kong(1), seen=1, answers=["in_hand:1"])
    assert third.owed == {"Benjie": 450, "Lola": -150, "Cora": -150, "Dado": -150}
    for night in (third, first):
        there = b.take(night)
    assert len(there.totals) == 4


def test_two_people_who_sat_together_in_an_earlier_week_cannot_be_joined(a):
    first = a.start()
    first.post(plain(0, 1))
    second = first.again(players=["Lola", "Eva", "Cora", "Dado"], carry_tab=True)
    with pytest.raises(RefusedError, match="two people"):
        a.ask("groups.join_people", token=second.token, key="ben", other="lola")
    assert second.owed["Ben"] == -100


@pytest.mark.parametrize("how", ["in Play again", "at the table"])
def test_a_regular_who_did_not_come_pays_no_ante_and_is_not_counted(a, how):
    first = a.start("handbook")
    if how == "in Play again":
        second = first.again(keep_pot=False, players=[*NAMES[:3], "Eva"])
    else:
        second = first.again(keep_pot=False)
        second.post(sit("Eva", 3))
    second.post(kong(0))
    assert (second.totals["Dado"], second.totals["Eva"], second.view["pot"]) == (0, -50, 100)
    assert nights_played(second) == {"Lola": 2, "Ben": 2, "Cora": 2, "Dado": 1, "Eva": 1}


def test_a_cash_table_that_was_never_ended_names_the_coins_of_its_pot(a):
    first = a.start("handbook", settle="cash")
    back = [("the pot", name, 25) for name in sorted(NAMES)]
    assert first.coins(first.offer()["hand_back"]) == back
    second = first.again(keep_pot=False)
    antes = [(name, "the pot", 25) for name in sorted(NAMES)]
    assert second.coins(second.entry(1)["moves"]) == antes + back


@pytest.mark.parametrize("version", [2, 3])
def test_a_club_table_with_a_money_tables_names_sees_none_of_its_nights(a, b, version):
    money, club = b.start(), b.start("club")
    money.post(plain(0, 1))
    for night in (money, club):
        here = a.take(night.exported().replace('"format": 3', f'"format": {version}', 1))
    season = here.season()
    assert (season["for_money"], len(season["nights"]), season["same_names"]) == (False, 1, [])


def test_groups_with_the_same_names_are_offered_only_to_those_who_may_open_both(a):
    first, second = a.start(), a.start()
    assert first.season(is_host=False)["same_names"] == []
    (offered,) = first.season(is_host=False, holds=[second.token])["same_names"]
    assert (offered["token"], len(first.season()["nights"])) == (second.token, 1)


def test_a_season_that_names_alone_made_in_an_earlier_release_stays(a):
    for name in ("format-1/night", "format-2/earlier-night", "format-2/night"):
        night = a.take((FIXTURES / f"{name}.jsonl").read_text("utf-8"))
    assert len(night.season()["nights"]) == 3
    assert len(night.again().season()["nights"]) == 4


def test_nights_keep_their_order_under_a_clock_that_was_years_ahead(a, clock):
    clock.advance(days=900)
    first = a.start()
    first.post(plain(0, 1))
    clock.advance(days=-900)
    third = first.again().again()
    assert [night["hands"] for night in third.season()["nights"]] == [1, 0, 0]
    assert (first.offer()["next_token"], third.view["idle"]) == (third.token, False)


def test_a_handle_stays_with_its_person_and_is_never_changed_without_asking(a, b):
    first = a.start()
    a.ask("groups.set_handle", token=first.token, player=1, service="GCash", handle=" 0917\u202c ")
    first.post(about("rename", 1, name="Benny"))
    second = first.again(players=["Benny", "Lola"])
    ben, thief, lola = Handle("GCash", "0917"), Handle("GCash", "0999"), Handle("Maya", "0918")
    assert handles_of(a.context, second.token) == {0: ben}
    assert "0917" not in second.exported()

    def take(*answers):
        texts = second.exported().splitlines()
        return take_in(a.context, texts, Access(True), answers, {0: thief, 1: lola})

    keep, change = take().question.choices
    assert handles_of(a.context, second.token) == {0: ben}
    take(keep.answer)
    assert handles_of(a.context, second.token) == {0: ben, 1: lola}
    b.restore(a.backup())
    take(change.answer)
    assert handles_of(a.context, second.token)[0] == thief
    assert "Here it stays GCash 0917" in json.dumps(b.restore(a.backup())["says"])
    assert handles_of(b.context, second.token) == {0: ben, 1: lola}
    stranger = a.open(second.exported(), is_host=False)["token"]
    assert handles_of(a.context, stranger) == {}
