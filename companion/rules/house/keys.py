"""Turns the keys and values that people type in house rules into settings and their values."""

from collections.abc import Mapping

from companion.errors import InputError, shown, unknown
from companion.fields import Json, as_key, in_usual_words
from companion.messages import Message, joined, say
from companion.rules.house.settings import Setting, Value, settings_for
from companion.rules.house.stakes import Stakes, spoken_stakes
from companion.rules.money import currency_in

_MOST_DEFECTS = 10


def _full_key(typed: str, settings: Mapping[str, Setting]) -> str:
    """A key outside any section is taken if only one section has that name."""
    key = typed if typed in settings else in_usual_words(typed)
    if key in settings:
        return key
    section, _, name = key.rpartition(".")
    owners = [setting for setting in settings.values() if setting.name == name]
    keys = [setting.key for setting in owners if not setting.later]
    keys = keys or [setting.key for setting in owners]
    if section or not keys:
        what = say("input.setting", "setting")
        raise InputError(unknown(what, typed, keys or [*settings, "preset", "format"]))
    if len(keys) > 1:
        raise InputError(
            say(
                "input.key_needs_section",
                "{typed} needs its section. It could be: {keys}.",
                typed=shown(typed),
                keys=", ".join(setting.key for setting in owners),
            )
        )
    return keys[0]


def _flatten(data: Json, settings: Mapping[str, Setting], defects: list[Message]) -> Json:
    pairs = []
    for key, value in data.items():
        if isinstance(value, Mapping):
            pairs += [(f"{key}.{as_key(str(name))}", inner) for name, inner in value.items()]
        else:
            pairs.append((key, value))
    flat: Json = {}
    for typed_key, value in pairs:
        try:
            key = _full_key(typed_key, settings)
        except InputError as error:
            defects.append(error.message)
            continue
        if key in flat:
            defects.append(say("input.set_twice", "{key} is set twice.", key=key))
        flat.setdefault(key, value)
    return flat


def _add_spoken_stakes(values: dict[str, Value], stakes: Stakes) -> None:
    values["money.stake"] = stakes.low
    if values.setdefault("paying.bunot_times", stakes.times) != stakes.times:
        raise InputError(say("input.stakes_disagree", "it does not agree with paying.bunot_times."))


def read_values(data: Json, game: str, currency: str) -> dict[str, Value]:
    """Reads typed settings into values by full key. One error lists every fault, by key."""
    settings = settings_for(game)
    defects: list[Message] = []
    flat = _flatten(data, settings, defects)
    for key, typed in list(flat.items()):
        sign = currency_in(typed) if settings[key].kind == "price" else None
        if sign and sign != currency:
            flat.setdefault("money.currency", sign)  # "stake = ₱20" means pesos
    # Prices are read in the currency, and a stake of "20-40" is compared with the bunot's setting.
    place = {"money.currency": -1, "money.stake": 1}
    values: dict[str, Value] = {}
    for key in sorted(flat, key=lambda key: place.get(key, 0)):
        may_be_spoken = key == "money.stake" and "paying.bunot_times" in settings
        try:
            if may_be_spoken and (stakes := spoken_stakes(flat[key], currency)):
                _add_spoken_stakes(values, stakes)
            else:
                values[key] = settings[key].read(flat[key], currency)
            currency = str(values.get("money.currency", currency))
        except InputError as error:
            defects.append(joined([key, error.message], ": "))
    if defects:
        raise InputError(joined(defects[:_MOST_DEFECTS]))
    return values
