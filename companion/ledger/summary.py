"""The end of a night: who pays whom, the chart, the best hand and the text for a chat."""

from companion.fields import Json
from companion.ledger.events import POT
from companion.ledger.night import Night
from companion.ledger.report import named, win_json
from companion.ledger.settle import fewest_transfers

_CHART_POINTS = 200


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
    best = win_json(night, *top) if top else None
    transfers, people = named(night, fewest_transfers(night.owed)), len(night.players)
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
