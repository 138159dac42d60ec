"""Converts a night to the JSON that the first release's routes returned."""

from collections.abc import Iterable

from companion.errors import InputError
from companion.fields import Json
from companion.ledger.format_1.writing import event_json, transfers_json
from companion.ledger.groups.season import tally_night
from companion.ledger.model import events
from companion.ledger.model.events import EARLIER_NIGHT, Transfer
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.records import AgreedWin, Amounts
from companion.ledger.night_file import totals
from companion.ledger.reports import entry_text
from companion.ledger.reports.settle_up import suggested_transfers
from companion.rules.hand.notation import parse_hand
from companion.rules.house.rules import HouseRules
from companion.rules.money import with_decimals
from companion.rules.referee.instant_payments import stakes_after_draws
from companion.service.settle_up.views import best_of, settling_view
from companion.service.tables.schemas import Facts
from companion.service.tables.views import RECENT, facts_of, moves_of, undoable


def _name(night: Night, account: int | None) -> str:
    return "" if account is None else str(night.name(account))


def _named(night: Night, transfers: tuple[Transfer, ...]) -> list[Json]:
    return [
        one | {"payer": _name(night, one["from"]), "receiver": _name(night, one["to"])}
        for one in transfers_json(transfers)
    ]


def _amounts(night: Night, amounts: Amounts) -> list[Json]:
    return [
        {"name": _name(night, account), "cents": cents}
        for account, cents in amounts.items()
        if account != EARLIER_NIGHT
    ]


def _groups(hand_text: str) -> Iterable[Iterable[str]]:
    try:
        hand = parse_hand(hand_text)
    except InputError:  # a ticked win has no tiles
        return []
    winning = [hand.winning] if hand.winning else []
    return [*(meld.tiles for meld in hand.melds), hand.concealed, winning]


def _win(night: Night, entry: Entry, win: AgreedWin) -> Json:
    answer: Json = {
        "seat": entry.seats.index(win.player),
        "ambitions": [str(name) for name in entry_text.ambitions_in_words(entry.rules, win)],
        "markers": win.markers,
        "value": win.value,
        "worth": with_decimals(entry_text.worth(entry.rules, win)),
        "hand": win.hand,
        "name": _name(night, win.player),
        "groups": [list(group) for group in _groups(win.hand) if group],
    }
    if win.flowers is not None:
        answer["flowers"] = win.flowers
    return answer


def _facts(facts: Facts, rules: HouseRules) -> Json:
    if rules.game.has_rounds:
        return {"dealer": facts.dealer or 0, "round_wind": facts.round_wind, "draws": facts.draws}
    return {"joker": facts.joker, "flags": ["doubles"] if facts.doubles else []}


def entry_json(night: Night, entry: Entry) -> Json:
    stamps = {"by": entry.line.by, "at": entry.line.at, "note": entry.note}
    stamps = {key: text for key, text in stamps.items() if text}
    ends_hand = entry.counts and isinstance(entry.event, events.Ending)
    return stamps | {
        "line": entry.number,
        "hand": entry.hand,
        "event": event_json(night, entry) | stamps,
        "words": with_decimals(entry_text.in_words(night, entry)),
        "names": [_name(night, person) for person in entry.seats],
        "parts": [
            {
                "words": str(entry_text.part_in_words(night, entry, part)),
                "amounts": _amounts(night, part.amounts),
            }
            for part in entry.parts
        ],
        "amounts": _amounts(night, entry.amounts),
        "moves": _named(night, moves_of(entry)),
        "wins": [_win(night, entry, win) for win in entry.wins],
        "voided_by": entry.voided_by,
        "corrected_by": entry.corrected_by,
        "paid": entry.number in night.state.paid,
        "facts": _facts(facts_of(entry.before, entry.seats, entry.rules), entry.rules)
        if ends_hand
        else None,
        "rules": entry.rules.as_json() if ends_hand else None,
    }


def _seat(night: Night, person: int | None) -> Json:
    state, hand = night.state, night.state.hand
    account = -9 if person is None else person  # an empty seat has nothing
    return {
        "player": person,
        "name": _name(night, person),
        "balance": state.balances.get(account, 0),
        "wins": state.wins.get(account, 0),
        "markers": state.markers.get(account, 0),
        "flowers": hand.gardens.get(account),
        "opened": (account, "opening") in hand.collected,
        "collected": sorted(
            key for who, key in hand.collected if who == person and key != "opening"
        ),
        "dead": person in hand.dead,
    }


def table_json(night: Night) -> Json:
    state, undo = night.state, undoable(night)
    facts = facts_of(state, state.seats, state.rules)
    # At a cash table the coins of these may still be on their way when the next entry lands.
    just_before = night.entries[-RECENT:-1][::-1] if state.cash else []
    return {
        "revision": night.revision,
        "rules_line": state.rule_book.version,
        "cash": state.cash,
        "players": [_name(night, person) for person in night.people],
        **totals(night),
        "seats": [_seat(night, person) for person in state.seats],
        "target": state.terms.target,
        "mano": state.deal.dealer,
        "round_wind": state.round_wind,
        "game_over": state.deal.rounds >= 4,
        "facts": _facts(facts, state.rules),
        "stakes": stakes_after_draws(state.rules, state.deal.draws),
        "hand": state.hand_number,
        "joker": state.hand.joker,
        "doubles": facts.doubles,
        "ended": state.ended,
        "last": entry_json(night, night.entries[-1]),
        "just_before": [entry_json(night, entry) for entry in just_before if entry.line.moves],
        "last_win": entry_json(night, night.entry(state.last_win)) if state.last_win else None,
        "undo": {"line": undo.number, "words": str(entry_text.in_words(night, undo))}
        if undo
        else None,
    }


def settling_json(night: Night) -> Json:
    view, best = settling_view(night), best_of(tally_night(night).players)
    return {
        "transfers": _named(night, suggested_transfers(night)),
        "players": [
            {
                "name": str(one.name),
                "balance": one.balance,
                "owed": one.owed,
                "wins": one.wins,
                "ambitions": one.ambitions,
            }
            for one in view.players
        ],
        "chart": view.chart,
        "best": _win(night, best.entry, best.win) if best else None,
        "summary": with_decimals(view.summary),
    }
