"""The record of one ambition or pattern. Its settings, ticks and lessons all come from it."""

from collections.abc import Callable
from typing import Generic, Literal, TypeVar

from msgspec import Struct

from companion.messages import Message
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.setting import Kind, Setting, Value

Reading = TypeVar("Reading")  # what a game's tests are given about one reading of the tiles


class Ambition(Struct, Generic[Reading], frozen=True, kw_only=True):
    """One ambition or pattern: its words, its example and its test.

    Each game has a subclass, which adds how it is priced.
    """

    id: str
    name: str  # English, as is `means`, where {kong} is the table's own word for that
    means: str
    chinese: str = ""
    example: str = ""  # a winning hand, or only the flowers that go with the game's `plain_hand`

    # Its test is one of these two. With neither, no tile shows it, and the player says so.
    in_reading: Callable[[Reading], int] | None = None  # how many times it counts
    in_situation: Callable[[Situation], bool] | None = None  # the same for every reading

    needs: str = ""  # the switch without which it is not played
    always_named: bool = True  # if not, it is played only at a table that prices it
    later: bool = False  # not in the first release, whose routes leave it out until it is set

    tickable: bool = True  # if not, it follows from how the hand was won
    most: int = 1  # how many times it can be ticked
    dealt: bool = False  # the hand won as it was dealt
    self_drawn_only: bool = False
    finishes: Literal["chow", "pong"] | None = None  # the set that holds the winning tile
    why_impossible: Callable[[Situation], Message | None] | None = None  # when a player says so

    @property
    def is_flag(self) -> bool:
        """Whether a player must say that it holds, because no tile shows it."""
        return self.in_reading is None and self.in_situation is None

    def settings(self) -> list[Setting]:
        """Returns the settings that price it. The first has its name, meaning and example."""
        raise NotImplementedError

    def is_played(self, rules: TableRules) -> bool:
        """Whether it counts under these rules."""
        if not self.always_named:
            return any(rules.on(setting.key) for setting in self.settings())
        return not self.needs or rules.on(self.needs)

    def _price(self, section: str, kind: Kind, default: Value = 0, part: str = "") -> Setting:
        return Setting(
            key=f"{section}.{self.id}",
            kind=kind,
            part=part or section,
            default=default,
            label=self.name,
            means=self.means,
            chinese=self.chinese,
            example=self.example,
            needs=self.needs,
            later=self.later,
            is_ambition=True,
        )
