"""The viewfinder advises another view only when the one that it has is poor."""

import pytest

from companion.laptop.imaging.draw_outlines import encoded
from companion.training.measures import seats
from companion.training.synthetic.layouts import Placed
from companion.training.synthetic.video_clips import from_above, laid
from tests.support import names_in
from tests.vision.support import picture

HAND = "123456m 234678p 45s"


def advice_for(ask, image, **request):
    preview = ask("photos.glimpse", attachment=encoded(image), **request)
    assert len(preview["boxes"]) >= 6
    return preview["advice"]


@pytest.mark.parametrize(("tilt", "advice"), [(0, None), (40, None), (66, "From higher up")])
def test_a_low_view_is_advised_against(ask, monkeypatch, tilt, advice):
    monkeypatch.setitem(seats.VIEWS, "tilted", (10, tilt))
    image = seats.from_a_seat(picture("123456m 234p", "111m", size=(800, 500)), "tilted")
    assert advice_for(ask, image) == advice


@pytest.mark.parametrize(
    ("distance", "turn", "advice"), [(2, 0.9, "Only your tiles"), (4.5, 0.9, None), (2, 0, None)]
)
def test_discards_close_to_the_hand_are_advised_against_and_a_tidy_garden_is_not(
    ask, distance, turn, advice
):
    heap = [
        Placed(name, 1.9 * (place % 5) - 4, distance + 1.9 * (place // 5), turn=turn * place)
        for place, name in enumerate(names_in("1589m 135p 279s"))
    ]
    assert advice_for(ask, from_above(laid([names_in(HAND)]) + heap, 80, (1400, 1250))) == advice
