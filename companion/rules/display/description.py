"""The rules in force, as every screen needs them: what is played, its words, and its buttons."""

from typing import Any, Literal

from msgspec import Struct

from companion.fields import Json
from companion.messages import Message, verbatim
from companion.rules.display.setting_text import value_in_words
from companion.rules.games.ambition import Ambition
from companion.rules.games.game import GameId
from companion.rules.games.score import NO_WORDS, bonus_in_words, markers_in_words, plus
from companion.rules.house.edit import as_source
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import named_settings
from companion.tiles import Tile

Via = Literal["ambitions", "flags", "bonuses", "flowers"]


class Tick(Struct, frozen=True, kw_only=True):
    id: str
    via: Via  # the field of a call that takes it; for "flowers", as a count of 0
    name: Message
    price: Message
    chinese: str = ""
    most: int = 1
    self_drawn_only: bool = False


class Instant(Struct, frozen=True, kw_only=True):
    id: str
    name: Message
    flowers: int | None = None  # for flower money: the count that earns it
    is_bonus: bool = False
    renamed: bool = False  # `name` is the family's own word


class FaanRow(Struct, frozen=True):
    faan: int
    worth: Message
    is_limit: bool


class SpecialSetView(Struct, frozen=True):
    id: str
    name: Message
    tiles: list[Tile]


class TableWords(Struct, frozen=True, kw_only=True):
    kong: Message
    secret: Message
    dealer: Message
    self_drawn: Message
    ambitions: Message


class Description(Struct, frozen=True, kw_only=True):
    rules: Json  # to give as `rules` to any call
    name: Message
    preset: str
    game: GameId
    game_name: Message
    warning: Message | None
    for_money: bool
    currency: str
    uses_jokers: bool
    uses_doubles: bool
    uses_markers: bool
    has_rounds: bool
    has_liability: bool
    honours_play: bool
    flowers_by_face: bool  # it matters which flowers a garden holds, and not only how many
    special_sets: list[SpecialSetView]
    tile_names: dict[str, Message]  # by tile, where the game's players have their own
    least_players: int
    most_flowers: int
    sets: int
    hand_size: int  # of a Mahjong with no kong
    words: TableWords
    ticks: list[Tick]
    instants: list[Instant]
    faan_rows: list[FaanRow]


def markers_for(rules: HouseRules, name: str) -> Message | None:
    """Says how many more markers an ambition earns, as in "+1 marker". None if it earns none."""
    count = rules.number(f"markers.{name}") if rules.uses_markers else 0
    return plus(markers_in_words(count)) if count else None


def _tick(rules: HouseRules, ambition: Ambition[Any]) -> Tick:
    name = ambition.id
    return Tick(
        id=name,
        via="flags" if ambition.is_flag else "ambitions",
        name=rules.word(name),
        price=rules.game.ambition_price(rules, name) or markers_for(rules, name) or NO_WORDS,
        chinese=ambition.chinese,
        most=ambition.most,
        self_drawn_only=ambition.self_drawn_only,
    )


def _no_flowers_tick(rules: HouseRules) -> Tick:
    name = rules.game.empty_garden
    setting = named_settings(rules.game.id)[name]
    price = value_in_words(rules, setting)
    if setting.is_instant and price:
        price = plus(price)
    return Tick(
        id=name,
        via="flowers",
        name=rules.word(name),
        price=price or markers_for(rules, name) or NO_WORDS,
        chinese=setting.chinese,
    )


def ticks_of(rules: HouseRules) -> list[Tick]:
    """Lists what can be ticked for a win, with those that pay first.

    A money table that pays for no ambition is not asked about them.
    """
    game = rules.game
    ticks = [_tick(rules, one) for one in game.ambitions_played(rules) if one.tickable]
    # Only the first few ticks are in view, so the ambitions that come up most often lead.
    ticks.sort(key=lambda tick: (tick.via == "flags", (*game.most_often, tick.id).index(tick.id)))
    paying = [tick for tick in ticks if tick.price.english]
    unpaid = [tick for tick in ticks if not tick.price.english]
    if rules.for_money and not paying:
        unpaid = [tick for tick in unpaid if tick.id == "robbed_kong"]
    no_flowers = _no_flowers_tick(rules)
    if no_flowers.price.english:
        paying.append(no_flowers)
    bonuses = [
        Tick(id=one.name, via="bonuses", name=verbatim(one.name), price=bonus_in_words(rules, one))
        for one in rules.bonuses
        if not one.instant
    ]
    return [*paying, *bonuses, *unpaid]


def _instants(rules: HouseRules) -> list[Instant]:
    flowers = {"no_flowers": 0, "one_flower": 1} | rules.game.garden_sizes(rules)
    instants = [
        Instant(
            id=key,
            name=rules.word(key),
            flowers=flowers.get(key),
            renamed=bool(rules.own_word(key)),
        )
        for key in (*rules.game.declarations, *flowers)
        if rules.game.instant_price(rules, key)
    ]
    return instants + [
        Instant(id="bonus", name=verbatim(bonus.name), is_bonus=True)
        for bonus in rules.bonuses
        if bonus.instant
    ]


def faan_rows(rules: HouseRules) -> list[FaanRow]:
    """Lists each winning count of faan with its value. Empty in a game that counts none."""
    counts = rules.game.winning_faan(rules)
    return [
        FaanRow(
            faan,
            rules.show(rules.game.faan_worth(rules, faan)) if rules.for_money else NO_WORDS,
            is_limit=faan == counts[-1],
        )
        for faan in counts
    ]


def description_of(rules: HouseRules) -> Description:
    """Describes the rules for the page, so that it never has to ask which game it is."""
    game = rules.game
    return Description(
        rules=as_source(rules),
        name=rules.title,
        preset=rules.preset.id,
        game=game.id,
        game_name=game.name,
        warning=game.warning(rules),
        for_money=rules.for_money,
        currency=rules.currency,
        uses_jokers=rules.uses_jokers,
        uses_doubles=rules.uses_doubles,
        uses_markers=rules.uses_markers,
        has_rounds=game.has_rounds,
        has_liability=game.has_liability,
        honours_play=game.honours_play,
        flowers_by_face=game.flowers_by_face,
        special_sets=[
            SpecialSetView(one.id, rules.word(one.id), list(one.tiles)) for one in game.special_sets
        ],
        tile_names={str(tile): name for tile, name in game.tile_names.items()},
        least_players=game.least_players,
        most_flowers=game.most_flowers,
        sets=game.sets,
        hand_size=3 * game.sets + 2,
        words=TableWords(
            kong=rules.word("kong"),
            secret=rules.word("secret"),
            dealer=game.dealer_word,
            self_drawn=rules.self_drawn_word,
            ambitions=game.ambitions_word,
        ),
        ticks=ticks_of(rules),
        instants=_instants(rules),
        faan_rows=faan_rows(rules),
    )
