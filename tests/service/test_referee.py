"""The referee's calls, as a page makes them."""

import json
import re

import pytest

from tests.service.memory import RefusedError
from tests.support import ALL_CHOW, NAMES, PLAIN, SEVEN_PAIRS

ON_A_DISCARD = {"winner": 1, "discarder": 2}
TWO_FAAN = "123m 456p 789p 45s 99m"  # concealed, and all chows
PURE = "[111s] 222s 777s 45s 88s 1f"
ANSWERED = ["flowers", "exposed"]


def asked(ask, hand, rules="handbook", settled=ANSWERED, **call):
    answer = ask("referee.check", rules=rules, hand=hand, settled=settled, **call)
    return {question["kind"]: question for question in answer["questions"]}


def tied(ask, rules, *hands, **more):
    claims = [{"seat": seat, "hand": hand} for seat, hand in enumerate(hands, 1)]
    tie = {"discarder": 0, "tile": "6s", "claims": claims, **more}
    return ask("referee.tie", rules=rules, players=NAMES, **tie)


def test_a_plain_verdict_has_its_money_and_no_question(ask):
    checked = ask("referee.check", rules="handbook", hand=ALL_CHOW, flowers=3, **ON_A_DISCARD)
    assert (checked["answer"]["worth"], checked["questions"]) == ("$1.25", [])
    assert checked["answer"]["payments"] == [-125, 500, -250, -125]


def test_an_extra_tile_asks_about_a_kong_and_each_answer_wins(ask):
    for hand, labels in (
        ("1111m 456m 234p 678p 45s 99s +6s", ["Kong", "Secret"]),
        (PLAIN + " 1m", ["Kong"]),
    ):
        kong = asked(ask, hand)["kong"]
        assert [option["label"] for option in kong["options"]] == labels
        for option in kong["options"]:
            assert ask("referee.check", rules="handbook", hand=option["hand"])["answer"]["mahjong"]
        assert asked(ask, hand, settled=["kong"]) == {}


def test_sixteen_tiles_ask_for_the_winning_discard(ask):
    hand = "[111m] 456m 234p 678p 45s 99s"
    options = asked(ask, hand)["last_tile"]["options"]
    assert [option["hand"][-3:] for option in options] == ["+3s", "+6s"]
    assert len(asked(ask, hand, {"advice": False})["last_tile"]["options"]) == 27


def test_a_question_is_put_only_if_its_answer_changes_something(ask):
    no_winning_tile = "123m 456m 234p 678p 456s 99s"
    questions = asked(ask, no_winning_tile, settled=[])
    assert {kind: one["decides"] for kind, one in questions.items()} == {
        "winning_tile": False,
        "flowers": False,
        "exposed": False,
    }
    assert asked(ask, no_winning_tile, "plain", settled=[]) == {}
    assert list(asked(ask, PLAIN.replace("45s", "4s 1p"), "jokers")) == ["joker"]
    assert asked(ask, PLAIN.replace("456m", "555m"), {"preset": "plain", "jokers": True}) == {}


def test_a_hong_kong_hand_is_asked_about_before_it_is_ruled_short(ask):
    hand = TWO_FAAN + " +6s"
    assert list(asked(ask, hand, "hong-kong-common")) == ["winner", "self_drawn", "garden"]
    assert asked(ask, hand, "hong-kong-common", **ON_A_DISCARD)["garden"]["decides"]
    assert asked(ask, hand, {"preset": "hong-kong-common", "minimum": 10}) == {}
    counted = asked(ask, hand, "hong-kong-common", flowers=1, **ON_A_DISCARD)["garden"]
    assert (counted["decides"], counted["options"]) == (True, [])
    unmarked = asked(ask, "[111m] 222m 555m 678m 99m 1f", "hong-kong", **ON_A_DISCARD)
    assert unmarked["winning_tile"]["decides"]  # a discard that finishes the chow cannot win


