"""Who deals next, and when the round wind moves on."""

from collections.abc import Collection

from msgspec.structs import replace

from companion.ledger.model.records import Deal
from companion.tiles import Tile


def with_wind(deal: Deal, wind: Tile) -> Deal:
    """Sets the round wind. Setting it back does not count as three more rounds."""
    number = wind.number - 1
    if number == deal.rounds % 4:
        return deal
    rounds = deal.rounds - deal.rounds % 4 + number
    if rounds >= 4 and number == 3 and deal.rounds % 4 == 0:  # back from East to the last North
        rounds -= 4
    return replace(deal, rounds=rounds)


def after_a_win(deal: Deal, winners: Collection[int]) -> Deal:
    """Returns the next deal in a game with rounds. A round ends when all four seats have dealt."""
    dealer = deal.dealer or 0
    if dealer in winners:
        return replace(deal, dealer=dealer, draws=0)
    have_dealt = tuple(sorted({*deal.have_dealt, dealer}))
    if len(have_dealt) == 4:
        return Deal((dealer + 1) % 4, deal.rounds + 1)
    return Deal((dealer + 1) % 4, deal.rounds, have_dealt)
