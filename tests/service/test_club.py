import json
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest

from companion.service.club import clock
from companion.service.club import endpoints as club
from companion.service.club.settings import ClubSettings
from companion.service.tables import registry
from tests.service.memory import RefusedError, caller, memory_host
from tests.service.memory_table import DRAW, END, MemoryTable, about, plain, sit, void
from tests.support import NAMES

ids = count()


def start(ask, players=NAMES, rules="club", **more):
    return ask("tables.start", id=f"t{next(ids)}", players=players, rules=rules, **more)["token"]


def end(ask, token):
    ask("tables.post", token=token, id="end", events=[{"kind": "end"}], seen=1, hand=1)


def tokens(ask, **request):
    return [table["token"] for table in ask("club.tables", **request)["tables"]]


def test_the_host_sets_default_rules_that_anybody_can_read(ask):
    assert ask("club.defaults")["rules"] is None
    ask("club.set_defaults", rules="club")
    with pytest.raises(RefusedError):
        ask("club.set_defaults", rules="clubb")
    defaults = ask("club.defaults", is_host=False)
    assert (defaults["rules"]["preset"], defaults["for_money"]) == ("club", False)
    token = start(ask, rules=defaults["rules"])
    assert not ask("tables.look", token=token)["table"]["for_money"]
    assert ask("club.set_defaults", rules="handbook")["for_money"]
    assert ask("club.set_defaults", rules=None)["rules"] is None


def test_the_list_names_each_table_and_its_state(ask):
    ended = start(ask, name="By the window")
    end(ask, ended)
    playing = start(ask, ["", "Ben", "", None])
    rows = [(t["token"], t["name"], t["state"], t["says"]) for t in ask("club.tables")["tables"]]
    assert rows == [
        (playing, "Player 1, Ben and Player 3", "playing", "Playing hand 1"),
        (ended, "By the window", "ended", "Ended"),
    ]


def test_a_table_is_put_away_and_back_and_its_link_still_works(ask):
    old, new = start(ask), start(ask)
    ask("club.put_away", tokens=[old])
    assert (tokens(ask), tokens(ask, put_away=True)) == ([new], [old])
    assert ask("club.tables")["put_away"] == ask("tables.look", token=old)["table"]["revision"] == 1
    with pytest.raises(RefusedError, match="no such table"):
        ask("club.put_away", tokens=[new, "none"])
    ask("club.put_away", tokens=[old], away=False)
    assert tokens(ask) == [new, old]


@pytest.fixture
def host():
    return memory_host()


@pytest.mark.parametrize("call", ["set_defaults", "tables", "put_away", "put_away_old", "evening"])
def test_only_the_host_may(host, call):
    with pytest.raises(RefusedError, match="Only the host"):
        caller(host)(f"club.{call}", is_host=False)


def test_old_tables_are_put_away_together_and_the_list_comes_in_pages(host, monkeypatch):
    ask = caller(host)
    monkeypatch.setattr(club, "AT_A_TIME", 2)
    started = [start(ask) for _ in range(3)]
    assert tokens(ask) + tokens(ask, skip=2) == started[::-1]
    assert [ask("club.tables", skip=skip)["more"] for skip in (0, 2)] == [True, False]
    assert ask("club.put_away_old")["tokens"] == []
    monkeypatch.setattr(clock, "LEFT_AFTER", timedelta(hours=-1))
    assert ask("club.tables")["tables"][0]["says"] == "Left at hand 1"
    assert (ask("club.put_away_old")["tokens"], tokens(ask)) == (started[::-1], [])


