"""The interface that every game implements. A method's default means "not played in this game"."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import Any

from msgspec import Struct

from companion.errors import IllegalError
from companion.messages import Message, say, verbatim
from companion.rules.games.ambition import Ambition
from companion.rules.games.payout import Shares
from companion.rules.games.score import Score
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.hand.hand import Hand, SpecialSet
from companion.rules.hand.shapes import Decomposition, Goal
from companion.rules.hand.tile_counts import Tiles
from companion.rules.money import Amount
from companion.rules.setting import Setting
from companion.tiles import WINDS, Tile

GameId = str
_NO_WORDS: Mapping[str, Message] = MappingProxyType({})


class PotTerms(Struct, frozen=True, kw_only=True):
    """The jai alai's terms, in cents. A target of 0 means that there are no markers."""

    ante: int = 0
    shutout: int = 0
    target: int = 0
    top_up: int = 0


class Step(Struct, frozen=True):
    """One thing that a beginner is told: a word and its meaning, or a part of a turn."""

    title: Message
    says: Message
    example: str = ""  # groups of tiles, in the notation


class Dealing(Struct, frozen=True, kw_only=True):
    """How a game's tiles are dealt, and its words for the steps that differ between games."""

    handfuls: tuple[int, ...]  # the tiles that each player takes, each time round the table
    dead_wall: int  # the tiles kept back for replacements; with 0, a lifted stack marks that end
    reserve_name: Message  # of the end that replacements come from
    breaking: Step
    extra_tile: Step
    replacing_flowers: Step
    first_discard: Step


def cannot_count_both(rules: TableRules, first: str, second: str) -> IllegalError:
    """Makes the error for two ambitions that no hand holds together."""
    return IllegalError(
        say(
            "rules.cannot_count_both",
            "One hand cannot count both {first} and {second}.",
            first=rules.word(first),
            second=rules.word(second),
        )
    )


