"""The requests and answers of the endpoints that open a file."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.ledger.posting.confirmations import Question
from companion.messages import Message
from companion.service.rpc import Request

Holds = Annotated[tuple[str, ...], Meta(max_length=1000)]  # tokens of the tables that a phone knows
# "copy" is stored beside the night that counts.
Outcome = Literal["added", "known", "extended", "merged", "replaced", "copy", "question"]


class Opening(Request, frozen=True):
    holds: Holds = ()
    answers: tuple[str, ...] = ()  # of every choice taken so far for this file


class Resolve(Opening, frozen=True, kw_only=True):
    token: str  # of the copy that went on differently


class CopyView(Struct):
    """One of two copies of a night that went on differently."""

    title: Message
    hands: int
    entries: list[Message]  # the first few that only this copy has
    more: int  # how many others it has
    standings: list[Message]


class TakenIn(Struct):
    outcome: Outcome
    token: str | None  # None with a question, when nothing was stored
    current: str | None = None  # the group's newest night here
    says: list[Message] = []
    # To answer, send the same request again with the choice's `answer` added to `answers`.
    question: Question | None = None
    copies: list[CopyView] = []  # the one here, then the other, if the question is about them
