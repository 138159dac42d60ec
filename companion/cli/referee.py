"""The commands that need only the rules and the ledger."""

import codecs
import io
import json
import sys
import unicodedata
from argparse import Namespace
from collections.abc import Callable, Iterator

from companion import rules as engine
from companion.cli.inputs import read_file, rules_named
from companion.errors import InputError, shown
from companion.fields import Fields, Json, as_key, decode, load_json
from companion.rules.house.rules import HouseRules
from companion.rules.house.toml_file import write_rules
from companion.rules.money import with_decimals

_PASSED_ON = (
    *("winner", "discarder", "joker", "dealer", "round_wind", "flowers", "tile"),
    *("flags", "bonuses", "ambitions", "faan", "liable"),
)


def _request(args: Namespace) -> Json:
    request: Json = {"rules": rules_named(args.rules)}
    for key in _PASSED_ON:
        if getattr(args, key, None) is not None:
            request[key] = getattr(args, key)
    if args.away:
        request["away"] = [seat for seats in args.away for seat in seats.split(",")]
    return request


def _pairs(texts: list[str], key: str) -> list[Json]:
    for text in texts:
        if "=" not in text:
            raise InputError(f"{shown(text)} needs its seat first, like 1={key}.")
    return [dict(zip(("seat", key), text.split("=", 1), strict=True)) for text in texts]


def _payments(payments: list[int], rules: HouseRules) -> Iterator[str]:
    for seat, cents in enumerate(payments):
        if cents:
            amount = with_decimals(rules.show(abs(cents)))
            yield f"Seat {seat} {'collects' if cents > 0 else 'pays'} {amount}"


def _item(item: Json) -> str:
    customary = "(customary)" if item["customary"] else ""
    return " ".join(filter(None, (item["name"], item["price"], customary, item.get("chinese"))))


def _verdict(answer: Json, rules: HouseRules) -> Iterator[str]:
    yield f"{answer['headline']} {answer['worth']}".strip()
    yield from answer["reasons"]
    for item in answer["items"]:
        yield f"  {_item(item)}"
    if advice := answer.get("advice"):
        groups = " ".join("".join(group) for group in advice["groups"])
        yield f"Nearest: {groups}; loose: {' '.join(advice['loose']) or 'none'}"
        yield f"{advice['off']} off. These help: {' '.join(advice['helps']) or 'none'}"
        for discard in advice["discards"]:
            yield f"Discard {discard['tile']} to wait on {' '.join(discard['waits'])}"
    yield from answer.get("how", [])
    yield from _payments(answer.get("payments", []), rules)
    if answer["markers"]:
        yield f"Markers: {answer['markers']}"
    yield from answer["notes"]


def _ruling(ruling: Json, rules: HouseRules) -> Iterator[str]:
    yield f"{ruling['headline']}. {ruling['why']}"
    for one in ruling["claims"]:
        names = ", ".join(item["name"] for item in one["items"])
        said = f"{names} {one['worth']}" if one["mahjong"] else f"thrown out. {one['reasons'][0]}"
        yield f"  Seat {one['seat']}: {said}"
    if ruling["by_turn_order"] is not None:
        yield f"By turn order alone, seat {ruling['by_turn_order']} would win."
    yield from _payments(ruling["payments"], rules)
    yield from (f"False Mahjong: {line}" for line in _payments(ruling["penalties"], rules))


def _who_takes(answer: Json, rules: HouseRules) -> Iterator[str]:
    yield f"{answer['headline']}. {answer['why']} {answer['then']}"
    yield from (f"Seat {no['seat']} cannot {no['call']}. {no['why']}" for no in answer["refused"])


def _say(
    args: Namespace,
    ask: Callable[[object], Json],
    words: Callable[[Json, HouseRules], Iterator[str]],
    request: Json,
) -> int:
    answer = ask(request)
    print(json.dumps(answer) if args.json else "\n".join(words(answer, request["rules"])))
    return 0


def _id_in(source: object) -> Json:
    for key, value in source.items() if isinstance(source, dict) else ():
        if as_key(key) == "id" and value is not None:
            return {"id": value}
    return {}


def _batch_answer(line: str, house: HouseRules) -> Json:
    source = None
    try:
        source = load_json(line)
        request = Fields(source).values
        return engine.check(request | {"rules": request.get("rules") or house})
    except InputError as error:
        return {"error": str(error)} | _id_in(source)


def _batch(house: HouseRules) -> int:
    raw = io.BufferedReader(sys.stdin.buffer)  # type: ignore[type-var]
    wide = raw.peek(2)[:2] in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
    for line in io.TextIOWrapper(raw, "utf-16" if wide else "utf-8-sig", errors="replace"):
        if line.strip():
            print(json.dumps(_batch_answer(line, house)), flush=True)
    return 0


def check(args: Namespace) -> int:
    """Runs `companion check`: judges one hand, or with --batch one request for each line."""
    request = _request(args)
    if args.batch:
        return _batch(request["rules"])
    if args.bunot and args.discarder is not None:
        raise InputError("A win is by --bunot or from a --discarder, not both.")
    if args.hand or not (args.ambitions or args.faan):
        request["hand"] = " ".join(args.hand)
    if args.bunot:
        request["discarder"] = None
    return _say(args, engine.check, _verdict, request)


def _claim(pair: Json) -> Json:
    """Reads what was typed after "SEAT=": tiles, "plain", "tick:all_chow,single" or "faan:5"."""
    seat, text = pair["seat"], unicodedata.normalize("NFKC", pair["hand"])
    kind, _, rest = text.partition(":")
    if as_key(text) == "plain":
        return {"seat": seat, "ambitions": []}
    if as_key(kind) == "tick":
        return {"seat": seat, "ambitions": [name for name in rest.split(",") if name.strip()]}
    if as_key(kind) == "faan":
        return {"seat": seat, "faan": rest}
    return pair


def tie(args: Namespace) -> int:
    """Runs `companion tie`: rules on two or three claims of Mahjong on one discard."""
    claims = [_claim(pair) for pair in _pairs(args.claims, "hand")]
    return _say(args, engine.tie, _ruling, _request(args) | {"claims": claims})


def claim(args: Namespace) -> int:
    """Runs `companion claim`: says who gets a discard."""
    request = _request(args) | {"calls": _pairs(args.calls, "call")}
    return _say(args, engine.claim, _who_takes, request)


def rules(args: Namespace) -> int:
    """Runs `companion rules`: writes house rules as a file to edit."""
    text = write_rules(rules_named(args.rules))
    if args.output is None:
        print(text, end="")
        return 0
    try:
        args.output.write_text(text, encoding="utf-8")
    except OSError as error:
        raise InputError(f"Cannot write {args.output}: {error.strerror}.") from None
    return 0


def replay(args: Namespace) -> int:
    """Runs `companion replay`: plays a night file through, and prints what everybody owes."""
    from companion.ledger.night_file import LARGEST_FILE, read_night, totals
    from companion.service.settle_up.views import settling_view

    _, night = read_night(decode(read_file(args.night, LARGEST_FILE)))
    print(json.dumps(totals(night)) if args.json else with_decimals(settling_view(night).summary))
    return 0
