"""A game is a folder and a line in one list, and an ambition is one record."""

import ast
import re
from pathlib import Path

import grimp
import pytest

import companion
from companion.rules import check
from companion.rules.api.describe import describe
from companion.rules.games import GAMES
from companion.rules.games.filipino import ambitions
from companion.rules.house import parse, presets, settings

PACKAGE = Path(companion.__file__).parent
GAME_FOLDERS = {folder for game in GAMES.values() for folder in game.folders}
each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@pytest.fixture(scope="module")
def imports():
    """Every import in the package, those for types alone included."""
    return grimp.build_graph("companion", cache_dir=None)


def test_only_the_games_import_a_game(imports):
    for folder in GAME_FOLDERS:
        importers = imports.find_downstream_modules(folder, as_package=True)
        direct = {
            module
            for module in importers
            for imported in imports.find_modules_directly_imported_by(module)
            if imported.startswith(folder)
        }
        assert "companion.rules.games" in direct
        assert [one for one in direct if not one.startswith("companion.rules.games")] == []


def test_the_rules_have_no_import_circle(imports):
    assert imports.nominate_cycle_breakers("companion.rules") == set()


def test_no_game_is_named_outside_the_games():
    """Format 1 and the first release's routes name theirs, and training names picture layouts."""
    allowed = ("rules/games/", "ledger/format_1/", "laptop/legacy_api/", "training/")
    named = [
        f"{path}:{node.lineno}"
        for path in PACKAGE.rglob("*.py")
        if not path.relative_to(PACKAGE).as_posix().startswith(allowed)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Constant) and node.value in GAMES
    ]
    assert named == []


def test_the_page_names_no_game():
    """It reads what a game does from the rules' description, so a new game needs no change."""
    names_a_game = re.compile("[\"'`](" + "|".join(GAMES) + ")[\"'`]")
    assert names_a_game.search('if (rules.game === "hong-kong")')
    sources = [
        path
        for path in (PACKAGE.parent / "web" / "src").rglob("*.ts*")
        if ".gen." not in path.name and "legacy" not in path.parts
    ]
    assert len(sources) > 100
    assert [path.name for path in sources if names_a_game.search(path.read_text("utf-8"))] == []


@each_game
def test_settings_and_code_name_the_same_ambitions(game):
    listed = settings.settings_for(game.id)
    ids = [ambition.id for ambition in game.ambitions]
    sections = {one.section for one in listed.values() if one.is_ambition}
    priced = {key for key, one in listed.items() if one.section in sections and not one.sheet}
    assert len(set(ids)) == len(ids)
    assert {listed[key].name for key in priced} == set(ids) >= set(game.most_often)
    assert all(listed[key].is_ambition for key in priced)
    assert {one.needs for one in listed.values()} <= {"", *listed}


@each_game
def test_every_preset_file_is_offered(game):
    folder = PACKAGE.parent.joinpath(*game.folders[-1].split("."), "presets")
    assert {file.stem for file in folder.iterdir()} == set(game.presets)


def test_games_that_share_a_key_share_its_words():
    """One message id has one translation."""
    english = settings.english_of_settings()
    for game in GAMES:
        for key, setting in settings.settings_for(game).items():
            assert english.get(f"settings.{key}", "") == setting.label, key
            assert english.get(f"settings.{key}.means", "") == setting.means, key


@pytest.fixture
def with_a_new_ambition(monkeypatch):
    new = ambitions.FilipinoAmbition(
        id="all_simples",
        name="All Simples",
        means="No 1s or 9s.",
        example="234m 456m 234p 678p 456s 88s",
        in_reading=lambda hand: not any(tile.is_terminal for tile in hand.kinds),
        later=True,
        always_named=False,
    )
    caches = (settings.settings_for, settings.named_settings, presets.load_preset, parse._unchanged)
    with monkeypatch.context() as patch:
        patch.setattr(ambitions, "AMBITIONS", (*ambitions.AMBITIONS, new))
        patch.setattr(GAMES["filipino"], "ambitions", ambitions.AMBITIONS)
        patch.setitem(ambitions.BY_ID, new.id, new)
        for cached in caches:
            cached.cache_clear()
        yield new
    for cached in caches:
        cached.cache_clear()


def test_one_record_adds_an_ambition_and_changes_no_table_that_does_not_price_it(request):
    win = {"hand": "234m 456m 234p 678p 456s 88s"}
    before = check(win), describe(parse.read_rules("handbook"))
    request.getfixturevalue("with_a_new_ambition")
    assert (check(win), describe(parse.read_rules("handbook"))) == before
    priced = {"ambitions.all_simples": 0.75}
    assert check(win | {"rules": priced})["value"] == before[0]["value"] + 75
    assert check({"rules": priced, "ambitions": ["All Simples"]})["value"] == 175
