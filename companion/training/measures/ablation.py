"""What each mend earns: the same pictures, read without it."""

from dataclasses import replace

from companion.training.figures import HAND_SCENES
from companion.training.measures import layouts, photos
from companion.training.measures.bench import Bench, Remembering
from companion.vision.mends import EVERY_MEND, Mend
from companion.vision.reader import Reader

LAYOUTS = 150


def report(bench: Bench) -> None:
    ports = replace(bench.reader.ports, models=Remembering(bench.reader.ports.models))
    rendered = list(layouts.scenes(bench.corpus, LAYOUTS))
    print("| Left out | Real hands exact | Real tiles wrong | Layouts right |\n|---|---|---|---|")
    for mend in (None, *Mend):
        without = Bench(
            Reader(ports, frozenset(it for it in EVERY_MEND if it != mend)), bench.corpus
        )
        results = photos.unseen(without)[0] + photos.strangers(without)
        hands = [it for it in results if it.scene in (*HAND_SCENES, "other hands")]
        wrong = sum(it.count - it.common for it in results)
        right = sum(it.roles_right for it in layouts.outcomes(without, rendered))
        exact = f"{sum(it.exact for it in hands)}/{len(hands)}"
        print(
            f"| {mend.value if mend else 'Nothing'} | {exact} | {wrong} | {right}/{LAYOUTS} |",
            flush=True,
        )
