"""Decides whether a hand is Mahjong. It keeps the best of all readings, or says why not."""

from typing import Literal

from msgspec import Struct

from companion.messages import Message, joined, listed, say
from companion.rules.games.score import Score
from companion.rules.hand.free_tiles import FreeTiles, free_tiles
from companion.rules.hand.hand import Hand
from companion.rules.hand.shapes import Decomposition
from companion.rules.house.rules import HouseRules
from companion.rules.referee.situation import Situation
from companion.rules.referee.win_request import (
    WinRequest,
    read_hand,
    read_word,
    require_one_description,
    situation_of,
)
from companion.tiles import Tile

VerdictId = Literal["win", "waiting", "off", "dead", "no_shape", "under_minimum", "chow_barred"]
MAHJONG = say("rules.mahjong", "Mahjong!")
NOT_MAHJONG = say("rules.not_mahjong", "Not Mahjong")
THAT_IS_A_FLOWER = say("rules.that_is_a_flower", "That is a flower")


class Verdict(Struct, frozen=True, kw_only=True):
    situation: Situation
    id: VerdictId
    headline: Message
    reason: Message | None = None
    score: Score | None = None  # of a win, or of a complete hand that is under the minimum
    reading: Decomposition | None = None  # of a complete hand whose tiles were shown
    waits: list[Tile] | None = None

    @property
    def winning_score(self) -> Score | None:
        return self.score if self.id == "win" else None


def free_tiles_of(situation: Situation, thrown: bool = False) -> FreeTiles:
    """Prepares a hand's free tiles for the shape search. With `thrown`, the last is not wild."""
    hand, rules = situation.hand, situation.rules
    goal = rules.game.goal(hand, rules)
    return free_tiles(hand, goal, rules.game.playing, situation.joker, thrown)


def tiles_in_words(count: int) -> Message:
    """Writes a count, as in "16 tiles"."""
    if count == 1:
        return say("rules.one_tile", "1 tile")
    return say("rules.tiles", "{count} tiles", count=count)


def flowers_held_as_tiles(situation: Situation) -> list[Tile]:
    """Finds flowers that explain a short hand, as when a beginner counts a dragon as a tile."""
    hand = situation.hand
    short = hand.tiles_short(situation.rules.game.sets)
    if short < 2:  # the hand is whole without them, so they were replaced already
        return []
    honours = [tile for tile in hand.garden if tile.suit == "z"]
    for flowers in (honours, list(hand.garden)):
        if flowers and short - len(flowers) in (0, 1):
            return flowers
    return []


def set_aside_and_draw(flowers: list[Tile]) -> Message:
    """Tells a beginner to set these flowers aside and draw replacements."""
    names = listed(tile.spoken for tile in dict.fromkeys(flowers))
    if len(flowers) == 1:
        return say(
            "rules.is_a_flower", "{name} is a flower here: set it aside and draw.", name=names
        )
    return say(
        "rules.are_flowers",
        "These are flowers here: {names}. Set them aside, and draw one for each.",
        names=names,
    )


def undeclared_special_set(situation: Situation) -> Message | None:
    """Names a four-tile special set that lies loose in the hand, and needs declaring."""
    for special in situation.rules.game.special_sets:
        if len(special.tiles) == 4 and set(special.tiles) <= set(situation.hand.free):
            return situation.rules.word(special.id)
    return None


def _why_dead(situation: Situation) -> Message:
    hand, rules = situation.hand, situation.rules
    sets, tiles = rules.game.sets, tiles_in_words(len(hand.in_play))
    needed, short = hand.tiles_needed(sets), hand.tiles_short(sets)
    if len(hand.melds) > sets:
        return say(
            "rules.too_many_sets",
            "{count} sets: Mahjong takes {sets} and a pair.",
            count=len(hand.melds),
            sets=sets,
        )
    if short < 0 and (special := undeclared_special_set(situation)):
        return say(
            "rules.special_or_dead",
            "{tiles}: did you declare {name}? If not, the hand is dead: it takes {needed}.",
            tiles=tiles,
            name=special,
            needed=needed,
        )
    if short < 0:
        return say(
            "rules.kong_or_dead",
            "{tiles}: did you declare a {kong}? If not, the hand is dead: it takes {needed}.",
            tiles=tiles,
            kong=rules.word_in_sentence("kong"),
            needed=needed,
        )
    if flowers := flowers_held_as_tiles(situation):
        count = say(
            "rules.mahjong_takes", "{tiles}: Mahjong takes {needed}.", tiles=tiles, needed=needed
        )
        return joined([count, set_aside_and_draw(flowers)])
    if short == 3:
        return say(
            "rules.set_missing",
            "{tiles}: Mahjong takes {needed}. Is a set or a face-down {secret} missing?",
            tiles=tiles,
            needed=needed,
            secret=rules.word_in_sentence("secret"),
        )
    return say(
        "rules.tile_missing",
        "{tiles}: Mahjong takes {needed}. Is a tile missing from the picture?",
        tiles=tiles,
        needed=needed,
    )


