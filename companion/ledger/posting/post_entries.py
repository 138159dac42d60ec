"""Turns a phone's request into new lines, each with its hand and its amounts.

Nothing is stored here. The caller stores the new lines. After an error or a question there are none
to store.
"""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from companion.errors import IllegalError, InputError, TooLargeError
from companion.ledger.model import events
from companion.ledger.model.events import (
    MOST_ENTRIES,
    MOST_PLAYERS,
    AnyEvent,
    Correct,
    Ending,
    InHand,
    Seating,
    Void,
)
from companion.ledger.model.night import Entry, LineError, Night
from companion.ledger.model.people import joined_keys
from companion.ledger.model.records import FORMAT, Amounts, HandClosed, Line, Repriced
from companion.ledger.model.state import difference, pays_off
from companion.ledger.playback.apply_seating import read_name
from companion.ledger.playback.timeline import extended, hand_of, written_in
from companion.ledger.posting import (
    conflicts,
    kongs_with_a_win,
    payment_conflicts,
    pot_questions,
    validation,
)
from companion.ledger.posting.confirmations import Answers, DefaultAnswers
from companion.ledger.posting.conflicts import ConflictCheck
from companion.ledger.posting.drafts import Author, Draft
from companion.ledger.posting.past import Past, Present
from companion.ledger.posting.which_hand import hand_for
from companion.ledger.reports.entry_text import in_words, transfers_in_words
from companion.ledger.reports.settle_up import fewest_transfers
from companion.messages import say
from companion.rules.house.parse import read_rules


def change_in_balances(before: Night, after: Night) -> Amounts:
    return difference(after.state.balances, before.state.balances)


def quote_for(change: Amounts) -> str:
    """Encodes a change in balances as a quote: a string for comparing a preview with its post."""
    return "=" + ",".join(f"{account}:{cents}" for account, cents in change.items())


def _require_room(person: int) -> int:
    if person >= MOST_PLAYERS:
        raise TooLargeError(
            say("ledger.most_players", "A night has {most} players at most.", most=MOST_PLAYERS)
        )
    return person


def number_for(night: Night, name: str) -> int:
    """Returns the number of the person with this name, or the next free number."""
    for person, known in {**night.roster, **night.state.names}.items():
        if known.casefold() == name.casefold():
            return person
    return _require_room(len(night.roster))


def _newcomer(night: Night, event: events.Sit, in_place_of: Entry | None) -> events.Sit:
    name = read_name(event.name)
    player = number_for(night, name)
    if player not in night.roster and in_place_of and isinstance(in_place_of.event, events.Sit):
        mistyped = in_place_of.event.player
        if mistyped is not None and mistyped not in night.table_for(in_place_of).names:
            player = mistyped
    return replace(event, name=name, player=player)


def _with_players(night: Night, event: events.Brought) -> events.Brought:
    """Fills in each share's player. Somebody who is not here tonight gets a number, but no seat."""
    person_key = joined_keys(night.state.same_people)
    numbers = {person_key(night.key(person)): person for person in reversed(night.people)}
    numbers |= {person_key(night.key(person)): person for person in night.state.seated}
    numbers[""] = events.POT
    next_number = len(night.roster)
    shares = []
    for share in event.shares:
        if person_key(share.key) not in numbers:
            numbers[person_key(share.key)] = _require_room(next_number)
            next_number += 1
        name = night.state.absent.get(share.key, share.name)
        shares.append(replace(share, name=name, player=numbers[person_key(share.key)]))
    return replace(event, shares=tuple(shares))


def _completed(night: Night, event: events.Ordinary, in_place_of: Entry | None) -> events.Ordinary:
    """Returns an event as it is stored: with tidy names, players' numbers and rules in full."""
    if isinstance(event, events.Sit):
        return _newcomer(night, event, in_place_of)
    if isinstance(event, events.Brought):
        return _with_players(night, event)
    if isinstance(event, events.Rename):
        return replace(event, name=read_name(event.name))
    if isinstance(event, events.ChangeRules):
        preset = night.state.rules.preset  # as this night has it, whatever it is today
        return events.ChangeRules(read_rules(event.rules, {preset.id: preset}).in_full())
    return event


def _root(night: Night, event: Void | Correct) -> Entry | None:
    """Returns the ordinary entry that an event amends. None if it names no line of play."""
    if not 1 < event.line <= night.revision:
        return None
    return night.root_of(night.entry(event.line))


def _play_went_on_after(night: Night, hand: int) -> bool:
    open_hand = night.state.hand_number
    if hand + 1 < open_hand:
        return True
    return hand < open_hand and any(isinstance(e.event, InHand) for e in night.in_hand(open_hand))


def _with_sequel(night: Night, line: Line, about_its_ending: bool) -> Line:
    """Marks a line's hand as closed if later hands were played, so that no undo reopens it."""
    has_sequel = line.hand in night.sequels
    if _play_went_on_after(night, line.hand):
        if about_its_ending or not has_sequel:
            start = night.hands[line.hand]
            return replace(line, sequel=HandClosed(start.since, start.state.deal))
    elif has_sequel and about_its_ending:
        return replace(line, reopens=True)
    return line


