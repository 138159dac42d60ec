"""The browser opens, shrinks, cuts and turns a phone's photos. It must read as the laptop does."""

import cv2
import numpy as np
import pytest

from companion.laptop.imaging.draw_outlines import encoded
from tests.service.memory import RefusedError
from tests.support import SAMPLE, SAMPLE_HAND
from tests.vision.support import read
from tests.vision.test_photos import STORED
from tests.web.large_photos import blank_png, stored_turned

# Safari has no ImageDecoder. Each decoding of a file is noted, with the width that came out.
AS_SAFARI = """
  delete self.ImageDecoder;
  self.decodings = [];
  const create = createImageBitmap;
  self.createImageBitmap = async (source, ...options) => {
    const bitmap = await create(source, ...options);
    decodings.push(bitmap.width);
    return bitmap;
  };
"""


@pytest.mark.parametrize("orientation", STORED)
def test_a_large_photo_is_read_upright_and_measured_at_full_size(engine, orientation):
    photo, size = stored_turned(orientation)
    seen = engine.ask("photos.read", attachment=photo)
    assert (seen["hand"], seen["size"]) == (SAMPLE_HAND, list(size))


def test_without_reduced_decoding_a_photo_is_decoded_once_and_small(device, tmp_path):
    device.switch_on().context.add_init_script(AS_SAFARI)
    phone = device.open("#/learn-tile")
    phone.photo("Choose a photo", SAMPLE)
    phone.see("Another tile")
    names = phone.front.inner_text()
    (engine,) = (worker for worker in phone.page.workers if "engine" in worker.url)
    engine.evaluate(f"() => {{ {AS_SAFARI} }}")

    def decoded_by_choosing(data, says):
        (tmp_path / "photo").write_bytes(data)
        phone.page.evaluate("decodings.length = 0")
        phone.photo("Choose a photo", tmp_path / "photo")
        phone.until("decodings.length > 0 || document.querySelector('[role=alert]') !== null")
        phone.see(says)
        large = [width for width in phone.page.evaluate("decodings") if width > 1000]
        return large + engine.evaluate("decodings")

    for orientation in (3, 6):
        assert decoded_by_choosing(stored_turned(orientation)[0], "Another tile") == [2001]
        assert phone.front.inner_text() == names
    assert decoded_by_choosing(blank_png(20_000, 20_000), "70 megapixels at most") == []


def test_a_png_past_the_stated_limit_is_refused(engine):
    with pytest.raises(RefusedError, match="70 megapixels at most"):
        engine.ask("photos.read", attachment=blank_png(12_000, 9000))


@pytest.mark.parametrize("degrees", [0, 25])
def test_each_tile_is_found_where_the_laptop_finds_it(engine, reader, degrees):
    turn = cv2.getRotationMatrix2D((600, 500), degrees, 1) + np.array([[0, 0, 100], [0, 0, 250]])
    photo = encoded(cv2.warpAffine(cv2.imread(str(SAMPLE)), turn, (1500, 1100), borderMode=1))
    seen, laptop = engine.ask("photos.read", attachment=photo), read(reader, photo)
    assert seen["hand"] == laptop.hand
    boxes = np.array([tile["box"] for tile in seen["tiles"]])
    assert max(abs(boxes - tile.box).max(axis=1).min() for tile in laptop.tiles) <= 4
