"""Parses the rules that a night stores, with a cache, since a group's nights share them."""

from functools import lru_cache
from typing import Any

import msgspec

from companion.rules.house.parse import rules_from_full
from companion.rules.house.rules import HouseRules


@lru_cache(maxsize=64)
def _read(text: bytes) -> HouseRules:
    return rules_from_full(msgspec.json.decode(text))


def stored_rules(in_full: dict[str, Any]) -> HouseRules:
    return _read(msgspec.json.encode(in_full))
