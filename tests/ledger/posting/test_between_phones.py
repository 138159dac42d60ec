"""What the table asks or refuses, so that two phones, a leaver or a restart cost nobody money."""

import pytest

from tests.service.hosts import Clock, Host
from tests.service.memory_table import (
    DRAW,
    END,
    MemoryTable,
    about,
    balances_in,
    handover,
    kong,
    markers_by_seat,
    pay,
    plain,
    sit,
    transfer,
    void,
    win,
)

start = MemoryTable.start
RESUME = {"kind": "resume"}


@pytest.mark.parametrize("ending", [plain(0, 1), DRAW])
@pytest.mark.parametrize("who", ["phone", "by"])
def test_the_same_win_from_another_phone_a_moment_later_is_asked_about(monkeypatch, who, ending):
    clock, table = Clock(monkeypatch), start()
    table.post(ending, **{who: "A"})
    table.post(ending, **{who: "A"})
    assert "Another one?" in table.asked(ending, **{who: "B"})
    assert table.post(ending, answers=table.yes, **{who: "B"})["hand"] == 4
    clock.advance(minutes=10)
    table.post(ending, **{who: "A"})
    table.post(plain(2, 1), **{who: "B"})


def test_an_entry_from_a_phone_that_missed_the_hands_end_is_asked_which_hand():
    table = start("handbook")
    table.play(about("flowers", 0, count=13), plain(1, 2), sit("E", 3))
    before = table.balances
    for event in (kong(0), about("flowers", 0, count=13)):
        assert "Hand 1 or hand 2?" in table.asked(event, seen=1)
        table.post(event, seen=1, answers=["in_hand:2"])
    assert [now - was for now, was in zip(table.balances, before, strict=True)] == [
        150,
        -50,
        -50,
        0,
        -50,
    ]
    posted = table.send(about("flowers", 0, count=13), seen=1, answers=["in_hand:1"])
    assert (posted["lines"], "Nothing was added" in posted["already"]) == ([], True)


def test_no_hand_is_asked_for_where_it_changes_nothing():
    table = start()
    table.play(DRAW)
    table.post(pay(0, 1, 5), seen=1)
    table.play(END)
    assert table.post(kong(0), seen=1)["recent"][0]["hand"] == 1


@pytest.mark.parametrize(("back", "ante"), [(True, 25), (False, 0)])
def test_a_leaver_who_cashed_out_is_not_owed_again_when_the_antes_go_back(back, ante):
    table = start("handbook")
    table.post(plain(3, 0))
    offered = table.call("leaving", player=3)["cash_out_with_ante" if back else "cash_out"]
    coins = [transfer(one["payer"], one["receiver"], one["cents"]) for one in offered]
    assert sum(one["cents"] for one in coins) == 375 + ante
    release = about("release_ante", 3, back=back)
    view = table.post(release, about("leave", 3), about("cash_out", 3, transfers=coins))
    assert view["recent"][0]["together"] == [3, 4, 5]
    assert table.post(END)["pot"] == 0
    assert "D" not in [name for debt in table.to_settle for name in debt]


@pytest.mark.parametrize("choice", [0, 1])
def test_leaving_after_a_cash_out_asks_about_the_ante(choice):
    table = start("handbook")
    table.play(plain(3, 0), about("cash_out", 3))
    question = table.send(about("leave", 3))["question"]
    assert "D still has $0.25 in the jai alai" in question["text"]
    table.post(about("leave", 3), answers=[question["choices"][choice]["answer"]])
    assert table.post(END)["players"][3]["balance"] == 375 + 25 * choice
    assert "D" not in [name for debt in table.to_settle for name in debt]


def test_playing_on_after_the_antes_went_back_restores_them_and_the_markers():
    table = start({"markers": {"top_up": "0.05"}})
    before = table.play(plain(0, None), plain(1, 0))
    after = table.play(END, RESUME)
    assert markers_by_seat(after) == [2, 1, 0, 0]
    assert (after["pot"], balances_in(after)) == (before["pot"], balances_in(before))


