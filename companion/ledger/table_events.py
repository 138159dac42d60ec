"""The events between hands: seats, rules, money handed over, and the night's end."""

from collections.abc import Callable

from companion.errors import IllegalError, TooLargeError
from companion.fields import Json
from companion.ledger import jai_alai
from companion.ledger.events import HANDOVERS, MOST_PLAYERS
from companion.ledger.night import Entry, Night
from companion.ledger.settle import cash_out, fewest_transfers
from companion.rules.house.reading import read_rules


def _rules(night: Night, entry: Entry) -> None:
    rules = read_rules(entry.event["rules"])
    if rules.currency != night.rules.currency:
        raise IllegalError(
            f"This night is kept in {night.rules.currency}. Start a new table for another currency."
        )
    if not rules.for_money and any(earlier.parts for earlier in night.entries[1:]):
        entry.contradiction = "Money has moved tonight. Start a new table to play without it."
    changes = [
        setting.label.partition(":")[0]
        for key, setting in rules.settings.items()
        if rules.changes.get(key) != night.rules.changes.get(key)
    ]
    what = (
        changes[:4] + ["…"] * (len(changes) > 4)
        if rules.preset == night.rules.preset
        else [rules.name]
    )
    entry.words += f": {', '.join(what)}" * bool(what)
    night.rules, night.rules_line = rules, entry.corrected_by or entry.line
    if rules.game.has_rounds and night.mano is None:
        night.mano = 0
    jai_alai.agree_terms(night, entry)


def _swap(night: Night, entry: Entry) -> None:
    seats, first, second = list(night.seats), entry.event["seat"], entry.event["other"]
    if first == second:
        raise IllegalError("Pick two different seats to swap.")
    seats[first], seats[second] = seats[second], seats[first]
    night.seats = tuple(seats)


def _sit(night: Night, entry: Entry) -> None:
    name, known = entry.event["name"], [player.casefold() for player in night.players]
    person = known.index(name.casefold()) if name.casefold() in known else len(known)
    if person in night.seats:
        raise IllegalError(f"{name} is already at the table. Swap seats instead.")
    if person >= MOST_PLAYERS:
        raise TooLargeError(f"A night has {MOST_PLAYERS} players at most.")
    night.players += [name] * (person == len(known))
    seat = entry.event["seat"]
    night.seats = (*night.seats[:seat], person, *night.seats[seat + 1 :])


def _mano(night: Night, entry: Entry) -> None:
    night.mano = entry.event["seat"]
    if night.hand_number == 1:
        night.first_dealer = entry.event["seat"]


def _transfers_due(night: Night, entry: Entry) -> list[Json]:
    event = entry.event
    if "player" in event and event["player"] >= len(night.players):
        raise IllegalError(f"There is no player number {event['player']}.")
    if event["event"] == "paid":
        if event["line"] >= entry.line:
            raise IllegalError("Only an earlier entry can be marked paid.")
        target = night.entries[event["line"] - 1]
        if target.paid:
            raise IllegalError("That entry is already marked paid.")
        target.paid = True
        return fewest_transfers(target.amounts)
    return cash_out(night.owed, event["player"]) if "player" in event else []


def _handover(night: Night, entry: Entry) -> None:
    """Coins that moved stay moved, even if the entry that they paid for is voided later."""
    if night.cash:
        raise IllegalError("At a cash table everything is paid at once.")
    transfers = entry.event.get("transfers", _transfers_due(night, entry))
    for transfer in transfers:
        if max(transfer["from"], transfer["to"]) >= len(night.players):
            raise IllegalError("A transfer names a player who is not in this night.")
        night.handed_over[transfer["to"]] += transfer["cents"]
        night.handed_over[transfer["from"]] -= transfer["cents"]
    entry.frozen["transfers"] = transfers


def _end(night: Night, entry: Entry) -> None:
    if night.ended:
        raise IllegalError("The night has already ended.")
    night.ended = entry.event.get("pot", "return")
    if night.ended == "return":
        jai_alai.call_off_round(night, entry)


def _resume(night: Night, entry: Entry) -> None:
    if night.ended and not any(night.antes):
        jai_alai.ante(night, entry)
    night.ended = None


AROUND_HANDS: dict[str, Callable[[Night, Entry], None]] = {
    **dict.fromkeys(HANDOVERS, _handover),
    **dict.fromkeys(("void", "correct", "note"), lambda night, entry: None),
    "rules": _rules,
    "swap": _swap,
    "sit": _sit,
    "mano": _mano,
    "end": _end,
    "resume": _resume,
}
