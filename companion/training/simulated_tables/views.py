"""A simulated table as the detector and the classifier would report it, mistakes and all."""

from dataclasses import dataclass

import numpy as np

from companion.tiles import TILES
from companion.training.simulated_tables import players
from companion.training.simulated_tables.deals import deal
from companion.training.simulated_tables.others import surroundings
from companion.training.synthetic import layouts
from companion.training.synthetic.layouts import WALL, Placed
from companion.training.synthetic.projection import Camera
from companion.training.synthetic.random_draws import Rng, between, log_uniform, one_of
from companion.vision.classify.classes import BACK
from companion.vision.image.boxes import Floats, areas, around, extents, grown, sizes, spacing

MOST_TILES = 64


@dataclass(frozen=True)
class View:
    boxes: Floats
    names: list[str]
    roles: list[str]
    frame: tuple[float, float]


def any_table(rng: Rng) -> list[Placed]:
    manner = rng.random()
    if manner < 0.07:
        return players.no_hand(rng)
    if manner < 0.2:
        layout = layouts.filipino(rng) if manner < 0.15 else layouts.loose_filipino(rng)
        return [tile for tile in layout if tile.role != WALL or tile.level]
    dealt = deal(rng)
    lay = one_of(
        rng, (players.in_rows,) * 7 + (players.in_loose_groups,) * 3 + (players.in_a_block,)
    )
    own = lay(rng, dealt)
    return own + surroundings(rng, own, dealt.in_play, tidy=lay is not players.in_loose_groups)


def _faces(rng: Rng, layout: list[Placed]) -> Floats:
    """The four corners of each tile's face."""
    height, depth = rng.uniform(1.25, 1.42), rng.uniform(0.5, 0.85)
    x, y, turn, standing, level = np.array(
        [(t.x, t.y, t.turn, t.standing, t.level) for t in layout]
    ).T
    across = np.stack([np.cos(turn), np.sin(turn), 0 * turn], axis=1)
    along = np.stack([-np.sin(turn), np.cos(turn), 0 * turn], axis=1)
    top = np.where(standing[:, None], [0, 0, 1], along) * height
    lift = np.where(standing, height * (level + 0.5), depth * (level + 1))
    middle = np.stack([x, y - standing * depth / 2, lift], axis=1)
    corners = [middle + a * across + b * top for a in (-0.5, 0.5) for b in (-0.5, 0.5)]
    return np.stack(corners, axis=1)


def _camera(rng: Rng, subject: Floats, standing: bool) -> Camera:
    from_the_side = rng.random() < (0.08 if standing else 0.2)
    roll = rng.normal(0, one_of(rng, (0.03, 0.03, 0.1, 0.3)))
    if rng.random() < 0.14:  # a phone pointing down does not know which way is up
        roll += between(rng, 1, 3) * np.pi / 2
    return Camera(
        (subject.min(axis=0) + subject.max(axis=0)) / 2,
        max(float(np.ptp(subject, axis=0).max()), 9) * log_uniform(rng, 0.8, 2.5),
        rng.uniform(0.6, 1.25) if standing else min(abs(rng.normal(0.35, 0.4)), 1.15),
        rng.uniform(-1, 1) * (1 if standing else 2)
        if from_the_side
        else rng.normal(0, one_of(rng, (0.05, 0.15, 0.35))),
        roll,
    )


def _frame(rng: Rng, boxes: Floats, own: Floats) -> Floats:
    """Most people frame their own tiles; some take in the whole table, and some cut a tile."""
    size, manner = np.median(sizes(boxes[own])), rng.random()
    margins = np.exp(rng.uniform(np.log(0.15), np.log([4, 8, 4, 8]))) * size
    if manner < 0.06:
        margins[between(rng, 0, 3)] = -rng.uniform(0, 1.2) * size
    frame = around(boxes if manner > 0.75 else boxes[own]) + margins * [-1, -1, 1, 1]
    if 0.45 < manner < 0.75 and not own.all():  # the edge runs through the nearest of the rest
        nearest = spacing(boxes[~own], boxes[own]).min(axis=1).argmin()
        frame = around(np.vstack([frame, grown(boxes[~own][nearest], rng.uniform(0, 3))]))
    return np.asarray(frame)


def _dice(rng: Rng, layout: list[Placed]) -> list[Placed]:
    """Now and then a die or a counter is taken for a tile."""
    if rng.random() > 0.08:
        return []
    near = one_of(rng, layout)
    x, y = near.x + rng.normal(0, 3), near.y + rng.normal(0, 3)
    dice = [
        Placed(one_of(rng, TILES), x + place, y + rng.normal(0, 0.4), "ignored", rng.uniform(0, 3))
        for place in range(between(rng, 1, 3))
    ]
    return layouts.clear_of(dice, layout, 1.3)


def any_view(rng: Rng) -> View:
    layout = any_table(rng)
    dice = _dice(rng, layout)
    layout += dice
    own = np.array([tile.role not in ("ignored", WALL) for tile in layout])
    faces = _faces(rng, layout)
    camera = _camera(rng, faces[own].reshape(-1, 3), layout[0].standing)
    corners = camera.project(faces) * [
        log_uniform(rng, 0.75, 1.33) if rng.random() < 0.15 else 1,
        1,
    ]
    boxes = np.hstack([corners.min(axis=1), corners.max(axis=1)])
    first_die = len(layout) - len(dice)
    boxes[first_die:] = grown(boxes[first_die:], rng.uniform(-0.5, -0.25))
    if rng.random() < 0.3:  # a tile that is crowded or slanted gets a looser or a tighter box
        boxes[~own] += rng.normal(0, 0.08, boxes[~own].shape) * np.tile(extents(boxes[~own]), 2)
    boxes += rng.normal(0, rng.uniform(0.008, 0.05), boxes.shape) * np.tile(extents(boxes), 2)
    frame = _frame(rng, boxes, own)
    inside = boxes.clip(np.tile(frame[:2], 2), np.tile(frame[2:], 2))
    backs = np.array([tile.name == BACK for tile in layout])
    missed = np.where(own, one_of(rng, (0, 0, 0, 0.03)), one_of(rng, (0, 0.1, 0.3, 0.6, 0.8)))
    missed = np.where(backs & ~own, one_of(rng, (0.1, 0.5, 0.9)), missed)
    seen = (areas(inside) > 0.45 * areas(boxes)) & (rng.random(len(boxes)) >= missed)
    seen &= sizes(boxes) < 3 * np.median(sizes(boxes[own]))  # not under the camera itself
    kept = np.flatnonzero(seen)[:MOST_TILES]
    if not own[kept].any():
        return any_view(rng)
    if rng.random() < 0.2:  # a picture with bars, or a table's edge that hides the rest
        frame = frame + extents(frame)[[0, 1, 0, 1]] * rng.uniform(0, 0.3, 4) * [-1, -1, 1, 1]
    misnamed = rng.random(len(layout)) < one_of(rng, (0,) * 16 + (0.03,) * 4 + (0.08, 0.08, 0.25))
    return View(
        (inside[kept] - np.tile(frame[:2], 2)) * 50,
        [one_of(rng, TILES) if misnamed[i] else layout[i].name for i in kept],
        [layout[i].role if own[i] else "ignored" for i in kept],
        tuple(extents(frame) * 50),
    )
