"""A kong that is entered with a win is shown with it, and follows its corrections."""

from tests.service.memory_table import MemoryTable, correct, kong, plain, void, win

WITH_A_KONG = "[1111m] 456m 234p 678p 45s 99s +6s"
A_WINS, B_WINS = win(0, 2, WITH_A_KONG), win(1, 2, WITH_A_KONG)


def balances_after(*events):
    table = MemoryTable.start()
    table.play(*events)
    return table.balances


def test_the_kong_goes_to_the_corrected_winner_and_back_again():
    table = MemoryTable.start()
    table.post(kong(0), A_WINS)
    preview = table.call("preview", **table.request([correct(3, B_WINS)]))
    assert preview["also_changed"] == ["Corrected: B: kong"]

    posted = table.send(correct(3, B_WINS), quote=preview["quote"])
    assert table.balances == balances_after(kong(1), B_WINS)
    table.post(*map(void, reversed(posted["lines"])))
    assert table.balances == balances_after(kong(0), A_WINS)

    table.post(correct(3, B_WINS))
    table.post(correct(3, A_WINS))
    assert table.balances == balances_after(kong(0), A_WINS)


def test_it_is_undone_if_the_corrected_winner_was_paid_for_it_or_shows_none():
    table = MemoryTable.start()
    table.post(kong(1))
    table.post(kong(0), A_WINS)
    table.post(correct(4, B_WINS))
    assert table.balances == balances_after(kong(1), B_WINS)

    table = MemoryTable.start()
    table.post(kong(0), A_WINS)
    table.post(correct(3, plain(1)))
    assert table.balances == balances_after(plain(1))


def test_a_kong_stays_if_it_was_entered_by_itself_or_its_player_still_wins():
    table = MemoryTable.start()
    table.play(kong(0), A_WINS, correct(3, B_WINS))
    assert table.balances == balances_after(kong(0), B_WINS)

    table = MemoryTable.start()
    table.post(kong(0), A_WINS)
    table.post(correct(3, plain(0, 3)))
    assert table.balances == balances_after(kong(0), plain(0, 3))


def test_the_win_names_its_kong_and_so_does_their_undo():
    table = MemoryTable.start()
    assert table.post(kong(0), A_WINS)["recent"][0]["along"] == ["A: kong"]
    undone = table.post(void(3), void(2))["recent"][0]
    assert undone["along"] == ["Undone: A wins on a discard from C"]
