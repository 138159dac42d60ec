"""A night is one night, however many copies of it are opened."""

import json

import pytest

from tests.service.hosts import Host
from tests.service.memory import RefusedError
from tests.service.memory_table import END, correct, handover, kong, pay, plain, sit, void
from tests.support import FIXTURES, NAMES

BOTH, OURS, THEIRS = "Keep the entries of both", "Keep the copy here", "Keep the other copy"


def typed(*seats, **header):
    first = {"format": 1, "rules": "classic", "players": NAMES, "at": "2026-03-01", **header}
    kongs = [{"event": "kong", "seat": seat} for seat in seats]
    return "\n".join(map(json.dumps, [first, *kongs]))


def forked(a, b, ours, theirs):
    here = a.start()
    here.post(plain(0, 1))
    there = b.take(here)
    here.play(*ours)
    there.play(*theirs)
    return here, there


def test_a_stale_file_changes_nothing_and_the_later_copy_stands(a):
    night = a.start()
    night.post(plain(0, 1))
    stale = night.exported()
    night.play(plain(1, 0), plain(1, None))
    before = a.stored
    assert a.take(stale).token == a.taken["current"] == night.token
    assert (a.taken["outcome"], a.stored) == ("known", before)
    assert "here already" in a.taken["says"][0]
    assert night.again(carry_tab=True).owed == {"Lola": 100, "Ben": 500, "Cora": -300, "Dado": -300}


def test_a_night_that_moved_to_another_phone_comes_back_in_its_backup_as_one(a, b):
    night = a.start()
    night.post(plain(0, 1))
    moved = b.take(night)
    moved.post(plain(1, None))
    assert a.restore(b.backup())["says"] == ["Nights brought up to date: 1."]
    assert (list(a.stored), night.totals) == ([night.token], moved.totals)


def test_two_copies_that_differ_are_both_shown_and_nothing_is_stored_until_the_answer(a, b):
    _, there = forked(a, b, [kong(2)], [kong(3), plain(3, 0)])
    before = a.stored
    asked = a.open(there.exported())
    ours, theirs = asked["copies"]
    assert (ours["entries"], ours["hands"], theirs["hands"]) == (["Cora: kong"], 1, 2)
    assert theirs["entries"] == ["Dado: kong", "Dado wins on a discard from Lola"]
    assert ours["standings"][2] == "Cora: −\N{WORD JOINER}$0.25"
    assert (asked["token"], a.stored) == (None, before)


@pytest.mark.parametrize(
    ("choice", "balances"),
    [
        (BOTH, [250, -150, -50, -50]),
        (OURS, [275, -125, -25, -125]),
        (THEIRS, [275, -125, -125, -25]),
    ],
)
def test_a_choice_is_made_once_and_reaches_the_other_phone(a, b, choice, balances):
    _, there = forked(a, b, [kong(2)], [kong(3)])
    chosen = a.take(there, choice)
    assert chosen.balances == list(map(chosen.totals.get, NAMES)) == balances
    assert (a.take(there).token, a.taken["outcome"]) == (chosen.token, "known")
    assert b.take(chosen).balances == balances


def test_a_copy_that_lost_takes_no_more_entries_and_leads_to_the_one_that_counts(a, b):
    here, there = forked(a, b, [kong(2)], [kong(3)])
    seen = here.view["revision"]
    chosen = a.take(there, THEIRS)
    view = a.restarted().ask("tables.look", token=here.token, since=seen)["table"]
    assert (view["copy"], view["next_token"]) == ("replaced", chosen.token)
    assert "Another copy" in here.refused(kong(0))
    assert here.again().token == chosen.token


def test_taking_both_follows_each_undo_and_newcomer_to_its_new_number(a, b):
    theirs = [sit("Eva", 3), kong(4), kong(0), void(5), correct(4, pay(4, 0, 9))]
    _, there = forked(a, b, [pay(0, 1, 7), sit("Fe", 2)], theirs)
    merged = a.take(there, BOTH)
    assert merged.totals == {
        "Lola": 300 - 7 + 9,
        "Ben": -100 + 7,
        "Cora": -100,
        "Dado": -100,
        "Eva": -9,
        "Fe": 0,
    }


@pytest.mark.parametrize(
    ("answer", "cora"), [("No, it is the same", 200), ("Yes, a later hand", 500)]
)
def test_a_win_that_both_copies_have_is_asked_about(a, b, answer, cora):
    _, there = forked(a, b, [plain(2, 0)], [plain(2, 0)])
    assert a.take(there, BOTH, answer).balances[2] == cora
    a.take(there)


