"""The prices and checks that the ledger needs for entries other than wins and ties."""

from collections.abc import Collection

from companion.errors import IllegalError, InputError, unknown
from companion.messages import say
from companion.rules.games.game import PotTerms
from companion.rules.games.situation import MOST_DRAWS
from companion.rules.hand.hand import lay_out
from companion.rules.hand.notation import parse_hand, parse_tile
from companion.rules.house.rules import HouseRules
from companion.rules.money import Amount
from companion.rules.referee.payout import collect
from companion.rules.seats import Payments, by_seat, seats_playing
from companion.tiles import Tile

__all__ = [
    "MOST_DRAWS",
    "PotTerms",
    "declarations_in",
    "false_mahjong",
    "from_each",
    "garden_sizes",
    "instant_price",
    "pot_terms",
    "read_joker",
    "require_declarable",
    "require_doubles",
    "require_players",
    "require_present",
    "stakes_after_draws",
]


def instant_price(rules: HouseRules, key: str) -> Amount:
    """Returns what each opponent pays for a declaration, such as "kong", or for flowers."""
    return rules.game.instant_price(rules, key)


def require_declarable(rules: HouseRules, what: str) -> None:
    """Raises unless a player can declare this for instant money in the table's game."""
    declarable = rules.game.declarations
    if what not in declarable:
        raise InputError(unknown(say("input.declaration", "declaration"), what, declarable))


def declarations_in(rules: HouseRules, hand_text: str) -> list[tuple[str, ...]]:
    """Lists a hand's declared sets, each as the declarations that could have made it."""
    melds = lay_out(parse_hand(hand_text), rules.game.honours_play, rules.game.special_sets).melds
    special = {one.tiles: one.id for one in rules.game.special_sets}
    found: list[tuple[str, ...]] = []
    for meld in sorted(melds, key=lambda meld: not meld.secret):
        if meld.tiles in special:
            found.append((special[meld.tiles],))
        elif len(meld.tiles) == 4:
            found.append(("secret",) if meld.secret else ("kong", "sagasa"))
    return found


def garden_sizes(rules: HouseRules) -> dict[str, int]:
    """Returns how many flowers earn each garden payment, by its id."""
    return rules.game.garden_sizes(rules)


def from_each(rules: HouseRules, seat: int, amount: Amount, away: Collection[int] = ()) -> Payments:
    """Returns the payments when every other player pays `seat` an amount."""
    return collect(rules, seat, {payer: amount for payer in seats_playing(away) if payer != seat})


def false_mahjong(
    rules: HouseRules, seat: int, draws: int = 0, away: Collection[int] = ()
) -> Payments:
    """Returns the payments when `seat` pays the penalty for a false Mahjong."""
    penalty = rules.game.false_win_penalty(rules, draws)
    return by_seat(-cents for cents in from_each(rules, seat, penalty, away))


def stakes_after_draws(rules: HouseRules, draws: int) -> int:
    """Returns what payments are multiplied by after so many drawn hands."""
    return rules.game.stakes_after_draws(rules, draws)


def pot_terms(rules: HouseRules) -> PotTerms:
    """Returns the jai alai's ante, target and extras."""
    return rules.game.pot_terms(rules)


def read_joker(text: str, rules: HouseRules) -> Tile:
    """Reads the hand's joker. Raises unless the table plays jokers and it is a suit tile."""
    if not rules.uses_jokers:
        raise IllegalError(
            say("rules.no_jokers", 'This table plays without jokers: the "jokers" switch is off.')
        )
    joker = parse_tile(text)
    if not joker.is_suited:
        raise IllegalError(
            say(
                "rules.joker_suit",
                "The joker must be a suit tile, not {tile}.",
                tile=rules.tile_name(joker),
            )
        )
    return joker


def require_doubles(rules: HouseRules) -> None:
    """Raises IllegalError unless doubles on the dice count at this table."""
    if not rules.uses_doubles:
        raise IllegalError(
            say(
                "rules.no_doubles",
                'Doubles do not count at this table: the "doubles" switch is off.',
            )
        )


def require_players(rules: HouseRules, count: int) -> None:
    """Raises IllegalError if the game cannot be played by so few."""
    if count >= rules.game.least_players:
        return
    if rules.game.least_players == 4:
        raise IllegalError(say("rules.needs_four", "This game needs all four players."))
    raise IllegalError(say("rules.needs_two", "A game needs at least two players."))


def require_present(rules: HouseRules, away: Collection[int], *seats: int | None) -> None:
    """Raises unless enough are playing, and each of these seats is among them."""
    require_players(rules, len(seats_playing(away)))
    if any(seat in away for seat in seats):
        raise IllegalError(
            say(
                "rules.seat_is_away",
                "A player who is away cannot win, throw, call or roll in this hand.",
            )
        )
