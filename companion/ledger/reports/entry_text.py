"""Puts entries into a player's words. They are never stored, so they follow renames."""

from collections.abc import Iterable

from companion.ledger.model import events
from companion.ledger.model.events import Transfer
from companion.ledger.model.night import Entry, Night, Part
from companion.ledger.model.records import AgreedWin
from companion.ledger.model.stored_rules import stored_rules
from companion.messages import Message, joined, listed, say, verbatim
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import garden_sizes

MOST_CHANGES_NAMED = 4


def rules_of(night: Night, entry: Entry) -> HouseRules:
    return night.table_for(entry).rules_seen(entry.line.seen).rules


def _declaration(rules: HouseRules, what: events.Declaration) -> Message:
    if what == "pick" and not rules.own_word(what):
        return say("ledger.pick", "the Pick")
    return rules.word_in_sentence(what)


def _flowers(event: events.Flowers) -> Message:
    if event.count == 1:
        count = say("ledger.one_flower", "1 flower")
    else:
        count = say("ledger.flowers", "{count} flowers", count=event.count)
    if event.opening:
        return say("ledger.at_the_start", "{flowers} at the start", flowers=count)
    return count


def _deed(rules: HouseRules, entry: Entry) -> tuple[int, Message] | None:
    """Returns who, and what, for the events that read "Lola: kong"."""
    match event := entry.event:
        case events.Declared():
            return event.player, _declaration(rules, event.what)
        case events.Bonus():
            return event.player, verbatim(event.name)
        case events.Flowers():
            own = [rules.word(part.reason) for part in entry.parts if rules.own_word(part.reason)]
            return event.player, joined([*own, _flowers(event)], ", ")
        case events.DeadHand():
            return event.player, say("ledger.dead_hand", "dead hand")
        case events.FalseWin(others=()):
            return event.player, say("ledger.false_win", "false Mahjong")
        case events.Marker():
            return event.player, say(
                "ledger.marker", "markers {change}", change=format(event.change, "+")
            )
    return None


def _win(night: Night, rules: HouseRules, event: events.Win) -> Message:
    name = night.name(event.winner)
    if event.discarder is not None:
        thrower = night.name(event.discarder)
        return say(
            "ledger.wins_discard",
            "{name} wins on a discard from {thrower}",
            name=name,
            thrower=thrower,
        )
    if rules.game.has_rounds:
        return say("ledger.wins_self_drawn", "{name} wins self-drawn", name=name)
    return say("ledger.wins_bunot", "{name} wins by bunot", name=name)


def _tie(night: Night, entry: Entry) -> Message:
    if not entry.agreed:
        return say("ledger.tie", "Tied Mahjong")
    names = listed(night.name(win.player) for win in entry.agreed.wins)
    won = say("ledger.tie_won", "Tied Mahjong: {names} won", names=names)
    if not entry.agreed.false_callers:
        return won
    return joined([won, _called_falsely(night, entry.agreed.false_callers)], "; ")


def _called_falsely(night: Night, callers: Iterable[int]) -> Message:
    names = listed(map(night.name, callers))
    return say("ledger.called_falsely", "{names} called falsely", names=names)


def _late_entry(rules: HouseRules, reason: events.Reason) -> Message:
    if reason.kind in rules.game.declarations:
        return joined([reason.name, _declaration(rules, reason.kind)], ": ")
    match reason.kind:
        case "win":
            return say("ledger.late_win", "a win for {name}", name=reason.name)
        case "tie":
            return say("ledger.late_tie", "a tied Mahjong")
        case "flowers":
            return say("ledger.late_flowers", "the flowers of {name}", name=reason.name)
        case "false_win":
            return say("ledger.late_false", "a false Mahjong by {name}", name=reason.name)
        case "pay" | "paid" | "cash_out" | "handover":
            return say("ledger.late_payment", "a payment")
    return say("ledger.late_entry", "an entry")


def _brought(rules: HouseRules, reason: events.Reason) -> Message:
    what = _late_entry(rules, reason)
    match reason.change:
        case "added":
            why = say("ledger.late_added", "entered late, {entry}", entry=what)
        case "corrected":
            why = say("ledger.late_corrected", "corrected, {entry}", entry=what)
        case "undone":
            why = say("ledger.late_undone", "undone, {entry}", entry=what)
        case "copies":
            why = say("ledger.late_copies", "what was kept on another phone")
    if not reason.day:
        return say("ledger.from_earlier", "From an earlier night: {why}", why=why)
    return say("ledger.from_night", "From the night of {day}: {why}", day=reason.day, why=why)


