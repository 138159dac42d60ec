"""The rules engine. Only the names below are public; docs/reference.md describes them."""

from companion.rules.answers import check
from companion.rules.claims import claim
from companion.rules.ties import tie

__all__ = ["check", "claim", "tie"]