def test_an_entry_that_no_longer_fits_is_named_before_it_is_left_out(a, b):
    _, there = forked(a, b, [void(2)], [void(2), pay(0, 1, 7)])
    question = a.open(there.exported(), answers=["copies:both"])["question"]
    assert "Undone: Lola wins" in question["text"] and "already undone" in question["text"]
    assert a.take(there, BOTH, "Leave it out").balances == [-7, 7, 0, 0]


def test_a_payment_marked_on_both_phones_counts_once(a, b):
    _, there = forked(a, b, [END, handover(1, 0, 100)], [END, handover(1, 0, 100)])
    asked = a.open(there.exported(), answers=["copies:both"])["question"]["text"]
    assert asked.count("Ben pays Lola $1") == 2
    assert a.take(there, BOTH, "No, it is the same").owed == {
        "Lola": 200,
        "Cora": -100,
        "Dado": -100,
    }


def test_a_backups_copy_that_differs_waits_beside_and_never_counts(a, b):
    here, _ = forked(a, b, [kong(2)], [kong(3), kong(1)])
    totals = here.totals
    (fork,) = a.restore(b.backup())["forks"]
    assert a.restore(b.backup())["forks"] == [fork]
    assert (a.night(fork).view["copy"], a.night(fork).totals) == ("other", totals)
    assert a.ask("nights.resolve", token=fork)["question"]
    assert a.ask("nights.resolve", token=fork, answers=["copies:both"])["token"] == here.token
    assert (here.balances, a.night(fork).view["copy"]) == ([225, -75, -75, -75], "replaced")
    assert a.restore(b.backup())["forks"] == []


def test_a_typed_night_counts_once_and_so_does_another_with_its_names_and_date(a):
    first = a.take(typed(0, 1))
    assert a.take(typed(0, 1)).token == a.take(typed(0)).token == first.token
    other = a.take(typed(2, 2, 2))
    assert (a.take(typed(0, 1, 0)).token, a.taken["outcome"]) == (first.token, "extended")
    assert first.totals == other.totals == {"Lola": 50, "Ben": -50, "Cora": 150, "Dado": -150}


@pytest.mark.parametrize(("choice", "nights"), [(THEIRS, 1), ("They are two different nights", 2)])
def test_a_typed_night_with_a_line_changed_is_asked_about(a, choice, nights):
    a.take(typed(0, 1, 2, 3))
    retyped = a.take(typed(0, 1, 2, 0), choice)
    assert (retyped.balances, len(retyped.season()["nights"])) == ([100, 0, 0, -100], nights)
    assert a.take(typed(0, 1, 2, 0)).token == retyped.token


@pytest.mark.parametrize("retyped", [(1, 1, 2, 3, 0), (0, 0, 2, 3, 0), (1, 2, 3, 0)])
def test_a_typed_night_with_an_early_line_changed_is_asked_about(a, b, retyped):
    a.take(typed(0, 1, 2, 3, 0))
    assert a.take(typed(*retyped), THEIRS).totals == b.take(typed(*retyped)).totals


def first_release_night(host):
    lines = (FIXTURES / "format-1/night.jsonl").read_text("utf-8").splitlines()
    host.context.nights.append("a" * 24, 1, lines)
    return host.night("a" * 24)


def take_link(host, night):
    link = night.ask("sharing.link", token=night.token, app="https://example.org/")["link"]
    host.taken = host.ask("sharing.take_link", link=link)
    return host.night(host.taken["token"])


@pytest.mark.parametrize("send", [Host.take, take_link])
@pytest.mark.parametrize("next_week_is_here", [True, False])
def test_a_first_release_night_on_two_hosts_has_its_tab_carried_once(a, b, send, next_week_is_here):
    here = first_release_night(a)
    there = send(b, here)
    played, waiting, host = (here, there, b) if next_week_is_here else (there, here, a)
    second = played.again(carry_tab=True)
    arrived = send(host, second)
    assert (waiting.owed, waiting.again().token) == ({}, arrived.token)
    assert (arrived.owed, arrived.totals) == (second.owed, second.totals)


def test_late_money_for_an_entry_that_is_not_here_asks_for_that_night_too(a, b):
    first = a.start()
    first.post(plain(0, 1))
    there = take_link(b, first).again(carry_tab=True)
    here = take_link(a, there)
    first.post(correct(2, plain(1, 0)))
    assert take_link(b, here).owed == here.owed
    assert "entries that are not here" in b.taken["says"][1]
    take_link(b, first)
    assert (take_link(b, here).totals, len(b.taken["says"])) == (here.totals, 1)


