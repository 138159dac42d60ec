"""Builds the views of a table and its entries that the page shows."""

from collections.abc import Iterable
from dataclasses import dataclass

from companion.errors import InputError
from companion.ledger.model import events
from companion.ledger.model.events import EARLIER_NIGHT, Seating, Transfer
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import AgreedWin, Amounts
from companion.ledger.model.state import State, difference
from companion.ledger.playback.apply_hand_end import joker_of
from companion.ledger.reports import entry_text
from companion.ledger.reports.settle_up import coins_for, fewest_transfers
from companion.messages import Message
from companion.rules.games.payout import how_in_words
from companion.rules.hand.notation import parse_hand
from companion.rules.house.rules import HouseRules
from companion.rules.money import Amount as Price
from companion.rules.referee.check import Group, groups_in
from companion.rules.referee.instant_payments import (
    MOST_DRAWS,
    false_mahjong,
    garden_sizes,
    instant_price,
    stakes_after_draws,
)
from companion.service.nights.notes import CopyKind
from companion.service.tables.schemas import (
    Amount,
    BonusPrice,
    Coins,
    EntryView,
    Facts,
    GardenPrice,
    PartView,
    PlayerView,
    Prices,
    TableView,
    WinView,
)
from companion.tiles import Tile

RECENT = 4


@dataclass(frozen=True)
class Surroundings:
    """What the host knows about a night, beyond its lines."""

    next_token: str | None = None
    copy: CopyKind | None = None
    idle: bool = False


def amounts_view(amounts: Amounts) -> list[Amount]:
    return [
        Amount(account, cents) for account, cents in amounts.items() if account != EARLIER_NIGHT
    ]


def coins_view(night: Night, transfers: Iterable[Transfer]) -> list[Coins]:
    return [
        Coins(one.payer, one.receiver, one.cents, entry_text.transfer_in_words(night, one))
        for one in transfers
    ]


def moves_of(entry: Entry) -> tuple[Transfer, ...]:
    if isinstance(entry.event, events.HandedOver):
        return entry.event.transfers or ()
    if isinstance(entry.event, events.CarryOver):
        return entry.event.tab
    if isinstance(entry.event, events.MovedOn):
        return entry.event.transfers
    if isinstance(entry.event, events.Brought) and not entry.after.cash:
        return fewest_transfers(difference(entry.after.owed, entry.before.owed))
    return entry.line.moves


def facts_of(state: State, seats: Seating, rules: HouseRules) -> Facts:
    hand, draws = state.hand, min(state.deal.draws, MOST_DRAWS)
    return Facts(
        joker=hand.joker if rules.uses_jokers else None,
        doubles=hand.doubles and rules.uses_doubles,
        dealer=state.deal.dealer,
        round_wind=state.round_wind,
        draws=draws if stakes_after_draws(rules, draws) > 1 else 0,
        away=[
            seat
            for seat, person in enumerate(seats)
            if person is None or person in hand.sitting_out
        ],
        dead=[seat for seat, person in enumerate(seats) if person in hand.dead],
    )


def _drawn(
    win: AgreedWin, rules: HouseRules, joker: Tile | None
) -> tuple[list[Group], Tile | None]:
    try:
        if win.hand:
            return groups_in(win.hand, rules, joker), parse_hand(win.hand).winning
    except InputError:  # a person typed these amounts, with any words for the hand
        pass
    return [], None


def win_view(entry: Entry, win: AgreedWin) -> WinView:
    event, rules = entry.event, entry.rules
    assert isinstance(event, events.Win | events.Tie)
    joker = joker_of(entry, event)
    groups, winning = _drawn(win, rules, joker)
    return WinView(
        player=win.player,
        discarder=event.discarder,
        ambitions=entry_text.ambitions_in_words(rules, win),
        worth=entry_text.worth(rules, win),
        how=[how_in_words(rules, how) for how in win.how],
        markers=win.markers,
        flowers=win.flowers,
        hand=win.hand,
        groups=groups,
        winning=winning,
        joker=joker,
    )


def _can_mark_paid(night: Night, entry: Entry) -> bool:
    state = night.state
    if state.cash or entry.voided_by or entry.number in state.paid:
        return False
    if isinstance(entry.event, events.Linking):
        return False
    if isinstance(entry.event, events.Void | events.Correct):
        return entry.event.line in state.paid and bool(entry.line.moves)
    return bool(coins_for(entry))


def _false_callers(entry: Entry) -> list[int]:
    if isinstance(entry.event, events.FalseWin):
        return [entry.event.player, *entry.event.others]
    return list(entry.agreed.false_callers) if entry.agreed else []


def _is_undo(night: Night, entry: Entry) -> bool:
    voids = 0
    while isinstance(entry.event, events.Void):
        entry, voids = night.entry(entry.event.line), voids + 1
    return voids % 2 == 1


