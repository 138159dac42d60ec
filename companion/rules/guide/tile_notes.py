"""Each tile's name, what it is at this table, and what it is mistaken for."""

from msgspec import Struct

from companion.messages import Message, joined, say
from companion.rules.house.rules import HouseRules
from companion.tiles import TILES, Tile

_LOOKS = {
    "1s": say("guide.note_bird", "The bird is the 1 of Sticks. It is not a flower."),
    "1p": say("guide.note_big_ball", "One big ball: the 1 of Balls. It is not a flower."),
    "8s": say("guide.note_eight_sticks", "Its eight sticks lean like a W over an M."),
    "5z": say("guide.note_soap", "The soap: a blank face, or an empty frame."),
}
_CHARACTERS = say("guide.note_characters", "The top sign is its number. The red one is the suit.")


class TileNote(Struct, frozen=True):
    tile: Tile
    name: Message
    note: Message | None


def _use_of(rules: HouseRules, tile: Tile) -> Message | None:
    if note := rules.game.tile_note(tile):
        return note
    if tile not in rules.game.playing:
        return say("guide.note_flower", "A flower at this table: set it aside and draw again.")
    for special in rules.game.special_sets:
        if tile in special.tiles:
            return say(
                "guide.note_special_honour",
                "It makes a pair, three alike or {name}, never a row.",
                name=rules.word(special.id),
            )
    if tile.suit == "z":
        return say("guide.note_honour", "It makes a pair or three alike, never a row.")
    return _CHARACTERS if tile.suit == "m" else None


def _other_name(rules: HouseRules, tile: Tile) -> Message | None:
    if tile not in rules.game.tile_names:
        return None
    return say("guide.note_other_name", "Other tables say {name}.", name=tile.spoken)


def tile_notes(rules: HouseRules) -> list[TileNote]:
    """Returns every tile's name and note, for this table's game."""
    notes = []
    for tile in TILES:
        said = (_other_name(rules, tile), _LOOKS.get(tile), _use_of(rules, tile))
        parts = [part for part in said if part]
        notes.append(TileNote(tile, rules.tile_name(tile), joined(parts) if parts else None))
    return notes
