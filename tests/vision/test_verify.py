"""The row and the tiles' colour mend a detector's mistakes, which are made here on purpose."""

import cv2
import numpy as np
import pytest

from companion.coroutines import run_sync
from companion.vision.classify.choose_names import blanks_and_backs
from companion.vision.classify.classes import CLASSES
from companion.vision.classify.classifier import chances
from companion.vision.detect.candidates import Examiner
from companion.vision.detect.find_boxes import Found
from companion.vision.detect.verify_boxes import verify
from companion.vision.image import colours
from companion.vision.image.corners import corners_of
from companion.vision.ports import Photo
from tests.support import names_in
from tests.vision.support import picture

ROW = names_in("123m 4p 567s #### 99m")


@pytest.fixture(scope="module")
def row(reader):
    image = picture("123m 4p 567s #### 99m")
    boxes = run_sync(reader.look(Photo.of(image))).tiles.boxes
    assert len(boxes) == len(ROW)
    return image, boxes[boxes[:, 0].argsort()]


def examiner(reader, image):
    return Examiner(reader.ports, image, None, reader.heuristics)


def verified(reader, image, boxes):
    tiles, _ = run_sync(
        verify(examiner(reader, image), Found(corners_of(boxes), np.full(len(boxes), 0.85)))
    )
    odds = blanks_and_backs(tiles, chances(tiles.scores))
    return [CLASSES[name] for name in odds.argmax(axis=1)[tiles.boxes[:, 0].argsort()]]


def test_a_tile_that_was_missed_is_found_in_its_gap(reader, row):
    image, boxes = row
    assert verified(reader, image, np.delete(boxes, 5, axis=0)) == ROW


def test_a_row_is_followed_past_the_last_tile_that_was_found(reader, row):
    image, boxes = row
    assert verified(reader, image, boxes[2:]) == ROW


def test_dark_keys_beside_a_light_set_are_no_tiles_but_a_black_set_is(reader):
    light = picture("123m 456p 789s", ".", "258m")
    boxes = run_sync(reader.look(Photo.of(light))).tiles.boxes
    far_edge = int(np.sort(boxes[:, 3])[2]) + 10
    with_keys = np.vstack([255 - light[:far_edge], light[far_edge:]])
    assert verified(reader, with_keys, boxes) == names_in("123m 456p 789s")
    assert len(verified(reader, 255 - light, boxes)) == len(boxes)


def test_one_back_leads_to_the_rest_of_its_secret(reader, row):
    image, boxes = row
    assert verified(reader, image, boxes[:8]) == ROW[:11]


@pytest.mark.parametrize(
    ("place", "read", "meant"), [(8, "5z", "back"), (1, "back", "5z"), (1, "5z", "5z")]
)
def test_colour_tells_a_blank_white_dragon_from_a_back(reader, row, place, read, meant):
    image, boxes = row
    names = [*ROW[:place], read, *ROW[place + 1 :]]
    odds = np.eye(len(CLASSES) - 1)[[CLASSES.index(name) for name in names]]
    tiles = run_sync(examiner(reader, image).examine(boxes, 0.9))
    mended = blanks_and_backs(tiles, odds)
    assert [CLASSES[name] for name in mended.argmax(axis=1)] == [
        *ROW[:place],
        meant,
        *ROW[place + 1 :],
    ]


@pytest.mark.parametrize(
    ("light", "odd"), [((0.7, 0.7, 0.7), False), ((1, 0.5, 0.9), True), ((0.3, 0.3, 0.3), True)]
)
def test_a_shadow_is_forgiven_and_another_material_is_not(reader, row, light, odd):
    image, boxes = row[0].copy(), row[1]
    edge = int(boxes[0, 2])
    image[:, :edge] = cv2.multiply(image[:, :edge], (*light, 1))
    first, rest = (
        run_sync(examiner(reader, image).examine(it, 0.9)) for it in (boxes[:1], boxes[1:7])
    )
    assert colours.unlike(first.colour_change(rest)).tolist() == [odd]
