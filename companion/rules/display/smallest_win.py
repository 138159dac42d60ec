"""Says what the smallest win pays. The referee works it out, so the words match the money."""

from msgspec.structs import replace

from companion.messages import Message, say
from companion.rules.house.rules import HouseRules
from companion.rules.referee.check import judge_call
from companion.rules.referee.win_request import WinRequest, as_the_smallest_win
from companion.rules.seats import NOTHING

_WINNER, _DISCARDER, _OTHER = 1, 2, 3  # none of them deals


def least_win_in_words(rules: HouseRules) -> list[Message]:
    """Returns two sentences: who pays what for the smallest win, thrown and self-drawn."""
    call = as_the_smallest_win(rules, WinRequest(winner=_WINNER))
    win = say("rules.plain_win", "A plain win")
    if call.faan is not None:
        win = say("rules.win_of_faan", "A win of {faan} faan", faan=call.faan)
    thrown = judge_call(rules, replace(call, discarder=_DISCARDER)).payments or NOTHING
    drawn = judge_call(rules, replace(call, self_drawn=True)).payments or NOTHING
    discarder, other = rules.show(-thrown[_DISCARDER]), rules.show(-thrown[_OTHER])
    if not thrown[_OTHER]:
        on_a_discard = say(
            "rules.least_from_discarder",
            "{win}: the discarder alone pays {discarder}.",
            win=win,
            discarder=discarder,
        )
    elif thrown[_OTHER] == thrown[_DISCARDER]:
        on_a_discard = say("rules.least_from_each", "{win}: each pays {each}.", win=win, each=other)
    else:
        on_a_discard = say(
            "rules.least_from_all",
            "{win}: the discarder pays {discarder}, and the others {each}.",
            win=win,
            discarder=discarder,
            each=other,
        )
    self_drawn = say(
        "rules.least_from_each",
        "{win}: each pays {each}.",
        win=rules.self_drawn_word,
        each=rules.show(-drawn[_OTHER]),
    )
    return [on_a_discard, self_drawn]
