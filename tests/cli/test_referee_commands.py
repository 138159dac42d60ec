"""The referee's commands, with what families add."""

import io
import json
import sys

import pytest

from companion.cli import main
from tests.support import ALL_CHOW, SEVEN_PAIRS


@pytest.mark.parametrize(
    ("line", "payments"),
    [
        (["check", ALL_CHOW, "--winner=0", "--todas=2", "--away=3"], [375, -125, -250, 0]),
        (["check", "--tick=siete pares", "--winner=0", "--bunot", "--away=1,3"], [300, 0, -300, 0]),
        (
            [
                "check",
                "--rules=hong-kong-common",
                "--faan=5",
                "--winner=1",
                "--bunot",
                "--liable=3",
            ],
            [0, 72, 0, -72],
        ),
        (
            ["tie", "1=1m", f"2={SEVEN_PAIRS}", "--discarder=0", "--tile=6s", "--away=3"],
            [-350, -175, 525, 0],
        ),
        (["tie", "1=plain", "2=tick:All Chow, single", "--discarder=0"], [-300, -150, 600, -150]),
        (["tie", "--rules=hong-kong", "1=faan:4", "2=Faan: 6", "--discarder=0"], [-16, 16, 0, 0]),
    ],
)
def test_fewer_players_ticks_and_faan(capsys, line, payments):
    assert main([*line, "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["payments"] == payments


def test_a_claim_in_a_familys_words(capsys):
    main(["claim", "--discarder=0", "--away=1", "2=chow", "3=kang"])
    assert capsys.readouterr().out.startswith("Seat 3 takes it. Kong beats chow.")


def test_an_absent_winner_is_an_error(capsys):
    assert main(["check", ALL_CHOW, "--winner=3", "--away=3"]) == 2
    assert "away cannot win" in capsys.readouterr().err


def test_a_batchs_errors_carry_their_ids(capsys, monkeypatch):
    requests = [
        {"id": 0, "hand": "two flowers"},
        {"ID": "b", "hand": ALL_CHOW, "rules": "handbok"},
        {"id": ["c"], "hand": ALL_CHOW, "discader": 1},
        {"id": "d", "hand": ALL_CHOW, "Hand": "1m"},
        {"hand": "1x"},
    ]
    lines = "\n".join(map(json.dumps, requests)).encode()
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines)))
    main(["check", "--batch"])
    answers = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert all(answer["error"] for answer in answers)
    assert [answer.get("id") for answer in answers] == [0, "b", ["c"], "d", None]
