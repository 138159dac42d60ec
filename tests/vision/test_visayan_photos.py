"""Photos at a Visayan table, where winds and dragons play, and Beauty and NEWS are sets."""

import json
from dataclasses import replace

import pytest

from companion.coroutines import run_sync
from companion.vision.classify.classes import CLASSES
from companion.vision.ports import Photo
from tests.support import run
from tests.vision.support import jpeg, picture

WITH_BOTH_SETS = jpeg("123456m 234p 99s", "765z . 3142z")
AS_VISAYAN = "(567z) (1234z) 123456m 234p 99s"


def test_a_beauty_and_a_news_are_sets_only_where_the_game_has_them(ask):
    reading = ask("photos.read", attachment=WITH_BOTH_SETS, game="visayan")
    assert (reading["hand"], reading["warnings"]) == (AS_VISAYAN, [])
    assert ask("referee.check", rules="visayan", hand=reading["hand"])["answer"]["mahjong"]
    for game, role in (("filipino", "flower"), ("hong-kong", "hand")):
        tiles = ask("photos.read", attachment=WITH_BOTH_SETS, game=game)["tiles"]
        assert {tile["role"] for tile in tiles if tile["tile"].endswith("z")} == {role}


def test_the_command_sees_them_too(tmp_path):
    (tmp_path / "hand.jpg").write_bytes(WITH_BOTH_SETS)
    done = run("read", tmp_path / "hand.jpg", "--rules", "visayan", "--json")
    assert json.loads(done.stdout)["hand"] == AS_VISAYAN


@pytest.mark.parametrize(("honours_play", "doubted"), [(True, [{"1z", "3z"}]), (False, [])])
def test_a_wind_that_may_be_another_is_doubted_only_where_winds_play(reader, honours_play, doubted):
    detections = run_sync(reader.look(Photo.of(picture("123456m 234678p 99s", "1z 567z"))))
    east, west = CLASSES.index("1z"), CLASSES.index("3z")
    scores = detections.tiles.scores.copy()
    scores[:, west] = scores[:, east]
    unsure = replace(detections, tiles=replace(detections.tiles, scores=scores))
    tiles = run_sync(reader.interpret(unsure, honours_play)).tiles
    assert [{tile.tile, tile.runners_up[0]} for tile in tiles if tile.doubtful] == doubted
