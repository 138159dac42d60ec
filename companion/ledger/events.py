"""The events of a night, checked and put in one spelling. docs/formats.md describes them."""

import unicodedata
from collections.abc import Callable

from companion.errors import InputError, shown
from companion.fields import Fields, Json, as_choice, as_text, as_whole
from companion.rules.house.reading import read_rules
from companion.rules.money import LARGEST_AMOUNT, parse_amount
from companion.rules.released.requests import CALL_FIELDS, TIE_FIELDS

FORMAT = 1
LONGEST_NAME, LONGEST_NOTE, MOST_PLAYERS, MOST_ENTRIES = 40, 300, 24, 60_000
INSTANT = ("kong", "secret", "sagasa", "pick")
ENDS_HAND = ("win", "tie", "draw")
HANDOVERS = ("paid", "cash_out", "handover")
GARDEN_SUFFIXES = ("", "_2", "_3")  # tell apart the garden money of a tie's winners
POT = -1  # the pot's account; people are numbered from 0 in the order they joined

# For each event: the fields it needs, and those it may have.
SHAPES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    **dict.fromkeys((*INSTANT, "dead_hand", "false_win"), (("seat",), ())),
    **dict.fromkeys(("opening_flowers", "flowers"), (("seat", "count"), ())),
    **dict.fromkeys(("doubles", "draw", "resume"), ((), ())),
    "bonus": (("seat", "name"), ()),
    "joker": (("tile",), ()),
    "win": (("winner",), (*CALL_FIELDS, "rules")),
    "tie": (("discarder", "tile", "claims"), TIE_FIELDS),
    "pay": (("from", "to", "cents"), ()),
    "paid": (("line",), ("transfers",)),
    "cash_out": (("player",), ("transfers",)),
    "handover": (("transfers",), ()),
    "void": (("line",), ()),
    "correct": (("line", "entry"), ()),
    "rules": (("rules",), ()),
    "swap": (("seat", "other"), ()),
    "sit": (("seat", "name"), ()),
    "mano": (("seat",), ()),
    "end": ((), ("pot",)),
    "note": (("note",), ()),
}
BOOKKEEPING = ("id", "agreed", "repriced", "moves")
_ON_ANY = ("event", "note", "by", "at", *BOOKKEEPING)
_HUGE = 1 << 62


