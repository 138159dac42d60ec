"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
import shlex

import pytest

from companion.ledger import replay
from companion.rules.house.toml_file import parse_rules
from tests.support import ROOT, run

PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("[dm][ao]*/README.md")]


def blocks(kind):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    found = re.findall(rf"```{kind}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


@pytest.mark.parametrize(
    "example", re.split(r"^\$ ", "".join(blocks("console")), flags=re.M)[1:], ids=lambda it: it[:16]
)
def test_commands(example):
    command, _, output = example.partition("\n")
    assert run(*shlex.split(command)[1:], cwd=ROOT).stdout == output


def test_python():
    results = doctest.testfile(str(ROOT / "docs/reference.md"), False, encoding="utf-8")
    assert (results.failed, results.attempted) == (0, 3)


def test_files():
    assert parse_rules(*blocks("toml")).price("ambitions.all_chow") == 500
    assert replay(*blocks("jsonl"))["balances"] == [725, -325, -275, -225]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    targets = re.findall(r"(?:\]\(|src=\")(?!http)([^)\"#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
