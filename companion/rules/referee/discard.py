"""Checks who may call a discard, and orders them. Ties and claims share it."""

from collections.abc import Collection, Sequence

from companion.errors import IllegalError
from companion.messages import say
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import require_present
from companion.rules.seats import in_turn_after
from companion.tiles import Tile


def require_discardable(tile: Tile, rules: HouseRules) -> None:
    """Raises IllegalError if the tile is a flower in this game."""
    if tile not in rules.game.playing:
        raise IllegalError(
            say(
                "rules.flower_discarded",
                "{tile} is a flower here, and a flower is never discarded.",
                tile=tile.spoken,
            )
        )


def callers_in_turn(
    rules: HouseRules, discarder: int, seats: Sequence[int], away: Collection[int]
) -> list[int]:
    """Sorts the callers into turn order. Raises for one who cannot call, or calls twice."""
    require_present(rules, away, discarder, *seats)
    if discarder in seats:
        raise IllegalError(
            say("rules.own_discard", "The discarder cannot claim their own discard.")
        )
    if len(set(seats)) < len(seats):
        raise IllegalError(say("rules.one_call_each", "Each player makes one call on a discard."))
    return in_turn_after(discarder, seats)


def by_seating(rule: str, seats: list[int]) -> list[int]:
    """Picks the winners among `seats`, given in turn order, under a tie rule that ignores value."""
    if rule == "turn_order":
        return seats[:1]
    if rule == "discarders_left":
        return seats[-1:]
    return seats
