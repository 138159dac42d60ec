import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.errors import InputError
from companion.fields import decode
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from companion.rules.house.toml_file import parse_rules, write_rules
from companion.rules.money import parse_amount
from tests.rules.hands import rngs

FILE = 'format = 1\npreset = "handbook"\n\n[instant]\nkong = 0.75\n\n[play]\njokers = true\n'


@pytest.mark.parametrize(
    "data",
    [
        b"\xef\xbb\xbf" + FILE.encode(),
        FILE.encode("utf-16"),
        FILE.replace("\n", "\r\n").encode(),
        FILE.replace("\n", "\r").encode(),
        FILE.upper().encode(),
        FILE.replace(" = ", "\t=\u00a0").encode(),
        FILE.replace('"handbook"', "“Handbook”").encode(),
        FILE.replace("true", "yes").encode(),
        FILE.replace("kong", "ｋｏｎｇ").encode(),
        *(
            FILE.replace("0.75", price).encode()
            for price in ("0,75", "$0.75", '"0,75"', ".75 # dear", "75¢")
        ),
        b"kong = 0.75\nJokers = on",
    ],
)
def test_a_file_as_people_save_it(data):
    assert parse_rules(decode(data)).changes == {"instant.kong": 75, "play.jokers": True}


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("[instant]\nkongg = 1", 'instant.kongg.*Did you mean "instant.kong"'),
        ("[money]\nkong = 1", 'Did you mean "instant.kong"'),
        ("kong = lots\nsecret = -1", "instant.kong: .*not an amount.*instant.secret"),
        ("kong = 0.255", "instant.kong: .*whole number of cents"),
        ("kong = 1,500", "ambiguous"),
        ("tie = ambiton", 'play.tie.*Did you mean "ambition"'),
        ("kong = 1\nKONG = 2", "Line 2.*set twice"),
        ("kong = 1\n[instant]\nkong = 2", "set twice"),
        ("\n\nkong 1", "Line 3"),
        ("preset = jokers\nbase = 20", "set the stake instead"),
        ("currency = $\nkong = ₱5", "instant.kong: .* is in ₱"),
        ("format = 2", "newer companion"),
        ('preset = "hong-kong"\nlimit = 20', "needs 21 numbers"),
        ("", "empty"),
    ],
)
def test_a_wrong_file_names_the_key_and_the_cause(text, says):
    with pytest.raises(InputError, match=says):
        parse_rules(text)


@pytest.mark.parametrize("typed", ["1500", "₱1,500.00", "1.500,00", "PHP 1500", "1 500"])
def test_large_amounts(typed):
    assert parse_amount(typed, "₱") == 150_000


def test_a_sign_sets_the_currency():
    rules = parse_rules("stake = ₱20")
    assert str(rules.show(rules.price("instant.kong"))) == "₱5"


@given(st.sampled_from(PRESETS), rngs, st.text(min_size=1, max_size=20).filter(str.strip))
def test_export_then_import_gives_the_same_rules(preset, rng, name):
    settings_ = [
        s for s in read_rules(preset).settings.values() if s.kind in ("price", "switch", "choice")
    ]
    source = {
        "preset": preset,
        "name": name,
        "bonus": [{"name": name, "price": 3, "instant": True}],
    }
    for setting in rng.sample(settings_, 8):
        options = {"price": range(900), "switch": (True, False), "choice": list(setting.options)}
        source[setting.key] = rng.choice(options[setting.kind])
    source |= {key: 0 for key in read_rules(preset).settings if key.startswith("base_becomes")}
    try:
        rules = read_rules(source)
    except InputError as error:
        assume("cannot be set while" not in str(error))
        raise
    assert parse_rules(write_rules(rules)) == rules == read_rules(rules.as_json())


@pytest.mark.parametrize("preset", PRESETS)
def test_every_commented_line_of_an_export_can_be_switched_on(preset):
    lines = write_rules(read_rules(preset)).splitlines()[2:]
    rules = parse_rules("\n".join(line.removeprefix("# ") for line in lines))
    assert rules.changes == read_rules(preset).values


@settings(max_examples=500)
@given(st.integers(0, len(FILE)), st.integers(0, 6), st.text("[]{}=\"'.,#\n 0e-_kformatbonus\x00"))
def test_a_mangled_file_is_read_or_refused_in_words(place, cut, junk):
    try:
        assert parse_rules(FILE[:place] + junk + FILE[place + cut :]).name
    except InputError as error:
        assert str(error)
