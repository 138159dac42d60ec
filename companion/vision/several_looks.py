"""Resolves a photo's doubts with a second frame of the same tiles, before the player is asked.

Only the two readings are compared, tile by tile. Whether the hand would win plays no part.
"""

from collections import Counter
from dataclasses import dataclass, replace

import numpy as np

from companion.vision.image.boxes import Floats, centres, sizes
from companion.vision.quality import doubts, photo_faults
from companion.vision.result import PhotoResult, RecognisedTile

# Warnings that may be the fault of one frame. The others would only come again.
OF_ONE_FRAME = (doubts.MISSED, doubts.MISCOUNTED, photo_faults.BLURRED)
SAME_PLACE = 0.4  # tile sizes between two sightings of one tile, once the frames are aligned
LEAST_SHARED = 0.7  # of the first frame's counted tiles; with fewer, it is another scene
PLAIN = 0.95  # a frame only just past doubt would be luck, so resolving takes this confidence
MOST_COPIES = 4

# For each tile of one reading, the tile at the same place in the other, if there is one.
Partners = list[RecognisedTile | None]


@dataclass(frozen=True)
class Combined:
    result: PhotoResult
    is_second: bool  # whether its boxes are those of the second frame


def _open_doubts(result: PhotoResult) -> int:
    of_tiles = sum(tile.doubtful for tile in result.own)
    return of_tiles + sum(warning in OF_ONE_FRAME for warning in result.warnings)


def is_worth_another_look(result: PhotoResult) -> bool:
    """Whether another frame might resolve something. It never is for a clear hand."""
    return _open_doubts(result) > 0


def _positions(result: PhotoResult) -> Floats:
    """The tiles' centres as complex numbers, so that a turn and a zoom are one product."""
    points = centres(np.array([tile.box for tile in result.tiles], float))
    return np.asarray(points[:, 0] + 1j * points[:, 1])


def _pairs(here: Floats, there: Floats, reach: Floats) -> Floats:
    """Rows of two indices: each two positions that are near, and each other's nearest."""
    apart = abs(here[:, None] - there[None])
    index, nearest = np.arange(len(here)), apart.argmin(axis=1)
    is_pair = (apart[index, nearest] < reach) & (apart.argmin(axis=0)[nearest] == index)
    return np.asarray(np.column_stack([index, nearest])[is_pair])


def _aligned_pairs(first: PhotoResult, second: PhotoResult) -> Floats:
    """Pairs the tiles of two frames, between which the phone has moved a little.

    A row shifted by one tile fits itself almost as well, so a shift is judged by the names too.
    """
    if not first.tiles or not second.tiles:
        return np.zeros((0, 2), int)
    here, there = _positions(first), _positions(second)
    reach = SAME_PLACE * sizes(np.array([tile.box for tile in first.tiles], float))
    names = [[tile.tile for tile in result.tiles] for result in (first, second)]
    same_name = np.array(names[0])[:, None] == np.array(names[1])
    counted = np.array([tile.role != "ignored" for tile in first.tiles])
    shifts = (there[None] - here[:, None])[same_name & counted[:, None]]
    tried = [_pairs(here + shift, there, reach) for shift in (0, *shifts)]
    pairs = max(tried, key=lambda it: len(it) + same_name[it[:, 0], it[:, 1]].sum())
    for _ in range(2):  # the phone also turns and nears, which the far ends of a row show most
        if len(pairs) >= 3:
            zoom, shift = np.polyfit(here[pairs[:, 0]], there[pairs[:, 1]], 1)
            pairs = _pairs(zoom * here + shift, there, reach)
    return pairs


def _partners(result: PhotoResult, other: PhotoResult, pairs: Floats) -> Partners:
    partner_of = dict(pairs.tolist())
    return [
        other.tiles[partner_of[index]] if index in partner_of else None
        for index in range(len(result.tiles))
    ]


def _agree(one: RecognisedTile, other: RecognisedTile) -> bool:
    """Any flower is as good as another: where their numbers pay, the player confirms them."""
    return one.tile == other.tile or one.role == other.role == "flower"


def _keeps_every_tile(first: PhotoResult, partners: Partners) -> bool:
    """Whether the second frame counts all that the first did, and leaves out all that it did."""
    for tile, partner in zip(first.tiles, partners, strict=True):
        is_counted = tile.role != "ignored"
        if partner is None:
            if is_counted or tile.unsure_whose:
                return False
        elif is_counted != (partner.role != "ignored"):
            return False
    return True


def _is_plain(tile: RecognisedTile) -> bool:
    return not tile.doubtful and tile.confidence >= PLAIN


def _with_second_opinion(tile: RecognisedTile, partner: RecognisedTile | None) -> RecognisedTile:
    """Returns the tile, in doubt if either frame doubted it and the other did not see it plainly.

    Two frames that are each sure of another name put it in doubt too.
    """
    if partner is None:
        return tile
    # A second frame has the same layout, so it cannot resolve whose a tile is.
    tile = replace(tile, unsure_whose=tile.unsure_whose or partner.unsure_whose)
    if "ignored" in (tile.role, partner.role) or (partner.doubtful and _is_plain(tile)):
        return tile
    if not _agree(tile, partner):
        others = [name for name in tile.runners_up if name != partner.tile]
        return replace(tile, doubtful=True, runners_up=(partner.tile, *others[:2]))
    if _is_plain(partner):
        return replace(tile, doubtful=False, confidence=max(tile.confidence, partner.confidence))
    return replace(tile, doubtful=tile.doubtful or partner.doubtful)


def _checked(result: PhotoResult, partners: Partners) -> PhotoResult:
    # Each frame may blame another copy for being the fifth, so such a doubt is never resolved.
    copies = Counter(tile.tile for tile in result.own)
    tiles = tuple(
        tile if copies[tile.tile] > MOST_COPIES else _with_second_opinion(tile, partner)
        for tile, partner in zip(result.tiles, partners, strict=True)
    )
    still_unsure = sum(tile.doubtful for tile in tiles) > 1
    return replace(result, tiles=tiles, unknown_set=result.unknown_set and still_unsure)


def combine(first: PhotoResult, second: PhotoResult) -> Combined:
    """Returns the clearer of two readings of the same tiles, checked against the other.

    The second is taken only if it loses none of the first one's tiles, so that a frame cannot
    look clear by missing what was doubtful.
    """
    pairs = _aligned_pairs(first, second)
    of_first, of_second = _partners(first, second, pairs), _partners(second, first, pairs[:, ::-1])
    shared = sum(first.tiles[index].role != "ignored" for index in pairs[:, 0])
    if shared < LEAST_SHARED * len(first.own):
        return Combined(first, is_second=False)
    kept, taken = _checked(first, of_first), _checked(second, of_second)
    has_new_warning = any(warning not in first.warnings for warning in second.warnings)
    is_clearer = _open_doubts(taken) < _open_doubts(kept) and not has_new_warning
    if is_clearer and _keeps_every_tile(first, of_first):
        return Combined(taken, is_second=True)
    return Combined(kept, is_second=False)
