"""Keeps the jai alai: antes, markers and the pot. Antes and markers belong to people, not seats."""

from collections.abc import Collection, Iterable, Mapping

from companion.ledger.model.events import POT
from companion.ledger.model.night import Entry
from companion.ledger.model.records import Terms
from companion.ledger.model.state import JaiAlai, State, plus
from companion.rules.house.rules import HouseRules
from companion.rules.referee.instant_payments import pot_terms


def _pay_in(entry: Entry, reason: str, people: Iterable[int], cents: int) -> None:
    paid = dict.fromkeys(people, cents)
    entry.after.antes = plus(entry.after.antes, paid)
    entry.book(reason, dict.fromkeys(paid, -cents) | {POT: cents * len(paid)})


def ante(entry: Entry, people: Iterable[int]) -> None:
    """Takes an ante from each of these people who is not in this round yet."""
    state = entry.after
    joining = [person for person in people if person not in state.antes]
    if joining and state.terms.target and not state.ended:
        _pay_in(entry, "antes", joining, state.terms.ante)


def return_antes(entry: Entry) -> None:
    antes = entry.after.antes
    entry.book("antes_back", {**antes, POT: -sum(antes.values())})
    entry.after.antes = {}


def take_back_ante(entry: Entry, person: int, cents: int) -> None:
    """Returns this much of one player's money in the pot."""
    antes = plus(entry.after.antes, {person: -cents})
    entry.after.antes = {one: paid for one, paid in antes.items() if paid or one != person}
    entry.book("antes_back", {person: cents, POT: -cents})


def restore_round(entry: Entry, earlier: JaiAlai) -> None:
    """Puts back the antes and markers of those who are still seated."""
    state = entry.after
    antes = {one: cents for one, cents in earlier.antes.items() if one in state.seats}
    state.antes = plus(state.antes, antes)
    state.markers = {one: count for one, count in earlier.markers.items() if one in state.seats}
    entry.book("antes", {one: -cents for one, cents in antes.items()} | {POT: sum(antes.values())})


def call_off_round(entry: Entry) -> None:
    return_antes(entry)
    entry.after.markers = {}


def terms_of(rules: HouseRules, earlier: HouseRules) -> Terms:
    terms = pot_terms(rules)
    money_switched = rules.for_money != earlier.for_money
    return Terms(terms.ante, terms.shutout, terms.target, terms.top_up, money_switched)


def take_terms(entry: Entry) -> None:
    """Applies the jai alai's terms from the rules that this entry brings in."""
    state = entry.after
    entry.terms = entry.source.terms
    if entry.terms is None:
        entry.terms = terms_of(state.rules, entry.before.rules)
        entry.priced_afresh = True
    state.terms = entry.terms
    if not state.terms.target:
        call_off_round(entry)
    elif state.terms.ante_afresh:
        return_antes(entry)
    ante(entry, state.seated)


def holder(state: State, person: int) -> int:
    """Returns who holds this player's markers: a newcomer, if they left during the hand."""
    return state.hand.heirs.get(person, person)


def hand_on(state: State, leaver: int, newcomer: int) -> None:
    """Gives a leaver's ante and markers to the newcomer who takes their seat."""

    def handed_on(holdings: Mapping[int, int]) -> Mapping[int, int]:
        kept = {person: count for person, count in holdings.items() if person != leaver}
        return plus(kept, {newcomer: holdings[leaver]}) if leaver in holdings else holdings

    state.antes, state.markers = handed_on(state.antes), handed_on(state.markers)


def exchange(state: State, first: int, second: int) -> None:
    other = {first: second, second: first}
    state.antes = {other.get(person, person): n for person, n in state.antes.items()}
    state.markers = {other.get(person, person): n for person, n in state.markers.items()}


def award(entry: Entry, markers: Mapping[int, int], playing: Collection[int]) -> bool:
    """Gives markers, and the pot to the first who reaches the target. True if it was taken."""
    state = entry.after
    target = state.terms.target
    if not target:
        return False
    holders = [holder(state, person) for person in playing]
    ante(entry, holders)
    for person, count in markers.items():
        state.markers = plus(state.markers, {holder(state, person): count})
    winner = next((one for one in markers if state.markers[holder(state, one)] >= target), None)
    if winner is None:
        return False
    pot = sum(state.antes.values())
    entry.book("pot", {winner: pot, POT: -pot})
    opponents = [person for person in playing if person != winner]
    if not any(state.markers.get(holder(state, person)) for person in opponents):
        each = state.terms.shutout
        entry.book("shutout", dict.fromkeys(opponents, -each) | {winner: each * len(opponents)})
    taker = holder(state, winner)
    state.markers, state.antes = {taker: state.markers[taker] - target}, {}
    ante(entry, [person for person in state.seated if person in holders])
    return True


def close_hand(entry: Entry, markers: Mapping[int, int], playing: Collection[int]) -> None:
    """Awards a finished hand's markers. If nobody takes the pot, collects any top-up."""
    terms = entry.after.terms
    if not award(entry, markers, playing) and terms.target and terms.top_up:
        _pay_in(entry, "top_up", [holder(entry.after, one) for one in playing], terms.top_up)
