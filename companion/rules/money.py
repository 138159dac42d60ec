"""Amounts as whole cents (or chips): reading them as typed, showing them, rounding them."""

import re
import unicodedata
from fractions import Fraction
from math import floor

from companion.errors import InputError, shown

CURRENCIES = ("$", "₱", "HK$", "chips")
CURRENCY_NAMES = {"php": "₱", "p": "₱", "peso": "₱", "pesos": "₱", "usd": "$", "hkd": "HK$"}
LARGEST_AMOUNT = 100_000_000

_SIGN = r"(?:hk\$|us\$|\$|₱|php|p|usd|hkd|pesos?|chips?)"
_AMOUNT = re.compile(rf"\+?{_SIGN}?(?P<number>[0-9.,]*[0-9])(?:{_SIGN}|(?P<cents>¢|c|cents?))?")


def rounded(amount: Fraction | int, coin: int = 1) -> int:
    """To the nearest coin, halves up."""
    if coin == 1 and amount.denominator == 1:
        return amount.numerator
    return floor(Fraction(amount, coin) + Fraction(1, 2)) * coin


def as_decimal(cents: int, currency: str) -> str:
    if currency == "chips":
        return str(cents)
    return f"{'-' * (cents < 0)}{abs(cents) // 100}.{abs(cents) % 100:02}"


def show(cents: int, currency: str) -> str:
    if currency == "chips":
        return f"{cents} chip{'s' * (abs(cents) != 1)}"
    return f"{'-' * (cents < 0)}{currency}{as_decimal(abs(cents), currency)}"


def currency_in(value: object) -> str | None:
    """The currency that an amount was typed in, if it has a sign."""
    sign = re.search(_SIGN, str(value)[:40].lower())
    if not sign or not re.search("[0-9]", str(value)):
        return None
    return {"hk$": "HK$", "us$": "$", "chip": "chips", **CURRENCY_NAMES}.get(sign[0], sign[0])


def parse_amount(value: object, currency: str) -> int:
    """Reads 0.25, "0,25", "$0.25", "25¢" or "1,500.00"."""
    text = "".join(unicodedata.normalize("NFKC", str(value)[:40]).lower().split())
    match = _AMOUNT.fullmatch(text)
    if not match:
        raise InputError(f"{shown(value)} is not an amount. Write it like 0.25, never below zero.")
    typed_in = currency_in(text) or currency
    if typed_in != currency and not (typed_in == "$" and currency == "HK$"):
        raise InputError(f"{shown(value)} is in {typed_in}, but this table plays in {currency}.")
    number = match["number"]
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", number):
        plain = re.sub("[.,]", "", number)
        raise InputError(f"{shown(value)} is ambiguous. Write {plain}, or use two decimals.")
    for thousands, point in (",.", ".,"):
        if re.fullmatch(rf"[1-9][0-9]{{0,2}}(\{thousands}[0-9]{{3}})+(\{point}[0-9]+)?", number):
            number = number.replace(thousands, "")
    try:
        amount = Fraction(number.replace(",", "."))
    except ValueError:
        raise InputError(f"{shown(value)} is not an amount. Write it like 0.25.") from None
    amount *= 1 if currency == "chips" or match["cents"] else 100
    if amount.denominator != 1:
        smallest = "chips" if currency == "chips" else "cents"
        raise InputError(f"{shown(value)} is not a whole number of {smallest}.")
    if amount > LARGEST_AMOUNT:
        raise InputError(f"{shown(value)} is more than {show(LARGEST_AMOUNT, currency)}.")
    return int(amount)
