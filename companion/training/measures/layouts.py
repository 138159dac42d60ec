"""Measures rendered Filipino and Visayan wins from all four seats, in art kept out of training."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Literal

import numpy as np

from companion.coroutines import run_sync
from companion.training.measures.accuracy import kind
from companion.training.measures.harness import Bench, matched
from companion.training.synthetic.camera_effects import degraded, relit
from companion.training.synthetic.faces import TileSet, load_art
from companion.training.synthetic.layouts import filipino, loose_filipino
from companion.training.synthetic.scenes import Scene, any_camera, render
from companion.training.synthetic.tile_set_mix import pale_back
from companion.vision.classify.classes import BACK
from companion.vision.layout.owner_features import ONE_OF_EACH
from companion.vision.ports import Photo

COUNT = 500
SEED = 2026  # for measuring only: tune on another
TILE_PIXELS = 60
OWN_BANDS = (0, 0.02, 0.12, 0.5, 0.85, 0.98, 1.01)

# The last is in rows, with a dealer's marker or wind plate, pale backs and blank White Dragons.
Manner = Literal["In rows", "In loose groups", "With lookalikes"]
MANNERS: tuple[Manner, ...] = (*("In rows", "In loose groups") * 2, "With lookalikes")


@dataclass(frozen=True)
class Table:
    scene: Scene
    manner: Manner
    seat: int  # quarter turns round the table from the player
    visayan: bool


@dataclass(frozen=True)
class Outcome:
    table: Table
    roles_right: bool
    names_right: bool
    flagged: bool
    whose: list[tuple[float, bool]]  # each face's chance of being the player's, and whether it is


def tables(corpus: Path, count: int = COUNT, seed: int = SEED) -> Iterator[Table]:
    """Renders the wins, cycling through the manners, the seats and the two games."""
    styles = load_art(corpus, held_out=True)
    for index in range(count):
        rng = np.random.default_rng([seed, index])
        manner, seat, visayan = MANNERS[index % 5], index % 4, index % 7 < 2
        tiles = TileSet(rng, styles)
        layout = (loose_filipino if manner == "In loose groups" else filipino)(rng, visayan)
        if manner == "With lookalikes":
            tiles.back = pale_back(rng, tiles.body)
            tiles.style = {name: faces for name, faces in tiles.style.items() if name != "5z"}
        camera = any_camera(rng, layout, tiles, TILE_PIXELS, seat=seat)
        marked = manner == "With lookalikes"
        scene = render(rng, layout, tiles, camera, TILE_PIXELS, hands=0, with_markers=marked)
        image = degraded(rng, relit(rng, scene.image), 1.2)
        yield Table(replace(scene, image=image), manner, seat, visayan)


def outcomes(bench: Bench, rendered: Iterable[Table]) -> Iterator[Outcome]:
    """Reads each table, and compares every tile's role and name with the truth."""
    for index, table in enumerate(rendered):
        scene, special_sets = table.scene, ONE_OF_EACH if table.visayan else ()
        photo = Photo.of(scene.image)
        reading = run_sync(bench.reader.read(photo, table.visayan, special_sets=special_sets))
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
        if faults:
            bench.keep(f"layout-{index}", photo, reading, ", ".join(faults[:5]))
        yield Outcome(table, not faults, named, reading.flagged, whose)


def _row(title: str, some: list[Outcome]) -> str:
    right = sum(it.roles_right for it in some)
    named = sum(it.roles_right and it.names_right for it in some)
    silent = sum(not (it.roles_right or it.flagged) for it in some)
    return f"| {title} | {right}/{len(some)} ({right / len(some):.1%}) | {named} | {silent} |"


def print_outcomes(every: list[Outcome]) -> None:
    print("| Layouts | Every role right | Every name too | A role wrong, unflagged |")
    print("|---|---|---|---|")
    for manner in dict.fromkeys(MANNERS):
        for game, visayan in (("Filipino", False), ("Visayan", True)):
            some = [it for it in every if (it.table.manner, it.table.visayan) == (manner, visayan)]
            print(_row(f"{game}, {manner.lower()}", some))
    for seat in range(4):
        print(_row(f"From seat {seat}", [it for it in every if it.table.seat == seat]))
    for low, high in pairwise(OWN_BANDS):
        band = [own for it in every for chance, own in it.whose if low <= chance < high]
        print(f"chance of being the player's from {low}: {sum(band)} of {len(band)} were")


def report(bench: Bench) -> None:
    print_outcomes(list(outcomes(bench, tables(bench.corpus))))
