"""Gives each tile its chance of being the player's, and of each role, from how the tiles lie.

The model learnt from simulated tables. It knows how many tiles a hand holds and that three make
a set. Most of its hands were not wins, and many were dead, so it gains nothing by tidying one.
"""

from typing import Literal, get_args

from companion.vision.classify.classifier import chances
from companion.vision.image.boxes import Floats
from companion.vision.layout.owner_features import features
from companion.vision.layout.plane import TableView
from companion.vision.ports import Models

Role = Literal["ignored", "hand", "meld", "winning", "flower"]
ROLES: tuple[Role, ...] = get_args(Role)


async def role_chances(
    models: Models, corners: Floats, table: TableView, names: list[str], frame: tuple[float, float]
) -> Floats:
    """Returns each tile's chance of each of ROLES. `frame` is the picture's width and height."""
    tiles, pairs = features(corners, table, names, frame)
    scores = await models.run("owners", {"tiles": tiles[None], "pairs": pairs[None]})
    return chances(scores[0][0])


def own_chances(roles: Floats) -> Floats:
    return 1 - roles[:, ROLES.index("ignored")]
