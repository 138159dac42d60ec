import json
from pathlib import Path

import numpy as np
import pytest

from companion.bundled import MODELS
from companion.training import timebox
from companion.training.data.corpus import StrangersPhoto, load_photos
from companion.training.data.detector_windows import targets_for, window
from companion.training.data.real_photos import corners_in, true_proportions
from companion.training.measures.accuracy import Result, compare_stranger
from companion.training.measures.seats import from_a_seat
from companion.training.simulated_tables.views import any_view
from companion.training.synthetic.layouts import filipino
from companion.training.synthetic.scenes import Scene
from companion.vision.classify.classes import CLASSES
from companion.vision.classify.classifier import CROP_SIZE, MARGIN, QUICK_SIZE
from companion.vision.detect import face_codes
from companion.vision.detect.find_boxes import TILE_SIZE
from companion.vision.image.corners import corners_of

TWO_BOXES = np.array([[100.0, 100, 130, 140], [200, 150, 230, 190]])


def test_the_shipped_models_match_the_code_and_name_no_local_path():
    manifest = json.loads((MODELS / "manifest.json").read_text())
    namer = manifest["classifier"]
    assert (namer["classes"], namer["input_sizes"], namer["margin"]) == (
        list(CLASSES),
        [QUICK_SIZE, CROP_SIZE],
        MARGIN,
    )
    assert manifest["detector"]["tile_size"] == TILE_SIZE
    models = [file.read_bytes() for file in MODELS.glob("*.onnx")]
    assert sum(map(len, models)) < 7_300_000
    assert not any(trace in model for model in models for trace in (b"site-packages", b"runs/"))


def test_no_model_has_a_cast_which_costs_a_phone_100_mb():
    def has(operator, file):
        return b"\x22" + bytes([len(operator)]) + operator in file.read_bytes()  # a node's op_type

    assert has(b"Conv", MODELS / "detector.onnx")
    assert [file.name for file in MODELS.glob("*.onnx") if has(b"Cast", file)] == []


def test_no_unseen_scene_is_in_the_training_photos(shared):
    train, unseen = (
        {photo.scene for photo in load_photos(shared, part)} for part in ("train", "unseen")
    )
    assert train and unseen and not train & unseen


def test_filipino_layouts_are_seeded_and_hold_a_whole_hand():
    for seed in range(50):
        layout = filipino(np.random.default_rng(seed))
        assert layout == filipino(np.random.default_rng(seed))
        assert 17 <= sum(tile.role in ("hand", "meld", "winning") for tile in layout) <= 22


def test_the_figures_compare_multisets_with_flowers_as_one_kind():
    result = Result("", ["1m", "1m", "1f"], ["1m", "2m", "5f", "9s"], flagged=False)
    assert (result.common, result.count, result.exact) == (2, 4, False)


def test_on_an_american_set_the_garden_is_one_kind_and_half_hidden_tiles_count_neither_way():
    photo = StrangersPhoto(Path(), True, "", True, ["7z", "joker", "2s"], optional=["9s"])
    roles = {"1f": "flower", "joker": "ignored", "2s": "hand", "9s": "hand", "5m": "ignored"}
    tiles = [{"tile": name, "role": role, "doubtful": False} for name, role in roles.items()]
    assert compare_stranger(photo, {"tiles": tiles, "warnings": []}).exact
    tiles[-1]["role"] = "hand"
    assert not compare_stranger(photo, {"tiles": tiles, "warnings": []}).exact


def test_simulated_tables_hold_dead_hands_and_other_peoples_tiles():
    rng = np.random.default_rng(0)
    views = [any_view(rng) for _ in range(300)]
    held = {sum(role in ("hand", "meld", "winning") for role in view.roles) for view in views}
    assert held >= set(range(12, 20))
    assert 100 < sum("ignored" in view.roles for view in views) < 250


def test_a_window_teaches_the_corners_of_the_faces_in_it():
    scene = Scene(np.zeros((300, 400, 3), np.uint8), corners_of(TWO_BOXES), ["1m", "2m"])
    for seed in range(20):
        cut = window(np.random.default_rng(seed), scene, (192, 192))
        targets = targets_for(cut)
        cells = np.flatnonzero(targets.present)
        codes = targets.codes[cells]
        codes[:, face_codes.MIDDLE] += np.column_stack([cells % 24, cells // 24]) + 0.5
        for corners in face_codes.decode(codes):
            assert abs(cut.corners - corners).max(axis=(1, 2)).min() < 0.01


def test_a_label_takes_the_shape_of_the_face_found_there_or_keeps_its_own():
    diamond = np.array([[[115.0, 100], [130, 120], [115, 140], [100, 120]]])
    corners = corners_in(TWO_BOXES, diamond, label_share=0.5)
    assert corners == pytest.approx(np.vstack([diamond, corners_of(TWO_BOXES[1:])]))


def test_the_seat_views_turn_and_tilt_the_photo():
    photo = np.zeros((400, 600, 3), np.uint8)
    photo[20:60, 280:320] = photo[340:380, 280:320, 2] = 255  # white is far, and red is near
    across = from_a_seat(photo, "across")
    white, red = (np.argwhere(across[..., 0] > 200), np.argwhere(across[..., 2] > across[..., 0]))
    assert white[:, 0].min() > red[:, 0].max() and len(white) > 1.5 * len(red)


@pytest.mark.parametrize(
    ("tile", "after"), [((30, 40), (30, 40)), ((20, 150), (20, 27)), ((150, 20), (27, 20))]
)
def test_a_stretched_photo_gets_its_proportions_back(tile, after):
    assert true_proportions(np.array([[0, 0, *tile]])) * tile == pytest.approx(after)


def test_a_time_box_resumes(tmp_path: Path, monkeypatch):
    clock = [100]
    monkeypatch.setattr(timebox.time, "monotonic", lambda: clock[0])
    first = timebox.TimeBox(tmp_path, minutes=1)
    assert first.spent == 0
    clock[0] += 40
    first.save()
    second = timebox.TimeBox(tmp_path, minutes=1)
    assert (second.spent, second.used_up) == (40, False)
    clock[0] += 20
    assert second.used_up
