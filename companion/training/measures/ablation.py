"""What each mend earns: the same pictures, read without it."""

from dataclasses import replace

import cv2

from companion.coroutines import run_sync
from companion.training.data.corpus import LabelledPhoto, load_photos
from companion.training.measures import layouts, photos, teaching
from companion.training.measures.accuracy import HAND_SCENES, compare
from companion.training.measures.harness import Bench, Remembering
from companion.vision.heuristics import EVERY_MEND, Heuristic
from companion.vision.pipeline import Reader
from companion.vision.ports import Photo

LAYOUTS = 150
SLANTS = (20, -33, 26, -41, 45, -17)  # degrees: the corpus's hands nearly all lie level
WITH_BLANKS = "photo-indexed"  # the style whose White Dragon is blank
HEADING = (
    "| Left out | Real hands exact | Real tiles wrong | Slanted hands exact | Layouts right "
    "| A set with blanks, tiles right |\n|---|---|---|---|---|---|"
)


def _slanted(labelled: LabelledPhoto, degrees: int) -> Photo:
    image = labelled.pixels()
    height, width = image.shape[:2]
    side = round(1.3 * max(width, height))
    turn = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1)
    turn[:, 2] += (side - width) / 2, (side - height) / 2
    return Photo.of(cv2.warpAffine(image, turn, (side, side), flags=cv2.INTER_CUBIC))


def report(bench: Bench) -> None:
    ports = replace(bench.reader.ports, models=Remembering(bench.reader.ports.models))
    rendered = list(layouts.scenes(bench.corpus, LAYOUTS))
    level = [it for it in load_photos(bench.corpus, "unseen") if it.scene in HAND_SCENES]
    slanted = [(it, _slanted(it, SLANTS[index % len(SLANTS)])) for index, it in enumerate(level)]
    with_blanks = list(teaching.hands(teaching.style_named(bench.corpus, WITH_BLANKS)))
    print(HEADING)
    for mend in (None, *Heuristic):
        reader = Reader(ports, frozenset(it for it in EVERY_MEND if it != mend))
        without = Bench(reader, bench.corpus)
        results = photos.unseen(without)[0] + photos.strangers(without)
        hands = [it for it in results if it.scene in (*HAND_SCENES, "other hands")]
        turned = [
            compare(it, run_sync(reader.read(photo, True)).as_json()) for it, photo in slanted
        ]
        cells = (
            mend.value if mend else "Nothing",
            f"{sum(it.exact for it in hands)}/{len(hands)}",
            str(sum(it.count - it.common for it in results)),
            f"{sum(it.exact for it in turned)}/{len(turned)}",
            f"{sum(it.roles_right for it in layouts.outcomes(without, rendered))}/{LAYOUTS}",
            teaching.tiles_right(without, with_blanks, None),
        )
        print(f"| {' | '.join(cells)} |", flush=True)
