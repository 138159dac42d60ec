"""The names that the classifier can give a box."""

from companion.tiles import TILES

BACK, JOKER, NOT_A_TILE = "back", "joker", "none"
CLASSES = (*map(str, TILES), BACK, JOKER, NOT_A_TILE)
FACES = slice(0, len(TILES))
FLOWERS = slice(CLASSES.index("1f"), len(TILES))
# At a Filipino table the winds and dragons go to the garden with the flowers.
GARDEN = slice(CLASSES.index("1z"), len(TILES))


def suit_of(name: str) -> str:
    """Returns a face's suit letter. A back and a joker are each a suit of their own."""
    return name if name in (BACK, JOKER) else name[-1]
