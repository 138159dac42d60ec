"""Files that test how a browser decodes a large photo."""

import io
import struct
import zlib

from PIL import Image

from tests.support import SAMPLE
from tests.vision.test_photos import STORED


def stored_turned(orientation, width=4001):
    """The sample, enlarged, as a camera stores it with that EXIF tag; and its size."""
    clean, exif, file = Image.open(SAMPLE), Image.Exif(), io.BytesIO()
    exif[0x0112] = orientation
    large = clean.resize((width, round(clean.height * width / clean.width)))
    large.transpose(STORED[orientation]).save(file, "JPEG", exif=exif)
    return file.getvalue(), large.size


def blank_png(width, height):
    """A whole, valid PNG of a few kilobytes, at one bit a pixel."""

    def chunk(kind, data):
        return (
            struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
        )

    header = struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    rows = zlib.compress(bytes((1 + (width + 7) // 8) * height))
    return (
        b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", rows) + chunk(b"IEND", b"")
    )
