"""How a Hong Kong table deals and plays, and its words."""

from companion.messages import joined, say
from companion.rules.games import words
from companion.rules.games.game import Dealing, Step
from companion.rules.games.table_rules import TableRules

WORDS = {"secret": say("rules.concealed_kong", "Concealed Kong")}
NOUNS = {"secret": say("rules.noun_concealed_kong", "concealed kong")}
LABELS = {"money.base": say("rules.zero_faan_worth", "What 0 faan is worth")}
NUMBERED_FLOWER = say(
    "guide.note_numbered_flower",
    "Set it aside and draw again. It counts if it has your seat's number.",
)
CHOW_CANNOT_WIN = say(
    "rules.chow_cannot_win", "At this table a discard that only completes a chow cannot win."
)
DEAL_STEPS = (
    words.BUILD_THE_WALLS,
    say("guide.dead_wall", "The last 14 tiles are the dead wall, for replacements."),
    say(
        "guide.deal_four",
        "Deal four tiles each, three times, then one each. The dealer takes one more.",
    ),
    say(
        "guide.replace_at_once", "From the dealer, each player replaces all their flowers at once."
    ),
)
DEALING = Dealing(
    handfuls=(4, 4, 4, 1),
    dead_wall=14,
    reserve_name=say("guide.dead_wall_name", "Dead wall"),
    breaking=Step(
        say("guide.deal_dead_wall", "Break the wall"),
        say(
            "guide.deal_dead_wall_says",
            "Break it after the last stack that you counted. The 7 stacks on the right of the "
            "break are the dead wall. Deal from its left.",
        ),
    ),
    extra_tile=Step(
        say("guide.deal_dealer_extra", "One for the dealer"),
        say("guide.deal_dealer_extra_says", "The dealer takes the next tile, and has 14."),
    ),
    replacing_flowers=Step(
        words.REPLACE_FLOWERS,
        say(
            "guide.deal_flowers_at_once",
            "Lay flowers and seasons face up. From the dealer, each draws from the dead wall "
            "until they hold none.",
        ),
    ),
    first_discard=Step(
        words.PLAY,
        say(
            "guide.deal_dealer_throws",
            "The dealer throws first, and turns go to the right. Draw from where the deal stopped.",
        ),
    ),
)


def _winning(rules: TableRules) -> Step:
    says = [
        say(
            "guide.turn_mahjong_says",
            "When one tile finishes your hand, call it: your own draw, or anyone's discard.",
        )
    ]
    if minimum := rules.number("faan.minimum"):
        says.append(say("guide.turn_minimum", "It must be worth {faan} faan.", faan=minimum))
    if not rules.on("play.win_on_chow"):
        says.append(CHOW_CANNOT_WIN)
    return words.calling_mahjong(joined(says))


def turn_steps(rules: TableRules) -> list[Step]:
    """Explains a turn to a beginner."""
    return [
        Step(
            say("guide.turn_aim", "The aim"),
            say(
                "guide.turn_aim_hong_kong",
                "Make four sets and a pair. A set is three in a row in one suit, or three alike. "
                "Winds and dragons never go in a row.",
            ),
            "123m 678p 456s 777z 99s",
        ),
        words.draw_and_throw(13),
        Step(
            say("guide.flowers", "Flowers"),
            say(
                "guide.turn_flowers_hong_kong",
                "Never throw a flower or a season: set it aside, "
                "and draw again from the dead wall.",
            ),
            "1f 5f",
        ),
        *words.taking_a_discard(rules, chow_from_anyone=False),
        _winning(rules),
    ]


def glossary(rules: TableRules) -> list[Step]:
    """Lists the words that this table uses, with their meanings."""
    return [
        *words.words_for_sets(rules),
        Step(
            say("guide.faan", "Faan"),
            say("guide.faan_means", "The points of a hand. Mahjong is four sets and a pair."),
        ),
        Step(say("guide.honours", "Honours"), say("guide.honours_means", "Winds and dragons.")),
        Step(
            say("guide.limit", "Limit"), say("guide.limit_means", "The most that a hand can pay.")
        ),
    ]
