"""Defines what a host supplies for reading photos. Pictures are arrays of blue, green and red."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from companion.vision.image.boxes import Floats, Image

ModelName = Literal["detector", "classifier", "numerals", "owners"]


@dataclass(frozen=True)
class Photo:
    pixels: Image  # upright, and perhaps smaller than the file's
    size: tuple[int, int]  # width and height, upright and at full size
    file: bytes | None = None  # if decoding it again would give more pixels

    @classmethod
    def of(cls, pixels: Image) -> "Photo":
        return cls(pixels, (pixels.shape[1], pixels.shape[0]))

    @property
    def reduction(self) -> float:
        return float(self.size[0] / self.pixels.shape[1])


class Models(Protocol):
    async def run(self, model: ModelName, inputs: Mapping[str, Floats]) -> Sequence[Floats]:
        """Inputs are contiguous float32. Gives the outputs in the model's own order."""


class Pixels(Protocol):
    """Decodes and transforms pictures. `resample.Resampler` has the last four in plain numpy."""

    async def decode(self, data: bytes, long_side: int) -> Photo:
        """Decodes upright, with at least that long a side if the file has it. Raises InputError."""

    async def to_jpeg(self, image: Image) -> bytes:
        """Encodes one of a taught set's small pictures."""

    async def from_jpeg(self, data: bytes) -> Image | None:
        """Decodes such a picture. Returns None if it is damaged."""

    def resize(self, image: Image, size: tuple[int, int]) -> Image:
        """Resizes to a width and a height, averaging when it shrinks."""

    def cut(self, image: Image, boxes: Floats, side: int) -> Image:
        """Cuts out each box, stretched square. Past the frame, the edge pixels repeat."""

    def flatten(self, image: Image, corners: Floats, side: int) -> Image:
        """Like `cut`, for parallelograms. Each one's first corner goes to the top left."""

    def warp(self, image: Image, homography: Floats, size: tuple[int, int]) -> Image:
        """Moves each pixel by a 3 by 3 matrix, onto grey."""


@dataclass(frozen=True)
class Ports:
    models: Models
    pixels: Pixels
