"""Rendered Filipino wins, in art that was kept out of training: two in rows, then one in bahay."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

import numpy as np

from companion.coroutines import run_sync
from companion.training.measures.accuracy import kind
from companion.training.measures.harness import Bench, matched
from companion.training.synthetic.camera_effects import degraded, relit
from companion.training.synthetic.faces import TileSet, load_art
from companion.training.synthetic.layouts import filipino, loose_filipino
from companion.training.synthetic.scenes import Scene, any_camera, render
from companion.vision.classify.classes import BACK
from companion.vision.ports import Photo

COUNT = 300
SEED = 2026  # for measuring only: tune on another
TILE_PIXELS = 60
OWN_BANDS = (0, 0.02, 0.12, 0.5, 0.85, 0.98, 1.01)


@dataclass(frozen=True)
class Outcome:
    loose: bool
    roles_right: bool
    names_right: bool
    flagged: bool
    whose: list[tuple[float, bool]]  # each face's chance of being the player's, and whether it is


def is_loose(index: int) -> bool:
    return index % 3 == 2


def scenes(corpus: Path, count: int = COUNT, seed: int = SEED) -> Iterator[Scene]:
    styles = load_art(corpus, held_out=True)
    for index in range(count):
        rng = np.random.default_rng([seed, index])
        tiles, layout = TileSet(rng, styles), (loose_filipino if is_loose(index) else filipino)(rng)
        camera = any_camera(rng, layout, tiles, TILE_PIXELS)
        scene = render(rng, layout, tiles, camera, TILE_PIXELS, hands=0)
        yield Scene(
            degraded(rng, relit(rng, scene.image), 1.2), scene.boxes, scene.names, scene.roles
        )


def outcomes(bench: Bench, rendered: Iterable[Scene]) -> list[Outcome]:
    results = []
    for index, scene in enumerate(rendered):
        photo = Photo.of(scene.image)
        reading = run_sync(bench.reader.read(photo))
        found = matched(scene.boxes, reading)
        truth = list(zip(found, scene.names, scene.roles or [], strict=True))
        faults = [
            f"{name} {role}: {seen and seen.role}"
            for seen, name, role in truth
            if (seen.role if seen else "ignored") != role
        ]
        faults += [f"invented {seen.tile}" for seen in reading.own if seen not in found]
        named = all(
            kind(seen.tile) == kind(name or "")
            for seen, name, role in truth
            if seen and role != "ignored"
        )
        whose = [
            (seen.own_chance, role != "ignored")
            for seen, name, role in truth
            if seen and name != BACK
        ]
        results.append(Outcome(is_loose(index), not faults, named, reading.flagged, whose))
        if faults:
            bench.keep(f"layout-{index}", photo, reading, ", ".join(faults[:5]))
    return results


def report(bench: Bench) -> None:
    every = outcomes(bench, scenes(bench.corpus))
    print(
        "| Layouts | Every role right | Every name too | A role wrong, unflagged |\n"
        "|---|---|---|---|"
    )
    loose, in_rows = [it for it in every if it.loose], [it for it in every if not it.loose]
    for title, some in (("In rows", in_rows), ("In loose groups", loose), ("Both", every)):
        right = sum(it.roles_right for it in some)
        named = sum(it.roles_right and it.names_right for it in some)
        silent = sum(not (it.roles_right or it.flagged) for it in some)
        print(f"| {title} | {right}/{len(some)} ({right / len(some):.1%}) | {named} | {silent} |")
    for low, high in pairwise(OWN_BANDS):
        band = [own for it in every for chance, own in it.whose if low <= chance < high]
        print(f"chance of being the player's from {low}: {sum(band)} of {len(band)} were")
