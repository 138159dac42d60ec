"""The rules engine. Only the names below are public; docs/reference.md describes them."""

from companion.rules.api.answers import check, claim, tie

__all__ = ["check", "claim", "tie"]
