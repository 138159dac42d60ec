"""Private help with a hand in play, in plain words."""

from msgspec import Struct

from companion.messages import Message, say
from companion.rules.hand.advice import Advice, advise, best_discard, nearest_shape
from companion.rules.hand.free_tiles import FreeTiles
from companion.rules.house.rules import HouseRules
from companion.rules.referee.check import answer_for
from companion.rules.referee.hand_groups import Group, layout_of_nearest
from companion.rules.referee.situation import Situation
from companion.rules.referee.verdict import (
    THAT_IS_A_FLOWER,
    Verdict,
    flowers_held_as_tiles,
    free_tiles_of,
    judge,
    set_aside_and_draw,
    tiles_in_words,
    undeclared_special_set,
)
from companion.rules.referee.win_request import WinRequest
from companion.tiles import Tile

_SETS = ("chow", "pong", "kong", "special")


class Help(Struct, kw_only=True):
    headline: Message
    says: list[Message]
    groups: list[Group]
    flowers: list[Tile]
    throw: Tile | None = None
    tiles: list[Tile] = []  # that would win, or help
    tiles_say: Message | None = None


def _progress(rules: HouseRules, tiles: FreeTiles, groups: list[Group]) -> Message:
    kinds, shape = [group.kind for group in groups], nearest_shape(tiles)
    sets = sum(kind in _SETS for kind in kinds)
    if shape == "orphans":
        name = rules.word("thirteen_orphans")
        return say("guide.help_orphans", "You are nearest to {name}.", name=name)
    if shape == "seven_pairs":
        return say(
            "guide.help_pairs",
            "You have {pairs} of the 7 pairs for {name}.",
            pairs=min(kinds.count("pair"), 7),
            name=rules.word("seven_pairs"),
        )
    counts = {"sets": sets, "all": rules.game.sets}
    if "pair" in kinds:
        return say(
            "guide.help_sets_and_pair", "You have {sets} of {all} sets, and your pair.", **counts
        )
    spare = [tile for group in groups if group.kind not in _SETS for tile in group.tiles]
    if len(set(spare)) < len(spare):  # two alike, which are as useful apart
        return say("guide.help_only_sets", "You have {sets} of {all} sets.", **counts)
    return say("guide.help_sets", "You have {sets} of {all} sets, and no pair yet.", **counts)


def _to_go(off: int) -> Message:
    if off == 1:
        return say("guide.help_one_to_go", "One tile to go")
    return say("guide.help_to_go", "{count} tiles to go", count=off)


def _what_the_tiles_do(advice: Advice, after_a_throw: bool) -> Message:
    if advice.off > 1:
        return say("guide.help_these_help", "These would help")
    if after_a_throw:
        return say("guide.help_then_win_with", "Then you win with")
    return say("guide.help_win_with", "You win with")


def _declare_first(verdict: Verdict, name: Message) -> Help:
    return Help(
        headline=say("guide.help_declare", "Declare {name}", name=name),
        says=[say("guide.help_declare_says", "Lay its four tiles down, and draw a replacement.")],
        groups=answer_for(verdict).layout,
        flowers=list(verdict.situation.hand.garden),
    )


def help_after_throwing(situation: Situation, throw: Tile | None) -> Help:
    """Says how near a hand is and what it needs, once `throw` has gone. None throws nothing."""
    rules, tiles = situation.rules, free_tiles_of(situation)
    if throw:
        tiles = tiles.less(throw)
    advice = advise(tiles, full=False)
    groups = layout_of_nearest(situation, advice.groups)
    says = [_progress(rules, tiles, groups)]
    if advice.jokers:
        says.append(say("guide.help_jokers", "Keep your jokers: each stands for any suit tile."))
    if to_declare := undeclared_special_set(situation):
        says.append(
            say("guide.help_declare_later", "Declare {name} on your turn.", name=to_declare)
        )
    minimum = rules.game.minimum(rules)
    if minimum and advice.off == 1:
        says.append(say("guide.turn_minimum", "It must be worth {faan} faan.", faan=minimum))
    return Help(
        headline=_to_go(advice.off),
        says=says,
        groups=groups,
        flowers=list(situation.hand.garden),
        throw=throw,
        tiles=tiles.waits() if advice.off == 1 else advice.helps,
        tiles_say=_what_the_tiles_do(advice, throw is not None),
    )


def _in_play(verdict: Verdict) -> Help:
    situation = verdict.situation
    if verdict.id != "no_shape":  # one tile short, so there is nothing to throw yet
        return help_after_throwing(situation, None)
    if to_declare := undeclared_special_set(situation):
        return _declare_first(verdict, to_declare)
    return help_after_throwing(situation, best_discard(free_tiles_of(situation)))


def _tap_what_was_declared(verdict: Verdict) -> Message:
    if name := undeclared_special_set(verdict.situation):
        return say("guide.help_special", "If you declared {name}, tap it.", name=name)
    kong = verdict.situation.rules.word_in_sentence("kong")
    return say("guide.help_kong", "If you declared a {kong}, tap it.", kong=kong)


def _wrong_count(verdict: Verdict) -> tuple[Message, list[Message]]:
    hand, rules = verdict.situation.hand, verdict.situation.rules
    if flowers := flowers_held_as_tiles(verdict.situation):
        return THAT_IS_A_FLOWER, [set_aside_and_draw(flowers)]
    needed = hand.tiles_needed(rules.game.sets)
    says = [
        say(
            "guide.help_count",
            "That is {tiles}. You hold {held}, and {full} after you draw.",
            tiles=tiles_in_words(len(hand.in_play)),
            held=needed - 1,
            full=needed,
        )
    ]
    if len(hand.in_play) > needed:
        says.append(_tap_what_was_declared(verdict))
    else:
        says.append(say("guide.help_exposed", "Your sets on the table count too."))
    return verdict.headline, says


def help_with(rules: HouseRules, hand: str, joker: Tile | None) -> Help:
    """Explains a player's tiles: their sets, what to throw and what they need."""
    verdict = judge(rules, WinRequest(hand=hand, joker=joker))
    if verdict.id == "dead":
        headline, says = _wrong_count(verdict)
    elif verdict.id == "win":
        headline = verdict.headline
        says = [say("guide.help_call_it", "Your hand is complete. Call it!")]
    elif verdict.reading:
        headline = say("guide.help_complete", "Your hand is complete")
        says = [
            say(
                "guide.help_check_faan",
                "It must be worth {faan} faan, with your seat and flowers. Check before you call.",
                faan=rules.game.minimum(rules),
            )
        ]
    elif rules.on("play.advice"):
        return _in_play(verdict)
    else:
        headline = say("rules.still_in_play", "Still in play")
        says = [say("guide.help_is_off", "This table plays without advice.")]
    flowers = list(verdict.situation.hand.garden)
    return Help(headline=headline, says=says, groups=answer_for(verdict).layout, flowers=flowers)
