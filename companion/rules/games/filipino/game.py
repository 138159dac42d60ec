"""The Filipino game."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.messages import Message, say
from companion.rules.games.filipino import prices, validation, words
from companion.rules.games.filipino.ambitions import AMBITIONS, ambitions_of
from companion.rules.games.filipino.words import BUNOT, MANO
from companion.rules.games.game import Game, PotTerms, Step
from companion.rules.games.payout import How, Shares, shares_on_a_discard
from companion.rules.games.score import NO_WORDS, Score
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.hand.free_tiles import free_tiles
from companion.rules.hand.hand import Hand
from companion.rules.hand.shapes import Decomposition, Goal
from companion.rules.hand.tile_counts import is_chow
from companion.rules.money import Amount
from companion.tiles import SUITED


def _seven_pairs_can_win(hand: Hand, rules: TableRules) -> bool:
    if (
        not rules.on("play.seven_pairs")
        or hand.kongs
        or len(hand.melds) != hand.exposed
        or hand.exposed > 1
    ):
        return False
    if not hand.melds:
        return True
    if rules.on("play.seven_pairs_concealed"):
        return False
    return not (rules.on("play.seven_pairs_needs_pong") and is_chow(hand.melds[0].tiles))


class Filipino(Game):
    id = "filipino"
    name = say("rules.game_filipino", "Filipino")
    about = say("rules.game_filipino_about", "16 tiles")
    folders: tuple[str, ...] = (__package__,)
    presets: tuple[str, ...] = ("handbook", "plain", "jokers", "classic", "club")
    bonus_presets = words.BONUS_PRESETS
    switches: tuple[str, ...] = (
        "ambitions",
        "flower_money",
        "jai_alai",
        "jokers",
        "thrower_doubles",
    )

    sets = 5
    playing = SUITED
    most_flowers = 36
    least_players = 2
    dealing = words.DEALING

    ambitions = AMBITIONS
    most_often = (
        *("all_chow", "all_pong", "concealed", "paningit", "single", "back_to_back"),
        *("escalera", "seven_pairs"),
    )
    empty_garden = "win_without_flowers"
    plain_hand = "123m 456m 222p 678p 45s 99s +6s"

    dealer_word = MANO
    self_drawn_word = BUNOT
    ambitions_word = say("rules.ambitions", "Ambitions")
    higher_value_word = say("rules.ambition_beats_priority", "ambition beats priority")

    def uses_jokers(self, rules: TableRules) -> bool:
        return rules.on("play.jokers")

    def uses_doubles(self, rules: TableRules) -> bool:
        return rules.on("paying.doubles")

    def uses_markers(self, rules: TableRules) -> bool:
        return rules.on("markers.enabled")

    def chows_from_anyone(self, rules: TableRules) -> bool:
        return rules.on("play.chow_from_anyone")

    def contradictions(self, rules: TableRules) -> Iterator[tuple[str, Message]]:
        return validation.among_settings(rules)

    def goal(self, hand: Hand, rules: TableRules) -> Goal:
        return Goal(
            self.sets - len(hand.melds),
            seven_pairs=_seven_pairs_can_win(hand, rules),
            four_as_two_pairs=rules.on("play.four_alike_as_two_pairs"),
            chow_with_pairs=not rules.on("play.seven_pairs_needs_pong"),
            # One of four tiles must be declared, like a kong, so it is never among the free tiles.
            honour_sets=tuple(one.tiles for one in self.special_sets if len(one.tiles) == 3),
        )

    def ambitions_of(
        self, situation: Situation, readings: list[Decomposition]
    ) -> dict[tuple[str, ...], Decomposition]:
        rules, waits = situation.rules, []
        if situation.hand.winning and not validation.adds_to_a_dealt_hand(situation):
            before = replace(situation.hand, winning=None)
            goal = self.goal(before, rules)
            waits = free_tiles(before, goal, self.playing, situation.joker).waits()
        return ambitions_of(situation, readings, waits)

    def with_ticks(self, situation: Situation, ticks: Sequence[str]) -> tuple[str, ...]:
        validation.refuse_impossible_ticks(situation, ticks)
        return (*ticks, *sorted(situation.flags - {"doubles"}))

    def score(self, situation: Situation, ambitions: tuple[str, ...]) -> Score:
        return prices.score(situation, ambitions)

    def shares(self, situation: Situation) -> Shares:
        rules = situation.rules
        if situation.thrown:
            return shares_on_a_discard(situation, not rules.on("paying.only_discarder"))
        times = 1 if situation.dealt else rules.number("paying.bunot_times")
        return Shares([times] * 4, [How("bunot", times=times)] if times > 1 else [])

    def false_win_penalty(self, rules: TableRules, draws: int) -> Amount:
        return rules.price("paying.false_mahjong")

    def flower_money(self, situation: Situation) -> Amount:
        if situation.flowers == 0:
            return situation.rules.price("instant.win_without_flowers")
        return 0

    def markers(self, situation: Situation, score: Score) -> int:
        if not self.uses_markers(situation.rules):
            return 0
        return prices.markers(situation, score.ambitions)

    def pot_terms(self, rules: TableRules) -> PotTerms:
        if not self.uses_markers(rules):
            return PotTerms()
        return PotTerms(
            ante=rules.owed(rules.price("markers.ante")),
            shutout=rules.owed(rules.price("markers.shutout")),
            target=rules.number("markers.target"),
            top_up=rules.owed(rules.price("markers.top_up")),
        )

    def instant_price(self, rules: TableRules, key: str) -> Amount:
        return rules.price(f"instant.{key}")

    def garden_sizes(self, rules: TableRules) -> dict[str, int]:
        gardens = [key for key in ("garden", "big_garden") if f"instant.{key}" in rules.settings]
        return {key: rules.number(f"instant.{key}_size") for key in gardens}

    def ambition_price(self, rules: TableRules, name: str) -> Message | None:
        return prices.ambition_price(rules, name)

    def worth_in_words(self, rules: TableRules, value: int, worth: Amount) -> Message:
        return rules.show(worth) if rules.for_money else NO_WORDS

    def no_shape_in_words(self, rules: TableRules) -> Message:
        if not rules.on("play.seven_pairs"):
            return say("rules.no_bahay", "The tiles do not make five bahay and a back.")
        if rules.on("play.seven_pairs_concealed"):
            return say(
                "rules.no_bahay_or_concealed_pairs",
                "The tiles do not make five bahay and a back, "
                "or {seven_pairs} with nothing exposed.",
                seven_pairs=rules.word("seven_pairs"),
            )
        return say(
            "rules.no_bahay_or_pairs",
            "The tiles do not make five bahay and a back, or {seven_pairs}.",
            seven_pairs=rules.word("seven_pairs"),
        )

    def notes(self, situation: Situation) -> Iterator[Message]:
        hand, rules = situation.hand, situation.rules
        if hand.free and not hand.winning and not situation.dealt:
            yield say("rules.note_no_wait", "No winning tile was picked, so no wait bonus counts.")
        if hand.free and rules.on("play.jokers") and not situation.joker:
            yield say("rules.note_no_joker", "No joker was named, so no tile is wild.")
        won_by_a_joker = situation.joker is not None and hand.winning == situation.joker
        if won_by_a_joker and not (situation.thrown or situation.self_drawn):
            yield say("rules.note_drawn_joker", "The winning joker is wild only if it was drawn.")
        if "robbed_kong" in situation.flags:
            yield say(
                "rules.note_robbed_sagasa",
                "The robbed {sagasa} is not paid.",
                sagasa=rules.word_in_sentence("sagasa"),
            )

    def mano_rule(self, rules: TableRules) -> str:
        return rules.choice("play.mano")

    def deal_steps(self, rules: TableRules, players: int) -> list[Message]:
        return words.deal_steps(rules, players)

    def before_play(self, rules: TableRules, players: int) -> list[Step]:
        return words.before_play(rules, players)

    def turn_steps(self, rules: TableRules) -> list[Step]:
        return words.turn_steps(rules)

    def glossary(self, rules: TableRules) -> list[Step]:
        return words.glossary(rules)
