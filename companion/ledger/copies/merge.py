"""Merges one copy of a night into another, by posting the missing requests again.

They go through the same checks as a phone's, so an entry that both copies made raises a question.
"""

from collections.abc import Callable, Collection
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.errors import IllegalError, InputError
from companion.ledger.copies.compare import Copy, shared_start
from companion.ledger.copies.requests import NOT_PLAY, PostedRequest
from companion.ledger.groups import handoff
from companion.ledger.model import events
from companion.ledger.model.events import Correct, InHand, Record, Void
from companion.ledger.model.night import Entry, Night
from companion.ledger.playback.timeline import night_at
from companion.ledger.posting.confirmations import (
    Answers,
    Choice,
    DefaultAnswers,
    Question,
    QuestionError,
)
from companion.ledger.posting.drafts import Author, Draft
from companion.ledger.posting.past import Present
from companion.ledger.posting.post_entries import post, post_internal
from companion.ledger.reports.entry_text import signed
from companion.messages import Message, say

Stored = TypeVar("Stored", bound=Record)
_PERSON_FIELDS = frozenset(
    ("player", "other", "winner", "discarder", "dealer", "liable", "payer", "receiver", "replaces")
) | {"away", "dead", "others"}
_CHANGES_THE_TABLE = (events.Swap, events.Move, events.Sit, events.Leave, events.ChangeRules)
_BY_LINE_NUMBER = ("ledger:", "~")  # ids that the ledger and links make from a line's number
_LEAVE_OUT = "leave_out"


def _renumbered(record: Stored, person: Callable[[int], int]) -> Stored:
    """Returns an event with each person's number replaced."""
    changes: dict[str, Any] = {}
    for name in record.__struct_fields__:
        value = getattr(record, name)
        if name in ("claims", "transfers") and value:
            changes[name] = tuple(_renumbered(item, person) for item in value)
        elif name == "event":
            changes[name] = _renumbered(value, person)
        elif isinstance(record, events.Sit) and name == "player":
            changes[name] = None  # posting numbers a newcomer by name
        elif name in _PERSON_FIELDS and isinstance(value, int):
            changes[name] = person(value)
        elif name in _PERSON_FIELDS and isinstance(value, tuple):
            changes[name] = tuple(map(person, value))
    return replace(record, **changes)