def test_a_tie_asks_about_a_garden_before_it_fines(ask):
    heard = tied(ask, "hong-kong-common", TWO_FAAN, PURE)
    (question,) = heard["questions"]
    assert (question["kind"], question["seat"], question["decides"]) == ("garden", 1, True)
    assert heard["ruling"]["penalties"][1] == -3 * 384
    settled = [{"seat": 1, "kind": "garden"}]
    assert tied(ask, "hong-kong-common", TWO_FAAN, PURE, settled=settled)["questions"] == []
    claims = [{"seat": 1, "hand": TWO_FAAN, "flowers": 0}, {"seat": 2, "hand": PURE}]
    ruling = tied(ask, "hong-kong-common", claims=claims)["ruling"]
    assert (ruling["headline"], ruling["penalties"]) == ("Ben wins", [0, 0, 0, 0])


def test_a_tie_asks_for_the_joker_and_about_a_kong(ask):
    waiting = "[222m] 456m 234p 678p 45s 99s"
    needs_a_joker = waiting.replace("45s", "4s 1p")
    (joker,) = tied(ask, "jokers", needs_a_joker, SEVEN_PAIRS)["questions"]
    assert joker["kind"] == "joker"
    assert tied(ask, "jokers", waiting, SEVEN_PAIRS)["questions"] == []  # no joker changes it
    with_a_kong = waiting.replace("[222m]", "2222m")
    (kong,) = tied(ask, "plain", with_a_kong, SEVEN_PAIRS)["questions"]
    assert (kong["kind"], kong["seat"]) == ("kong", 1)
    assert tied(ask, "plain", kong["options"][0]["hand"], SEVEN_PAIRS)["ruling"]["winners"] == [1]
    assert tied(ask, "plain", with_a_kong, SEVEN_PAIRS, dead=[1])["questions"] == []


def test_outcomes_differ_only_where_the_verdict_or_the_money_does(ask):
    twelve = " 111122223333z"
    hands = [PLAIN + " 1f", PLAIN + " 2f", ALL_CHOW + " 1f", PLAIN + twelve + " 1f", "11111m"]
    outcomes = ask("referee.outcomes", rules="handbook", calls=[{"hand": one} for one in hands])
    first, *others = outcomes["outcomes"]
    assert [other == first for other in others] == [True, False, False, False]
    assert others[-1] is None
    claims = [
        {"seat": 1, "hand": "[222m] 456m 234p 678p 45s 99s"},
        {"seat": 2, "hand": SEVEN_PAIRS},
    ]
    tie = {"discarder": 0, "tile": "6s", "claims": claims}
    ties = ask("referee.tie_outcomes", rules="handbook", ties=[tie, tie | {"dead": [2]}])
    assert [outcome["winners"] for outcome in ties["outcomes"]] == [[2], [1]]


def test_ticks_that_no_hand_could_add_are_named(ask):
    filipino = ask("referee.check", rules="handbook", ambitions=["all_chow"])["cannot_tick"]
    assert filipino == ["all_pong", "back_to_back", "seven_pairs"]
    pure = ask("referee.check", rules="hong-kong", ambitions=["pure_one_suit"])["cannot_tick"]
    assert "dragon_pong" in pure and "all_pongs" not in pure


def test_help_is_in_plain_words(ask):
    def helped(hand, rules="handbook"):
        return ask("referee.help", rules=rules, hand=hand)

    waiting = helped("123456m 222678p 4599s")
    assert (waiting["headline"], waiting["tiles"]) == ("One tile to go", ["3s", "6s"])
    assert waiting["says"] == ["You have 4 of 5 sets, and your pair."]
    full = helped("123456m 222678p 4599s 9m")
    assert (full["throw"], full["groups"][-1]["tiles"]) == ("9m", ["9m"])
    assert helped("1177m 1155p 2277s 999p 6s")["says"] == [
        "You have 6 of the 7 pairs for Seven Pairs."
    ]
    assert helped(PLAIN)["headline"] == "Mahjong!"
    assert "You hold 13, and 14" in helped("123m 456p", "hong-kong")["says"][0]
    silent = helped("123456m 222678p 4599s 9m", {"advice": False})
    assert (silent["throw"], silent["tiles"]) == (None, [])


def test_a_dragon_in_a_filipino_hand_is_a_flower(ask):
    hand = "123456m 222678p 459s 7z"
    advice = "Red Dragon is a flower here: set it aside and draw."
    helped = ask("referee.help", rules="handbook", hand=hand)
    assert (helped["headline"], helped["says"]) == ("That is a flower", [advice])
    for shown in (hand, "123456m 222678p 99s 777z"):
        (reason,) = ask("referee.check", rules="handbook", hand=shown)["answer"]["reasons"]
        assert "aside" in reason and "missing" not in reason


