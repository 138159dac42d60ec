"""House rules: a preset, and what a table has changed in it."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, cached_property
from importlib.resources import files
from typing import cast

from companion.errors import InputError, shown, unknown
from companion.fields import Fields, Json, as_choice, as_key
from companion.rules import money
from companion.rules.settings import Setting, Value, settings_for

FORMAT = 1
PRESETS = (
    "handbook",
    "club",
    "jokers",
    "classic",
    "hong-kong",
    "hong-kong-common",
    "hong-kong-chicken",
)
MOST_BONUSES = 30
Amount = Fraction | int


@dataclass(frozen=True)
class Preset:
    id: str
    name: str
    about: str
    game: str
    customary: frozenset[str]
    values: Mapping[str, Value]


@dataclass(frozen=True)
class Bonus:
    """A house bonus: part of a hand's value, or instant money from each player."""

    name: str
    price: int
    instant: bool


@dataclass(frozen=True)
class HouseRules:
    preset: Preset
    name: str
    changes: Mapping[str, Value] = field(default_factory=dict)
    bonuses: tuple[Bonus, ...] = ()

    @cached_property
    def values(self) -> dict[str, Value]:
        return {**self.preset.values, **self.changes}

    @property
    def settings(self) -> dict[str, Setting]:
        return settings_for(self.preset.game)

    @property
    def hong_kong(self) -> bool:
        return self.preset.game == "hong-kong"

    @property
    def sets(self) -> int:
        return 4 if self.hong_kong else 5

    @property
    def most_flowers(self) -> int:
        return 8 if self.hong_kong else 36

    @property
    def for_money(self) -> bool:
        return self.on("money.enabled")

    @property
    def currency(self) -> str:
        return self.choice("money.currency")

    def on(self, key: str) -> bool:
        """A switch that the table's game does not have is off."""
        return bool(self.values.get(key))

    def number(self, key: str) -> int:
        return cast(int, self.values[key])

    def choice(self, key: str) -> str:
        return str(self.values[key])

    def listed_price(self, key: str) -> Amount:
        """Exact, so that a stake's fractions are rounded once, when somebody pays."""
        price, stake = cast(int, self.values.get(key, 0)), self.number("money.stake")
        if not stake or key in self.changes:
            return price
        base = cast(int, self.preset.values["money.base"])
        if key == "money.base":
            return stake
        return Fraction(price * stake, base) if base else price

    def price(self, key: str) -> Amount:
        return self.listed_price(key) if self.for_money else 0

    def is_customary(self, key: str) -> bool:
        return key in self.preset.customary and key not in self.changes

    def owed(self, amount: Amount) -> int:
        return money.rounded(amount, self.number("money.smallest_coin") or 1)

    def show(self, amount: Amount) -> str:
        return money.show(money.rounded(amount), self.currency)

    def bonus(self, name: object, instant: bool) -> Bonus:
        bonuses = {bonus.name: bonus for bonus in self.bonuses if bonus.instant == instant}
        return bonuses[as_choice(name, "house bonus", bonuses)]

    def as_json(self) -> Json:
        """The object that `read_rules` takes back; a house-rules file has the same shape."""
        data: Json = {"format": FORMAT, "name": self.name, "preset": self.preset.id}
        for key, setting in self.settings.items():
            if key in self.changes:
                written = setting.write(self.changes[key], self.currency)
                data.setdefault(key.partition(".")[0], {})[setting.name] = written
        for bonus in self.bonuses:
            price = money.as_decimal(bonus.price, self.currency)
            data.setdefault("bonus", []).append({**vars(bonus), "price": price})
        return data


def _flatten(data: Json, settings: dict[str, Setting], defects: list[str]) -> Json:
    """Keys in full. One outside any section is taken if only one section has that name."""
    flat: Json = {}
    for key, value in data.items():
        if isinstance(value, Mapping):
            pairs = [(f"{key}.{as_key(str(name))}", inner) for name, inner in value.items()]
        else:
            owners = [setting.key for setting in settings.values() if setting.name == key]
            pairs = [(owners[0] if len(owners) == 1 else key, value)]
        for full, typed in pairs:
            if full in flat:
                defects.append(f"{full} is set twice.")
            elif full not in settings:
                same = [s.key for s in settings.values() if s.name == full.rpartition(".")[2]]
                hint = unknown("setting", full, same or [*settings, "preset", "format"])
                defects.append(str(hint))
            else:
                flat[full] = typed
    return flat


