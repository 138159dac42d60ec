"""The table and its history, as the page shows them."""

from collections import Counter
from datetime import datetime

from companion.fields import SEATS, Json
from companion.ledger.checks import is_recent
from companion.ledger.events import BOOKKEEPING
from companion.ledger.night import Amounts, Entry, Night
from companion.ledger.tables import Table
from companion.rules.hand.notation import parse_hand
from companion.rules.referee.table_money import stakes_after_draws

_STAMP = ("by", "at", "note")


def _name(night: Night, account: int) -> str:
    """Voiding a newcomer's arrival can leave their number in an earlier line's transfers."""
    return night.name(account) if account < len(night.players) else "?"


def named(night: Night, transfers: list[Json]) -> list[Json]:
    return [
        transfer
        | {"payer": _name(night, transfer["from"]), "receiver": _name(night, transfer["to"])}
        for transfer in transfers
    ]


def _amounts(night: Night, amounts: Amounts) -> list[Json]:
    return [{"name": night.name(account), "cents": cents} for account, cents in amounts.items()]


def win_json(night: Night, entry: Entry, win: Json) -> Json:
    try:
        hand = parse_hand(win.get("hand", ""))
        groups = [
            *(meld.tiles for meld in hand.melds),
            hand.concealed,
            hand.free[len(hand.concealed) :],
        ]
    except ValueError:  # a ticked win has no tiles
        groups = []
    name = night.players[entry.people[win["seat"]]]
    return win | {"name": name, "groups": [list(group) for group in groups if group]}


def entry_json(table: Table, entry: Entry) -> Json:
    night, line = table.night, table.lines[entry.line - 1]
    stamp = {key: (line | entry.event)[key] for key in _STAMP if key in line | entry.event}
    return stamp | {
        "line": entry.line,
        "hand": entry.hand,
        "event": {k: v for k, v in entry.event.items() if k not in BOOKKEEPING},
        "words": entry.words,
        "names": [night.players[person] for person in entry.people],
        "parts": [{"words": p.words, "amounts": _amounts(night, p.amounts)} for p in entry.parts],
        "amounts": _amounts(night, entry.amounts),
        "moves": named(night, entry.frozen.get("transfers") or line.get("moves", [])),
        "wins": [win_json(night, entry, win) for win in entry.wins],
        "voided_by": entry.voided_by,
        "corrected_by": entry.corrected_by,
        "paid": entry.paid,
        "facts": entry.played_with.get("facts"),
        "rules": entry.played_with["rules"].as_json() if entry.played_with else None,
    }


def _undoable(night: Night) -> Entry | None:
    standing = (e for e in reversed(night.entries[1:]) if not e.voided_by)
    return next((entry for entry in standing if entry.event["event"] != "void"), None)


def _just_before(night: Night) -> list[Entry]:
    """At a cash table, entries whose coins may still be on their way when the next one lands."""
    try:
        latest = datetime.fromisoformat(night.entries[-1].event["at"])
    except (KeyError, ValueError):
        return []
    entries = reversed(night.entries[-4:-1]) if night.cash else ()
    return [entry for entry in entries if entry.parts and is_recent(entry, latest)]


def table_json(table: Table) -> Json:
    night, hand, undo = table.night, table.night.hand, _undoable(table.night)
    wins = Counter(entry.people[win["seat"]] for entry in night.entries for win in entry.wins)
    return {
        "revision": len(table.lines),
        "rules_line": night.rules_line,
        "cash": night.cash,
        "players": night.players,
        **night.totals(),
        "seats": [
            {
                "player": night.seats[seat],
                "name": night.seat_names[seat],
                "balance": night.balances[night.seats[seat]],
                "wins": wins[night.seats[seat]],
                "markers": night.markers[seat],
                "flowers": hand.gardens.get(seat),
                "opened": seat in hand.opened,
                "collected": [key for who, key in hand.thresholds if who == seat],
                "dead": seat in hand.dead,
            }
            for seat in SEATS
        ],
        "target": night.terms["target"],
        "mano": night.mano,
        "round_wind": night.round_wind,
        "game_over": night.rounds >= 4,
        "facts": night.facts,
        "stakes": stakes_after_draws(night.rules, night.draws),
        "hand": night.hand_number,
        "joker": hand.joker,
        "doubles": hand.doubles,
        "ended": night.ended,
        "last": entry_json(table, night.entries[-1]),
        "just_before": [entry_json(table, entry) for entry in _just_before(night)],
        "last_win": next((entry_json(table, e) for e in reversed(night.entries) if e.wins), None),
        "undo": undo and {"line": undo.line, "words": undo.words},
    }
