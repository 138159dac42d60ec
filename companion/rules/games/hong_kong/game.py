"""The Hong Kong game."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from companion.fields import SEATS
from companion.messages import Message, joined, say
from companion.rules.games.game import Game, Step
from companion.rules.games.hong_kong import faan, words
from companion.rules.games.hong_kong.faan import faan_worth
from companion.rules.games.hong_kong.outline import outline_of
from companion.rules.games.hong_kong.patterns import BY_ID, PATTERNS, of_the_win, patterns_of
from companion.rules.games.hong_kong.ticks import refuse_impossible_ticks
from companion.rules.games.hong_kong.words import DEALING, LABELS, NOUNS, WORDS
from companion.rules.games.payout import How, Shares, shares_on_a_discard
from companion.rules.games.score import Score
from companion.rules.games.situation import MOST_DRAWS, Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.hand.hand import Hand
from companion.rules.hand.shapes import Decomposition, Goal
from companion.rules.hand.tile_counts import PLAYING, Tiles, is_chow
from companion.rules.money import Amount
from companion.rules.setting import Setting
from companion.tiles import Tile


def _may_have_finished(situation: Situation, reading: Decomposition) -> Sequence[Tiles | None]:
    """The groups that the winning tile may have finished."""
    if situation.hand.winning is None:
        return [None]
    groups = [group for group in reading.groups if situation.hand.winning in group]
    on_a_discard = situation.thrown and "robbed_kong" not in situation.flags
    if on_a_discard and not situation.rules.on("play.win_on_chow"):
        return [group for group in groups if not is_chow(group)]
    return groups


def _shares_before_doubling(situation: Situation) -> Shares:
    rules = situation.rules
    if not situation.thrown:
        return Shares([1] * 4, [])
    if situation.winner == situation.dealer and rules.on("paying.all_pay_dealer"):
        shares = shares_on_a_discard(situation, others_pay=True)
        return Shares(shares.times, [How("all_pay_dealer"), *shares.how])
    if rules.on("paying.others_pay_half"):
        half = Fraction(1, 2)
        times: list[Amount] = [1 if seat == situation.discarder else half for seat in SEATS]
        return Shares(times, [How("others_half")])
    return shares_on_a_discard(situation, others_pay=not rules.on("paying.only_discarder"))


class HongKong(Game):
    id = "hong-kong"
    name = say("rules.game_hong_kong", "Hong Kong")
    about = say("rules.game_hong_kong_about", "13 tiles")
    folders = (__package__,)
    presets = ("hong-kong-common", "hong-kong", "hong-kong-chicken")
    switches = ("minimum_faan", "dealer_doubles", "seven_pairs")

    sets = 4
    playing = PLAYING
    most_flowers = 8
    flowers_by_face = True
    least_players = 4
    has_rounds = True
    has_liability = True
    dealing = DEALING

    ambitions = PATTERNS
    most_often = (
        *("mixed_one_suit", "all_pongs", "all_chows", "dragon_pong", "seat_wind", "round_wind"),
        *("pure_one_suit", "concealed", "own_flower", "own_season"),
    )
    empty_garden = "no_flowers"
    plain_hand = "123m 222p 789p 456s 9s +9s"

    dealer_word = say("rules.dealer", "Dealer")
    self_drawn_word = say("rules.self_drawn", "Self-drawn")
    ambitions_word = say("rules.patterns", "Patterns")
    higher_value_word = say("rules.higher_value_wins", "the higher value wins")
    words = WORDS
    nouns = NOUNS
    labels = LABELS

    def contradictions(self, rules: TableRules) -> Iterator[tuple[str, Message]]:
        limit = rules.number("faan.limit")
        if len(rules.numbers("faan.units")) <= limit:
            yield (
                "faan.units",
                say(
                    "rules.too_few_units",
                    "A limit of {limit} needs {count} numbers for the units paid.",
                    limit=limit,
                    count=limit + 1,
                ),
            )
        if rules.number("faan.minimum") > limit:
            yield (
                "faan.minimum",
                say(
                    "rules.minimum_above_limit",
                    "The minimum cannot be above the limit of {limit}.",
                    limit=limit,
                ),
            )
        if any(bonus.markers for bonus in rules.bonuses):
            yield "bonus", say("rules.no_markers_here", "A Hong Kong table has no markers.")

    def goal(self, hand: Hand, rules: TableRules) -> Goal:
        return Goal(
            self.sets - len(hand.melds),
            seven_pairs=rules.on("play.seven_pairs") and not hand.melds,
            four_as_two_pairs=rules.on("play.four_alike_as_two_pairs"),
            chow_with_pairs=False,
            orphans=not hand.melds,
        )

    def ambitions_of(
        self, situation: Situation, readings: list[Decomposition]
    ) -> dict[tuple[str, ...], Decomposition]:
        first: dict[tuple[str, ...], Decomposition] = {}
        for reading in readings:
            for finished in _may_have_finished(situation, reading):
                outline = outline_of(situation, reading, finished)
                first.setdefault(patterns_of(situation, outline), reading)
        return first

    def with_ticks(self, situation: Situation, ticks: Sequence[str]) -> tuple[str, ...]:
        refuse_impossible_ticks(situation, ticks)
        return (*ticks, *of_the_win(situation))

    def score(self, situation: Situation, ambitions: tuple[str, ...]) -> Score:
        return faan.score(situation, ambitions)

    def score_counted(self, situation: Situation, counted: int) -> Score:
        return faan.score_counted(situation, counted)

    def winning_faan(self, rules: TableRules) -> range:
        return range(self.minimum(rules), rules.number("faan.limit") + 1)

    def faan_worth(self, rules: TableRules, faan: int) -> Amount:
        return faan_worth(rules, faan)

    def minimum(self, rules: TableRules) -> int:
        return rules.number("faan.minimum")

    def shares(self, situation: Situation) -> Shares:
        shares = _shares_before_doubling(situation)
        if not situation.rules.on("paying.dealer_doubles"):
            return shares
        if situation.winner == situation.dealer:
            doubled = [2 * times for times in shares.times]
            return Shares(doubled, [*shares.how, How("dealer_collects")])
        if situation.self_drawn:
            doubled = list(shares.times)
            doubled[situation.dealer] *= 2
            return Shares(doubled, [*shares.how, How("dealer_pays")])
        return shares

    def false_win_penalty(self, rules: TableRules, draws: int) -> Amount:
        if not rules.on("paying.false_win_pays_limit"):
            return 0
        limit = faan_worth(rules, rules.number("faan.limit"))
        return limit * self.stakes_after_draws(rules, draws)

    def stakes_after_draws(self, rules: TableRules, draws: int) -> int:
        if not rules.on("paying.double_after_draw"):
            return 1
        return int(2 ** min(draws, MOST_DRAWS))

    def warning(self, rules: TableRules) -> Message | None:
        return None if rules.on("play.win_on_chow") else words.CHOW_CANNOT_WIN

    def setting_in_words(self, rules: TableRules, setting: Setting) -> Message | None:
        if setting.section == "limit_hands" and rules.on(setting.key):
            return faan.LIMIT
        if setting.section == "faan" and setting.kind == "number":
            return faan.faan_in_words(rules.number(setting.key))
        if setting.key == "faan.units" and rules.for_money:
            worths = {one: rules.show(faan_worth(rules, one)) for one in self.winning_faan(rules)}
            return joined((joined(pair, ": ") for pair in worths.items()), " · ")
        return None

    def tile_note(self, tile: Tile) -> Message | None:
        return words.NUMBERED_FLOWER if tile.suit == "f" else None

    def ambition_price(self, rules: TableRules, name: str) -> Message | None:
        return self.setting_in_words(rules, rules.settings[BY_ID[name].key])

    def value_in_words(self, value: int) -> Message:
        return faan.faan_in_words(value)

    def worth_in_words(self, rules: TableRules, value: int, worth: Amount) -> Message:
        counted = faan.faan_in_words(value)
        if value >= rules.number("faan.limit"):
            counted = say("rules.at_the_limit", "{faan} (the limit)", faan=counted)
        return joined([counted, rules.show(worth)], ", ") if rules.for_money else counted

    def no_shape_in_words(self, rules: TableRules) -> Message:
        return say("rules.no_four_sets", "The tiles do not make four sets and a pair.")

    def notes(self, situation: Situation) -> Iterator[Message]:
        hand = situation.hand
        if hand.free and not (hand.winning or situation.dealt or situation.self_drawn):
            yield say(
                "rules.note_not_checked",
                "No winning tile was picked, so what it completed was not checked.",
            )
        if situation.winner is None:
            yield say(
                "rules.note_no_winner",
                "The winner is not known, so seat wind and own flowers are not counted.",
            )
        if hand.free and (situation.flowers or 0) > len(hand.garden):
            yield say(
                "rules.note_flowers_shown",
                "Only the flowers shown in the hand are counted for faan.",
            )
        if "robbed_kong" in situation.flags:
            yield say(
                "rules.note_robbed_kong",
                "A robbed tile may finish a chow or {orphans} here. The rulebook allows only the "
                "pair, which four copies make impossible.",
                orphans=situation.rules.word("thirteen_orphans"),
            )

    def mano_rule(self, rules: TableRules) -> str:
        return "dealer"

    def deal_steps(self, rules: TableRules, players: int) -> list[Message]:
        return list(words.DEAL_STEPS)

    def turn_steps(self, rules: TableRules) -> list[Step]:
        return words.turn_steps(rules)

    def glossary(self, rules: TableRules) -> list[Step]:
        return words.glossary(rules)