def _dead(situation: Situation, short: int) -> Verdict:
    headline = say("rules.too_few_tiles", "Too few tiles")
    if short < 0:
        headline = say("rules.too_many_tiles", "Too many tiles")
    elif len(flowers_held_as_tiles(situation)) == 1:
        headline = THAT_IS_A_FLOWER
    return Verdict(situation=situation, id="dead", headline=headline, reason=_why_dead(situation))


def _one_short(situation: Situation) -> Verdict:
    """The verdict on a hand in play, with its waits. `answer_for` adds the slower advice."""
    tiles = tiles_in_words(len(situation.hand.in_play))
    headline = say("rules.still_in_play", "Still in play")
    reason = say("rules.one_short", "{tiles}: one short of Mahjong.", tiles=tiles)
    if not situation.rules.on("play.advice"):
        return Verdict(situation=situation, id="off", headline=headline, reason=reason)
    waits = free_tiles_of(situation).waits()
    if not waits:
        headline = say("rules.not_waiting", "Not waiting yet")
        return Verdict(situation=situation, id="off", headline=headline, reason=reason, waits=[])
    names = joined(map(situation.rules.tile_name, waits), ", ")
    return Verdict(
        situation=situation,
        id="waiting",
        headline=say("rules.waiting", "Waiting"),
        reason=say("rules.waiting_on", "{tiles}, waiting on {names}.", tiles=tiles, names=names),
        waits=waits,
    )


def _no_shape(situation: Situation) -> Verdict:
    reason = situation.rules.game.no_shape_in_words(situation.rules)
    if situation.joker and situation.thrown and situation.hand.winning == situation.joker:
        thrown_joker = say("rules.thrown_joker", "A discarded joker is only its face value.")
        reason = joined([reason, thrown_joker])
    return Verdict(situation=situation, id="no_shape", headline=NOT_MAHJONG, reason=reason)


def _against_minimum(situation: Situation, score: Score, reading: Decomposition | None) -> Verdict:
    minimum = situation.rules.game.minimum(situation.rules)
    if score.value >= minimum:
        return Verdict(
            situation=situation, id="win", headline=MAHJONG, score=score, reading=reading
        )
    return Verdict(
        situation=situation,
        id="under_minimum",
        headline=say("rules.not_enough_faan", "Not enough faan"),
        reason=say(
            "rules.under_minimum",
            "The hand is complete, but {faan} faan is under the minimum of {minimum}.",
            faan=score.value,
            minimum=minimum,
        ),
        score=score,
        reading=reading,
    )


def judge_tiles(situation: Situation, in_a_tie: bool = False) -> Verdict:
    """Judges shown tiles, keeping the reading that pays best.

    With money off every reading pays the same, but in a tie the best by its prices counts.
    """
    game = situation.rules.game
    short = situation.hand.tiles_short(game.sets)
    if short == 1:
        return _one_short(situation)
    if short:
        return _dead(situation, short)
    readings = free_tiles_of(situation, situation.thrown).readings()
    if not readings:
        return _no_shape(situation)
    options = game.ambitions_of(situation, readings)
    if not options:
        return Verdict(
            situation=situation,
            id="chow_barred",
            headline=NOT_MAHJONG,
            reason=game.warning(situation.rules),
            reading=readings[0],
        )
    best = max(
        (game.score(situation, ambitions) for ambitions in options),
        key=lambda one: (
            one.rank if in_a_tie else one.worth,
            one.limits,
            one.value,
            len(one.ambitions),
        ),
    )
    return _against_minimum(situation, best, options[best.ambitions])


def judge(rules: HouseRules, call: WinRequest) -> Verdict:
    """Judges a call by its tiles, its ticked ambitions or its counted faan."""
    require_one_description(call)
    if call.hand is not None:
        return judge_tiles(situation_of(rules, call, read_hand(call.hand, rules)))
    situation, game = situation_of(rules, call, Hand()), rules.game
    if call.faan is not None:
        return _against_minimum(situation, game.score_counted(situation, call.faan), None)
    kind, tickable = say("input.ambition", "ambition"), game.tickable(rules)
    ticks = [read_word(rules, tick, kind, tickable) for tick in call.ambitions or ()]
    score = game.score(situation, game.with_ticks(situation, ticks))
    return _against_minimum(situation, score, None)
