"""The rules that a night holds in full. A group's nights share them, so they are read once."""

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
