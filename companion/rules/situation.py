"""Everything about a called Mahjong, read from a request and checked for contradictions."""

from dataclasses import dataclass

from companion.errors import IllegalError
from companion.fields import Fields, as_choice
from companion.rules.hand import Hand, lay_out
from companion.rules.house import Bonus, HouseRules
from companion.rules.notation import LONGEST_HAND, parse_hand, parse_tile
from companion.tiles import WINDS, Tile

FILIPINO_FLAGS = ("bisaklat", "before_the_fifth", "doubles")
HONG_KONG_FLAGS = ("robbed_kong", "last_tile", "kong_replacement", "heavenly", "earthly")
SITUATION_FIELDS = (
    *("hand", "winner", "discarder", "joker", "flowers", "flags", "bonuses"),
    *("dealer", "round_wind", "draws"),
)
MOST_DRAWS = 20


@dataclass(frozen=True)
class Situation:
    rules: HouseRules
    hand: Hand
    winner: int | None
    discarder: int | None
    self_drawn: bool  # False with no discarder means that nobody has said yet
    joker: Tile | None
    flowers: int | None  # None is an unknown garden, which is not an empty one
    flags: frozenset[str]
    bonuses: tuple[Bonus, ...]
    dealer: int
    round_wind: Tile
    draws: int  # drawn hands since the last win

    @property
    def thrown(self) -> bool:
        return self.discarder is not None

    @property
    def seats_known(self) -> bool:
        return self.winner is not None and (self.thrown or self.self_drawn)

    @property
    def seat_wind(self) -> Tile | None:
        return None if self.winner is None else WINDS[(self.winner - self.dealer) % 4]


def read_hand(fields: Fields, rules: HouseRules) -> Hand:
    return lay_out(parse_hand(fields.text("hand", LONGEST_HAND)), rules.hong_kong)


def read_joker(text: str, rules: HouseRules) -> Tile:
    if not rules.on("play.jokers"):
        raise IllegalError('This table plays without jokers: the "jokers" switch is off.')
    joker = parse_tile(text)
    if not joker.is_suited:
        raise IllegalError(f"The joker must be a suit tile, not {joker.spoken}.")
    return joker


def require_doubles(rules: HouseRules) -> None:
    if not rules.on("paying.doubles"):
        raise IllegalError('Doubles do not count at this table: the "doubles" switch is off.')


def _contradictions(it: Situation) -> list[str]:
    hand, flags, rules = it.hand, it.flags, it.rules
    copies = rules.number("play.joker_copies") if it.joker else 4
    shown = len(hand.garden)
    dealt = bool(flags & {"bisaklat", "heavenly"})
    checks = {
        "The winner cannot be the discarder.": it.thrown and it.winner == it.discarder,
        f"Only {copies} jokers are in play at this table.": hand.in_play.count(it.joker) > copies,
        f"The hand shows {shown} flowers, so the garden cannot be {it.flowers}.": (
            it.flowers is not None and it.flowers < shown
        ),
        "A dealt hand wins before any discard, so it has no discarder.": dealt and it.thrown,
        "A dealt hand has no exposed set or kong.": dealt and hand.melds,
        "Only the dealer can have a Heavenly Hand.": (
            "heavenly" in flags and it.winner not in (None, it.dealer)
        ),
        "An Earthly Hand is won on the dealer's first discard, with nothing exposed.": (
            "earthly" in flags
            and (it.self_drawn or hand.melds or it.discarder not in (None, it.dealer))
        ),
        "A kong's replacement tile is self-drawn.": "kong_replacement" in flags and it.thrown,
        "A robbed kong is not self-drawn: the discarder is the player who was robbed.": (
            "robbed_kong" in flags and it.self_drawn
        ),
        "The robbed kong holds all four copies, so the robber cannot hold another.": (
            "robbed_kong" in flags and hand.in_play.count(hand.winning) > 1
        ),
    }
    return [message for message, broken in checks.items() if broken]


def read_situation(fields: Fields, rules: HouseRules, hand: Hand) -> Situation:
    flags = frozenset(
        as_choice(flag, "flag", FILIPINO_FLAGS + HONG_KONG_FLAGS) for flag in fields.many("flags")
    )
    if "doubles" in flags:
        require_doubles(rules)
    for flag in sorted(flags - set(HONG_KONG_FLAGS if rules.hong_kong else FILIPINO_FLAGS)):
        raise IllegalError(f'"{flag}" is not played at this table.')
    round_wind = parse_tile(fields.text("round_wind")) if fields.has("round_wind") else WINDS[0]
    if round_wind not in WINDS:
        raise IllegalError(f"The round wind must be a wind, not {round_wind.spoken}.")
    flowers = fields.whole("flowers", 0, rules.most_flowers) if fields.has("flowers") else None
    situation = Situation(
        rules,
        hand,
        fields.maybe_seat("winner"),
        fields.maybe_seat("discarder"),
        "discarder" in fields.values and not fields.has("discarder"),
        read_joker(fields.text("joker"), rules) if fields.has("joker") else None,
        (len(hand.garden) or None) if flowers is None else flowers,
        flags,
        tuple(dict.fromkeys(rules.bonus(name, instant=False) for name in fields.many("bonuses"))),
        fields.maybe_seat("dealer") or 0,
        round_wind,
        fields.whole("draws", 0, MOST_DRAWS) if fields.has("draws") else 0,
    )
    if defects := _contradictions(situation):
        raise IllegalError(" ".join(defects))
    return situation
