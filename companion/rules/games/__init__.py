"""The one list of games. Whatever differs between them is an attribute or a method of a `Game`."""

from companion.fields import as_choice
from companion.messages import say
from companion.rules.games.filipino.game import Filipino
from companion.rules.games.game import Game
from companion.rules.games.hong_kong.game import HongKong
from companion.rules.games.visayan.game import Visayan

# In the order that they are offered.
GAMES: dict[str, Game] = {game.id: game for game in (Filipino(), Visayan(), HongKong())}
DEFAULT_GAME = next(iter(GAMES))


def game_named(name: str) -> Game:
    """Returns the game with that id. Raises InputError if there is none."""
    return GAMES[as_choice(name, say("input.game", "game"), GAMES)]
