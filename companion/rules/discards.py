"""What ties, claims and the dice share: the players' names, the discard, and turn order."""

from dataclasses import replace

from companion.errors import IllegalError
from companion.fields import SEATS, Fields, as_text
from companion.rules.hand import Hand
from companion.rules.house import HouseRules
from companion.rules.notation import parse_tile
from companion.tiles import Tile


def read_names(fields: Fields) -> list[str]:
    names = [as_text(name, "players", 100) for name in fields.many("players", 4)]
    return names if len(names) == 4 else [f"Seat {seat}" for seat in SEATS]


def read_discard(fields: Fields, rules: HouseRules) -> Tile:
    tile = parse_tile(fields.text("tile"))
    if tile.suit == "f" or not (tile.is_suited or rules.hong_kong):
        raise IllegalError(f"{tile.spoken} is a flower here, and a flower is never discarded.")
    return tile


def in_turn(discarder: int, seats: list[int]) -> list[int]:
    if discarder in seats:
        raise IllegalError("The discarder cannot claim their own discard.")
    if len(set(seats)) < len(seats):
        raise IllegalError("Each player makes one call on a discard.")
    return sorted(seats, key=lambda seat: (seat - discarder) % 4)


def with_discard(hand: Hand, tile: Tile, rules: HouseRules) -> Hand:
    """A claimant may show the hand with the contested tile in it, or without."""
    free = list(hand.free)
    full = len(hand.in_play) - hand.kongs >= 3 * rules.sets + 2
    if tile in free and (full or hand.winning == tile):
        free.remove(tile)
    return replace(hand, concealed=tuple(sorted(free)), winning=tile)


def by_seating(rule: str, seats: list[int]) -> list[int]:
    """Who of `seats`, in turn order, wins a tie under a rule that ignores value."""
    return {"turn_order": seats[:1], "discarders_left": seats[-1:], "all_win": seats}[rule]
