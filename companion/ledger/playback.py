"""Plays a night's events from the first, honouring voids and corrections."""

from collections import defaultdict

from companion.errors import IllegalError, InputError
from companion.fields import Json, as_key
from companion.ledger import jai_alai
from companion.ledger.events import ENDS_HAND
from companion.ledger.night import Entry, Night
from companion.ledger.pricing import IN_A_HAND
from companion.ledger.table_events import AROUND_HANDS
from companion.ledger.wording import in_words
from companion.rules.house.reading import read_rules


class LineError(InputError):
    def __init__(self, line: int, cause: str) -> None:
        super().__init__(f"Line {line}: {cause}")
        self.line, self.cause = line, cause


def _amendments(lines: list[Json]) -> tuple[dict[int, int], dict[int, int]]:
    """Which line voids, and which corrects, each entry. Later lines have the last word."""
    voided: dict[int, int] = {}
    corrected: dict[int, int] = {}
    for number in range(len(lines), 1, -1):
        kind, target = lines[number - 1]["event"], lines[number - 1].get("line", 0)
        if kind not in ("void", "correct"):
            continue
        if not 1 < target < number:
            raise LineError(
                number, "Only an earlier entry, after line 1, can be undone or changed."
            )
        if kind == "correct" and lines[target - 1]["event"] in ("void", "correct"):
            raise LineError(number, "Correct the entry itself, not its void or correction.")
        if number not in voided:
            (voided if kind == "void" else corrected).setdefault(target, number)
    return voided, corrected


def _doubled_hands(events: list[Json]) -> set[int]:
    """Doubles count for a whole hand, however late in it they were entered."""
    doubled, hand = set(), 1
    for event in events:
        sources = (event, *(claim for claim in event.get("claims", ()) if isinstance(claim, dict)))
        flags = as_key(str([source.get("flags") for source in sources]))
        if event["event"] == "doubles" or "doubles" in flags:
            doubled.add(hand)
        hand += event["event"] in ENDS_HAND
    return doubled


def _apply(night: Night, entry: Entry, doubled: bool) -> None:
    kind = entry.event["event"]
    if kind in IN_A_HAND and night.ended:
        raise IllegalError('The night has ended. Tap "Play on" first.')
    night.hand.doubles = doubled and night.rules.uses_doubles
    if kind in ENDS_HAND:
        entry.played_with = {"rules": night.rules, "facts": night.facts}
    (IN_A_HAND.get(kind) or AROUND_HANDS[kind])(night, entry)


def play(lines: list[Json]) -> Night:
    """`lines` are the header, then the events, as `events` reads them."""
    header = lines[0]
    night = Night(
        read_rules(header["rules"]), list(header["players"]), header.get("settle") == "cash"
    )
    night.mano = 0 if night.rules.game.has_rounds else None
    night.entries.append(Entry(1, {**header, "event": "start"}, "The night began", 1, night.seats))
    jai_alai.agree_terms(night, night.entries[0])
    voided, corrected = _amendments(lines)
    events = {
        number: lines[corrected[number] - 1]["entry"] if number in corrected else event
        for number, event in enumerate(lines[1:], 2)
    }
    doubled = _doubled_hands([event for number, event in events.items() if number not in voided])
    repriced = defaultdict(list)
    for item in (item for line in lines for item in line.get("repriced", ())):
        repriced[item["line"]].append(item["agreed"])
    for number, event in events.items():
        entry = Entry(number, event, in_words(night, event), night.hand_number, night.seats)
        entry.voided_by, entry.corrected_by = voided.get(number), corrected.get(number)
        entry.later_agreed = repriced.get(entry.corrected_by or number, [])
        try:
            if not entry.voided_by:
                _apply(night, entry, night.hand_number in doubled)
        except InputError as error:
            raise LineError(number, str(error)) from None
        night.entries.append(entry)
    night.hand.doubles = night.hand_number in doubled and night.rules.uses_doubles
    return night


def frozen(lines: list[Json], night: Night, first: int) -> list[Json]:
    """The lines from number `first` on, with the amounts that they came to written in."""
    result = []
    for number, event in enumerate(lines[first - 1 :], first):
        entry = night.entries[number - 1]
        if event.get("event") == "correct":
            target = night.entries[event["line"] - 1]
            if target.corrected_by == number:
                event = event | {"entry": target.frozen | event["entry"]}
        elif not entry.corrected_by:
            event = event | {key: value for key, value in entry.frozen.items() if key not in event}
        result.append(event)
    stale = [e for e in night.entries if e.priced_afresh and (e.corrected_by or e.line) < first]
    if stale:
        changes = [{"line": e.corrected_by or e.line, "agreed": e.frozen["agreed"]} for e in stale]
        result[-1] = result[-1] | {"repriced": changes}
    return result