def _lines_of_request(night: Night, entry: Entry) -> list[int]:
    first = last = entry.number
    while entry.line.id and first > 2 and night.entry(first - 1).line.id == entry.line.id:
        first -= 1
    while first > 1 and entry.line.id and last < night.revision:
        if night.entry(last + 1).line.id != entry.line.id:
            break
        last += 1
    request = night.entries[first - 1 : last]
    return [one.number for one in request if not isinstance(one.event, events.Linking)]


def _entered_along(night: Night, entry: Entry, request: list[int]) -> list[Message]:
    """Words a request's other lines, if it is about a win: its kongs, or the win itself."""
    entries = [night.entry(line) for line in request]
    if not any(isinstance(night.root_of(one).line.event, events.Called) for one in entries):
        return []
    return [entry_text.in_words(night, one) for one in entries if one.number != entry.number]


def entry_view(night: Night, entry: Entry) -> EntryView:
    request = _lines_of_request(night, entry)
    return EntryView(
        line=entry.number,
        hand=entry.hand,
        event=None if entry.number == 1 else entry.event,
        words=entry_text.in_words(night, entry),
        seats=entry.seats,
        facts=facts_of(night.table_for(entry), entry.seats, entry_text.rules_of(night, entry)),
        parts=[
            PartView(entry_text.part_in_words(night, entry, part), amounts_view(part.amounts))
            for part in entry.parts
        ],
        amounts=amounts_view(entry.amounts),
        moves=coins_view(night, moves_of(entry)),
        wins=[win_view(entry, win) for win in entry.wins],
        ruling=entry_text.tie_rule_in_words(entry.agreed.tie_rule) if entry.agreed else None,
        by=entry.line.by,
        at=entry.line.at,
        note=entry.note,
        voided_by=entry.voided_by,
        corrected_by=entry.corrected_by,
        paid=entry.number in night.state.paid,
        can_mark_paid=_can_mark_paid(night, entry),
        false_callers=_false_callers(entry),
        is_undo=_is_undo(night, entry),
        together=request,
        fixed=isinstance(entry.event, events.Linking),
        along=_entered_along(night, entry, request),
    )


def undoable(night: Night) -> Entry | None:
    for number in range(night.revision, 1, -1):
        entry = night.entry(number)
        if isinstance(entry.event, events.CarryOver):
            return None
        if not entry.voided_by and not isinstance(entry.event, events.Void | events.Linking):
            return entry
    return None


def _prices(state: State, facts: Facts) -> Prices:
    rules = state.rules

    def each(price: Price) -> int:
        return rules.owed(price * 2 if facts.doubles else price)

    sizes = garden_sizes(rules)
    caller = next(seat for seat in range(4) if seat not in facts.away)
    return Prices(
        declared={what: each(instant_price(rules, what)) for what in rules.game.declarations},
        no_flowers=each(instant_price(rules, "no_flowers")),
        one_flower=each(instant_price(rules, "one_flower")),
        gardens=[
            GardenPrice(key, size, each(instant_price(rules, key))) for key, size in sizes.items()
        ],
        bonuses=[
            BonusPrice(bonus.name, each(bonus.price) if rules.for_money else 0, bonus.markers)
            for bonus in rules.bonuses
            if bonus.instant
        ],
        false_win=max(false_mahjong(rules, caller, facts.draws, facts.away)),
    )


def _player(night: Night, person: int) -> PlayerView:
    state, hand = night.state, night.state.hand
    return PlayerView(
        name=night.name(person),
        named=bool(night.typed_name(person)),
        balance=state.balances.get(person, 0),
        wins=state.wins.get(person, 0),
        markers=state.markers.get(person, 0),
        seat=state.seats.index(person) if person in state.seats else None,
        flowers=hand.gardens.get(person),
        opened=(person, "opening") in hand.collected,
        collected=sorted(key for who, key in hand.collected if who == person and key != "opening"),
        dead=person in hand.dead,
        sitting_out=person in hand.sitting_out,
    )


def table_view(night: Night, surroundings: Surroundings | None = None) -> TableView:
    around = surroundings or Surroundings()
    state, rules, undo = night.state, night.state.rules, undoable(night)
    facts = facts_of(state, state.seats, rules)
    return TableView(
        revision=night.revision,
        rules_line=state.rule_book.version,
        name=night.header.name,
        tile_set=night.header.tile_set,
        game=rules.game.id,
        currency=rules.currency,
        for_money=rules.for_money,
        cash=state.cash,
        players=[_player(night, person) for person in night.people],
        seats=state.seats,
        hand=state.hand_number,
        facts=facts,
        prices=_prices(state, facts),
        pot=state.pot,
        target=state.terms.target,
        stakes=stakes_after_draws(rules, state.deal.draws),
        game_over=state.deal.rounds >= 4,
        ended=state.ended,
        next_token=around.next_token,
        went_on=state.carried_over is not None,
        copy=around.copy,
        idle=around.idle,
        pot_holder=state.pot_holder,
        recent=[entry_view(night, entry) for entry in reversed(night.entries[-RECENT:])],
        last_win=entry_view(night, night.entry(state.last_win)) if state.last_win else None,
        undo=entry_view(night, undo) if undo else None,
    )
