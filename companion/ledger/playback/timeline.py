"""Puts a night's lines in the order in which they happened, and replays them.

Lines are stored in order of arrival. An `InHand` event is played in the hand that it names, before
that hand's ending. Any other event is played where it arrived. Adding lines replays the night only
from the first hand that they affect, and most lines need no replay at all.
"""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import copy

from msgspec.structs import replace

from companion.errors import InputError
from companion.ledger.model import events
from companion.ledger.model.events import Correct, Ending, InHand, Transfer, Void
from companion.ledger.model.night import Entry, HandStart, LineError, Night
from companion.ledger.model.people import usual_key
from companion.ledger.model.records import Deal, Header, Line
from companion.ledger.model.state import RulesFrom, State, ThisHand, difference
from companion.ledger.model.stored_rules import stored_rules
from companion.ledger.playback import apply_between_nights, apply_entry
from companion.ledger.playback import pot as jai_alai
from companion.ledger.reports.settle_up import cash_out, coins_for
from companion.messages import say
from companion.rules.referee.instant_payments import require_players


def begin(header: Header) -> Night:
    """Returns the night as its first line leaves it: seated, with the first antes paid."""
    usual_keys = {person: usual_key(name, person) for person, name in enumerate(header.players)}
    line = Line(events.Note(""), 1, 1, header.seats, header.id, header.at)
    line = replace(line, terms=header.terms, moves=header.moves)
    try:
        rules = stored_rules(header.rules)
        state = State(
            RulesFrom(1, 1, rules),
            header.seats,
            dict(enumerate(header.players)),
            header.settle == "cash",
            deal=Deal(0 if rules.game.has_rounds else None),
            keys={person: header.keys.get(person, key) for person, key in usual_keys.items()},
            absent=header.absent,
            late=header.late,
            same_people=header.same_people,
            same_groups=header.same_groups,
            format=header.format,
        )
        seated = state.seated
        if len(set(seated)) < len(seated) or not set(seated) <= set(state.names):
            raise InputError(say("ledger.bad_seats", "Each seat takes another of the players."))
        require_players(rules, len(seated))
        entry = Entry(1, line, line, line.event, 1, state, copy(state), counts=True)
        apply_between_nights.start_from(entry, header)
    except InputError as error:
        raise LineError(1, error.message) from None
    kept = entry.after.antes
    jai_alai.take_terms(entry)
    if header.follows:
        entry.after.opening_antes = difference(dict(entry.after.antes), dict(kept))
    return Night(header, [entry], [entry], [HandStart(1, entry.after, 1)], [], {}, {}, state.names)


def resolve_amendments(
    amendments: Sequence[tuple[int, int, bool]],
) -> tuple[dict[int, int], dict[int, int]]:
    """Returns the line that voids, and the line that corrects, each entry. The latest wins.

    An amendment is its line, its target, and whether it voids.
    """
    voided: dict[int, int] = {}
    corrected: dict[int, int] = {}
    for number, target, voids in reversed(amendments):
        if not 1 < target < number:
            raise LineError(
                number,
                say(
                    "ledger.not_earlier",
                    "Only an earlier entry, after line 1, can be undone or changed.",
                ),
            )
        if number not in voided:
            (voided if voids else corrected).setdefault(target, number)
    return voided, corrected


def _amend(entries: list[Entry], numbers: list[int]) -> list[int]:
    """Marks the voided and corrected entries, and returns those whose status changed."""
    amendments = []
    for number in numbers:
        event = entries[number - 1].line.event
        assert isinstance(event, Void | Correct)
        amendments.append((number, event.line, isinstance(event, Void)))
    voided, corrected = resolve_amendments(amendments)
    for number, target, voids in amendments:
        if not voids and isinstance(entries[target - 1].line.event, Void | Correct):
            raise LineError(
                number,
                say(
                    "ledger.correct_itself", "Correct the entry itself, not its void or correction."
                ),
            )
    changed = []
    for _, target, _ in amendments:
        entry, status = entries[target - 1], (voided.get(target), corrected.get(target))
        if (entry.voided_by, entry.corrected_by) != status:
            entry = entries[target - 1] = copy(entry)
            entry.voided_by, entry.corrected_by = status
            changed.append(target)
    return changed


def _unplayed(night: Night, number: int) -> Entry:
    """Replaces an entry in `night` with a fresh one that is ready to replay, and returns it."""
    old = night.entry(number)
    source = night.entry(old.corrected_by).line if old.corrected_by else old.line
    event = source.event
    if old.corrected_by and isinstance(event, Correct):
        event = event.event
    offers = night.repriced.get(old.corrected_by or number, ())
    if source.agreed is not None:
        offers = (source.agreed, *offers)
    entry = Entry(number, old.line, source, event, old.line.hand, old.before, old.before)
    entry.voided_by, entry.corrected_by, entry.offers = old.voided_by, old.corrected_by, offers
    night.entries[number - 1] = entry
    return entry


