"""Markers, antes and the pot."""

from companion.fields import SEATS, Json
from companion.ledger.night import Entry, Night


def ante(night: Night, entry: Entry) -> None:
    if night.terms["target"]:
        night.antes = [night.terms["ante"]] * 4
        night.book(entry, "Antes", tuple(-cents for cents in night.antes))


def call_off_round(night: Night, entry: Entry) -> None:
    """An ante belongs to the seat, so it goes back to whoever sits there now."""
    night.book(entry, "Antes back", tuple(night.antes))
    night.antes, night.markers = [0] * 4, [0] * 4


def agree_terms(night: Night, entry: Entry) -> None:
    """Takes the terms of the rules now in force. A target of 0 means no jai alai."""
    rules, was_on = night.rules, bool(night.terms.get("target"))
    pot = rules.game.pot_terms(rules)
    terms = {"ante": pot.ante, "shutout": pot.shutout, "target": pot.target}
    agreed = entry.event.get("agreed", {})
    night.terms = {key: agreed.get(key, value) for key, value in terms.items()}
    entry.frozen["agreed"] = night.terms
    if was_on and not night.terms["target"]:
        call_off_round(night, entry)
    elif not was_on and not night.ended:
        ante(night, entry)


def award(night: Night, entry: Entry, wins: list[Json]) -> None:
    target = night.terms["target"]
    if not target:
        return
    for win in wins:
        night.markers[win["seat"]] += win.get("markers", 0)
    taker = next((win["seat"] for win in wins if night.markers[win["seat"]] >= target), None)
    if taker is None:
        return
    name, pot = night.seat_names[taker], sum(night.antes)
    night.book(entry, f"{name} takes the jai alai", tuple(pot * (s == taker) for s in SEATS))
    if sum(night.markers) == night.markers[taker]:
        each = night.terms["shutout"]
        night.book(entry, "Shutout", tuple(3 * each if s == taker else -each for s in SEATS))
    night.markers = [(night.markers[taker] - target) * (seat == taker) for seat in SEATS]
    ante(night, entry)
