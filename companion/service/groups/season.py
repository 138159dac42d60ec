"""Finds the nights of a group's season, and joins two groups or two people who are one."""

from collections.abc import Callable, Iterable

from companion.errors import IllegalError, InputError
from companion.ledger.groups.season import NightTally, Tally, tally_season
from companion.ledger.model import events
from companion.ledger.model.night import Night
from companion.ledger.model.people import joined_keys
from companion.ledger.model.records import FORMAT
from companion.messages import say
from companion.service.context import ServiceContext
from companion.service.groups.schemas import SameNames, Season, SeasonNight, SeasonPlayer
from companion.service.nights.related import Access, RelatedNights
from companion.service.tables.registry import TableRegistry, new_token
from companion.service.tables.titles import Title, group_of
from companion.service.tables.views import win_view

MOST_SAME_NAMES = 5


def _names(title: Title) -> frozenset[str] | None:
    """Returns the first players' case-folded names, or None if any of them gave none."""
    names = [name.casefold() for name in title.players if name is not None]
    return frozenset(names) if all(names) else None


class _SeasonFinder:
    def __init__(self, context: ServiceContext, token: str) -> None:
        self._tables, self._related = context.part(TableRegistry), context.part(RelatedNights)
        self.currency = self._tables.get(token).state.rules.currency
        self._is_aside = not self._related.ordinary([self._related.counting_copy(token)])
        self.own = self._with_joined(self._related.family(token))
        self.tokens = self.own | self._joined_by_names()

    def _groups(self, tokens: Iterable[str]) -> set[str]:
        return {group_of(token, self._related.title(token)) for token in tokens}

    def _named(self, tokens: Iterable[str]) -> set[str]:
        summaries = self._related.readable(tokens).values()
        return {group for summary in summaries for group in summary.same_groups}

    def _with_joined(self, family: list[str]) -> set[str]:
        """Adds the groups that were joined to this one. Each must name the other."""
        found, waiting = set(family), [] if self._is_aside else [family]
        while waiting:
            tokens = waiting.pop()
            for group in self._named(tokens):
                others = self._related.ordinary(self._tables.index.in_group(group))
                if others and others[0] not in found:
                    other = self._related.family(others[0])
                    if self._named(other) & self._groups(tokens):
                        found.update(other)
                        waiting.append(other)
        return found

    def _for_money(self, tokens: Iterable[str]) -> bool:
        return any(one.tally.for_money for one in self._related.readable(tokens).values())

    def _with_same_names(self, newest_format: int) -> list[list[str]]:
        """Returns the other groups that have a night with the same players as one of ours.

        A table with no money is never one group with a table that plays for it.
        """
        if self._is_aside:
            return []
        titles = self._tables.headers()
        titles = {token: title for token, title in titles.items() if title.format <= newest_format}
        names = {_names(title) for token, title in titles.items() if token in self.own} - {None}
        found, passed, for_money = [], set(self.own), self._for_money(self.own)
        for token in self._related.ordinary(titles):
            if token not in passed and _names(titles[token]) in names:
                family = self._related.family(token)
                passed.update([token, *family])
                if self._for_money(family) == for_money:
                    found.append(family)
        return found

    def _joined_by_names(self) -> set[str]:
        """Up to format 2, the same names made one season without asking, and those seasons stay."""
        return {token for family in self._with_same_names(2) for token in family}

    def to_ask_about(self, access: Access) -> list[SameNames]:
        found = []
        for family in self._with_same_names(FORMAT):
            if self.tokens.isdisjoint(family) and self._related.may_reach(access, family):
                nights = self._related.nights_among(family)
                newest = nights.lineage.in_order[-1:]
                if newest and newest[0].tally.currency == self.currency:
                    token = nights.tokens[newest[0]]
                    title = self._related.title(token)
                    found.append(SameNames(token, title.name, title.at, len(nights.tokens)))
            if len(found) == MOST_SAME_NAMES:
                break
        return found

    def nights(self) -> tuple[list[tuple[str, NightTally]], int]:
        """Returns the season's nights, the oldest first, and how many were left out."""
        places = self._tables.index.places
        nights = self._related.nights_among(sorted(self.tokens, key=lambda one: places.get(one, 0)))
        tallies = [(nights.tokens[night], night.tally) for night in nights.lineage.by_date()]
        counted = [pair for pair in tallies if pair[1].currency == self.currency]
        return counted, len(tallies) - len(counted) + nights.unreadable