def _says_doubles(event: events.Event) -> bool:
    if isinstance(event, events.Tie) and any("doubles" in claim.flags for claim in event.claims):
        return True
    return isinstance(event, events.Called) and "doubles" in event.flags


def _known_from_the_start(entries: Iterable[Entry]) -> ThisHand:
    """Returns a hand's doubles and absences, which hold from its start whenever entered."""
    doubles, sitting_out = False, set()
    for entry in entries:
        if isinstance(entry.event, events.Doubles):
            doubles = entry.event.rolled
        elif isinstance(entry.event, events.SitOut):
            sitting_out.add(entry.event.player)
        elif _says_doubles(entry.event):
            doubles = True
    return ThisHand(doubles, frozenset(sitting_out))


def _endings(night: Night, entries: list[Entry], first_hand: int) -> list[Entry]:
    """Returns the entry that ends each hand, from `first_hand` up to the one still open."""
    by_hand: dict[int, Entry] = {}
    for entry in entries:
        if isinstance(entry.event, Ending) and by_hand.setdefault(entry.hand, entry) is not entry:
            raise LineError(
                entry.number,
                say(
                    "ledger.ends_twice",
                    "Hand {hand} has ended already, and a hand ends once.",
                    hand=entry.hand,
                ),
            )
    endings = []
    for hand in range(first_hand, events.MOST_ENTRIES):
        if hand in by_hand:
            endings.append(by_hand[hand])
        elif hand in night.sequels:
            endings.append(_unplayed(night, night.sequels[hand][0]))
            if not isinstance(endings[-1].event, Void | Correct):
                raise LineError(endings[-1].number, _not_begun(hand + 1).message)
        else:
            break
    return endings


def _not_begun(hand: int) -> InputError:
    return InputError(say("ledger.not_begun", "Hand {hand} has not begun.", hand=hand))


def _transfers_due(night: Night, event: events.HandedOver, state: State) -> tuple[Transfer, ...]:
    if isinstance(event, events.CashOut):
        return cash_out(state.owed, event.player)
    if isinstance(event, events.Paid) and event.line <= night.revision:
        return coins_for(night.entry(event.line))
    return ()


def _play_one(night: Night, entry: Entry, state: State) -> State:
    if isinstance(entry.event, events.HandedOver) and entry.event.transfers is None:
        entry.event = replace(entry.event, transfers=_transfers_due(night, entry.event, state))
        entry.priced_afresh = True
    night.timeline.append(entry)
    return apply_entry.play(entry, state)


def _end_hand(night: Night, ending: Entry, state: State) -> State:
    hand, since = state.hand_number, ending.line.since or ending.number
    state = _play_one(night, ending, state)
    if hand in night.sequels:
        sequel = night.sequels[hand][1]
        state.deal, since = sequel.deal, sequel.since
    night.hands.append(HandStart(len(night.timeline), state, max(since, night.hands[-1].since)))
    return state


def _replay(night: Night, first_hand: int, numbers: Iterable[int]) -> None:
    """Replays from the start of a hand, with these lines as well as those already there."""
    start = night.hands[first_hand - 1]
    numbers = sorted({*numbers, *(entry.number for entry in night.timeline[start.place :])})
    del night.timeline[start.place :], night.hands[first_hand:]
    entries = [_unplayed(night, number) for number in numbers]
    entries = [e for e in entries if not e.voided_by and not isinstance(e.event, Void | Correct)]
    endings = _endings(night, entries, first_hand)
    ended_at = [start.since]
    for hand, ending in enumerate(endings, first_hand):
        since = ending.line.since or ending.number
        if hand in night.sequels:
            since = night.sequels[hand][1].since
        ended_at.append(max(since, ended_at[-1]))
    open_hand = first_hand + len(endings)
    by_hand: dict[int, list[Entry]] = defaultdict(list)
    for entry in entries:
        if not isinstance(entry.event, InHand):
            by_hand[first_hand + bisect_left(ended_at, entry.number, 1) - 1].append(entry)
        elif entry.hand > open_hand:
            raise LineError(entry.number, _not_begun(entry.hand).message)
        elif not isinstance(entry.event, Ending):
            by_hand[entry.hand].append(entry)
    state = start.state
    for hand in range(first_hand, open_hand + 1):
        ending_if_any = endings[hand - first_hand : hand - first_hand + 1]
        known = _known_from_the_start(by_hand[hand] + ending_if_any)
        if known != state.hand:
            state = replace(state, hand=known)
        for entry in by_hand[hand]:
            state = _play_one(night, entry, state)
        for ending in ending_if_any:
            state = _end_hand(night, ending, state)


