"""Opens a photo as people really have them, upright, and no larger than reading needs."""

import io
import warnings
from dataclasses import dataclass

import cv2
import numpy as np
import PIL.Image
import PIL.ImageOps

from companion.errors import InputError, TooLargeError
from companion.vision.geometry import Image

LARGEST_FILE = 60_000_000
MOST_PIXELS = 120_000_000
MOST_PIXELS_UNPACKED = 70_000_000  # for formats that cannot be decoded small
LONG_SIDE = 1900  # a row of 17 tiles keeps about 100 pixels a tile
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}
_DAMAGED = "This photo is damaged or was cut short. Take it or send it again."
_HEIC = (
    "This HEIC photo cannot be opened. Take the photo from this page, or on an iPhone choose "
    "Settings > Camera > Formats > Most Compatible."
)
_TOO_MANY_PIXELS = "This photo has too many pixels: {} megapixels at most. Send a smaller one."


@dataclass(frozen=True)
class Photo:
    pixels: Image
    size: tuple[int, int]  # width and height, upright and at full size
    jpeg: bytes | None = None

    @classmethod
    def of(cls, pixels: Image) -> "Photo":
        return cls(pixels, (pixels.shape[1], pixels.shape[0]))

    @property
    def reduction(self) -> float:
        return float(self.size[0] / self.pixels.shape[1])

    def sharper(self) -> "Photo":
        """The same photo with twice the pixels each way, if its file has them."""
        if self.jpeg is None or self.reduction < 1.5:
            return self
        return Photo(_decode_jpeg(self.jpeg, round(self.reduction) // 2), self.size, self.jpeg)


def _decode_jpeg(data: bytes, reduction: int) -> Image:
    pixels = cv2.imdecode(np.frombuffer(data, np.uint8), _REDUCED[reduction])
    if pixels is None:
        raise InputError(_DAMAGED)
    return pixels


def _decode_other(picture: PIL.Image.Image) -> Image:
    PIL.ImageOps.exif_transpose(picture, in_place=True)
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if picture.has_transparency_data:
        seen, picture = picture.convert("RGBA"), PIL.Image.new("RGB", picture.size, "gray")
        picture.paste(seen, mask=seen)
    picture = picture if picture.mode == "RGB" else picture.convert("RGB")
    return cv2.cvtColor(
        np.asarray(picture.reduce(max(picture.size) // 4100 + 1)), cv2.COLOR_RGB2BGR
    )


def _header(data: bytes) -> PIL.Image.Image:
    if not data:
        raise InputError("The file is empty, not a photo.")
    if len(data) > LARGEST_FILE:
        raise TooLargeError(f"This file is too large: {LARGEST_FILE // 10**6} MB at most.")
    heic = data[4:8] == b"ftyp" and data[8:12] in (b"heic", b"heix", b"hevc", b"mif1", b"msf1")
    try:
        if heic:
            import pi_heif

            pi_heif.register_heif_opener()
        with warnings.catch_warnings(action="ignore"):
            return PIL.Image.open(io.BytesIO(data), formats=("HEIF",) if heic else _FORMATS)
    except PIL.Image.DecompressionBombError:
        raise TooLargeError(_TOO_MANY_PIXELS.format(MOST_PIXELS // 10**6)) from None
    except (OSError, ValueError, ImportError):
        if heic:
            raise InputError(_HEIC) from None
        raise InputError("This file is not a photo. Choose a JPEG, PNG or WebP picture.") from None


def open_photo(data: bytes) -> Photo:
    picture = _header(data)
    width, height = picture.size
    is_jpeg = picture.format in ("JPEG", "MPO")
    most = MOST_PIXELS if is_jpeg else MOST_PIXELS_UNPACKED
    if width * height > most:
        raise TooLargeError(_TOO_MANY_PIXELS.format(most // 10**6))
    if min(width, height) < 16:
        raise InputError(f"This picture is only {width} by {height} pixels: too small to read.")
    try:
        if is_jpeg:
            reduction = max(r for r in _REDUCED if r == 1 or max(width, height) / r >= LONG_SIDE)
            pixels = _decode_jpeg(data, reduction)
        else:
            pixels = _decode_other(picture)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error):
        raise InputError(_DAMAGED) from None
    if (pixels.shape[1] > pixels.shape[0]) != (width > height):
        width, height = height, width
    return Photo(pixels, (width, height), data if is_jpeg else None)