def test_undoing_an_old_change_of_seats_says_what_it_changes():
    table = start("handbook")
    table.play(sit("E", 3), plain(0, 1))
    assert "the antes are those of A, B, C, D and E" in table.asked(void(2))
    assert table.post(void(2), answers=table.yes)["pot"] == 125


def test_a_withdrawn_entry_stays_withdrawn_after_a_restart():
    host = Host()
    night = host.start()
    night.call("withdraw", id="queued")
    night = host.restarted().night(night.token)
    assert balances_in(night.post(kong(0), id="queued")) == [0] * 4


def test_a_tie_needs_no_tiles_and_two_alike_are_two_hands():
    table = start("handbook")
    claims = [{"player": 1, "ambitions": []}, {"player": 2, "ambitions": ["all_pong"]}]
    for _ in range(2):
        view = table.post({"kind": "tie", "discarder": 0, "claims": claims})
    assert (view["hand"], view["recent"][0]["words"]) == (3, "Tied Mahjong: C won")


def test_false_claims_are_one_entry_that_names_them_and_one_undo():
    table = start({"preset": "classic", "paying": {"false_mahjong": "1"}})
    claims = [
        {"player": 1, "hand": "[111m] 456m 234p 678p 25s 99s"},
        {"player": 2, "ambitions": []},
        {"player": 3, "hand": "[777m] 888m 234s 119p 13m 88s"},
    ]
    tie = {"kind": "tie", "discarder": 0, "tile": "6s", "claims": claims}
    for event, words, balances in [
        (tie, "Tied Mahjong: C won; B and D called falsely", [100, -300, 500, -300]),
        (about("false_win", 1, others=[3]), "B and D called falsely", [200, -200, 200, -200]),
    ]:
        (entry, *_) = table.post(event)["recent"]
        assert (entry["words"], entry["false_callers"]) == (words, [1, 3])
        assert [one["cents"] for one in entry["amounts"]] == table.balances == balances
        assert balances_in(table.post(void(entry["line"]))) == [0] * 4


def test_a_page_of_history_says_that_a_half_loaded_hand_is_over():
    table = start()
    table.play(kong(0), plain(0, 1), *(pay(0, 1, cents) for cents in range(1, 41)))
    table.post(kong(1), hand=1)
    page = table.call("history")
    assert {entry["event"]["kind"] for entry in page["entries"]} == {"pay", "declared"}
    assert page["ended_hands"] == [1]


@pytest.mark.parametrize(
    ("event", "says"),
    [
        (handover(0, 1, 10**30), "too much for one payment"),
        (handover(0, 0, 5), "Nobody pays themselves"),
        (about("cash_out", 23), "not in this night"),
        (plain(dealer=23), "Player 24 is not at the table"),
        (plain(away=[23]), "Player 24 is not at the table"),
        (about("false_win", 0, others=[23]), "Player 24 is not at the table"),
        (about("pot_holder", 23), "Player 24 is not at the table"),
        (about("release_ante", 23, back=True), "Player 24 is not at the table"),
        (kong(0, "beauty"), "no declaration called"),
        ({"kind": "moved_on", "transfers": []}, "Play again"),
    ],
)
def test_what_cannot_be_is_refused_with_its_cause(event, says):
    assert says in start().refused(event)


def test_beauty_and_news_are_instant_money_at_a_visayan_table():
    table = start({"preset": "visayan", "markers": {"enabled": False}})
    prices = table.view["prices"]["declared"]
    assert (prices["beauty"], prices["news"]) == (25, 50)
    assert balances_in(table.post(kong(0, "beauty"))) == [75, -25, -25, -25]
    shown = win(0, 1, "(567z) (1234z) [1111m] 234p 45s 99s +6s")
    unpaid = table.call("preview", **table.request([shown]))["unpaid"]
    assert [one["could_be"] for one in unpaid] == [["news"], ["kong", "sagasa"]]
    assert balances_in(table.post(kong(1, "news"))) == [25, 125, -75, -75]