def season_nights(context: ServiceContext, token: str) -> list[tuple[str, NightTally]]:
    """Returns the token and tally of each night in a night's season, the oldest first.

    Do not show the tokens to a guest: a season from format 2 may hold other tables' nights.
    """
    return _SeasonFinder(context, token).nights()[0]


def _season_player(player: Tally) -> SeasonPlayer:
    best = player.best
    return SeasonPlayer(
        name=player.name,
        balance=player.balance,
        nights=player.nights,
        wins=player.wins,
        bunots=player.bunots,
        thrown=player.thrown,
        best=win_view(best.entry, best.win) if best else None,
        best_at=best.at if best else "",
        key=player.key,
    )


def season_view(context: ServiceContext, token: str, access: Access) -> Season:
    finder = _SeasonFinder(context, token)
    nights, left_out = finder.nights()
    added = tally_season([tally for _, tally in nights])
    players = sorted(added.players.values(), key=lambda player: (-player.balance, -player.wins))
    return Season(
        currency=finder.currency,
        for_money=any(tally.for_money for _, tally in nights),
        players=[_season_player(player) for player in players],
        nights=[
            SeasonNight(
                tally.at,
                tally.hands,
                [running.get(player.key, 0) for player in players],
                one if access.is_host or one in finder.own else None,
            )
            for (one, tally), running in zip(nights, added.running, strict=True)
        ],
        pot=-sum(player.balance for player in players),
        left_out=left_out,
        same_names=finder.to_ask_about(access),
    )


def _post_to_current(context: ServiceContext, token: str, event: events.AnyEvent) -> None:
    """The current night's first line carries it on to all later ones, and to other hosts."""
    related = context.part(RelatedNights)
    context.part(TableRegistry).post_now(related.current(token), new_token(), [event])


def join_groups(context: ServiceContext, token: str, other: str) -> None:
    """Makes one season of two groups. Each keeps its own tab and pot."""
    tables, related = context.part(TableRegistry), context.part(RelatedNights)
    with tables.starting:
        if tables.get(token).state.rules.currency != tables.get(other).state.rules.currency:
            raise IllegalError(
                say("groups.currencies", "These seasons are in different currencies.")
            )
        if "read_only" in (related.copy_kind(token), related.copy_kind(other)):
            raise IllegalError(say("groups.join_a_copy", "A copy to read cannot join a season."))
        if related.counting_copy(other) in _SeasonFinder(context, token).own:
            return
        for first, second in ((token, other), (other, token)):
            group = group_of(related.current(second), related.title(related.current(second)))
            _post_to_current(context, first, events.SameGroup(group))


def _sat_together(night: Night, keys: set[str], one_key: Callable[[str], str]) -> bool:
    for seats in {entry.seats for entry in night.timeline}:
        if keys <= {one_key(night.key(person)) for person in seats if person is not None}:
            return True
    return False


def join_people(context: ServiceContext, token: str, key: str, other: str) -> None:
    """Makes one person of two in a group's season, unless they ever sat together."""
    tables = context.part(TableRegistry)
    with tables.starting:
        nights = season_nights(context, token)
        tallies = [tally for _, tally in nights]
        one_key = joined_keys(pair for tally in tallies for pair in tally.same_people)
        names = {one_key(one.key): one.name for tally in tallies for one in tally.players}
        key, other = one_key(key), one_key(other)
        if key not in names or other not in names:
            raise InputError(say("groups.no_person", "That person is not in this season."))
        if key == other:
            return
        for night_token, tally in nights:
            has_both = {key, other} <= {one_key(player.key) for player in tally.players}
            if has_both and _sat_together(tables.get(night_token), {key, other}, one_key):
                raise IllegalError(
                    say(
                        "groups.both_seated",
                        "{name} and {other} sat at the table together, so they are two people.",
                        name=names[key],
                        other=names[other],
                    )
                )
        _post_to_current(context, token, events.SamePerson(key, names[key], other, names[other]))
