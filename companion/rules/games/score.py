"""What a hand is worth, line by line."""

from collections.abc import Iterable

from msgspec import Struct

from companion.messages import Message, joined, say, verbatim
from companion.rules.bonus import Bonus
from companion.rules.games.table_rules import TableRules
from companion.rules.money import Amount

NO_WORDS = Message("", "", {})


class Item(Struct, frozen=True, kw_only=True):
    id: str  # an ambition's, or "base", "faan" or "bonus"
    name: Message
    price: Message = NO_WORDS
    customary: bool = False
    chinese: str = ""


class Score(Struct, frozen=True, kw_only=True):
    ambitions: tuple[str, ...]
    value: int  # cents, or faan before the limit
    worth: Amount  # the hand's value in money, before rounding
    rank: Amount  # its worth if money were on, which decides a tie
    items: tuple[Item, ...]
    limits: int = 0


def item_for(rules: TableRules, key: str, price: Message | None) -> Item:
    """Makes a score's line for the ambition that a setting prices. `price` may be None."""
    setting = rules.settings[key]
    return Item(
        id=setting.name,
        name=rules.word(setting.name),
        price=price or NO_WORDS,
        customary=price is not None and rules.is_customary(key),
        chinese=setting.chinese,
    )


def plus(amount: Message) -> Message:
    """Puts "+" before an amount."""
    return joined(["+", amount], "")


def markers_in_words(count: int) -> Message:
    """Writes a count, as in "2 markers"."""
    if count == 1:
        return say("rules.one_marker", "1 marker")
    return say("rules.markers", "{count} markers", count=count)


def bonus_in_words(rules: TableRules, bonus: Bonus) -> Message:
    """Says what a house bonus gives, as in "+₱5, ×2, 1 marker"."""
    parts: list[Message] = []
    does_more = bonus.times != 1 or bonus.markers > 0
    if rules.for_money and (bonus.price or not does_more):
        parts.append(rules.show(bonus.price) if bonus.instant else plus(rules.show(bonus.price)))
    if rules.for_money and bonus.times != 1:
        parts.append(verbatim(f"×{bonus.times}"))
    if rules.uses_markers and bonus.markers:
        parts.append(markers_in_words(bonus.markers))
    return joined(parts, ", ")


def bonus_items(rules: TableRules, bonuses: Iterable[Bonus]) -> list[Item]:
    """Makes a score's lines for house bonuses."""
    return [
        Item(id="bonus", name=verbatim(bonus.name), price=bonus_in_words(rules, bonus))
        for bonus in bonuses
    ]


def with_bonuses(value: Amount, bonuses: tuple[Bonus, ...]) -> Amount:
    """Applies house bonuses to a value: every addition first, then every multiplier."""
    value += sum(bonus.price for bonus in bonuses)
    for bonus in bonuses:
        value *= bonus.times
    return value
