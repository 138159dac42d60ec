"""Resizes, cuts and warps pictures in plain numpy, for a phone, which has no OpenCV."""

import numpy as np

from companion.vision.image.boxes import GREY, Floats, Image
from companion.vision.image.corners import half_axes, middles, samples_per_pixel

# Shrinking by more than twice this skips rows first: a few samples average nearly as well as all.
LEAST_SAMPLES = 2.5
BAND = 32  # rows warped at a time: WebAssembly never gives back the memory that it once needed
_EVEN_BYTES, _HALVES, _BYTE = np.array([0x00FF00FF00FF00FF, 0x0080008000800080, 8], np.uint64)


def _mixed(image: Image, indices: Floats, shares: Floats) -> Image:
    """Row n of the result is the rows `indices[:, n]`, mixed in `shares[:, n]`.

    A phone's numpy has no vector instructions, so each 64-bit word carries four sums of 16 bits:
    one array for the even bytes, and one for the odd. The shares become whole 256ths.
    """
    count, length = indices.shape[1], image[0].size
    weights = np.diff(np.rint(256 * shares.cumsum(axis=0)), axis=0, prepend=0).astype(np.uint64)
    rows = np.zeros((count, length + -length % 8), np.uint8)
    words = rows.view(np.uint64)
    even, odd = np.full(words.shape, _HALVES), np.full(words.shape, _HALVES)
    for index, weight in zip(indices, weights[..., None], strict=True):
        rows[:, :length] = image[index].reshape(count, length)
        even += (words & _EVEN_BYTES) * weight
        odd += ((words >> _BYTE) & _EVEN_BYTES) * weight
    words[:] = ((even >> _BYTE) & _EVEN_BYTES) | (odd & ~_EVEN_BYTES)
    return rows[:, :length].reshape(count, -1, 3)


def _stretched(image: Image, start: float, stop: float, count: int) -> Image:
    """The rows from `start` to `stop` as `count` rows, each the mean of those that it covers."""
    skip = max(int((stop - start) / count / LEAST_SAMPLES), 1)
    image, start, stop = image[skip // 2 :: skip], start / skip, stop / skip
    step = (stop - start) / count
    span = max(step, 1)  # enlarging then blends the two nearest rows
    tops = start + (np.arange(count) + 0.5) * step - span / 2
    rows = np.floor(tops) + np.arange(int(np.ceil(span)) + 1)[:, None]
    shares = (np.minimum(rows + 1, tops + span) - np.maximum(rows, tops)).clip(0) / span
    indices = rows.astype(np.intp).clip(0, len(image) - 1)
    return _mixed(image, indices, shares)


def _transposed(image: Image) -> Image:
    """Moving whole pixels is several times quicker than moving their three colours one by one."""
    pixels = np.ascontiguousarray(image).view("V3")[..., 0]
    return np.ascontiguousarray(pixels.T)[..., None].view(np.uint8)


def _part(image: Image, box: Floats, width: int, height: int) -> Image:
    x0, y0, x1, y1 = box.tolist()
    left = int(np.clip(x0 - 1, 0, image.shape[1] - 1))
    strip = _stretched(image[:, left : max(int(x1) + 2, left + 1)], y0, y1, height)
    return _transposed(_stretched(_transposed(strip), x0 - left, x1 - left, width))


def _sampled(image: Image, x: Floats, y: Floats) -> Image:
    """The colour at each place, blended from the four nearest pixels."""
    height, width = image.shape[:2]
    left, top = x.astype(np.intp).clip(0, width - 2), y.astype(np.intp).clip(0, height - 2)
    right_share = (x - left).astype(np.float32).clip(0, 1)[..., None]
    lower_share = (y - top).astype(np.float32).clip(0, 1)[..., None]
    flat, first = image.reshape(-1, 3), top * width + left

    def blended(index: Floats) -> Floats:
        near = flat.take(index, axis=0).astype(np.float32)
        return np.asarray(near + (flat.take(index + 1, axis=0) - near) * right_share)

    upper = blended(first)
    return np.asarray((upper + (blended(first + width) - upper) * lower_share + 0.5), np.uint8)


def _flat(image: Image, corners: Floats, side: int) -> Image:
    """One parallelogram as a square. Where it shrinks, each pixel is the mean of several."""
    samples = samples_per_pixel(corners, side)
    steps = ((np.arange(side * samples) + 0.5) / (side * samples) * 2 - 1).astype(np.float32)
    x, y = (
        (middle + across * steps) + (down * steps)[:, None]
        for middle, (across, down) in zip(
            middles(corners).tolist(), half_axes(corners).tolist(), strict=True
        )
    )
    if samples == 1:
        return _sampled(image, x - 0.5, y - 0.5)
    height, width = image.shape[:2]
    places = y.astype(np.intp).clip(0, height - 1) * width + x.astype(np.intp).clip(0, width - 1)
    total = np.full((side, side, 3), samples**2 // 2, np.uint16)
    for row, column in np.ndindex(samples, samples):
        total += image.reshape(-1, 3).take(places[row::samples, column::samples], axis=0)
    return (total // samples**2).astype(np.uint8)


class Resampler:
    """The geometry of the Pixels port."""

    def resize(self, image: Image, size: tuple[int, int]) -> Image:
        return _part(image, np.array([0, 0, image.shape[1], image.shape[0]]), *size)

    def cut(self, image: Image, boxes: Floats, side: int) -> Image:
        crops = np.empty((len(boxes), side, side, 3), np.uint8)
        for index, box in enumerate(boxes):
            crops[index] = _part(image, box, side, side)
        return crops

    def flatten(self, image: Image, corners: Floats, side: int) -> Image:
        image = np.ascontiguousarray(image)
        crops = np.empty((len(corners), side, side, 3), np.uint8)
        for index, face in enumerate(corners):
            crops[index] = _flat(image, face, side)
        return crops

    def warp(self, image: Image, homography: Floats, size: tuple[int, int]) -> Image:
        height, width = image.shape[:2]
        image, back = np.ascontiguousarray(image), np.linalg.inv(homography).tolist()
        warped = np.empty((size[1], size[0], 3), np.uint8)
        across = np.arange(size[0], dtype=np.float32) + 0.5
        for top in range(0, size[1], BAND):
            down = np.arange(top, min(top + BAND, size[1]), dtype=np.float32) + 0.5
            x, y, depth = (a * across + (b * down + c)[:, None] for a, b, c in back)
            x, y = x / depth.clip(1e-6), y / depth.clip(1e-6)
            band = _sampled(image, x.clip(0, width) - 0.5, y.clip(0, height) - 0.5)
            band[(x < 0) | (y < 0) | (x > width) | (y > height)] = GREY
            warped[top : top + BAND] = band
        return warped
