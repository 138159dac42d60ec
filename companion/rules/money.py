"""Amounts as whole cents (or chips): reading them as typed, showing them, rounding them."""

import re
import unicodedata
from fractions import Fraction
from math import floor

from companion.errors import InputError, shown
from companion.messages import Message, say

Amount = Fraction | int  # exact, so that a stake's fractions are rounded once, when somebody pays
CHIPS = "chips"
CURRENCY_NAMES = {"php": "₱", "p": "₱", "peso": "₱", "pesos": "₱", "usd": "$", "hkd": "HK$"}
LARGEST_AMOUNT = 100_000_000

_SIGN = r"(?:hk\$|us\$|\$|₱|php|p|usd|hkd|pesos?|chips?)"
_AMOUNT = rf"\+?{_SIGN}?(?P<number>[0-9.,]*[0-9])(?:{_SIGN}|(?P<cents>¢|c|cents?))?"
_SPACED_DIGITS = r"[0-9][0-9.,]*(?: [.,]? ?[0-9][0-9.,]*)+"
_SPACED_THOUSANDS = r"[1-9][0-9]{0,2}(?: [0-9]{3})+(?:[.,][0-9]+)?"
_LONGEST = 40


def rounded(amount: Amount, coin: int = 1) -> int:
    """Rounds an amount to the nearest coin, halves up."""
    if coin == 1 and amount.denominator == 1:
        return amount.numerator
    return floor(Fraction(amount, coin) + Fraction(1, 2)) * coin


def as_decimal(cents: int, currency: str) -> str:
    """Writes cents with two decimals and no currency sign. Chips have no decimals."""
    if currency == CHIPS:
        return str(cents)
    minus = "-" if cents < 0 else ""
    whole, part = divmod(abs(cents), 100)
    return f"{minus}{whole}.{part:02}"


def as_figure(cents: int, currency: str) -> str:
    """Writes an amount as players say it, with no currency sign: 20, or 0.25."""
    return as_decimal(cents, currency).removesuffix(".00")


class _Money(Message):
    """An amount in words. Screens show it short; commands and released routes, with decimals."""

    __slots__ = ("with_decimals",)

    def __init__(self, cents: int, currency: str) -> None:
        sign = f"-{currency}" if cents < 0 else currency
        whole, part = divmod(abs(cents), 100)
        short = f"{sign}{whole:,}.{part:02}" if part else f"{sign}{whole:,}"
        super().__init__("", "{text}", {"text": short})
        self.with_decimals = f"{sign}{whole}.{part:02}"


def show(cents: int, currency: str) -> Message:
    """Writes an amount with its currency, as in "₱20" or "3 chips"."""
    if currency != CHIPS:
        return _Money(cents, currency)
    if abs(cents) == 1:
        return say("rules.one_chip", "{count} chip", count=cents)
    return say("rules.chips", "{count} chips", count=cents)


def with_decimals(message: object) -> str:
    """Writes a message in English, with each amount in full: $1.00, not $1."""
    if isinstance(message, _Money):
        return message.with_decimals
    if not isinstance(message, Message):
        return str(message)
    blanks = {name: with_decimals(value) for name, value in message.values.items()}
    return message.english.format_map(blanks)


def currency_in(value: object) -> str | None:
    """Returns the currency that an amount was typed in, or None if it has no sign."""
    sign = re.search(_SIGN, str(value)[:_LONGEST].lower())
    if not sign or not re.search("[0-9]", str(value)):
        return None
    return {"hk$": "HK$", "us$": "$", "chip": CHIPS, **CURRENCY_NAMES}.get(sign[0], sign[0])


def _without_spaces(value: object) -> str:
    """A space may stand between thousands. Elsewhere in a number it hides what was meant."""
    words = unicodedata.normalize("NFKC", str(value)[:_LONGEST]).lower().split()
    spaced = re.search(_SPACED_DIGITS, " ".join(words))
    if spaced and not re.fullmatch(_SPACED_THOUSANDS, spaced[0]):
        raise InputError(
            say(
                "input.amount_with_space",
                "{typed} is ambiguous: it has a space in it. Write it like 1.50 or 150.",
                typed=shown(value),
            )
        )
    return "".join(words)


def _not_an_amount(value: object) -> InputError:
    return InputError(
        say(
            "input.not_an_amount",
            "{typed} is not an amount. Write it like 0.25, never below zero.",
            typed=shown(value),
        )
    )


def _number(digits: str, value: object) -> Fraction:
    """Either of . and , may be the decimal point, and the other then marks thousands."""
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", digits):
        raise InputError(
            say(
                "input.amount_ambiguous",
                "{typed} is ambiguous. Write {plain}, or use two decimals.",
                typed=shown(value),
                plain=re.sub("[.,]", "", digits),
            )
        )
    for thousands, point in (",.", ".,"):
        if re.fullmatch(rf"[1-9][0-9]{{0,2}}(\{thousands}[0-9]{{3}})+(\{point}[0-9]+)?", digits):
            digits = digits.replace(thousands, "")
    try:
        return Fraction(digits.replace(",", "."))
    except ValueError:
        raise _not_an_amount(value) from None


def parse_amount(value: object, currency: str) -> int:
    """Reads an amount such as 0.25, "0,25", "$0.25", "25¢" or "1,500.00", as cents."""
    text = _without_spaces(value)
    match = re.fullmatch(_AMOUNT, text)
    if not match:
        raise _not_an_amount(value)
    typed, typed_in = shown(value), currency_in(text) or currency
    if typed_in != currency and not (typed_in == "$" and currency == "HK$"):
        raise InputError(
            say(
                "input.other_currency",
                "{typed} is in {theirs}, but this table plays in {ours}.",
                typed=typed,
                theirs=typed_in,
                ours=currency,
            )
        )
    amount = _number(match["number"], value)
    if currency != CHIPS and not match["cents"]:
        amount *= 100
    if amount.denominator != 1 and currency == CHIPS:
        raise InputError(
            say("input.part_of_a_chip", "{typed} is not a whole number of chips.", typed=typed)
        )
    if amount.denominator != 1:
        raise InputError(
            say("input.part_of_a_cent", "{typed} is not a whole number of cents.", typed=typed)
        )
    if amount > LARGEST_AMOUNT:
        most = show(LARGEST_AMOUNT, currency)
        raise InputError(
            say("input.amount_too_large", "{typed} is more than {most}.", typed=typed, most=most)
        )
    return int(amount)
