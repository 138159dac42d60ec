"""Text that could mean two things gets a message. What means one thing is honoured."""

import pytest

from companion.errors import InputError, NotationError
from companion.rules import check, tie
from companion.rules.hand.notation import parse_hand
from companion.rules.house.parse import read_rules
from companion.rules.house.toml_file import parse_rules
from companion.rules.money import parse_amount
from tests.support import PLAIN, SEVEN_PAIRS


@pytest.mark.parametrize(
    "typed",
    [
        *("two flowers", "2 flowers", "one flower", "1 flower", "Two-Seasons", "13 flowers"),
        *("three 5 balls", "three five balls", "3 five balls", "two 5p", "[three 5 balls]"),
        *("two east", "3 red dragons", "three reds"),
    ],
)
def test_a_number_that_may_be_a_count_is_no_tile(typed):
    with pytest.raises(NotationError, match="is that a count"):
        parse_hand(f"123m {typed}")


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("three balls", "3p"),
        ("one two three sticks", "123s"),
        ("three, five balls", "35p"),
        ("4 5 sticks", "45s"),
        ("flower two", "2f"),
        ("2f", "2f"),
    ],
)
def test_a_number_that_can_only_be_a_tile(typed, means):
    assert str(parse_hand(typed)) == means


@pytest.mark.parametrize(
    "typed", ["1 50", "₱1 50", "1\u00a050", "1 5", "1. 50", "1 ,50", "12 3456"]
)
def test_a_space_inside_an_amount(typed):
    with pytest.raises(InputError, match="has a space in it"):
        parse_amount(typed, "₱")


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("name = Lola's #1 rules", "Line 1.*in quotes"),
        ("name = Table#1", "in quotes"),
        ("name = Table # 1", "in quotes"),
        ("[names]\nkong = Kang #2", "Line 2.*in quotes"),
        ("[[bonus]]\nname = Lucky #7\nprice = 1", "Line 2.*in quotes"),
        ("stake = 20 40", "has a space in it"),
        ("preset = hong-kong\nunits = 1, 2, 4, 8, 16, 64, 256, 512, 1,024", "like 1024"),
        ("preset = hong-kong\nunits = 1 2 4 8 16 64 256 640 1 280", "like 1024"),
    ],
)
def test_a_file_that_could_mean_two_things(text, says):
    with pytest.raises(InputError, match=says):
        parse_rules(text)


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ('name = "Lola\'s #1 rules"  # the first', "Lola's #1 rules"),
        ("name = “Lola's #1 rules”", "Lola's #1 rules"),
        ("name = Lola's rules  # since 1998", "Lola's rules"),
    ],
)
def test_a_name_that_means_one_thing(line, name):
    assert parse_rules(line).name == name


def test_a_list_of_units_with_commas_alone():
    rules = read_rules({"preset": "hong-kong", "units": "1,2,4,8,16,32,64,128,256"})
    assert rules.numbers("faan.units")[-2:] == (128, 256)


def tied(first=None, **more):
    claims = [
        {"seat": 1, "hand": "[222m] 456m 234p 678p 45s 99s", **(first or {})},
        {"seat": 2, "hand": SEVEN_PAIRS},
    ]
    return tie({"discarder": 0, "tile": "6s", "claims": claims, **more})


def test_a_seat_written_as_text_and_a_key_in_capitals_are_honoured():
    assert tied()["winners"] == [2]
    assert tied(dead=["2"])["winners"] == tied(Dead=[2.0])["winners"] == [1]
    assert tied(away=["3"])["payments"] == [-350, -175, 525, 0]
    assert tied({"Flags": ["Before the Fifth"]})["payments"] == [-400, -200, 800, -200]


@pytest.mark.parametrize(
    ("first", "more", "says"),
    [
        (None, {"dead": ["Cora"]}, '"dead" must be a whole number'),
        (None, {"dead": 2}, '"dead" must be a list'),
        ({"flags": "before_the_fifth"}, {}, '"flags" must be a list'),
        ({"flags": [5]}, {}, '"flags" must be text'),
        ({"flag": []}, {}, 'Did you mean "flags"'),
        ({"Flags": ["before_the_fifth"], "flags": []}, {}, '"Flags" is set twice'),
    ],
)
def test_a_field_is_never_dropped_in_silence(first, more, says):
    with pytest.raises(InputError, match=says):
        tied(first, **more)


def test_one_field_in_two_spellings_that_agree():
    assert check({"hand": PLAIN, "Hand": PLAIN})["mahjong"]
