import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.ledger import replay
from companion.ledger.night_file import read_night, totals
from companion.ledger.reports.settle_up import fewest_transfers
from tests.support import CASES, FIXTURES, SEVEN_PAIRS, night_text, win

NIGHT = (CASES / "night.jsonl").read_text()
EXPECTED = json.loads((CASES / "night.expected.json").read_text())
KONG = {"event": "kong", "seat": 1}
PONGS = "[222m] 222p 555p 55s 33z +5s"


def night(*events, **header):
    return read_night(night_text(*events, **header))[1]


def after(*events, **header):
    return totals(night(*events, **header))


def balances(*events, **header):
    return after(*events, **header)["balances"]


def void(line):
    return {"event": "void", "line": line}


def flowers(count, event="flowers"):
    return {"event": event, "seat": 0, "count": count}


@pytest.mark.parametrize(
    "text",
    [
        NIGHT,
        "\ufeff" + NIGHT,
        NIGHT.replace("\n", "\r\n\r\n  "),
        NIGHT.replace("\n", "\r"),
        NIGHT.upper().replace("NULL", "null"),
    ],
    ids=["clean", "BOM", "blank lines", "CR", "capitals"],
)
def test_the_example_night(text):
    assert replay(text) == EXPECTED


def test_each_flower_threshold_pays_once_a_hand():
    events = [flowers(13), flowers(14), win(flowers=16), flowers(13)]
    assert balances(*events)[1] == -25 - 25 - 25 - 125 - 25


def test_voiding_a_threshold_lets_the_next_count_collect_it():
    assert balances(flowers(13), flowers(14), void(2)) == balances(flowers(14))


def test_an_unknown_garden_is_not_an_empty_one():
    opening = flowers(0, "opening_flowers")
    assert balances(opening, win(flowers=0))[1] - balances(opening, win())[1] == -50


@pytest.mark.parametrize(
    "late",
    [
        [{"event": "doubles"}, win()],
        [win(flags=["doubles"])],
        [{"event": "doubles"}, win(flags=["doubles"])],
    ],
)
def test_doubles_cover_the_whole_hand_once_and_no_other(late):
    assert balances(KONG, *late, KONG, rules="classic")[3] == -50 - 200 - 25


def test_the_jai_alai_with_a_shutout_and_a_marker_carried():
    it = night(*[win(discarder=None)] * 3)
    assert totals(it) == {
        "balances": [2600, -900, -900, -900],
        "pot": 100,
        "markers": [1, 0, 0, 0],
    }


def test_voiding_a_void_restores_and_a_correction_takes_the_entrys_place():
    assert balances(KONG, void(2), void(3)) == balances(KONG)
    fix = {"event": "correct", "line": 2, "entry": win(1)}
    assert after(win(), KONG, fix) == after(win(1), KONG)
    assert after(win(), KONG, fix, void(4)) == after(win(), KONG)


def test_a_rule_change_applies_from_then_on():
    change = {"event": "rules", "rules": {"kong": 1}}
    assert balances(KONG, change, KONG)[0] == -25 - 25 - 100


def test_in_format_1_money_stays_with_the_person_and_markers_and_ante_with_the_seat():
    it = night(win(), {"event": "sit", "seat": 0, "name": "Eva"}, win(), {"event": "end"})
    assert totals(it)["balances"] == [475, -250, -500, -250, 525]
    swapped = after(win(), {"event": "swap", "seat": 0, "other": 1})
    assert (swapped["markers"], swapped["balances"][0]) == ([1, 0, 0, 0], 475)


def test_the_pot_can_stay_for_next_time():
    it = night(win(), {"event": "end", "pot": "keep"}, {"event": "resume"})
    assert totals(it) == after(win())


def test_the_hong_kong_deal_and_round_wind():
    draw, wins = {"event": "draw"}, [win(seat, (seat + 1) % 4, PONGS) for seat in (0, 1, 2, 3, 0)]
    dealers = [
        night(draw, *wins[:count], rules="hong-kong").state.deal.dealer for count in range(6)
    ]
    assert dealers == [0, 0, 1, 2, 3, 0]
    assert night(*wins[:4], rules="hong-kong").state.round_wind == "1z"
    assert night(*wins, rules="hong-kong").state.round_wind == "2z"


def test_hong_kong_stakes_after_a_draw_and_a_false_win():
    rules = {"preset": "hong-kong-common", "double_after_draw": True}
    assert balances({"event": "draw"}, win(hand=PONGS), win(hand=PONGS), rules=rules)[0] == 48
    it = night({"event": "false_win", "seat": 1}, rules="hong-kong")
    assert (totals(it)["balances"], it.state.hand_number) == ([256, -768, 256, 256], 1)


