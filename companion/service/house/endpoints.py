"""Endpoints that describe, edit, save, import and export house rules."""

from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.errors import InputError, shown
from companion.fields import Json, as_text
from companion.messages import Message, say
from companion.rules.display.description import Description, description_of
from companion.rules.display.editor import Editor, editor_of
from companion.rules.display.rule_sheet import RuleSheet, about, sheet_of
from companion.rules.display.stakes_choices import StakesStep, stakes_step
from companion.rules.display.switches import SwitchView, switches_of, with_switch
from companion.rules.games.game import GameId
from companion.rules.house import edit
from companion.rules.house.parse import LONGEST_NAME, MOST_BONUSES, read_rules
from companion.rules.house.presets import PRESETS
from companion.rules.house.rules import Bonus, HouseRules
from companion.rules.house.settings import LONGEST_WORD
from companion.rules.house.toml_file import write_rules
from companion.rules.money import parse_amount
from companion.service.context import ServiceContext
from companion.service.house import saved_rules
from companion.service.house import starting_points as choices
from companion.service.house.names import name_of
from companion.service.named_files import PutAway
from companion.service.rpc import Done, Download, Request, endpoint

RulesSource = str | dict[str, Any]  # a preset's id, or an object shaped like a house-rules file
_NAME = say("input.the_name", "The name")


class WithRules(Request, frozen=True):
    rules: RulesSource


class TypedBonus(Request, frozen=True):
    name: str
    price: str = ""
    instant: bool = False
    markers: Annotated[int, Meta(ge=0, le=99)] = 0
    times: Annotated[int, Meta(ge=1, le=99)] = 1


class ChangeRules(WithRules, frozen=True):
    """Changes to the rules, applied in the order of these fields.

    If any of it is refused, none of it holds.
    """

    preset: str | None = None
    switches: Annotated[dict[str, bool], Meta(max_length=20)] = {}
    settings: Annotated[dict[str, edit.Typed], Meta(max_length=300)] = {}
    bonuses: Annotated[list[TypedBonus], Meta(max_length=MOST_BONUSES)] | None = None  # all of them


class WithEarlierRules(WithRules, frozen=True):
    earlier: Annotated[list[RulesSource], Meta(max_length=20)] = []  # this phone's, newest first


class ListStartingPoints(WithEarlierRules, frozen=True):
    at_table: bool = False


class ImportRules(Request, frozen=True):
    table_rules: RulesSource | None = None  # if given, the file must fit that table


class SetUp(Struct):
    games: list[choices.GameChoice]
    switches: list[SwitchView]


class TypedAmount(WithRules, frozen=True):
    text: str


class SaveRules(WithRules, frozen=True):
    name: str
    replace: bool = False


class ForgetRules(Request, frozen=True):
    name: str


class BringBackRules(Request, frozen=True):
    id: str


class RulesPutAway(Struct):
    items: list[PutAway]


class Cents(Struct):
    cents: int


class RulesSaved(Struct):
    saved: bool
    question: Message | None  # why not: send it again with `replace`
    rules: Json


class PresetView(Struct, kw_only=True):
    id: str
    name: Message
    about: Message
    warning: Message | None
    game: GameId
    for_money: bool


class SavedView(Struct, kw_only=True):
    name: str
    about: Message
    game: GameId
    rules: Json


class RulesListed(Struct):
    presets: list[PresetView]
    saved: list[SavedView]
    unreadable: list[Message]


def _described(context: ServiceContext, rules: HouseRules) -> Description:
    return replace(description_of(rules), name=name_of(context, rules))


@endpoint("house.describe")
def describe(context: ServiceContext, request: WithRules) -> Description:
    return _described(context, read_rules(request.rules))


@endpoint("house.editor")
def editor(context: ServiceContext, request: WithRules) -> Editor:
    rules = read_rules(request.rules)
    return replace(editor_of(rules), name=name_of(context, rules))


@endpoint("house.sheet")
def sheet(context: ServiceContext, request: WithRules) -> RuleSheet:
    rules = read_rules(request.rules)
    return replace(sheet_of(rules), name=name_of(context, rules))


@endpoint("house.set_up")
def set_up(context: ServiceContext, request: WithEarlierRules) -> SetUp:
    """Lists the games, and the switches of the one that is chosen."""
    rules = read_rules(request.rules)
    return SetUp(choices.game_choices(rules, choices.readable(request.earlier)), switches_of(rules))


