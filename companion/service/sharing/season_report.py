"""Builds a season's `Report`, in which each night is one line of every statement."""

from collections.abc import Sequence

from msgspec import Struct

from companion.ledger.groups.season import BestHand, Tally, tally_season
from companion.ledger.model.people import joined_keys
from companion.messages import Message, say, verbatim
from companion.service.context import ServiceContext
from companion.service.groups.schemas import SameNames
from companion.service.groups.season import season_view
from companion.service.nights.related import Access
from companion.service.settle_up.views import best_of
from companion.service.sharing.earlier_nights import SeasonPart, whole_season
from companion.service.sharing.night_report import best_hand
from companion.service.sharing.schemas import Highlight, Report, ShownLine, ShownPlayer
from companion.service.tables.registry import TableRegistry
from companion.service.tables.views import win_view


class PlayerRecord(Struct):
    """What the season's screen shows of a player, beyond their money and their wins."""

    key: str
    nights: int
    bunots: int
    thrown: int  # tiles thrown to winners
    best: Highlight | None
    best_at: str
    may_be_joined: bool  # false for somebody who is known only from a link's results


class StoredNight(Struct):
    token: str
    numbers: list[int | None]  # of each of the season's players in that night


class SeasonScreen(Struct):
    report: Report
    records: list[PlayerRecord]  # by player
    nights: list[StoredNight | None]  # by line; None if its entries cannot be opened from here
    left_out: int  # nights in another currency, or that cannot be read
    same_names: list[SameNames]


def _highlight(name: str, best: BestHand | None) -> Highlight | None:
    return best_hand(verbatim(name), win_view(best.entry, best.win)) if best else None


def _words(part: SeasonPart) -> Message:
    if len(part.ids) > 1:
        return say("sharing.first_nights", "The first {count} nights", count=len(part.ids))
    if part.tally.hands == 1:
        return say("sharing.one_hand", "1 hand")
    return say("sharing.hands", "{count} hands", count=part.tally.hands)


def _ranked(parts: Sequence[SeasonPart]) -> list[Tally]:
    players = tally_season([part.tally for part in parts]).players.values()
    return sorted(players, key=lambda player: (-player.balance, -player.wins, player.key))


def _lines(parts: Sequence[SeasonPart], players: Sequence[Tally]) -> list[ShownLine]:
    lines, before = [], [0] * len(players)
    running = tally_season([part.tally for part in parts]).running
    for part, balances in zip(parts, running, strict=True):
        totals = [balances.get(player.key, 0) for player in players]
        amounts = [total - earlier for total, earlier in zip(totals, before, strict=True)]
        lines.append(ShownLine(_words(part), amounts, totals, at=part.tally.at))
        before = totals
    return lines


def _report(context: ServiceContext, token: str, parts: Sequence[SeasonPart]) -> Report:
    night, players = context.part(TableRegistry).get(token), _ranked(parts)
    best = best_of(players)
    winner = next((player.name for player in players if best and player.best is best), "")
    return Report(
        scope="season",
        currency=night.state.rules.currency,
        players=[
            ShownPlayer(verbatim(one.name), one.balance, due=one.balance, wins=one.wins)
            for one in players
        ],
        played=sum(len(part.ids) for part in parts),
        name=night.header.name,
        at=parts[0].tally.at if parts else "",
        money="tab" if any(part.tally.for_money for part in parts) else "none",
        pot=max(-sum(player.balance for player in players), 0),
        best=_highlight(winner, best),
        lines=_lines(parts, players),
    )


def season_report(context: ServiceContext, token: str) -> Report:
    """Returns the report of the season that a night belongs to."""
    return _report(context, token, whole_season(context, token))


def season_screen(context: ServiceContext, token: str, access: Access) -> SeasonScreen:
    """Returns the season's report, with the ways into its nights that this caller may take."""
    stored, parts = season_view(context, token, access), whole_season(context, token)
    players, may_open = _ranked(parts), {night.token for night in stored.nights}
    one_key = joined_keys(pair for part in parts for pair in part.tally.same_people)
    keys_here = {player.key for player in stored.players}

    def way_into(part: SeasonPart) -> StoredNight | None:
        if part.token is None or part.token not in may_open:
            return None
        numbers = {one_key(one.key): number for number, one in enumerate(part.tally.players)}
        return StoredNight(part.token, [numbers.get(player.key) for player in players])

    records = [
        PlayerRecord(
            key=player.key,
            nights=player.nights,
            bunots=player.bunots,
            thrown=player.thrown,
            best=_highlight("", player.best),
            best_at=player.best.at if player.best else "",
            may_be_joined=player.key in keys_here,
        )
        for player in players
    ]
    nights = [way_into(part) for part in parts]
    report = _report(context, token, parts)
    return SeasonScreen(report, records, nights, stored.left_out, stored.same_names)
