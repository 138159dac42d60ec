"""The rules in force, as every screen needs them: what is played, its words, and its buttons."""

from typing import Literal

from msgspec import Struct

from companion.fields import Json
from companion.messages import Message, verbatim
from companion.rules.display.setting_text import ambition_price, winning_faan
from companion.rules.games.game import GameId
from companion.rules.games.hong_kong.faan import faan_worth
from companion.rules.games.score import NO_WORDS, bonus_in_words, markers_in_words, plus
from companion.rules.house.edit import as_source
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import named_settings
from companion.tiles import Tile

Via = Literal["ambitions", "flags", "bonuses", "flowers"]
_SELF_DRAWN_ONLY = ("bisaklat", "heavenly", "kong_replacement")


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
    least_players: int
    most_flowers: int
    sets: int
    hand_size: int  # of a Mahjong with no kong
    words: TableWords
    ticks: list[Tick]
    instants: list[Instant]
    faan_rows: list[FaanRow]


def markers_for(rules: HouseRules, name: str) -> Message | None:
    count = rules.number(f"markers.{name}") if rules.uses_markers else 0
    return plus(markers_in_words(count)) if count else None


def _tick(rules: HouseRules, name: str, via: Via) -> Tick:
    setting = named_settings(rules.game.id)[name]
    price = ambition_price(rules, setting)
    if setting.is_instant and price:
        price = plus(price)
    return Tick(
        id=name,
        via=via,
        name=rules.word(name),
        price=price or markers_for(rules, name) or NO_WORDS,
        chinese=setting.chinese,
        most=2 if name == "dragon_pong" else 1,
        self_drawn_only=name in _SELF_DRAWN_ONLY,
    )


def ticks_of(rules: HouseRules) -> list[Tick]:
    """Those that pay come first. A money table that pays for none is not asked about them."""
    game = rules.game
    ticks = [_tick(rules, name, "ambitions") for name in game.tickable(rules)]
    # Only the first few ticks are in view, so the ambitions that come up most often lead.
    ticks.sort(key=lambda tick: (*game.most_often, tick.id).index(tick.id))
    ticks += [_tick(rules, name, "flags") for name in game.flags_played(rules)]
    paying = [tick for tick in ticks if tick.price.english]
    unpaid = [tick for tick in ticks if not tick.price.english]
    if rules.for_money and not paying:
        unpaid = [tick for tick in unpaid if tick.id == "robbed_kong"]
    no_flowers = _tick(rules, game.empty_garden, "flowers")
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
        for key in ("kong", "secret", "sagasa", "pick", *flowers)
        if rules.game.instant_price(rules, key)
    ]
    return instants + [
        Instant(id="bonus", name=verbatim(bonus.name), is_bonus=True)
        for bonus in rules.bonuses
        if bonus.instant
    ]


def faan_rows(rules: HouseRules) -> list[FaanRow]:
    if not rules.game.counts_faan:
        return []
    return [
        FaanRow(
            faan,
            rules.show(faan_worth(rules, faan)) if rules.for_money else NO_WORDS,
            is_limit=faan == rules.number("faan.limit"),
        )
        for faan in winning_faan(rules)
    ]


def description_of(rules: HouseRules) -> Description:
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
        flowers_by_face=game.counts_faan,
        special_sets=[
            SpecialSetView(one.id, rules.word(one.id), list(one.tiles)) for one in game.special_sets
        ],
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