def tie(**second):
    claims = [
        {"seat": 1, "hand": "[222m] 456m 234p 678p 45s 99s"},
        {"seat": 2, "hand": SEVEN_PAIRS},
    ]
    return {"event": "tie", "discarder": 0, "tile": "6s", "claims": [claims[0], claims[1] | second]}


def test_in_a_tie_one_claims_doubles_are_everyones_and_a_dead_hand_is_thrown_out():
    assert balances(KONG, tie(flags=["doubles"]), rules="classic") == [-250, 750, -250, -250]
    assert balances({"event": "dead_hand", "seat": 1}, tie(), rules="classic")[2] == 600


def test_no_antes_are_stranded_by_a_rule_change_after_the_end():
    end, change = {"event": "end"}, {"event": "rules", "rules": "handbook"}
    assert after(end, change, {"event": "resume"}, rules="classic")["pot"] == 100
    assert after(end, change, {"event": "resume"}, end, rules="classic")["pot"] == 0


def test_agreed_amounts_override_the_rules():
    assert balances(KONG | {"agreed": {"payments": [-1, 3, -1, -1]}}, rules="club")[1] == 3


def test_cashing_out_squares_one_player():
    it = night(win(), {"event": "cash_out", "player": 2})
    assert (it.state.owed.get(2, 0), totals(it)["balances"][2], sum(it.state.owed.values())) == (
        0,
        -275,
        0,
    )


def test_a_typed_amount_may_have_a_decimal_comma():
    assert (
        balances({"event": "pay", "from": 0, "to": 1, "amount": "1,50"}, rules="classic")[1] == 150
    )


@pytest.mark.parametrize(
    ("events", "says"),
    [
        ([{"event": "knog", "seat": 1}], 'Line 2.*Did you mean "kong"'),
        ([KONG, {"event": "kong", "seat": 4}], "Line 3.*0 to 3"),
        ([win(hand="123m")], "Line 2.*not Mahjong"),
        ([{"event": "win", "hand": "1m", "winner": 0}], "discarder"),
        ([{"event": "dead_hand", "seat": 0}, win()], "Line 3.*dead hand"),
        ([win(rules="jokers")], "night's rules"),
        ([void(1)], "earlier entry"),
        ([void(9)], "earlier entry"),
        ([{"event": "doubles"}], '"doubles" switch'),
        ([flowers(20), flowers(20) | {"seat": 1}], "40 flowers"),
        ([KONG | {"agreed": {"payments": [1, 0, 0, 0]}}], "sum to zero"),
        ([{"event": "rules", "rules": {"currency": "₱"}}], "another currency"),
    ],
)
def test_a_wrong_night_names_the_line_and_the_cause(events, says):
    with pytest.raises(InputError, match=says):
        night(*events)


@given(st.lists(st.integers(-4, 4), min_size=1, max_size=6))
def test_settling_takes_the_fewest_transfers(balances):
    def fewest(owed):
        first, *rest = [cents for cents in owed if cents] or [0]
        merges = ([*rest[:i], rest[i] + first, *rest[i + 1 :]] for i in range(len(rest)))
        return min((1 + fewest(merged) for merged in merges), default=0)

    owed = dict(enumerate([*balances, -sum(balances)]))
    transfers, best = fewest_transfers(owed), fewest(owed.values())
    for transfer in transfers:
        owed[transfer.payer] += transfer.cents
        owed[transfer.receiver] -= transfer.cents
    assert not any(owed.values())
    assert len(transfers) == best


JUNK = st.sampled_from(
    [None, True, -1, 0, 1, 3, 7, 1.5, "", "1m", "void", [], [None], {}, {"event": "draw"}, [{}]]
)


@settings(max_examples=400)
@given(st.data())
def test_a_mangled_night_is_replayed_or_refused_in_words(data):
    lines = [
        json.loads(row)
        for row in (FIXTURES / "format-1/night.jsonl").read_text("utf-8").splitlines()
    ]
    target = data.draw(st.sampled_from(lines))
    while True:
        key = data.draw(
            st.sampled_from(list(target) if isinstance(target, dict) else range(len(target)))
        )
        if not (target[key] and isinstance(target[key], dict | list) and data.draw(st.booleans())):
            break
        target = target[key]
    target[key] = data.draw(JUNK)
    try:
        result = replay("\n".join(map(json.dumps, lines)))
    except InputError as error:
        assert "Line" in str(error) or "newer companion" in str(error)
    else:
        assert sum(result["balances"]) + result["pot"] == 0
