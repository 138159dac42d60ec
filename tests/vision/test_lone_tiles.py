"""A garden of one and a face-down secret lie apart from the row, and both change the money."""

import pytest

from companion.coroutines import run_sync
from companion.training.synthetic.video_clips import from_above, laid
from companion.vision.ports import Photo
from tests.support import names_in

ROW = "456m 234678p 4599s . 6s"
LONE = [f"{number}z" for number in range(1, 8)] + [f"{number}f" for number in range(1, 9)]


@pytest.mark.parametrize("apart", [*LONE, "1s", "1p", "####"])
def test_what_lies_apart_from_the_row_is_found(reader, apart):
    picture = from_above(laid([names_in(ROW), names_in(apart)]), 70, (1500, 700))
    result = run_sync(reader.read(Photo.of(picture)))
    assert len(result.tiles) == 14 + len(names_in(apart))
