"""Lists the newest nights for Home, each with its result and what is still to pay."""

from collections.abc import Collection

from msgspec import Struct

from companion.errors import CompanionError
from companion.service.club.settings import ClubSettings
from companion.service.context import ServiceContext
from companion.service.groups.handles import handles_of
from companion.service.nights.related import RelatedNights
from companion.service.sharing.night_report import night_summary, settling_lines
from companion.service.sharing.schemas import Report
from companion.service.tables.registry import TableRegistry

MOST_RECENT = 10  # each is replayed, and Home must not wait for a whole season


class RecentNight(Struct):
    token: str
    revision: int
    report: Report  # without the statements' lines
    settled_by: list[int | None]  # for each debt, the line that settled it


class RecentNights(Struct):
    nights: list[RecentNight]  # the newest first


def newest_of(context: ServiceContext, tokens: Collection[str] | None) -> RecentNights:
    """Returns the newest of these nights, or of all that are here. None that was put away."""
    tables, put_away = context.part(TableRegistry), context.part(ClubSettings).put_away()
    titles = tables.headers()
    listed = [one for one in titles if one not in put_away and (tokens is None or one in tokens)]
    listed.sort(key=lambda token: titles[token].at, reverse=True)
    nights: list[RecentNight] = []
    for token in listed:
        if len(nights) == MOST_RECENT:
            break
        try:
            if context.part(RelatedNights).copy_kind(token):  # only one copy of a night counts
                continue
            night = tables.get(token)
        except CompanionError:  # one damaged night must not hide the others
            continue
        report = night_summary(night, handles_of(context, token))
        nights.append(RecentNight(token, night.revision, report, settling_lines(night)))
    return RecentNights(nights)
