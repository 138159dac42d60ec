"""What the loser pays for each count of faan, given who won and how."""

from msgspec import Struct
from msgspec.structs import replace

from companion.messages import Message, say
from companion.rules.games.score import NO_WORDS
from companion.rules.house.rules import HouseRules
from companion.rules.referee.check import judge_call
from companion.rules.referee.instant_payments import require_present
from companion.rules.referee.win_request import WinRequest
from companion.rules.seats import NOTHING, seats_playing


class FaanPrice(Struct, frozen=True, kw_only=True):
    faan: int
    is_limit: bool
    pays: Message  # empty where there is no money
    pays_cents: int


class FaanPrices(Struct, frozen=True):
    rows: list[FaanPrice]
    who_pays: Message


def _with_every_seat_known(call: WinRequest) -> WinRequest:
    """Fills in a winner and a discarder that are not known yet, with players who do not deal."""
    taken = (call.winner, call.discarder, call.liable)
    free = [seat for seat in seats_playing(call.away) if seat not in taken]
    free.sort(key=lambda seat: seat == call.dealer)
    if call.winner is None:
        call = replace(call, winner=free.pop(0))
    if call.discarder is None and not call.self_drawn:
        call = replace(call, discarder=free.pop(0))
    return call


def _loser(call: WinRequest) -> tuple[int, Message]:
    """The seat whose payment is shown, and the words for it."""
    if call.liable is not None:
        return call.liable, say("rules.liable_pays", "The liable player pays")
    if call.discarder is not None:
        return call.discarder, say("rules.thrower_pays", "The thrower pays")
    payers = [seat for seat in seats_playing(call.away) if seat not in (call.winner, call.dealer)]
    return payers[0], say("rules.each_pays", "Each pays")


def faan_prices(rules: HouseRules, call: WinRequest) -> FaanPrices:
    """Prices each winning count of faan, with the win's house bonuses and doublings."""
    counts = rules.game.winning_faan(rules)
    if not counts:
        return FaanPrices([], NO_WORDS)
    require_present(rules, call.away)
    call = _with_every_seat_known(replace(call, hand=None, ambitions=None))
    loser, who_pays = _loser(call)
    rows = []
    for faan in counts:
        payments = judge_call(rules, replace(call, faan=faan)).payments or NOTHING
        cents = -payments[loser]
        pays = rules.show(cents) if rules.for_money else NO_WORDS
        rows.append(FaanPrice(faan=faan, is_limit=faan == counts[-1], pays=pays, pays_cents=cents))
        if call.self_drawn and call.liable is None and payments[call.dealer] < payments[loser]:
            who_pays = say("rules.each_pays_dealer_double", "Each pays, the dealer double")
    return FaanPrices(rows, who_pays if rules.for_money else NO_WORDS)
