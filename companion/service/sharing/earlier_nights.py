"""Carries the results of a group's earlier nights in a link, so that a new phone's season is whole.

A link holds only one night's entries. The results that come with it cannot be checked, so they
reach the season alone, and never a debt.
"""

import hashlib
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from companion.ledger.groups.season import NightTally, Tally, tally_season
from companion.service.context import ServiceContext
from companion.service.groups.season import season_nights
from companion.service.nights.related import RelatedNights
from companion.service.tables.titles import Title, group_of

FORMAT = 1
FOLDER = "earlier-nights"
_ID_LENGTH = 8

Text = Annotated[str, Meta(max_length=200)]
Count = Annotated[int, Meta(ge=0, le=10**7)]
Cents = Annotated[int, Meta(ge=-(10**13), le=10**13)]


class PersonResult(Struct, frozen=True, array_like=True):
    key: Text
    name: Text
    balance: Cents
    nights: Count
    wins: Count
    bunots: Count
    thrown: Count


class NightResult(Struct, frozen=True, array_like=True):
    """What one night came to, or several nights added together. It is part of a link's format."""

    ids: Annotated[tuple[Text, ...], Meta(min_length=1)]
    at: Text  # when the first of them began
    currency: Text
    for_money: bool
    hands: Count
    people: Annotated[tuple[PersonResult, ...], Meta(max_length=200)]
    same_people: tuple[tuple[Text, Text], ...]
    changes: Count = 0  # see NightTally


@dataclass(frozen=True)
class SeasonPart:
    """One line of a season: a night that is stored here, or a result that came in a link."""

    ids: tuple[str, ...]
    tally: NightTally
    token: str | None = None


def _as_part(result: NightResult) -> SeasonPart:
    players = [Tally(**msgspec.structs.asdict(person)) for person in result.people]
    tally = NightTally(
        result.at,
        result.currency,
        result.for_money,
        result.hands,
        players,
        same_people=result.same_people,
        changes=result.changes,
    )
    return SeasonPart(result.ids, tally)


def added_together(parts: Sequence[SeasonPart]) -> NightResult:
    """Returns one result for one or more parts of a season."""
    tallies = [part.tally for part in parts]
    people = tuple(
        PersonResult(one.key, one.name, one.balance, one.nights, one.wins, one.bunots, one.thrown)
        for one in tally_season(tallies).players.values()
    )
    return NightResult(
        ids=tuple(night_id for part in parts for night_id in part.ids),
        at=tallies[0].at,
        currency=tallies[0].currency,
        for_money=any(tally.for_money for tally in tallies),
        hands=sum(tally.hands for tally in tallies),
        people=people,
        same_people=tuple(dict.fromkeys(pair for one in tallies for pair in one.same_people)),
        changes=sum(tally.changes for tally in tallies),
    )


def _progress(parts: Sequence[SeasonPart]) -> tuple[int, int]:
    """Orders two accounts of the same nights. A correction adds a change, but no hand."""
    return sum(part.tally.hands for part in parts), sum(part.tally.changes for part in parts)


def combined(known: Sequence[SeasonPart], more: Iterable[SeasonPart]) -> list[SeasonPart]:
    """Adds the parts that hold nights, hands or corrections not known yet. None counts twice.

    A new part takes the place of those that it includes, such as a night that was sent half-way.
    """
    parts, dated_before = list(known), 0
    for new in more:
        ids = set(new.ids)
        overlap = [part for part in parts if ids.intersection(part.ids)]
        covered = {night_id for part in overlap for night_id in part.ids}
        has_more = covered != ids or _progress([new]) > _progress(overlap)
        if not (covered <= ids and has_more):
            continue
        parts = [part for part in parts if ids.isdisjoint(part.ids)]
        by_date = sum(part.tally.at < new.tally.at for part in parts)
        place = max(by_date, min(dated_before, len(parts)))  # new ones keep their own order
        parts.insert(place, new)
        dated_before = place + 1
    return parts


class _GroupFile(Struct):
    format: int
    results: list[NightResult]


class EarlierNights:
    """Stores the results that came in links, in one file for each group."""

    def __init__(self, context: ServiceContext) -> None:
        self._files = context.files
        self._lock = threading.Lock()

    def _read(self, name: str) -> list[NightResult]:
        try:
            data = self._files.read(f"{FOLDER}/{name}.json") or b""
            return msgspec.json.decode(data, type=_GroupFile).results
        except (msgspec.DecodeError, UnicodeError):  # no file, or a damaged one
            return []

    def _add(self, name: str, results: Sequence[NightResult], are_newer: bool) -> None:
        with self._lock:
            stored = self._read(name)
            first, second = (results, stored) if are_newer else (stored, results)
            parts = combined(combined([], map(_as_part, first)), map(_as_part, second))
            kept = [added_together([part]) for part in parts]
            if kept != stored:
                data = msgspec.json.encode(_GroupFile(FORMAT, kept))
                self._files.write(f"{FOLDER}/{name}.json", data)

    def of_group(self, group: str) -> list[SeasonPart]:
        return [_as_part(result) for result in self._read(_file_name(group))]

    def keep(self, group: str, results: Sequence[NightResult], are_newer: bool) -> None:
        """Stores a link's results. With `are_newer` they replace those of the same nights."""
        self._add(_file_name(group), results, are_newer)

    def for_backup(self) -> dict[str, list[NightResult]]:
        paths = self._files.names(FOLDER)
        names = [path.removeprefix(f"{FOLDER}/").removesuffix(".json") for path in paths]
        return {name: kept for name in sorted(names) if (kept := self._read(name))}

    def restore(self, groups: Mapping[str, Sequence[NightResult]]) -> None:
        for name, results in groups.items():
            self._add(name, results, are_newer=False)


def _file_name(group: str) -> str:
    """A group's id may come from a stranger's link, so only its hash names a file."""
    return hashlib.sha256(group.encode()).hexdigest()[:24]


def _id_of(title: Title, tally: NightTally) -> str:
    """Returns a short id that a night has on every host. Format 1's identity is not one."""
    if title.format > 1:
        return tally.identity[:_ID_LENGTH]
    return hashlib.sha256(msgspec.json.encode([title.at, title.players])).hexdigest()[:_ID_LENGTH]


def whole_season(context: ServiceContext, token: str) -> list[SeasonPart]:
    """Returns a night's season, the oldest first: the nights here, and those known from links."""
    related, nights = context.part(RelatedNights), season_nights(context, token)
    here = [SeasonPart((_id_of(related.title(one), tally),), tally, one) for one, tally in nights]
    if related.copy_kind(token) == "read_only":  # a copy is no key to its group's results
        return here
    groups = dict.fromkeys(group_of(one, related.title(one)) for one, _ in nights)
    currencies = {tally.currency for _, tally in nights}
    received = [part for group in groups for part in context.part(EarlierNights).of_group(group)]
    return combined(here, [part for part in received if part.tally.currency in currencies])


def parts_before(context: ServiceContext, token: str) -> list[SeasonPart]:
    """Returns the part of a night's season that came before it."""
    parts = whole_season(context, token)
    tokens = [part.token for part in parts]
    return parts[: tokens.index(token)] if token in tokens else []
