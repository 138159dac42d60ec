"""Gives the conflict checks the night as a request's author saw it."""

from typing import Protocol

from companion.ledger.model.night import Night
from companion.ledger.model.state import State


class Past(Protocol):
    """The table as it stood at an earlier revision."""

    def state_at(self, revision: int) -> State: ...

    def night_at(self, revision: int) -> Night: ...


class Present:
    """The past of an author whose screen showed exactly this night."""

    def __init__(self, night: Night) -> None:
        self._night = night

    def state_at(self, revision: int) -> State:
        return self._night.state

    def night_at(self, revision: int) -> Night:
        return self._night
