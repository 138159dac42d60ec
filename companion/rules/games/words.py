"""The text for beginners that is the same in every game."""

from companion.messages import Message, say
from companion.rules.games.game import Step
from companion.rules.games.table_rules import TableRules

BUILD_THE_WALLS = say("guide.build_walls", "Build four walls, 18 stacks of two.")
REPLACE_FLOWERS = say("guide.deal_replace", "Replace flowers")
PLAY = say("guide.deal_play", "Play")
CHOW = say("guide.chow", "Chow")
PONG = say("guide.pong", "Pong")


def words_for_sets(rules: TableRules) -> list[Step]:
    """Lists the glossary's entries for a chow, a pong and a kong."""
    return [
        Step(CHOW, say("guide.chow_means", "Three in a row, in one suit."), "345p"),
        Step(PONG, say("guide.pong_means", "Three alike."), "777s"),
        Step(
            rules.word("kong"),
            say("guide.kong_means", "Four alike, declared. You draw a replacement."),
            "9999m",
        ),
    ]


def draw_and_throw(tiles: int) -> Step:
    """Explains the plain turn, for a hand of so many tiles."""
    return Step(
        say("guide.turn_draw", "Draw one, throw one"),
        say(
            "guide.turn_draw_says",
            "You hold {tiles} tiles. On your turn, draw one from the wall and throw one face up. "
            "Play goes to the right.",
            tiles=tiles,
        ),
    )


def taking_a_discard(rules: TableRules, chow_from_anyone: bool) -> list[Step]:
    """Explains when a discard can be taken for a chow and for a pong."""
    chow = say(
        "guide.turn_chow_says",
        "Only from the player on your left: take their tile to finish three in a row. "
        "Lay the set face up, and throw.",
    )
    if chow_from_anyone:
        chow = say(
            "guide.turn_chow_from_anyone",
            "From anyone: take their tile to finish three in a row. "
            "Lay the set face up, and throw.",
        )
    pong = say(
        "guide.turn_pong_says",
        "From anyone: take their tile if you hold two alike, or three for a {kong}. "
        "This beats a chow.",
        kong=rules.word_in_sentence("kong"),
    )
    return [Step(CHOW, chow, "345p"), Step(PONG, pong, "777s")]


def calling_mahjong(says: Message) -> Step:
    """Makes the last step of a turn, with the game's own words for it."""
    return Step(say("guide.turn_mahjong", "Mahjong!"), says)