def _between_nights(night: Night, rules: HouseRules, event: events.AnyEvent) -> Message | None:
    match event:
        case events.CarryOver(tab=()):
            return say("ledger.next_night", "The next night began")
        case events.CarryOver():
            return say("ledger.tab_carried", "The tab went on to the next night")
        case events.MovedOn():
            return say("ledger.moved_on", "Moved on to the group's current night")
        case events.Brought():
            return _brought(rules, event.reason)
        case events.Merged():
            return say("ledger.merged", "Compared with another copy of this night")
        case events.SameGroup():
            return say("ledger.same_group", "Joined with another season")
        case events.SamePerson():
            return say(
                "ledger.same_person",
                "{other} and {name} are one person",
                other=event.other_name,
                name=event.name,
            )
        case events.PotHolder():
            return say(
                "ledger.holds_pot", "{name} holds the jai alai", name=night.name(event.player)
            )
        case events.ReleaseAnte(back=True):
            return say(
                "ledger.ante_back", "{name} takes their ante back", name=night.name(event.player)
            )
        case events.ReleaseAnte():
            return say(
                "ledger.ante_stays",
                "{name} leaves their ante in the jai alai",
                name=night.name(event.player),
            )
    return None


def _rules_change(night: Night, entry: Entry, event: events.ChangeRules) -> Message:
    changes: list[Message] = []
    if entry.counts:
        earlier, rules = entry.before.rules, stored_rules(event.rules)
        changes = (
            rules.differences(earlier) if rules.preset.id == earlier.preset.id else [rules.title]
        )
    if not changes:
        return say("ledger.rules", "The rules changed")
    if len(changes) > MOST_CHANGES_NAMED:
        changes = [*changes[:MOST_CHANGES_NAMED], verbatim("…")]
    return say("ledger.rules_what", "The rules changed: {what}", what=joined(changes, ", "))


def _about_another(night: Night, event: events.Void | events.Correct | events.Paid) -> Message:
    target = night.entry(event.line)
    if isinstance(event, events.Paid):
        return say("ledger.paid", "Paid: {entry}", entry=in_words(night, target))
    if isinstance(event, events.Correct):
        return say("ledger.corrected", "Corrected: {entry}", entry=in_words(night, target))
    undone = 1
    while isinstance(target.event, events.Void):
        target, undone = night.entry(target.event.line), undone + 1
    if undone % 2 == 0:
        return say("ledger.restored", "Restored: {entry}", entry=in_words(night, target))
    if isinstance(target.event, events.Correct):
        words = in_words(night, night.entry(target.event.line))
        return say("ledger.uncorrected", "Correction undone: {entry}", entry=words)
    return say("ledger.undone", "Undone: {entry}", entry=in_words(night, target))


def _seating(night: Night, entry: Entry) -> Message | None:
    name = night.name
    match event := entry.event:
        case events.Swap():
            return say(
                "ledger.swap",
                "{first} and {second} swap seats",
                first=name(event.player),
                second=name(event.other),
            )
        case events.Move():
            return say("ledger.move", "{name} moves to an empty seat", name=name(event.player))
        case events.Sit():
            newcomer = (
                event.name if event.player is None or not entry.counts else name(event.player)
            )
            if event.replaces is None:
                return say("ledger.joins", "{name} joins the table", name=newcomer)
            return say(
                "ledger.sit",
                "{name} takes the seat of {leaver}",
                name=newcomer,
                leaver=name(event.replaces),
            )
        case events.Leave():
            return say("ledger.leave", "{name} leaves the table", name=name(event.player))
        case events.SitOut():
            return say("ledger.sit_out", "{name} sits this hand out", name=name(event.player))
        case events.Rename():
            earlier = night.table_for(entry).name(event.player)
            return say(
                "ledger.rename", "{earlier} is now called {name}", earlier=earlier, name=event.name
            )
    return None


def in_words(night: Night, entry: Entry) -> Message:
    if entry.number == 1:
        return say("ledger.began", "The night began")
    event, name, rules = entry.event, night.name, rules_of(night, entry)
    if deed := _deed(rules, entry):
        return joined([name(deed[0]), deed[1]], ": ")
    if seating := _seating(night, entry):
        return seating
    if linking := _between_nights(night, rules, event):
        return linking
    match event:
        case events.Win():
            return _win(night, rules, event)
        case events.Tie():
            return _tie(night, entry)
        case events.Draw():
            return say("ledger.draw", "Nobody won")
        case events.Doubles(rolled=True):
            return say("ledger.doubles", "Doubles on the dice")
        case events.Doubles():
            return say("ledger.no_doubles", "No doubles on the dice")
        case events.Joker():
            return say("ledger.joker", "The joker is {tile}", tile=event.tile.spoken)
        case events.Mano() if rules.game.has_rounds:
            return say("ledger.dealer", "{name} deals", name=name(event.player))
        case events.Mano():
            return say("ledger.mano", "{name} is mano", name=name(event.player))
        case events.RoundWind():
            return say("ledger.round_wind", "The round is {wind}", wind=event.wind.spoken)
        case events.Pay():
            return say(
                "ledger.pay",
                "{payer} pays {receiver}",
                payer=name(event.payer),
                receiver=name(event.receiver),
            )
        case events.ChangeRules():
            return _rules_change(night, entry, event)
        case events.CashOut():
            return say("ledger.cash_out", "{name} cashes out", name=name(event.player))
        case events.Handover():
            return say("ledger.handover", "Money handed over")
        case events.End():
            return say("ledger.end", "The night ended")
        case events.Resume():
            return say("ledger.resume", "Play goes on")
        case events.FalseWin():
            return _called_falsely(night, (event.player, *event.others))
        case events.Void() | events.Correct() | events.Paid():
            return _about_another(night, event)
        case events.Note(restored=True):
            return say(
                "ledger.after_damage",
                "Restored after damage on the disk. Later entries may be missing.",
            )
    return say("ledger.note", "Note")


