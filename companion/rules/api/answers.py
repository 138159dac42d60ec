"""Answers the public JSON requests (check, tie, claim and dice) in English."""

from collections.abc import Iterable

from companion.fields import Fields, Json
from companion.messages import Message
from companion.rules.api import requests
from companion.rules.api.requests import read_names, rules_of
from companion.rules.games.score import Item
from companion.rules.hand.advice import Advice
from companion.rules.hand.hand import Hand
from companion.rules.money import with_decimals
from companion.rules.referee.check import CheckAnswer, judge_call
from companion.rules.referee.claim import judge_claims
from companion.rules.referee.dice import read_dice
from companion.rules.referee.tie import Ruling, judge_tie

_ASSUMED_WINDS = "Unless you say otherwise, seat 0 deals and the round is East."


def _english(messages: Iterable[Message]) -> list[str]:
    return list(map(with_decimals, messages))


def hand_json(hand: Hand) -> Json:
    """Writes a hand as the `tiles` field of an answer."""
    return {
        "concealed": list(hand.concealed),
        "melds": [{"tiles": list(meld.tiles), "secret": meld.secret} for meld in hand.melds],
        "winning": hand.winning,
        "garden": list(hand.garden),
    }


def _item_json(item: Item) -> Json:
    data = {
        "id": item.id,
        "name": with_decimals(item.name),
        "price": with_decimals(item.price),
        "customary": item.customary,
    }
    return data | {"chinese": item.chinese} if item.chinese else data


def _advice_json(advice: Advice) -> Json:
    return {
        "off": advice.off,
        "groups": list(map(list, advice.groups)),
        "loose": list(advice.loose),
        "jokers": advice.jokers,
        "helps": advice.helps,
        "discards": [{"tile": one.tile, "waits": one.waits} for one in advice.discards],
    }


def check_json(answer: CheckAnswer) -> Json:
    """Writes the answer to a called Mahjong with the fields of docs/reference.md."""
    data: Json = {
        "mahjong": answer.mahjong,
        "headline": with_decimals(answer.headline),
        "reasons": _english(answer.reasons),
        "notes": _english(answer.notes),
        "hand": answer.hand,
        "tiles": hand_json(answer.tiles),
        "ambitions": answer.ambitions,
        "value": answer.value,
        "worth": with_decimals(answer.worth),
        "items": list(map(_item_json, answer.items)),
        "markers": answer.markers,
    }
    if answer.mahjong and answer.layout:
        data["layout"] = [
            {"tiles": group.tiles, "held": group.held, "jokers": group.jokers}
            for group in answer.layout
        ]
    if answer.payments is not None:
        data["payments"] = list(answer.payments)
        if answer.mahjong:
            data["how"] = _english(answer.how)
    if answer.waits is not None:
        data["waits"] = answer.waits
    if answer.advice:
        data["advice"] = _advice_json(answer.advice)
    return data


def ruling_json(ruling: Ruling) -> Json:
    """Writes a tie's ruling with the fields of docs/reference.md."""
    claims = []
    for one in ruling.claims:
        data = check_json(one.answer) | {"seat": one.seat, "wins": one.wins}
        del data["payments"]
        claims.append(data)
    return {
        "headline": with_decimals(ruling.headline),
        "winners": ruling.winners,
        "rule": ruling.rule,
        "why": with_decimals(ruling.why),
        "by_turn_order": ruling.by_turn_order,
        "claims": claims,
        "payments": list(ruling.payments),
        "penalties": list(ruling.penalties),
    }


def check(request: object) -> Json:
    """Answers a check request. Raises InputError for one that is malformed or impossible."""
    fields = Fields(request)
    fields.only(("rules", "id", *requests.CALL_FIELDS))
    rules = rules_of(fields)
    data = check_json(judge_call(rules, requests.read_call(fields)))
    if rules.game.has_rounds and not (fields.has("dealer") and fields.has("round_wind")):
        data["notes"].append(_ASSUMED_WINDS)
    if fields.has("id"):
        data["id"] = fields.values["id"]
    return data


def tie(request: object) -> Json:
    """Rules on a tied Mahjong. Raises InputError for claims that are malformed or impossible."""
    fields = Fields(request)
    fields.only(("rules", "players", *requests.TIE_FIELDS))
    return ruling_json(judge_tie(rules_of(fields), requests.read_tie(fields), read_names(fields)))


def claim(request: object) -> Json:
    """Says who takes a discard, why, and who plays next."""
    fields = Fields(request)
    fields.only(("rules", "players", *requests.CLAIM_FIELDS))
    rules = rules_of(fields)
    answer = judge_claims(rules, requests.read_claimed_discard(fields, rules), read_names(fields))
    return {
        "headline": str(answer.headline),
        "takers": answer.takers,
        "call": answer.call,
        "why": str(answer.why),
        "next": answer.next,
        "then": str(answer.then),
        "refused": [
            {"seat": one.seat, "call": one.call, "why": str(one.why)} for one in answer.refused
        ],
    }


def dice(request: object) -> Json:
    """Says who is mano and where the wall breaks. `seat` is the mano, or rolls `mano_dice`."""
    fields = Fields(request)
    fields.only(("rules", "players", *requests.DICE_FIELDS))
    answer = read_dice(rules_of(fields), requests.read_rolls(fields), read_names(fields))
    data: Json = {
        "mano": answer.mano,
        "choosing": str(answer.choosing),
        "steps": _english(answer.steps),
    }
    if wall := answer.wall_break:
        data |= {"wall": wall.wall, "stack": wall.stack, "doubles": wall.doubles}
        data["says"] = _english(wall.says)
    return data
