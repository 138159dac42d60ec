"""Reads the `agreed` amounts of a format 1 line."""

from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from companion.errors import InputError
from companion.fields import Fields, Json, as_text, as_whole
from companion.ledger.format_1.seat_events import HUGE, INSTANT_MONEY, SeatEvent
from companion.ledger.model.events import Seating
from companion.ledger.model.records import AgreedWin, Charge, Terms
from companion.messages import say
from companion.rules.house.rules import HouseRules
from companion.rules.house.settings import named_settings
from companion.rules.money import parse_amount
from companion.rules.seats import Payments

GARDEN_SUFFIXES = ("", "_2", "_3")  # tell apart the garden money of a tie's winners
_GARDENS = tuple(key + suffix for suffix in GARDEN_SUFFIXES for key in ("garden", "big_garden"))
_SUMS = (*_GARDENS, "payments", "penalties")
_TERMS = ("ante", "shutout", "target")
_ALLOWED = dict.fromkeys((*_SUMS, *_TERMS, "wins", "given"))


@dataclass
class Amounts:
    given: Json | None = None  # what they rested on; None if a person typed them
    sums: dict[str, Payments] = field(default_factory=dict)
    terms: dict[str, int] = field(default_factory=dict)
    wins: list[Fields] | None = None


def _payments(fields: Fields, name: str) -> Payments:
    amounts = [as_whole(cents, name, -HUGE, HUGE) for cents in fields.many(name, 4)]
    if len(amounts) != 4 or sum(amounts) != 0:
        raise InputError(
            say(
                "ledger.not_zero",
                'The agreed "{name}" must be four amounts that sum to zero.',
                name=name,
            )
        )
    first, second, third, fourth = amounts
    return first, second, third, fourth


def read_amounts(holder: Fields) -> Amounts:
    amounts = Amounts()
    if not holder.has("agreed"):
        return amounts
    fields = Fields(holder.need("agreed"), say("ledger.agreed", '"agreed"'))
    fields.only(_ALLOWED)
    for name in filter(fields.has, fields.values):
        if name == "given":
            amounts.given = Fields(fields.need(name), say("ledger.given", '"given"')).values
        elif name == "wins":
            amounts.wins = [
                Fields(win, say("ledger.a_win", "A win")) for win in fields.many(name, 3)
            ]
        elif name in _TERMS:
            amounts.terms[name] = fields.whole(name, 0, HUGE)
        else:
            amounts.sums[name] = _payments(fields, name)
    return amounts


def reason_for(part: str, source: SeatEvent) -> str:
    if part in _GARDENS:
        return "big_garden" if part.startswith("big") else "garden"
    if part == "penalties" or source.kind == "false_win":
        return "false_mahjong"
    if source.kind in ("win", "tie"):
        return "mahjong"
    if source.kind == "bonus":
        return "bonus"
    if source.kind == "opening_flowers" and (count := source.fields.whole("count", 0, 36)) <= 1:
        return "one_flower" if count else "no_flowers"
    return source.kind if source.kind in INSTANT_MONEY else "agreed"


def charges_of(sums: dict[str, Payments], source: SeatEvent) -> tuple[Charge, ...]:
    parts = [part for part in _SUMS if part in sums and any(sums[part])]
    return tuple(Charge(reason_for(part, source), sums[part]) for part in parts)


def typed_override(amounts: Amounts, source: SeatEvent) -> tuple[Charge, ...] | None:
    """Returns the `payments` that a person typed, which replace all that the entry would pay."""
    if amounts.given is None and "payments" in amounts.sums:
        return charges_of(amounts.sums, source)
    return None


def terms_with(stored: dict[str, int], usual: Terms) -> Terms | None:
    """Returns stored jai alai terms. Format 1 left the antes in when money was switched off."""
    return replace(usual, ante_afresh=False, **stored) if stored else None


@cache
def _ids_by_name(game: str) -> dict[str, str]:
    """Returns ambitions' ids by their English names, which is what format 1 stored."""
    return {
        setting.label: name for name, setting in named_settings(game).items() if setting.is_ambition
    }


def _worth(win: Fields, rules: HouseRules) -> int | None:
    """Reads a win's worth from words such as "₱25.00" or "5 faan, 48 chips"."""
    words = win.text("worth", 1000) if win.has("worth") else ""
    try:
        return parse_amount(words.rpartition(", ")[2], rules.currency)
    except InputError:  # no money was named
        return None


def agreed_win(win: Fields, seats: Seating, rules: HouseRules) -> AgreedWin:
    ids = _ids_by_name(rules.game.id)
    names = [as_text(name, "ambitions", 100) for name in win.many("ambitions", 100)]
    return AgreedWin(
        seats[win.seat("seat")] or 0,
        value=win.maybe_whole("value", 0, HUGE) or 0,
        worth=_worth(win, rules),
        ambitions=tuple(ids[name] for name in names if name in ids),
        bonuses=tuple(name for name in names if name not in ids),
        markers=win.maybe_whole("markers", 0, HUGE) or 0,
        hand=win.text("hand", 1000) if win.has("hand") else "",
        flowers=win.maybe_whole("flowers", 0, HUGE),
    )