def _read_values(data: Json, game: str, currency: str) -> dict[str, Value]:
    settings, values = settings_for(game), {}
    defects: list[str] = []
    flat = _flatten(data, settings, defects)
    signs = (money.currency_in(v) for key, v in flat.items() if settings[key].kind == "price")
    if sign := next((sign for sign in signs if sign and sign != currency), None):
        flat.setdefault("money.currency", sign)  # "stake = ₱20" means pesos
    for key in sorted(flat, key=lambda key: key != "money.currency"):
        try:
            values[key] = settings[key].read(flat[key], currency)
            currency = str(values.get("money.currency", currency))
        except InputError as error:
            defects.append(f"{key}: {error}")
    if defects:
        raise InputError(" ".join(defects[:10]))
    return values


@cache
def load_preset(preset_id: str) -> HouseRules:
    text = (files(__package__) / "presets" / f"{preset_id}.toml").read_text(encoding="utf-8")
    data = tomllib.loads(text, parse_float=str)
    name, about = data.pop("name"), data.pop("about")
    if "like" in data:
        parent = load_preset(data.pop("like")).preset
        game, customary, values = parent.game, parent.customary, dict(parent.values)
    else:
        game, customary = data.pop("game"), frozenset(data.pop("customary"))
        values = {key: setting.unset for key, setting in settings_for(game).items()}
    values |= _read_values(data, game, str(values["money.currency"]))
    return HouseRules(Preset(preset_id, name, about, game, customary, values), name)


def _read_bonus(source: object, currency: str) -> Bonus:
    fields = Fields(source, "A bonus")
    fields.only(("name", "price", "instant"))
    name = fields.text("name", 40)
    if not name:
        raise InputError("A house bonus needs a name.")
    try:
        instant = Setting("bonus.instant", "", "switch", "").read(
            fields.values.get("instant", False), currency
        )
        return Bonus(name, money.parse_amount(fields.need("price"), currency), bool(instant))
    except InputError as error:
        raise InputError(f"bonus {shown(name)}: {error}") from None


def _check_together(rules: HouseRules) -> None:
    if len({as_key(bonus.name) for bonus in rules.bonuses}) < len(rules.bonuses):
        raise InputError("bonus: two house bonuses have the same name.")
    for key in (key for key in rules.settings if key.startswith("base_becomes.")):
        if 0 < rules.price(key) < rules.price("money.base"):
            raise InputError(
                f"money.base: a plain win would pay more than {rules.settings[key].label}. "
                "To raise every price together, set the stake instead."
            )
    if rules.hong_kong:
        limit, units = rules.number("faan.limit"), cast(tuple[int, ...], rules.values["faan.units"])
        if len(units) <= limit:
            raise InputError(f"faan.units: a limit of {limit} needs {limit + 1} numbers.")
        if rules.number("faan.minimum") > limit:
            raise InputError(f"faan.minimum: it cannot be above the limit of {limit}.")


def read_rules(source: object) -> HouseRules:
    """From a preset's name, or from an object shaped like a house-rules file."""
    if isinstance(source, HouseRules):
        return source
    if isinstance(source, str):
        return load_preset(as_choice(source, "preset", PRESETS))
    fields = Fields(source, '"rules", unless it names a preset,')
    if fields.has("format") and fields.whole("format", 1, 9999) > FORMAT:
        raise InputError("format: these house rules are from a newer companion. Please upgrade.")
    start = read_rules(fields.text("preset") if fields.has("preset") else PRESETS[0])
    heading = ("format", "preset", "name", "bonus")
    body = {key: value for key, value in fields.values.items() if key not in heading}
    changes = _read_values(body, start.preset.game, start.currency)
    currency = str(changes.get("money.currency", start.currency))
    rules = HouseRules(
        start.preset,
        (fields.has("name") and fields.text("name", 60)) or start.name,
        changes,
        tuple(_read_bonus(bonus, currency) for bonus in fields.many("bonus", MOST_BONUSES)),
    )
    _check_together(rules)
    return rules