def _ahead_of_unseen_changes(night: Night, line: Line) -> Line:
    """Places a delayed ending before any unseen change of seats or rules, or end of the night."""
    since, last_change = max(line.seen, night.hands[-1].since), 0
    for entry in night.entries[line.seen :]:
        if entry.counts and isinstance(entry.event, InHand) and entry.hand == line.hand:
            since = max(since, entry.line.seen)
        elif entry.counts and not isinstance(entry.event, InHand | Void | Correct):
            last_change = entry.number
    return replace(line, since=since) if last_change > since else line


def _played_afresh(before: Night, after: Night) -> Iterator[Entry]:
    for place in range(len(after.timeline) - 1, 0, -1):
        entry = after.timeline[place]
        if place < len(before.timeline) and entry is before.timeline[place]:
            return
        if entry.priced_afresh:
            yield entry


def _with_late_money_moved_on(before: Night, after: Night) -> Night:
    """Adds a `MovedOn` line if a request changed the debts of a night that was carried over.

    The line passes the change to the group's next night. None is added for paying off a debt that
    was left in this night.
    """
    old, new = before.state.owed, after.state.owed
    if not before.state.carried_over or old == new:
        return after
    added = after.entries[before.revision :]
    if pays_off(old, new) and all(isinstance(entry.event, events.HandedOver) for entry in added):
        return after
    last, state = added[-1].line, after.state
    event = events.MovedOn(fewest_transfers(difference(new, old)))
    line = Line(event, state.hand_number, after.revision, state.seats, last.id, last.at, last.by)
    return extended(after, [replace(line, format=last.format)])