def test_the_chart_knows_the_traps_and_the_tables_game(ask):
    def notes(rules):
        return {one["tile"]: one["note"] for one in ask("referee.tiles", rules=rules)["tiles"]}

    filipino, hong_kong = notes("handbook"), notes("hong-kong")
    assert len(filipino) == 42 and "bird" in filipino["1s"] and "soap" in filipino["5z"]
    assert "flower" in filipino["7z"] and "flower" not in hong_kong["7z"]


def words_in(value):
    """What is said, leaving out ids and keys."""
    if isinstance(value, dict):
        hidden = ("rules", "id", "key", "via", "rule", "value")
        return " ".join(words_in(inner) for key, inner in value.items() if key not in hidden)
    return " ".join(map(words_in, value)) if isinstance(value, list) else json.dumps(value)


def test_a_hong_kong_table_hears_no_filipino_terms(ask):
    rules = {"preset": "hong-kong-common", "tie": "ambition"}
    calls = ("house.describe", "house.editor", "house.sheet", "house.stakes", "referee.turn")
    calls += ("referee.ambitions", "referee.tiles")
    answers = [ask(call, rules=rules) for call in calls]
    answers += [
        tied(ask, rules, TWO_FAAN + " 26f", PURE),
        ask("referee.dice", rules=rules, seat=0, wall_dice=[3, 3]),
        ask("referee.deal", rules=rules, seat=0, wall_dice=[2, 3]),
        ask("referee.check", rules=rules, hand=PURE + " +6s", winner=0, self_drawn=True),
        ask("referee.check", rules=rules, hand="1111m 456p 789p 456s 99m"),
        ask("referee.check", rules=rules, hand="456p 789p 456s 99m"),
    ]
    terms = "mano|bunot|ambition|bahay|secret|sagasa|todas|jai alai"
    assert re.findall(terms, words_in(answers), re.IGNORECASE) == []


def test_typing_sets_claims_and_dice(ask):
    typed = ask("referee.parse", rules="handbook", hand="[1 2 3 balls] east +5 sticks")["tiles"]
    assert (typed["winning"], typed["garden"], len(typed["melds"])) == ("5s", ["1z"], 1)
    assert ask("referee.sets", hand="34555p", tile="5p")["sets"] == [
        ["5p", "5p", "5p"],
        ["3p", "4p", "5p"],
    ]
    table = {"rules": "handbook", "players": ["Lola", "", "Cora", "Dado"], "away": [1]}
    claim = ask("referee.claim", discarder=0, calls=[{"seat": 2, "call": "chow"}], **table)
    assert claim["then"] == "Cora discards, then Dado plays."
    assert ask("referee.dice", seat=0, mano_dice=[1, 1], **table)["mano_says"] == "Cora is mano."


def test_a_refusal_is_in_the_pages_language(ask):
    for language, says in (("en", "is away"), ("fil", "wala sa larong ito")):
        with pytest.raises(RefusedError, match=says) as refusal:
            ask("referee.check", language=language, rules="club", hand=PLAIN, winner=1, away=[1])
        assert (refusal.value.status, refusal.value.id) == (400, "rules.seat_is_away")


def test_a_tie_says_whose_value_its_rule_needs(ask):
    claims = [{"seat": 1, "ambitions": []}, {"seat": 3, "ambitions": []}]
    for rules, to_value in (("handbook", [3, 1]), ("jokers", [3])):
        heard = ask("referee.tie", rules=rules, discarder=2, claims=claims)
        assert (heard["to_value"], heard["questions"]) == (to_value, [])


