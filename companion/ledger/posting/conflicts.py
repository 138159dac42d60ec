"""Checks an entry against those that its author had not seen, and for duplicates.

Each check returns the events to post in its place: itself, a merged one, or none if the table has
it already. Where only a person can tell, it raises a question. Timestamps may prompt a question,
but never answer one.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.events import AnyEvent, Correct, Ending, Void
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.stored_rules import stored_rules
from companion.ledger.posting.confirmations import Answers, Choice, Question, QuestionError
from companion.ledger.posting.merge_rules import merge_rules
from companion.ledger.posting.past import Past
from companion.ledger.reports.entry_text import in_words, in_words_after_a_name, signed
from companion.messages import Message, joined, say
from companion.rules.referee.instant_payments import declarations_in

# Two identical events of these kinds in one hand are usually a duplicate from another phone.
_SELDOM_TWICE = (events.Declared, events.Bonus, events.FalseWin, events.Pay, events.Marker)
_ONE_A_HAND = (events.Doubles, events.Joker, events.Mano, events.RoundWind)


@dataclass(frozen=True)
class ConflictCheck:
    night: Night  # as it is now, without this request
    seen: int
    seen_is_known: bool  # the first release's requests may leave `seen` out
    past: Past
    answers: Answers

    def unseen(self) -> Iterator[Entry]:
        """Yields the entries that the author had not seen, the latest first."""
        return reversed(self.night.entries[self.seen :])

    def told(self, entry: Entry) -> Message:
        return signed(self.night, entry)

    def ask_if_another(self, entry: Entry) -> None:
        self.answers.need_yes(
            f"another:{entry.number}",
            entry.number,
            joined([already_entered(self.night, entry), say("ledger.another", "Another one?")]),
            say("ledger.yes_another", "Yes, another"),
            say("ledger.no_same", "No, it is the same"),
        )

    def ask_to_go_ahead(self, entry: Entry, text: Message) -> None:
        yes, no = say("ledger.yes", "Yes"), say("ledger.no", "No")
        self.answers.need_yes(f"despite:{entry.number}", entry.number, text, yes, no)

    def ask_to_overrule(self, entry: Entry, what: Message) -> None:
        self.ask_to_go_ahead(
            entry, say("ledger.overrule", "Meanwhile: {entry}. Go ahead with yours?", entry=what)
        )


def already_entered(night: Night, entry: Entry) -> Message:
    """Says that an entry is there already, and who entered it."""
    if not entry.line.by:
        return say("ledger.entered", "Already entered: {entry}.", entry=in_words(night, entry))
    words = in_words_after_a_name(night, entry)
    return say(
        "ledger.entered_by", "Already entered by {name}: {entry}.", name=entry.line.by, entry=words
    )


def unpaid_kongs(night: Night, hand: int, player: int, tiles: str) -> list[tuple[str, ...]]:
    """Returns the declared sets in a winning hand that were never entered.

    Each is given as the declarations that could have made it, such as a kong or a sagasa.
    """
    if not tiles:
        return []
    unpaid = declarations_in(night.late_in(hand).rules, tiles)
    for entry in night.in_hand(hand):
        if isinstance(entry.event, events.Declared) and entry.event.player == player:
            paid_for = [kinds for kinds in unpaid if entry.event.what in kinds]
            if paid_for:
                unpaid.remove(paid_for[0])
    return unpaid


def _same_declaration(first: AnyEvent, second: events.Declared) -> bool:
    """Whether two declarations may be one. From the tiles alone a kong and a sagasa look alike."""
    if not isinstance(first, events.Declared) or first.player != second.player:
        return False
    return first.what == second.what or {first.what, second.what} == {"kong", "sagasa"}


def with_a_win(
    check: ConflictCheck, event: events.Declared, hand: int, ending: events.Called
) -> list[AnyEvent]:
    """Checks a kong that is sent with a win, because its author found it in the winning tiles."""
    night, tiles = check.night, ""
    if isinstance(ending, events.Win) and ending.winner == event.player:
        tiles = ending.hand or ""
    if isinstance(ending, events.Tie):
        shown = (claim.hand for claim in ending.claims if claim.player == event.player)
        tiles = next(shown, None) or ""
    if any(event.what in kinds for kinds in unpaid_kongs(night, hand, event.player, tiles)):
        return [event]
    for entry in check.unseen():
        if entry.counts and entry.hand == hand and _same_declaration(entry.event, event):
            if tiles:  # every such kong in the winning tiles is already entered
                return []
            check.ask_if_another(entry)
            break
    return in_a_hand(check, event, hand)


def _ask_if_it_was_taken_back(
    check: ConflictCheck, hand: int, is_a_copy: Callable[[AnyEvent], bool]
) -> None:
    """Asks before a delayed duplicate restores an entry that was since undone or corrected."""
    for entry in check.unseen():
        change = entry.voided_by or entry.corrected_by
        if change and entry.line.hand == hand and is_a_copy(entry.line.event):
            changed_by = check.night.entry(change)
            check.ask_to_overrule(changed_by, check.told(changed_by))
            return


def in_a_hand(check: ConflictCheck, event: AnyEvent, hand: int) -> list[AnyEvent]:
    """Checks an event against the others of its hand."""
    if isinstance(event, Ending):
        return [event]  # hand_to_end has checked it
    if isinstance(event, _SELDOM_TWICE):
        for entry in check.night.in_hand(hand):
            if entry.event == event:
                check.ask_if_another(entry)
                return [event]
    for entry in check.unseen():
        if not entry.counts or entry.hand != hand:
            continue
        if entry.event == event:  # a fact, such as the joker, that another phone entered too
            return []
        if isinstance(event, _ONE_A_HAND) and type(entry.event) is type(event):
            check.ask_to_overrule(entry, check.told(entry))
            return [event]
    _ask_if_it_was_taken_back(check, hand, lambda other: other == event)
    return [event]


def _same_winner(first: AnyEvent, second: Ending) -> bool:
    if isinstance(first, events.Win) and isinstance(second, events.Win):
        return first.winner == second.winner
    return type(first) is type(second)


def _same_call(first: AnyEvent, second: Ending) -> bool:
    """Whether two endings show the very same tiles, which two hands never do."""
    if isinstance(first, events.Win) and isinstance(second, events.Win):
        return bool(first.hand) and (first.winner, first.hand) == (second.winner, second.hand)
    if isinstance(first, events.Tie) and isinstance(second, events.Tie):
        shows_tiles = any(claim.hand for claim in first.claims)
        return shows_tiles and set(first.claims) == set(second.claims)
    return False


def hand_to_end(check: ConflictCheck, event: Ending, hand: int) -> int:
    """Returns the number of the hand that a win, tie or draw ends.

    If the hand that its author named has already ended, asks whether this is a later hand.
    """
    night, open_hand = check.night, check.night.state.hand_number
    if hand == open_hand:
        last = night.ending_of(hand - 1)
        if last and _same_call(last.event, event):
            check.ask_if_another(last)
    ending = night.ending_of(hand)
    if ending is None:  # it is still open, or its win was undone and this one takes its place
        _ask_if_it_was_taken_back(check, hand, lambda other: _same_winner(other, event))
        return hand
    for entry in check.unseen():
        if entry.counts and (entry.event == event or _same_call(entry.event, event)):
            ending = entry
    answer = f"later_hand:{open_hand}"
    if _same_call(ending.event, event) and answer in check.answers:
        raise IllegalError(
            say(
                "ledger.same_tiles",
                "These very tiles ended hand {hand}, and a hand ends once. "
                "If they have won again, enter them afresh.",
                hand=ending.hand,
            )
        )
    text = joined([already_entered(night, ending), say("ledger.later", "Is yours a later hand?")])
    yes = say("ledger.yes_later", "Yes, a later hand")
    check.answers.need_yes(
        answer, ending.number, text, yes, say("ledger.no_same", "No, it is the same")
    )
    return open_hand


def robbed_sagasa(check: ConflictCheck, event: events.Called, hand: int) -> list[AnyEvent]:
    """Returns a void for the sagasa that a win robbed, after asking if that is the one entered."""
    if not isinstance(event, events.Win | events.Tie) or event.discarder is None:
        return []
    flags = [*event.flags]
    if isinstance(event, events.Tie):
        flags += [flag for claim in event.claims for flag in claim.flags]
    if "robbed_kong" not in flags:
        return []
    for entry in check.night.in_hand(hand):
        if entry.event == events.Declared(event.discarder, "sagasa"):
            robbed, earlier = f"robbed:{entry.number}", f"not_robbed:{entry.number}"
            if robbed in check.answers:
                return [Void(entry.number)]
            if earlier in check.answers:
                return []
            text = say(
                "ledger.robbed",
                "{entry}. Is that the one that was robbed?",
                entry=in_words(check.night, entry),
            )
            choices = (
                Choice(say("ledger.yes_robbed", "Yes, take it back"), robbed),
                Choice(say("ledger.no_earlier", "No, an earlier one"), earlier),
            )
            raise QuestionError(Question(text, entry.number, choices))
    return []


def seating(check: ConflictCheck, event: AnyEvent) -> list[AnyEvent]:
    """Drops a change of seats that another phone has just made."""

    def is_the_same(other: AnyEvent) -> bool:
        if isinstance(event, events.Swap) and isinstance(other, events.Swap):
            return {event.player, event.other} == {other.player, other.other}
        if isinstance(event, events.Sit) and isinstance(other, events.Sit):
            return (event.name.casefold(), event.replaces) == (
                other.name.casefold(),
                other.replaces,
            )
        return event == other

    same = [entry for entry in check.unseen() if entry.counts and is_the_same(entry.event)]
    if len(same) == 1:
        return []
    last = check.night.entries[-1]
    if same:  # swapped, and swapped back
        check.ask_if_another(same[0])
    elif not check.seen_is_known and isinstance(event, events.Swap) and is_the_same(last.event):
        check.ask_if_another(last)
    return [event]


def rules(check: ConflictCheck, event: events.ChangeRules) -> list[AnyEvent]:
    """Merges a change of rules with one that its author had not seen. Asks if they clash."""
    if any(entry.line.event == event for entry in check.unseen()):
        return []
    now, then = check.night.state.rule_book, check.past.state_at(check.seen).rule_book
    if now.version == then.version:
        return [event]
    merged, clash = merge_rules(then.rules, stored_rules(event.rules), now.rules)
    if clash:
        entry = check.night.entry(max(now.version, now.line))
        if now.version < then.version:
            entry = check.night.entries[-1]
        check.ask_to_overrule(entry, check.told(entry))
    if merged.in_full() == now.rules.in_full():
        return []
    return [events.ChangeRules(merged.in_full())]


def amendment(check: ConflictCheck, event: Void | Correct) -> list[AnyEvent]:
    """Checks an undo or a correction against what has since been done to its entry."""
    night = check.night
    if not 1 < event.line <= night.revision:
        return [event]  # playback says why not
    target = night.entry(event.line)
    if isinstance(target.event, events.CarryOver):
        raise IllegalError(
            say("ledger.next_has_begun", "The group's next night has begun. Play on there.")
        )
    if isinstance(target.event, events.Linking):
        raise IllegalError(
            say(
                "ledger.follows_another",
                "That line follows from another entry or night. Change that one instead.",
            )
        )
    if target.voided_by:
        undo = night.entry(target.voided_by)
        if isinstance(event, Void):
            raise IllegalError(say("ledger.undone_twice", "That entry is already undone."))
        if undo.number <= check.seen and check.seen_is_known:
            raise IllegalError(
                say(
                    "ledger.restore_first", "That entry is undone. Restore it before you change it."
                )
            )
        check.ask_to_overrule(undo, check.told(undo))
        return [Void(undo.number), event]
    if target.corrected_by and target.corrected_by > check.seen:
        if isinstance(event, Correct) and event.event == target.event:
            return []
        correction = night.entry(target.corrected_by)
        check.ask_to_overrule(correction, check.told(correction))
    return [event]
