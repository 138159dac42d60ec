"""Photos as people really have them read the same as the clean one."""

import io
import re
import sys

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from companion.errors import InputError
from companion.laptop.imaging import pixels
from companion.vision.detect import find_boxes
from companion.vision.image.boxes import overlaps
from companion.vision.pipeline import LONG_SIDE
from companion.vision.quality import doubts, photo_faults
from tests.support import FIXTURES, SAMPLE, SAMPLE_HAND, run
from tests.vision.support import jpeg, picture, read

CLEAN = Image.open(SAMPLE).convert("RGB")
TURN = Image.Transpose
# What a camera stores for each EXIF orientation: the inverse of what the tag asks for.
STORED = {
    2: TURN.FLIP_LEFT_RIGHT,
    3: TURN.ROTATE_180,
    4: TURN.FLIP_TOP_BOTTOM,
    5: TURN.TRANSPOSE,
    6: TURN.ROTATE_90,
    7: TURN.TRANSVERSE,
    8: TURN.ROTATE_270,
}


def open_photo(data):
    return pixels.open_photo(data, LONG_SIDE)


def saved(image, kind="JPEG", **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def far_away():
    frame = Image.new("RGB", (4032, 3024), CLEAN.getpixel((5, 5)))
    frame.paste(CLEAN.resize((CLEAN.width * 3 // 4, CLEAN.height * 3 // 4)), (2500, 1900))
    return saved(frame)


def with_clear_border():
    image = Image.new("RGBA", (CLEAN.width + 200, CLEAN.height + 200), (255, 0, 0, 0))
    image.paste(CLEAN, (100, 100))
    return saved(image, "PNG")


FORMS = {
    "sideways": lambda: saved(CLEAN.transpose(TURN.ROTATE_90)),
    "other way": lambda: saved(CLEAN.transpose(TURN.ROTATE_270)),
    "upside down": lambda: saved(CLEAN.transpose(TURN.ROTATE_180)),
    "slanted": lambda: saved(CLEAN.rotate(20, Image.Resampling.BICUBIC, expand=True)),
    "progressive": lambda: saved(CLEAN, progressive=True),
    "CMYK": lambda: saved(CLEAN.convert("CMYK")),
    "PNG with alpha": with_clear_border,
    "PNG with a palette": lambda: saved(CLEAN.quantize(), "PNG"),
    "PNG of 16 bits": lambda: cv2.imencode(".png", cv2.imread(str(SAMPLE)) * np.uint16(257))[
        1
    ].tobytes(),
    "WebP": lambda: saved(CLEAN, "WEBP"),
    "HEIC": (FIXTURES / "sample.heic").read_bytes,
    "chat app": lambda: saved(CLEAN.resize((800, 800 * CLEAN.height // CLEAN.width)), quality=35),
    "far": far_away,
    "64 megapixels": lambda: saved(
        CLEAN.resize((9248, 9248 * CLEAN.height // CLEAN.width)).crop((0, -1500, 9248, 5436))
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_another_form_reads_the_same(reader, form):
    hand = read(reader, FORMS[form]()).hand
    assert (
        re.sub(r"\df$", "2f", hand) == SAMPLE_HAND
    )  # a flower's number is the player's to confirm


def boxes(reading):
    return np.array([seen.box for seen in reading.tiles])


@pytest.mark.parametrize("kind", ["JPEG", "WEBP"])
@pytest.mark.parametrize("orientation", STORED)
def test_boxes_fit_the_upright_photo_at_full_size(reader, orientation, kind):
    scale, exif = 3 if kind == "JPEG" else 1, Image.Exif()
    exif[0x0112] = orientation
    large = CLEAN.resize((CLEAN.width * scale, CLEAN.height * scale))
    reading = read(reader, saved(large.transpose(STORED[orientation]), kind, exif=exif))
    clean = read(reader, SAMPLE.read_bytes())
    assert (reading.hand, reading.size) == (SAMPLE_HAND, large.size)
    assert overlaps(boxes(reading) / scale, boxes(clean)).max(axis=1).min() > 0.8


def test_grey_of_16_bits_keeps_its_shades():
    grey = cv2.imread(str(SAMPLE), cv2.IMREAD_GRAYSCALE)
    photo = open_photo(cv2.imencode(".png", grey * np.uint16(257))[1].tobytes())
    assert (photo.pixels[..., 0] == grey).all()


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "empty"),
        (b"%PDF-1.7", "not a photo"),
        (SAMPLE.read_bytes()[:20_000], "cut short"),
        (saved(CLEAN, "PNG")[:20_000], "cut short"),
        (b"\0\0\0\x18ftypheic" + bytes(99), "HEIC"),
        (saved(CLEAN.resize((4, 4))), "too small"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_not_a_photo_is_named(data, says):
    with pytest.raises(InputError, match=says):
        open_photo(data)


def test_without_a_decoder_heic_says_what_to_do(monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match="HEIC.*Most Compatible"):
        open_photo(FORMS["HEIC"]())


@given(
    st.sampled_from(["JPEG", "PNG", "WEBP"]), st.integers(0, 300), st.binary(min_size=1, max_size=2)
)
def test_a_damaged_file_opens_or_is_refused_in_words(kind, place, junk):
    data = saved(CLEAN.resize((64, 32)), kind)
    try:
        assert open_photo(data[:place] + junk + data[place + len(junk) :]).pixels.shape[2] == 3
    except InputError as error:
        assert str(error)


@pytest.mark.parametrize(
    ("spoil", "warning"),
    [
        (lambda image: image // 7, photo_faults.TOO_DARK),
        (lambda image: cv2.GaussianBlur(image, (0, 0), 5.5), photo_faults.BLURRED),
        (
            lambda image: cv2.resize(image, None, fx=0.2, fy=0.2, interpolation=cv2.INTER_AREA),
            photo_faults.TOO_FAR,
        ),
        *((lambda image, x=x: image[:, x:], photo_faults.CUT_OFF) for x in (75, 90, 105)),
        (lambda image: image[:100], photo_faults.NO_TILES),
        (lambda image: image[:20, :900], photo_faults.NO_TILES),
    ],
)
def test_a_poor_photo_says_what_to_do(reader, spoil, warning):
    assert warning in read(reader, spoil(cv2.imread(str(SAMPLE))).copy()).warnings


@pytest.mark.parametrize("margin", [3, 12])
def test_a_whole_row_that_fills_the_frame_is_not_called_cut_off(reader, margin):
    image = picture("123456m 234678p 45699s")
    row = boxes(read(reader, image))
    reading = read(reader, image[:, row[:, 0].min() - margin : row[:, 2].max() + margin].copy())
    assert (len(reading.own), reading.flagged) == (17, False)


@pytest.mark.parametrize(
    ("tiles", "width"), [("1s", 420), ("5z", 300), ("9p 7z", 280), ("123m", 220)]
)
def test_a_few_tiles_close_up(ask, tiles, width):
    photo = jpeg(tiles, tile_pixels=width, size=(1000, 750))
    seen = ask("photos.read", purpose="tiles", attachment=photo)
    assert seen["hand"] == tiles


def test_an_american_joker_is_named_left_out_and_warned_of(ask):
    seen = ask("photos.read", attachment=jpeg("123456m 23p J 678p 45699s"), language="fil")
    assert seen["hand"] == "123456m 23678p 45699s"
    assert [it["role"] for it in seen["tiles"] if it["tile"] == "joker"] == ["ignored"]
    (warning,) = seen["warnings"]
    assert (warning["id"], warning["text"]) == (
        "vision.joker",
        doubts.JOKER_SEEN.in_language("fil"),
    )


def test_more_tiles_than_the_limit_are_warned_of(reader):
    image = picture(*["123456789m 123456789p 1234s"] * 10, tile_pixels=40, size=(1000, 960))
    reading = read(reader, image)
    assert doubts.TOO_MANY in reading.warnings and len(reading.tiles) > 0.9 * find_boxes.MOST_TILES


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak from /proc")
def test_a_70_megapixel_png_is_in_memory_only_once(tmp_path):
    Image.new("RGBA", (9600, 7200), (9, 99, 9, 200)).save(tmp_path / "a.png", compress_level=1)
    code = f"""
from companion.laptop.imaging.pixels import open_photo
print(open_photo(open({str(tmp_path / "a.png")!r}, "rb").read(), 1900).size[0])
print(*(line.split()[1] for line in open("/proc/self/status") if "VmHWM" in line))
"""
    width, kilobytes = map(int, run("-c", code, command=[sys.executable]).stdout.split())
    assert width == 9600 and kilobytes < 450_000
