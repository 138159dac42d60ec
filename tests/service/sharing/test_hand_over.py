"""The score passes from phone to phone in links, and the season stays whole."""

import json

import pytest

from companion.service.sharing import link_format
from companion.service.sharing.links import checked_link
from tests.service.memory import RefusedError, caller, memory_host
from tests.service.sharing.nights import APP, Night

LOLA, BEN, CORA, DADO = range(4)


def new_phone():
    return caller(memory_host())


def taken_by(phone, link, **more):
    return Night(phone, phone("sharing.take_link", link=link, **more)["token"])


def season_of(night):
    """Each player's statement, whose last running total must be their balance."""
    report = night.call("sharing.season")["report"]
    assert report["lines"][-1]["totals"] == [player["balance"] for player in report["players"]]
    return report["played"], {
        one["name"]: (one["balance"], one["wins"]) for one in report["players"]
    }


def still_to_pay(phone):
    reports = [night["report"] for night in phone("sharing.all_recent")["nights"]]
    return sorted(
        (
            report["players"][debt["payer"]]["name"],
            report["players"][debt["receiver"]]["name"],
            debt["cents"],
        )
        for report in reports
        for debt in report.get("debts", [])
        if "state" not in debt
    )


def test_three_weeks_on_three_phones_make_one_season():
    a, b, c = new_phone(), new_phone(), new_phone()
    first = Night.start(a, seed=1)
    first.win(LOLA, BEN)
    first.end(holder=CORA)
    second = taken_by(b, first.link()).again()
    second.post({"kind": "rename", "player": BEN, "name": "Benjie"})
    second.win(BEN, None)
    third = taken_by(c, second.end(holder=CORA).link()).again()
    third.kong(DADO)
    link = third.end().link()

    expected = {"Benjie": (7500, 1), "Lola": (3500, 1), "Dado": (-4500, 0), "Cora": (-6500, 0)}
    assert season_of(third) == (3, expected)
    for phone in (a, b, new_phone()):  # one missed a week, one has two, and one has none
        there = taken_by(phone, link, keep_score=False)
        assert season_of(there) == (3, expected)
        assert still_to_pay(phone) == still_to_pay(c) != []
        assert there.call("groups.offer")["sent_away"]

    # The missed night arrives after its result, and counts once.
    assert season_of(taken_by(a, second.link())) == (3, expected)
    assert still_to_pay(a) == still_to_pay(c)


def test_a_years_results_travel_with_a_night_of_60_entries():
    night = Night.start(new_phone(), seed=2)
    for week in range(50):
        night.win(week % 3, DADO)
        night = night.end().again()
        if week == 1:
            early_link = night.link()  # before this night's only hand
    link = night.play_an_evening(60).end().link()
    assert len(link) < 6000
    assert checked_link(link).report.scope == "night"

    phone = new_phone()
    taken_by(phone, early_link)
    assert season_of(taken_by(phone, link)) == season_of(night)
    assert season_of(taken_by(phone, early_link)) == season_of(night)
    shown = json.loads(link_format.unpack(night.link(of="season"))[0])
    assert (shown["played"], len(shown["lines"])) == (51, 51)


def test_results_in_a_link_do_not_replace_a_night_that_is_here_whole():
    first = Night.start(new_phone(), seed=3)
    first.win(LOLA, BEN)
    second = first.end().again()
    before = season_of(second)
    report, extras, *lines = link_format.unpack(second.link())
    assert "8000" in extras
    taken_by(first.ask, link_format.pack(APP, [report, extras.replace("8000", "9000"), *lines]))
    assert season_of(second) == before


def test_a_backup_keeps_the_results_that_came_in_links():
    first = Night.start(new_phone(), seed=4)
    first.win(LOLA, BEN)
    second = taken_by(new_phone(), first.end().again().link())
    restored = new_phone()
    restored("backup.restore", attachment=second.ask("backup.make")["text"].encode())
    assert season_of(Night(restored, second.token)) == season_of(first)


def test_a_link_with_other_figures_changes_nothing():
    night = Night.start(new_phone(), seed=5)
    night.win(LOLA, BEN)
    report, *rest = link_format.unpack(night.link())
    host = memory_host()
    with pytest.raises(RefusedError, match="not what its hands add up to"):
        taken_by(caller(host), link_format.pack(APP, [report.replace("8000", "9000"), *rest]))
    assert (host.nights.stored, host.files.stored) == ({}, {})


def test_a_changed_handle_is_asked_about_and_never_taken_in_passing():
    ours = Night.start(new_phone(), seed=6)
    ours.set_handle(LOLA, "GCash", "0900 000 0000")
    theirs = taken_by(new_phone(), ours.link(handles=True))
    theirs.set_handle(LOLA, "GCash", "0900 999 9999")
    theirs.kong(BEN)
    link = theirs.link(handles=True)

    def account():
        return ours.report["players"][LOLA]["handle"]["handle"]

    assert ours.ask("sharing.take_link", link=link, keep_score=False)["outcome"] == "extended"
    question = ours.ask("sharing.take_link", link=link)["question"]
    assert "0900 999 9999" in question["text"]
    assert account() == "0900 000 0000"
    taken_by(ours.ask, link, answers=[question["choices"][1]["answer"]])
    assert account() == "0900 999 9999"
    assert not ours.call("groups.offer")["sent_away"]


def test_a_guest_of_a_laptop_lists_only_the_nights_whose_links_they_hold():
    laptop = new_phone()
    ours, _ = Night.start(laptop, seed=7), Night.start(laptop, seed=8)
    listed = laptop("sharing.recent", tokens=[ours.token, "gone"], is_host=False)["nights"]
    assert [night["token"] for night in listed] == [ours.token]
    with pytest.raises(RefusedError, match="Only the host"):
        laptop("sharing.all_recent", is_host=False)
    copy = laptop("sharing.take_link", link=ours.link(), is_host=False)
    assert copy["outcome"] == "copy"
    assert ours.token not in json.dumps(copy)


def test_an_old_link_does_not_take_a_correction_out_of_the_season():
    first = Night.start(new_phone(), seed=9)
    (line,) = first.win(LOLA, BEN)
    old_link = first.end().link()
    second = first.again()
    right = {"kind": "win", "winner": LOLA, "discarder": CORA, "ambitions": []}
    first.post({"kind": "correct", "line": line, "event": right})
    there = taken_by(new_phone(), second.link())
    taken_by(there.ask, old_link, keep_score=False)
    assert season_of(there) == season_of(second)
    assert still_to_pay(there.ask) == still_to_pay(second.ask)
