"""The photo endpoints, with the real models."""

import re

import pytest

from companion.service.photos import limits
from companion.vision.pipeline import LONG_SIDE
from tests.service.memory import RefusedError
from tests.support import ROOT
from tests.vision.support import jpeg

HAND = "111456m 234678p 45699s"
TWO_SHORT = jpeg("111456m 234678p 456s . .")


def test_a_clear_hand_asks_for_no_other_frame(ask):
    assert ask("photos.read", attachment=jpeg(HAND), has_other_frames=True)["look"] is None


def test_another_frame_resolves_a_count(ask):
    assert ask("photos.read", attachment=TWO_SHORT)["look"] is None
    first = ask("photos.read", attachment=TWO_SHORT, has_other_frames=True)
    same = ask("photos.look_again", look=first["look"], attachment=TWO_SHORT)
    assert (same["is_this_frame"], same["reading"]["warnings"]) == (False, first["warnings"])
    whole = ask("photos.look_again", look=first["look"], attachment=jpeg(HAND))
    reading = whole["reading"]
    assert (whole["is_this_frame"], reading["hand"], reading["warnings"]) == (True, HAND, [])
    with pytest.raises(RefusedError, match="no longer being read"):
        ask("photos.look_again", look="gone", attachment=TWO_SHORT)


def test_a_warning_comes_with_its_place_and_in_every_language(ask):
    answers = [ask("photos.read", attachment=TWO_SHORT, language=it) for it in ("en", "fil")]
    (english,), (filipino,) = (answer["warnings"] for answer in answers)
    assert english["text"] != filipino["text"]
    assert english["texts"]["fil"] == filipino["text"]
    assert filipino["texts"]["en"] == english["text"]
    (x0, y0, x1, y1), *_ = english["places"]
    assert 0 <= x0 < x1 <= answers[0]["size"][0]
    assert 0 <= y0 < y1 <= answers[0]["size"][1]


def test_the_tiles_of_one_row_share_a_group(ask):
    tiles = ask("photos.read", attachment=jpeg(HAND, "1234f"))["tiles"]
    groups = {
        role: {it["group"] for it in tiles if it["role"] == role} for role in ("hand", "flower")
    }
    assert len(groups["hand"]) == len(groups["flower"]) == 1
    assert groups["hand"] != groups["flower"]


def test_an_unknown_game_is_refused(ask):
    with pytest.raises(RefusedError, match="game"):
        ask("photos.read", attachment=TWO_SHORT, game="riichi")


def test_the_page_decodes_within_the_services_limits():
    files = ("lib/decode-photo.ts", "features/hand-photo/prepare-photo.ts")
    source = "".join((ROOT / "web/src" / file).read_text(encoding="utf-8") for file in files)
    in_the_page = {name: int(it) for name, it in re.findall(r"const (\w+) = ([\d_]+);", source)}
    for name in ("LARGEST_FILE", "MOST_PIXELS_JPEG", "MOST_PIXELS_OTHER"):
        assert in_the_page[name] == getattr(limits, name)
    assert in_the_page["READER_SIDE"] == LONG_SIDE