def test_each_faan_shows_what_the_loser_pays(ask):
    def five_faan(rules, **call):
        prices = ask("referee.faan", rules=rules, **call)
        return prices["who_pays"], next(row["pays"] for row in prices["rows"] if row["faan"] == 5)

    with_a_bonus = {"preset": "hong-kong", "bonus": [{"name": "Birthday", "price": 10}]}
    assert five_faan("hong-kong-common") == ("The thrower pays", "48 chips")
    assert five_faan("hong-kong", winner=0, discarder=1) == ("The thrower pays", "64 chips")
    assert five_faan(with_a_bonus, bonuses=["Birthday"]) == ("The thrower pays", "42 chips")
    drawn = {"winner": 1, "self_drawn": True}
    assert five_faan("hong-kong", **drawn) == ("Each pays, the dealer double", "32 chips")
    assert five_faan("hong-kong", liable=2, **drawn) == ("The liable player pays", "128 chips")
    assert ask("referee.faan", rules="handbook")["rows"] == []


def test_tiles_of_another_game_offer_that_game(ask):
    def offered(rules, hand):
        other = ask("referee.check", rules=rules, hand=hand)["other_game"]
        return other and other["preset"]

    assert offered("handbook", "[111z] 555z 66z 123m 789p") == "hong-kong-common"
    assert offered("hong-kong", ALL_CHOW + " 1z 7z") == "handbook"
    assert offered("handbook", "123m 789p 1z") is None


def test_a_wrong_tick_is_named_and_the_tiles_are_still_judged(ask):
    call = {"rules": "handbook", "hand": PLAIN, "flags": ["bisaklat", "before_the_fifth"]}
    checked = ask("referee.check", skip_wrong_ticks=True, **call)
    assert checked["answer"]["ambitions"] == ["before_the_fifth"]
    assert checked["cannot_tick"] == [tick["id"] for tick in checked["wrong_ticks"]] == ["bisaklat"]
    assert checked["wrong_ticks"][0]["says"].startswith("Bisaklat is not counted. A dealt hand")
    with pytest.raises(RefusedError, match="dealt hand"):
        ask("referee.check", **call)


def test_a_joker_keeps_its_face_and_is_asked_for_only_if_it_can_matter(ask):
    def last_group(hand):
        return ask("referee.check", rules="jokers", hand=hand, joker="9s")["answer"]["layout"][-1]

    assert last_group("[111m] [456m] [234p] [678p] [123s] 99s")["tiles"] == ["9s", "9s"]
    pair = last_group("[111m] [456m] [234p] [678p] [123s] 5m 9s")
    assert (pair["tiles"], pair["faces"]) == (["5m", "5m"], ["5m", "9s"])
    assert "joker" not in asked(ask, "147m 147p 147s 258m 258p 69s", "jokers")
    assert "joker" in asked(ask, "[111m] [456m] [234p] [678p] [123s] 5m 9s", "jokers")


def test_help_does_not_draw_for_a_wind_that_was_replaced(ask):
    helped = ask("referee.help", rules="handbook", hand="[111m] 456m 234p 678p 45s 99s 1z")
    assert (helped["headline"], helped["flowers"]) == ("One tile to go", ["1z"])
    assert "draw" not in " ".join(helped["says"])


def test_away_from_a_table_the_reader_is_spoken_to_as_you(ask):
    unnamed = {"rules": "handbook", "relative_names": True}
    dice = ask("referee.dice", seat=0, wall_dice=[1, 1], **unnamed)
    assert dice["mano_says"] == "You are mano."
    assert dice["wall_break"]["says"][0].startswith("Break the wall on your right, 2 stacks")
    assert ask("referee.dice", seat=1, **unnamed)["mano_says"] == "Right is mano."
    claims = [{"seat": 0, "ambitions": []}, {"seat": 1, "ambitions": []}]
    assert (
        ask("referee.tie", discarder=3, claims=claims, **unnamed)["ruling"]["headline"] == "You win"
    )

    def claimed(*calls):
        calls = [{"seat": seat, "call": call} for seat, call in calls]
        answer = ask("referee.claim", discarder=2 if calls else 3, calls=calls, **unnamed)
        return answer["headline"], answer["then"]

    assert claimed() == ("Nobody takes it", "You draw.")
    assert claimed((0, "pong")) == ("You take it", "You discard, then Right plays.")
    assert claimed((3, "chow")) == ("Left takes it", "Left discards, then you play.")
    assert claimed((0, "kong"))[1].startswith("You draw a replacement and discard,")
    assert claimed((3, "kong"))[1].endswith("and discards, then you play.")