def test_a_card_leads_to_the_night_at_its_table_week_after_week(host, monkeypatch):
    ask = caller(host)
    first, second, *_ = cards = host.part(ClubSettings).make_cards()
    assert list(cards.values()) == [1, 2, 3, 4, 5, 6] and cards == ClubSettings(host).make_cards()

    def at(card):
        return ask("club.at_card", card=card, is_host=False)["token"]

    assert ask("club.at_card", card=second) == {"name": "Table 2", "token": None}
    night = start(ask, card=second)
    assert (at(first), at(second)) == (None, night)
    assert ask("club.tables")["tables"][0]["name"] == "Table 2"
    with pytest.raises(RefusedError, match="just started a night at Table 2"):
        start(ask, card=second)
    end(ask, night)
    assert at(second) is None
    later = start(ask, card=second)
    assert at(second) == later
    ask("club.put_away", tokens=[later])
    assert at(second) is None
    left = start(ask, card=second)
    assert at(second) == left
    monkeypatch.setattr(clock, "LEFT_AFTER", timedelta(hours=-1))
    assert at(second) is None


def test_playing_again_keeps_the_card_only_while_the_group_sits_at_it(host, monkeypatch):
    ask = caller(host)
    card, *_ = host.part(ClubSettings).make_cards()

    def again(token):
        return ask("groups.again", token=token, id=f"t{next(ids)}")["token"]

    ours = again(start(ask, card=card))
    assert ask("club.at_card", card=card)["token"] == ours
    end(ask, ours)
    theirs = start(ask, list("WXYZ"), card=card)
    again(ours)
    assert ask("club.at_card", card=card)["token"] == theirs
    with monkeypatch.context() as next_week:
        next_week.setattr(clock, "LEFT_AFTER", timedelta(hours=-1))
        again(theirs)
    assert ask("club.at_card", card=card)["token"] is None


def test_names_are_needed_only_where_there_is_money(ask):
    assert tokens(ask) == [] and start(ask, [""] * 4) in tokens(ask)
    with pytest.raises(RefusedError, match="each player needs a name"):
        start(ask, [""] * 4, rules="handbook")


@pytest.mark.parametrize("card", ["2", "2-0000000000000000"])
def test_a_card_cannot_be_guessed(host, card):
    host.part(ClubSettings).make_cards()
    with pytest.raises(RefusedError, match="not one of this club's"):
        caller(host)("club.at_card", card=card)
    with pytest.raises(RefusedError, match="not one of this club's"):
        start(caller(host), card=card)


def test_a_night_that_cannot_be_played_is_listed_with_its_cause(host):
    broken, sound = start(caller(host)), start(caller(host))
    host.nights.stored[broken].append('{"event": 7}')
    restarted = type(host)(host.nights, host.files)
    listed = caller(restarted)("club.tables")["tables"]
    assert [(t["token"], t["state"]) for t in listed] == [
        (sound, "playing"),
        (broken, "unreadable"),
    ]


def test_settings_from_a_newer_release_are_not_written_over(host):
    newer = json.dumps({"format": 2, "rules": ["in another shape"]}).encode()
    host.files.write("club.json", newer)
    with pytest.raises(RefusedError, match="newer companion"):
        caller(host)("club.set_defaults", rules="club")
    assert host.files.read("club.json") == newer


@pytest.fixture
def set_clock(monkeypatch):
    """Sets the clock that stamps each line, as a difference from the true time."""

    def set_to(**difference):
        at = (datetime.now(UTC) + timedelta(**difference)).replace(microsecond=0).isoformat()
        monkeypatch.setattr(registry, "now", lambda: at)

    return set_to


@pytest.mark.parametrize("rebuilt", [False, True], ids=["as stored", "rebuilt in order of time"])
def test_a_night_under_a_clock_years_ahead_does_not_hold_its_card(host, set_clock, rebuilt):
    ask = caller(host)
    card, *_ = host.part(ClubSettings).make_cards()
    set_clock(days=1000)
    ahead = start(ask, card=card)
    set_clock()
    assert ask("club.at_card", card=card)["token"] is None
    tonight = start(ask, card=card)
    if rebuilt:
        host.nights.stored[ahead] = host.nights.stored.pop(ahead)
    assert ask("club.at_card", card=card)["token"] == tonight
    assert ask("club.put_away_old")["tokens"] == [ahead]


