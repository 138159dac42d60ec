"""Applies the events that end a hand: a win, a tie or a draw.

Events name people and the referee names seats, so this converts between the two.
"""

from collections.abc import Iterable

from msgspec.structs import replace

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.night import Entry
from companion.ledger.model.records import Agreed, AgreedWin, Charge, Deal, PricingInputs
from companion.ledger.model.state import ThisHand, plus
from companion.ledger.playback import dealer_rotation, pot, pricing
from companion.messages import say
from companion.rules.referee.check import CheckAnswer, judge_call
from companion.rules.referee.tie import Claim, Tie, judge_tie
from companion.rules.referee.win_request import WinRequest
from companion.tiles import WINDS, Tile


def deal_of(entry: Entry, event: events.Called) -> Deal:
    played = entry.before.deal
    if event.dealer is not None:
        played = replace(played, dealer=entry.before.seat_of(event.dealer, entry.seats))
    if event.round_wind in WINDS and event.round_wind:
        played = dealer_rotation.with_wind(played, event.round_wind)
    return played


def joker_of(entry: Entry, event: events.Called) -> Tile | None:
    if event.joker:
        return event.joker
    return entry.before.hand.joker if entry.rules.uses_jokers else None


def _given(entry: Entry, event: events.Called, callers: list[int]) -> PricingInputs:
    given = replace(
        pricing.given_for(entry, callers),
        joker=joker_of(entry, event),
        dead=tuple(person for person in callers if person in entry.before.hand.dead),
    )
    if not entry.rules.game.has_rounds:
        return given
    played = deal_of(entry, event)
    draws = pricing.draws_that_count(entry) if event.draws is None else event.draws
    return replace(given, dealer=played.dealer or 0, round=played.rounds % 4, draws=draws)


def _seat(entry: Entry, person: int | None) -> int | None:
    return None if person is None else pricing.seat_in_play(entry, person)


def _flags(given: PricingInputs, flags: Iterable[str]) -> list[str]:
    return [*flags, "doubles"] if given.doubles else list(flags)


def _agreed_win(entry: Entry, person: int, answer: CheckAnswer) -> AgreedWin:
    return AgreedWin(
        person,
        value=answer.value,
        worth=answer.worth_cents if entry.rules.for_money else None,
        ambitions=tuple(i.id for i in answer.items if i.id not in ("base", "bonus", "faan")),
        bonuses=tuple(str(item.name) for item in answer.items if item.id == "bonus"),
        markers=answer.markers,
        hand=answer.hand,
        flowers=answer.flowers,
        how=tuple(answer.how_ids),
    )


def _gardens(entry: Entry, wins: Iterable[AgreedWin]) -> tuple[Charge, ...]:
    charges: tuple[Charge, ...] = ()
    for win in wins:
        if win.flowers is not None:
            charges += pricing.garden_money(entry, win.player, win.flowers)
    return charges


def _judge_win(entry: Entry, event: events.Win, given: PricingInputs) -> Agreed:
    if given.dead:
        name = entry.before.name(event.winner)
        raise IllegalError(
            say("ledger.dead_wins", "{name} has a dead hand, which cannot win.", name=name)
        )
    call = WinRequest(
        hand=event.hand,
        ambitions=None if event.ambitions is None else list(event.ambitions),
        faan=event.faan,
        winner=_seat(entry, event.winner),
        discarder=_seat(entry, event.discarder),
        self_drawn=event.discarder is None,
        joker=given.joker,
        flowers=event.flowers,
        flags=_flags(given, event.flags),
        bonuses=list(event.bonuses),
        dealer=given.dealer or 0,
        round_wind=event.round_wind or WINDS[given.round],
        draws=given.draws,
        away=entry.away_seats,
        liable=_seat(entry, event.liable),
    )
    answer = judge_call(entry.rules, call)
    if not answer.mahjong or answer.payments is None:
        raise IllegalError(
            say("ledger.not_mahjong", "That hand is not Mahjong. {why}", why=answer.reasons[0])
        )
    wins = (_agreed_win(entry, event.winner, answer),)
    charges = _gardens(entry, wins) + pricing.charges("mahjong", answer.payments)
    return Agreed(charges=charges, wins=wins)


def _judge_tie(entry: Entry, event: events.Tie, given: PricingInputs) -> Agreed:
    callers = {pricing.seat_in_play(entry, claim.player): claim.player for claim in event.claims}
    claims = [
        Claim(
            seat=pricing.seat_in_play(entry, claim.player),
            hand=claim.hand,
            ambitions=None if claim.ambitions is None else list(claim.ambitions),
            faan=claim.faan,
            flowers=claim.flowers,
            flags=list(claim.flags),
            bonuses=list(claim.bonuses),
        )
        for claim in event.claims
    ]
    tie = Tie(
        discarder=pricing.seat_in_play(entry, event.discarder),
        tile=event.tile,
        claims=claims,
        dead=[seat for seat, person in callers.items() if person in (*given.dead, *event.dead)],
        away=entry.away_seats,
        liable=_seat(entry, event.liable),
        flags=_flags(given, event.flags),
        joker=given.joker,
        dealer=given.dealer or 0,
        round_wind=event.round_wind or WINDS[given.round],
        draws=given.draws,
    )
    ruling = judge_tie(entry.rules, tie)
    if not ruling.winners:
        raise IllegalError(
            say("ledger.no_true_claim", "No claim is Mahjong with that tile, so the hand goes on.")
        )
    answers = {claim.seat: claim.answer for claim in ruling.claims}
    wins = tuple(_agreed_win(entry, callers[seat], answers[seat]) for seat in ruling.winners)
    charges = _gardens(entry, wins) + pricing.charges("mahjong", ruling.payments)
    charges += pricing.charges("false_mahjong", ruling.penalties)
    false = [callers[seat] for seat, answer in answers.items() if not answer.mahjong]
    return Agreed(charges=charges, wins=wins, tie_rule=ruling.rule, false_callers=tuple(false))


def _next_hand(entry: Entry, next_deal: Deal) -> None:
    state = entry.after
    state.deal, state.hand, state.hand_number = next_deal, ThisHand(), state.hand_number + 1


def _won(entry: Entry, event: events.Called, wins: tuple[AgreedWin, ...]) -> None:
    state = entry.after
    state.wins = plus(state.wins, {win.player: 1 for win in wins})
    state.last_win = entry.number
    pot.close_hand(entry, {win.player: win.markers for win in wins}, entry.playing)
    if entry.rules.game.has_rounds:
        winners = [state.seat_of(win.player, entry.seats) for win in wins]
        _next_hand(entry, dealer_rotation.after_a_win(deal_of(entry, event), winners))
    else:
        _next_hand(entry, Deal())  # the dice or the table will name the mano


def win(entry: Entry, event: events.Win) -> None:
    given = _given(entry, event, [event.winner])
    agreed = pricing.agree(entry, given, lambda: _judge_win(entry, event, given))
    _won(entry, event, agreed.wins)


def tie(entry: Entry, event: events.Tie) -> None:
    given = _given(entry, event, [claim.player for claim in event.claims])
    agreed = pricing.agree(entry, given, lambda: _judge_tie(entry, event, given))
    _won(entry, event, agreed.wins)


def nobody_won(entry: Entry, event: events.Event) -> None:
    """Ends a drawn hand, or one whose win was undone after others had been played."""
    pot.close_hand(entry, {}, entry.playing)
    _next_hand(entry, replace(entry.after.deal, draws=entry.after.deal.draws + 1))
