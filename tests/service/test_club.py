import json
from datetime import timedelta
from itertools import count

import pytest

from companion.service.club import endpoints as club
from companion.service.club.settings import ClubSettings
from tests.service.memory import RefusedError, caller, memory_host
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


@pytest.mark.parametrize("call", ["set_defaults", "tables", "put_away", "put_away_old"])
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
    monkeypatch.setattr(club, "LEFT_AFTER", timedelta(hours=-1))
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
    monkeypatch.setattr(club, "LEFT_AFTER", timedelta(hours=-1))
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
        next_week.setattr(club, "LEFT_AFTER", timedelta(hours=-1))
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
