"""What is asked of a new entry at a live table, beyond what replay demands of any night."""

from datetime import datetime, timedelta

from companion.errors import CompanionError, IllegalError
from companion.fields import Json
from companion.ledger.events import ENDS_HAND, INSTANT
from companion.ledger.night import Entry, Night
from companion.rules.hand import lay_out
from companion.rules.notation import parse_hand

A_MOMENT = timedelta(seconds=90)  # no hand is dealt and won in less
_ONCE_A_HAND = (*INSTANT, "bonus", "false_win")
_DETAILS = ("event", "seat", "name", "other", "from", "to", "cents", "transfers", "player")


class AlreadyEnteredError(CompanionError):
    """Perhaps a second phone's copy of an entry. It can be posted again with `another`."""


def _is_recent(entry: Entry, now: datetime) -> bool:
    try:
        return now - datetime.fromisoformat(entry.event["at"]) < A_MOMENT
    except (KeyError, ValueError, TypeError):
        return False


def _repeats(entry: Entry, event: Json, night: Night, just_now: bool) -> bool:
    kind, earlier = event["event"], entry.event
    if kind in ENDS_HAND:
        same = "hand" in event and all(earlier.get(k) == event[k] for k in ("winner", "hand"))
        return earlier["event"] in ENDS_HAND and (just_now or same)
    if any(earlier.get(key) != event.get(key) for key in _DETAILS):
        return False
    if kind in _ONCE_A_HAND:
        return just_now or entry.hand == night.hand_number
    return just_now and kind in ("pay", "swap", "handover")


def refuse_a_copy(night: Night, event: Json, seen: int, now: datetime) -> None:
    """`seen` is the last line that the phone knew of when its user began this entry."""
    for entry in reversed(night.entries):
        if entry.hand < night.hand_number - 1:
            return
        just_now = entry.line > seen or _is_recent(entry, now)
        if not entry.voided_by and _repeats(entry, event, night, just_now):
            by = f" by {entry.event['by']}" if entry.event.get("by") else ""
            raise AlreadyEnteredError(f"Already entered{by}: {entry.words}. Another one?")


def refuse_a_contradiction(night: Night, event: Json) -> None:
    kind, seat = event["event"], event.get("winner") or event.get("seat", 0)
    name, garden = night.seat_names[seat], night.hand.gardens.get(seat, 0)
    if kind == "void" and event["line"] <= len(night.entries):
        if night.entries[event["line"] - 1].voided_by:
            raise IllegalError("That entry is already undone.")
    elif kind == "opening_flowers" and seat in night.hand.opened:
        raise IllegalError(f"The opening flowers of {name} are already entered. See the history.")
    elif kind == "win" and event.get("flowers") == 0 and garden:
        raise IllegalError(f"{name} cannot win with no flowers: their garden has {garden}.")


def unpaid_kongs(night: Night, win: Json) -> list[Json]:
    """Kongs in a winning hand that the ledger never saw, each with the events it could be."""
    if not win.get("hand") or night.rules.hong_kong:
        return []
    melds, seat = lay_out(parse_hand(win["hand"]), honours_play=False).melds, win["seat"]
    unpaid = []
    for secret, kinds in ((True, ("secret",)), (False, ("kong", "sagasa"))):
        held = sum(len(meld.tiles) == 4 and meld.secret == secret for meld in melds)
        missing = held - sum(night.hand.declared[seat, kind] for kind in kinds)
        if any(night.rules.price(f"instant.{kind}") for kind in kinds):
            says = f"This hand has a {kinds[0]} that was never paid: add it?"
            unpaid += [{"says": says, "seat": seat, "events": kinds}] * missing
    return unpaid