@endpoint("house.starting_points")
def starting_points(context: ServiceContext, request: ListStartingPoints) -> choices.StartingPoints:
    rules, earlier = read_rules(request.rules), choices.readable(request.earlier)
    return choices.starting_points(context, rules, earlier, request.at_table)


@endpoint("house.stakes")
def stakes(context: ServiceContext, request: WithRules) -> StakesStep:
    return stakes_step(read_rules(request.rules))


@endpoint("house.amount")
def amount(context: ServiceContext, request: TypedAmount) -> Cents:
    return Cents(parse_amount(request.text, read_rules(request.rules).currency))


def _bonus(typed: TypedBonus, currency: str) -> Bonus:
    name = " ".join(as_text(typed.name, _NAME, LONGEST_WORD).split())
    if not name:
        raise InputError(say("rules.bonus_needs_name", "A house bonus needs a name."))
    if not typed.price.strip() and (typed.markers, typed.times) == (0, 1):
        raise InputError(
            say("rules.bonus_does_nothing", "Give it a price or markers, or let it multiply.")
        )
    price = parse_amount(typed.price, currency) if typed.price.strip() else 0
    return Bonus(name, price, typed.instant, typed.markers, typed.times)


@endpoint("house.change")
def change(context: ServiceContext, request: ChangeRules) -> Description:
    rules = read_rules(request.rules)
    if request.preset is not None:
        rules = edit.from_preset(rules, request.preset)
    for switch_id, on in request.switches.items():
        rules = with_switch(rules, switch_id, on)
    rules = edit.with_settings(rules, request.settings)
    if request.bonuses is not None:
        rules = replace(
            rules, bonuses=tuple(_bonus(one, rules.currency) for one in request.bonuses)
        )
    return _described(context, edit.checked(rules))


def _preset_view(rules: HouseRules) -> PresetView:
    return PresetView(
        id=rules.preset.id,
        name=rules.title,
        about=rules.preset.about,
        warning=rules.game.warning(rules),
        game=rules.game.id,
        for_money=rules.for_money,
    )


@endpoint("house.listed")
def listed(context: ServiceContext, request: Request) -> RulesListed:
    saved = [
        SavedView(name=rules.name, about=about(rules), game=rules.game.id, rules=rules.as_json())
        for rules in saved_rules.saved_rules(context)
    ]
    presets = [_preset_view(read_rules(preset)) for preset in PRESETS]
    return RulesListed(presets, saved, saved_rules.unreadable(context))


@endpoint("house.save")
def save(context: ServiceContext, request: SaveRules) -> RulesSaved:
    name = " ".join(as_text(request.name, _NAME, LONGEST_NAME).split())
    if not name:
        raise InputError(say("rules.rules_need_name", "Give the rules a name."))
    rules = replace(edit.on_todays_preset(read_rules(request.rules)), name=name)
    store, file = saved_rules.store_of(context), saved_rules.file_of(rules)
    if not request.replace and store.read(name) not in (None, file):
        question = say(
            "rules.name_in_use", "Other rules are saved as {name}. Replace them?", name=shown(name)
        )
        return RulesSaved(False, question, rules.as_json())
    store.save(name, file)
    return RulesSaved(True, None, rules.as_json())


@endpoint("house.forget")
def forget(context: ServiceContext, request: ForgetRules) -> Done:
    saved_rules.store_of(context).forget(request.name)
    return Done()


@endpoint("house.put_away", host_only=True)
def put_away(context: ServiceContext, request: Request) -> RulesPutAway:
    return RulesPutAway(saved_rules.store_of(context).put_away())


@endpoint("house.bring_back", host_only=True)
def bring_back(context: ServiceContext, request: BringBackRules) -> Done:
    saved_rules.store_of(context).bring_back(request.id)
    return Done()


@endpoint("house.export")
def export(context: ServiceContext, request: WithRules) -> Download:
    text = write_rules(edit.on_todays_preset(read_rules(request.rules)))
    return Download("house-rules.toml", "application/toml", text)


@endpoint("house.import_file")
def import_file(context: ServiceContext, request: ImportRules, attachment: bytes) -> Description:
    rules = saved_rules.rules_in(attachment)
    if request.table_rules and not choices.fits_table(read_rules(request.table_rules), rules):
        raise InputError(choices.does_not_fit([rules.title]))
    return _described(context, rules)
