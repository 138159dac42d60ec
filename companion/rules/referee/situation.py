"""A called Mahjong as the referee holds it: with the whole house rules, and so with their game."""

from companion.rules.games import situation
from companion.rules.house.rules import HouseRules


class Situation(situation.Situation, frozen=True, kw_only=True):
    rules: HouseRules  # a game sees only the part of them that `TableRules` names
