"""The presets that house rules start from, and a preset as a night stores it."""

import tomllib
from collections.abc import Mapping
from functools import cache, lru_cache
from importlib.resources import files

import msgspec

from companion.errors import InputError
from companion.fields import Json
from companion.messages import Message, say, verbatim
from companion.rules.games import GAMES
from companion.rules.house.keys import read_values
from companion.rules.house.settings import Setting, Value, settings_for
from companion.rules.money import LARGEST_AMOUNT

_GAME_OF = {preset: game for game in GAMES.values() for preset in game.presets}
PRESETS = tuple(_GAME_OF)  # in the order that they are offered
DEFAULT_PRESET = PRESETS[0]
FROM_A_NEWER_COMPANION = say(
    "input.rules_too_new", "These house rules are from a newer companion. Please upgrade."
)
_DAMAGED = say("input.rules_damaged", "The stored house rules are damaged, and cannot be read.")


class _Stored(msgspec.Struct, frozen=True, kw_only=True):
    game: str
    name: str
    customary: list[str]
    values: dict[str, Value]


class Preset(msgspec.Struct, frozen=True, kw_only=True):
    id: str
    game: str
    name: str
    customary: frozenset[str]  # the keys whose values are not from the table's own rulebook
    values: Mapping[str, Value]

    @property
    def title(self) -> Message:
        """What players are shown. `name` is what is stored, and what commands print."""
        if self.id in PRESETS and self.name == _file(self.id)["name"]:
            return _said(self.id, "title")
        return verbatim(self.name)

    @property
    def about(self) -> Message:
        return _said(self.id, "about")

    def in_full(self) -> Json:
        """Writes out every value, so that a night's rules outlive changes to the preset's file."""
        values = {
            key: list(value) if isinstance(value, tuple) else value
            for key, value in self.values.items()
            if value != ""  # no preset has its own words
        }
        customary = sorted(self.customary)
        return {"game": self.game, "name": self.name, "customary": customary, "values": values}


@cache
def _file(preset_id: str) -> Json:
    folder = files(_GAME_OF[preset_id].folders[-1]) / "presets"
    text = (folder / f"{preset_id}.toml").read_text(encoding="utf-8")
    return tomllib.loads(text, parse_float=str)


def _said(preset_id: str, part: str) -> Message:
    english = _file(preset_id).get(part, "") if preset_id in PRESETS else ""
    return Message(f"settings.preset.{preset_id}.{part}", english, {})


def english_of_presets() -> dict[str, str]:
    """Every word of the presets' files by its message id, for the catalogue."""
    said = (_said(preset, part) for preset in PRESETS for part in ("title", "about"))
    return {message.id: message.english for message in said if message.english}


def _unset_values(game: str) -> dict[str, Value]:
    return {key: setting.unset for key, setting in settings_for(game).items()}


@cache
def load_preset(preset_id: str) -> Preset:
    """Reads a preset's file. One that is `like` another starts from that one's values."""
    data, game = _file(preset_id), _GAME_OF[preset_id].id
    customary, values = frozenset(data.get("customary", ())), _unset_values(game)
    if "like" in data:
        parent = load_preset(data["like"])
        customary |= parent.customary
        values |= {key: value for key, value in parent.values.items() if key in values}
    sections = {key: value for key, value in data.items() if isinstance(value, dict)}
    values |= read_values(sections, game, str(values["money.currency"]))
    return Preset(id=preset_id, game=game, name=data["name"], customary=customary, values=values)


def _fits(setting: Setting, value: Value) -> bool:
    if setting.kind == "numbers":
        return isinstance(value, tuple) and all(0 <= one <= LARGEST_AMOUNT for one in value)
    if setting.kind == "choice":
        return value in setting.options
    if setting.kind == "text":
        return isinstance(value, str)
    if not isinstance(value, int):
        return False
    if setting.kind == "price":
        return 0 <= value <= LARGEST_AMOUNT
    return setting.low <= value <= setting.high


@lru_cache(maxsize=64)  # a season's nights share a few presets
def _from_json(preset_id: str, text: bytes) -> Preset:
    stored = msgspec.json.decode(text, type=_Stored)
    if stored.game not in GAMES or not stored.values.keys() <= settings_for(stored.game).keys():
        raise InputError(FROM_A_NEWER_COMPANION)
    settings = settings_for(stored.game)
    if not all(_fits(settings[key], value) for key, value in stored.values.items()):
        raise InputError(_DAMAGED)
    return Preset(
        id=preset_id,
        game=stored.game,
        name=stored.name,
        customary=frozenset(stored.customary),
        values=_unset_values(stored.game) | stored.values,
    )


def preset_from_full(preset_id: str, stored: object) -> Preset:
    """Reads a stored preset. A setting added since then gets its default."""
    try:
        return _from_json(preset_id, msgspec.json.encode(stored))
    except (msgspec.MsgspecError, TypeError, UnicodeError, RecursionError):
        raise InputError(_DAMAGED) from None
