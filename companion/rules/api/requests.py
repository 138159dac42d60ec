"""Reads requests as people type them (keys in any case, "2" for 2) into typed records."""

from companion.errors import InputError
from companion.fields import Fields, as_choice, as_text, as_whole
from companion.messages import say
from companion.rules.games.situation import MOST_DRAWS
from companion.rules.hand.notation import LONGEST_HAND, parse_tile
from companion.rules.house.parse import read_rules
from companion.rules.house.presets import DEFAULT_PRESET
from companion.rules.house.rules import HouseRules
from companion.rules.referee.claim import STRENGTH, Caller, ClaimedDiscard
from companion.rules.referee.dice import Rolls
from companion.rules.referee.tie import Claim, Tie
from companion.rules.referee.win_request import (
    EVERY_FLAG,
    MOST_FAAN,
    MOST_FLOWERS,
    WinRequest,
    read_word,
)
from companion.tiles import WINDS, Tile

_OF_THE_HAND = ("discarder", "joker", "flags", "dealer", "round_wind", "draws", "away", "liable")
CALL_FIELDS = ("hand", "ambitions", "faan", "winner", "flowers", "bonuses", *_OF_THE_HAND)
TIE_FIELDS = ("tile", "claims", "dead", *_OF_THE_HAND)
CLAIM_FIELDS = ("discarder", "tile", "calls", "joker", "dealer", "round_wind", "away")
DICE_FIELDS = ("seat", "mano_dice", "wall_dice", "away")


def rules_of(fields: Fields) -> HouseRules:
    """Reads a request's house rules, which are the default preset if it gives none."""
    return read_rules(fields.values["rules"] if fields.has("rules") else DEFAULT_PRESET)


def read_names(fields: Fields) -> list[str]:
    """Reads the players' names, by seat. An empty seat may have none."""
    return [as_text(name or "", "players", 100) for name in fields.many("players", 4)]


def _maybe_tile(fields: Fields, name: str) -> Tile | None:
    return parse_tile(fields.text(name)) if fields.has(name) else None


def _words(fields: Fields, name: str) -> list[str]:
    return [as_text(word, name, 200) for word in fields.many(name)]


def _one_spelling(flag: str) -> str:
    try:
        return as_choice(flag, "flag", EVERY_FLAG)
    except InputError:
        return flag  # perhaps the table's own word for one; the referee will say


def _flags(fields: Fields) -> list[str]:
    return [_one_spelling(flag) for flag in _words(fields, "flags")]


def _hand_unless_valued(fields: Fields) -> str | None:
    """The hand, which may be left out only if ambitions or faan take its place."""
    if not fields.has("hand") and (fields.has("ambitions") or fields.has("faan")):
        return None
    return fields.text("hand", LONGEST_HAND)


def read_call(fields: Fields) -> WinRequest:
    """Reads a called Mahjong. It ignores any key that is not among CALL_FIELDS."""
    return WinRequest(
        hand=_hand_unless_valued(fields),
        ambitions=_words(fields, "ambitions") if fields.has("ambitions") else None,
        faan=fields.maybe_whole("faan", 0, MOST_FAAN),
        winner=fields.maybe_seat("winner"),
        discarder=fields.maybe_seat("discarder"),
        self_drawn="discarder" in fields.values and not fields.has("discarder"),
        joker=_maybe_tile(fields, "joker"),
        flowers=fields.maybe_whole("flowers", 0, MOST_FLOWERS),
        flags=_flags(fields),
        bonuses=_words(fields, "bonuses"),
        dealer=fields.maybe_seat("dealer") or 0,
        round_wind=_maybe_tile(fields, "round_wind") or WINDS[0],
        draws=fields.maybe_whole("draws", 0, MOST_DRAWS) or 0,
        away=fields.seats("away"),
        liable=fields.maybe_seat("liable"),
    )


def _read_claim(source: object) -> Claim:
    fields = Fields(source, say("input.a_claim", "A claim"))
    fields.only(("seat", "hand", "ambitions", "faan", "flowers", "flags", "bonuses"))
    return Claim(
        seat=fields.seat("seat"),
        hand=_hand_unless_valued(fields),
        ambitions=_words(fields, "ambitions") if fields.has("ambitions") else None,
        faan=fields.maybe_whole("faan", 0, MOST_FAAN),
        flowers=fields.maybe_whole("flowers", 0, MOST_FLOWERS),
        flags=_flags(fields),
        bonuses=_words(fields, "bonuses"),
    )


def read_tie(fields: Fields) -> Tie:
    """Reads a tied Mahjong. It ignores any key that is not among TIE_FIELDS."""
    discarder = fields.seat("discarder")
    claims = [_read_claim(claim) for claim in fields.many("claims", 3)]
    if any(claim.hand is not None for claim in claims):
        fields.need("tile")
    return Tie(
        discarder=discarder,
        tile=_maybe_tile(fields, "tile"),
        claims=claims,
        dead=fields.seats("dead"),
        away=fields.seats("away"),
        liable=fields.maybe_seat("liable"),
        flags=_flags(fields),
        joker=_maybe_tile(fields, "joker"),
        dealer=fields.maybe_seat("dealer") or 0,
        round_wind=_maybe_tile(fields, "round_wind") or WINDS[0],
        draws=fields.maybe_whole("draws", 0, MOST_DRAWS) or 0,
    )


def _read_caller(source: object, rules: HouseRules) -> Caller:
    fields = Fields(source, say("input.a_call", "A call"))
    fields.only(("seat", "call", "hand"))
    word = read_word(rules, fields.text("call"), say("input.call", "call"), list(STRENGTH))
    return Caller(
        seat=fields.seat("seat"),
        call=next(kind for kind in STRENGTH if kind == word),
        hand=fields.text("hand", LONGEST_HAND) if fields.has("hand") else None,
    )


def read_claimed_discard(fields: Fields, rules: HouseRules) -> ClaimedDiscard:
    """Reads a discard and the calls on it, which may use the family's own words."""
    return ClaimedDiscard(
        discarder=fields.seat("discarder"),
        calls=[_read_caller(call, rules) for call in fields.many("calls", 3)],
        tile=_maybe_tile(fields, "tile"),
        joker=_maybe_tile(fields, "joker"),
        dealer=fields.maybe_seat("dealer") or 0,
        round_wind=_maybe_tile(fields, "round_wind") or WINDS[0],
        away=fields.seats("away"),
    )


def _dice(fields: Fields, name: str) -> list[int]:
    return [as_whole(die, name, 1, 6) for die in fields.many(name, 3)]


def read_rolls(fields: Fields) -> Rolls:
    """Reads the dice for the mano and for the wall."""
    return Rolls(
        seat=fields.seat("seat"),
        mano_dice=_dice(fields, "mano_dice"),
        wall_dice=_dice(fields, "wall_dice"),
        away=fields.seats("away"),
    )
