"""House rules: a preset, and what a table has changed in it."""

import re
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from typing import cast

from msgspec import Struct

from companion.fields import Json, as_choice
from companion.messages import Message, say, verbatim
from companion.rules import money
from companion.rules.bonus import Bonus
from companion.rules.games import GAMES
from companion.rules.games.game import Game
from companion.rules.house.presets import Preset
from companion.rules.house.settings import Setting, Value, named_settings, settings_for
from companion.rules.money import Amount
from companion.tiles import Tile

__all__ = ["FORMAT", "Bonus", "HouseRules"]

FORMAT = 1
# In the middle of a sentence these have no capital, unless they are a family's own words.
_COMMON_NOUNS = {
    "kong": say("rules.noun_kong", "kong"),
    "secret": say("rules.noun_secret", "secret"),
    "sagasa": say("rules.noun_sagasa", "sagasa"),
}
_OTHER_WORDS = {
    "base": say("rules.word_base", "Mahjong"),
    "faan": say("rules.word_faan", "As the table counted"),
    "bonus": say("rules.word_bonus", "House bonus"),
}


class HouseRules(Struct, frozen=True, dict=True):
    """A preset with a table's changes: every setting's value, and the table's words for things.

    Asking for a setting that the table's game does not have raises KeyError.
    """

    preset: Preset
    name: str
    changes: Mapping[str, Value] = {}
    bonuses: tuple[Bonus, ...] = ()

    @cached_property
    def values(self) -> dict[str, Value]:
        return {**self.preset.values, **self.changes}

    @cached_property
    def game(self) -> Game:
        return GAMES[self.preset.game]

    @property
    def settings(self) -> dict[str, Setting]:
        return settings_for(self.preset.game)

    @property
    def title(self) -> Message:
        return self.preset.title if self.name == self.preset.name else verbatim(self.name)

    @property
    def for_money(self) -> bool:
        return self.on("money.enabled")

    @property
    def currency(self) -> str:
        return self.choice("money.currency")

    @property
    def uses_jokers(self) -> bool:
        return self.game.uses_jokers(self)

    @property
    def uses_doubles(self) -> bool:
        return self.game.uses_doubles(self)

    @property
    def uses_markers(self) -> bool:
        return self.game.uses_markers(self)

    def on(self, key: str) -> bool:
        return bool(self.values[key])

    def number(self, key: str) -> int:
        return cast(int, self.values[key])

    def numbers(self, key: str) -> tuple[int, ...]:
        return cast(tuple[int, ...], self.values[key])

    def choice(self, key: str) -> str:
        return str(self.values[key])

    def listed_price(self, key: str) -> Amount:
        """Returns a price even while money is off. A stake scales any that was not set."""
        price, stake = self.number(key), self.number("money.stake")
        if not stake or key in self.changes:
            return price
        if key == "money.base":
            return stake
        base = cast(int, self.preset.values["money.base"])
        return Fraction(price * stake, base) if base else price

    def price(self, key: str) -> Amount:
        """Returns a price in force, which is 0 while money is off."""
        listed = self.listed_price(key)
        return listed if self.for_money else 0

    def value_in_force(self, key: str) -> Value:
        """A setting's value. A price is given as the stake has scaled it."""
        if self.settings[key].kind == "price":
            return money.rounded(self.listed_price(key))
        return self.values[key]

    def is_customary(self, key: str) -> bool:
        """Whether a price comes from other rulebooks, and the table has left it as it is."""
        return key in self.preset.customary and key not in self.changes

    def is_own_price(self, key: str) -> bool:
        """Whether the price is the companion's own ruling, which the table has left as it is."""
        return key in self.game.own_prices and key not in self.changes

    def owed(self, amount: Amount) -> int:
        """Rounds an amount to the table's smallest coin."""
        return money.rounded(amount, self.number("money.smallest_coin") or 1)

    def show(self, amount: Amount) -> Message:
        return money.show(money.rounded(amount), self.currency)

    def bonus(self, name: object, instant: bool) -> Bonus:
        """Finds a house bonus by its typed name. Raises InputError if there is none."""
        bonuses = {bonus.name: bonus for bonus in self.bonuses if bonus.instant == instant}
        return bonuses[as_choice(name, say("rules.house_bonus", "house bonus"), bonuses)]

    def own_word(self, word_id: str) -> str:
        """The family's own word for an ambition or instant payment, or "" if it has none."""
        return str(self.values.get(f"names.{word_id}", ""))

    def usual_word(self, word_id: str) -> Message:
        """The companion's word for an id. Other games' ids count, as a night may change game."""
        for game in (self.preset.game, *GAMES):
            if setting := named_settings(game).get(word_id):
                return Message(f"settings.{setting.key}", setting.label, {})
        return _OTHER_WORDS.get(word_id) or verbatim(word_id)  # from a night that was typed

    def word(self, word_id: str) -> Message:
        """The name of an ambition or instant payment: the family's own, or else the usual one."""
        if word_id in self.game.words:
            return self.game.words[word_id]
        own = self.own_word(word_id)
        return verbatim(own) if own else self.usual_word(word_id)

    @property
    def self_drawn_word(self) -> Message:
        own = self.own_word("self_drawn")
        return verbatim(own) if own else self.game.self_drawn_word

    def word_in_sentence(self, word_id: str) -> Message:
        """Returns `word` as it is written in the middle of a sentence."""
        if word_id in self.game.nouns:
            return self.game.nouns[word_id]
        if word_id in _COMMON_NOUNS and not self.own_word(word_id):
            return _COMMON_NOUNS[word_id]
        return self.word(word_id)

    def tile_name(self, tile: Tile) -> Message:
        return self.game.tile_name(tile)

    def _in_own_words(self, message_id: str, english: str) -> Message:
        blanks = {name: self.word_in_sentence(name) for name in re.findall(r"{(\w+)}", english)}
        return Message(message_id, english, blanks)

    def label(self, key: str) -> Message:
        """Returns a setting's label, in the family's own words where it has some."""
        setting = self.settings[key]
        if setting.is_ambition or setting.is_instant:
            return self.word(setting.name)
        if key in self.game.labels:
            return self.game.labels[key]
        if setting.label:
            return self._in_own_words(f"settings.{key}", setting.label)
        if setting.section == "markers":
            return say("rules.markers_for", "More markers for {name}", name=self.word(setting.name))
        return say("rules.our_word_for", "Our word for {name}", name=self.usual_word(setting.name))

    def meaning(self, key: str) -> Message:
        """Returns a setting's explanation, in the family's own words where it has some."""
        return self._in_own_words(f"settings.{key}.means", self.settings[key].means)

    def option_label(self, key: str, option: str) -> Message:
        return Message(f"settings.{key}.{option}", self.settings[key].options[option], {})

    def differences(self, other: "HouseRules") -> list[Message]:
        """Lists the labels of the settings that differ, but for prices that follow the stake."""
        if self.preset.id != other.preset.id or self.game is not other.game:
            return [say("rules.the_game", "The game")]
        labels = [
            self.label(key)
            for key in self.settings
            if self.values[key] != other.values[key] or self._price_was_set_apart(other, key)
        ]
        if self.bonuses != other.bonuses:
            labels.append(say("rules.house_bonuses", "House bonuses"))
        return list(dict.fromkeys(labels))

    def _price_was_set_apart(self, other: "HouseRules", key: str) -> bool:
        """Whether a price is set in only one of the two, and so differs at this stake."""
        set_in_one = (key in self.changes) != (key in other.changes)
        return set_in_one and self.value_in_force(key) != other.value_in_force(key)

    def as_json(self) -> Json:
        """Writes the object that `read_rules` reads. A house-rules file has the same shape."""
        data: Json = {"format": FORMAT, "name": self.name, "preset": self.preset.id}
        for key, setting in self.settings.items():
            if key in self.changes:
                written = setting.write(self.changes[key], self.currency)
                data.setdefault(setting.section, {})[setting.name] = written
        if self.bonuses:
            data["bonus"] = [bonus.as_json(self.currency) for bonus in self.bonuses]
        return data

    def in_full(self) -> Json:
        """Writes the rules as a night stores them, with all of the preset's values today."""
        return self.as_json() | {"preset_in_full": self.preset.in_full()}
