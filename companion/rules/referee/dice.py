"""The dice helper: who is mano, which wall breaks and where, and the steps of the deal."""

from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Meta, Struct

from companion.errors import InputError
from companion.messages import Message, say
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import require_present
from companion.rules.seats import YOU, Name, Seat, in_turn_after, seat_names, seats_playing

Dice = Annotated[list[Annotated[int, Meta(ge=1, le=6)]], Meta(max_length=3)]
_CHOOSING = {
    "winner_rolls": say(
        "guide.winner_rolls",
        "For the first hand the highest roll is mano. After a win, the winner rolls "
        "and counts to the right, starting with themselves. After a draw the mano stays.",
    ),
    "dealer_rolls": say(
        "guide.dealer_rolls",
        "The highest roll rolls again and counts to the right, starting with "
        "themselves, to find the mano.",
    ),
    "table_says": say("guide.table_says", "The table says who is mano."),
    "dealer": say(
        "guide.choosing_the_dealer",
        "Draw seat winds, or let the highest roll deal. The dealer stays after winning or "
        "a draw; otherwise the deal passes to the right.",
    ),
}
_YOUR_WALLS = (
    say("guide.your_wall", "your own wall"),
    say("guide.wall_on_your_right", "the wall on your right"),
    say("guide.wall_across_from_you", "the wall across from you"),
    say("guide.wall_on_your_left", "the wall on your left"),
)


class Rolls(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    seat: Seat  # the mano, or who rolls `mano_dice` to find one
    mano_dice: Dice = []
    wall_dice: Dice = []
    away: list[Seat] = []


class WallBreak(Struct, frozen=True, kw_only=True):
    wall: int | None  # None where the mano picks one
    stack: int
    doubles: bool
    says: list[Message]


class DiceAnswer(Struct, frozen=True, kw_only=True):
    mano: int
    mano_says: Message
    choosing: Message
    rolls_for_mano: bool
    steps: list[Message]
    wall_break: WallBreak | None


def counted_from(seat: int, total: int, away: Collection[int] = ()) -> int:
    """Returns the seat reached by counting `total` players to the right, with `seat` as one."""
    after = in_turn_after(seat, seats_playing(away))
    return [seat, *after[:-1]][(total - 1) % len(after)]


def wall_in_words(wall: int, mano: int, away: Collection[int], names: Sequence[Message]) -> Message:
    """Names a wall by its player, or by where it stands if that player is absent or unnamed."""
    if YOU in names:
        return _YOUR_WALLS[(wall - names.index(YOU)) % 4]
    if wall not in away:
        return say("guide.wall_of", "the wall of {name}", name=names[wall])
    name = names[mano]
    if wall == (mano + 1) % 4:
        return say("guide.wall_on_right", "the wall on the right of {name}", name=name)
    if wall == (mano + 2) % 4:
        return say("guide.wall_across", "the wall across from {name}", name=name)
    return say("guide.wall_on_left", "the wall on the left of {name}", name=name)


def _who_starts(rules: HouseRules, name: Message) -> Message:
    if rules.game.has_rounds and name == YOU:
        return say("guide.you_deal", "You deal.")
    if rules.game.has_rounds:
        return say("guide.is_dealer", "{name} deals.", name=name)
    if name == YOU:
        return say("guide.you_are_mano", "You are mano.")
    return say("guide.is_mano", "{name} is mano.", name=name)


def _wall_break(rules: HouseRules, rolls: Rolls, mano: int, names: list[Message]) -> WallBreak:
    total, rule = sum(rolls.wall_dice), rules.game.mano_rule(rules)
    wall: int | None = counted_from(mano, total)  # four walls stand, however many play
    if rule == "dealer_rolls":
        wall = None
    elif wall == mano and rule == "winner_rolls":
        wall = (mano + 1) % 4
    whose = say("guide.any_other_wall", "any other player's wall")
    if wall is not None:
        whose = wall_in_words(wall, mano, rolls.away, names)
    says = [
        say(
            "guide.break_the_wall",
            "Break {wall}, {stack} stacks from its right end.",
            wall=whose,
            stack=total,
        )
    ]
    doubles = len(set(rolls.wall_dice)) == 1 and rules.uses_doubles
    if doubles:
        says.append(say("guide.doubles", "Doubles! This hand pays double."))
    return WallBreak(wall=wall, stack=total, doubles=doubles, says=says)


def read_dice(rules: HouseRules, rolls: Rolls, names: Sequence[Name] = ()) -> DiceAnswer:
    """Says who is mano and, once the wall's dice are given, where the wall is broken."""
    require_present(rules, rolls.away, rolls.seat)
    if 1 in (len(rolls.mano_dice), len(rolls.wall_dice)):
        raise InputError(say("rules.two_dice", "A roll takes two dice, or three."))
    mano, called, rule = rolls.seat, seat_names(names), rules.game.mano_rule(rules)
    if rolls.mano_dice:
        mano = counted_from(mano, sum(rolls.mano_dice), rolls.away)
    return DiceAnswer(
        mano=mano,
        mano_says=_who_starts(rules, called[mano]),
        choosing=_CHOOSING[rule],
        rolls_for_mano=rule in ("winner_rolls", "dealer_rolls"),
        steps=rules.game.deal_steps(rules, len(seats_playing(rolls.away))),
        wall_break=_wall_break(rules, rolls, mano, called) if rolls.wall_dice else None,
    )
