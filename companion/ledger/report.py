"""A night as people read it: the table, its history, the summary for a chat, and CSV."""

import csv
import io
from collections import Counter

from companion.fields import SEATS, Json
from companion.ledger.events import BOOKKEEPING, POT
from companion.ledger.night import Amounts, Entry, Night
from companion.ledger.settle import fewest_transfers
from companion.ledger.tables import Table
from companion.rules.money import as_decimal
from companion.rules.notation import parse_hand
from companion.rules.situation import MOST_DRAWS

_STAMP = ("by", "at", "note")
_CHART_POINTS = 200


def _name(night: Night, account: int) -> str:
    """Voiding a newcomer's arrival can leave their number in an earlier line's transfers."""
    return night.name(account) if account < len(night.players) else "?"


def _named(night: Night, transfers: list[Json]) -> list[Json]:
    return [
        transfer
        | {"payer": _name(night, transfer["from"]), "receiver": _name(night, transfer["to"])}
        for transfer in transfers
    ]


def _amounts(night: Night, amounts: Amounts) -> list[Json]:
    return [{"name": night.name(account), "cents": cents} for account, cents in amounts.items()]


def _win_json(night: Night, entry: Entry, win: Json) -> Json:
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
        "moves": _named(night, entry.frozen.get("transfers") or line.get("moves", [])),
        "wins": [_win_json(night, entry, win) for win in entry.wins],
        "voided_by": entry.voided_by,
        "corrected_by": entry.corrected_by,
        "paid": entry.paid,
    }


def _undoable(night: Night) -> Entry | None:
    standing = (e for e in reversed(night.entries[1:]) if not e.voided_by)
    return next((entry for entry in standing if entry.event["event"] != "void"), None)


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
        "draws": min(night.draws, MOST_DRAWS),
        "stakes": 1 << min(night.draws, MOST_DRAWS)
        if night.rules.on("paying.double_after_draw")
        else 1,
        "hand": night.hand_number,
        "joker": hand.joker,
        "doubles": hand.doubles,
        "ended": night.ended,
        "last": entry_json(table, night.entries[-1]),
        "last_win": next((entry_json(table, e) for e in reversed(night.entries) if e.wins), None),
        "undo": undo and {"line": undo.line, "words": undo.words},
    }


def _summary(night: Night, wins: list[Json], best: Json | None, transfers: list[Json]) -> str:
    show, lines = night.rules.show, [f"Mahjong night, hands played: {night.hand_number - 1}"]
    for person in sorted(range(len(night.players)), key=lambda person: -night.balances[person]):
        name, cents = night.players[person], night.balances[person]
        money = f"{'+' * (cents > 0)}{show(cents)}, " * night.rules.for_money
        lines.append(f"{name}: {money}wins: {sum(win['name'] == name for win in wins)}")
    if night.balances[POT]:
        lines.append(f"In the jai alai: {show(night.balances[POT])}")
    if best:
        parts = [best["name"], *best["ambitions"], best.get("worth", "")]
        lines.append(f"Best hand: {', '.join(filter(None, parts))}")
    lines += [f"{t['payer']} pays {t['receiver']} {show(t['cents'])}" for t in transfers]
    return "\n".join(lines)


def settling_json(night: Night) -> Json:
    won = [(entry, win) for entry in night.entries for win in entry.wins]
    wins = [win | {"name": night.players[entry.people[win["seat"]]]} for entry, win in won]
    top = max(won, key=lambda w: (w[1].get("value", 0), len(w[1]["ambitions"])), default=None)
    best = _win_json(night, *top) if top else None
    transfers, people = _named(night, fewest_transfers(night.owed)), len(night.players)
    chart = [[], *night.chart[:: len(night.chart) // _CHART_POINTS + 1]]
    chart += [night.standings] * (chart[-1] != night.standings)
    return {
        "transfers": transfers,
        "players": [
            {
                "name": name,
                "balance": night.balances[person],
                "owed": night.owed.get(person, 0),
                "wins": sum(win["name"] == name for win in wins),
                "ambitions": sum(len(win["ambitions"]) for win in wins if win["name"] == name),
            }
            for person, name in enumerate(night.players)
        ],
        "chart": [point + [0] * (people - len(point)) for point in chart],
        "best": best,
        "summary": _summary(night, wins, best, transfers),
    }


def _as_text(cell: str) -> str:
    """A spreadsheet would run a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip()[:1] in tuple("=+-@") else cell


def as_csv(table: Table) -> str:
    night, out = table.night, io.StringIO()
    accounts = (*range(len(night.players)), POT)
    writer = csv.writer(out)
    heading = ["line", "time", "hand", "entry", "tiles", "note", "entered by", "status"]
    writer.writerow(heading + [_as_text(night.name(account)) for account in accounts])
    for entry in night.entries:
        line, amounts = table.lines[entry.line - 1] | entry.event, entry.amounts
        tiles = " | ".join(win.get("hand", "") for win in entry.wins)
        marks = {"undone": entry.voided_by, "corrected": entry.corrected_by, "paid": entry.paid}
        status = " ".join(mark for mark, holds in marks.items() if holds)
        texts = (entry.words, tiles, line.get("note", ""), line.get("by", ""), status)
        sums = [as_decimal(amounts.get(account, 0), night.rules.currency) for account in accounts]
        time = _as_text(line.get("at", ""))
        writer.writerow([entry.line, time, entry.hand, *map(_as_text, texts), *sums])
    return "\ufeff" + out.getvalue()  # the BOM makes Excel read names as UTF-8
