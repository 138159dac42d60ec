"""Gives the conflict checks the night as a request's author saw it."""

from typing import Protocol

from companion.ledger.model.night import Night
from companion.ledger.model.state import State


class Past(Protocol):
    """Looks up a night as it was at an earlier revision."""

    def state_at(self, revision: int) -> State: ...

    def night_at(self, revision: int) -> Night: ...


class Present:
    """A `Past` that gives the same night for every revision.

    Use it when the caller already has the night exactly as the request's author saw it.
    """

    def __init__(self, night: Night) -> None:
        self._night = night

    def state_at(self, revision: int) -> State:
        return self._night.state

    def night_at(self, revision: int) -> Night:
        return self._night