class Game(ABC):
    """One kind of mahjong: its tiles, winning shapes, prices and words.

    Code outside `games/` reads these attributes and calls these methods, and never tests `id`.
    """

    id: GameId
    name: Message
    about: Message  # a few words that tell it from the others
    folders: tuple[str, ...]  # the packages whose settings.toml it reads; the last has presets/
    presets: tuple[str, ...]  # the ids of its presets, its default first
    bonus_presets = _NO_WORDS  # labels, by id, of the presets that differ only in their bonuses
    switches: tuple[str, ...]  # the ids of the switches that set-up offers

    sets: int
    playing: Tiles  # the kinds that make sets; the rest are flowers
    special_sets: tuple[SpecialSet, ...] = ()
    most_flowers: int
    flowers_by_face = False  # it matters which flowers a garden holds, and not only how many
    least_players: int
    has_rounds = False  # a dealer who passes on, and round winds
    has_liability = False
    dealing: Dealing

    ambitions: Sequence[Ambition[Any]]
    most_often: tuple[str, ...]  # the ambitions that come up most, the commonest first
    empty_garden: str  # the id of what a win with no flowers earns
    plain_hand: str  # a win, as the example for an ambition that no tile shows

    dealer_word: Message
    self_drawn_word: Message
    ambitions_word: Message
    higher_value_word: Message  # why a tie went to the better hand, and not by turn order
    words = _NO_WORDS  # its own name for something that games share, by id
    nouns = _NO_WORDS  # the same, in the middle of a sentence
    labels = _NO_WORDS  # its own label for a setting that games share, by key
    tile_names: Mapping[Tile, Message] = MappingProxyType({})  # where players have their own
    own_prices: tuple[str, ...] = ()  # the keys whose preset values no published account gives

    @property
    def default_preset(self) -> str:
        return self.presets[0]

    @property
    def honours_play(self) -> bool:
        """Whether winds and dragons make sets. If not, they are flowers."""
        return WINDS[0] in self.playing

    @property
    def declarations(self) -> list[str]:
        """The ids of what a player can declare for instant money, priced or not."""
        return ["kong", "secret", "sagasa", *(one.id for one in self.special_sets), "pick"]

    def tile_name(self, tile: Tile) -> Message:
        """Returns the name that this game's players have for a tile."""
        return self.tile_names.get(tile) or tile.spoken

    def ambitions_played(self, rules: TableRules) -> list[Ambition[Any]]:
        """Returns the ambitions that count under these rules."""
        return [ambition for ambition in self.ambitions if ambition.is_played(rules)]

    def flags_played(self, rules: TableRules) -> list[str]:
        """Returns the ids of the ambitions that a player must report, as no tile shows them."""
        return [one.id for one in self.ambitions if one.is_flag and one.is_played(rules)]

    def tickable(self, rules: TableRules) -> list[str]:
        """Returns the ids of the ambitions that can be ticked when no tiles are shown."""
        return [one.id for one in self.ambitions_played(rules) if one.tickable and not one.is_flag]

    # The table

    def uses_jokers(self, rules: TableRules) -> bool:
        return False

    def uses_doubles(self, rules: TableRules) -> bool:
        return False

    def uses_markers(self, rules: TableRules) -> bool:
        return False

    def chows_from_anyone(self, rules: TableRules) -> bool:
        return False

    @abstractmethod
    def contradictions(self, rules: TableRules) -> Iterator[tuple[str, Message]]:
        """Yields a key and a reason for each setting that conflicts with another."""

    # A hand

    @abstractmethod
    def goal(self, hand: Hand, rules: TableRules) -> Goal:
        """Returns the shapes that the hand's free tiles may make to win."""

    @abstractmethod
    def ambitions_of(
        self, situation: Situation, readings: list[Decomposition]
    ) -> dict[tuple[str, ...], Decomposition]:
        """Maps each list of ambitions that the hand can win with to the first reading with it."""

    @abstractmethod
    def with_ticks(self, situation: Situation, ticks: Sequence[str]) -> tuple[str, ...]:
        """Returns the ticked ambitions, and those that follow from how the hand was won.

        Raises IllegalError if no hand could hold them all.
        """

    @abstractmethod
    def score(self, situation: Situation, ambitions: tuple[str, ...]) -> Score:
        """Prices a list of ambitions, with the win's house bonuses."""

    def score_counted(self, situation: Situation, counted: int) -> Score:
        """Prices a hand whose faan the table counted itself."""
        raise IllegalError(say("rules.no_faan_here", "This table does not count faan."))

    def winning_faan(self, rules: TableRules) -> range:
        """Returns the counts that may be given in place of a hand, from minimum to limit."""
        return range(0)

    def faan_worth(self, rules: TableRules, faan: int) -> Amount:
        """Returns the value of a hand with one of `winning_faan`."""
        return 0

    def minimum(self, rules: TableRules) -> int:
        """Returns the lowest score that wins."""
        return 0

    # Money

    @abstractmethod
    def shares(self, situation: Situation) -> Shares:
        """Returns how many times the hand's value each seat pays."""

    @abstractmethod
    def false_win_penalty(self, rules: TableRules, draws: int) -> Amount:
        """Returns what a false Mahjong pays each opponent."""

    def flower_money(self, situation: Situation) -> Amount:
        """Returns what each player pays for the winner's garden, on top of their share."""
        return 0

    def stakes_after_draws(self, rules: TableRules, draws: int) -> int:
        """Returns what payments are multiplied by after so many drawn hands."""
        return 1

    def markers(self, situation: Situation, score: Score) -> int:
        """Returns how many markers a win earns."""
        return 0

    def pot_terms(self, rules: TableRules) -> PotTerms:
        """Returns the jai alai's ante, target and extras."""
        return PotTerms()

    def instant_price(self, rules: TableRules, key: str) -> Amount:
        """Returns what each opponent pays for a declaration or for flowers, by its id."""
        return 0

    def garden_sizes(self, rules: TableRules) -> dict[str, int]:
        """Returns how many flowers earn each garden payment, by its id."""
        return {}

    # Words

    def warning(self, rules: TableRules) -> Message | None:
        """Returns a warning if this table bars complete hands that win elsewhere."""
        return None

    def own_rulings(self, rules: TableRules) -> list[Message]:
        """Lists what the companion decided where published accounts of the game are silent."""
        return []

    def setting_in_words(self, rules: TableRules, setting: Setting) -> Message | None:
        """Puts a setting's value into words if it has this game's own units, such as faan."""
        return None

    def tile_note(self, tile: Tile) -> Message | None:
        """Returns what a beginner should know about a tile in this game alone."""
        return None

    @abstractmethod
    def ambition_price(self, rules: TableRules, name: str) -> Message | None:
        """Says what an ambition is worth. None if it has no price."""

    def value_in_words(self, value: int) -> Message:
        """Puts a score into words without its money, for a hand under the minimum."""
        return verbatim(str(value))

    @abstractmethod
    def worth_in_words(self, rules: TableRules, value: int, worth: Amount) -> Message:
        """Says what a win is worth, as in "₱25" or "5 faan, 48 chips"."""

    @abstractmethod
    def no_shape_in_words(self, rules: TableRules) -> Message:
        """Says which shapes win, for a full hand that makes none."""

    @abstractmethod
    def notes(self, situation: Situation) -> Iterator[Message]:
        """Yields a sentence for each thing that was assumed about a win."""

    @abstractmethod
    def mano_rule(self, rules: TableRules) -> str:
        """Returns the id of the way that the first player of a hand is chosen."""

    @abstractmethod
    def deal_steps(self, rules: TableRules, players: int) -> list[Message]:
        """Tells the deal in a few sentences, for the answer to a dice request."""

    def before_play(self, rules: TableRules, players: int) -> list[Step]:
        """Lists what the table does between replacing flowers and the first discard."""
        return []

    @abstractmethod
    def turn_steps(self, rules: TableRules) -> list[Step]:
        """Explains a turn to a beginner. The first step is the aim of the game."""

    @abstractmethod
    def glossary(self, rules: TableRules) -> list[Step]:
        """Lists the players' words with their meanings, for the rule sheet."""
