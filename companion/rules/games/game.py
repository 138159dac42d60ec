"""What the referee asks of a game. Where a method has a body, that is "not played here"."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from msgspec import Struct

from companion.errors import IllegalError
from companion.messages import Message, say
from companion.rules.games.payout import Shares
from companion.rules.games.score import Score
from companion.rules.games.situation import Situation
from companion.rules.hand.hand import Hand, SpecialSet
from companion.rules.hand.shapes import Decomposition, Goal
from companion.rules.hand.tile_counts import Tiles
from companion.rules.money import Amount

if TYPE_CHECKING:
    from companion.rules.house.rules import HouseRules

GameId = Literal["filipino", "hong-kong"]


class PotTerms(Struct, frozen=True, kw_only=True):
    """The jai alai's, in cents. A target of 0 means that there are no markers."""

    ante: int = 0
    shutout: int = 0
    target: int = 0
    top_up: int = 0


class Step(Struct, frozen=True):
    """One thing that a beginner is told: a word and its meaning, or a part of a turn."""

    title: Message
    says: Message
    example: str = ""  # groups of tiles, in the notation


def cannot_count_both(rules: HouseRules, first: str, second: str) -> IllegalError:
    return IllegalError(
        say(
            "rules.cannot_count_both",
            "One hand cannot count both {first} and {second}.",
            first=rules.word(first),
            second=rules.word(second),
        )
    )


class Game(ABC):
    id: GameId
    name: Message
    default_preset: str
    sets: int
    special_sets: tuple[SpecialSet, ...] = ()
    most_often: tuple[str, ...]  # the ambitions that come up most, the commonest first
    playing: Tiles  # the kinds that make sets; the rest are flowers
    most_flowers: int
    empty_garden: str  # the id of what a win with no flowers earns
    least_players: int
    honours_play: bool
    has_rounds: bool  # a dealer who passes on, and round winds
    has_liability: bool
    counts_faan: bool  # and so it matters which flowers a garden holds
    pays_instant_money: bool
    flags: tuple[str, ...]  # all that a table of this game may play with
    dealer_word: Message
    self_drawn_word: Message
    ambitions_word: Message

    # The table

    def uses_jokers(self, rules: HouseRules) -> bool:
        return False

    def uses_doubles(self, rules: HouseRules) -> bool:
        return False

    def uses_markers(self, rules: HouseRules) -> bool:
        return False

    def chows_from_anyone(self, rules: HouseRules) -> bool:
        return False

    @abstractmethod
    def flags_played(self, rules: HouseRules) -> list[str]:
        """The ambitions that a player must tell of, because no tile shows them."""

    @abstractmethod
    def contradictions(self, rules: HouseRules) -> Iterator[tuple[str, Message]]:
        """Among the settings, each with the key at fault."""

    # A hand

    @abstractmethod
    def goal(self, hand: Hand, rules: HouseRules) -> Goal: ...

    @abstractmethod
    def ambitions_of(
        self, situation: Situation, readings: list[Decomposition]
    ) -> dict[tuple[str, ...], Decomposition]:
        """Each different list of ambitions that may win, with the first reading that has it."""

    @abstractmethod
    def tickable(self, rules: HouseRules) -> list[str]:
        """The ambitions that can be ticked when no tiles are shown."""

    @abstractmethod
    def with_ticks(self, situation: Situation, ticks: Sequence[str]) -> tuple[str, ...]:
        """The ticks, and what follows from how the hand was won. Raises if no hand holds them."""

    @abstractmethod
    def score(self, situation: Situation, ambitions: tuple[str, ...]) -> Score: ...

    def score_counted(self, situation: Situation, counted: int) -> Score:
        raise IllegalError(say("rules.no_faan_here", "This table does not count faan."))

    def winning_faan(self, rules: HouseRules) -> range:
        """The counts that a table may give in place of a hand: from the minimum to the limit."""
        return range(0)

    def minimum(self, rules: HouseRules) -> int:
        """The least value that wins."""
        return 0

    # Money

    @abstractmethod
    def shares(self, situation: Situation) -> Shares: ...

    @abstractmethod
    def false_win_penalty(self, rules: HouseRules, draws: int) -> Amount:
        """To each opponent."""

    def flower_money(self, situation: Situation) -> Amount:
        """From each player, on top of their share of a win."""
        return 0

    def stakes_after_draws(self, rules: HouseRules, draws: int) -> int:
        return 1

    def markers(self, situation: Situation, score: Score) -> int:
        return 0

    def pot_terms(self, rules: HouseRules) -> PotTerms:
        return PotTerms()

    def instant_price(self, rules: HouseRules, key: str) -> Amount:
        return 0

    def garden_sizes(self, rules: HouseRules) -> dict[str, int]:
        return {}

    # Words

    def warning(self, rules: HouseRules) -> Message | None:
        """What surprises people who play this game elsewhere."""
        return None

    @abstractmethod
    def worth_in_words(self, rules: HouseRules, value: int, worth: Amount) -> Message: ...

    @abstractmethod
    def no_shape_in_words(self, rules: HouseRules) -> Message: ...

    @abstractmethod
    def notes(self, situation: Situation) -> Iterator[Message]:
        """What was assumed about a win."""

    @abstractmethod
    def mano_rule(self, rules: HouseRules) -> str: ...

    @abstractmethod
    def deal_steps(self, rules: HouseRules, players: int) -> list[Message]: ...

    @abstractmethod
    def turn_steps(self, rules: HouseRules) -> list[Step]: ...

    @abstractmethod
    def glossary(self, rules: HouseRules) -> list[Step]: ...
