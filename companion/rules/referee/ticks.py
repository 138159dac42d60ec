"""Finds the ambitions and flags that cannot be ticked for a win.

The win's tiles, its seats or its other ticks may each rule one out.
"""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from companion.errors import IllegalError
from companion.messages import Message, say
from companion.rules.hand.hand import Hand
from companion.rules.house.rules import HouseRules
from companion.rules.referee.outcome import outcome_of
from companion.rules.referee.win_request import WinRequest, read_hand, situation_of


class WrongTick(Struct, frozen=True):
    id: str
    says: Message


def _why_refused(rules: HouseRules, call: WinRequest, hand: Hand) -> Message | None:
    try:
        situation_of(rules, call, hand)
    except IllegalError as error:
        return error.message
    return None


def wrong_flags(rules: HouseRules, call: WinRequest) -> list[WrongTick]:
    """Lists the flags that the tiles, the seats or an earlier flag rule out, each with why.

    Raises InputError if the call is impossible even without flags.
    """
    if not call.flags:
        return []
    hand = Hand() if call.hand is None else read_hand(call.hand, rules)
    situation_of(rules, replace(call, flags=[]), hand)
    kept: list[str] = []
    wrong = []
    for flag in call.flags:
        if why := _why_refused(rules, replace(call, flags=[*kept, flag]), hand):
            says = say(
                "rules.tick_not_counted",
                "{name} is not counted. {why}",
                name=rules.word(flag),
                why=why,
            )
            wrong.append(WrongTick(flag, says))
        else:
            kept.append(flag)
    return wrong


def without(call: WinRequest, ticks: Iterable[WrongTick]) -> WinRequest:
    """Returns the request with those flags taken off."""
    ids = {tick.id for tick in ticks}
    return replace(call, flags=[flag for flag in call.flags if flag not in ids])


def cannot_tick(rules: HouseRules, call: WinRequest) -> list[str]:
    """Lists the ids that would make the call impossible if they were ticked as well."""
    game = rules.game
    trials = {flag: replace(call, flags=[*call.flags, flag]) for flag in game.flags_played(rules)}
    if call.ambitions is None:
        # Tiles can be slow to judge, and only the situation can rule a flag out.
        hand = Hand() if call.hand is None else read_hand(call.hand, rules)
        return [flag for flag, trial in trials.items() if _why_refused(rules, trial, hand)]
    ticked = {
        name: replace(call, ambitions=[*call.ambitions, name])
        for name in game.tickable(rules)
        if name not in call.ambitions
    }
    trials = {**ticked, **trials, game.empty_garden: replace(call, flowers=0)}
    return [name for name, trial in trials.items() if not outcome_of(rules, trial)]
