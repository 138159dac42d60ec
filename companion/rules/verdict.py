"""Is it Mahjong? Scores every reading and keeps the best, or says why not."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from companion.rules.advice import Advice, advise
from companion.rules.ambitions import ambitions_of
from companion.rules.faan import patterns_of
from companion.rules.holding import Holding, holding
from companion.rules.scoring import Score, score
from companion.rules.shapes import Reading
from companion.rules.situation import Situation
from companion.tiles import Tile


@dataclass(frozen=True)
class Win:
    score: Score
    reading: Reading | None = None  # None when the table ticked ambitions and showed no tiles


@dataclass(frozen=True)
class NoWin:
    headline: str
    reason: str
    waits: list[Tile] | None = None
    advice: Advice | None = None
    score: Score | None = None  # of a complete hand that is under the minimum


Verdict = Win | NoWin


def _tiles(count: int) -> str:
    return f"{count} tile{'s' * (count != 1)}"


def _dead(it: Situation, needed: int) -> NoWin:
    hand = it.hand
    count = len(hand.in_play)
    reason = f"{_tiles(count)}: Mahjong takes {needed}. Is a tile missing from the picture?"
    if count == needed - 3:
        reason = f"{_tiles(count)}: Mahjong takes {needed}. Is a set or a face-down secret missing?"
    if count > needed:
        reason = (
            f"{count} tiles: did you declare a kong? If not, the hand is dead: it takes {needed}."
        )
    if len(hand.melds) > it.rules.sets:
        reason = f"{len(hand.melds)} sets: Mahjong takes {it.rules.sets} and a pair."
    return NoWin("Too many tiles" if count > needed else "Too few tiles", reason)


def _in_play(it: Situation) -> NoWin:
    count = len(it.hand.in_play)
    if not it.rules.on("play.advice"):
        return NoWin("Still in play", f"{count} tiles: one short of Mahjong.")
    tiles = holding(it.hand, it.rules, it.joker)
    waits, advice = tiles.waits(), advise(tiles, full=False)
    if waits:
        names = ", ".join(tile.spoken for tile in waits)
        return NoWin("Waiting", f"{count} tiles, waiting on {names}.", waits, advice)
    return NoWin("Not waiting yet", f"{count} tiles, and {advice.off} off Mahjong.", waits, advice)


def _no_shape(it: Situation, tiles: Holding) -> NoWin:
    shape = (
        "four sets and a pair" if it.rules.hong_kong else "five bahay and a back, or Seven Pairs"
    )
    reason = f"The tiles do not make {shape}."
    if it.joker and it.thrown and it.hand.winning == it.joker:
        reason += " A discarded joker is only its face value."
    advice = advise(tiles, full=True) if it.rules.on("play.advice") else None
    return NoWin("Not Mahjong", reason, advice=advice)


def _filipino(it: Situation, readings: list[Reading]) -> Iterator[tuple[tuple[str, ...], Reading]]:
    before = replace(it.hand, winning=None)
    waits = holding(before, it.rules, it.joker).waits() if it.hand.winning else []
    return ambitions_of(it, readings, waits)


def _hong_kong(it: Situation, readings: list[Reading]) -> Iterator[tuple[tuple[str, ...], Reading]]:
    chow_barred = (
        it.thrown and not it.rules.on("play.win_on_chow") and "robbed_kong" not in it.flags
    )
    for reading in readings:
        if it.hand.winning is None:
            yield patterns_of(it, reading, None), reading
        for group in reading.groups:
            is_chow = len(group) == 3 and group[0] != group[1]
            if it.hand.winning in group and not (chow_barred and is_chow):
                yield patterns_of(it, reading, group), reading


def against_minimum(it: Situation, win: Win) -> Verdict:
    minimum = it.rules.number("faan.minimum") if it.rules.hong_kong else 0
    if win.score.value >= minimum:
        return win
    reason = f"The hand is complete, but {win.score.value} faan is under the minimum of {minimum}."
    return NoWin("Not enough faan", reason, score=win.score)


def judge(it: Situation) -> Verdict:
    needed = 3 * it.rules.sets + 2 + it.hand.kongs
    short = needed - len(it.hand.in_play)
    if short not in (0, 1):
        return _dead(it, needed)
    if short:
        return _in_play(it)
    tiles = holding(it.hand, it.rules, it.joker, it.thrown)
    readings = tiles.readings()
    if not readings:
        return _no_shape(it, tiles)
    options: dict[tuple[str, ...], Reading] = {}
    for ambitions, reading in (_hong_kong if it.rules.hong_kong else _filipino)(it, readings):
        options.setdefault(ambitions, reading)
    if not options:
        return NoWin(
            "Not Mahjong", "At this table a discard that only completes a chow cannot win."
        )
    scores = [score(it, ambitions) for ambitions in options]
    best = max(scores, key=lambda s: (s.worth, s.limits, s.value, len(s.ambitions)))
    return against_minimum(it, Win(best, options[best.ambitions]))
