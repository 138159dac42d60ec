"""Says which tiles make a set: the only rule of the game that reading knows."""

from companion.tiles import Tile, is_set
from companion.vision.classify.classes import BACK, JOKER

# Sets of unlike honours that the table's game allows, such as one of each dragon.
SpecialSets = tuple[tuple[str, ...], ...]


def is_whole_set(names: list[str], special_sets: SpecialSets = ()) -> bool:
    """Whether these are a chow, a pong, a kong, a special set, or a secret with 4 backs or 2."""
    if any(len(names) == len(it) and set(names) == set(it) for it in special_sets):
        return True
    if JOKER in names:
        return False
    faces = [Tile(name) for name in names if name != BACK]
    if len(faces) < len(names):
        return len(names) == 4 and len(faces) in (0, 2) and len(set(faces)) <= 1
    return is_set(faces)


def as_sets(run: list[int], names: list[str]) -> list[list[int]] | None:
    """Cuts the run into sets and secrets from end to end. Returns None if it cannot."""
    if not run:
        return []
    for length in (3, 4):
        group = run[:length]
        if len(group) == length and is_whole_set([names[index] for index in group]):
            rest = as_sets(run[length:], names)
            if rest is not None:
                return [group, *rest]
    return None
