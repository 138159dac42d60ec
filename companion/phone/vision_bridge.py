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

MOST_PIXELS = 120_000_000
LONGEST_SIDE = 4100  # of what is kept of a photo; more would not fit a phone's memory
REDUCTIONS = (1, 2, 4, 8)  # as the laptop's JPEG decoder has, so that both see the same pixels
SIGNATURES = (b"\xff\xd8\xff", b"\x89PNG", b"RIFF", b"GIF8", b"BM")


class Tensor(Protocol):
    dims: Iterable[int]
    data: Buffer


class Picture(Protocol):
    """Decoded and upright."""

    width: int
    height: int

    def drawInto(self, pixels: Image) -> None: ...

    def close(self) -> None: ...


class VisionBridge(Protocol):
    """See workers/sight.ts."""

    async def run(self, model: str, inputs: list[tuple[str, Floats]]) -> Iterable[Tensor]: ...

    async def open(self, data: bytes, long_side: int) -> Picture | None: ...

    async def toJpeg(self, pixels: Image) -> Buffer: ...


class WebModels:
    def __init__(self, sight: VisionBridge) -> None:
        self._sight = sight

    async def run(self, model: ModelName, inputs: Mapping[str, Floats]) -> Sequence[Floats]:
        outputs = []
        for tensor in await self._sight.run(model, list(inputs.items())):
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


class BrowserPixels(Resampler):
    def __init__(self, sight: VisionBridge) -> None:
        self._sight = sight

    async def decode(self, data: bytes, long_side: int) -> Photo:
        limits.check_file(data)
        picture = await self._sight.open(data, min(long_side, LONGEST_SIDE))
        if picture is None:
            raise _why_unopened(data)
        try:
            width, height = picture.width, picture.height
            limits.check_size(width, height, MOST_PIXELS)
            reduction = _reduction(max(width, height), long_side)
            pixels = np.empty((-(-height // reduction), -(-width // reduction), 3), np.uint8)
            picture.drawInto(pixels)
        finally:
            picture.close()
        has_more = reduction > _reduction(max(width, height), LONGEST_SIDE)
        return Photo(pixels, (width, height), data if has_more else None)

    async def to_jpeg(self, image: Image) -> bytes:
        return (await self._sight.toJpeg(np.ascontiguousarray(image))).to_bytes()

    async def from_jpeg(self, data: bytes) -> Image | None:
        try:
            return (await self.decode(data, long_side=256)).pixels
        except InputError:
            return None


def open_ports(sight: VisionBridge) -> Ports:
    return Ports(WebModels(sight), BrowserPixels(sight))
