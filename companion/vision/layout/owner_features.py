"""What the model of whose tile is whose is told: how tiles lie, and which are kin.

Training and reading share this, so any change here needs that model trained again.
"""

import numpy as np

from companion.vision.classify.classes import BACK, CLASSES, JOKER, suit_of
from companion.vision.image.boxes import Floats, centres, extents, sizes
from companion.vision.layout.rows import Rows, Run
from companion.vision.layout.sets import as_sets, is_whole_set

TILE_CLUES, PAIR_CLUES = 57, 21
COUNTED = 2  # the first clues say how much a tile adds to a hand: without honours, and with
# Tiles this near, in tile widths, are one cluster: those that touch, and those of one heap.
CLUSTER_REACHES = (1.65, 2.4)
_RANGES = np.array([1.2, 1.7, 2.4, 3.4, 5.0], np.float32)


def _squashed(values: Floats) -> Floats:
    return np.asarray(np.arcsinh(values) / 2)


def _clusters(near: Floats) -> list[Run]:
    labels = np.arange(len(near))
    while True:
        lowest = np.where(near, labels, len(near)).min(axis=1)
        if (lowest == labels).all():
            return [np.flatnonzero(labels == label).tolist() for label in np.unique(labels)]
        labels = lowest[lowest]


def _grouped(groups: list[Run], names: list[str], garden: list[bool]) -> tuple[Floats, Floats]:
    """For each tile, a description of its group; and for each pair, whether they share one."""
    described, labels = np.zeros((len(names), 9)), np.zeros(len(names))
    for label, group in enumerate(groups):
        count, members = len(group), [names[index] for index in group]
        labels[group] = label
        described[group] = (
            np.log(count) / 2,
            count == 1,
            count == 2,
            count == 3,
            count == 4,
            count == 2 and members[0] == members[1],
            is_whole_set(members) or (4 < count < 19 and as_sets(group, names) is not None),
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


def clues(
    boxes: Floats, rows: Rows, names: list[str], frame: tuple[float, float]
) -> tuple[Floats, Floats]:
    """The clues of each tile, and of each pair of tiles."""
    suits = np.array([suit_of(name) for name in names])
    suited = (suits == "m") | (suits == "p") | (suits == "s")
    honour, flower, joker = suits == "z", suits == "f", suits == JOKER
    size, middles, extent = sizes(boxes), centres(boxes), extents(boxes)
    shape = np.log(extent[:, 0] / extent[:, 1])
    margins = np.hstack([boxes[:, :2], frame - boxes[:, 2:]]).min(axis=1) / size
    lines = [[index for run in line for index in run] for line in rows.lines(rows.runs)]
    clusters = [_clusters(rows.distances < reach) for reach in CLUSTER_REACHES]
    garden = (honour | flower).tolist()
    groupings = [_grouped(groups, names, garden) for groups in (rows.runs, lines, *clusters)]
    tidy = np.zeros(len(names))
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
            3 * (middles / frame - 0.5),
            margins.clip(0, 2) - 1,
            tidy,
            np.full((len(names), 2), abs(rows.direction)),
            np.full(
                (len(names), 3), np.log1p([len(names), suited.sum(), (suited | honour).sum()]) - 2.8
            ),
            np.log(within.sum(axis=1)) - 1,
            *(described for described, _ in groupings),
        ]
    )
    scale = ((size[:, None] + size) / 2)[..., None]
    pairs = np.concatenate(
        [
            _squashed((middles - middles[:, None]) / scale),
            _squashed(abs(rows.points - rows.points[:, None]) / scale * [1, 3]),
            np.exp(-((rows.distances[..., None] / _RANGES) ** 4).clip(0, 9)),
            np.stack(
                [
                    _squashed(rows.distances),
                    _squashed(np.linalg.norm(middles - middles[:, None], axis=2) / scale[..., 0]),
                    3 * np.log(size / size[:, None]),
                    2 * abs(shape - shape[:, None]),
                    np.eye(len(names)),
                    *(together for _, together in groupings),
                    *_kinship(names),
                ],
                axis=2,
            ),
        ],
        axis=2,
        dtype=np.float32,
    )
    return tiles.astype(np.float32), pairs
