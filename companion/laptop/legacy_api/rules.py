"""The first release's routes for the referee and for house rules, which answer in English."""

from flask import Blueprint, Response

from companion.fields import Json
from companion.laptop.http.request_helpers import body, body_text, download, laptop
from companion.rules.api import answers
from companion.rules.api.describe import describe
from companion.rules.api.requests import rules_of
from companion.rules.hand.hand import sets_with
from companion.rules.hand.notation import LONGEST_HAND, parse_hand, parse_tile
from companion.rules.house.presets import load_preset
from companion.rules.house.toml_file import LONGEST_FILE, parse_rules, write_rules
from companion.rules.referee.win_request import read_hand
from companion.service.house.saved_rules import file_of, saved_rules, store_of

api = Blueprint("rules", __name__, url_prefix="/api")
# That release's presets, in its order.
_PRESETS = (
    *("handbook", "club", "jokers", "classic"),
    *("hong-kong", "hong-kong-common", "hong-kong-chicken"),
)


@api.post("/check")
def check() -> Json:
    return answers.check(body().values)


@api.post("/tie")
def tie() -> Json:
    return answers.tie(body().values)


@api.post("/claim")
def claim() -> Json:
    return answers.claim(body().values)


@api.post("/dice")
def roll() -> Json:
    return answers.dice(body().values)


@api.post("/hand")
def typed_hand() -> Json:
    fields = body()
    return answers.hand_json(read_hand(fields.text("hand", LONGEST_HAND), rules_of(fields)))


@api.post("/sets")
def sets() -> Json:
    fields = body()
    tiles = parse_hand(fields.text("hand", LONGEST_HAND)).free
    return {"sets": sets_with(parse_tile(fields.text("tile")), tiles)}


@api.get("/rules")
def every_rules() -> Json:
    presets = map(load_preset, _PRESETS)
    return {
        "presets": [{"id": one.id, "name": one.name, "about": str(one.about)} for one in presets],
        "saved": [rules.as_json() for rules in saved_rules(laptop())],
    }


@api.post("/rules/describe")
def described() -> Json:
    return describe(rules_of(body()))


@api.post("/rules/save")
def save() -> Json:
    house = rules_of(body())
    store_of(laptop()).save(house.name, file_of(house))
    return describe(house)


@api.post("/rules/forget")
def forget() -> Json:
    store_of(laptop()).forget(body().text("name"))
    return every_rules()


@api.post("/rules/export")
def export() -> Response:
    return download(write_rules(rules_of(body())), "house-rules.toml", "application/toml")


@api.post("/rules/import")
def imported() -> Json:
    return describe(parse_rules(body_text(2 * LONGEST_FILE)))
