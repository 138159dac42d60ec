"""Imports a copy of a night from a file, a backup or a link.

A new night is stored. Otherwise the copy that counts gains whatever the other has. If each has play
that the other lacks, a person is asked. Nothing is ever erased: the copy that is not chosen stays
stored, and redirects to the one that counts.
"""

from collections.abc import Collection, Container, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from companion.errors import HostOnlyError, InputError
from companion.ledger.copies import merge
from companion.ledger.copies.compare import (
    Copy,
    may_be_one_night,
    may_be_retyped,
    same_money,
    shared_start,
)
from companion.ledger.copies.requests import contents_of, keys_in, short_hash
from companion.ledger.groups.late_money import PAYMENTS
from companion.ledger.groups.lineage import NightSummary
from companion.ledger.model import events
from companion.ledger.model.night import Night
from companion.ledger.night_file import as_text, frozen_texts, open_night, with_group, without_card
from companion.ledger.posting.confirmations import Answers, QuestionError
from companion.ledger.posting.post_entries import post_internal
from companion.messages import Message, say
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.groups.handles import Handle, Handles
from companion.service.nights.copy_views import APART, BOTH, OURS, copy_views, which_copy
from companion.service.nights.notes import CopyKind, NightNotes
from companion.service.nights.related import Access, RelatedNights
from companion.service.nights.schemas import Outcome, TakenIn
from companion.service.tables.registry import TableRegistry, new_token, now
from companion.service.tables.titles import TYPED, Title, group_of, identity_of, title_of

_WORDS: dict[Outcome, Message] = {
    "added": say("copies.added", "The night was added."),
    "known": say("copies.known", "This night is here already, with all that this copy has."),
    "extended": say("copies.extended", "This night was here already, and is now up to date."),
    "merged": say("copies.merged", "The two copies are now one."),
    "replaced": say("copies.replaced", "The other copy of this night counts from now on."),
    "copy": say("copies.beside", "This night went on differently here. Both copies are kept."),
}
_EARLIER_DIFFERS = say(
    "copies.earlier_differs",
    "The night before it has entries that are not here. "
    "Open that night's link or file too, so that both phones agree.",
)
_READ_ONLY = say(
    "copies.read_only",
    "This group's nights are kept here, so this is only a copy to read. "
    "To add to them, use a phone that has the table's link, or ask the host.",
)


@dataclass(frozen=True)
class Plan:
    """What to store. Working it out writes nothing, so that a question leaves no trace."""

    outcome: Outcome
    night: Night
    added: Sequence[str] = ()  # to the copy that is here
    whole: Sequence[str] = ()  # or a night to store under a new token


def _lines_after(before: Night, after: Night) -> list[str]:
    return [as_text(entry.line) for entry in after.entries[before.revision :]]


def _same_table(first: Night, second: Night) -> bool:
    """Whether two copies leave the same money, people, seats, rules and hand."""

    def facts(night: Night) -> object:
        state = night.state
        names = {night.key(person): night.typed_name(person) for person in night.people}
        seats = [None if person is None else night.key(person) for person in state.seats]
        return names, seats, state.hand_number, state.deal, state.rules.in_full()

    return same_money(first, second) and facts(first) == facts(second)


