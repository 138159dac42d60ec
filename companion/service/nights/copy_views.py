"""Shows two copies of a night side by side, and asks which counts."""

from companion.ledger.copies.compare import Copy
from companion.ledger.model.night import Night
from companion.ledger.posting.confirmations import Choice, Question
from companion.ledger.reports.entry_text import signed
from companion.messages import Message, joined, say
from companion.service.nights.schemas import CopyView

MOST_ENTRIES_SHOWN = 8
BOTH, OURS, THEIRS, APART = "copies:both", "copies:ours", "copies:theirs", "copies:apart"
_MINUS = "\N{MINUS SIGN}"
_NO_BREAK = "\N{WORD JOINER}"  # a loss whose sign is on the line above looks like a gain


def _standing(night: Night, person: int) -> Message:
    state, name = night.state, night.name(person)
    if not state.rules.for_money:
        return say("copies.wins", "{name}, wins: {wins}", name=name, wins=state.wins.get(person, 0))
    cents = state.balances.get(person, 0)
    amount = state.rules.show(abs(cents))
    if cents:
        amount = joined(["+" if cents > 0 else _MINUS, amount], _NO_BREAK)
    return say("copies.standing", "{name}: {amount}", name=name, amount=amount)


def _view(title: Message, copy: Copy, other: Copy) -> CopyView:
    night, own = copy.night, copy.play_missing_from(other)
    return CopyView(
        title=title,
        hands=night.state.hand_number - 1,
        entries=[signed(night, request.main_entry) for request in own[:MOST_ENTRIES_SHOWN]],
        more=max(len(own) - MOST_ENTRIES_SHOWN, 0),
        standings=[_standing(night, person) for person in night.people],
    )


def copy_views(ours: Copy, theirs: Copy) -> list[CopyView]:
    return [
        _view(say("copies.ours", "The copy here"), ours, theirs),
        _view(say("copies.theirs", "The other copy"), theirs, ours),
    ]


def which_copy(ours: Copy, theirs: Copy, may_be_two_nights: bool) -> Question:
    choices = [
        Choice(say("copies.keep_ours", "Keep the copy here"), OURS),
        Choice(say("copies.keep_theirs", "Keep the other copy"), THEIRS),
    ]
    if theirs.play_missing_from(ours):
        choices.insert(0, Choice(say("copies.keep_both", "Keep the entries of both"), BOTH))
    if may_be_two_nights:
        choices.append(Choice(say("copies.apart", "They are two different nights"), APART))
    choices.append(Choice(say("copies.cancel", "Not now"), None))
    text = say("copies.differ", "This night went on differently in two places. What should count?")
    return Question(text, None, tuple(choices))
