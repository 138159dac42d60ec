"""What is asked of a new entry at a live table, beyond what replay demands of any night."""

from datetime import datetime, timedelta

from companion.errors import CompanionError, IllegalError
from companion.fields import Json
from companion.ledger.events import ENDS_HAND, INSTANT
from companion.ledger.night import Entry, Night
from companion.ledger.pricing import IN_A_HAND
from companion.rules.hand.hand import lay_out
from companion.rules.hand.notation import parse_hand

A_MOMENT = timedelta(seconds=90)  # no hand is dealt and won in less
_ONCE_A_HAND = (*INSTANT, "bonus", "false_win")
_DETAILS = ("event", "seat", "name", "other", "from", "to", "cents", "transfers", "player")


class AlreadyEnteredError(CompanionError):
    """Perhaps a second phone's copy of an entry. It can be posted again with `another`."""

    def __init__(self, question: str, yes: str = "Yes", no: str = "No") -> None:
        super().__init__(question)
        self.answers = yes, no


def is_recent(entry: Entry, now: datetime) -> bool:
    try:
        return now - datetime.fromisoformat(entry.event["at"]) < A_MOMENT
    except (KeyError, ValueError, TypeError):
        return False


def _repeats(entry: Entry, event: Json, night: Night, just_now: bool) -> bool:
    kind, earlier = event["event"], entry.event
    if kind in ENDS_HAND:
        same = "hand" in event and all(earlier.get(k) == event[k] for k in ("winner", "hand"))
        return earlier["event"] in ENDS_HAND and (just_now or same)
    if kind == "paid":
        return earlier["event"] in ("cash_out", "handover") and entry.line > event["line"]
    if any(earlier.get(key) != event.get(key) for key in _DETAILS):
        return False
    if kind in _ONCE_A_HAND:
        return just_now or entry.hand == night.hand_number
    if kind in ("flowers", "opening_flowers"):  # within one hand, thresholds pay once by themselves
        return just_now and entry.hand < night.hand_number
    return just_now and kind in ("pay", "swap", "handover")


def refuse_a_copy(night: Night, event: Json, seen: int, now: datetime) -> None:
    """`seen` is the last line that the phone knew of when its user began this entry."""
    for entry in reversed(night.entries):
        if entry.hand < night.hand_number - 1 and event["event"] != "paid":
            return
        just_now = entry.line > seen or is_recent(entry, now)
        if not entry.voided_by and _repeats(entry, event, night, just_now):
            if event["event"] == "paid":
                raise AlreadyEnteredError(f"{entry.words}, which may cover this. Mark it paid too?")
            by = f" by {entry.event['by']}" if entry.event.get("by") else ""
            question = f"Already entered{by}: {entry.words}. Another one?"
            raise AlreadyEnteredError(question, "Yes, another", "No, it is the same")
        ended_unseen = entry.line > seen and entry.event["event"] in ENDS_HAND
        if ended_unseen and not entry.voided_by and event["event"] in IN_A_HAND:
            raise AlreadyEnteredError(f"That hand has ended: {entry.words}. Enter it in the next?")


def refuse_a_contradiction(before: Night, after: Night) -> None:
    known = len(before.entries)
    for entry in after.entries:
        kind, new = entry.event["event"], (entry.corrected_by or entry.line) > known
        if new and entry.contradiction:
            raise IllegalError(entry.contradiction)
        if new and kind == "void" and before.entries[min(entry.event["line"], known) - 1].voided_by:
            raise IllegalError("That entry is already undone.")
        if new and kind == "cash_out" and after.owed[entry.event["player"]]:
            raise IllegalError("The amounts have changed since you looked. Tap Cash out again.")
        for transfer in () if new else entry.frozen.get("transfers", ()):
            people = [
                person
                for person in (transfer["from"], transfer["to"])
                if person < len(before.players)
            ]
            if any(before.name(person) != after.name(person) for person in people):
                raise IllegalError(
                    f'First undo "{before.entries[entry.line - 1].words}": it names a later player.'
                )


def unpaid_kongs(night: Night, win: Json) -> list[Json]:
    """Kongs in a winning hand that the ledger never saw, each with the events it could be."""
    if not win.get("hand") or night.rules.game.has_rounds:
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