class Arrival:
    """One copy of a night on its way in. Hold the registry's `starting` lock while using it."""

    def __init__(self, context: ServiceContext, texts: Sequence[str]) -> None:
        self._context = context
        self._tables = context.part(TableRegistry)
        self._related = context.part(RelatedNights)
        self._notes = context.part(NightNotes)
        self.texts = without_card(texts)
        self.copy = Copy.of(open_night(self.texts))
        self.title = title_of(self.texts) or Title(self.copy.night.header.players)

    def _typed_copy_here(self, apart_from: Container[str]) -> str | None:
        """Two typed nights may share a first line, so their entries tell whether they are one."""
        keys, best, most = self.copy.keys, None, (False, -1)
        alike = [one for one in self._tables.index.typed_like(self.title) if one not in apart_from]
        others = self._related.readable(self._related.ordinary(alike))
        for token, other in others.items():
            if other.keys[:1] != keys[:1] and other.keys and keys and not self.title.id:
                continue
            shared = shared_start(keys, other.keys)
            likeness = shared == min(len(keys), len(other.keys)), shared
            if (self.title.id or may_be_one_night(keys, other.keys)) and likeness > most:
                best, most = token, likeness
        if best or not others:
            return best
        contents = contents_of(self.copy.requests)
        retyped = (one for one in others if may_be_retyped(contents, others[one].contents))
        return next(retyped, None)

    def copy_here(self, apart_from: Container[str] = ()) -> str | None:
        """Returns the token of this night's copy that counts, or None if it is new to this host."""
        found = []
        if self.title.group or not self.title.may_be_typed:
            found = self._tables.index.with_identity(identity_of("", self.title))
        found = self._related.ordinary(one for one in found if one not in apart_from)
        token = found[0] if found else self._typed_copy_here(apart_from)
        return self._related.counting_copy(token) if token else None

    def is_allowed(self, access: Access) -> bool:
        """Whether the caller may reach every stored night that this one would be linked to."""
        if access.is_host:
            return True
        title, here = self.title, self.copy_here()
        touched = self._related.named_by(title, identity_of("", title), group_of("", title))
        touched += self._related.carried_to(title, self.copy.night)
        return self._related.may_reach(access, [*touched, *([here] if here else [])])

    def store(self, token: str | None = None) -> str:
        """Stores the copy as it is, as a night of its own."""
        token = self._tables.store(self.texts, token)
        self._related.remember(token, self.copy.night)
        return token

    def store_aside(self, kind: CopyKind, copy_of: str = "") -> str:
        """Stores the copy as one that does not count. Its note is written first, to be safe."""
        token = new_token()
        self._notes.change(token, copy=kind, copy_of=copy_of)
        return self.store(token)

    def store_as_other(self, here: str) -> str:
        """Stores a copy that went on differently beside the one that counts, unless it is there."""
        for token in self._tables.index.with_identity(self._tables.index.identities[here]):
            is_waiting = self._notes.of(token).copy == "other"
            if is_waiting and self._related.summary(token).known.issuperset(self.copy.keys):
                return token
        return self.store_aside("other", here)

    def plan_as_new(self, apart: bool = False) -> Plan:
        """A typed night is given a group id from its entries, the same on every host."""
        texts, title = self.texts, self.title
        if apart or (title.format > 1 and not title.group and not title.id):
            group = TYPED + short_hash(title.at, title.players, self.copy.keys)
            texts = with_group(frozen_texts(self.copy.night), group)
        return Plan("added", self.copy.night, whole=texts)

    def _plan_to_append(self, here: str, ours: Copy) -> Plan | None:
        """Appends the other copy's own lines, if it begins with all of ours."""
        theirs, count = self.copy, ours.night.revision
        if shared_start(ours.keys, theirs.keys) < len(ours.keys) or theirs.night.revision <= count:
            return None
        stored = self._tables.table(here).texts
        same_start = without_card(stored)[0] == self.texts[0]
        added = (self.texts if same_start else frozen_texts(theirs.night))[count:]
        with suppress(InputError):
            night = open_night([*stored, *added])
            if _same_table(night, theirs.night):
                return Plan("extended", night, added)
        return None

    def _plan_to_add(self, outcome: Outcome, ours: Copy, night: Night) -> Plan:
        night = merge.with_links_of(night, self.copy, now())
        added = _lines_after(ours.night, night)
        return Plan(outcome if added else "known", night, added)

    def _plan_to_replace(self, here: str, ours: Copy, night: Night) -> Plan:
        night, texts = merge.with_links_of(night, ours, now()), self.texts
        title = self._related.title(here)
        if title.may_be_typed and (title.group or not title.id):  # it must keep its identity
            texts = with_group(frozen_texts(self.copy.night), TYPED + group_of(here, title))
        return Plan("replaced", night, whole=[*texts, *_lines_after(self.copy.night, night)])

    def _plan_to_catch_up(self, here: str, ours: Copy) -> Plan:
        """Posts the other copy's play here, to keep the table's link, if it comes to the same."""
        with suppress(InputError):
            night = merge.with_play_of(ours, self.copy, None, now())
            if _same_table(night, self.copy.night):
                return self._plan_to_add("extended", ours, night)
        return self._plan_to_replace(here, ours, self.copy.night)

    def plan(self, here: str, answers: Collection[str]) -> Plan:
        """Works out what becomes of the copy that is here. Raises QuestionError to ask."""
        ours, theirs = Copy.of(self._tables.get(here)), self.copy
        if appended := self._plan_to_append(here, ours):
            return appended
        only_here, only_there = ours.play_missing_from(theirs), theirs.play_missing_from(ours)
        if only_there and not only_here:
            return self._plan_to_catch_up(here, ours)
        if not only_there:
            was_compared = theirs.fingerprint in ours.known or ours.known.issuperset(theirs.keys)
            if only_here or was_compared or same_money(ours.night, theirs.night):
                return self._plan_to_add("extended", ours, ours.night)
        answer = Answers(answers).choose(which_copy(ours, theirs, self.title.may_be_typed))
        if answer == APART:
            return self.plan_as_new(apart=True)
        if answer == BOTH:
            return self._plan_to_add(
                "merged", ours, merge.with_play_of(ours, theirs, answers, now())
            )
        if answer == OURS:
            return self._plan_to_add("merged", ours, merge.without_play_of(ours, theirs, now()))
        return self._plan_to_replace(here, ours, merge.without_play_of(theirs, ours, now()))

    def carry_out(self, plan: Plan, here: str | None) -> str:
        """Stores what a plan says, and returns the token of the copy that now counts."""
        if here and not plan.whole:
            if plan.added:
                self._tables.extend(here, plan.added)
                self._notes.mark_sent(here, False)
            return here
        token = self._tables.store(plan.whole)
        if here and plan.outcome == "replaced":
            retire(self._context, here, token)
        return token


