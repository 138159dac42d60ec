"""Lists every reason that a player's money changed during a night, with running totals.

One list serves all the players: a player's statement is the lines that name them. On a tab it ends
on what they still pay or collect. At a cash table, where coins moved at once, it ends on what they
won or lost.
"""

from collections.abc import Iterator, Mapping
from typing import Literal

from msgspec import Struct

from companion.ledger.model import events
from companion.ledger.model.night import Entry, Night, Part
from companion.ledger.model.records import AgreedWin, Amounts
from companion.ledger.model.state import State, difference, plus
from companion.ledger.playback.timeline import begin, extended
from companion.ledger.reports import entry_text
from companion.messages import Message, listed, say, verbatim
from companion.rules.games.payout import How, how_in_words

# "before" was brought from an earlier night, "play" changed the standings, and "payment" settled
# a debt or moved it elsewhere.
LineKind = Literal["before", "play", "payment"]
_OF_THE_POT = ("antes", "antes_back", "top_up", "pot", "shutout", "kept")


class Correction(Struct, frozen=True):
    """What a line was before somebody corrected its entry."""

    words: Message
    amounts: Amounts
    by: str


class StatementLine(Struct):
    kind: LineKind
    hand: int  # 0 if it belongs to no hand
    words: Message
    amounts: Amounts  # by person; the pot has no statement
    why: list[Message] = []
    wins: tuple[tuple[Entry, AgreedWin], ...] = ()
    correction: Correction | None = None
    at: str = ""  # when the night that it was brought from began
    totals: Amounts = {}  # everyone's running total after this line


def _of_people(amounts: Mapping[int, int]) -> Amounts:
    return {person: cents for person, cents in amounts.items() if person >= 0 and cents}


def final_totals(state: State) -> Amounts:
    """Returns the figure that each player's statement ends on."""
    return _of_people(state.balances if state.cash else state.owed)


def brought_from_before(night: Night) -> Amounts:
    """Returns what each player was owed from earlier nights; below zero if they owed it."""
    total: Amounts = {}
    for entry in night.timeline:
        if _kind_of_transfer(entry) == "before":
            total = plus(total, _transferred(entry))
    return _of_people(total)


def due_for_the_pot(night: Night) -> Amounts:
    """Returns what each player collects as the pot's holder; below zero if they hand it on."""
    state, total = night.state, Amounts()
    if state.pot_holder is not None:
        total = {state.pot_holder: state.pot_share}
    for entry in night.timeline:
        if isinstance(entry.event, events.PotHolder):
            total = plus(total, _transferred(entry))
    return _of_people(total)


def _transferred(entry: Entry) -> Amounts:
    """Returns how an entry changed the tab other than by play, as a payment does."""
    if entry.after.cash:
        return {}
    return _of_people(difference(entry.before.handed_over, entry.after.handed_over))


def _kind_of_transfer(entry: Entry) -> LineKind:
    return "before" if entry.number == 1 or isinstance(entry.event, events.Brought) else "payment"


def _parts_by_reason(entry: Entry) -> dict[str, Amounts]:
    parts: dict[str, Amounts] = {}
    if isinstance(entry.event, events.Ending) and not entry.parts:
        return {"mahjong": {}}  # a draw, or a win with no money, still has its line
    for part in entry.parts:
        parts[part.reason] = plus(parts.get(part.reason, {}), part.amounts)
    if entry.wins and not {"mahjong", "agreed"} & parts.keys():
        parts = {"mahjong": {}, **parts}
    return parts


def _is_the_entry_itself(entry: Entry, reason: str) -> bool:
    """Says whether a part is what its entry is named for, unlike the pot or a winner's flowers."""
    if isinstance(entry.event, events.Ending):
        return reason in ("mahjong", "agreed")
    return reason not in _OF_THE_POT


def _words(night: Night, entry: Entry, reason: str, amounts: Amounts) -> Message:
    if reason == "antes":
        return say("statement.ante", "Ante for the jai alai")
    if _is_the_entry_itself(entry, reason) and not isinstance(entry.event, events.Flowers):
        return entry_text.in_words(night, entry)
    words = entry_text.part_in_words(night, entry, Part(reason, amounts))
    if reason in _OF_THE_POT:
        return words
    sign = -1 if reason == "false_mahjong" else 1
    doers = [night.name(person) for person, cents in amounts.items() if cents * sign > 0]
    return say("statement.whose", "{names}: {what}", names=listed(doers), what=words)


def _worth(entry: Entry, win: AgreedWin) -> list[Message]:
    worth = entry_text.worth(entry.rules, win)
    ambitions = entry_text.ambitions_in_words(entry.rules, win)
    if not str(worth):
        return [listed(ambitions)] if ambitions else []
    if not ambitions:
        return [worth]
    return [say("statement.with", "{worth} with {what}", worth=worth, what=listed(ambitions))]


