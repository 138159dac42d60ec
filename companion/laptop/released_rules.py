"""Routes for the referee and for house rules."""

import logging

from flask import Blueprint, Response

from companion import rules
from companion.errors import InputError
from companion.fields import Json, decode
from companion.files import Shelf
from companion.laptop.requests import body, body_text, download, laptop
from companion.rules.answers import hand_json, rules_of
from companion.rules.dice import dice
from companion.rules.hand import sets_with
from companion.rules.house import PRESETS, load_preset
from companion.rules.house_file import LONGEST_FILE, parse_rules, write_rules
from companion.rules.notation import LONGEST_HAND, parse_hand, parse_tile
from companion.rules.sheet import describe
from companion.rules.situation import read_hand

api = Blueprint("rules", __name__, url_prefix="/api")
log = logging.getLogger(__name__)


def _saved() -> Shelf:
    return Shelf(laptop().data / "house-rules", ".toml")


@api.post("/check")
def check() -> Json:
    return rules.check(body().values)


@api.post("/tie")
def tie() -> Json:
    return rules.tie(body().values)


@api.post("/claim")
def claim() -> Json:
    return rules.claim(body().values)


@api.post("/dice")
def roll() -> Json:
    return dice(body().values)


@api.post("/hand")
def typed_hand() -> Json:
    fields = body()
    return hand_json(read_hand(fields, rules_of(fields)))


@api.post("/sets")
def sets() -> Json:
    fields = body()
    tiles = parse_hand(fields.text("hand", LONGEST_HAND)).free
    return {"sets": sets_with(parse_tile(fields.text("tile")), tiles)}


@api.get("/rules")
def every_rules() -> Json:
    saved = []
    for file in _saved().files():
        try:
            saved.append(parse_rules(decode(file.read_bytes())).as_json())
        except (InputError, OSError) as error:
            log.warning("%s is left out. %s", file, error)
    presets = (load_preset(name).preset for name in PRESETS)
    return {
        "presets": [{"id": p.id, "name": p.name, "about": p.about} for p in presets],
        "saved": saved,
    }


@api.post("/rules/describe")
def described() -> Json:
    return describe(rules_of(body()))


@api.post("/rules/save")
def save() -> Json:
    house = rules_of(body())
    _saved().save(house.name, write_rules(house).encode())
    return describe(house)


@api.post("/rules/forget")
def forget() -> Json:
    _saved().forget(body().text("name"))
    return every_rules()


@api.post("/rules/export")
def export() -> Response:
    return download(write_rules(rules_of(body())), "house-rules.toml", "application/toml")


@api.post("/rules/import")
def imported() -> Json:
    return describe(parse_rules(body_text(2 * LONGEST_FILE)))
