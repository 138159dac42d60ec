"""Gives each tile its chance of being the player's, and of each role, from how the tiles lie.

The model learnt from simulated tables. It knows how many tiles a hand holds and that three make
a set. Most of its hands were not wins, and many were dead, so it gains nothing by tidying one.
"""

from typing import Literal, get_args

from companion.vision.classify.classifier import chances
from companion.vision.image.boxes import Floats
from companion.vision.layout.owner_features import clues
from companion.vision.layout.rows import Rows
from companion.vision.ports import Models

Role = Literal["ignored", "hand", "meld", "winning", "flower"]
ROLES: tuple[Role, ...] = get_args(Role)


async def role_chances(
    models: Models, boxes: Floats, rows: Rows, names: list[str], frame: tuple[float, float]
) -> Floats:
    """A row for each tile, in the order of ROLES. `frame` is the picture's width and height."""
    tiles, pairs = clues(boxes, rows, names, frame)
    scores = await models.run("owners", {"tiles": tiles[None], "pairs": pairs[None]})
    return chances(scores[0][0])


def own_chances(roles: Floats) -> Floats:
    return 1 - roles[:, ROLES.index("ignored")]
