"""The Models and Pixels ports: onnxruntime-web runs the models, and the browser opens photos."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Protocol

import numpy as np

from companion.errors import InputError
from companion.phone.javascript import Buffer
from companion.service.photos import limits
from companion.vision.image.boxes import Floats, Image
from companion.vision.image.resample import Resampler
from companion.vision.ports import ModelName, Photo, Ports

LONGEST_SIDE = 4100  # of what is kept of a photo; more would not fit a phone's memory
REDUCTIONS = (1, 2, 4, 8)  # as the laptop's JPEG decoder has, so that both see the same pixels
TAUGHT_SIDE = 256  # more than a taught set's pictures have
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"RIFF", b"GIF8", b"BM")


class Tensor(Protocol):
    dims: Iterable[int]
    data: Buffer


class Header(Protocol):
    """What a file says of itself, before it is decoded."""

    width: int
    height: int
    isJpeg: bool


class Picture(Protocol):
    """A decoded, upright photo. The width and height are those of its full size."""

    width: int
    height: int

    def drawInto(self, pixels: Image) -> None: ...

    def close(self) -> None: ...


class VisionBridge(Protocol):
    """The worker's side is workers/vision-bridge.ts."""

    async def run(self, model: str, inputs: list[tuple[str, Floats]]) -> Iterable[Tensor]: ...

    def readHeader(self, data: bytes) -> Header | None: ...

    def takeOffered(self, long_side: int) -> Picture | None: ...

    async def open(self, data: bytes, long_side: int) -> Picture | None: ...

    async def toJpeg(self, pixels: Image) -> Buffer: ...


class WebModels:
    def __init__(self, bridge: VisionBridge) -> None:
        self._bridge = bridge

    async def run(self, model: ModelName, inputs: Mapping[str, Floats]) -> Sequence[Floats]:
        outputs = []
        for tensor in await self._bridge.run(model, list(inputs.items())):
            output = np.empty(tuple(tensor.dims), np.float32)
            tensor.data.assign_to(output.reshape(-1))
            outputs.append(output)
        return outputs


def _why_unopened(data: bytes) -> InputError:
    if limits.is_heic(data):
        return InputError(limits.NO_HEIC)
    if data.startswith(SIGNATURES):
        return InputError(limits.DAMAGED)
    return InputError(limits.NOT_A_PHOTO)


def _reduction(longest: int, wanted: int) -> int:
    enough = max(each for each in REDUCTIONS if each == 1 or longest / each >= wanted)
    return max(enough, -(-longest // LONGEST_SIDE))


def _as_photo(picture: Picture | None, data: bytes, long_side: int) -> Photo:
    """Copies a picture's pixels into an array, and closes it."""
    if picture is None:
        raise _why_unopened(data)
    try:
        width, height = picture.width, picture.height
        reduction = _reduction(max(width, height), long_side)
        pixels = np.empty((-(-height // reduction), -(-width // reduction), 3), np.uint8)
        picture.drawInto(pixels)
    finally:
        picture.close()
    has_more = reduction > _reduction(max(width, height), LONGEST_SIDE)
    return Photo(pixels, (width, height), data if has_more else None)


class BrowserPixels(Resampler):
    def __init__(self, bridge: VisionBridge) -> None:
        self._bridge = bridge

    async def decode(self, data: bytes, long_side: int) -> Photo:
        """Opens the call's attachment, with the pixels that the page decoded if they suffice."""
        self._check_size(data)
        side = min(long_side, LONGEST_SIDE)
        picture = self._bridge.takeOffered(side) or await self._bridge.open(data, side)
        return _as_photo(picture, data, long_side)

    def _check_size(self, data: bytes) -> None:
        """Refuses from the header alone, since a small file can unpack to gigabytes."""
        limits.check_file(data)
        header = self._bridge.readHeader(data)
        if header is None:
            raise _why_unopened(data)
        limits.check_size(header.width, header.height, limits.most_pixels(header.isJpeg))

    async def to_jpeg(self, image: Image) -> bytes:
        return (await self._bridge.toJpeg(np.ascontiguousarray(image))).to_bytes()

    async def from_jpeg(self, data: bytes) -> Image | None:
        try:
            self._check_size(data)
            return _as_photo(await self._bridge.open(data, TAUGHT_SIDE), data, TAUGHT_SIDE).pixels
        except InputError:
            return None


def open_ports(bridge: VisionBridge) -> Ports:
    return Ports(WebModels(bridge), BrowserPixels(bridge))
