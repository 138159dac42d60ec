"""Turns a simulated table into what the detector and classifier would report, with mistakes."""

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
from companion.vision.image.corners import (
    UNIT_SQUARE,
    boxes_around,
    from_axes,
    half_axes,
    mapped,
    middles,
)
from companion.vision.layout.owner_features import ON_A_MARKER

MOST_TILES = 64


@dataclass(frozen=True)
class View:
    corners: Floats
    names: list[str]
    roles: list[str]
    frame: tuple[float, float]


def any_table(rng: Rng) -> list[Placed]:
    manner = rng.random()
    if manner < 0.07:
        return players.no_hand(rng)
    if manner < 0.2:
        lay_out = layouts.filipino if manner < 0.13 else layouts.loose_filipino
        layout = lay_out(rng, visayan=rng.random() < 0.3)
        return [tile for tile in layout if tile.role != WALL or tile.level]
    dealt = deal(rng)
    lay = one_of(
        rng, (players.in_rows,) * 7 + (players.in_loose_groups,) * 3 + (players.in_a_block,)
    )
    own = lay(rng, dealt)
    return own + surroundings(rng, own, dealt.in_play, tidy=lay is not players.in_loose_groups)


def _faces(rng: Rng, layout: list[Placed], squares: list[float]) -> Floats:
    """The corners of each face. The last few things are no tiles, but squares of these sides."""
    height, depth = rng.uniform(1.25, 1.42), rng.uniform(0.5, 0.85)
    x, y, turn, standing, level = np.array(
        [(t.x, t.y, t.turn, t.standing, t.level) for t in layout]
    ).T
    across = np.stack([np.cos(turn), np.sin(turn), 0 * turn], axis=1)
    along = np.stack([-np.sin(turn), np.cos(turn), 0 * turn], axis=1)
    top = np.where(standing[:, None], [0, 0, 1], along) * height
    lift = np.where(standing, height * (level + 0.5), depth * (level + 1))
    middle = np.stack([x, y - standing * depth / 2, lift], axis=1)
    for index, side in enumerate(squares, len(layout) - len(squares)):
        across[index] *= side * log_uniform(rng, 0.9, 1.1)
        top[index] *= side / height * log_uniform(rng, 0.95, 1.2)
    corners = [middle + right * across - down * top for right, down in UNIT_SQUARE / 2]
    return np.stack(corners, axis=1)


