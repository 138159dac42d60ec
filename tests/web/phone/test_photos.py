"""The browser opens, shrinks, cuts and turns a phone's photos. It must read as the laptop does."""

import io

import cv2
import numpy as np
import pytest
from PIL import Image

from companion.laptop.imaging.draw_outlines import encoded
from tests.support import SAMPLE, SAMPLE_HAND
from tests.vision.support import read
from tests.vision.test_photos import STORED


@pytest.mark.parametrize("orientation", STORED)
def test_a_large_photo_is_read_upright_and_measured_at_full_size(engine, orientation):
    clean, exif, file = Image.open(SAMPLE), Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    large = clean.resize((4001, round(clean.height * 4001 / clean.width)))
    large.transpose(STORED[orientation]).save(file, "JPEG", exif=exif)
    seen = engine.ask("photos.read", attachment=file.getvalue())
    assert (seen["hand"], seen["size"]) == (SAMPLE_HAND, list(large.size))


@pytest.mark.parametrize("degrees", [0, 25])
def test_each_tile_is_found_where_the_laptop_finds_it(engine, reader, degrees):
    turn = cv2.getRotationMatrix2D((600, 500), degrees, 1) + np.array([[0, 0, 100], [0, 0, 250]])
    photo = encoded(cv2.warpAffine(cv2.imread(str(SAMPLE)), turn, (1500, 1100), borderMode=1))
    seen, laptop = engine.ask("photos.read", attachment=photo), read(reader, photo)
    assert seen["hand"] == laptop.hand
    boxes = np.array([tile["box"] for tile in seen["tiles"]])
    assert max(abs(boxes - tile.box).max(axis=1).min() for tile in laptop.tiles) <= 4
