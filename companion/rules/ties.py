"""Tied Mahjong: two or three players claim one discard."""

from dataclasses import dataclass, replace

from companion.errors import IllegalError, InputError
from companion.fields import Fields, Json
from companion.rules.answers import Call, answer_for, rules_of
from companion.rules.discards import by_seating, in_turn, read_discard, read_names, with_discard
from companion.rules.hand import too_many
from companion.rules.house import HouseRules
from companion.rules.payout import Payments, added, false_mahjong, pay_win
from companion.rules.scoring import Score, ambition_name
from companion.rules.situation import read_hand, read_situation
from companion.rules.verdict import NoWin, Win, judge
from companion.tiles import Tile

_SHARED = ("discarder", "joker", "dealer", "round_wind", "draws")
TIE_FIELDS = (*_SHARED, "tile", "claims", "flags", "dead")


@dataclass(frozen=True)
class Ruling:
    calls: dict[int, Call]  # by seat, in turn order
    scores: dict[int, Score]  # of the true claims
    winners: dict[int, Payments]
    penalties: dict[int, Payments]
    rule: str


def _hear_claim(claim: Fields, fields: Fields, rules: HouseRules, tile: Tile) -> Call:
    claim.only(("seat", "hand", "flowers", "flags", "bonuses"))
    shown = read_hand(claim, rules)
    request = claim.values | {key: fields.values.get(key) for key in _SHARED}
    # Every flag of a win on a discard is a fact about that discard, so it holds for all claims.
    sources = (fields, *map(Fields, fields.many("claims")))
    flags = [flag for source in sources for flag in source.many("flags")]
    request |= {"winner": claim.seat("seat"), "flags": flags}
    it = read_situation(Fields(request), rules, with_discard(shown, tile, rules))
    if too_many(it.hand.in_play):
        raise IllegalError(f"A claimant already holds all four of {tile.spoken}.")
    if it.winner in fields.many("dead"):
        return Call(it, NoWin("Not Mahjong", "The hand is dead, and cannot win."))
    if len(it.hand.in_play) > len(shown.in_play) >= 3 * rules.sets + 2 + shown.kongs:
        return Call(it, NoWin("Not Mahjong", f"The hand is already full without {tile.spoken}."))
    return Call(it, judge(it))


def _check_one_set(calls: list[Call], tile: Tile, rules: HouseRules) -> None:
    hands = [replace(call.it.hand, winning=None) for call in calls]
    tiles = [tile, *(held for hand in hands for held in (*hand.in_play, *hand.garden))]
    defects = too_many(tiles)
    if sum(call.it.flowers or 0 for call in calls) > rules.most_flowers:
        defects.append(f"The gardens hold more than {rules.most_flowers} flowers.")
    joker = calls[0].it.joker
    if joker and tiles.count(joker) > rules.number("play.joker_copies"):
        defects.append("There are more jokers than this table has in play.")
    if defects:
        raise IllegalError("These hands cannot all be right. " + " ".join(defects))


def decide(fields: Fields, rules: HouseRules) -> Ruling:
    discarder, tile = fields.seat("discarder"), read_discard(fields, rules)
    claims = [Fields(claim, "A claim") for claim in fields.many("claims", 3)]
    if len(claims) < 2:
        raise InputError("A tie needs two or three claims.")
    order = in_turn(discarder, [claim.seat("seat") for claim in claims])
    by_seat = {claim.seat("seat"): claim for claim in claims}
    calls = {seat: _hear_claim(by_seat[seat], fields, rules, tile) for seat in order}
    _check_one_set(list(calls.values()), tile, rules)
    scores = {s: call.verdict.score for s, call in calls.items() if isinstance(call.verdict, Win)}
    rule, seats = rules.choice("play.tie"), list(scores)
    if len(seats) < 2:
        rule = "only_true_claim" if seats else "no_true_claim"
    elif rule == "ambition":
        best = [s for s in seats if scores[s].worth == max(x.worth for x in scores.values())]
        rule, seats = "ambition" if len(best) == 1 else "equal_value", best[:1]
    else:
        seats = by_seating(rule, seats)
    winners = {s: pay_win(calls[s].it, scores[s], s, spared=seats).payments for s in seats}
    penalties = {s: false_mahjong(rules, s, calls[s].it.draws) for s in calls if s not in scores}
    return Ruling(calls, scores, winners, penalties, rule)


def _described(rules: HouseRules, score: Score) -> str:
    priced = [item.id for item in score.items if item.price and item.id in score.ambitions]
    names = " + ".join(ambition_name(rules, ambition) for ambition in dict.fromkeys(priced))
    return f"{names or 'a plain hand'}, {rules.show(score.worth)}"


def _why(ruling: Ruling, rules: HouseRules) -> str:
    if ruling.rule == "ambition":
        best, second = sorted(ruling.scores.values(), key=lambda score: -score.worth)[:2]
        first = next(iter(ruling.scores)) in ruling.winners
        rule = "the higher value wins" if first else "ambition beats priority"
        return f"{_described(rules, best)}, beats {_described(rules, second)}: {rule}."
    return {
        "no_true_claim": "No claim is Mahjong with that tile, so play goes on.",
        "only_true_claim": "Only one claim is Mahjong with that tile.",
        "equal_value": "The best hands are equal, so the nearest after the discarder wins.",
        "turn_order": "At this table the nearest after the discarder wins.",
        "discarders_left": "At this table the nearest before the discarder wins.",
        "all_win": "At this table every true claim wins, paid by those who did not.",
    }[ruling.rule]


def ruling_json(ruling: Ruling, rules: HouseRules, names: list[str]) -> Json:
    claims = []
    for seat, call in ruling.calls.items():
        answer = answer_for(call) | {"seat": seat, "wins": seat in ruling.winners}
        answer.pop("payments")
        claims.append(answer)
    winners = " and ".join(names[seat] for seat in ruling.winners) or "Nobody"
    return {
        "headline": f"{winners} {'win' if len(ruling.winners) > 1 else 'wins'}",
        "winners": list(ruling.winners),
        "rule": ruling.rule,
        "why": _why(ruling, rules),
        "by_turn_order": next(iter(ruling.scores), None),
        "claims": claims,
        "payments": list(added(ruling.winners.values())),
        "penalties": list(added(ruling.penalties.values())),
    }


def tie(request: object) -> Json:
    """Rules on a tied Mahjong. Raises InputError for claims that are malformed or impossible."""
    fields = Fields(request)
    fields.only(("rules", "players", *TIE_FIELDS))
    rules = rules_of(fields)
    return ruling_json(decide(fields, rules), rules, read_names(fields))
