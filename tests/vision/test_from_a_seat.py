"""The whole pipeline on hands seen from other seats, and on things that are not the player's."""

from dataclasses import replace

import numpy as np
import pytest

from companion.training.measures.seats import VIEWS, from_a_seat
from companion.training.sample import on_felt, own_style
from companion.training.synthetic.faces import TileSet
from companion.training.synthetic.layouts import WALL, Placed
from companion.training.synthetic.projection import Camera
from companion.training.synthetic.scenes import draw_tiles
from companion.training.synthetic.video_clips import laid
from companion.vision.image.boxes import covered
from companion.vision.image.corners import boxes_around
from companion.vision.layout.owner_features import ONE_OF_EACH
from companion.vision.quality import doubts, photo_faults
from tests.support import names_in
from tests.vision.support import picture, read

STYLE = own_style()
HAND = "123456m 234678p 45699s"


def camera_at(pan, tilt):
    camera = Camera(np.zeros(3), 24, np.radians(tilt), np.radians(pan), 0)
    table = np.array([[x, y, 0] for x in (-9.5, 9.5) for y in (-3, 3)])
    camera.frame(table, 60, np.ones(4))
    return camera


@pytest.mark.parametrize(("pan", "tilt"), [(0, 60), (45, 50), (90, 45), (180, 45), (230, 55)])
def test_solid_tiles_read_the_same_from_every_seat(reader, pan, tilt):
    layout = laid([names_in("456m 234678p 4599s . 6s"), names_in("123m . . 17z")])
    result = read(reader, on_felt(layout, STYLE, camera_at(pan, tilt)))
    assert result.hand == "[123m] 456m 234678p 4599s +6s 17z"
    for tile in result.tiles:  # a box is still the upright one around the face
        assert tile.box == pytest.approx(boxes_around(np.array(tile.corners)), abs=1)


@pytest.mark.parametrize("view", VIEWS)
def test_a_news_and_a_beauty_in_a_photo_are_sets(reader, view):
    image = from_a_seat(picture("123456m 234p 99s", "1234z . 567z"), view)
    result = read(reader, image, honours_play=True, special_sets=ONE_OF_EACH)
    assert sorted(result.hand.split()) == sorted(["(1234z)", "(567z)", "123456m", "234p", "99s"])
    assert not result.warnings


def test_a_face_up_tile_on_a_wall_is_not_counted(reader):
    wall = [Placed("back", x, 2, WALL, level=level) for x in range(-5, 4) for level in (0, 1)]
    wall[9] = replace(wall[9], name="4s")
    hand = [replace(tile, y=-1.5) for tile in laid([names_in("123456m 234678p 9s")])]
    assert read(reader, on_felt(hand + wall, STYLE, camera_at(10, 30))).hand == "123456m 234678p 9s"


def test_the_four_backs_beside_a_face_up_tile_are_no_secret(reader):
    wall = [Placed(name, x - 3, 1.5, WALL) for x, name in enumerate(["back"] * 4 + ["4s", "back"])]
    hand = [replace(tile, y=-0.5) for tile in laid([names_in("123456m 234678p 9s")])]
    result = read(reader, on_felt(hand + wall, STYLE, camera_at(0, 20)))
    assert [tile.tile for tile in result.own] == names_in("123456m 234678p 9s")


def with_pale_backs_and_blanks(*rows):
    style = {name: faces for name, faces in STYLE.items() if name != "5z"}
    tiles = TileSet(np.random.default_rng(0), [style], plain=True)
    tiles.body, tiles.back, tiles.seam = np.array([235, 240, 242]), np.array([215, 200, 240]), 0.8
    camera = camera_at(15, 25)
    image = np.full((*camera.size[::-1], 3), (70, 105, 30), np.uint8)
    draw_tiles(image, camera, laid([names_in(row) for row in rows]), tiles, np.array([0, 0, 1]))
    return image


def test_pale_backs_are_a_secret_and_blank_faces_are_white_dragons(reader):
    result = read(reader, with_pale_backs_and_blanks("456m 234678p 45699s", "1z 5555z . ####"))
    assert (result.hand, len(result.questions)) == ("456m 234678p 45699s 15555z", 1)


def test_a_blank_at_a_rows_end_is_a_tile(reader):
    image = with_pale_backs_and_blanks("5z 123456m 234678p 5z")
    assert read(reader, image, honours_play=True).hand == "123456m 234678p 55z"


def test_a_warning_marks_the_place_that_it_is_about(reader):
    result = read(reader, picture("123456m 23p J 678p 45699s"))
    joker = next(tile for tile in result.tiles if tile.tile == "joker")
    assert result.places_of(doubts.JOKER_SEEN) == (joker.box,)

    image = picture(HAND)
    first = np.array([min(tile.box for tile in read(reader, image).tiles)])
    edge = first[0, 0] + 40
    (place,) = read(reader, image[:, edge:].copy()).places_of(photo_faults.CUT_OFF)
    assert covered(np.array([place]), first - [edge, 0, edge, 0]) > 0.7
