"""The rules that a player can start from: each game's, earlier changes, saved rules and presets."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec import Struct

from companion.errors import InputError
from companion.fields import Json
from companion.messages import Message, joined, listed, say
from companion.rules.display.editor import editor_of
from companion.rules.display.rule_sheet import about
from companion.rules.games import GAMES
from companion.rules.house import edit
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import PRESETS
from companion.rules.house.rules import HouseRules
from companion.service.context import ServiceContext
from companion.service.house import saved_rules
from companion.service.house.names import has_unsaved_changes, name_of

_DIFFERENCES_SHOWN = 3


class GameChoice(Struct, kw_only=True):
    id: str
    name: Message
    rules: Json  # this phone's last rules for the game, or else its first preset


class StartingPoint(Struct, kw_only=True):
    name: Message
    about: Message
    rules: Json


class StartingPoints(Struct, kw_only=True):
    unsaved: list[StartingPoint]
    saved: list[StartingPoint]
    presets: list[StartingPoint]
    notes: list[Message]  # why some saved rules are not listed


def readable(sources: Iterable[object]) -> list[HouseRules]:
    """Reads the rules that a phone has kept, leaving out any that are damaged."""
    found = []
    for source in sources:
        with suppress(InputError):
            found.append(read_rules(source))
    return found


def game_choices(rules: HouseRules, earlier: list[HouseRules]) -> list[GameChoice]:
    choices = []
    for game in GAMES.values():
        played = [one for one in (rules, *earlier) if one.game is game]
        chosen = played[0] if played else edit.from_preset(rules, game.default_preset)
        choices.append(GameChoice(id=game.id, name=game.name, rules=edit.as_source(chosen)))
    return choices


def fits_table(table_rules: HouseRules, rules: HouseRules) -> bool:
    """Whether a table can change to these rules: a night is one game, in one currency."""
    return rules.game is table_rules.game and rules.currency == table_rules.currency


def does_not_fit(names: Iterable[Message]) -> Message:
    return say(
        "rules.not_for_this_table",
        "For another game or currency, so not for this table: {names}.",
        names=listed(names),
    )


def starting_points(
    context: ServiceContext, current: HouseRules, earlier: list[HouseRules], at_table: bool
) -> StartingPoints:
    def fits(rules: HouseRules) -> bool:
        return not at_table or fits_table(current, rules)

    def point(rules: HouseRules, name: Message, *words: Message | None) -> StartingPoint:
        return StartingPoint(
            name=name, about=joined(filter(None, words)), rules=edit.as_source(rules)
        )

    unsaved = []
    for rules in earlier:
        if rules != current and fits(rules) and has_unsaved_changes(context, rules):
            differences = joined(editor_of(rules).differences[:_DIFFERENCES_SHOWN], " · ")
            unsaved.append(point(rules, name_of(context, rules), differences))

    saved = saved_rules.saved_rules(context)
    notes = saved_rules.unreadable(context)
    if left_out := [rules.title for rules in saved if not fits(rules)]:
        notes.append(does_not_fit(left_out))

    presets = [edit.from_preset(current, preset) for preset in PRESETS]
    presets.sort(key=lambda rules: rules.game is not current.game)
    return StartingPoints(
        unsaved=unsaved,
        saved=[point(rules, rules.title, about(rules)) for rules in saved if fits(rules)],
        presets=[
            point(rules, rules.title, rules.preset.about, rules.game.warning(rules))
            for rules in presets
            if fits(rules)
        ],
        notes=notes,
    )