def _why(entry: Entry, reason: str, amounts: Amounts) -> list[Message]:
    rules = entry.rules
    if entry.source.override and reason not in _OF_THE_POT:
        return [say("statement.typed", "The amounts were typed in")]
    if reason == "mahjong":
        why = [words for win in entry.wins for words in _worth(entry, win)]
        hows = dict.fromkeys(how for win in entry.wins for how in win.how)
        return why + [how_in_words(rules, how) for how in hows]
    if reason in ("payment", "pot", "antes", "antes_back", "top_up", "kept"):
        return []
    why = []
    paid = {-cents for cents in amounts.values() if cents < 0}
    received = {cents for cents in amounts.values() if cents > 0}
    if reason == "false_mahjong" and len(received) == 1:
        why.append(say("statement.to_each", "{amount} to each", amount=rules.show(*received)))
    elif len(paid) == 1:
        why.append(say("statement.from_each", "{amount} from each", amount=rules.show(*paid)))
    doubled = entry.agreed and entry.agreed.given and entry.agreed.given.doubles
    if doubled and reason not in ("false_mahjong", "shutout"):
        why.append(how_in_words(rules, How("doubles")))
    return why


def _play_lines(night: Night, entry: Entry) -> dict[str, StatementLine]:
    lines = {}
    hand = entry.hand if isinstance(entry.event, events.InHand) else 0
    for reason, amounts in _parts_by_reason(entry).items():
        words, why = _words(night, entry, reason, amounts), _why(entry, reason, amounts)
        line = StatementLine("play", hand, words, _of_people(amounts), why)
        if _is_the_entry_itself(entry, reason):
            line.wins = tuple((entry, win) for win in entry.wins)
            line.why += [verbatim(entry.note)] if entry.note else []
        if line.amounts or _is_the_entry_itself(entry, reason):
            lines[reason] = line
    return lines


def _before_corrections(night: Night) -> dict[int, dict[str, StatementLine]]:
    """Returns each corrected entry's lines as they stood just before it was corrected."""
    corrected = [(entry.corrected_by, entry) for entry in night.timeline if entry.corrected_by]
    earlier_lines = {}
    replayed = begin(night.header)
    for correction, entry in sorted(corrected, key=lambda pair: pair[0]):
        since = night.entries[replayed.revision : correction - 1]
        replayed = extended(replayed, [one.line for one in since])
        earlier_lines[entry.number] = _play_lines(replayed, replayed.entry(entry.number))
    return earlier_lines


def _with_corrections(
    night: Night,
    entry: Entry,
    lines: dict[str, StatementLine],
    earlier: dict[str, StatementLine],
) -> list[StatementLine]:
    """Marks the lines that a correction changed. One that it took away stays, with no amounts."""
    by = night.entry(entry.corrected_by or entry.number).line.by
    for reason, was in earlier.items():
        lines.setdefault(reason, StatementLine("play", was.hand, was.words, {}))
    for reason, line in lines.items():
        was = earlier.get(reason, StatementLine("play", line.hand, line.words, {}))
        if (was.amounts, was.words) != (line.amounts, line.words):
            line.correction = Correction(was.words, was.amounts, by)
    return list(lines.values())


def _transfer_lines(night: Night, entry: Entry) -> Iterator[StatementLine]:
    amounts = _transferred(entry)
    if not amounts:
        return
    if entry.number == 1:
        words, follows = say("statement.before", "From before, unpaid"), night.header.follows
        yield StatementLine("before", 0, words, amounts, at=follows.at if follows else "")
    elif isinstance(entry.event, events.HandedOver):
        for transfer in entry.event.transfers or ():
            words = say(
                "statement.paid",
                "{payer} paid {receiver}",
                payer=night.name(transfer.payer),
                receiver=night.name(transfer.receiver),
            )
            paid = difference({transfer.payer: transfer.cents}, {transfer.receiver: transfer.cents})
            yield StatementLine("payment", 0, words, _of_people(paid))
    elif isinstance(entry.event, events.PotHolder):
        holder = night.name(entry.event.player)
        words = say("statement.handed_on", "The jai alai, handed on to {name}", name=holder)
        yield StatementLine("payment", 0, words, amounts)
    else:
        yield StatementLine(_kind_of_transfer(entry), 0, entry_text.in_words(night, entry), amounts)


def statement(night: Night) -> list[StatementLine]:
    """Returns the lines of every player's statement, in the order in which they happened."""
    earlier = _before_corrections(night)
    lines: list[StatementLine] = []
    for entry in night.timeline:
        lines += _transfer_lines(night, entry)
        played = _play_lines(night, entry)
        if entry.number in earlier:
            lines += _with_corrections(night, entry, played, earlier[entry.number])
        else:
            lines += played.values()
    state = night.state
    if state.pot_holder is not None and state.pot_share:
        words = say(
            "statement.holds", "The jai alai, held by {name}", name=night.name(state.pot_holder)
        )
        lines.append(StatementLine("payment", 0, words, {state.pot_holder: state.pot_share}))
    totals: Amounts = {}
    for line in lines:
        totals = line.totals = plus(totals, line.amounts)
    return lines
