"""The page's catalogues, in every language."""

import re

import pytest

from companion.messages import LANGUAGES
from scripts.update_phrases import AREAS, SOURCE, all_translations, phrases_in, translations_in

each_translation = pytest.mark.parametrize("language", [one for one in LANGUAGES if one != "en"])


def blanks(text):
    return sorted(re.findall(r"\{\w+\}", text))


@each_translation
@pytest.mark.parametrize("area", AREAS)
def test_every_phrase_is_translated_with_the_same_blanks(language, area):
    known = translations_in(language, area)
    assert sorted(known) == phrases_in(area), "run scripts/update_phrases.py"
    assert [phrase for phrase in known if blanks(phrase) != blanks(known[phrase])] == []


@each_translation
def test_areas_agree_on_a_phrase_that_they_share(language):
    merged = all_translations(language)
    pairs = [pair for area in AREAS for pair in translations_in(language, area).items()]
    assert [(phrase, words) for phrase, words in pairs if merged[phrase] != words] == []


def test_every_phrase_is_a_literal_that_the_catalogues_can_find():
    hidden = re.compile(r"""\b(?:t|rich)\(\s*[^\s"']""")
    files = [file for file in SOURCE.rglob("*.ts*") if file.name != "i18n.ts"]
    assert [file.name for file in files if hidden.search(file.read_text(encoding="utf-8"))] == []


@each_translation
def test_only_the_laptops_own_phrases_speak_of_a_laptop(language):
    areas = [area for area in AREAS if area != "laptop"]
    pairs = [pair for area in areas for pair in translations_in(language, area).items()]
    assert [pair for pair in pairs if "laptop" in " ".join(pair).lower()] == []
