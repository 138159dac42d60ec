"""Each event in a player's words."""

from companion.fields import Json
from companion.ledger.night import Night

_PLAIN = {
    "kong": "{who}: kong",
    "secret": "{who}: secret",
    "sagasa": "{who}: sagasa",
    "pick": "{who}: the Pick",
    "bonus": "{who}: {name}",
    "dead_hand": "{who}: dead hand",
    "false_win": "{who}: false Mahjong",
    "flowers": "{who}: {count} flowers",
    "opening_flowers": "{who}: {count} flowers at the start",
    "doubles": "Doubles on the dice",
    "joker": "The joker is {tile}",
    "draw": "Nobody won",
    "tie": "Tied Mahjong",
    "rules": "The rules changed",
    "sit": "{name} takes the seat of {who}",
    "mano": "{who} is mano",
    "handover": "Money handed over",
    "end": "The night ended",
    "resume": "Play goes on",
    "note": "Note",
}
_ABOUT_ANOTHER = {"void": "Undone", "correct": "Corrected", "paid": "Paid"}


def in_words(night: Night, event: Json) -> str:
    kind, names = event["event"], night.seat_names
    if kind == "win":
        thrower = event["discarder"]
        how = "by bunot" if thrower is None else f"on a discard from {names[thrower]}"
        return f"{names[event['winner']]} wins {how}"
    if kind == "pay":
        return f"{names[event['from']]} pays {names[event['to']]}"
    if kind == "swap":
        return f"{names[event['seat']]} and {names[event['other']]} swap seats"
    if kind == "cash_out":
        return f"{''.join(night.players[event['player'] : event['player'] + 1])} cashes out"
    if kind in _ABOUT_ANOTHER:
        if event["line"] > len(night.entries):
            return _ABOUT_ANOTHER[kind]
        target = night.entries[event["line"] - 1]
        if kind == "void" and target.event["event"] == "void":
            return f"Restored: {night.entries[target.event['line'] - 1].words}"
        if kind == "void" and target.event["event"] == "correct":
            return f"Correction undone: {night.entries[target.event['line'] - 1].words}"
        return f"{_ABOUT_ANOTHER[kind]}: {target.words}"
    template = _PLAIN[kind]
    if event.get("count") == 1:
        template = template.replace("{count} flowers", "1 flower")
    return template.format_map({**event, "who": names[event.get("seat", 0)]})
