"""Each seat's share of a win, and the rules that made it."""

from msgspec import Struct

from companion.fields import SEATS
from companion.messages import Message, say
from companion.rules.games.situation import Situation
from companion.rules.games.table_rules import TableRules
from companion.rules.money import Amount


class How(Struct, frozen=True, omit_defaults=True):
    """One rule that shaped a payout. Nights store these, so an id never changes its meaning."""

    id: str
    times: int = 0
    cents: int = 0


class Shares(Struct, frozen=True):
    """How many times the hand's value each seat pays, and the rules that say so."""

    times: list[Amount]
    how: list[How]


def _times(count: int) -> Message:
    if count == 2:
        return say("rules.double", "double")
    return say("rules.times", "{count} times", count=count)


def how_in_words(rules: TableRules, how: How) -> Message:
    """Explains one rule of a payout, as in "The discarder pays double"."""
    times = _times(how.times)
    match how.id:
        case "bunot":
            return say("rules.how_bunot", "Bunot: everyone pays {times}.", times=times)
        case "discarder":
            return say("rules.how_discarder", "The discarder pays {times}.", times=times)
        case "only_discarder":
            return say("rules.how_only_discarder", "Only the discarder pays.")
        case "others_half":
            return say("rules.how_others_half", "The discarder pays in full, and the others half.")
        case "all_pay_dealer":
            return say("rules.how_all_pay_dealer", "All three pay a winning dealer.")
        case "dealer_collects":
            return say("rules.how_dealer_collects", "The dealer collects double.")
        case "dealer_pays":
            return say("rules.how_dealer_pays", "The dealer pays double.")
        case "no_flowers":
            name = rules.own_word("win_without_flowers") or say("rules.no_flowers", "No flowers")
            more = rules.show(how.cents)
            return say(
                "rules.how_no_flowers", "{name}: {more} more from each.", name=name, more=more
            )
        case "after_draw":
            return say(
                "rules.how_after_draw", "After the draw, everything is {times}.", times=times
            )
        case "doubles":
            return say("rules.how_doubles", "Doubles on the dice: everything is double.")
        case "liable":
            return say("rules.how_liable", "The liable player pays for everyone.")
    raise KeyError(how.id)


def shares_on_a_discard(situation: Situation, others_pay: bool) -> Shares:
    """Gives the discarder their usual share, and each of the others one share or none."""
    times = situation.rules.number("paying.discarder_times")
    how = [] if others_pay else [How("only_discarder")]
    if times > 1:
        how.append(How("discarder", times=times))
    others = 1 if others_pay else 0
    return Shares([times if seat == situation.discarder else others for seat in SEATS], how)
