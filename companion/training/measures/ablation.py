"""Measures what each heuristic earns: the same pictures, read without it."""

from dataclasses import replace

from companion.training.measures import layouts, photos, seats, teaching
from companion.training.measures.accuracy import REAL_HANDS
from companion.training.measures.harness import Bench, Remembering
from companion.vision.heuristics import EVERY_HEURISTIC, Heuristic
from companion.vision.pipeline import Reader

LAYOUTS = 120
WITH_BLANKS = "photo-indexed"  # the style whose White Dragon is blank
HEADING = (
    "| Left out | Real hands exact | Real tiles wrong | From a corner, exact | Layouts right "
    "| A set with blanks, tiles right |\n|---|---|---|---|---|---|"
)


def report(bench: Bench) -> None:
    ports = replace(bench.reader.ports, models=Remembering(bench.reader.ports.models))
    rendered = list(layouts.tables(bench.corpus, LAYOUTS))
    with_blanks = list(teaching.hands(teaching.style_named(bench.corpus, WITH_BLANKS)))
    print(HEADING)
    for left_out in (None, *Heuristic):
        without = Bench(Reader(ports, EVERY_HEURISTIC - {left_out}), bench.corpus)
        results = photos.unseen(without)[0] + photos.strangers(without)
        hands = [it for it in results if it.scene in REAL_HANDS]
        turned = list(seats.results(without, "corner"))
        cells = (
            left_out.value if left_out else "Nothing",
            f"{sum(it.exact for it in hands)}/{len(hands)}",
            str(sum(it.count - it.common for it in results)),
            f"{sum(it.exact for it in turned)}/{len(turned)}",
            f"{sum(it.roles_right for it in layouts.outcomes(without, rendered))}/{LAYOUTS}",
            teaching.tiles_right(without, with_blanks, None),
        )
        print(f"| {' | '.join(cells)} |", flush=True)
