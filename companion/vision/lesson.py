"""Show me your tiles: matches a photo of a known arrangement to its names."""

from dataclasses import dataclass

from companion.errors import InputError
from companion.tiles import TILES, Tile
from companion.vision.classify import chances
from companion.vision.geometry import Floats
from companion.vision.reader import Sighting
from companion.vision.rows import find_rows

SUITS = (TILES[:9], TILES[9:18], TILES[18:27])
HONOURS = (TILES[27:34], TILES[34:])
LESSONS = (SUITS, HONOURS)
PLAINLY = 0.8  # how sure the classifier must be before a tile's place is questioned


@dataclass(frozen=True)
class Lesson:
    boxes: dict[Tile, Floats]
    queries: list[str]


def _rows_seen(sighting: Sighting) -> list[list[int]]:
    rows = find_rows(sighting.tiles.boxes)
    lines = [[index for run in line for index in run] for line in rows.lines(rows.runs)]
    lines = [line for line in lines if len(line) > 3]
    return sorted(lines, key=lambda line: float(rows.points[line, 1].mean()))


def match_lesson(sighting: Sighting) -> Lesson:
    """Takes either lesson, or both in one photo, whichever way up the phone was held."""
    seen, odds = _rows_seen(sighting), chances(sighting.tiles.scores)
    turned = [line[::-1] for line in seen[::-1]]
    options = [
        [
            pair
            for row, line in zip(wanted, lines, strict=True)
            for pair in zip(row, line, strict=True)
        ]
        for wanted in (*LESSONS, SUITS + HONOURS)
        for lines in (seen, turned)
        if list(map(len, wanted)) == list(map(len, lines))
    ]
    if not options:
        counts = ", ".join(str(len(line)) for line in seen) or "no"
        raise InputError(
            f"The photo shows rows of {counts} tiles. Lay the rows as in the picture, "
            "a little apart, and take it from straight above."
        )
    pairs = max(options, key=lambda pairs: sum(odds[index, tile.order] for tile, index in pairs))
    faces = odds[:, : len(TILES)]
    looks = {tile: TILES[faces[i].argmax()] for tile, i in pairs if faces[i].max() > PLAINLY}
    queries = [
        f"The tile in the place of {tile.spoken} looks like {other.spoken}."
        for tile, other in looks.items()
        # A strange set's flowers are often misnumbered, so only a clean swap is questioned.
        if other != tile and (not tile.suit == other.suit == "f" or looks.get(other) == tile)
    ]
    return Lesson({tile: sighting.tiles.boxes[index] for tile, index in pairs}, queries)