def test_a_card_leads_to_its_latest_night_though_the_clock_was_set_back(host, set_clock):
    ask = caller(host)
    card, *_ = host.part(ClubSettings).make_cards()
    end(ask, start(ask, card=card))
    set_clock(hours=-5)
    later = start(ask, card=card)
    assert ask("club.at_card", card=card)["token"] == later


def table_of(ask, players, name="", **more):
    return MemoryTable(ask, start(ask, list(players), name=name, **more))


def evening(ask):
    """Returns who is at each table, and each person's wins."""
    answer = ask("club.evening")
    people = {one["name"]: one["wins"] for one in answer["people"]}
    return {table["name"]: "".join(table["players"]) for table in answer["tables"]}, people


def test_the_evenings_wins_follow_people_from_table_to_table(host, set_clock):
    ask = caller(host)
    set_clock(hours=-2)
    window, door = table_of(ask, "ABCD", "Window"), table_of(ask, "EFGH", "Door")
    window.play(plain(0), plain(1), DRAW, plain(3), void(5))
    door.play(plain(0))
    set_clock(hours=-1)
    door.play(sit("a", replaces=0))
    assert evening(ask)[0] == {"Window": "BCD", "Door": "aFGH"}
    window.play(sit("E", replaces=0), plain(4))
    door.play(plain(4), plain(4, 3))
    tables, people = evening(ask)
    assert tables == {"Window": "EBCD", "Door": "aFGH"}
    assert list(people.items())[:3] == [("A", 3), ("E", 2), ("B", 1)]
    assert (len(people), people["D"], ask("club.evening")["notes"]) == (8, 0, [])

    set_clock()
    door.play(END)
    table_of(ask, "BCDE")
    ask("club.put_away", tokens=[door.token])
    tables, people = evening(ask)
    assert (tables, people["A"]) == ({"B's table": "BCDE"}, 3)


def test_the_evening_leaves_out_last_weeks_wins_and_all_money(host, set_clock):
    ask = caller(host)
    set_clock(days=-7)
    table_of(ask, "WXYZ").play(plain(0))
    resumed = table_of(ask, "ABCD", "Ours", rules="handbook")
    resumed.play(plain(0))
    set_clock()
    resumed.play(plain(1))
    assert evening(ask)[1] == {
        "B": 1,
        "A": 0,
        "C": 0,
        "D": 0,
    }
    assert "$" not in json.dumps(ask("club.evening"))


def test_the_host_is_told_of_one_name_at_two_tables_that_both_play_on(host, set_clock):
    ask = caller(host)
    set_clock(hours=-1)
    window, door = table_of(ask, "ABCD", "Window"), table_of(ask, "AFGH", "Door")
    set_clock()
    window.play(plain(0))
    door.play(plain(0))
    assert ask("club.evening")["notes"][0].startswith("A is seated at Window and Door.")
    door.play(about("rename", 0, name="A2"))
    assert (evening(ask)[1]["A2"], ask("club.evening")["notes"]) == (1, [])


def test_people_with_no_name_are_not_taken_for_one_another(host):
    ask = caller(host)
    for name in ("Window", "Door"):
        table_of(ask, [""] * 4, name).play(plain(0))
    people = evening(ask)[1]
    assert (len(people), people["Player 1, Door"]) == (8, 1)


def test_a_copy_of_a_night_is_listed_as_one_and_adds_no_wins(host):
    ask = caller(host)
    window = table_of(ask, "ABCD", "Window")
    window.play(plain(0))
    ask("nights.open", attachment=window.exported().encode(), is_host=False)
    listed = [(table["state"], table["says"]) for table in ask("club.tables")["tables"]]
    assert listed == [("idle", "A copy that does not count"), ("playing", "Playing hand 2")]
    assert evening(ask) == ({"Window": "ABCD"}, {"A": 1, "B": 0, "C": 0, "D": 0})
