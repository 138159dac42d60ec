"""The project's cases, asked as a page asks them."""

import json

import pytest

from tests.service.memory import RefusedError
from tests.support import CASES, jsonl


def answer_to(ask, request):
    # In a case, a null discarder says that the winner drew the tile.
    self_drawn = request.get("discarder", "unsaid") is None
    try:
        return ask("referee.check", **request, self_drawn=self_drawn)["answer"]
    except RefusedError as refusal:
        assert refusal.status == 400 and refusal.id != "common.bad_request", refusal
        return {"error": True}


@pytest.mark.parametrize(("name", "count"), [("worked", 53), ("family", 15), ("generated", 500)])
def test_every_hand(ask, name, count):
    cases = jsonl(CASES / f"{name}.jsonl")
    assert len(cases) == count
    for case in cases:
        answer, wanted = answer_to(ask, case["request"]), dict(case["expect"])
        assert set(wanted.pop("ambitions", [])) <= set(answer.get("ambitions", [])), case
        assert {field: answer.get(field) for field in wanted} == wanted, case


def test_the_night(ask):
    token = ask("tables.import_night", attachment=(CASES / "night.jsonl").read_bytes())["token"]
    table = ask("tables.look", token=token)["table"]
    assert {
        "balances": [player["balance"] for player in table["players"]],
        "pot": table["pot"],
        "markers": [player["markers"] for player in table["players"]],
    } == json.loads((CASES / "night.expected.json").read_text())
