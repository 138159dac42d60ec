"""Outlines a reading on its photo."""

import cv2
import numpy as np

from companion.vision.image.boxes import Image
from companion.vision.ports import Photo
from companion.vision.result import PhotoResult

_PAINTS = {
    "hand": (90, 220, 60),
    "meld": (255, 190, 60),
    "winning": (0, 215, 255),
    "flower": (220, 120, 255),
    "ignored": (150, 150, 150),
}
_DOUBT = (40, 40, 255)


def outlined(photo: Photo, reading: PhotoResult) -> Image:
    image = photo.pixels.copy()
    for seen in reading.tiles:
        x0, y0, x1, y1 = (round(edge / photo.reduction) for edge in seen.box)
        paint = _DOUBT if seen.flagged else _PAINTS[seen.role]
        weight, scale = max((x1 - x0) // 30, 1), max((x1 - x0) / 90, 0.4)
        outline = (np.array(seen.corners) / photo.reduction).round().astype(np.int32)
        cv2.polylines(image, [outline], True, paint, weight, cv2.LINE_AA)
        label = seen.tile + "?" * seen.flagged
        (width, height), _ = cv2.getTextSize(label, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
        cv2.rectangle(image, (x0, y0 - height - 3), (x0 + width, y0), paint, -1)
        cv2.putText(image, label, (x0, y0 - 2), cv2.FONT_HERSHEY_SIMPLEX, scale, (0, 0, 0), weight)
    return image


def encoded(image: Image, suffix: str = ".jpg", quality: int = 85) -> bytes:
    options = [] if suffix.lower() == ".png" else [cv2.IMWRITE_JPEG_QUALITY, quality]
    return cv2.imencode(suffix, image, options)[1].tobytes()
