"""Builds `tables.settling`: who pays whom, the chart, the best hand and a summary."""

from companion.ledger.groups.season import BestHand, Tally, tally_night
from companion.ledger.model.events import Transfer
from companion.ledger.model.night import Night
from companion.ledger.reports import entry_text
from companion.ledger.reports.settle_up import cash_out, suggested_transfers
from companion.messages import Message, joined, say
from companion.service.tables.schemas import Settling, Standing
from companion.service.tables.views import coins_view, win_view

_CHART_POINTS = 200


def best_of(players: list[Tally]) -> BestHand | None:
    """Returns the most valuable hand that any of them won; of equals, the earliest."""
    hands = [player.best for player in players if player.best]
    return max(hands, key=lambda hand: (hand.rank, -hand.entry.number), default=None)


def _standing(night: Night, person: int, player: Tally) -> Message:
    name, rules = night.name(person), night.state.rules
    if not rules.for_money:
        return say("ledger.summary_wins", "{name}: wins: {wins}", name=name, wins=player.wins)
    amount = joined(["+" if player.balance > 0 else "", rules.show(player.balance)], "")
    return say(
        "ledger.summary_player",
        "{name}: {amount}, wins: {wins}",
        name=name,
        amount=amount,
        wins=player.wins,
    )


def _summary(night: Night, players: list[Tally], transfers: tuple[Transfer, ...]) -> Message:
    state = night.state
    lines = [
        say("ledger.summary", "Mahjong night, hands played: {hands}", hands=state.hand_number - 1)
    ]
    for person in sorted(night.people, key=lambda person: -players[person].balance):
        lines.append(_standing(night, person, players[person]))
    if state.pot:
        lines.append(
            say(
                "ledger.summary_pot",
                "In the jai alai: {amount}",
                amount=state.rules.show(state.pot),
            )
        )
    if best := best_of(players):
        rules = best.entry.rules
        parts = [
            night.name(best.win.player),
            *entry_text.ambitions_in_words(rules, best.win),
            entry_text.worth(rules, best.win),
        ]
        hand = joined([part for part in parts if str(part)], ", ")
        lines.append(say("ledger.summary_best", "Best hand: {hand}", hand=hand))
    lines += [entry_text.transfer_in_words(night, transfer) for transfer in transfers]
    return joined(lines, "\n")


def balances_by_hand(night: Night) -> list[list[int]]:
    """Returns everyone's balance after each hand, for a chart. A long night is thinned out."""
    people, after_hands = night.people, night.hands[1:]
    points = [
        {},
        *(start.state.balances for start in after_hands[:: len(after_hands) // _CHART_POINTS + 1]),
    ]
    chart = [[balances.get(person, 0) for person in people] for balances in points]
    latest = [night.state.balances.get(person, 0) for person in people]
    if len(chart) == 1 or chart[-1] != latest:
        chart.append(latest)
    return chart


def settling_view(night: Night) -> Settling:
    players, owed = tally_night(night).players, night.state.owed
    transfers, best = suggested_transfers(night), best_of(players)
    return Settling(
        revision=night.revision,
        transfers=coins_view(night, transfers),
        players=[
            Standing(
                person,
                night.name(person),
                player.balance,
                owed.get(person, 0),
                player.wins,
                player.ambitions,
                coins_view(night, cash_out(owed, person)),
            )
            for person, player in enumerate(players)
        ],
        chart=balances_by_hand(night),
        best=win_view(best.entry, best.win) if best else None,
        summary=_summary(night, players, transfers),
    )
