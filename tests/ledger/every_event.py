"""A night with every kind of entry, as a phone would post it."""

from tests.support import NAMES, SEVEN_PAIRS, win

RULES = {
    "name": "Lola's rules",
    "preset": "handbook",
    "money": {"currency": "₱", "stake": "20", "smallest_coin": "0.25"},
    "paying": {"doubles": True, "false_mahjong": "5"},
    "play": {"jokers": True},
    "bonus": [{"name": "Merienda", "price": "2", "instant": True}],
}
HEADER = {"format": 1, "rules": RULES, "players": NAMES, "settle": "tab"}
CLAIMS = [{"seat": 1, "hand": "[222m] 456m 234p 678p 45s 99s"}, {"seat": 2, "hand": SEVEN_PAIRS}]
EVENTS = [
    {"event": "mano", "seat": 1},
    {"event": "joker", "tile": "9m"},
    {"event": "opening_flowers", "seat": 1, "count": 0},
    *(
        {"event": kind, "seat": seat}
        for seat, kind in enumerate(("kong", "secret", "sagasa", "pick"))
    ),
    {"event": "doubles"},
    {"event": "flowers", "seat": 2, "count": 13},
    {"event": "bonus", "seat": 3, "name": "Merienda"},
    {"event": "dead_hand", "seat": 3},
    {"event": "false_win", "seat": 1},
    win(flowers=16),
    {"event": "paid", "line": 14},
    {"event": "void", "line": 5},
    {"event": "correct", "line": 6, "entry": {"event": "secret", "seat": 2}},
    {"event": "draw"},
    {"event": "tie", "discarder": 0, "tile": "6s", "claims": CLAIMS},
    {"event": "swap", "seat": 0, "other": 1},
    {"event": "sit", "seat": 3, "name": "阿嬤 🀄"},
    {"event": "cash_out", "player": 3},
    {"event": "rules", "rules": RULES | {"instant": {"kong": "7"}}},
    {"event": "win", "ambitions": ["all_pong"], "winner": 3, "discarder": None},
    {"event": "pay", "from": 0, "to": 1, "amount": "12,50", "note": "=pancit"},
    {"event": "note", "note": "Brownout"},
    {"event": "end", "pot": "keep"},
    {"event": "resume"},
    {"event": "end"},
    {"event": "handover", "transfers": [{"from": 1, "to": 0, "cents": 500}]},
]
