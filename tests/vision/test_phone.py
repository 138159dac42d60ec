"""A phone has numpy alone, and its models answer later. It must read as the laptop does."""

import asyncio

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.coroutines import run_sync
from companion.laptop.imaging.draw_outlines import encoded
from companion.laptop.imaging.pixels import OpenCvPixels
from companion.training.data.corpus import load_photos
from companion.vision.image.resample import Resampler
from companion.vision.pipeline import Reader
from companion.vision.ports import Photo, Ports
from tests.support import SAMPLE, SAMPLE_HAND, awaited
from tests.vision.support import jpeg, picture, read

IMAGE = cv2.imread(str(SAMPLE))


class PhonePixels(Resampler, OpenCvPixels):
    """OpenCV stands in for the browser's decoder, and for nothing else."""


class Waiting:
    def __init__(self, models):
        self.models = models

    async def run(self, model, inputs):
        assert all(it.dtype == np.float32 and it.flags.c_contiguous for it in inputs.values())
        await asyncio.sleep(0)
        return await self.models.run(model, inputs)


@pytest.fixture
def phone(reader):
    return Reader(Ports(Waiting(reader.ports.models), PhonePixels()))


@pytest.mark.parametrize("degrees", [0, 25])
def test_the_sample(phone, degrees):
    turn = cv2.getRotationMatrix2D((600, 500), degrees, 1)
    image = cv2.warpAffine(IMAGE, turn + [[0, 0, 100], [0, 0, 250]], (1500, 1100), borderMode=1)
    assert awaited(phone.read(Photo.of(image))).hand[:-2] == SAMPLE_HAND[:-2]


def test_real_photos(phone, reader, shared):
    photos = [it.pixels() for it in load_photos(shared, "unseen") if it.scene == "parlour"]
    alike = [awaited(phone.read(Photo.of(it))).hand == read(reader, it).hand for it in photos]
    assert sum(alike) >= len(photos) - 2 > 20


def test_ports_that_wait_cannot_be_run_at_once(phone):
    with pytest.raises(RuntimeError, match="event loop"):
        run_sync(phone.read(Photo.of(IMAGE)))


@given(st.integers(-60, 1200), st.integers(-60, 380), st.integers(20, 300), st.integers(20, 300))
def test_a_crop_is_much_the_same_anywhere(x, y, width, height):
    soft, box = cv2.blur(IMAGE, (5, 5)), np.array([[x, y, x + width, y + height]], float)
    ours, theirs = (it.cut(soft, box, 64).astype(int) for it in (Resampler(), OpenCvPixels()))
    assert abs(ours - theirs).mean() < 2.5


def test_the_viewfinder_says_what_to_do(ask):
    def glimpse(frame, **more):
        return ask("photos.glimpse", attachment=frame, **more)

    row = "123456m 234678p 45s"
    first = glimpse(jpeg(row))
    assert (len(first["boxes"]), first["hint"], first["says"]) == (14, "hold_still", "Hold still")
    assert glimpse(jpeg(row), before=first["boxes"])["hint"] == "ready"
    assert glimpse(jpeg(row, "", ""), before=first["boxes"])["hint"] == "hold_still"
    assert glimpse(jpeg(row, tile_pixels=34))["hint"] == "closer"
    assert glimpse(jpeg(row, tile_pixels=104))["hint"] == "further"
    felt = picture(row)[:200]
    assert [glimpse(encoded(image))["hint"] for image in (felt, felt // 8)] == ["nothing", "dark"]