def read_name(value: object, what: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", as_text(value, what, LONGEST_NAME)).split())
    if not name or any(unicodedata.category(letter) == "Cc" for letter in name):
        raise InputError(f"{shown(value)} cannot be a name: each player needs one in letters.")
    return name


def _transfers(fields: Fields, key: str) -> list[Json]:
    transfers = [Fields(item, "A transfer") for item in fields.many(key, MOST_PLAYERS)]
    return [
        {end: transfer.whole(end, POT, MOST_PLAYERS) for end in ("from", "to")}
        | {"cents": transfer.whole("cents", 1, _HUGE)}
        for transfer in transfers
    ]


def _agreed(fields: Fields, key: str) -> Json:
    agreed = Fields(fields.need(key), '"agreed"')
    gardens = (key + suffix for key in ("garden", "big_garden") for suffix in GARDEN_SUFFIXES)
    sums, terms = ("payments", "penalties", *gardens), ("ante", "shutout", "target")
    agreed.only((*sums, *terms, "wins", "given"))
    clean: Json = {name: agreed.whole(name, 0, _HUGE) for name in terms if agreed.has(name)}
    for name in filter(agreed.has, sums):
        clean[name] = [as_whole(cents, name, -_HUGE, _HUGE) for cents in agreed.many(name, 4)]
        if len(clean[name]) != 4 or sum(clean[name]):
            raise InputError(f'The agreed "{name}" must be four amounts that sum to zero.')
    if agreed.has("wins"):
        clean["wins"] = [_agreed_win(Fields(win, "A win")) for win in agreed.many("wins", 3)]
    if agreed.has("given"):
        clean["given"] = Fields(agreed.need("given"), '"given"').values
    return clean


def _repriced(fields: Fields, key: str) -> list[Json]:
    items = [Fields(item, "A repricing") for item in fields.many(key, MOST_ENTRIES)]
    return [
        {"line": item.whole("line", 1, MOST_ENTRIES), "agreed": _agreed(item, "agreed")}
        for item in items
    ]


def _agreed_win(win: Fields) -> Json:
    return {
        "seat": win.seat("seat"),
        **{
            key: win.whole(key, 0, _HUGE) for key in ("markers", "value", "flowers") if win.has(key)
        },
        **{key: win.text(key, 1000) for key in ("worth", "hand") if win.has(key)},
        "ambitions": [as_text(name, "ambitions", 100) for name in win.many("ambitions", 100)],
    }


_READERS: dict[str, Callable[[Fields, str], object]] = {
    **dict.fromkeys(("seat", "other", "winner", "discarder", "dealer", "from", "to"), Fields.seat),
    **dict.fromkeys(("tile", "joker", "round_wind", "by", "at", "id"), Fields.text),
    **dict.fromkeys(("claims", "flags", "bonuses", "ambitions"), Fields.many),
    **dict.fromkeys(("count", "flowers", "player"), lambda fields, key: fields.whole(key, 0, 36)),
    **dict.fromkeys(("transfers", "moves"), _transfers),
    "line": lambda fields, key: fields.whole(key, 1, MOST_ENTRIES),
    "cents": lambda fields, key: fields.whole(key, 1, LARGEST_AMOUNT),
    "name": lambda fields, key: read_name(fields.need(key)),
    "note": lambda fields, key: fields.text(key, LONGEST_NOTE),
    "hand": lambda fields, key: fields.text(key, 1000),
    "pot": lambda fields, key: fields.choice(key, ("return", "keep")),
    "rules": lambda fields, key: _rules(fields.need(key)),
    "agreed": _agreed,
    "repriced": _repriced,
}


def _rules(source: object) -> object:
    rules = read_rules(source)
    return rules.preset.id if isinstance(source, str) else rules.as_json()


def read_event(source: object, currency: str, inner: bool = False) -> Json:
    fields = Fields(source, "An entry")
    kind = fields.choice("event", SHAPES)
    needed, optional = SHAPES[kind]
    if kind == "pay" and fields.has("amount"):
        fields.values["cents"] = parse_amount(fields.values.pop("amount"), currency)
    fields.only((*_ON_ANY, *needed, *optional))
    if inner and kind in ("void", "correct"):
        raise InputError("A correction holds an ordinary entry, not a void or a correction.")
    if kind == "win" and "discarder" not in fields.values:
        raise InputError('A win needs "discarder": a seat, or null for bunot.')
    event: Json = {"event": kind}
    for key in dict.fromkeys((*needed, *fields.values)):
        if key == "entry":
            event[key] = read_event(fields.need(key), currency, inner=True)
        elif key != "event" and (key in needed or fields.has(key)):
            event[key] = _READERS.get(key, Fields.need)(fields, key)
    return event | ({"discarder": event.get("discarder")} if kind == "win" else {})


def read_header(source: object) -> Json:
    fields = Fields(source, "The first line")
    if not fields.has("players"):
        raise InputError('A night starts like {"format": 1, "rules": "handbook", "players": […]}.')
    if fields.whole("format", 1, 9999) > FORMAT:
        raise InputError("This night is from a newer companion. Please upgrade to open it.")
    fields.only(("format", "rules", "players", "settle", "at", "id", "agreed"))
    players = [read_name(name, "players") for name in fields.many("players", 4)]
    if len({name.casefold() for name in players}) != 4:
        raise InputError("A table needs four players with four different names.")
    header: Json = {"format": FORMAT, "rules": _rules(fields.need("rules")), "players": players}
    if fields.has("settle"):
        header["settle"] = as_choice(fields.need("settle"), "settle", ("tab", "cash"))
    return header | {k: _READERS[k](fields, k) for k in ("at", "id", "agreed") if fields.has(k)}
