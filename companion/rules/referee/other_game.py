"""Notices tiles that are the wrong count for this table, but a complete hand in another game."""

from contextlib import suppress

from msgspec import Struct

from companion.errors import InputError
from companion.messages import Message, say
from companion.rules.games import GAMES
from companion.rules.house.parse import read_rules
from companion.rules.referee.verdict import Verdict, judge
from companion.rules.referee.win_request import WinRequest


class OtherGame(Struct, frozen=True, kw_only=True):
    preset: str
    name: Message
    says: Message


def other_game_for(call: WinRequest, verdict: Verdict) -> OtherGame | None:
    """Finds another game in which the tiles are complete, if here their count is wrong."""
    if call.hand is None or verdict.id not in ("dead", "off", "waiting"):
        return None
    for game in GAMES.values():
        if game is verdict.situation.rules.game:
            continue
        with suppress(InputError):
            if judge(read_rules(game.default_preset), WinRequest(hand=call.hand)).reading:
                says = say("rules.other_game", "These tiles make a {game} Mahjong.", game=game.name)
                return OtherGame(preset=game.default_preset, name=game.name, says=says)
    return None