def retire(context: ServiceContext, token: str, counting: str) -> None:
    """Sets a copy aside for good. A line is added, so that phones that are watching it notice."""
    context.part(NightNotes).change(token, copy="replaced", copy_of=counting)
    context.part(ClubSettings).set_put_away([token], True)
    tables = context.part(TableRegistry)
    tables.change(token, lambda night: post_internal(night, events.Merged(""), now()))


def _copies_of(context: ServiceContext, identity: str) -> list[NightSummary]:
    related, index = context.part(RelatedNights), context.part(TableRegistry).index
    tokens = related.ordinary(index.with_identity(identity))
    return list(related.readable({related.counting_copy(token) for token in tokens}).values())


def _lacks_late_entries(context: ServiceContext, token: str) -> bool:
    """Whether a night has late money for entries that the earlier night's copy here lacks.

    The debts are right then, but the season is not. A payment changes no season.
    """
    for event in context.part(RelatedNights).summary(token).brought:
        if event.reason.kind not in PAYMENTS:
            for earlier in _copies_of(context, event.night):
                if not earlier.known.issuperset(keys_in(event.requests)):
                    return True
    return False


def _started_from_another_copy(context: ServiceContext, token: str) -> bool:
    """Whether a night was started from a copy of the last that has entries which are not here.

    Payments alone are not worth saying, unless the copy here has entries of its own too.
    """
    follows = context.part(RelatedNights).summary(token).follows
    if follows is None:
        return False
    started_from = set(keys_in(follows.counted.requests))
    for before in _copies_of(context, follows.earlier[0]):
        has_its_own = not started_from.issuperset(keys_in(before.handed_on.requests))
        if not started_from <= before.known and (
            has_its_own or before.standings != follows.standings
        ):
            return True
    return False


def _finished(context: ServiceContext, outcome: Outcome, token: str) -> TakenIn:
    related = context.part(RelatedNights)
    related.catch_up(token)
    says = [_WORDS[outcome]]
    if _started_from_another_copy(context, token) or _lacks_late_entries(context, token):
        says.append(_EARLIER_DIFFERS)
    return TakenIn(outcome, token, related.current(token), says)


def take_in(
    context: ServiceContext,
    texts: Sequence[str],
    access: Access,
    answers: Collection[str] = (),
    handles: Mapping[int, Handle] | None = None,
) -> TakenIn:
    """Takes in a night's lines, with any payment handles that came with them, by player.

    If the answer holds a question, nothing was stored.
    """
    tables = context.part(TableRegistry)
    with tables.starting:
        arrival = Arrival(context, texts)
        if not arrival.is_allowed(access):
            token = arrival.store_aside("read_only")
            return TakenIn("copy", token, token, [_READ_ONLY])
        here, theirs = arrival.copy_here(), arrival.copy
        with tables.lock(here or ""):
            try:
                plan = arrival.plan(here, answers) if here else arrival.plan_as_new()
            except QuestionError as asked:
                copies = copy_views(Copy.of(tables.get(here or "")), theirs)
                return TakenIn("question", None, question=asked.question, copies=copies)
            group = group_of(
                here or "", context.part(RelatedNights).title(here) if here else arrival.title
            )
            try:
                taken = context.part(Handles).to_take(group, theirs.night, handles or {}, answers)
            except QuestionError as asked:
                return TakenIn("question", None, question=asked.question)
            token = arrival.carry_out(plan, here)
        context.part(Handles).keep(token, taken)
        return _finished(context, plan.outcome, token)


def take_in_unasked(context: ServiceContext, texts: Sequence[str], access: Access) -> TakenIn:
    """Like `take_in`, but a copy that would raise a question is stored beside, to choose later."""
    with context.part(TableRegistry).starting:
        taken = take_in(context, texts, access)
        if taken.token:
            return taken
        arrival = Arrival(context, texts)
        token = arrival.store_as_other(arrival.copy_here() or "")
        return TakenIn("copy", token, token, [_WORDS["copy"]])


def store_to_read(context: ServiceContext, texts: Sequence[str]) -> str:
    """Stores a night under a token of its own. It never changes or follows one that is here."""
    with context.part(TableRegistry).starting:
        arrival = Arrival(context, texts)
        if arrival.copy_here() or not arrival.is_allowed(Access(is_host=False)):
            return arrival.store_aside("read_only")
        return arrival.carry_out(arrival.plan_as_new(), None)


def resolve(
    context: ServiceContext, token: str, access: Access, answers: Collection[str]
) -> TakenIn:
    """Takes in a copy that was stored beside the one that counts, and then sets it aside."""
    tables, related = context.part(TableRegistry), context.part(RelatedNights)
    with tables.starting:
        texts, counting = tables.table(token).texts, related.counting_copy(token)
        if related.copy_kind(token) != "other":
            return _finished(context, "known", counting)
        if not related.may_reach(access, [counting]):
            raise HostOnlyError(_READ_ONLY)
        taken = take_in(context, texts, access, answers)
        if taken.token:
            retire(context, token, taken.token)
        return taken
