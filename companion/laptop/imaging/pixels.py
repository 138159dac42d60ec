"""The Pixels port, with OpenCV and Pillow. It opens photos as people really have them."""

import io
import warnings

import cv2
import numpy as np
import PIL.ExifTags
import PIL.Image
import PIL.ImageFile
import PIL.ImageOps

from companion.errors import InputError
from companion.service.photos import limits
from companion.vision.image.boxes import GREY, Floats, Image
from companion.vision.image.corners import half_axes, middles, samples_per_pixel
from companion.vision.ports import Photo

MOST_PIXELS = 120_000_000
MOST_PIXELS_UNPACKED = 70_000_000  # for formats that cannot be decoded small
LONGEST_UNPACKED = 4100  # those are shrunk to this, a band at a time
BAND = 256  # rows
END_OF_JPEG = b"\xff\xd9"
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF")
_REDUCED = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}


def _header(data: bytes) -> PIL.ImageFile.ImageFile:
    heic = limits.is_heic(data)
    try:
        if heic:
            import pillow_heif

            pillow_heif.register_heif_opener()
        with warnings.catch_warnings(action="ignore"):
            return PIL.Image.open(io.BytesIO(data), formats=("HEIF",) if heic else _FORMATS)
    except PIL.Image.DecompressionBombError:
        raise limits.too_many_pixels(MOST_PIXELS) from None
    except (OSError, ValueError, ImportError):
        raise InputError(limits.NO_HEIC if heic else limits.NOT_A_PHOTO) from None


def _as_rgb(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith("I"):  # 16-bit grey, which Pillow would clip to white
        picture = PIL.Image.fromarray((np.asarray(picture) >> 8).astype(np.uint8))
    if not picture.has_transparency_data:
        return picture.convert("RGB")
    seen, backed = picture.convert("RGBA"), PIL.Image.new("RGB", picture.size, "gray")
    backed.paste(seen, mask=seen)
    return backed


def _decode_other(picture: PIL.Image.Image) -> Image:
    """Converts a band at a time, so that the whole picture is in memory only once."""
    picture.load()
    width, height = picture.size
    factor = max(width, height) // LONGEST_UNPACKED + 1
    small = PIL.Image.new("RGB", (-(-width // factor), -(-height // factor)))
    for top in range(0, height, BAND * factor):
        band = picture.crop((0, top, width, min(top + BAND * factor, height)))
        small.paste(_as_rgb(band).reduce(factor), (0, top // factor))
    orientation = PIL.ExifTags.Base.Orientation
    small.getexif()[orientation] = picture.getexif().get(orientation, 1)
    picture.close()
    PIL.ImageOps.exif_transpose(small, in_place=True)
    return cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR)


def _decode_jpeg(data: bytes, picture: PIL.ImageFile.ImageFile, reduction: int) -> Image | None:
    """Older OpenCVs fill a file that was cut short with grey, so its end is looked for first."""
    after_the_header = picture.fp.tell() if picture.fp else 0  # a thumbnail has an end of its own
    if data.rfind(END_OF_JPEG, after_the_header) < 0:
        return None
    return cv2.imdecode(np.frombuffer(data, np.uint8), _REDUCED[reduction])


def open_photo(data: bytes, long_side: int) -> Photo:
    limits.check_file(data)
    picture = _header(data)
    width, height = picture.size
    is_jpeg = picture.format in ("JPEG", "MPO")
    limits.check_size(width, height, MOST_PIXELS if is_jpeg else MOST_PIXELS_UNPACKED)
    reduction = max(r for r in _REDUCED if r == 1 or max(width, height) / r >= long_side)
    try:
        pixels = _decode_jpeg(data, picture, reduction) if is_jpeg else _decode_other(picture)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, cv2.error):
        pixels = None
    if pixels is None:
        raise InputError(limits.DAMAGED)
    if (pixels.shape[1] > pixels.shape[0]) != (width > height):
        width, height = height, width
    return Photo(pixels, (width, height), data if is_jpeg and reduction > 1 else None)


def cut_out(image: Image, box: Floats, side: int) -> Image:
    """The box, stretched square."""
    x0, y0, x1, y1 = box.tolist()
    extent = max(round(x1 - x0), 2), max(round(y1 - y0), 2)
    patch = cv2.getRectSubPix(image, extent, ((x0 + x1 - 1) / 2, (y0 + y1 - 1) / 2))
    method = cv2.INTER_AREA if min(extent) > side else cv2.INTER_LINEAR
    return cv2.resize(patch, (side, side), interpolation=method)


def flat_face(image: Image, corners: Floats, side: int) -> Image:
    """A parallelogram as a square. Training shares this with reading, so that they cannot drift."""
    fine = side * samples_per_pixel(corners, side)
    axes = half_axes(corners) * 2 / fine
    warp = np.c_[axes, middles(corners) - 0.5 - axes.sum(axis=1) * (fine - 1) / 2]
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    face = cv2.warpAffine(image, warp, (fine, fine), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return cv2.resize(face, (side, side), interpolation=cv2.INTER_AREA)


class OpenCvPixels:
    async def decode(self, data: bytes, long_side: int) -> Photo:
        return open_photo(data, long_side)

    async def to_jpeg(self, image: Image) -> bytes:
        return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()

    async def from_jpeg(self, data: bytes) -> Image | None:
        try:
            return open_photo(data, long_side=256).pixels
        except InputError:
            return None

    def resize(self, image: Image, size: tuple[int, int]) -> Image:
        # Halving is OpenCV's fast path for area averaging.
        while image.shape[1] >= 2 * size[0] and image.shape[0] >= 2 * size[1]:
            image = cv2.resize(image, (image.shape[1] // 2, image.shape[0] // 2))
        method = cv2.INTER_AREA if image.shape[1] > size[0] else cv2.INTER_LINEAR
        return cv2.resize(image, size, interpolation=method)

    def cut(self, image: Image, boxes: Floats, side: int) -> Image:
        crops = [cut_out(image, box, side) for box in boxes]
        return np.array(crops, np.uint8).reshape(-1, side, side, 3)

    def flatten(self, image: Image, corners: Floats, side: int) -> Image:
        image = np.ascontiguousarray(image)
        crops = [flat_face(image, face, side) for face in corners]
        return np.array(crops, np.uint8).reshape(-1, side, side, 3)

    def warp(self, image: Image, homography: Floats, size: tuple[int, int]) -> Image:
        to_edges = np.array([[1, 0, 0.5], [0, 1, 0.5], [0, 0, 1]])  # OpenCV counts from centres
        between_centres = np.linalg.inv(to_edges) @ homography @ to_edges
        return cv2.warpPerspective(image, between_centres, size, borderValue=[GREY] * 3)
