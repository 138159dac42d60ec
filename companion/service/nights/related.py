"""Finds a stored night's other copies and its group's other nights, and keeps them in step."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from companion.errors import CompanionError
from companion.ledger.copies.compare import may_be_one_night
from companion.ledger.groups import handoff, late_money
from companion.ledger.groups.lineage import Lineage, NightSummary, summarise
from companion.ledger.model.events import Brought
from companion.ledger.model.night import Night
from companion.ledger.night_file import open_to_read
from companion.ledger.posting.post_entries import post_internal
from companion.service.context import ServiceContext
from companion.service.nights.notes import CopyKind, NightNotes
from companion.service.tables.registry import TableRegistry, now
from companion.service.tables.titles import Title, group_of


@dataclass(frozen=True)
class Access:
    """What a caller may reach. A file or a link is no key to the tables that are kept here."""

    is_host: bool
    holds: Collection[str] = ()  # the tokens of the tables whose links the phone has


@dataclass(frozen=True)
class GroupNights:
    """A group's nights on this host, with the copy of each that counts."""

    lineage: Lineage
    tokens: dict[NightSummary, str]
    unreadable: int


class RelatedNights:
    def __init__(self, context: ServiceContext) -> None:
        self._store = context.nights
        self._tables = context.part(TableRegistry)
        self._index = self._tables.index
        self._notes = context.part(NightNotes)
        self._summaries: dict[str, tuple[int, NightSummary]] = {}
        self._longest: tuple[tuple[int, int], dict[str, str]] = (0, 0), {}

    def summary(self, token: str) -> NightSummary:
        """Returns a night's summary, which is cached for as long as the night does not grow."""
        writes = self._tables.writes(token)
        if token not in self._summaries or self._summaries[token][0] != writes:
            table = self._tables.cached(token)
            self.remember(token, table.night if table else self._read(token), writes)
        return self._summaries[token][1]

    def _read(self, token: str) -> Night:
        texts = self._store.lines(token)
        return open_to_read(texts) if texts else self._tables.get(token)

    def remember(self, token: str, night: Night, writes: int = 0) -> None:
        """Summarises a night that the caller has open, which saves replaying it."""
        self._summaries[token] = writes, summarise(night, self._index.identities.get(token, token))

    def readable(self, tokens: Iterable[str]) -> dict[str, NightSummary]:
        """Returns the summaries of those of these nights that can be opened."""
        summaries = {}
        for token in tokens:
            with suppress(CompanionError):
                summaries[token] = self.summary(token)
        return summaries

    def title(self, token: str) -> Title:
        return self._index.titles.get(token, Title(()))

    def ordinary(self, tokens: Iterable[str]) -> list[str]:
        """Returns these tokens without those of copies that were set aside."""
        return [token for token in tokens if self._notes.of(token).copy is None]

    def _duplicates(self, token: str) -> list[list[str]]:
        """Returns the ordinary nights whose first line is like this one's, grouped into copies.

        Earlier releases stored a night again each time that its file was opened.
        """
        title = self.title(token)
        if title.group or title.id or not title.may_be_typed:
            return [self.ordinary(self._index.with_identity(self._index.identities.get(token, "")))]
        # Its identity comes from its token, so only the entries can tell.
        alike = [one for one in self._index.typed_like(title) if not self.title(one).group]
        by_start: dict[tuple[str, ...], list[list[str]]] = {}
        for one, summary in self.readable(self.ordinary(alike) if len(alike) > 1 else []).items():
            nights = by_start.setdefault(tuple(summary.keys[:1]), [])
            for copies in nights:
                if may_be_one_night(self.summary(copies[0]).keys, summary.keys):
                    copies.append(one)
                    break
            else:
                nights.append([one])
        return [copies for nights in by_start.values() for copies in nights]

    def _longest_duplicate(self, token: str) -> str:
        """The answers are cached until any night changes, since a season asks for every copy."""
        stamp, longest = self._longest
        if stamp != (self._tables.changes, self._notes.changes):
            _, longest = self._longest = (self._tables.changes, self._notes.changes), {}
        if token not in longest:
            for copies in self._duplicates(token):
                summaries = self.readable(copies) if len(copies) > 1 else {}
                best = max(summaries, key=lambda one: summaries[one].tally.revision, default=None)
                longest.update({one: best or one for one in copies})
                if copies and (self.title(token).group or self.title(token).id):
                    longest.setdefault(token, best or copies[0])  # it may have been set aside
        return longest.get(token, token)

    def counting_copy(self, token: str) -> str:
        """Returns the token of the copy of this night that counts: of duplicates, the longest."""
        passed = {token}
        while (later := self._notes.of(token).copy_of) and self._tables.has(later):
            if later in passed:
                break
            token = later
            passed.add(token)
        if self._notes.of(token).copy == "read_only":
            return token
        return self._longest_duplicate(token)

    def copy_kind(self, token: str) -> CopyKind | None:
        """Returns why this is not the copy of its night that counts, or None if it is."""
        if kind := self._notes.of(token).copy:
            return kind
        counting = self.counting_copy(token)
        if counting == token:
            return None
        is_behind = self.summary(counting).known.issuperset(self.summary(token).keys)
        return "replaced" if is_behind else "other"

    def carried_to(self, title: Title, night: Night) -> list[str]:
        """Returns the stored nights that a night's `carry_over` names."""
        carried = night.state.carried_over
        found = self.ordinary(self._index.with_id(carried.night_id)) if carried else []
        return [one for one in found if title.may_be_typed or self.title(one).group == title.group]

    def next_token(self, token: str, night: Night) -> str | None:
        """Returns the table that this one leads to: its replacement, or the next night."""
        kind = self.copy_kind(token)
        if kind == "replaced" and (counting := self.counting_copy(token)) != token:
            return counting
        following = [] if kind else self.carried_to(self.title(token), night)
        return self.counting_copy(following[0]) if following else None

    def named_by(self, title: Title, identity: str, group: str) -> list[str]:
        """Returns the stored nights in a first line's group, and any just before or after it."""
        found = [*self._index.in_group(group), *self._index.after(identity)]
        for one in (identity, *title.earlier):
            found += self._index.with_identity(one)
        return self.ordinary(found)

    def family(self, token: str) -> list[str]:
        """Returns every ordinary night of a night's group, duplicates too, in the order stored."""
        token = self.counting_copy(token)
        if self._notes.of(token).copy or token not in self._index.titles:
            return [token]
        found, waiting = {token}, [token]
        groups: set[str] = set()
        identities: set[str] = set()
        while waiting:
            one = waiting.pop()
            if self._index.identities[one] in identities and not self.title(one).may_be_typed:
                continue  # a duplicate's first line says the same
            identities.add(self._index.identities[one])
            title, group = self.title(one), group_of(one, self.title(one))
            related = self.named_by(
                title, self._index.identities[one], "" if group in groups else group
            )
            groups.add(group)
            if title.may_be_typed:  # an earlier release may have given its next night another group
                closing = next((it.closing for it in self.readable([one]).values()), None)
                related += self.ordinary(self._index.with_id(closing.night_id)) if closing else []
            waiting += set(related) - found
            found.update(related)
        return sorted(found, key=self._index.places.__getitem__)

    def may_reach(self, access: Access, tokens: Iterable[str]) -> bool:
        """Whether a caller is the host, or holds a link into each of these nights' groups."""
        if access.is_host:
            return True
        reached: set[str] = set()
        for held in access.holds:
            if held not in reached and self._tables.has(held):
                reached.update(self.family(held))
        return reached.issuperset(tokens)

    def nights_among(self, tokens: Collection[str]) -> GroupNights:
        counting = [token for token in tokens if self.counting_copy(token) == token]
        summaries = self.readable(counting)
        by_summary = {summary: token for token, summary in summaries.items()}
        return GroupNights(Lineage(by_summary), by_summary, len(counting) - len(summaries))

    def current(self, token: str) -> str:
        """Returns the newest night of a night's group that is on this host."""
        nights = self.nights_among(self.family(token))
        return nights.tokens[nights.lineage.in_order[-1]] if nights.tokens else token

    def catch_up(self, token: str) -> None:
        """Closes each night of a group that was followed, and brings its late money to the newest.

        It is safe to repeat, so whatever an interruption left undone is done the next time.
        """
        with self._tables.starting:
            family = self.family(token)
            if len(family) < 2:
                return
            self._close_followed(self.nights_among(family))
            nights = self.nights_among(family)
            for chain in nights.lineage.chains():
                if len(chain) > 1 and not chain[-1].closing:
                    self._bring_late_money(nights, chain)

    def _close_followed(self, nights: GroupNights) -> None:
        for chain in nights.lineage.chains():
            if all(night.closing for night in chain[:-1]):
                continue
            late = self._tables.get(nights.tokens[chain[-1]]).state.late
            for source in late_money.sources(nights.lineage, chain):
                if closing := source.closing(chain[-1], late):
                    self._close(nights.tokens[source.night], closing)

    def _close(self, token: str, closing: handoff.Closing) -> None:
        self._tables.change(token, lambda night: handoff.closed(night, closing, now()))
        self._notes.mark_sent(token, False)

    def _bring_late_money(self, nights: GroupNights, chain: list[NightSummary]) -> None:
        sources = late_money.sources(nights.lineage, chain)
        passed_through: list[Brought] = []
        for source in sources:
            if source.relation == "before":
                passed_through += source.night.brought

        def with_late_money(newest: Night) -> Night:
            for event in passed_through:
                if handoff.is_new_to(newest.state, event):
                    newest = post_internal(newest, event, now())
            for source in sources:
                token = nights.tokens[source.night]
                for event in late_money.to_bring(source, newest.state, partial(self._read, token)):
                    newest = post_internal(newest, event, now())
            return newest

        self._tables.change(nights.tokens[chain[-1]], with_late_money)