def in_words_after_a_name(night: Night, entry: Entry) -> Message:
    """Like `in_words`, but to follow the name of its author: "kong for Ben", not "Ben: kong"."""
    deed = _deed(rules_of(night, entry), entry)
    if deed is None:
        return in_words(night, entry)
    if night.typed_name(deed[0]) == entry.line.by:
        return deed[1]
    return say("ledger.deed_for", "{what} for {name}", what=deed[1], name=night.name(deed[0]))


def part_in_words(night: Night, entry: Entry, part: Part) -> Message:
    rules = entry.rules
    match part.reason:
        case "mahjong" | "agreed" if isinstance(entry.event, events.Called):
            return say("ledger.mahjong", "Mahjong")
        case "mahjong" | "agreed":
            return say("ledger.as_agreed", "As agreed")
        case "false_mahjong":
            return say("ledger.false_mahjong", "False Mahjong")
        case "bonus":
            return verbatim(entry.event.name if isinstance(entry.event, events.Bonus) else "")
        case "payment":
            return say("ledger.payment", "Payment")
        case "antes":
            return say("ledger.antes", "Antes")
        case "antes_back":
            return say("ledger.antes_back", "Antes back")
        case "top_up":
            return say("ledger.top_up", "Added to the jai alai")
        case "kept":
            return say("ledger.kept", "The jai alai kept from last time")
        case "shutout":
            return say("ledger.shutout", "Shutout")
        case "pot":
            taker = night.name(max(part.amounts))
            return say("ledger.takes_pot", "{name} takes the jai alai", name=taker)
    size = garden_sizes(rules).get(part.reason)
    if size is not None and not rules.own_word(part.reason):
        return say("ledger.flowers", "{count} flowers", count=size)
    return rules.word(part.reason)


def ambitions_in_words(rules: HouseRules, win: AgreedWin) -> list[Message]:
    return [*map(rules.word, win.ambitions), *map(verbatim, win.bonuses)]


def worth(rules: HouseRules, win: AgreedWin) -> Message:
    return rules.game.worth_in_words(rules, win.value, win.worth or 0)


def transfer_in_words(night: Night, transfer: Transfer) -> Message:
    return say(
        "ledger.transfer",
        "{payer} pays {receiver} {amount}",
        payer=night.name(transfer.payer),
        receiver=night.name(transfer.receiver),
        amount=night.state.rules.show(transfer.cents),
    )


def transfers_in_words(night: Night, transfers: Iterable[Transfer]) -> Message:
    return joined([transfer_in_words(night, transfer) for transfer in transfers], ", ")


def signed(night: Night, entry: Entry) -> Message:
    """Returns an entry's words, with what tells it from another: who paid, and who entered it."""
    words = in_words(night, entry)
    if isinstance(entry.event, events.Handover) and entry.event.transfers:
        words = joined([words, transfers_in_words(night, entry.event.transfers)], ": ")
    if not entry.line.by:
        return words
    return say("ledger.signed", "{entry} (entered by {name})", entry=words, name=entry.line.by)


def tie_rule_in_words(rule: str) -> Message | None:
    match rule:
        case "ambition":
            return say("ledger.tie_ambition", "The better hand won the tie.")
        case "equal_value":
            return say(
                "ledger.tie_equal", "The hands were equal, so the nearest after the discarder won."
            )
        case "turn_order":
            return say("ledger.tie_turn", "The nearest after the discarder won the tie.")
        case "discarders_left":
            return say("ledger.tie_left", "The nearest before the discarder won the tie.")
        case "all_win":
            return say("ledger.tie_all", "Every true claim won.")
        case "only_true_claim":
            return say("ledger.tie_only", "Only one claim was Mahjong.")
    return None
