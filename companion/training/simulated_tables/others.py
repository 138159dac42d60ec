"""Adds what else lies on a table: discards, strays, walls and the neighbours' tiles."""

from dataclasses import replace

import numpy as np

from companion.training.simulated_tables.deals import exposed_set, garden
from companion.training.synthetic.layouts import Placed, clear_of, heap, moved, row
from companion.training.synthetic.random_draws import Rng, between, log_uniform, one_of
from companion.vision.classify.classes import BACK

Faces = tuple[str, ...]


def _any(rng: Rng, faces: Faces, count: int) -> list[str]:
    return [faces[index] for index in rng.integers(len(faces), size=count)]


def _discards(rng: Rng, faces: Faces) -> list[Placed]:
    """Thrown into a heap, or lined up in rows."""
    count = round(log_uniform(rng, 2, 36))
    faces += faces[27:] * one_of(rng, (0, 2, 6))  # where honours play, they are thrown first
    if rng.random() < 0.65:
        width = max(count**0.5 * rng.uniform(1.3, 3.5), 3)
        thrown = heap(rng, count, 0, 0, width, "ignored")
        names = _any(rng, faces + (BACK,) * one_of(rng, (0, 0, 0, 12)), count)
        return [replace(tile, name=name) for tile, name in zip(thrown, names, strict=False)]
    across, names, placed = one_of(rng, (6, 6, 8, 10)), _any(rng, faces, count), []
    lines = [names[first : first + across] for first in range(0, count, across)]
    for y, line in enumerate(reversed(lines)):
        placed += row(rng, [line], -across / 2, y * 1.45, "ignored")
    return moved(placed, 0, rng.normal(0, 0.08) + one_of(rng, (0, 0, 0, np.pi / 2)))


def _rivers(rng: Rng, faces: Faces) -> list[Placed]:
    """Each player's discards in rows of six, round a square. The player's own start at y = 0."""
    count, inner = between(rng, 3, one_of(rng, (7, 14))), rng.uniform(3.6, 5)
    placed = []
    for seat in range(4):
        names = _any(rng, faces + faces[27:], count + between(rng, -1, 1))
        for first in range(0, len(names), 6):
            line = row(rng, [names[first : first + 6]], -2.5, -inner - first / 6 * 1.4, "ignored")
            placed += moved(line, 0, seat * np.pi / 2 + rng.normal(0, 0.04))
    return moved(placed, -1j * min(tile.y for tile in placed))


def _wall(rng: Rng, faces: Faces) -> list[Placed]:
    """Only its top shows. In some games one of its tiles is turned up."""
    names = [BACK] * between(rng, 3, 17)
    if rng.random() < 0.3:
        names[between(rng, 0, len(names) - 1)] = one_of(rng, faces)
    wall = row(rng, [names], -len(names) / 2, 0, "ignored")
    return moved([replace(tile, level=1) for tile in wall], 0, rng.normal(0, 0.2))


def _neighbour(rng: Rng, faces: Faces) -> list[Placed]:
    """Another player's sets and flowers, garden or whole hand, as that player sees them."""
    if len(faces) == 27 and rng.random() < 0.3:
        names, across = garden(rng, filipino=True), between(rng, 6, 14)
        lines = [names[first : first + across] for first in range(0, len(names), across)]
        return [
            it for y, line in enumerate(lines) for it in row(rng, [line], -4, -1.6 * y, "ignored")
        ]
    groups = [exposed_set(rng, faces) for _ in range(between(rng, 0, 3))]
    groups.append(garden(rng, filipino=len(faces) == 27)[:9])
    placed = row(rng, groups, -4, 0, "ignored", one_of(rng, (0, 0.5)))
    if not placed or rng.random() < 0.4:
        hand = sorted(_any(rng, faces, between(rng, 7, 16)))
        placed += row(rng, [hand], -len(hand) / 2, -2.2 if placed else 0, "ignored")
    return placed


def surroundings(rng: Rng, own: list[Placed], faces: Faces, tidy: bool) -> list[Placed]:
    """Places other tiles around the player's. They come closer to a `tidy` row than to groups."""
    xs, ys = [tile.x for tile in own], [tile.y for tile in own]
    left, right, near, far = min(xs), max(xs), min(ys), max(ys)
    room, placed = (1.9 if tidy else 3.0), list(own)

    def add(tiles: list[Placed], least_gap: float) -> None:
        placed.extend(clear_of(clear_of(tiles, own, least_gap), placed, 1.05))

    for _ in range(one_of(rng, (0, 0, 0, 0, 1, 1, 1, 1, 1, 2))):
        spot = complex(rng.uniform(left, right), far + room + log_uniform(rng, 0.5, 14))
        if rng.random() < 0.15:
            spot = complex(one_of(rng, (left - 8, right + 8)), rng.uniform(near - 1, far + 3))
        add(moved(_discards(rng, faces), spot), room)
    if rng.random() < 0.12:
        spot = complex((left + right) / 2 + rng.normal(0, 2), far + room + rng.uniform(0.3, 4))
        add(moved(_rivers(rng, faces), spot), room)
    if rng.random() < 0.15:
        for name in _any(rng, faces, one_of(rng, (1, 1, 2, 3))):
            x, y = rng.uniform(left - 4, right + 4), far + room + rng.uniform(0.8, 7)
            y = y if rng.random() < 0.8 else near + far - y
            add([Placed(name, x, y, "ignored", rng.uniform(0, np.pi))], room + 0.5)
    if rng.random() < 0.3:
        spot = complex(rng.uniform(left - 3, right + 3), far + rng.uniform(1.8, 7))
        add(moved(_wall(rng, faces), spot), 1.5)
    if rng.random() < 0.16:  # across the table
        spot = complex(rng.uniform(left, right), far + rng.uniform(4.5, 16))
        add(moved(_neighbour(rng, faces), spot + 2j, np.pi + rng.normal(0, 0.08)), room)
    for side, edge in ((1, left), (-1, right)):
        if rng.random() < 0.08:
            spot = complex(edge - side * rng.uniform(2, 10), far + rng.uniform(5, 12))
            add(
                moved(_neighbour(rng, faces), spot, -side * np.pi / 2 + rng.normal(0, 0.08)),
                room + 1,
            )
    return placed[len(own) :]
