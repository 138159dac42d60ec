"""Whatever the companion says has an id, and a translation into every language."""

import ast
import string

import polib
import pytest

from companion.messages import LANGUAGES, joined, listed, say, verbatim
from scripts.update_messages import CATALOGUES, PACKAGE, messages_in_source

ONLY_FOR_DEVELOPERS = ("training", "cli")  # the command line speaks English


def blanks(phrase):
    return {name for _, name, _, _ in string.Formatter().parse(phrase) if name is not None}


@pytest.mark.parametrize("language", [one for one in LANGUAGES if one != "en"])
def test_every_message_is_translated_with_the_same_blanks(language):
    faults = []
    for area, messages in messages_in_source().items():
        entries = polib.pofile(str(CATALOGUES / language / f"{area}.po"))
        catalogue = {entry.msgctxt: entry for entry in entries}
        for message_id, english in messages.items():
            entry = catalogue.get(message_id)
            if not entry or entry.msgid != english or not entry.msgstr:
                faults.append(f"{message_id} is not translated")
            elif blanks(entry.msgstr) != blanks(english):
                faults.append(f"{message_id} has other blanks")
    assert not faults


def calls_in_the_source():
    for file in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
                yield file.relative_to(PACKAGE), node


def test_every_blank_is_given_a_value():
    faults = []
    for file, call in calls_in_the_source():
        if call.func.id == "say":
            given = {keyword.arg for keyword in call.keywords}
            if None not in given and not blanks(call.args[1].value) <= given:
                faults.append(f"{file}:{call.lineno}")
    assert not faults


def test_no_error_for_a_player_is_plain_english():
    ours = ("Input", "Notation", "Illegal", "TooLarge", "NotFound", "HostOnly", "Busy", "Setup")
    faults = [
        f"{file}:{call.lineno}"
        for file, call in calls_in_the_source()
        if call.func.id.removesuffix("Error") in ours
        and file.parts[0] not in ONLY_FOR_DEVELOPERS
        and any(isinstance(argument, ast.Constant | ast.JoinedStr) for argument in call.args)
    ]
    assert not faults


def test_the_phrase_is_translated_and_then_filled():
    names = listed([verbatim("{Lola}"), "Ben and Co", "Cora"])
    assert names.in_language("fil") == "{Lola}, Ben and Co at Cora"
    assert str(joined([names, say("common.none", "won.")])) == "{Lola}, Ben and Co and Cora won."


def test_a_right_to_left_name_keeps_its_place_in_a_sentence():
    name = verbatim("דנה")
    assert str(name) == "דנה"
    assert str(listed([name, "45"])) == "\u2068דנה\u2069 and 45"


def test_lists_take_the_punctuation_of_their_language():
    words = joined(["Ben", joined(["A", "B", "C"], ", ")], ": ")
    assert (str(words), words.in_language("zh-Hant")) == ("Ben: A, B, C", "Ben：A、B、C")
