"""What to do with an entry that may be a copy, or that crossed one its author had not seen.

Each check gives the events to post in its place: itself, a merged one, or none if the table has
it already. Where only a person can tell, it raises a question. No check reads a clock.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from companion.errors import IllegalError
from companion.ledger.model import events
from companion.ledger.model.events import AnyEvent, Correct, Ending, Void
from companion.ledger.model.night import Entry, Night
from companion.ledger.model.state import State
from companion.ledger.model.stored_rules import stored_rules
from companion.ledger.posting.confirmations import Answers, Choice, Question, QuestionError
from companion.ledger.posting.merge_rules import merge_rules
from companion.ledger.reports.entry_text import in_words, signed
from companion.messages import Message, say
from companion.rules.referee.check import kongs_in

# A second of these in one hand is more often another phone's copy than a second event.
_SELDOM_TWICE = (events.Declared, events.Bonus, events.FalseWin, events.Pay, events.Marker)
_ONE_A_HAND = (events.Doubles, events.Joker, events.Mano, events.RoundWind)


class Past(Protocol):
    """The table as it stood at an earlier revision."""

    def state_at(self, revision: int) -> State: ...

    def night_at(self, revision: int) -> Night: ...


@dataclass(frozen=True)
class ConflictCheck:
    night: Night  # as it is now, without this request
    seen: int
    seen_is_known: bool  # a released request need not say
    past: Past
    answers: Answers

    def unseen(self) -> Iterator[Entry]:
        """The latest first."""
        return reversed(self.night.entries[self.seen :])

    def told(self, entry: Entry) -> Message:
        return signed(self.night, entry)

    def ask_if_another(self, entry: Entry) -> None:
        words = in_words(self.night, entry)
        if entry.line.by:
            text = say(
                "ledger.copy_by",
                "Already entered by {name}: {entry}. Another one?",
                name=entry.line.by,
                entry=words,
            )
        else:
            text = say("ledger.copy", "Already entered: {entry}. Another one?", entry=words)
        self.answers.need_yes(
            f"another:{entry.number}",
            entry.number,
            text,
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


def unpaid_kongs(
    night: Night, hand: int, player: int, tiles: str
) -> list[tuple[events.Declaration, ...]]:
    """Kongs in a winning hand that the ledger never saw, each as the events that it could be."""
    if not tiles:
        return []
    exposed, secret = kongs_in(tiles)
    for entry in night.in_hand(hand):
        if isinstance(entry.event, events.Declared) and entry.event.player == player:
            exposed -= entry.event.what in ("kong", "sagasa")
            secret -= entry.event.what == "secret"
    secrets: list[tuple[events.Declaration, ...]] = [("secret",)] * secret
    kongs: list[tuple[events.Declaration, ...]] = [("kong", "sagasa")] * exposed
    return secrets + kongs


def _same_declaration(first: AnyEvent, second: events.Declared) -> bool:
    """From the tiles alone a kong and a sagasa look alike."""
    if not isinstance(first, events.Declared) or first.player != second.player:
        return False
    return first.what == second.what or {first.what, second.what} == {"kong", "sagasa"}


def with_a_win(
    crossing: ConflictCheck, event: events.Declared, hand: int, ending: events.Called
) -> list[AnyEvent]:
    """A kong that is sent with a win is one that its author found unpaid in the winning tiles."""
    night, tiles = crossing.night, ""
    if isinstance(ending, events.Win) and ending.winner == event.player:
        tiles = ending.hand or ""
    if isinstance(ending, events.Tie):
        tiles = next((claim.hand for claim in ending.claims if claim.player == event.player), "")
    if any(event.what in kinds for kinds in unpaid_kongs(night, hand, event.player, tiles)):
        return [event]
    for entry in crossing.unseen():
        if entry.counts and entry.hand == hand and _same_declaration(entry.event, event):
            if tiles:  # they show no kong that is still unpaid
                return []
            crossing.ask_if_another(entry)
            break
    return in_a_hand(crossing, event, hand)


def _ask_if_it_was_taken_back(
    crossing: ConflictCheck, hand: int, is_a_copy: Callable[[AnyEvent], bool]
) -> None:
    """A copy that was held up must not bring back what another phone entered and then changed."""
    for entry in crossing.unseen():
        change = entry.voided_by or entry.corrected_by
        if change and entry.line.hand == hand and is_a_copy(entry.line.event):
            changed_by = crossing.night.entry(change)
            crossing.ask_to_overrule(changed_by, crossing.told(changed_by))
            return


def in_a_hand(crossing: ConflictCheck, event: AnyEvent, hand: int) -> list[AnyEvent]:
    if isinstance(event, Ending):
        return [event]  # hand_to_end has seen to it
    if isinstance(event, _SELDOM_TWICE):
        for entry in crossing.night.in_hand(hand):
            if entry.event == event:
                crossing.ask_if_another(entry)
                return [event]
    for entry in crossing.unseen():
        if not entry.counts or entry.hand != hand:
            continue
        if entry.event == event:  # a fact, which is no truer for being told twice
            return []
        if isinstance(event, _ONE_A_HAND) and type(entry.event) is type(event):
            crossing.ask_to_overrule(entry, crossing.told(entry))
            return [event]
    _ask_if_it_was_taken_back(crossing, hand, lambda other: other == event)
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
        return set(first.claims) == set(second.claims)
    return False


def hand_to_end(crossing: ConflictCheck, event: Ending, hand: int) -> int:
    """A hand ends once. If the author's has ended, theirs is a copy or else a later hand's."""
    night, open_hand = crossing.night, crossing.night.state.hand_number
    if hand == open_hand:
        last = night.ending_of(hand - 1)
        if last and _same_call(last.event, event):
            crossing.ask_if_another(last)
    ending = night.ending_of(hand)
    if ending is None:  # it is still open, or its win was undone and this one takes its place
        _ask_if_it_was_taken_back(crossing, hand, lambda other: _same_winner(other, event))
        return hand
    for entry in crossing.unseen():
        if entry.counts and (entry.event == event or _same_call(entry.event, event)):
            ending = entry
    answer = f"later_hand:{open_hand}"
    if _same_call(ending.event, event) and answer in crossing.answers:
        raise IllegalError(
            say(
                "ledger.same_tiles",
                "These very tiles ended hand {hand}, and a hand ends once. "
                "If they have won again, enter them afresh.",
                hand=ending.hand,
            )
        )
    words = in_words(night, ending)
    if ending.line.by:
        text = say(
            "ledger.ended_by",
            "Already entered by {name}: {entry}. Is yours a later hand?",
            name=ending.line.by,
            entry=words,
        )
    else:
        text = say("ledger.ended", "Already entered: {entry}. Is yours a later hand?", entry=words)
    yes = say("ledger.yes_later", "Yes, a later hand")
    crossing.answers.need_yes(
        answer, ending.number, text, yes, say("ledger.no_same", "No, it is the same")
    )
    return open_hand


def robbed_sagasa(crossing: ConflictCheck, event: events.Called, hand: int) -> list[AnyEvent]:
    """A sagasa that is robbed is not paid, but the one in the ledger may be an earlier one."""
    if not isinstance(event, events.Win | events.Tie) or event.discarder is None:
        return []
    flags = [*event.flags]
    if isinstance(event, events.Tie):
        flags += [flag for claim in event.claims for flag in claim.flags]
    if "robbed_kong" not in flags:
        return []
    for entry in crossing.night.in_hand(hand):
        if entry.event == events.Declared(event.discarder, "sagasa"):
            robbed, earlier = f"robbed:{entry.number}", f"not_robbed:{entry.number}"
            if robbed in crossing.answers:
                return [Void(entry.number)]
            if earlier in crossing.answers:
                return []
            text = say(
                "ledger.robbed",
                "{entry}. Is that the one that was robbed?",
                entry=in_words(crossing.night, entry),
            )
            choices = (
                Choice(say("ledger.yes_robbed", "Yes, take it back"), robbed),
                Choice(say("ledger.no_earlier", "No, an earlier one"), earlier),
            )
            raise QuestionError(Question(text, entry.number, choices))
    return []


def seating(crossing: ConflictCheck, event: AnyEvent) -> list[AnyEvent]:
    """Two phones that enter one change of seats make one change."""

    def is_the_same(other: AnyEvent) -> bool:
        if isinstance(event, events.Swap) and isinstance(other, events.Swap):
            return {event.player, event.other} == {other.player, other.other}
        if isinstance(event, events.Sit) and isinstance(other, events.Sit):
            return (event.name.casefold(), event.replaces) == (
                other.name.casefold(),
                other.replaces,
            )
        return event == other

    same = [entry for entry in crossing.unseen() if entry.counts and is_the_same(entry.event)]
    if len(same) == 1:
        return []
    last = crossing.night.entries[-1]
    if same:  # swapped, and swapped back
        crossing.ask_if_another(same[0])
    elif not crossing.seen_is_known and isinstance(event, events.Swap) and is_the_same(last.event):
        crossing.ask_if_another(last)
    return [event]


def rules(crossing: ConflictCheck, event: events.ChangeRules) -> list[AnyEvent]:
    """Changes to different settings both hold."""
    if any(entry.line.event == event for entry in crossing.unseen()):
        return []
    now, then = crossing.night.state.rule_book, crossing.past.state_at(crossing.seen).rule_book
    if now.version == then.version:
        return [event]
    merged, clash = merge_rules(then.rules, stored_rules(event.rules), now.rules)
    if clash:
        entry = crossing.night.entry(max(now.version, now.line))
        if now.version < then.version:
            entry = crossing.night.entries[-1]
        crossing.ask_to_overrule(entry, crossing.told(entry))
    if merged.in_full() == now.rules.in_full():
        return []
    return [events.ChangeRules(merged.in_full())]


def amendment(crossing: ConflictCheck, event: Void | Correct) -> list[AnyEvent]:
    night = crossing.night
    if not 1 < event.line <= night.revision:
        return [event]  # playback says why not
    target = night.entry(event.line)
    if isinstance(target.event, events.CarryOver):
        raise IllegalError(
            say("ledger.next_has_begun", "The group's next night has begun. Play on there.")
        )
    if target.voided_by:
        undo = night.entry(target.voided_by)
        if isinstance(event, Void):
            raise IllegalError(say("ledger.undone_twice", "That entry is already undone."))
        if undo.number <= crossing.seen and crossing.seen_is_known:
            raise IllegalError(
                say(
                    "ledger.restore_first", "That entry is undone. Restore it before you change it."
                )
            )
        crossing.ask_to_overrule(undo, crossing.told(undo))
        return [Void(undo.number), event]
    if target.corrected_by and target.corrected_by > crossing.seen:
        if isinstance(event, Correct) and event.event == target.event:
            return []
        correction = night.entry(target.corrected_by)
        crossing.ask_to_overrule(correction, crossing.told(correction))
    return [event]
