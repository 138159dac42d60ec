"""Stakes as players speak them: "20-40" is 20 for a win, and 40 for a bunot."""

import re

from msgspec import Struct

from companion.errors import InputError, shown
from companion.messages import say
from companion.rules.money import as_figure, parse_amount

_TWO_AMOUNTS = r"([^-–—/]*[0-9][^-–—/]*)[-–—/]([^-–—/]*[0-9][^-–—/]*)"
_MOST_TIMES = 99


class Stakes(Struct, frozen=True):
    low: int
    times: int  # how many times `low` a bunot pays

    def spoken(self, currency: str) -> str:
        low, high = as_figure(self.low, currency), as_figure(self.low * self.times, currency)
        return low if self.times == 1 else f"{low}-{high}"


def spoken_stakes(typed: object, currency: str) -> Stakes | None:
    """Reads two amounts, such as "20-40". Returns None for anything but two amounts."""
    both = re.fullmatch(_TWO_AMOUNTS, typed[:80]) if isinstance(typed, str) else None
    if not both:
        return None
    low, high = (parse_amount(amount, currency) for amount in both.groups())
    if not low or high % low or not 1 <= high // low <= _MOST_TIMES:
        raise InputError(
            say(
                "input.stakes_not_a_multiple",
                "In {typed} the second amount must be a multiple of the first, like 20-40.",
                typed=shown(typed),
            )
        )
    return Stakes(low, high // low)
