"""Decides which hand a request belongs to, and asks where its author's screen may be wrong."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from companion.ledger.model import events
from companion.ledger.model.events import Ending, InHand
from companion.ledger.model.night import Entry
from companion.ledger.posting import conflicts
from companion.ledger.posting.confirmations import Choice, Question
from companion.ledger.posting.conflicts import ConflictCheck
from companion.ledger.posting.drafts import Author
from companion.ledger.reports.entry_text import in_words
from companion.messages import Message, say

SHORTEST_HAND = timedelta(minutes=3)  # washing, building the walls and dealing take about this


def _is_just_after(entry: Entry, at: str) -> bool:
    try:
        waited = datetime.fromisoformat(at) - datetime.fromisoformat(entry.line.at)
    except (ValueError, TypeError):  # a typed line has no time, or one without its zone
        return False
    return abs(waited) < SHORTEST_HAND


def _is_another_phone(entry: Entry, author: Author) -> bool:
    if entry.line.phone and author.phone:
        return entry.line.phone != author.phone
    return entry.line.by != author.by


def _winners(entry: Entry) -> set[int]:
    return {win.player for win in entry.wins}


def _looks_the_same(last: Entry, event: Ending) -> bool:
    if isinstance(event, events.Win):
        return event.winner in _winners(last)
    if isinstance(event, events.Tie):
        return any(claim.player in _winners(last) for claim in event.claims)
    return isinstance(last.event, events.Draw)


def _ask_if_just_entered(check: ConflictCheck, author: Author, event: Ending, hand: int) -> None:
    """Asks about a win like the last one, entered a moment after it on another phone."""
    last = check.night.ending_of(hand - 1)
    if last is None or not _looks_the_same(last, event):
        return
    if _is_another_phone(last, author) and _is_just_after(last, author.at):
        check.ask_if_another(last)


def _ask_which_hand(check: ConflictCheck, hand: int) -> int:
    """Asks whether an entry belongs to the hand on its author's screen, which has since ended."""
    night, latest = check.night, check.night.state.hand_number
    if night.state.ended and not any(isinstance(e.event, InHand) for e in night.in_hand(latest)):
        latest -= 1  # that hand was never played
    if latest == hand:
        return hand
    text = say("ledger.which_hand", "Hand {hand} or hand {next}?", hand=hand, next=hand + 1)
    if latest > hand + 1:
        text = say("ledger.which_of_many", "Which hand was this in?")
    ending = night.ending_of(hand)
    if ending:
        text = say(
            "ledger.ended_meanwhile",
            "Hand {hand} has ended meanwhile: {entry}. {question}",
            hand=hand,
            entry=in_words(night, ending),
            question=text,
        )
    hands = {f"in_hand:{one}": one for one in sorted({hand, hand + 1, latest})}
    choices = [
        Choice(say("ledger.hand_number", "Hand {hand}", hand=one), answer)
        for answer, one in hands.items()
    ]
    line = ending.number if ending else None
    return hands[check.answers.choose(Question(text, line, tuple(choices)))]


def _confirm_open_hand(check: ConflictCheck, text: Message) -> int:
    open_hand = check.night.state.hand_number
    yes, no = say("ledger.yes", "Yes"), say("ledger.no", "No")
    check.answers.need_yes(f"in_hand:{open_hand}", None, text, yes, no)
    return open_hand


def hand_for(check: ConflictCheck, author: Author, entered: Sequence[InHand]) -> int:
    """Returns the hand in which a request's events count."""
    hand, open_hand = max(author.hand, 1), check.night.state.hand_number
    if hand > open_hand:
        text = say(
            "ledger.ahead",
            "The table is still in hand {open}, and this is for hand {hand}. "
            "Enter it in hand {open}?",
            open=open_hand,
            hand=hand,
        )
        hand = _confirm_open_hand(check, text)
    for event in entered:
        if isinstance(event, Ending):
            if hand == open_hand and author.source == "page":
                _ask_if_just_entered(check, author, event, hand)
            return conflicts.hand_to_end(check, event, hand)
    if hand == open_hand or check.past.state_at(check.seen).hand_number != hand:
        return hand  # the hand in play, or a past one that its author chose in History
    if any(isinstance(event, events.Mano | events.RoundWind) for event in entered):
        text = say(
            "ledger.deal_is_late", "Hand {hand} has ended. Is this for the hand in play?", hand=hand
        )
        return _confirm_open_hand(check, text)
    if author.source == "program" or all(isinstance(event, events.Pay) for event in entered):
        return hand
    return _ask_which_hand(check, hand)
