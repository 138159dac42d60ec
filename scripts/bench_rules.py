"""Times the engine, against PyPI's `mahjong` for the plain win check."""

import json
import random
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from mahjong.agari import Agari
from msgspec.structs import replace

from companion.fields import Fields
from companion.rules import check
from companion.rules.api.requests import read_call, rules_of
from companion.rules.hand.notation import parse_hand
from companion.rules.hand.shapes import Goal, is_complete
from companion.rules.hand.tile_counts import PLAYING, count, tally
from companion.rules.referee.check import answer_for
from companion.rules.referee.questions import questions_about
from companion.rules.referee.verdict import judge
from companion.tiles import SUITED

ROOT = Path(__file__).parent.parent


def seconds(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def rows(file: Path, key: str) -> list[object]:
    return [json.loads(line)[key] for line in file.read_text(encoding="utf-8").splitlines()]


def joker_hand(rng: random.Random) -> dict[str, object]:
    joker = rng.choice(SUITED)
    tiles = rng.sample([tile for tile in SUITED[:9] * 4 if tile != joker], 13) + [joker] * 4
    rng.shuffle(tiles)
    hand = f"{' '.join(tiles[1:])} +{tiles[0]}"
    return {"rules": "jokers", "joker": joker, "hand": hand, "winner": 0, "discarder": None}


def with_questions(request: Fields) -> object:
    call = read_call(request)
    call = replace(call, hand=str(call.hand).replace("+", ""))
    verdict = judge(rules_of(request), call)
    return answer_for(verdict), questions_about(call, verdict)


def main(corpus: Path) -> None:
    hands = rows(corpus / "oracles/seventeen-tiles/hands17.jsonl", "hand17")
    ours = [tally(parse_hand(str(hand)).free) for hand in hands]
    theirs = [[count(held, tile) for tile in PLAYING] for held in ours]
    goal, is_agari = Goal(5, seven_pairs=True), Agari.is_agari
    print(f"building the suit table, once: {seconds(is_complete, 0, goal) * 1e3:.0f} ms")
    mine = min(seconds(lambda: [is_complete(held, goal) for held in ours]) for _ in range(15))
    peer = min(seconds(lambda: [is_agari(held) for held in theirs]) for _ in range(15))
    each = 1e6 / len(hands)
    print(
        f"win check: {mine * each:.2f} µs, is_agari {peer * each:.2f} µs: {peer / mine:.1f} times"
    )
    times = [seconds(check, row) for row in rows(ROOT / "tests/cases/generated.jsonl", "request")]
    print(f"full answer, first time each: median {statistics.median(times) * 1e3:.2f} ms")
    cases = rows(ROOT / "tests/cases/generated.jsonl", "request")
    times = sorted(seconds(with_questions, Fields(case)) for case in cases)
    print(
        f"with the questions worth asking, and no winning tile picked: "
        f"median {statistics.median(times) * 1e3:.1f} ms, "
        f"95% under {times[len(times) * 95 // 100] * 1e3:.0f} ms"
    )
    rng = random.Random(1)
    times = [seconds(check, joker_hand(rng)) for _ in range(1000)]
    print(f"four jokers, one suit: slowest of 1,000 {max(times) * 1e3:.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else ROOT.parent / "shared")
