"""The calls about a group: its next night, and its season."""

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.ledger.groups.next_night import next_header
from companion.ledger.groups.season import NightTally, Tally, tally_night, tally_season
from companion.ledger.model import events
from companion.ledger.night_file import open_to_read
from companion.ledger.reports.settle_up import suggested_transfers
from companion.service.club.endpoints import card_to_keep
from companion.service.context import ServiceContext
from companion.service.groups.schemas import Again, Offer, Season, SeasonNight, SeasonPlayer
from companion.service.rpc import endpoint
from companion.service.tables.registry import TableRegistry, Title, group_of
from companion.service.tables.schemas import AtTable, Started
from companion.service.tables.views import coins_view, win_view


def _newest_after(tables: TableRegistry, token: str) -> str | None:
    chain = [token]
    while carried := tables.get(chain[-1]).state.carried_over:
        following = tables.token_of(carried.night_id)
        if following is None or following in chain:
            break
        chain.append(following)
    return chain[-1] if len(chain) > 1 else None


@endpoint("groups.offer")
def offer(context: ServiceContext, request: AtTable) -> Offer:
    tables = context.part(TableRegistry)
    night = tables.get(request.token)
    state, rules = night.state, night.state.rules
    return Offer(
        players=[night.name(person) for person in state.seated],
        name=night.header.name,
        rules_name=rules.title,
        currency=rules.currency,
        stake=rules.owed(rules.price("money.base")),
        ended=state.ended is not None,
        pot=state.pot,
        tab=[] if state.carried_over else coins_view(night, suggested_transfers(night)),
        next_token=_newest_after(tables, request.token),
    )


def _hand_on(tables: TableRegistry, request: Again) -> events.CarryOver:
    night = tables.get(request.token)
    if night.state.carried_over:
        return night.state.carried_over
    if not night.state.ended:
        end = events.End("keep" if request.keep_pot else "return")
        night = tables.post_now(request.token, f"end:{request.id}", [end])
    tab = suggested_transfers(night) if request.carry_tab else ()
    pot = night.state.ended == "keep" and bool(night.state.terms.target)
    carried = events.CarryOver(request.id, pot, tab)
    tables.post_now(request.token, f"next:{request.id}", [carried])
    return carried


@endpoint("groups.again")
def again(context: ServiceContext, request: Again) -> Started:
    """The old night is written to first. If the new one is then lost, the next call makes it."""
    tables = context.part(TableRegistry)
    with tables.starting, tables.lock(request.token):
        if following := _newest_after(tables, request.token):
            return Started(following)
        card = card_to_keep(context, request.token)
        carried = _hand_on(tables, request)
        group = group_of(request.token, tables.headers()[request.token])
        header = replace(next_header(tables.get(request.token), carried, group), card=card)
        if request.tile_set is not None:
            header = replace(header, tile_set=request.tile_set)
        return Started(tables.start(header))


def _founders(title: Title) -> frozenset[str] | None:
    """None if somebody gave no name: such tables are not one group for that."""
    names = [name.casefold() for name in title.players if name is not None]
    return frozenset(names) if all(names) else None


def _tokens_of_the_group(titles: dict[str, Title], token: str) -> list[str]:
    """Nights that follow one another, and any other that the same people began. Oldest first."""
    group = group_of(token, titles[token])
    companies = {_founders(title) for key, title in titles.items() if group_of(key, title) == group}
    groups = {
        group_of(key, title)
        for key, title in titles.items()
        if _founders(title) in companies - {None}
    }
    tokens = [
        key for key, title in reversed(titles.items()) if group_of(key, title) in {group, *groups}
    ]
    return sorted(tokens, key=lambda key: titles[key].at)


class _Tallies:
    """Each night's figures, kept in memory for as long as it does not grow."""

    def __init__(self, context: ServiceContext) -> None:
        self._host = context
        self._known: dict[str, tuple[int, NightTally]] = {}

    def of(self, token: str) -> tuple[int, NightTally]:
        texts = self._host.nights.lines(token)
        if token not in self._known or self._known[token][0] != len(texts):
            self._known[token] = len(texts), tally_night(open_to_read(texts))
        return self._known[token]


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
    )


@endpoint("groups.season")
def season(context: ServiceContext, request: AtTable) -> Season:
    tables = context.part(TableRegistry)
    currency = tables.get(request.token).state.rules.currency
    titles, left_out = tables.headers(), 0
    copies: dict[object, tuple[int, NightTally]] = {}
    for token in _tokens_of_the_group(titles, request.token):
        try:
            length, tally = context.part(_Tallies).of(token)
        except CompanionError:
            left_out += 1
            continue
        if tally.currency != currency:
            left_out += 1
            continue
        # A night that was saved and opened again is one night. Its longer copy counts.
        title = titles[token]
        key = (title.at, title.id, title.players, title.group) if title.at else token
        if key not in copies or length > copies[key][0]:
            copies[key] = length, tally
    nights = [tally for _, tally in copies.values()]
    added = tally_season(nights)
    order = sorted(
        added.players, key=lambda key: (-added.players[key].balance, -added.players[key].wins)
    )
    return Season(
        currency=currency,
        for_money=any(night.for_money for night in nights),
        players=[_season_player(added.players[key]) for key in order],
        nights=[
            SeasonNight(night.at, night.hands, [running.get(key, 0) for key in order])
            for night, running in zip(nights, added.running, strict=True)
        ],
        pot=-sum(player.balance for player in added.players.values()),
        left_out=left_out,
    )
