"""How a Filipino table deals and plays, and its words."""

from companion.messages import Message, joined, say
from companion.rules.games import words
from companion.rules.games.game import Dealing, Step
from companion.rules.games.table_rules import TableRules

BUNOT = say("guide.bunot", "Bunot")
MANO = say("guide.mano", "Mano")
FLOWERS = say("guide.flowers", "Flowers")
AIM = say("guide.turn_aim", "The aim")
BAHAY = say("guide.bahay", "Bahay")
_JOKER = Step(
    say("guide.joker", "Joker"),
    say("guide.joker_means", "One suit tile a hand is wild, but never in an exposed set."),
)
_DRAW_THE_JOKER = say("guide.draw_joker", "Draw one suit tile as the joker.")

BONUS_PRESETS = {
    "handbook": say("rules.with_bonuses", "The handbook's"),
    "plain": say("rules.without_bonuses", "None: a plain table"),
}

DEALING = Dealing(
    handfuls=(8, 8),
    dead_wall=0,
    reserve_name=say("guide.flower_wall_name", "Flower wall"),
    breaking=Step(
        say("guide.deal_flower_wall", "Mark the flower wall"),
        say(
            "guide.deal_flower_wall_says",
            "Lift the last stack that you counted onto the one before it. That end is the "
            "flower wall. Deal from the other side of the gap.",
        ),
    ),
    extra_tile=Step(
        say("guide.deal_mano_extra", "One for the mano"),
        say("guide.deal_mano_extra_says", "The mano takes the next tile, and has 17."),
    ),
    replacing_flowers=Step(
        words.REPLACE_FLOWERS,
        say(
            "guide.deal_flowers_in_rounds",
            "Lay your flowers face up. From the mano, each draws as many from the flower wall. "
            "A new flower waits for the next round.",
        ),
    ),
    first_discard=Step(
        words.PLAY,
        say(
            "guide.deal_mano_throws",
            "The mano throws first, and turns go to the right. Draw from where the deal stopped.",
        ),
    ),
)


def _goulash(players: int) -> Message:
    if players == 4:
        return say(
            "guide.goulash",
            "Goulash: all put three tiles in, and each takes one from every other pile.",
        )
    return say("guide.goulash_of_fewer", "Goulash: each swaps one tile with every other player.")


def deal_steps(rules: TableRules, players: int) -> list[Message]:
    """Tells the deal in a few sentences."""
    steps = [
        words.BUILD_THE_WALLS,
        say("guide.flower_wall", "The break marks the flower wall. Deal from its other side."),
        say(
            "guide.deal_eight",
            "From the mano, take eight tiles each, twice. The mano takes a seventeenth.",
        ),
        say(
            "guide.replace_in_rounds",
            "From the mano, replace flowers from the flower wall, in rounds, until none is left.",
        ),
    ]
    if rules.on("play.jokers"):
        steps.append(_DRAW_THE_JOKER)
    if rules.on("play.goulash"):
        steps.append(_goulash(players))
    return [*steps, say("guide.mano_first", "The mano discards first.")]


def before_play(rules: TableRules, players: int) -> list[Step]:
    """Lists the joker and the Goulash, where the table plays them."""
    steps = []
    if rules.on("play.jokers"):
        steps.append(Step(_JOKER.title, joined([_DRAW_THE_JOKER, _JOKER.says])))
    if rules.on("play.goulash"):
        steps.append(Step(say("guide.deal_swap", "Swap tiles"), _goulash(players)))
    return steps


def turn_steps(rules: TableRules) -> list[Step]:
    """Explains a turn to a beginner."""
    steps = [
        Step(
            AIM,
            say(
                "guide.turn_aim_filipino",
                "Make five sets and a pair. A set is three in a row in one suit, or three alike.",
            ),
            "123m 456m 222p 678p 456s 99s",
        ),
        words.draw_and_throw(16),
        Step(
            FLOWERS,
            say(
                "guide.turn_flowers_filipino",
                "Winds and dragons are flowers too. Never throw one: set it aside, "
                "and draw again from the flower wall.",
            ),
            "1z 7z 1f 5f",
        ),
        *words.taking_a_discard(rules, rules.on("play.chow_from_anyone")),
    ]
    if rules.on("play.jokers"):
        steps.append(_JOKER)
    mahjong = say(
        "guide.turn_mahjong_says",
        "When one tile finishes your hand, call it: your own draw, or anyone's discard.",
    )
    return [*steps, words.calling_mahjong(mahjong)]


def glossary(rules: TableRules) -> list[Step]:
    """Lists the words that this table uses, with their meanings."""
    kong = rules.word_in_sentence("kong")
    entries = [
        *words.words_for_sets(rules),
        Step(
            BAHAY,
            say("guide.bahay_means", "A set: a chow, a pong or a {kong}.", kong=kong),
        ),
        Step(
            say("guide.back", "Back"),
            say("guide.back_means", "The pair. Mahjong is five bahay and a back."),
        ),
        Step(
            rules.word("secret"),
            say(
                "guide.secret_means", "A {kong} that you drew yourself, laid face down.", kong=kong
            ),
        ),
        Step(rules.word("sagasa"), rules.meaning("instant.sagasa")),
        Step(
            FLOWERS,
            say(
                "guide.flowers_means",
                "Winds, dragons, flowers and seasons. They go to your garden.",
            ),
        ),
        Step(BUNOT, say("guide.bunot_means", "Drawing your own winning tile.")),
        Step(say("guide.todas", "Todas"), say("guide.todas_means", "Winning on a discard.")),
        Step(MANO, say("guide.mano_means", "The player who starts the hand.")),
    ]
    if rules.price("instant.pick"):
        entries.append(Step(rules.word("pick"), rules.meaning("instant.pick")))
    if rules.on("markers.enabled"):
        pot = say("guide.jai_alai_means", "The pot. The first to collect enough markers takes it.")
        entries.append(Step(say("guide.jai_alai", "Jai alai"), pot))
    if rules.on("play.jokers"):
        entries.append(_JOKER)
    return entries
