"""The Visayan game. Whatever it does not say here is as in the Filipino game."""

from companion.messages import Message, say
from companion.rules.games.filipino.game import Filipino
from companion.rules.games.game import Step
from companion.rules.games.table_rules import TableRules
from companion.rules.games.visayan import words
from companion.rules.hand.hand import SpecialSet
from companion.rules.hand.tile_counts import PLAYING
from companion.tiles import DRAGONS, WINDS


class Visayan(Filipino):
    id = "visayan"
    name = say("rules.game_visayan", "Visayan")
    about = say("rules.game_visayan_about", "16 tiles, with winds")
    folders = (*Filipino.folders, __package__)
    presets = ("visayan",)

    playing = PLAYING
    special_sets = (SpecialSet("beauty", DRAGONS), SpecialSet("news", WINDS))
    most_flowers = 8

    tile_names = words.TILE_NAMES
    own_prices = ("instant.beauty", "instant.news")

    def own_rulings(self, rules: TableRules) -> list[Message]:
        return words.own_rulings(rules)

    def turn_steps(self, rules: TableRules) -> list[Step]:
        return words.turn_steps(rules, super().turn_steps(rules))

    def glossary(self, rules: TableRules) -> list[Step]:
        return words.glossary(rules, super().glossary(rules))
