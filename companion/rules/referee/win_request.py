"""The request about a called Mahjong, and the checks that it describes a possible win."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from companion.errors import IllegalError, InputError
from companion.fields import as_choice
from companion.messages import Message, joined, say
from companion.rules.games import GAMES
from companion.rules.games.situation import MOST_DRAWS
from companion.rules.hand.hand import Hand, lay_out
from companion.rules.hand.notation import parse_hand
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import read_joker, require_doubles, require_present
from companion.rules.referee.situation import Situation
from companion.rules.seats import Seat
from companion.tiles import WINDS, Tile

MOST_FAAN, MOST_FLOWERS = 99, 36
_TOLD = [one.id for game in GAMES.values() for one in game.ambitions if one.is_flag]
EVERY_FLAG = (*dict.fromkeys(_TOLD), "doubles")
Flowers = Annotated[int, Meta(ge=0, le=MOST_FLOWERS)]
Faan = Annotated[int, Meta(ge=0, le=MOST_FAAN)]
Draws = Annotated[int, Meta(ge=0, le=MOST_DRAWS)]
Words = Annotated[list[str], Meta(max_length=50)]


class WinRequest(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A called Mahjong. It has one of `hand`, ticked `ambitions` and counted `faan`."""

    hand: str | None = None
    ambitions: Words | None = None
    faan: Faan | None = None
    winner: Seat | None = None
    discarder: Seat | None = None
    self_drawn: bool = False  # False with no discarder means that nobody has said yet
    joker: Tile | None = None
    flowers: Flowers | None = None  # None: those in `hand`, or else unknown
    flags: Words = []
    bonuses: Words = []
    dealer: Seat = 0
    round_wind: Tile = WINDS[0]
    draws: Draws = 0
    away: list[Seat] = []
    liable: Seat | None = None


def require_one_description(call: WinRequest) -> None:
    """Raises unless the call has exactly one of tiles, ticked ambitions and faan."""
    given = [part for part in (call.hand, call.ambitions, call.faan) if part is not None]
    if len(given) != 1:
        raise InputError(
            say("input.hand_ticks_or_faan", 'Give one of "hand", ticked "ambitions" and "faan".')
        )


def as_the_smallest_win(rules: HouseRules, call: WinRequest) -> WinRequest:
    """Returns the same call for a plain hand, or for the fewest faan that win."""
    if winning := rules.game.winning_faan(rules):
        return replace(call, hand=None, ambitions=None, faan=winning[0])
    return replace(call, hand=None, ambitions=[], faan=None)


def read_hand(text: str, rules: HouseRules) -> Hand:
    """Reads a typed hand as this table's game sees it: its flowers in the garden."""
    game = rules.game
    return lay_out(parse_hand(text), game.honours_play, game.special_sets, game.tile_name)


def read_word(rules: HouseRules, typed: str, kind: Message, ids: list[str]) -> str:
    """Reads one of `ids`, typed as itself or in the family's own word for it."""
    own = {rules.own_word(word_id): word_id for word_id in ids if rules.own_word(word_id)}
    word = as_choice(typed, kind, [*ids, *own])
    return word if word in ids else own[word]


def _read_flag(typed: str, rules: HouseRules) -> str:
    flag = read_word(rules, typed, say("input.flag", "flag"), list(EVERY_FLAG))
    if flag == "doubles":
        require_doubles(rules)
    elif flag not in rules.game.flags_played(rules):
        raise IllegalError(
            say("rules.not_played", "{name} is not played at this table.", name=rules.word(flag))
        )
    return flag


def _about_the_seats(situation: Situation) -> Iterator[Message]:
    if situation.thrown and situation.winner == situation.discarder:
        yield say("rules.winner_threw", "The winner cannot be the discarder.")
    if situation.thrown and situation.self_drawn:
        yield say("rules.drawn_and_thrown", "A self-drawn tile has no discarder.")
    if situation.liable is None:
        return
    if not situation.rules.game.has_liability:
        yield say("rules.no_liability", "Nobody is liable for a whole win at this table.")
    elif situation.liable == situation.winner:
        yield say("rules.winner_liable", "The winner cannot be liable for their own win.")


def _about_the_tiles(situation: Situation) -> Iterator[Message]:
    hand, rules, flowers = situation.hand, situation.rules, situation.flowers
    if situation.joker and hand.in_play.count(situation.joker) > rules.number("play.joker_copies"):
        yield say(
            "rules.too_many_jokers",
            "Only {count} jokers are in play at this table.",
            count=rules.number("play.joker_copies"),
        )
    if flowers is not None and flowers < len(hand.garden):
        yield say(
            "rules.garden_shows_more",
            "The hand shows {shown} flowers, so the garden cannot be {count}.",
            shown=len(hand.garden),
            count=flowers,
        )
    if flowers is not None and flowers > rules.game.most_flowers:
        yield say(
            "rules.garden_too_large",
            "A garden cannot be {count}: a set has {most} flowers.",
            count=flowers,
            most=rules.game.most_flowers,
        )


def _about_the_flags(situation: Situation) -> Iterator[Message]:
    hand, flags = situation.hand, situation.flags
    kong = situation.rules.word_in_sentence("kong")
    if situation.dealt and (situation.thrown or "robbed_kong" in flags):
        yield say(
            "rules.dealt_not_thrown",
            "A dealt hand wins before any discard, so it has no discarder.",
        )
    if situation.dealt and (hand.exposed or hand.kongs):
        yield say("rules.dealt_no_sets", "A dealt hand has no exposed set or {kong}.", kong=kong)
    for ambition in situation.rules.game.ambitions:
        test = ambition.why_impossible
        if ambition.id in flags and test and (why := test(situation)):
            yield why
    if "robbed_kong" in flags and situation.self_drawn:
        yield say(
            "rules.robbed_not_drawn",
            "A robbed {kong} is not self-drawn: the discarder is the player who was robbed.",
            kong=kong,
        )
    if "robbed_kong" in flags and hand.in_play.count(hand.winning) > 1:
        yield say(
            "rules.robber_holds_one",
            "The robbed {kong} holds all four copies, so the robber cannot hold another.",
            kong=kong,
        )


def situation_of(rules: HouseRules, call: WinRequest, hand: Hand) -> Situation:
    """Checks a call and returns its `Situation`. Raises InputError for an impossible one."""
    flags = frozenset(_read_flag(flag, rules) for flag in call.flags)
    if call.round_wind not in WINDS:
        raise IllegalError(
            say(
                "rules.round_not_a_wind",
                "The round wind must be a wind, not {tile}.",
                tile=call.round_wind.spoken,
            )
        )
    require_present(rules, call.away, call.winner, call.discarder)
    flowers = call.flowers
    if flowers is None and hand.garden:
        flowers = len(hand.garden)
    situation = Situation(
        rules=rules,
        hand=hand,
        winner=call.winner,
        discarder=call.discarder,
        self_drawn=call.self_drawn,
        joker=read_joker(call.joker, rules) if call.joker else None,
        flowers=flowers,
        flags=flags,
        dealt=any(one.dealt and one.id in flags for one in rules.game.ambitions),
        bonuses=tuple(dict.fromkeys(rules.bonus(name, instant=False) for name in call.bonuses)),
        dealer=call.dealer,
        round_wind=call.round_wind,
        draws=call.draws,
        away=frozenset(call.away),
        liable=call.liable,
    )
    defects = [*_about_the_seats(situation), *_about_the_tiles(situation)]
    if flags:
        defects += _about_the_flags(situation)
    if defects:
        raise IllegalError(joined(defects))
    return situation
