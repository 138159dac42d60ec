"""The night's money. Only `replay` is public; docs/reference.md describes it."""

from companion.ledger.night_file import replay

__all__ = ["replay"]
