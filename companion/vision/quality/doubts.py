"""Decides what to flag in a result. A doubt is raised only if it is worth a player's tap."""

from collections import Counter

import numpy as np

from companion.messages import say
from companion.vision.classify.classes import JOKER, suit_of
from companion.vision.detect.candidates import Candidates
from companion.vision.detect.find_boxes import MOST_TILES
from companion.vision.image.boxes import Floats, sizes, spacing
from companion.vision.layout.sets import SpecialSets
from companion.vision.result import RecognisedTile

# A tile is doubtful under these chances of its name, of being there, and of being the player's.
SURE_NAME, SURE_PRESENCE, SURE_OWN = 0.8, 0.75, 0.7
MAYBE_OWN = 0.2  # a face-up tile is left out in silence only under this chance
MAYBE_PRESENT = 0.2  # an empty place beside the hand is mentioned over this one
SURE_BACK = 0.9
BESIDE, LIKE_SIZE = 1.5, 0.4  # tile sizes apart; the log of a ratio of sizes

HAND_SIZES = (13, 14, 16, 17)  # kongs as three
FEWEST_OF_A_HAND = 10  # fewer tiles are not meant as a whole hand
# A set is unknown if so many of at least so many faces are hard to name.
UNKNOWN_SHARE, FEWEST_TO_JUDGE = 0.2, 6

MISSED = say("vision.missed", "A tile may have been missed. Count the tiles.")
MISCOUNTED = say("vision.miscounted", "That is not a whole hand's number of tiles. Count them.")
LEFT_OUT = say(
    "vision.left_out", "Tiles beside the hand were left out. Bring back any that are yours."
)
JOKER_SEEN = say("vision.joker", "There is an American joker here. Take the jokers out of the set.")
TOO_MANY = say(
    "vision.too_many",
    "The photo has more than {most} tiles, and the rest were not read.",
    most=MOST_TILES,
)


def is_own_joker(tile: RecognisedTile) -> bool:
    return tile.tile == JOKER and tile.own_chance > MAYBE_OWN


def is_left_out(tile: RecognisedTile) -> bool:
    """Whether the tile was not counted, though it may be the player's."""
    return tile.unsure_whose and tile.role == "ignored"


def beside(places: Floats, own: Floats) -> Floats:
    """Keeps the boxes that are next to one of the player's tiles, and of its size."""
    near = spacing(places, own) < BESIDE * sizes(own)
    like_size = abs(np.log(sizes(places)[:, None] / sizes(own))) < LIKE_SIZE
    return np.asarray(places[(near & like_size).any(axis=1)])


def part_of_a_secret(loose_backs: Candidates) -> Floats:
    """The boxes of backs that may belong to a secret. One faint back is more often a finger."""
    is_one_faint = len(loose_backs) == 1 and loose_backs.presence[0] < SURE_BACK
    return loose_backs.boxes[:0] if is_one_faint else loose_backs.boxes


def _fits_a_hand(tiles: list[RecognisedTile], special_sets: SpecialSets) -> bool:
    """A declared set counts as three. A set of four in the hand may be declared or not."""
    declared = {seen.meld for seen in tiles} - {None}
    copies = Counter(seen.tile for seen in tiles if seen.meld is None)
    most = copies.total() + 3 * len(declared)
    fours = sum(count >= 4 for count in copies.values())
    fours += sum(min(copies[name] for name in names) for names in special_sets if len(names) == 4)
    return any(most - fours <= size <= most for size in HAND_SIZES)


def is_miscounted(own: list[RecognisedTile], special_sets: SpecialSets = ()) -> bool:
    """Whether no game holds so many tiles, with its honours in the hand or in the garden."""
    with_honours = [seen for seen in own if suit_of(seen.tile) != "f"]
    playing = [seen for seen in own if seen.role != "flower"]
    if _fits_a_hand(with_honours, special_sets) or _fits_a_hand(playing, special_sets):
        return False
    return len(playing) >= FEWEST_OF_A_HAND or (
        len(with_honours) >= FEWEST_OF_A_HAND and 2 * len(playing) > len(own)
    )


def looks_unknown(sureness: Floats) -> bool:
    """Whether so many of the player's faces are hard to name that teaching the set would help."""
    return len(sureness) >= FEWEST_TO_JUDGE and bool((sureness < SURE_NAME).mean() >= UNKNOWN_SHARE)