@pytest.mark.parametrize("name", ["format-1/night", "format-2/night"])
def test_duplicates_that_an_earlier_release_stored_keep_their_amounts_and_count_once(a, b, name):
    lines = (FIXTURES / f"{name}.jsonl").read_text("utf-8").splitlines()
    stale, whole = "a" * 24, "b" * 24
    a.context.nights.append(stale, 1, lines[:5])
    a.context.nights.append(whole, 1, lines)
    b.restore(a.backup())
    expected = json.loads((FIXTURES / f"{name}.expected.json").read_text())["balances"]
    for host in (a, b):
        assert host.stored == {stale: lines[:5], whole: lines}
        assert host.night(whole).balances == expected != host.night(stale).balances
        assert sorted(host.night(stale).totals.values()) == sorted(expected)
        assert host.night(stale).view["next_token"] == whole


def test_a_file_is_no_key_to_a_laptops_tables(a, b):
    first = a.start()
    first.post(plain(0, 1))
    second = first.again(carry_tab=True)
    a.ask("groups.set_handle", token=second.token, player=0, handle="0917")
    elsewhere = b.take(second)
    elsewhere.post(kong(3))
    before = {token: a.stored[token] for token in (first.token, second.token)}
    for night in (first, elsewhere, elsewhere.again()):
        taken = a.open(night.exported(), is_host=False)
        copy = a.night(taken["token"])
        answers = [taken, copy.view, copy.offer(), copy.season(is_host=False)]
        assert not [token for token in before if token in json.dumps(answers)]
        assert (copy.view["copy"], len(copy.season()["nights"])) == ("read_only", 1)
        with pytest.raises(RefusedError, match="only a copy"):
            copy.again()
    assert {token: a.stored[token] for token in before} == before
    assert second.offer()["next_token"] is None
    assert (
        a.open(elsewhere.exported(), is_host=False, holds=[second.token])["token"] == second.token
    )
    assert second.balances == [-25, -25, -25, 75]


def test_a_guests_own_night_cannot_be_made_to_lead_to_a_strangers(a):
    live = a.start()
    live_id = json.loads(live.exported().splitlines()[0])["id"]
    carried = {"kind": "carry_over", "night_id": live_id, "pot": False}
    line = json.dumps({"event": carried, "hand": 1, "seen": 3, "seats": [0, 1, 2, 3]})
    text = "\n".join([typed(0), '{"event": "end"}', line])
    copy = a.night(a.open(text, is_host=False)["token"])
    assert copy.view["next_token"] is copy.offer()["next_token"] is None


@pytest.mark.parametrize("is_a_next_night", [False, True])
def test_the_id_in_a_file_does_not_repeat_the_request_that_gave_its_link(laptop, is_a_next_night):
    host = Host(laptop)
    live = host.start().again() if is_a_next_night else host.start()
    start = {"id": json.loads(live.exported().splitlines()[0])["id"], "players": NAMES}
    own = host.take(typed(0))
    tokens = [
        host.ask("tables.start", rules="classic", **start)["token"],
        laptop.client.post("/api/tables", json=start | {"rules": "classic"}).json["token"],
        host.ask("groups.again", token=own.token, **start)["token"],
        own.view["next_token"],
        own.offer()["next_token"],
    ]
    assert live.token not in tokens


def test_a_file_without_its_group_cannot_be_made_to_lead_to_a_strangers_table(a, b):
    live, own = a.start(), b.start()
    own.again()
    lines = [json.loads(line) for line in own.exported().splitlines()]
    del lines[0]["group"]
    lines[-1]["event"]["night_id"] = json.loads(live.exported().splitlines()[0])["id"]
    taken = a.open("\n".join(map(json.dumps, lines)), is_host=False)
    assert taken["current"] == taken["token"] != live.token


def test_the_released_import_does_not_end_a_live_table_even_for_the_host(laptop, b):
    live = Host(laptop).start()
    text, before = b.take(live).again().exported(), live.view
    laptop.client.post("/api/tables/import", data=text, headers={"X-Host-Key": laptop.host_key})
    assert live.view == before


def test_the_released_import_gives_a_table_to_read_that_takes_over_nothing(laptop):
    host = Host(laptop)
    first = host.start()
    stale = first.exported()
    first.post(plain(0, 1))
    second = first.again()
    for text in (stale, second.exported()):
        copy = host.night(laptop.client.post("/api/tables/import", data=text).json["token"])
        assert copy.exported() == text and copy.view["copy"] == "read_only"
    assert first.view["next_token"] == first.offer()["next_token"] == second.token
    assert first.totals["Lola"] == 300
