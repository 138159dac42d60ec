"""The page's Filipino catalogues."""

import re

import pytest

from scripts.update_phrases import AREAS, SOURCE, all_filipino, filipino_in, phrases_in


def blanks(text):
    return sorted(re.findall(r"\{\w+\}", text))


@pytest.mark.parametrize("area", AREAS)
def test_filipino_covers_every_phrase_with_the_same_blanks(area):
    filipino = filipino_in(area)
    assert sorted(filipino) == phrases_in(area), "run scripts/update_phrases.py"
    assert [phrase for phrase in filipino if blanks(phrase) != blanks(filipino[phrase])] == []


def test_areas_agree_on_a_phrase_that_they_share():
    merged = all_filipino()
    pairs = [pair for area in AREAS for pair in filipino_in(area).items()]
    assert [(phrase, words) for phrase, words in pairs if merged[phrase] != words] == []


def test_every_phrase_is_a_literal_that_the_catalogues_can_find():
    hidden = re.compile(r"""\b(?:t|rich)\(\s*[^\s"']""")
    files = [file for file in SOURCE.rglob("*.ts*") if file.name != "i18n.ts"]
    assert [file.name for file in files if hidden.search(file.read_text(encoding="utf-8"))] == []


def test_only_the_laptops_own_phrases_speak_of_a_laptop():
    pairs = [pair for area in AREAS if area != "laptop" for pair in filipino_in(area).items()]
    assert [pair for pair in pairs if "laptop" in " ".join(pair).lower()] == []
