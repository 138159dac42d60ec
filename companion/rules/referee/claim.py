"""Decides who gets a discard that several players call for."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

from companion.errors import IllegalError
from companion.messages import Message, joined, listed, say
from companion.rules.hand.hand import Hand
from companion.rules.hand.tile_counts import SETS_WITH, is_chow
from companion.rules.house.rules import HouseRules
from companion.rules.referee.check import answer_for
from companion.rules.referee.discard import by_seating, callers_in_turn, require_discardable
from companion.rules.referee.instant_payments import read_joker
from companion.rules.referee.verdict import judge_tiles
from companion.rules.referee.win_request import WinRequest, read_hand, situation_of
from companion.rules.seats import YOU, Name, Seat, next_seat, seat_names
from companion.tiles import WINDS, Tile

CallKind = Literal["mahjong", "kong", "pong", "chow", "pair"]
STRENGTH: dict[CallKind, int] = {"mahjong": 3, "kong": 2, "pong": 2, "chow": 1, "pair": 0}
_TIE_GOES_TO = {
    "ambition": say(
        "rules.tied_by_value", "The hand of higher value wins. Show the hands under Tied Mahjong."
    ),
    "turn_order": say(
        "rules.tied_after", "A tied Mahjong goes to the nearest after the discarder."
    ),
    "discarders_left": say(
        "rules.tied_before", "A tied Mahjong goes to the nearest before the discarder."
    ),
    "all_win": say("rules.tied_all_win", "A tied Mahjong goes to every true claim."),
}


class Caller(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    seat: Seat
    call: CallKind
    hand: str | None = None  # checked, if the tile is known too


class ClaimedDiscard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    discarder: Seat
    calls: Annotated[list[Caller], Meta(max_length=3)] = []
    tile: Tile | None = None
    joker: Tile | None = None
    dealer: Seat = 0
    round_wind: Tile = WINDS[0]
    away: list[Seat] = []


class RefusedCall(Struct, frozen=True):
    seat: int
    call: CallKind
    why: Message


class ClaimAnswer(Struct, frozen=True, kw_only=True):
    headline: Message
    takers: list[int]  # empty when a tie goes by value
    call: CallKind | None
    why: Message
    next: int | None
    then: Message
    refused: list[RefusedCall]
    tied: list[int]  # the seats, if more than one call of Mahjong stands


def _lacks_tiles(
    rules: HouseRules, call: CallKind, natural: list[Tile], tile: Tile
) -> Message | None:
    if call == "kong" and natural.count(tile) < 3:
        return say(
            "rules.kong_needs_three",
            "A {kong} on a discard needs three concealed copies. A pong grows only by a draw.",
            kong=rules.word_in_sentence("kong"),
        )
    if call == "pong" and natural.count(tile) < 2:
        return say("rules.pong_needs_two", "A pong needs two concealed copies.")
    chows = filter(is_chow, SETS_WITH[tile])
    if call == "chow" and not any(set(chow) <= {*natural, tile} for chow in chows):
        return say("rules.chow_needs_two", "The hand has no two tiles that make a chow with it.")
    return None


def _cannot_make_the_set(
    rules: HouseRules, discard: ClaimedDiscard, call: CallKind, hand: Hand, tile: Tile
) -> Message | None:
    joker = read_joker(discard.joker, rules) if discard.joker else None
    natural = [held for held in hand.concealed if held != joker or held == tile]
    reason = _lacks_tiles(rules, call, natural, tile)
    if reason and joker in hand.concealed:
        return joined([reason, say("rules.joker_no_call", "A joker cannot help to call a set.")])
    return reason


def _is_not_mahjong(
    rules: HouseRules, discard: ClaimedDiscard, seat: int, hand: Hand
) -> Message | None:
    call = WinRequest(
        winner=seat,
        discarder=discard.discarder,
        joker=discard.joker,
        dealer=discard.dealer,
        round_wind=discard.round_wind,
        away=discard.away,
    )
    reasons = answer_for(judge_tiles(situation_of(rules, call, hand))).reasons
    return reasons[0] if reasons else None


def _why_refused(rules: HouseRules, discard: ClaimedDiscard, caller: Caller) -> Message | None:
    tile = discard.tile
    if caller.call == "pair":
        return say("rules.no_pair_claim", "A pair is never claimed, unless the tile wins.")
    is_next = caller.seat == next_seat(discard.discarder, discard.away)
    if caller.call == "chow" and not (is_next or rules.game.chows_from_anyone(rules)):
        return say(
            "rules.chow_from_left",
            "Only the next player may chow: it must be your left neighbour's discard.",
        )
    if caller.call == "chow" and tile and not tile.is_suited:
        return say("rules.no_honour_chows", "Winds and dragons make no chows.")
    if tile is None or caller.hand is None:
        return None
    hand = read_hand(caller.hand, rules)
    if caller.call == "mahjong":
        return _is_not_mahjong(rules, discard, caller.seat, hand.won_by(tile, rules.game.sets))
    return _cannot_make_the_set(rules, discard, caller.call, hand, tile)


def _why_it_wins(rules: HouseRules, ranked: list[Caller]) -> Message:
    if not ranked:
        return say("rules.no_call_stands", "No call stands.")
    if len(ranked) == 1:
        return say("rules.only_call", "It is the only call that stands.")
    best, second = ranked[0].call, ranked[1].call
    if best == second == "mahjong":
        return _TIE_GOES_TO[rules.choice("play.tie")]
    if best == second:
        return say("rules.nearer_chow", "Between two chows, the nearer after the discarder wins.")
    return say(
        "rules.beats",
        "{best} beats {second}.",
        best=rules.word("kong") if best == "kong" else best.title(),
        second=rules.word_in_sentence("kong") if second == "kong" else second,
    )


def _headline(takers: list[Message], tied: bool) -> Message:
    if takers == [YOU]:
        return say("rules.you_take", "You take it")
    if len(takers) == 1:
        return say("rules.one_takes", "{name} takes it", name=takers[0])
    if takers:
        return say("rules.several_take", "{names} take it", names=listed(takers))
    if tied:
        return say("rules.tied_mahjong", "Tied Mahjong")
    return say("rules.nobody_takes", "Nobody takes it")


def _what_follows_for_you(best: Caller | None, following: int, names: list[Message]) -> Message:
    """The same as `_what_follows`, where the reader takes the tile or plays next."""
    if best is None:
        return say("rules.then_you_draw", "You draw.")
    taker, next_up = names[best.seat], names[following]
    if taker == YOU and best.call == "kong":
        return say(
            "rules.then_you_replace",
            "You draw a replacement and discard, then {next} plays.",
            next=next_up,
        )
    if taker == YOU:
        return say("rules.then_you_discard", "You discard, then {next} plays.", next=next_up)
    if best.call == "kong":
        return say(
            "rules.replaces_then_you",
            "{name} draws a replacement and discards, then you play.",
            name=taker,
        )
    return say("rules.discards_then_you", "{name} discards, then you play.", name=taker)


def _what_follows(best: Caller | None, following: int | None, names: list[Message]) -> Message:
    if following is None:
        return say("rules.hand_ends", "The hand ends.")
    if names[following] == YOU or (best and names[best.seat] == YOU):
        return _what_follows_for_you(best, following, names)
    if best is None:
        return say("rules.then_draws", "{name} draws.", name=names[following])
    who = {"name": names[best.seat], "next": names[following]}
    if best.call == "kong":
        return say(
            "rules.then_replaces",
            "{name} draws a replacement and discards, then {next} plays.",
            **who,
        )
    return say("rules.then_discards", "{name} discards, then {next} plays.", **who)


def judge_claims(
    rules: HouseRules, discard: ClaimedDiscard, names: Sequence[Name] = ()
) -> ClaimAnswer:
    """Says who takes a discard and why, which calls are refused, and who plays next."""
    if discard.tile:
        require_discardable(discard.tile, rules)
    seats = [caller.seat for caller in discard.calls]
    order = callers_in_turn(rules, discard.discarder, seats, discard.away)
    standing, refused = [], []
    for caller in sorted(discard.calls, key=lambda caller: order.index(caller.seat)):
        if reason := _why_refused(rules, discard, caller):
            refused.append(RefusedCall(caller.seat, caller.call, reason))
        else:
            standing.append(caller)
    if sum(caller.call in ("pong", "kong") for caller in standing) > 1:
        raise IllegalError(
            say(
                "rules.two_pongs",
                "Two players cannot both pong or {kong} one tile: it has only four copies.",
                kong=rules.word_in_sentence("kong"),
            )
        )
    ranked = sorted(standing, key=lambda caller: -STRENGTH[caller.call])  # equals stay in turn
    best = ranked[0] if ranked else None
    takers = [best.seat] if best else []
    winners = [caller.seat for caller in standing if caller.call == "mahjong"]
    tied, rule = len(winners) > 1, rules.choice("play.tie")
    if tied:
        takers = [] if rule == "ambition" else by_seating(rule, winners)
    last_to_play = best.seat if best else discard.discarder
    following = None if winners else next_seat(last_to_play, discard.away)
    called = seat_names(names)
    return ClaimAnswer(
        headline=_headline([called[seat] for seat in takers], tied),
        takers=takers,
        call=best.call if best else None,
        why=_why_it_wins(rules, ranked),
        next=following,
        then=_what_follows(best, following, called),
        refused=refused,
        tied=winners if tied else [],
    )
