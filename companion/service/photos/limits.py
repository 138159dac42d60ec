"""The limits on a photo's file and size, and the messages for a file that is refused."""

from companion.errors import InputError, TooLargeError
from companion.messages import say

# web/src/lib/decode-photo.ts has the same three, so that the page decodes nothing past them.
LARGEST_FILE = 60_000_000
MOST_PIXELS_JPEG = 120_000_000
MOST_PIXELS_OTHER = 70_000_000  # only a JPEG can be decoded small
LEAST_SIDE = 16

NOT_A_PHOTO = say(
    "vision.not_a_photo", "This file is not a photo. Choose a JPEG, PNG or WebP picture."
)
DAMAGED = say("vision.damaged", "This photo is damaged or was cut short. Take it or send it again.")
NO_HEIC = say(
    "vision.no_heic",
    "This HEIC photo cannot be opened. Take the photo from this page, or on an iPhone choose "
    "Settings > Camera > Formats > Most Compatible.",
)


def is_heic(data: bytes) -> bool:
    return data[4:8] == b"ftyp" and data[8:12] in (b"heic", b"heix", b"hevc", b"mif1", b"msf1")


def check_file(data: bytes) -> None:
    if not data:
        raise InputError(say("vision.empty", "The file is empty, not a photo."))
    if len(data) > LARGEST_FILE:
        most = LARGEST_FILE // 10**6
        raise TooLargeError(
            say("vision.too_large", "This file is too large: {most} MB at most.", most=most)
        )


def most_pixels(is_jpeg: bool) -> int:
    return MOST_PIXELS_JPEG if is_jpeg else MOST_PIXELS_OTHER


def too_many_pixels(most: int) -> TooLargeError:
    return TooLargeError(
        say(
            "vision.too_many_pixels",
            "This photo has too many pixels: {most} megapixels at most. Send a smaller one.",
            most=most // 10**6,
        )
    )


def check_size(width: int, height: int, most: int) -> None:
    """Refuses a picture with more than `most` pixels, or one too small to hold a tile."""
    if width * height > most:
        raise too_many_pixels(most)
    if min(width, height) < LEAST_SIDE:
        raise InputError(
            say(
                "vision.too_small",
                "This picture is only {width} by {height} pixels: too small to read.",
                width=width,
                height=height,
            )
        )
