"""Builds the owners model's inputs: how the tiles lie on the table, and which could make a set.

Training and reading share this, so any change here needs that model trained again.
"""

import numpy as np

from companion.vision.classify.classes import BACK, CLASSES, JOKER, suit_of
from companion.vision.detect.row_gaps import within_places
from companion.vision.image.boxes import Floats, centres, extents, sizes
from companion.vision.image.corners import boxes_around, face_sizes, half_axes, mapped, middles
from companion.vision.layout.groups import connected
from companion.vision.layout.plane import TableView, face_angles
from companion.vision.layout.rows import TALL, Run
from companion.vision.layout.sets import SpecialSets, as_sets, is_whole_set

TILE_FEATURES, PAIR_FEATURES = 78, 27
COUNTED = 2  # the first features say how much a tile adds to a hand: without honours, and with
# Tiles this near, in tile widths, are one cluster: those that touch, and those of one heap.
CLUSTER_REACHES = (1.65, 2.4)
# The model is not told the game, so it is shown every group that some game takes for a set.
ONE_OF_EACH: SpecialSets = (("1z", "2z", "3z", "4z"), ("5z", "6z", "7z"))
ON_A_MARKER = ("1z", "2z", "3z", "4z", "7z")  # what a dealer's marker is mistaken for
_RANGES = np.array([1.2, 1.7, 2.4, 3.4, 5.0], np.float32)


def _squashed(values: Floats) -> Floats:
    return np.asarray(np.arcsinh(values) / 2)


def _clusters(near: Floats) -> list[Run]:
    labels = connected(near)
    return [np.flatnonzero(labels == label).tolist() for label in range(labels.max() + 1)]


def _grouped(groups: list[Run], names: list[str], garden: list[bool]) -> tuple[Floats, Floats]:
    """For each tile, a description of its group; and for each pair, whether they share one."""
    described, labels = np.zeros((len(names), 9)), np.zeros(len(names))
    for label, group in enumerate(groups):
        count, members = len(group), [names[index] for index in group]
        whole = 3 <= count <= 4 and is_whole_set(members, ONE_OF_EACH)
        labels[group] = label
        described[group] = (
            np.log(count) / 2,
            count == 1,
            count == 2,
            count == 3,
            count == 4,
            count == 2 and members[0] == members[1],
            whole or (4 < count < 19 and as_sets(group, names) is not None),
            sum(garden[index] for index in group) / count,
            members.count(BACK) / count,
        )
    return described, labels[:, None] == labels


def _kinship(names: list[str]) -> list[Floats]:
    """For each pair: the same face, neighbours in a suit, and next but one."""
    order = np.array([CLASSES.index(name) for name in names])
    spaced = np.where(order < 27, order + order // 9 * 10, order * 10)  # no step between suits
    steps = abs(spaced[:, None] - spaced)
    return [steps == 0, steps == 1, steps == 2]


def _framing(corners: Floats, table: TableView, frame: tuple[float, float]) -> tuple[Floats, ...]:
    """How the photo frames each tile.

    Returns its offset from the photo's centre as the player would see it, its margin, and then
    its offset as the camera sees it, its nearness, and the camera's direction on the table.
    """
    size, boxes = face_sizes(corners), boxes_around(corners)
    offsets = 3 * (middles(corners) / frame - 0.5)
    margins = np.hstack([boxes[:, :2], frame - boxes[:, 2:]]).min(axis=1) / size
    centre = middles(corners).mean(axis=0)
    start, end = mapped(centre + np.array([[0, 0], [0, 1]]), table.homography)
    x, y = (end - start) / np.linalg.norm(end - start)
    of_the_camera = np.column_stack(
        [offsets, 2 * np.log(size / np.median(size)), np.full((len(size), 2), (x, y - 1))]
    )
    return offsets @ [[y, -x], [x, y]], margins.clip(0, 2) - 1, of_the_camera


def _outlines(table: TableView) -> Floats:
    """How each face is turned, and how far its outline is from that of a tile lying flat."""
    angles, axes = face_angles(table.corners), half_axes(table.corners)
    width, height = np.linalg.norm(axes, axis=1).T
    skew = (axes[:, :, 0] * axes[:, :, 1]).sum(axis=1) / (width * height)
    return np.column_stack(
        [
            np.cos(angles) / 2,
            np.cos(2 * angles) - 1,
            np.cos(4 * angles) - 1,
            3 * np.log(height / width / TALL),
            3 * np.log(width / np.median(width)),
            3 * abs(skew),
        ]
    )


def features(
    corners: Floats, table: TableView, names: list[str], frame: tuple[float, float]
) -> tuple[Floats, Floats]:
    """Returns the features of each tile and of each pair. `corners` and `frame` are the photo's."""
    rows, count = table.rows, len(names)
    suits = np.array([suit_of(name) for name in names])
    suited = (suits == "m") | (suits == "p") | (suits == "s")
    honour, flower, joker = suits == "z", suits == "f", suits == JOKER
    size, places, extent = sizes(table.boxes), centres(table.boxes), extents(table.boxes)
    shape = np.log(extent[:, 0] / extent[:, 1])
    off_centre, margins, of_the_camera = _framing(corners, table, frame)
    lines = [[index for run in line for index in run] for line in rows.lines(rows.runs)]
    clusters = [_clusters(rows.distances < reach) for reach in CLUSTER_REACHES]
    touching = within_places(corners, 1)
    garden = (honour | flower).tolist()
    groupings = [_grouped(groups, names, garden) for groups in (rows.runs, lines, *clusters)]
    chain, chained = _grouped(_clusters(touching | np.eye(count, dtype=bool)), names, garden)
    tidy = np.zeros(count)
    tidy[[index for run in rows.runs if rows.is_tidy(run) for index in run]] = 1
    within = rows.distances[..., None] < _RANGES[1:]
    tiles = np.column_stack(
        [
            suited | joker,
            suited | joker | honour,
            honour,
            flower,
            suits == BACK,
            shape,
            shape - np.median(shape),
            3 * np.log(size / np.median(size)),
            off_centre,
            margins,
            tidy,
            np.full((count, 2), abs(rows.direction)),
            np.full((count, 3), np.log1p([count, suited.sum(), (suited | honour).sum()]) - 2.8),
            np.log(within.sum(axis=1)) - 1,
            *(described for described, _ in groupings),
            chain,
            of_the_camera,
            _outlines(table),
            np.isin(names, ON_A_MARKER),
        ]
    )
    scale = ((size[:, None] + size) / 2)[..., None]
    turned = face_angles(table.corners) - face_angles(table.corners)[:, None]
    pairs = np.concatenate(
        [
            _squashed((places - places[:, None]) / scale),
            _squashed(abs(rows.points - rows.points[:, None]) / scale * [1, 3]),
            np.exp(-((rows.distances[..., None] / _RANGES) ** 4).clip(0, 9)),
            np.stack(
                [
                    _squashed(rows.distances),
                    _squashed(np.linalg.norm(places - places[:, None], axis=2) / scale[..., 0]),
                    3 * np.log(size / size[:, None]),
                    2 * abs(shape - shape[:, None]),
                    np.eye(count),
                    *(together for _, together in groupings),
                    *_kinship(names),
                    touching,
                    chained,
                    within_places(corners, 6),
                    np.cos(turned) / 2,
                    np.cos(2 * turned) - 1,
                    np.cos(4 * turned) - 1,
                ],
                axis=2,
            ),
        ],
        axis=2,
        dtype=np.float32,
    )
    return tiles.astype(np.float32), pairs
