"""Sorts tiles into the rows and heaps that a player would take as one."""

import numpy as np

from companion.vision.image.boxes import Floats
from companion.vision.layout.rows import Rows

# Tile widths between neighbours in a heap. A player's own loose sets lie closer than discards.
OWN_REACH, OTHERS_REACH = 1.9, 2.6


def connected(linked: Floats) -> Floats:
    """Numbers the tiles from 0, so that two share a number if a chain of links joins them."""
    labels = np.arange(len(linked))
    while True:
        lowest = np.where(linked, labels, len(linked)).min(axis=1)
        if (lowest == labels).all():
            return np.asarray(np.unique(labels, return_inverse=True)[1])
        labels = lowest[lowest]


def rows_and_heaps(rows: Rows, own: Floats) -> Floats:
    """Numbers each tile's group. No group holds both tiles that count and tiles that do not."""
    linked, in_a_row = np.eye(len(own), dtype=bool), np.zeros(len(own), bool)
    for line in rows.lines(rows.runs):
        if any(map(rows.is_tidy, line)):
            members = [index for run in line for index in run]
            linked[np.ix_(members, members)] = in_a_row[members] = True
    heaped = ~(in_a_row & own)  # rows of discards are one group, but a hand and its garden are two
    near = rows.distances < np.where(own, OWN_REACH, OTHERS_REACH)
    linked |= near & heaped & heaped[:, None]
    return connected(linked & (own == own[:, None]))
