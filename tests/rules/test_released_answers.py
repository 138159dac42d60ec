"""Requests and house rules mean what they meant to release 0.1.

The fixture holds that release's own answers to random requests under random house rules. It leaves
out what was mended on purpose: impossible Hong Kong ticks, and ties by value with no money.
"""

from companion import rules
from companion.errors import InputError
from companion.rules.api.answers import dice
from tests.support import FIXTURES, jsonl

ASK = {"check": rules.check, "tie": rules.tie, "claim": rules.claim, "dice": dice}


def test_the_answers_of_the_first_release():
    cases = jsonl(FIXTURES / "released-answers.jsonl")
    assert len(cases) == 340
    for case in cases:
        try:
            answer = ASK[case["ask"]](case["request"])
        except InputError:
            answer = {"error": True}
        assert {field: answer.get(field) for field in case["answer"]} == case["answer"], case
