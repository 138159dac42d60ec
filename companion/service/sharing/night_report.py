"""Builds a night's `Report`: standings, who pays whom, and everybody's statement."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import groupby

from msgspec.structs import replace

from companion.ledger.groups.season import tally_night
from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import Amounts
from companion.ledger.reports import entry_text
from companion.ledger.reports.settle_up import Debt, debts
from companion.ledger.reports.statement import (
    StatementLine,
    brought_from_before,
    due_for_the_pot,
    final_totals,
    statement,
)
from companion.messages import Message, joined, listed, say
from companion.rules.house.stakes import Stakes
from companion.service.groups.handles import Handle
from companion.service.settle_up.views import best_of
from companion.service.sharing.schemas import (
    Earlier,
    Highlight,
    Report,
    ShownDebt,
    ShownHand,
    ShownLine,
    ShownPlayer,
)
from companion.service.tables.schemas import WinView
from companion.service.tables.views import win_view


def _notation(tiles: Iterable[object]) -> str:
    """Writes 1m, 2m and 3m as "123m"."""
    by_suit = groupby(map(str, tiles), key=lambda tile: tile[-1])
    return "".join("".join(tile[:-1] for tile in run) + suit for suit, run in by_suit)


def shown_hands(wins: Iterable[WinView]) -> list[ShownHand]:
    """Returns the tiles of those wins that were photographed or keyed."""
    hands = []
    for win in wins:
        start, winning, jokers = 0, None, []
        for group in win.groups:
            jokers += [start + place for place in group.jokers]
            if group.held == "concealed" and win.winning in group.tiles:
                winning = start + group.tiles.index(win.winning)
            start += len(group.tiles)
        if win.groups:
            sets = " ".join(_notation(group.tiles) for group in win.groups)
            hands.append(ShownHand(sets, winning, jokers))
    return hands


def best_hand(name: Message, win: WinView) -> Highlight | None:
    """Describes the best hand. A plain win with no tiles is nothing to show."""
    if not win.ambitions and not win.groups:
        return None
    what = listed(win.ambitions) if win.ambitions else say("ledger.mahjong", "Mahjong")
    words = joined([part for part in (name, what, win.worth) if str(part)], " · ")
    return Highlight(words, shown_hands([win]))


def last_hand(night: Night) -> Highlight | None:
    """Describes the latest win."""
    if night.state.last_win is None:
        return None
    entry = night.entry(night.state.last_win)
    wins = [win_view(entry, win) for win in entry.wins]
    details = [part for win in wins for part in (*win.ambitions, win.worth) if str(part)]
    return Highlight(
        joined([entry_text.in_words(night, entry), *details], " · "), shown_hands(wins)
    )


def _by_player(night: Night, amounts: Amounts) -> list[int]:
    return [amounts.get(person, 0) for person in night.people]


def _shown_line(night: Night, line: StatementLine) -> ShownLine:
    was = None
    if earlier := line.correction:
        words = earlier.words if earlier.words != line.words else None
        was = Earlier(_by_player(night, earlier.amounts), words, earlier.by)
    return ShownLine(
        words=line.words,
        amounts=_by_player(night, line.amounts),
        totals=_by_player(night, line.totals),
        hand=line.hand,
        why=line.why,
        tiles=shown_hands(win_view(entry, win) for entry, win in line.wins),
        kind=line.kind,
        at=line.at,
        was=was,
    )


def _tonight_and_before(night: Night, person: int, before: int) -> Message:
    show, tonight = night.state.rules.show, night.state.balances.get(person, 0)
    amounts = {"before": show(abs(before)), "tonight": show(abs(tonight))}
    if before > 0:
        return say("sharing.less_before", "{tonight} tonight, less {before} from before", **amounts)
    if tonight > 0:
        return say(
            "sharing.less_tonight", "{before} from before, less {tonight} tonight", **amounts
        )
    if tonight < 0:
        return say("sharing.and_before", "{tonight} tonight, and {before} from before", **amounts)
    return say("sharing.all_before", "{before} from before", **amounts)


def _why_it_differs(night: Night, payer: int, before: int, rows: list[Debt]) -> Message | None:
    """Explains the debts of a payer who brought something from an earlier night.

    If payments along the way keep the figures from adding up, it is left to their statement.
    """
    paying = [row.transfer.cents for row in rows if row.transfer.payer == payer]
    pot = due_for_the_pot(night).get(payer, 0)
    played = night.state.balances.get(payer, 0) + before
    if not before or played > 0 or sum(paying) != -(played + pot):
        return None
    why, amount = _tonight_and_before(night, payer, before), night.state.rules.show(abs(pot))
    if pot < 0:
        why = say("sharing.and_pot", "{why}, and {pot} of the jai alai", why=why, pot=amount)
    if pot > 0:
        why = say("sharing.less_pot", "{why}, less {pot} of the jai alai", why=why, pot=amount)
    if len(paying) == 1:
        return why
    total = night.state.rules.show(sum(paying))
    return say("sharing.in_all", "{total} in all: {why}", total=total, why=why)


def listed_debts(night: Night) -> list[Debt]:
    """Returns the rows of "who pays whom". None are open while antes are still being played for."""
    if night.state.ended or not night.state.pot:
        return debts(night)
    return []


def settling_lines(night: Night) -> list[int | None]:
    """Returns the line that settled each listed debt, or None for one that is open."""
    return [row.settled_by.number if row.settled_by else None for row in listed_debts(night)]


def _shown_debts(night: Night, before: Amounts) -> list[ShownDebt]:
    shown, explained, rows = [], set(), listed_debts(night)
    for row in rows:
        payer, why = row.transfer.payer, None
        if payer not in explained:
            why = _why_it_differs(night, payer, before.get(payer, 0), rows)
        explained.add(payer)
        debt = ShownDebt(payer, row.transfer.receiver, row.transfer.cents, why=why)
        if row.settled_by:
            carried = isinstance(row.settled_by.event, events.CarryOver | events.MovedOn)
            debt = replace(debt, state="carried" if carried else "paid")
        shown.append(debt)
    return shown


def _pots_taken(timeline: Iterable[Entry]) -> Counter[int]:
    parts = (part for entry in timeline for part in entry.parts)
    return Counter(max(part.amounts) for part in parts if part.reason == "pot")


def _stakes(night: Night) -> str:
    """Returns the stakes as they are spoken, such as "20-40", if the game has such a form."""
    rules = night.state.rules
    if not rules.for_money or "paying.bunot_times" not in rules.settings:
        return ""
    low = rules.owed(rules.price("money.base"))
    return Stakes(low, rules.number("paying.bunot_times")).spoken(rules.currency)


def night_summary(night: Night, handles: Mapping[int, Handle]) -> Report:
    """Returns a night's report without the statements' lines."""
    state, tallies = night.state, tally_night(night).players
    before, due, pots = brought_from_before(night), final_totals(state), _pots_taken(night.timeline)
    best = best_of(tallies)
    report = Report(
        scope="summary",
        currency=state.rules.currency,
        players=[
            ShownPlayer(
                name=night.name(person),
                balance=state.balances.get(person, 0),
                due=due.get(person, 0),
                wins=state.wins.get(person, 0),
                before=before.get(person, 0),
                pots=pots[person],
                handle=handles.get(person),
            )
            for person in night.people
        ],
        played=state.hand_number - 1,
        name=night.header.name,
        at=night.header.at,
        stakes=_stakes(night),
        ended=state.ended is not None,
        pot=state.pot,
        holder=state.pot_holder if state.pot else None,
        debts=_shown_debts(night, before),
        best=best_hand(night.name(best.win.player), win_view(best.entry, best.win))
        if best
        else None,
    )
    if not state.rules.for_money and not any(state.balances.values()) and not due:
        return replace(report, money="none")
    return replace(report, money="cash" if state.cash else "tab")


def night_report(night: Night, handles: Mapping[int, Handle]) -> Report:
    """Returns a night's whole report."""
    lines = [_shown_line(night, line) for line in statement(night)]
    return replace(night_summary(night, handles), scope="night", lines=lines)


def table_report(night: Night) -> Report:
    """Returns the standings and the last hand, which is as much as a QR code can hold."""
    summary = night_summary(night, {})
    return replace(summary, scope="table", debts=[], best=None, last=last_hand(night))
