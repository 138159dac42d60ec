"""The games' `Situation`, typed with the full house rules so the referee can reach the game."""

from companion.rules.games import situation
from companion.rules.house.rules import HouseRules


class Situation(situation.Situation, frozen=True, kw_only=True):
    rules: HouseRules  # a game sees only the part of them that `TableRules` names