def _with_lines(night: Night, lines: Sequence[Line]) -> Night:
    """Returns a copy that is safe to change, with the lines added but not yet played."""
    entries, amendments, state = list(night.entries), night.amendments, night.state
    repriced, sequels, roster = night.repriced, night.sequels, night.roster
    if any(isinstance(line.event, Void | Correct) for line in lines):
        amendments = list(amendments)
    changes = defaultdict(list)
    for number, line in enumerate(lines, len(entries) + 1):
        entries.append(Entry(number, line, line, line.event, line.hand, state, state))
        event = line.event
        if isinstance(event, Void | Correct):
            amendments.append(number)
        if isinstance(event, Correct):
            event = event.event
        if isinstance(event, events.Sit) and event.player is not None:
            roster = {event.player: event.name, **roster}
        if isinstance(event, events.Brought):
            for share in event.shares:
                if share.key and share.player is not None:
                    roster = {share.player: share.name, **roster}
        for item in line.repriced:
            changes[item.line].append(item.agreed)
        if line.sequel:
            sequels = {**sequels, line.hand: (number, line.sequel)}
        elif line.reopens:
            sequels = {hand: kept for hand, kept in sequels.items() if hand != line.hand}
    if changes:
        added = {line: (*repriced.get(line, ()), *more) for line, more in changes.items()}
        repriced = {**repriced, **added}
    timeline, hands = list(night.timeline), list(night.hands)
    return Night(night.header, entries, timeline, hands, amendments, repriced, sequels, roster)


def hand_of(night: Night, entry: Entry) -> int:
    """Returns the hand in which an entry counts, or would if it were restored."""
    if isinstance(entry.line.event, InHand) or entry.counts:
        return entry.hand
    return bisect_left(night.hands, entry.number, key=lambda start: start.since) or 1


def _simply_follows(night: Night, line: Line) -> bool:
    """Whether a line can be played on the latest state, with no replay."""
    event = line.event
    if isinstance(event, Void | Correct | events.Doubles | events.SitOut) or _says_doubles(event):
        return False
    return not isinstance(event, InHand) or (line.hand == len(night.hands) and not line.since)


def extended(earlier: Night, lines: Sequence[Line]) -> Night:
    """Returns the night with these lines added. Raises LineError if one cannot be played."""
    if not lines:
        return earlier
    night = _with_lines(earlier, lines)
    new = range(earlier.revision + 1, night.revision + 1)
    if len(lines) == 1 and _simply_follows(earlier, lines[0]):
        entry = _unplayed(night, night.revision)
        if isinstance(entry.event, Ending):
            _end_hand(night, entry, earlier.state)
        else:
            _play_one(night, entry, earlier.state)
        return night
    touched = list(new)
    if night.amendments is not earlier.amendments:
        touched += _amend(night.entries, night.amendments)
    first_hand = len(earlier.hands)
    for number in touched:
        entry = night.entry(number)
        first_hand = min(first_hand, entry.line.hand, hand_of(earlier, entry))
    _replay(night, first_hand, touched)
    return night


def night_at(night: Night, revision: int) -> Night:
    """Returns the night as it was when it had this many lines."""
    if revision >= night.revision:
        return night
    return extended(begin(night.header), [entry.line for entry in night.entries[1:revision]])


def written_in(entry: Entry) -> Line:
    """Returns an entry's line for storing, with the amounts from replay filled in.

    For a corrected entry this is the correction's line, since that holds the event that counts.
    """
    event = entry.event
    if isinstance(entry.source.event, Correct) and not isinstance(event, Void | Correct):
        event = replace(entry.source.event, event=event)
    return replace(entry.source, event=event, agreed=entry.agreed, terms=entry.terms)


def frozen(night: Night) -> tuple[Header, list[Line]]:
    """Returns the night's header and lines for storing, with amounts and their facts filled in."""
    lines = [entry.line for entry in night.entries]
    for entry in night.timeline[1:]:
        agreed = entry.source.agreed
        if entry.priced_afresh or (agreed is not None and agreed.given is None):
            lines[(entry.corrected_by or entry.number) - 1] = written_in(entry)
    start = night.entry(1)
    moves = coins_for(start)
    if night.header.brought:
        moves = night.header.brought.handed_back + moves
    return replace(night.header, terms=start.terms, moves=moves), lines[1:]
