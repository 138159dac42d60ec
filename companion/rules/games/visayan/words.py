"""What a Visayan table says and teaches, where that differs from a Filipino one."""

from companion.messages import Message, say
from companion.rules.games.filipino.words import AIM, BAHAY, FLOWERS
from companion.rules.games.game import Step
from companion.rules.games.table_rules import TableRules
from companion.tiles import Tile

TILE_NAMES = {
    Tile("5z"): say("tiles.window", "Window"),
    Tile("6z"): say("tiles.berde", "Berde"),
    Tile("7z"): say("tiles.dagger", "Dagger"),
}


def _beauty(rules: TableRules) -> Step:
    says = say(
        "guide.beauty",
        "Dagger, berde and window are a set. Lay them down and say so. Never from a discard, "
        "unless it wins.",
    )
    return Step(rules.word("beauty"), says, "567z")


def _news(rules: TableRules) -> Step:
    says = say(
        "guide.news",
        "One of each wind is a set. Lay them down and say so, then draw a replacement. "
        "Never from a discard.",
    )
    return Step(rules.word("news"), says, "1234z")


def _replacing(steps: list[Step], changes: dict[Message, list[Step]]) -> list[Step]:
    """The steps, with each whose title is in `changes` replaced by the steps given for it."""
    return [new for step in steps for new in changes.get(step.title, [step])]


def turn_steps(rules: TableRules, filipino: list[Step]) -> list[Step]:
    """Rewrites the Filipino steps of a turn for honours, Beauty and NEWS."""
    aim = say(
        "guide.turn_aim_visayan",
        "Make five sets and a pair. A set is three in a row in one suit, or three alike. "
        "Winds and dragons play too, but never in a row.",
    )
    flowers = say(
        "guide.turn_flowers_visayan",
        "Never throw a flower or a season: set it aside, and draw again from the flower wall.",
    )
    changes = {
        AIM: [Step(AIM, aim, "123m 456m 678p 456s 111z 99s")],
        FLOWERS: [Step(FLOWERS, flowers, "1f 5f"), _beauty(rules), _news(rules)],
    }
    return _replacing(filipino, changes)


def glossary(rules: TableRules, filipino: list[Step]) -> list[Step]:
    """Rewrites the Filipino glossary for honours, Beauty and NEWS."""
    bahay = say(
        "guide.bahay_means_visayan",
        "A set: a chow, a pong, a {kong}, {beauty} or {news}.",
        kong=rules.word_in_sentence("kong"),
        beauty=rules.word("beauty"),
        news=rules.word("news"),
    )
    flowers = say("guide.flowers_means_visayan", "The four flowers and the four seasons.")
    dragons = Step(
        say("guide.visayan_dragons", "Dagger, berde, window"),
        say("guide.visayan_dragons_means", "The red, green and white dragons."),
    )
    changes = {
        BAHAY: [Step(BAHAY, bahay), _beauty(rules), _news(rules)],
        FLOWERS: [Step(FLOWERS, flowers), dragons],
    }
    return _replacing(filipino, changes)


def own_rulings(rules: TableRules) -> list[Message]:
    """Lists the rules that no published account gives, as far as they apply at this table."""
    names = {"beauty": rules.word("beauty"), "news": rules.word("news")}
    rulings = [
        say(
            "rules.ruling_beauty",
            "An undeclared {beauty} is still a set, but is not paid. "
            "The winning tile may finish it.",
            beauty=names["beauty"],
        ),
        say(
            "rules.ruling_news",
            "{news} is one of each wind. It must be declared, and adds a tile to the hand.",
            news=names["news"],
        ),
        say(
            "rules.ruling_special_sets",
            "{beauty} and {news} are neither chows nor pongs. They are never claimed from a "
            "discard, so they leave a hand concealed.",
            **names,
        ),
        say(
            "rules.ruling_full_flush",
            "{full_flush} allows no wind or dragon.",
            full_flush=rules.word("full_flush"),
        ),
    ]
    if rules.on("play.jokers"):
        rulings.append(say("rules.ruling_jokers", "A joker stands only for a suit tile."))
    few_flowers = ("instant.no_flowers", "instant.one_flower", "instant.win_without_flowers")
    if rules.for_money and not any(map(rules.on, few_flowers)):
        rulings.append(
            say(
                "rules.ruling_flowers",
                "No flowers, or one, earns nothing: with only eight flowers it is too common.",
            )
        )
    return rulings
