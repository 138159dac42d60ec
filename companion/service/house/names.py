"""What a set of house rules is called on the screen."""

from msgspec.structs import replace

from companion.errors import InputError
from companion.messages import Message, say
from companion.rules.display.editor import STAKE_KEYS, differs
from companion.rules.house.rules import HouseRules
from companion.service.context import ServiceContext
from companion.service.house import saved_rules


def _origin(context: ServiceContext, rules: HouseRules) -> HouseRules | None:
    """Returns the saved rules that have the same name, if they can be read."""
    data = saved_rules.store_of(context).read(rules.name)
    try:
        return None if data is None else saved_rules.rules_in(data)
    except InputError:
        return None


def has_unsaved_changes(context: ServiceContext, rules: HouseRules) -> bool:
    """Whether the rules differ from the preset or the saved rules whose name they bear.

    The currency and the stake are each table's own choice, and do not count.
    """
    if rules.name == rules.preset.name:
        return bool(rules.bonuses) or any(differs(rules, key) for key in rules.changes)
    origin = _origin(context, rules)
    if origin is None:
        return False
    return _without_stake(origin).differences(_without_stake(rules)) != []


def _without_stake(rules: HouseRules) -> HouseRules:
    changes = {key: value for key, value in rules.changes.items() if key not in STAKE_KEYS}
    return replace(rules, changes=changes)


def name_of(context: ServiceContext, rules: HouseRules) -> Message:
    """Returns the rules' name, marked as changed if it no longer tells the whole truth."""
    if has_unsaved_changes(context, rules):
        return say("rules.name_changed", "{name}, changed", name=rules.title)
    return rules.title
