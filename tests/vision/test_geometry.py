"""Faces' corners, their codes and the table's plane, with no model."""

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.laptop.imaging.pixels import OpenCvPixels
from companion.vision.detect import face_codes, row_gaps
from companion.vision.image.corners import from_axes, mapped, middles
from companion.vision.image.resample import Resampler
from companion.vision.layout.plane import from_above
from companion.vision.layout.rows import TALL
from companion.vision.quality.view import is_too_low
from tests.support import SAMPLE

SOFT = cv2.blur(cv2.imread(str(SAMPLE)), (5, 5))
ANGLES = st.floats(-np.pi, np.pi)
# A row of thirteen, a tile apart from it, and a set of three beyond, in tile widths.
PLACES = np.array([*((x, 0) for x in range(13)), (14.5, 0), (2, -2.5), (3, -2.5), (4, -2.5)])


def turn(angle):
    return np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])


def photographed(angle, tilt, places=PLACES):
    """The tiles' corners in a photo taken from that side of the table, and that far off above."""
    on_the_table = from_axes(places - [7, 0], np.diag([0.5, TALL / 2])) @ turn(angle).T
    camera = np.array([[60, 0, 0], [0, 60 * np.cos(tilt), 0], [0, -np.sin(tilt) / 22, 1]])
    return mapped(on_the_table, camera) + 700


@st.composite
def faces(draw):
    """One face of any size, seen from anywhere."""
    squash = np.diag([1, draw(st.floats(0.3, 1))])
    axes = turn(draw(ANGLES)) @ squash @ turn(draw(ANGLES)) @ np.diag([1, TALL])
    middle = [draw(st.floats(0, 1200)), draw(st.floats(0, 400))]
    return from_axes(np.array([middle]), axes * draw(st.floats(8, 120)))


@given(faces())
def test_a_faces_code_gives_its_corners_back(corners):
    assert face_codes.decode(face_codes.encode(corners)) == pytest.approx(corners, abs=0.01)


@given(faces(), ANGLES, ANGLES)
def test_a_wrong_guess_at_which_way_is_up_keeps_the_outline(corners, long_side, up):
    code = face_codes.encode(corners)
    code[:, face_codes.LONG_SIDE_ANGLE] = np.cos(long_side), np.sin(long_side)
    code[:, face_codes.UP_ANGLE] = np.cos(up), np.sin(up)
    decoded = face_codes.decode(code)
    assert min(abs(np.roll(decoded, steps, 1) - corners).max() for steps in range(4)) < 0.01


@given(ANGLES, st.floats(0, 1.1))
def test_the_table_is_recovered_from_any_seat(angle, tilt):
    table = from_above(photographed(angle, tilt))
    assert sorted(table.rows.runs) == [list(range(13)), [13], [14, 15, 16]]
    places = middles(table.corners) - middles(table.corners)[0]
    assert places * 12 / places[12, 0] == pytest.approx(PLACES, abs=0.5)


@given(ANGLES, st.floats(0, 1.1))
def test_the_gap_in_a_row_is_found_from_any_seat(angle, tilt):
    corners = photographed(angle, tilt)
    places, _ = row_gaps.next_places(np.delete(corners, 6, axis=0))
    assert np.linalg.norm(middles(places) - middles(corners[6]), axis=1).min() < 4


@pytest.mark.parametrize(("degrees", "too_low"), [(0, False), (50, False), (72, True)])
def test_a_view_from_near_the_tables_level_is_noticed(degrees, too_low):
    assert is_too_low(photographed(0.6, np.radians(degrees))) == too_low


@given(faces(), st.sampled_from([16, 48, 96]))
def test_a_phone_flattens_a_face_as_the_laptop_does(corners, side):
    ours, theirs = (it.flatten(SOFT, corners, side) for it in (Resampler(), OpenCvPixels()))
    assert abs(ours.astype(int) - theirs).mean() < 2.5


def test_a_phone_flattens_the_table_as_the_laptop_does():
    homography = np.array([[0.4, 0.2, -30], [-0.1, 0.5, 60], [0, 3e-4, 1]])
    ours, theirs = (it.warp(SOFT, homography, (400, 210)) for it in (Resampler(), OpenCvPixels()))
    assert abs(ours.astype(int) - theirs).mean() < 1
