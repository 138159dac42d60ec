"""Who deals next."""

from companion.fields import Json
from companion.ledger.night import Night
from companion.rules.hand.notation import parse_tile


def pass_the_deal(night: Night, event: Json, winners: list[int]) -> None:
    if not night.rules.game.has_rounds:
        night.mano = None  # the dice or the table will say
        return
    night.mano = dealer = event.get("dealer", night.mano or 0)
    if night.hand_number == 1:
        night.first_dealer = dealer
    if "round_wind" in event:
        night.rounds += (parse_tile(event["round_wind"]).number - 1 - night.rounds) % 4
    if dealer not in winners:
        night.mano = (dealer + 1) % 4
        night.rounds += night.mano == night.first_dealer
