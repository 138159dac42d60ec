"""The browser opens a phone's photos, and may shrink them as it does."""

import io

import pytest
from PIL import Image

from tests.support import SAMPLE, SAMPLE_HAND
from tests.vision.test_photos import STORED


@pytest.mark.parametrize("orientation", STORED)
def test_a_large_photo_is_read_upright_and_measured_at_full_size(engine, orientation):
    clean, exif, file = Image.open(SAMPLE), Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    large = clean.resize((4001, round(clean.height * 4001 / clean.width)))
    large.transpose(STORED[orientation]).save(file, "JPEG", exif=exif)
    seen = engine.ask("photos.read", attachment=file.getvalue())
    assert (seen["hand"], seen["size"]) == (SAMPLE_HAND, list(large.size))
