"""Who gets this discard?"""

from companion.errors import IllegalError
from companion.fields import Fields, Json
from companion.rules.answers import rules_of
from companion.rules.discards import by_seating, in_turn, read_discard, read_names, with_discard
from companion.rules.hand import Hand
from companion.rules.house import HouseRules
from companion.rules.situation import read_hand, read_joker, read_situation
from companion.rules.tally import SETS_WITH
from companion.rules.verdict import NoWin, judge
from companion.tiles import Tile

STRENGTH = {"mahjong": 3, "kong": 2, "pong": 2, "chow": 1, "pair": 0}


def _lacks_tiles(call: str, hand: Hand, tile: Tile, joker: Tile | None) -> str | None:
    natural = [held for held in hand.concealed if held != joker or held == tile]
    help_ = " A joker cannot help to call a set." if joker in hand.concealed else ""
    if call == "kong" and natural.count(tile) < 3:
        return (
            "A kong on a discard needs three concealed copies. A pong grows only by a draw." + help_
        )
    if call == "pong" and natural.count(tile) < 2:
        return "A pong needs two concealed copies." + help_
    if call == "chow" and not any(set(chow) <= {*natural, tile} for chow in SETS_WITH[tile][1:]):
        return "The hand has no two tiles that make a chow with it." + help_
    return None


def _refusal(call: Fields, fields: Fields, rules: HouseRules, tile: Tile | None) -> str | None:
    kind, seat = call.choice("call", STRENGTH), call.seat("seat")
    if kind == "pair":
        return "A pair is never claimed, unless the tile wins."
    if kind == "chow" and (seat - fields.seat("discarder")) % 4 != 1:
        return "Only the next player may chow: it must be your left neighbour's discard."
    if kind == "chow" and tile and not tile.is_suited:
        return "Winds and dragons make no chows."
    if not (tile and call.has("hand")):
        return None
    hand = read_hand(call, rules)
    if kind != "mahjong":
        joker = read_joker(fields.text("joker"), rules) if fields.has("joker") else None
        return _lacks_tiles(kind, hand, tile, joker)
    request = Fields(fields.values | {"winner": seat})
    verdict = judge(read_situation(request, rules, with_discard(hand, tile, rules)))
    return verdict.reason if isinstance(verdict, NoWin) else None


def _tied(seats: list[int], rules: HouseRules) -> tuple[list[int], str]:
    rule = rules.choice("play.tie")
    if rule == "ambition":
        return [], "The hand of higher value wins. Show the hands under Tied Mahjong."
    goes_to = rules.settings["play.tie"].options[rule].lower()
    return by_seating(rule, seats), f"A tied Mahjong goes to {goes_to}."


def claim(request: object) -> Json:
    """Says who takes a discard, why, and who plays next."""
    fields = Fields(request)
    fields.only(("rules", "players", "discarder", "tile", "calls", "joker", "dealer", "round_wind"))
    rules, names, discarder = rules_of(fields), read_names(fields), fields.seat("discarder")
    tile = read_discard(fields, rules) if fields.has("tile") else None
    calls = [Fields(call, "A call") for call in fields.many("calls", 3)]
    order = in_turn(discarder, [call.seat("seat") for call in calls])
    standing, refused = {}, []
    for call in sorted(calls, key=lambda call: order.index(call.seat("seat"))):
        call.only(("seat", "call", "hand"))
        seat, kind = call.seat("seat"), call.choice("call", STRENGTH)
        if reason := _refusal(call, fields, rules, tile):
            refused.append({"seat": seat, "call": kind, "why": reason})
        else:
            standing[seat] = kind
    if sum(kind in ("pong", "kong") for kind in standing.values()) > 1:
        raise IllegalError(
            "Two players cannot both pong or kong one tile: it has only four copies."
        )
    ranked = sorted(standing.values(), key=lambda kind: -STRENGTH[kind])
    best = ranked[0] if ranked else None
    takers = [seat for seat, kind in standing.items() if kind == best]
    following: int | None = ((takers[0] if takers else discarder) + 1) % 4
    then = f"{names[(discarder + 1) % 4]} draws."
    why = "No call stands."
    if best:
        why = (
            f"{best.title()} beats {ranked[1]}."
            if ranked[1:]
            else "It is the only call that stands."
        )
        first = "draws a replacement and discards" if best == "kong" else "discards"
        then = f"{names[takers[0]]} {first}, then {names[(takers[0] + 1) % 4]} plays."
    if best == "mahjong":
        following, then = None, "The hand ends."
        if len(takers) > 1:
            takers, why = _tied(takers, rules)
    nobody = "Tied Mahjong" if best else "Nobody takes it"
    who = " and ".join(names[seat] for seat in takers)
    return {
        "headline": f"{who} {'take' if takers[1:] else 'takes'} it" if takers else nobody,
        "takers": takers,
        "call": best,
        "why": why,
        "next": following,
        "then": then,
        "refused": refused,
    }