def _camera(rng: Rng, subject: Floats, standing: bool) -> Camera:
    from_elsewhere = rng.random() < (0.2 if standing else 0.5)
    roll = rng.normal(0, one_of(rng, (0.03, 0.03, 0.1, 0.3)))
    if rng.random() < 0.14:  # a phone pointing down does not know which way is up
        roll += between(rng, 1, 3) * np.pi / 2
    return Camera(
        (subject.min(axis=0) + subject.max(axis=0)) / 2,
        max(float(np.ptp(subject, axis=0).max()), 9) * log_uniform(rng, 0.8, 2.5),
        rng.uniform(0.6, 1.25) if standing else min(abs(rng.normal(0.35, 0.4)), 1.15),
        rng.uniform(-1, 1) * (1 if standing else np.pi)
        if from_elsewhere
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


def _lookalikes(rng: Rng, layout: list[Placed]) -> tuple[list[Placed], list[float]]:
    """Dice, or a dealer's marker or wind plate, that were taken for tiles; and their sides."""
    kind, near = rng.random(), one_of(rng, layout)
    if kind > 0.16:
        return [], []
    names: list[str]
    if kind < 0.06:
        names, side = [one_of(rng, TILES) for _ in range(between(rng, 1, 3))], rng.uniform(0.5, 0.8)
    else:
        names = [one_of(rng, ON_A_MARKER[:1] * 3 + ON_A_MARKER)]
        side = rng.uniform(0.55, 0.98) if kind < 0.135 else rng.uniform(1.35, 1.9)
    x, y = near.x + rng.normal(0, 3), near.y + rng.normal(0, 3)
    things = [
        Placed(
            name, x + place, y + rng.normal(0, 0.4), "ignored", rng.normal(0, one_of(rng, (0.2, 2)))
        )
        for place, name in enumerate(names)
    ]
    things = layouts.clear_of(things, layout, 1.3)
    return things, [side] * len(things)


def _as_detected(rng: Rng, corners: Floats, own: Floats, backs: Floats) -> Floats:
    """Adds the detector's errors: loose corners, and wrong guesses at which way is up."""
    axes, count = half_axes(corners), len(corners)
    error = rng.uniform(0.015, 0.06) * np.where(own, 1, one_of(rng, (1, 1, 2.5)))[:, None, None]
    centres = middles(corners) + (axes @ (error * rng.normal(0, 1, (count, 2, 1))))[..., 0]
    proportions = np.diag([1, log_uniform(rng, 0.9, 1.1)])
    corners = from_axes(centres, axes @ (proportions + error * rng.normal(0, 1, (count, 2, 2))))
    unsure = backs | (rng.random(count) < one_of(rng, (0.2, 0.4, 0.6, 1)))
    looks_inverted = (axes[:, 1, 1] < 0) ^ (rng.random(count) < 0.25)
    sideways = rng.random(count) < np.where(backs, 0.15, one_of(rng, (0, 0.01, 0.06)))
    turns = 2 * (unsure & looks_inverted) + sideways
    return np.asarray(corners[np.arange(count)[:, None], (np.arange(4) + turns[:, None]) % 4])


def _distorted(rng: Rng, corners: Floats) -> Floats:
    """Now and then stretches the picture, or turns and tilts it as if photographed again."""
    manner = rng.random()
    if manner < 0.1:
        return np.asarray(corners * [log_uniform(rng, 0.75, 1.33), 1])
    if manner > 0.25:
        return corners
    angle, tilt = rng.uniform(0, 2 * np.pi), rng.uniform(0, 0.7)
    turned = corners @ [[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]]
    distance = 2.6 * max(abs(turned).max(), 8)
    return mapped(turned, np.array([[1, 0, 0], [0, np.cos(tilt), 0], [0, -tilt / distance, 1]]))


def any_view(rng: Rng) -> View:
    """Simulates one table and one photo of it."""
    layout = any_table(rng)
    things, sides = _lookalikes(rng, layout)
    layout += things
    own = np.array([tile.role not in ("ignored", WALL) for tile in layout])
    backs = np.array([tile.name == BACK for tile in layout])
    faces = _faces(rng, layout, sides)
    camera = _camera(rng, faces[own].reshape(-1, 3), layout[0].standing)
    corners = _as_detected(rng, _distorted(rng, camera.project(faces)), own, backs)
    boxes = boxes_around(corners)
    frame = _frame(rng, boxes, own)
    inside = boxes.clip(np.tile(frame[:2], 2), np.tile(frame[2:], 2))
    missed = np.where(own, one_of(rng, (0, 0, 0, 0.03)), one_of(rng, (0, 0, 0.1, 0.3, 0.6)))
    missed = np.where(backs & ~own, one_of(rng, (0.1, 0.5, 0.9)), missed)
    seen = (areas(inside) > 0.45 * areas(boxes)) & (rng.random(len(boxes)) >= missed)
    seen &= sizes(boxes) < 3 * np.median(sizes(boxes[own]))  # not under the camera itself
    seen &= np.linalg.det(half_axes(corners)) > 0.01  # nor edge on
    kept = np.flatnonzero(seen)[:MOST_TILES]
    if not own[kept].any():
        return any_view(rng)
    if rng.random() < 0.2:  # a picture with bars, or a table's edge that hides the rest
        frame = frame + extents(frame)[[0, 1, 0, 1]] * rng.uniform(0, 0.3, 4) * [-1, -1, 1, 1]
    misnamed = rng.random(len(layout)) < one_of(rng, (0,) * 16 + (0.03,) * 4 + (0.08, 0.08, 0.25))
    return View(
        (corners[kept] - frame[:2]) * 50,
        [one_of(rng, TILES) if misnamed[i] else layout[i].name for i in kept],
        [layout[i].role if own[i] else "ignored" for i in kept],
        tuple(extents(frame) * 50),
    )