class _Reposting:
    """Posts the other copy's requests in turn, and tracks where its lines and hands now are."""

    def __init__(self, base: Copy, other: Copy, answers: Collection[str] | None, at: str) -> None:
        self.night = base.night
        self.left_out: list[str] = []
        self._other, self._answers, self._at = other.night, answers, at
        self._lines = {1: 1}
        self._hands = {1: 1}
        # The other copy's authors saw only what the copies share, so all the rest may be a
        # duplicate. With no questions to ask, this copy has no play of its own to check against.
        self._saw: Night | None = None
        if answers is not None:
            shared = base.requests[: shared_start(base.keys, other.keys)]
            self._saw = night_at(base.night, shared[-1].entries[-1].number if shared else 1)

    def _person(self, theirs: int) -> int:
        if theirs < len(self._other.header.players):
            return theirs
        ours = self.night.person_with(self._other.key(theirs))
        if ours is None:
            name = self._other.name(theirs)
            raise IllegalError(say("ledger.not_seated", "{name} is not at the table.", name=name))
        return ours

    def _line(self, theirs: int) -> int:
        if theirs in self._lines:
            return self._lines[theirs]
        if isinstance(self._other.entry(theirs).event, events.End) and self.night.state.ended:
            return self.night.state.ended_at
        raise IllegalError(
            say("copies.target_left_out", "The entry that it is about was left out.")
        )

    def _hand(self, theirs: int) -> int:
        nearest = max(hand for hand in self._hands if hand <= theirs)
        return min(self._hands[nearest] + theirs - nearest, self.night.state.hand_number)

    def _draft(self, entry: Entry) -> Draft:
        event = _renumbered(entry.line.event, self._person)
        if isinstance(event, Void | Correct | events.Paid):
            event = replace(event, line=self._line(event.line))
        return Draft(event, entry.line.note, entry.line.override)

    def locate(self, theirs: list[Entry], ours: list[Entry]) -> None:
        """Notes where a request's lines are in this copy. Posting may add or drop some."""
        remaining = list(ours)
        for entry in theirs:
            kind = type(entry.line.event)
            match = next((one for one in remaining if type(one.line.event) is kind), None)
            if match is None:
                continue
            remaining.remove(match)
            self._lines[entry.number] = match.number
            if isinstance(entry.line.event, InHand):
                self._hands[entry.line.hand] = match.line.hand

    def _require_same_seats(self, entry: Entry) -> None:
        """Typed amounts are by seat, so they mean nothing under other seats."""
        theirs = tuple(None if one is None else self._person(one) for one in entry.seats)
        if entry.line.override and theirs != self.night.state.seats:
            raise IllegalError(say("copies.other_seats", "Its amounts were typed for other seats."))

    def _posted(self, request: PostedRequest, answers: Answers) -> Night:
        entries = [one for one in request.entries if not isinstance(one.event, events.Linking)]
        in_hand = [one.line for one in entries if isinstance(one.line.event, InHand)]
        night, line = self.night, entries[0].line
        if in_hand and night.state.ended:
            night = post_internal(night, events.Resume(), self._at, NOT_PLAY)
        for entry in entries:
            if entry.line.override:
                self._require_same_seats(entry)
        # Its id is kept so that a retry from the phone that entered it still posts nothing.
        is_a_phones = bool(line.id) and not line.id.startswith(_BY_LINE_NUMBER)
        keeps_id = is_a_phones and all(entry.line.id != line.id for entry in night.entries)
        saw = self._saw or night
        author = Author(
            saw.revision,
            self._hand((in_hand or [line])[0].hand),
            id=line.id if keeps_id else f"copy:{request.key}",
            at=line.at,
            by=line.by,
            phone=line.phone,
            key=request.key,
            source="ledger",
        )
        drafts = [self._draft(entry) for entry in entries]
        posted = post(night, drafts, author, Present(saw), answers)
        self.locate(entries, posted.entries[night.revision :])
        if posted is night:  # this copy has the same fact
            self.left_out.append(request.key)
            return self.night
        return posted

    def _question(self, request: PostedRequest, text: Message, *choices: Choice) -> QuestionError:
        named = tuple(
            Choice(choice.label, f"{request.key}/{choice.answer or _LEAVE_OUT}")
            for choice in choices
        )
        text = say(
            "copies.about_entry",
            "The other copy has “{entry}”. {question}",
            entry=signed(self._other, request.main_entry),
            question=text,
        )
        return QuestionError(Question(text, None, named))

    def take(self, request: PostedRequest) -> None:
        if self._answers is None:
            self.night = self._posted(request, DefaultAnswers())
            return
        prefix = f"{request.key}/"
        given = [one.removeprefix(prefix) for one in self._answers if one.startswith(prefix)]
        if _LEAVE_OUT in given:
            self.left_out.append(request.key)
            return
        # This copy's carried tab knew nothing of the other's payments, so it covers none of them.
        carried = [one for one in self.night.entries if isinstance(one.event, events.CarryOver)]
        given += [f"despite:{entry.number}" for entry in carried]
        try:
            self.night = self._posted(request, Answers(given))
        except QuestionError as asked:
            raise self._question(request, asked.message, *asked.question.choices) from None
        except InputError as error:
            text = say("copies.does_not_fit", "It cannot be added. {cause}", cause=error.message)
            leave_out = Choice(say("copies.leave_out", "Leave it out"), None)
            raise self._question(request, text, leave_out) from None
        if any(isinstance(entry.line.event, _CHANGES_THE_TABLE) for entry in request.entries):
            self._saw = None  # what follows was entered for the table as this leaves it


def with_play_of(base: Copy, other: Copy, answers: Collection[str] | None, at: str) -> Night:
    """Returns `base` with the play that only `other` has. Raises QuestionError where it must ask.

    With `answers` of None nothing is asked, and an entry that does not fit raises InputError.
    """
    reposting = _Reposting(base, other, answers, at)
    ours = {request.key: request for request in base.requests}
    for request in other.requests:
        if request.key in ours:
            reposting.locate(request.entries, ours[request.key].entries)
        elif request.is_play and request.key not in base.known:
            reposting.take(request)
    night, was = reposting.night, base.night.state
    if was.ended and not night.state.ended and (was.carried_over or other.night.state.ended):
        night = post_internal(night, events.End(was.ended), at)
    if reposting.left_out:
        night = post_internal(night, events.Merged("".join(reposting.left_out)), at)
    return night


def without_play_of(base: Copy, other: Copy, at: str) -> Night:
    """Returns `base` with a line that says that the other copy's own play does not count."""
    keys = [request.key for request in other.play_missing_from(base)]
    return post_internal(base.night, events.Merged("".join([*keys, other.fingerprint])), at)


def with_links_of(night: Night, other: Copy, at: str) -> Night:
    """Returns the night with the other copy's late money, past choices, end and carry-over."""
    base = Copy.of(night)
    for request in other.requests:
        event = request.entries[0].line.event
        if isinstance(event, events.Brought) and handoff.is_new_to(night.state, event):
            night = post_internal(night, event, at)
        elif isinstance(event, events.Merged) and request.key not in base.known:
            night = post_internal(night, event, at, request.key)
    theirs = other.night.state
    if theirs.carried_over and not night.state.carried_over:
        return handoff.closed(night, handoff.closing_of(other.night), at)
    is_level = not base.play_missing_from(other) and not night.state.carried_over
    if theirs.ended and not night.state.ended and is_level:
        return post_internal(night, events.End(theirs.ended), at)
    return night
