"""A check request and its answer, as the command line, the API and the page all see them."""

from collections import Counter
from dataclasses import dataclass

from companion.errors import InputError
from companion.fields import Fields, Json
from companion.rules.advice import Advice
from companion.rules.hand import Hand
from companion.rules.house import PRESETS, HouseRules, read_rules
from companion.rules.payout import NOTHING, markers_for, pay_win
from companion.rules.scoring import Score
from companion.rules.shapes import Reading
from companion.rules.situation import SITUATION_FIELDS, Situation, read_hand, read_situation
from companion.rules.ticked import judge_ticked
from companion.rules.verdict import NoWin, Verdict, Win, judge

CALL_FIELDS = (*SITUATION_FIELDS, "ambitions")


@dataclass(frozen=True)
class Call:
    """A called Mahjong and its verdict."""

    it: Situation
    verdict: Verdict


def rules_of(fields: Fields) -> HouseRules:
    return read_rules(fields.values["rules"] if fields.has("rules") else PRESETS[0])


def hear(fields: Fields, rules: HouseRules) -> Call:
    if fields.has("ambitions"):
        if fields.has("hand"):
            raise InputError('Give "hand" or ticked "ambitions", not both.')
        it = read_situation(fields, rules, Hand())
        return Call(it, judge_ticked(it, fields.many("ambitions")))
    it = read_situation(fields, rules, read_hand(fields, rules))
    return Call(it, judge(it))


def hand_json(hand: Hand) -> Json:
    return {
        "concealed": list(hand.concealed),
        "melds": [{"tiles": list(meld.tiles), "secret": meld.secret} for meld in hand.melds],
        "winning": hand.winning,
        "garden": list(hand.garden),
    }


def _layout(it: Situation, reading: Reading) -> list[Json]:
    """The sets, then the pairs. `jokers` are the places where a joker stands for the tile."""
    natural = Counter(tile for tile in it.hand.free if tile != it.joker)
    natural.update([it.joker] if it.joker and it.thrown and it.hand.winning == it.joker else [])
    layout: list[Json] = [
        {"tiles": list(meld.tiles), "held": "secret" if meld.secret else "exposed", "jokers": []}
        for meld in it.hand.melds
    ]
    for group in reading.groups:
        jokers = []
        for place, tile in enumerate(group):
            natural[tile] -= 1
            jokers += [place] * (natural[tile] < 0)
        layout.append({"tiles": list(group), "held": "concealed", "jokers": jokers})
    return layout


def _notes(it: Situation, win: Win) -> list[str]:
    rules, hand = it.rules, it.hand
    no_tile = (
        win.reading is not None and not hand.winning and not it.flags & {"bisaklat", "heavenly"}
    )
    notes = {
        "No winning tile was picked, so no wait bonus counts.": no_tile and not rules.hong_kong,
        "No winning tile was picked, so what it completed was not checked.": (
            no_tile and rules.hong_kong and not it.self_drawn
        ),
        "No joker was named, so no tile is wild.": (
            rules.on("play.jokers") and not it.joker and win.reading is not None
        ),
        "The winning joker is wild only if it was drawn.": (
            it.joker and hand.winning == it.joker and not (it.thrown or it.self_drawn)
        ),
        "The winner is not known, so seat wind and own flowers are not counted.": (
            rules.hong_kong and it.winner is None
        ),
        "Only the flowers shown in the hand are counted for faan.": (
            rules.hong_kong and win.reading is not None and (it.flowers or 0) > len(hand.garden)
        ),
        "A robbed tile may finish a chow or Thirteen Orphans here. The rulebook allows only the "
        "pair, which four copies make impossible.": "robbed_kong" in it.flags,
    }
    return [note for note, applies in notes.items() if applies]


def _value_in_words(rules: HouseRules, score: Score) -> str:
    worth = rules.show(score.worth) if rules.for_money else ""
    if not rules.hong_kong:
        return worth
    limit = " (the limit)" if score.value >= rules.number("faan.limit") else ""
    return f"{score.value} faan{limit}" + (f", {worth}" if worth else "")


def _advice_json(advice: Advice) -> Json:
    discards = [{"tile": tile, "waits": waits} for tile, waits in advice.discards.items()]
    groups = list(map(list, advice.groups))
    return {**vars(advice), "groups": groups, "loose": list(advice.loose), "discards": discards}


def _no_win_json(verdict: NoWin) -> Json:
    answer: Json = {"headline": verdict.headline, "reasons": [verdict.reason]}
    if verdict.waits is not None:
        answer["waits"] = verdict.waits
    if verdict.advice:
        answer["advice"] = _advice_json(verdict.advice)
    return answer


def answer_for(call: Call) -> Json:
    it, verdict, score = call.it, call.verdict, call.verdict.score
    answer: Json = {
        "mahjong": isinstance(verdict, Win),
        "headline": "Mahjong!",
        "reasons": [],
        "notes": [],
        "hand": str(it.hand),
        "tiles": hand_json(it.hand),
        "ambitions": list(dict.fromkeys(score.ambitions)) if score else [],
        "value": score.value if score else 0,
        "worth": _value_in_words(it.rules, score) if score else "",
        "items": [dict(vars(item)) for item in score.items] if score else [],
        "markers": 0,
    }
    if isinstance(verdict, NoWin):
        unpaid: Json = {"payments": list(NOTHING)} if it.seats_known else {}
        unpaid |= {"worth": f"{score.value} faan"} if score else {}
        return answer | unpaid | _no_win_json(verdict)
    answer |= {"notes": _notes(it, verdict), "markers": markers_for(it, verdict.score)}
    if verdict.reading:
        answer["layout"] = _layout(it, verdict.reading)
    if it.seats_known and it.winner is not None:
        payout = pay_win(it, verdict.score, it.winner)
        answer |= {"payments": list(payout.payments), "how": list(payout.how)}
    return answer


def check(request: object) -> Json:
    """Answers a check request. Raises InputError for one that is malformed or impossible."""
    fields = Fields(request)
    fields.only(("rules", "id", *CALL_FIELDS))
    rules = rules_of(fields)
    answer = answer_for(hear(fields, rules))
    if rules.hong_kong and not (fields.has("dealer") and fields.has("round_wind")):
        answer["notes"].append("Unless you say otherwise, seat 0 deals and the round is East.")
    return answer | ({"id": fields.values["id"]} if fields.has("id") else {})