class _Posting:
    def __init__(self, night: Night, author: Author, past: Past, answers: Answers) -> None:
        self._start = self._night = night
        self._author, self._answers = author, answers
        self._seen = max(min(author.seen, night.revision), 1)
        self._check = ConflictCheck(night, self._seen, author.seen_is_known, past, answers)
        self._saw = past.state_at(self._seen)
        self._hand = max(author.hand, 1)
        # What a robbed sagasa gave back. The author was asked about it after their quote was made.
        self._given_back: Amounts = {}

    def _choose_hand(self, drafts: Sequence[Draft]) -> None:
        """Picks one hand for the whole request, so that a win and its kong stay together."""
        in_hand = [draft.event for draft in drafts if isinstance(draft.event, InHand)]
        if in_hand:
            self._hand = hand_for(self._check, self._author, in_hand)

    def _correction(self, event: Correct) -> list[AnyEvent]:
        root = _root(self._night, event)
        corrected = _completed(self._night, event.event, root)
        changes = conflicts.amendment(self._check, replace(event, event=corrected))
        if changes and root and self._author.source == "page":
            return [*kongs_with_a_win.follow(self._night, root, corrected), *changes]
        return changes

    def _resolved(self, event: AnyEvent, drafts: Sequence[Draft]) -> list[AnyEvent]:
        check = self._check
        if isinstance(event, Correct):
            return self._correction(event)
        if isinstance(event, Void):
            return conflicts.amendment(check, event)
        event = _completed(self._night, event, None)
        if isinstance(event, events.HandedOver):
            return payment_conflicts.handed_over(check, event, self._night.state.owed)
        if isinstance(event, events.ChangeRules):
            return conflicts.rules(check, event)
        if isinstance(event, events.Swap | events.Sit | events.Move | events.Leave | events.Rename):
            changes = conflicts.seating(check, event)
            releases = any(isinstance(draft.event, events.ReleaseAnte) for draft in drafts)
            if changes and isinstance(event, events.Leave) and not releases:
                return [*pot_questions.ante_of_leaver(self._night, event, self._answers), event]
            return changes
        if not isinstance(event, InHand) or self._hand > self._start.state.hand_number:
            return [event]
        if isinstance(event, events.Called):
            return [*conflicts.robbed_sagasa(check, event, self._hand), event]
        if isinstance(event, events.Declared) and isinstance(drafts[-1].event, events.Called):
            return conflicts.with_a_win(check, event, self._hand, drafts[-1].event)
        return conflicts.in_a_hand(check, event, self._hand)

    def _seats_in(self, hand: int) -> Seating:
        if self._saw.hand_number == hand:
            return self._saw.seats
        ending = self._night.ending_of(hand)
        return ending.seats if ending else self._night.late_in(hand).seats

    def _line(self, event: AnyEvent, draft: Draft) -> Line:
        night, author = self._night, self._author
        hand, seats = night.state.hand_number, night.state.seats
        touched: list[AnyEvent] = []
        if isinstance(event, InHand):
            hand, seats, touched = self._hand, self._seats_in(self._hand), [event]
        elif isinstance(event, Void | Correct) and (root := _root(night, event)):
            hand, touched = hand_of(night, root), [root.event, root.line.event]
            if isinstance(event, Correct):
                touched.append(event.event)
            if isinstance(root.line.event, InHand):
                seats = root.seats  # this line may stand in for the hand's ending
        line = Line(event, hand, self._seen, seats, author.id, author.at, author.by)
        line = replace(line, phone=author.phone)
        if night is self._start:
            line = replace(line, key=author.key)
        if night.header.format < FORMAT and author.source in ("page", "ledger"):
            line = replace(line, format=FORMAT)
        if type(event) is type(draft.event):
            line = replace(line, note=draft.note, override=draft.override)
        if isinstance(event, Ending) and hand == night.state.hand_number:
            line = _ahead_of_unseen_changes(night, line)
        if any(isinstance(one, InHand) for one in touched):
            return _with_sequel(night, line, any(isinstance(one, Ending) for one in touched))
        return line

    def _add(self, line: Line) -> None:
        before = self._night
        if before.revision >= MOST_ENTRIES:
            raise TooLargeError(
                say(
                    "ledger.night_is_full",
                    "A night holds {most} entries at most. Start a new table.",
                    most=MOST_ENTRIES,
                )
            )
        number = line.event.line if isinstance(line.event, Correct) else before.revision + 1
        try:
            self._night = extended(before, [line])
        except LineError as error:
            if error.line > before.revision or error.line == number:
                raise InputError(error.cause) from None
            words = in_words(before, before.entry(error.line))
            raise IllegalError(
                say(
                    "ledger.breaks_another",
                    'That would break a later entry, "{entry}": {cause}',
                    entry=words,
                    cause=error.cause,
                )
            ) from None
        if self._night.entry(number).counts:
            validation.refuse_a_contradiction(self._night, self._night.entry(number))
        if isinstance(line.event, Ending):
            self._hand += 1
        elif isinstance(line.event, Void | Correct):
            if self._hand == before.state.hand_number:  # it may have reopened the last one
                self._hand = self._night.state.hand_number
        elif not isinstance(line.event, InHand | events.Note):
            # The rest of the request was written for the table as this leaves it.
            self._seen, self._saw = self._night.revision, self._night.state

    def _frozen_lines(self) -> list[Line]:
        """Returns the new lines for storing, with their amounts and any repricing filled in."""
        start, night = self._start, self._night
        lines = [entry.line for entry in night.entries[start.revision :]]
        repriced = []
        for entry in _played_afresh(start, night):
            number = entry.corrected_by or entry.number
            if number > start.revision:
                lines[number - start.revision - 1] = written_in(entry)
            elif entry.agreed:
                repriced.append(Repriced(number, entry.agreed))
        moves = fewest_transfers(change_in_balances(start, night))
        lines[-1] = replace(lines[-1], repriced=tuple(reversed(repriced)), moves=moves)
        return lines

    def _hold_to_the_quote(self) -> None:
        """Asks first if the amounts differ from those that the author's screen showed."""
        change = change_in_balances(self._start, self._night)
        if self._author.quote not in ("", quote_for(difference(change, self._given_back))):
            now = transfers_in_words(self._night, fewest_transfers(change))
            if not change:
                now = say("ledger.nobody_pays", "nobody pays")
            self._answers.need_yes(
                f"amounts{quote_for(change)}",
                None,
                say(
                    "ledger.new_amounts",
                    "The table has changed, so now {transfers}. Enter it?",
                    transfers=now,
                ),
                say("ledger.yes", "Yes"),
                say("ledger.no", "No"),
            )

    def _warn_about_seats(self, drafts: Sequence[Draft]) -> None:
        for draft in drafts:
            if isinstance(draft.event, Void | Correct) and (
                root := _root(self._start, draft.event)
            ):
                pot_questions.warn_before_undoing(self._start, self._night, root, self._answers)

    def post(self, drafts: Sequence[Draft]) -> Night:
        self._choose_hand(drafts)
        for draft in drafts:
            for event in self._resolved(draft.event, drafts):
                before = self._night
                self._add(self._line(event, draft))
                if isinstance(event, Void) and isinstance(draft.event, events.Called):
                    self._given_back = change_in_balances(before, self._night)
        if self._night is self._start:
            return self._start
        if self._author.source != "ledger":
            answers = self._answers if self._author.source == "page" else None
            validation.refuse_a_change_to_a_pot_that_has_gone(self._start, self._night, answers)
        if self._author.source == "page":
            self._warn_about_seats(drafts)
        self._hold_to_the_quote()
        # Played once more from the lines as they will be stored, so that a restart gives the same.
        night = extended(self._start, self._frozen_lines())
        if self._author.source == "file":  # a line more would upset the file's line numbers
            return night
        return _with_late_money_moved_on(self._start, night)


def post(
    night: Night, drafts: Sequence[Draft], author: Author, past: Past, answers: Answers
) -> Night:
    """Returns the night after all of these events, or the same night if it had them already."""
    if not drafts:
        raise InputError(say("ledger.no_events", '"events" is empty.'))
    return _Posting(night, author, past, answers).post(drafts)


def post_internal(night: Night, event: AnyEvent, at: str, key: str = "") -> Night:
    """Returns the night after an event that the ledger itself adds. Nothing is asked."""
    request_id = f"ledger:{night.revision + 1}"
    author = Author(night.revision, night.state.hand_number, request_id, at, source="ledger")
    return post(night, [Draft(event)], replace(author, key=key), Present(night), DefaultAnswers())
